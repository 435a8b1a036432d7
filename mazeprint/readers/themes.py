"""Reads a theme: a built-in one, a user's file, or a folder of pictures."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mazeprint.errors import InputError, located
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.book import table_name
from mazeprint.options.printing import THEMES
from mazeprint.options.theme import Theme
from mazeprint.readers.files import check_exists
from mazeprint.readers.pictures import is_photo_name
from mazeprint.readers.settings import from_folder, read_settings

_BUILT_IN = Path(__file__).parent.parent / "data" / "themes"
_FROM_A_CAMERA = re.compile(
    r"(img|dsc[nf]?|pxl|image|scan|screen ?shot|photo)\b.*\d", re.IGNORECASE
)
_MOST_NAMED = 5


class ReadTheme(NamedTuple):
    source: str | Path
    theme: Theme
    notes: list[Message]

    def where(self, place: int) -> Message:
        """How a message names the entry at this index."""
        entry = self.theme.maze[place]
        is_folder = isinstance(self.source, Path) and self.source.is_dir()
        if is_folder and isinstance(entry.shape_file, Path):
            return Message("in_file", path=entry.shape_file)
        name = table_name("entry", place + 1, entry.title)
        return Message("in_theme_entry", theme=self.source, entry=name)

    @property
    def inputs(self) -> list[Path]:
        own = [self.source] if isinstance(self.source, Path) else []
        return own + [file for entry in self.theme.maze for file in entry.files()]


def read_theme(source: str | Path) -> ReadTheme:
    if isinstance(source, str):
        return _built_in(source)
    check_exists(source, "theme", THEMES)
    with located(Message("in_theme", theme=source)):
        read = _of_folder(source) if source.is_dir() else _of_file(source, source)
    for place, entry in enumerate(read.theme.maze):
        with located(read.where(place)):
            for file in entry.files():
                check_exists(file, None)
    return read


@cache
def _built_in(name: str) -> ReadTheme:
    return _of_file(name, _BUILT_IN / f"{name}.toml")


def _of_file(source: str | Path, path: Path) -> ReadTheme:
    given, notes = read_settings(path)
    theme = Theme.read(from_folder(path.parent, Theme.read(given)))
    if not theme.maze:
        raise InputError("theme_empty")
    return ReadTheme(source, theme, notes)


def _of_folder(folder: Path) -> ReadTheme:
    """A theme in which each picture is a maze's shape, and the file's name is its title."""
    try:
        files = sorted((f for f in folder.iterdir() if not f.name.startswith(".")), key=_in_order)
    except OSError as error:
        raise InputError("theme_folder_unreadable", reason=error.strerror) from None
    pictures = [file for file in files if is_photo_name(file) and file.is_file()]
    if not pictures:
        raise InputError("theme_folder_empty")
    entries = [{"shape_file": file, "title": _title(file.stem)} for file in pictures]
    theme = Theme.read({"title": _title(folder.resolve().name), "maze": entries})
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
    return ReadTheme(folder, theme, [note])


def _in_order(file: Path) -> str:
    """A key that sorts files as a file manager does, with 2 before 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), file.name.casefold())


def _title(name: str) -> str | None:
    """A title from a file's name, without a leading number. A camera's name for it gives None."""
    words = values.line(re.sub("[-_]+", " ", re.sub(r"^\d+([-_. ]+|$)", "", name)))
    return None if not words or _FROM_A_CAMERA.match(words) else words[0].upper() + words[1:200]
