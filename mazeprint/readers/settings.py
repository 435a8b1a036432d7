"""Reads a TOML file of options. Its keys may be in any case, and have hyphens."""

import re
import tomllib
from pathlib import Path
from typing import Any

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.options.fields import Options
from mazeprint.readers.files import decode, guess_note, read_bytes

MAX_ITEMS = 300_000  # the plan of the longest book has under half as many
_MOST_PARTS = 8
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{_MOST_PARTS}}}")
# Each matches even if it is never closed, so that no text is searched twice.
_TEXT_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)


def read_settings(path: Path) -> tuple[dict[str, Any], list[Message]]:
    """The file's tables, not yet validated, and notes on how it was read."""
    return settings_in(read_bytes(path, None), str(path))


def settings_in(data: bytes, name: str) -> tuple[dict[str, Any], list[Message]]:
    text, code_page = decode(data, None)
    _check_size(text := re.sub("\r\n?", "\n", text))
    try:
        given = _tidied(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError("toml_invalid", reason=error) from None
    except InputError:
        raise
    except ValueError:  # Python's own limit on digits
        raise InputError("toml_number_too_long") from None
    if code_page and (accented := re.search(r"\w*[^\0-\x7f]\w*", text)):
        subject, cure = Message("toml_encoding_subject", path=name), Message("toml_encoding_cure")
        return given, [guess_note(subject, code_page, repr(accented[0]), cure)]
    return given, []


def _check_size(text: str) -> None:
    """tomllib's memory grows with the square of a key's parts, and is a kilobyte for each table."""
    bare = _TEXT_OR_COMMENT.sub("x", text)
    if _LONG_KEY.search(bare):
        raise InputError("toml_key_too_long", limit=_MOST_PARTS)
    if sum(map(bare.count, ".[{=,\n")) > MAX_ITEMS:
        raise InputError("toml_too_many_items", limit=MAX_ITEMS)


def _tidied(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_tidied, value))
    if not isinstance(value, dict):
        return value
    tidy: dict[str, Any] = {}
    for typed, inner in value.items():
        if (name := typed.lower().replace("-", "_")) in tidy:
            raise InputError("toml_key_repeated", name, key=typed)
        tidy[name] = _tidied(inner)
    return tidy


def from_folder(folder: Path, checked: Any) -> Any:
    """Turn validated options back into plain tables, with each path relative to the folder."""
    if isinstance(checked, Options):
        return {name: from_folder(folder, value) for name, value in checked.given().items()}
    if isinstance(checked, list):
        return [from_folder(folder, item) for item in checked]
    return folder / checked if isinstance(checked, Path) else checked
