"""A book file, as options."""

import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from mazeprint.errors import InputError, located
from mazeprint.options.book import BookOptions
from mazeprint.readers.files import decode, read_bytes

PATH_OPTIONS = (
    "shape_file",
    "start_picture",
    "finish_picture",
    "font",
    "names",
    "save_plan",
    "output",
)


class BookFile(NamedTuple):
    path: Path
    options: dict[str, Any]  # with paths taken from the file's folder
    output: Path  # where the book goes by default
    notes: list[str]


def read_book_file(path: Path) -> BookFile:
    with located(str(path)):
        text, code_page = decode(read_bytes(path, None), None)
        try:
            given = _tidied(tomllib.loads(re.sub("\r\n?", "\n", text)), path.parent)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(
                f'not valid TOML: {error}. Text goes in straight quotes, as in level = "2-8"'
            ) from None
        output = given.pop("output", path.with_suffix(".pdf"))
        BookOptions.read(given)  # now, so that a mistake is reported as the file's
    notes = []
    if code_page and (accented := re.search(r"\w*[^\0-\x7f]\w*", text)):
        notes.append(
            f"{path} is not Unicode, and was read as {code_page}; if {accented[0]!r} is "
            "misspelled, save it as UTF-8"
        )
    return BookFile(path, given, Path(str(output)), notes)


def _tidied(table: dict[str, Any], folder: Path) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for typed, value in table.items():
        name = typed.lower().replace("-", "_")
        if name in tidy:
            raise InputError(f"is set twice, once as {typed}", name)
        if name in PATH_OPTIONS and isinstance(value, str):
            value = folder / value
        elif isinstance(value, dict):
            value = _tidied(value, folder)
        elif isinstance(value, list):
            value = [_tidied(item, folder) if isinstance(item, dict) else item for item in value]
        tidy[name] = value
    return tidy
