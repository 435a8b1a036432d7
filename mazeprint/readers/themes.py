"""Reads a theme: a built-in one, a user's file, pictures or their folder, or several of those."""

import os
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mazeprint.errors import InputError, located
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.book import table_name
from mazeprint.options.fields import NameOrFile
from mazeprint.options.printing import THEMES
from mazeprint.options.theme import Entry, Theme
from mazeprint.readers.files import check_exists
from mazeprint.readers.pictures import is_photo_name
from mazeprint.readers.settings import from_folder, read_settings

_BUILT_IN = Path(__file__).parent.parent / "data" / "themes"
_FROM_A_CAMERA = re.compile(
    r"(img|dsc[nf]?|pxl|image|scan|screen ?shot|photo)\b.*\d", re.IGNORECASE
)
_MOST_NAMED = 5
_MOST_COMBINED, _MOST_IN_A_TITLE = 20, 3


class ReadEntry(NamedTuple):
    options: Entry
    theme: Theme  # the one that it is from, also where several are combined
    place: int  # in that theme, from 0
    where: Message  # how a message names it


class ReadTheme(NamedTuple):
    source: str | Path
    theme: Theme  # its words and colour, for a book
    entries: list[ReadEntry]
    inputs: list[Path]
    notes: list[Message]


def read_theme(source: str | Path) -> ReadTheme:
    parts = _parts_of(source)
    pictures = [p for p in parts if isinstance(p, Path) and is_photo_name(p) and not p.is_dir()]
    parts = [part for part in parts if part not in pictures]
    if len(parts) > _MOST_COMBINED:
        raise InputError("themes_too_many", "theme", limit=_MOST_COMBINED)
    themes = [_built_in(part) if isinstance(part, str) else _own(part) for part in parts]
    themes += [_with_inputs(_of_pictures(Path(source), pictures, None))] if pictures else []
    return _combined(source, themes) if len(themes) > 1 else themes[0]._replace(source=source)


def _parts_of(source: str | Path) -> list[str | Path]:
    """A file's own name may have commas. A list may have the folder of a book file before it."""
    if isinstance(source, str):
        return [*source.split(",")]
    if "," not in str(source) or os.path.exists(source):
        return [source]

    def listed_in(folder: Path) -> list[str | Path]:
        parts = map(NameOrFile(THEMES).read, values.listed(str(source.relative_to(folder))))
        return list(dict.fromkeys(folder / p if isinstance(p, Path) else p for p in parts))

    def missing(parts: list[str | Path]) -> int:
        return sum(isinstance(part, Path) and not os.path.exists(part) for part in parts)

    folders = (folder for folder in source.parents if "," not in str(folder))
    return min(map(listed_in, folders), key=missing) or [source]


@cache
def _built_in(name: str) -> ReadTheme:
    return _of_file(name, _BUILT_IN / f"{name}.toml")


def _own(source: Path) -> ReadTheme:
    check_exists(source, "theme", THEMES)
    with located(Message("in_theme", theme=source)):
        read = _of_folder(source) if source.is_dir() else _of_file(source, source)
    return _with_inputs(read._replace(inputs=[source]))


def _with_inputs(read: ReadTheme) -> ReadTheme:
    inputs = list(read.inputs)
    for entry in read.entries:
        with located(entry.where):
            for file in entry.options.files():
                check_exists(file, None)
                inputs.append(file)
    return read._replace(inputs=inputs)


def _of_file(source: str | Path, path: Path) -> ReadTheme:
    given, notes = read_settings(path)
    if "section" in given:
        raise InputError("theme_is_book_file")
    theme = Theme.read(from_folder(path.parent, Theme.read(given)))
    if not theme.maze:
        raise InputError("theme_empty")
    entries = []
    for place, entry in enumerate(theme.maze):
        name = table_name("entry", place + 1, entry.title)
        where = Message("in_theme_entry", theme=source, entry=name)
        entries.append(ReadEntry(entry, theme, place, where))
    return ReadTheme(source, theme, entries, [], notes)


def _combined(source: str | Path, parts: list[ReadTheme]) -> ReadTheme:
    """Their entries are shuffled evenly together. The rest is the first one's."""
    entries = [entry for part in parts for entry in part.entries]
    entries.sort(key=lambda entry: entry.place / len(entry.theme.maze))
    title = _joint_title([part.theme.title or "" for part in parts]) or parts[0].theme.title
    return ReadTheme(
        source,
        parts[0].theme.model_copy(update={"title": title}),
        entries,
        [file for part in parts for file in part.inputs],
        [note for part in parts for note in part.notes],
    )


def _joint_title(titles: list[str]) -> str | None:
    """Two or three that end alike, as in "Animal & Farm Mazes"."""
    subjects, _, endings = zip(*(title.rpartition(" ") for title in titles), strict=True)
    if len(titles) > _MOST_IN_A_TITLE or len(set(endings)) > 1 or not all(subjects):
        return None
    return f"{', '.join(subjects[:-1])} & {subjects[-1]} {endings[0]}"


def _of_folder(folder: Path) -> ReadTheme:
    try:
        files = sorted((f for f in folder.iterdir() if not f.name.startswith(".")), key=_in_order)
    except OSError as error:
        raise InputError("theme_folder_unreadable", reason=error.strerror) from None
    pictures = [file for file in files if is_photo_name(file) and file.is_file()]
    if not pictures:
        raise InputError("theme_folder_empty")
    note = Message("theme_folder_read", count=len(pictures), folder=folder)
    if skipped := [file.name for file in files if file not in pictures]:
        note = Message(
            "theme_folder_many_skipped"
            if len(skipped) > _MOST_NAMED
            else "theme_folder_files_skipped",
            count=len(pictures),
            folder=folder,
            files=skipped[:_MOST_NAMED],
        )
    return _of_pictures(folder, pictures, _title(folder.resolve().name))._replace(notes=[note])


def _of_pictures(source: Path, pictures: list[Path], title: str | None) -> ReadTheme:
    """A theme in which each picture is a maze's shape, and the file's name is its title."""
    tables = [{"shape_file": file, "title": _title(file.stem)} for file in pictures]
    theme = Theme.read({"title": title, "maze": tables})
    entries = [
        ReadEntry(entry, theme, place, Message("in_file", path=entry.shape_file))
        for place, entry in enumerate(theme.maze)
    ]
    return ReadTheme(source, theme, entries, [], [])


def _in_order(file: Path) -> str:
    """A key that sorts files as a file manager does, with 2 before 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), file.name.casefold())


def _title(name: str) -> str | None:
    """A title from a file's name, without a leading number. A camera's name for it gives None."""
    words = values.line(re.sub("[-_]+", " ", re.sub(r"^\d+([-_. ]+|$)", "", name)))
    return None if not words or _FROM_A_CAMERA.match(words) else words[0].upper() + words[1:200]
