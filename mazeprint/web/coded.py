"""Errors and notes as JSON, with their codes and values."""

import json
import math
import re
from string import Formatter
from typing import Any

from mazeprint.messages import Message, sentences

_NOTES_BYTES = 2400  # nginx refuses a response whose headers come to over 4 kB
_SHORTEST_TEXT = 20  # characters
_CHARACTERS_PER_ITEM = 5  # so that a list is cut about as short as a text


def as_object(message: Message, has_flags: bool = True) -> dict[str, Any]:
    """Return a message as JSON holds it: its sentence, code, values, places and hints."""
    return {"msg": english(message, has_flags), **_plain(message)}


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if not isinstance(value, Message):
        return str(value) if isinstance(value, float) and not math.isfinite(value) else value
    # A value that the sentence does not show, such as a path, stays on the server.
    shown = {name for _, name, _, _ in Formatter().parse(sentences()[value.code])}
    context = {name: _plain(item) for name, item in value.values.items() if name in shown}
    extras = {"places": _plain(value.places), "hints": _plain(value.hints)}
    return {"type": value.code, "ctx": context} | {k: v for k, v in extras.items() if v}


def english(sentence: str, has_flags: bool) -> str:
    """Return a sentence with --wall-width spelled wall_width, unless it is to keep its flags."""
    if has_flags:
        return str(sentence)
    return re.sub(r"(?<![\w-])--([a-z-]+)", lambda flag: flag[1].replace("-", "_"), sentence)


def notes_header(notes: list[Any]) -> str:
    """Return notes as ASCII JSON that fits. The longest texts are cut, and then the last notes."""
    most = _NOTES_BYTES
    while len(header := json.dumps([_cut(note, most) for note in notes])) > _NOTES_BYTES:
        if most >= _SHORTEST_TEXT:
            most = most * 9 // 10
        else:
            notes = notes[:-1]
    return header


def _cut(value: Any, most: int) -> Any:
    """Return a note with each text and list in it cut short, and then ending in an ellipsis."""
    if isinstance(value, dict):
        return {key: item if key == "type" else _cut(item, most) for key, item in value.items()}
    if isinstance(value, list):
        kept = [_cut(item, most) for item in value[: most // _CHARACTERS_PER_ITEM]]
        return kept if len(kept) == len(value) else [*kept, "…"]
    return value[: most - 1] + "…" if isinstance(value, str) and len(value) > most else value
