"""The lines of numbers that programs write above a grid: its size, and sometimes more."""

import re
from collections import Counter
from typing import NamedTuple

_NUMBERS = re.compile(r'[\s"]*[0-9]{1,5}(?:[\s,;x×"]+[0-9]{1,5}){0,5}[\s,;"]*')
# The size, then the characters for a wall, a floor, the route, the start and the finish.
_LEGEND = re.compile(r"\s*[0-9]+x[0-9]+?(\D)(.)(.)(.)(.)")
_MOST_LINES = 5


class Trimmed(NamedTuple):
    text: str
    has_more: bool = False  # there were other numbers too, which may have been the ends


def without_size_lines(text: str) -> Trimmed:
    lines = text.strip("\r\n").splitlines()
    if lines and (usual_text := _by_legend(lines)) is not None:
        return Trimmed(usual_text)
    filled = [line.strip() for line in lines if line.strip()]
    usual = Counter(map(_length, filled[len(filled) // 2 :])).most_common(1)[0][0] if filled else 0

    def is_numbers(line: str) -> bool:
        return bool(_NUMBERS.fullmatch(line)) and _length(line) != usual

    head = next(
        (n for n, line in enumerate(lines[:_MOST_LINES]) if not is_numbers(line) and line.strip()),
        0,
    )
    tail = next((n for n, line in enumerate(lines[::-1][:_MOST_LINES]) if not is_numbers(line)), 0)
    grid, around = lines[head : len(lines) - tail], lines[:head] + lines[len(lines) - tail :]
    numbers = re.findall("[0-9]+", " ".join(around))
    rows = sum(bool(line.strip()) for line in grid)
    # Without this test, a row of digits that was cut short would be dropped.
    if not head or not {str(rows), str(rows // 2)} & set(numbers):
        return Trimmed(text)
    return Trimmed("\n".join(grid), len(numbers) > 2)


def _by_legend(lines: list[str]) -> str | None:
    """The grid in the usual characters, if the first line says which it has."""
    legend = _LEGEND.fullmatch(lines[0].rstrip())
    if not legend or len(set(characters := legend.groups())) < len(characters):
        return None
    wall = "#" if legend[1].isalnum() else legend[1]  # or it might be taken for a mark
    return "\n".join(lines[1:]).translate(str.maketrans("".join(characters), f"{wall}  SE"))


def _length(line: str) -> int:
    """In fields if it has several that are filled, and otherwise in characters."""
    fields = re.findall(r'[^\s,;"]+', line)
    return len(fields) if len(fields) > 1 and all(map(str.isdigit, fields)) else len(line.strip())
