"""The format of a file to be written, and where that leaves the key."""

from pathlib import Path

from mazeprint.errors import InputError
from mazeprint.options import values

FORMATS = ("pdf", "svg", "png", "json", "txt", "zip")
PRINTED = FORMATS[:3]


def suffix_of(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def format_of(path: Path | None, format: str | None) -> str:
    suffix = suffix_of(path) if path else ""
    if format is None:
        if suffix not in FORMATS:
            suffixes = [f".{known}" for known in FORMATS]
            raise InputError("output_suffix_unknown", "output", path=path, suffixes=suffixes)
        return suffix
    format = values.choice(format, FORMATS, "format")
    if suffix in FORMATS and suffix != format:
        raise InputError("output_format_disagrees", "format", format=format, path=path)
    return format


def key_place(key: str | None, format: str) -> str:
    if key == "page" and format != "pdf":
        raise InputError("key_page_needs_pdf", "key", format=format)
    return key or {"pdf": "page", "json": "none"}.get(format, "file")  # JSON holds its route


def key_files(key: str | None, format: str) -> list[tuple[str, str]]:
    """For each file to write: the ending of its name, such as "-key", and where its key is."""
    place = key_place(key, format)
    return [("", "none"), ("-key", "only")] if place == "file" else [("", place)]
