"""A book file, as options."""

from pathlib import Path
from typing import Any, NamedTuple

from mazeprint.errors import InputError, located
from mazeprint.frozen.ids import from_id
from mazeprint.frozen.recipe import Recipe
from mazeprint.options.book import BookOptions
from mazeprint.readers.files import read_bytes
from mazeprint.readers.kinds import kind_of_file
from mazeprint.readers.settings import from_folder, read_settings


class BookFile(NamedTuple):
    path: Path
    options: dict[str, Any]  # with paths taken from the file's folder
    output: Path  # where the book goes by default
    notes: list[str]


def read_book_file(path: Path) -> BookFile:
    with located(str(path)):
        given, notes = read_settings(path)
        output = path.parent / str(given.pop("output", path.with_suffix(".pdf").name))
        return BookFile(path, from_folder(path.parent, BookOptions.read(given)), output, notes)


def read_pinned(path: Path) -> list[Recipe]:
    """The mazes of a saved plan."""
    if kind := kind_of_file(read_bytes(path, "exclude")):
        raise InputError(f"{path} is {kind}; give the .toml file from --save-plan", "exclude")
    sections = read_book_file(path).options.get("section") or [{}]
    with located(str(path)):
        if not all("ids" in section for section in sections):
            raise InputError("it does not pin its mazes; give a file from --save-plan", "exclude")
        return [from_id(pin["id"]) for section in sections for pin in section["ids"]]
