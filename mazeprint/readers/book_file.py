"""Reads a book file, and checks where it asks for files to be written."""

from pathlib import Path
from typing import Any, NamedTuple

from mazeprint.errors import InputError, located
from mazeprint.frozen.ids import from_id
from mazeprint.messages import Message
from mazeprint.options.book import BookOptions, Pin
from mazeprint.options.fields import Options
from mazeprint.options.output import PRINTED, suffix_of
from mazeprint.readers.files import file_type, is_within, read_bytes
from mazeprint.readers.settings import from_folder, read_settings

# A book file may come from anyone, so what it writes has one of these suffixes, and stays near it.
_WRITTEN = {"output": (*PRINTED, "json", "zip"), "cover": PRINTED, "save_plan": ("toml",)}


class _Output(Options):
    output: Path


class BookFile(NamedTuple):
    path: Path
    options: dict[str, Any]  # with paths taken from the file's folder
    output: Path  # where the book goes by default
    notes: list[Message]
    refusals: dict[str, InputError]  # by option, for outputs that it may not write


def read_book_file(path: Path) -> BookFile:
    with located(where := Message("in_file", path=path)):
        given, notes = read_settings(path)
        if "maze" in given:
            raise InputError("book_file_is_theme")
        usual = Path(path.with_suffix(".pdf").name)
        output = path.parent / _Output.read({"output": given.pop("output", usual)}).output
        options = from_folder(path.parent, BookOptions.read(given))
    written = {name: options[name] for name in _WRITTEN if name in options} | {"output": output}
    refusals = {
        name: InputError(fault, name, (where,))
        for name, target in written.items()
        if (fault := _fault_of(target, path.parent, _WRITTEN[name]))
    }
    output = path.parent / usual if "output" in refusals else output
    return BookFile(path, options, output, notes, refusals)


def _fault_of(target: Path, folder: Path, suffixes: tuple[str, ...]) -> Message | None:
    if not is_within(target, folder):
        return Message("book_file_output_outside", path=target)
    if suffix_of(target) not in suffixes:
        allowed = Message("one_of", items=[f".{suffix}" for suffix in suffixes])
        return Message("book_file_output_suffix", path=target, suffixes=allowed)
    return None


def read_pinned(path: Path) -> list[Pin]:
    """The mazes that a saved plan pins."""
    if kind := file_type(read_bytes(path, "exclude")):
        raise InputError("plan_wrong_type", "exclude", path=path, kind=kind)
    sections = read_book_file(path).options.get("section") or [{}]
    with located(Message("in_file", path=path)):
        if not all("ids" in section for section in sections):
            raise InputError("plan_not_pinned", "exclude")
        pins = [Pin.read(pin) for section in sections for pin in section["ids"]]
        for pin in pins:
            from_id(pin.id)  # which refuses a mistyped one, while the file can be named
        return pins
