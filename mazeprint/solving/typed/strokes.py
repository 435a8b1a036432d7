"""Box-drawing characters and underscores, spelled out as a drawing in +, - and |."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

DASHES, BARS = "-_=─—–", "|│¦!"
_BOXES = re.compile("[\u2500-\u257f]")
_CORNERS = re.compile("[\u250c-\u254b\u2552-\u2570\u2574-\u257f]")
_ARMS: dict[str, tuple[str, ...]] = {"HORIZONTAL": ("LEFT", "RIGHT"), "VERTICAL": ("UP", "DOWN")}
_ARMS |= {arm: (arm,) for arm in ("LEFT", "RIGHT", "UP", "DOWN")}


def spelled_out(lines: list[str]) -> list[str]:
    if any(map(_CORNERS.search, lines)):
        return _of_boxes(lines)
    text = "".join(lines)
    return _of_underscores(lines) if text.count("_") > text.count("-") and "|" in text else lines


def _of_underscores(lines: list[str]) -> list[str]:
    """An underscore is the floor of its own line."""
    cells = (line.replace("_", " ") for line in lines)
    rails = (re.sub("[^_]", " ", line).replace("_", "-") for line in lines)
    return _interleaved(cells, rails)


def _interleaved(upper: Iterable[str], lower: Iterable[str]) -> list[str]:
    return [line for pair in zip(upper, lower, strict=True) for line in pair]


@cache
def _arms(character: str) -> frozenset[str]:
    """Unicode's name for a character tells which ways its strokes leave it."""
    words = unicodedata.name(character).split() if _BOXES.match(character) else []
    return frozenset(arm for word in words for arm in _ARMS.get(word, ()))


def _of_boxes(lines: list[str]) -> list[str]:
    """Corners may stand side by side, with no line or column for the cells between them."""
    corners = [
        (y, found.start()) for y, line in enumerate(lines) for found in _CORNERS.finditer(line)
    ]
    rows, cols = ({corner[axis] for corner in corners} for axis in (0, 1))
    if any(x + 1 in cols for x in cols):
        lines = ["".join(c + ("─" if "RIGHT" in _arms(c) else " ") for c in line) for line in lines]
    if any(y + 1 in rows for y in rows):
        below = ("".join("│" if "DOWN" in _arms(c) else " " for c in line) for line in lines)
        rails = (
            _BOXES.sub(lambda box: box[0] if _plain(box[0]) == "-" else "┼", line) for line in lines
        )
        lines = _interleaved(rails, below)
    return [_BOXES.sub(lambda box: _plain(box[0]), line) for line in lines]


def _plain(box: str) -> str:
    arms = _arms(box)
    if arms == {"LEFT", "RIGHT"}:
        return "-"
    return "|" if arms == {"UP", "DOWN"} else "+"
