"""A TOML file of options, as people type it."""

import re
import tomllib
from pathlib import Path
from typing import Any

from mazeprint.errors import InputError
from mazeprint.options.fields import Options
from mazeprint.readers.files import read_bytes
from mazeprint.readers.text import decode, guess_note


def read_settings(path: Path) -> tuple[dict[str, Any], list[str]]:
    """Its tables, not yet checked, and notes on how it was read."""
    return settings_in(read_bytes(path, None), str(path))


def settings_in(data: bytes, name: str) -> tuple[dict[str, Any], list[str]]:
    text, code_page = decode(data, None)
    try:
        given = _tidied(tomllib.loads(re.sub("\r\n?", "\n", text)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f'not valid TOML: {error}. Text goes in straight quotes, as in title = "Fun", and a '
            "path has / in place of a backslash"
        ) from None
    if code_page and (accented := re.search(r"\w*[^\0-\x7f]\w*", text)):
        example = repr(accented[0])
        return given, [guess_note(f"the file {name}", code_page, example, "save it as UTF-8")]
    return given, []


def _tidied(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_tidied, value))
    if not isinstance(value, dict):
        return value
    tidy: dict[str, Any] = {}
    for typed, inner in value.items():
        if (name := typed.lower().replace("-", "_")) in tidy:
            raise InputError(f"is set twice, once as {typed}", name)
        tidy[name] = _tidied(inner)
    return tidy


def from_folder(folder: Path, checked: Any) -> Any:
    """Checked options as plain tables again, with every path taken from the folder."""
    if isinstance(checked, Options):
        return {name: from_folder(folder, value) for name, value in checked.given().items()}
    if isinstance(checked, list):
        return [from_folder(folder, item) for item in checked]
    return folder / checked if isinstance(checked, Path) else checked
