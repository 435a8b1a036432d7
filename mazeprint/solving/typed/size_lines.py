"""The lines of numbers that programs write above a grid: its size, and sometimes more."""

import re
from statistics import mode
from typing import NamedTuple

_NUMBERS = re.compile(r'[\s"]*[0-9]{1,5}(?:[\s,;x×"]+[0-9]{1,5}){0,5}[\s,;"]*')
# The size, then the characters for a wall, a floor, the route, the start and the finish.
_LEGEND = re.compile(r"\s*[0-9]+x[0-9]+?(\D)(.)(.)(.)(.)")
_MOST_LINES = 5


class Trimmed(NamedTuple):
    text: str
    has_more: bool = False  # there were other numbers too, which may have been the ends


def without_size_lines(text: str) -> Trimmed:
    lines = text.splitlines()
    if lines and (usual_text := _by_legend(lines)) is not None:
        return Trimmed(usual_text)
    filled = [line.strip() for line in lines if line.strip()]
    rows = filled[len(filled) // 2 :] or [""]
    usual = {measure: mode(map(measure, rows)) for measure in (_length, _signs)}

    def is_numbers(line: str) -> bool:
        is_a_row = any(measure(line) == length for measure, length in usual.items())
        return bool(_NUMBERS.fullmatch(line)) and not is_a_row

    head = next(
        (n for n, line in enumerate(lines[:_MOST_LINES]) if not is_numbers(line) and line.strip()),
        0,
    )
    tail = next((n for n, line in enumerate(lines[::-1][:_MOST_LINES]) if not is_numbers(line)), 0)
    grid, around = lines[head : len(lines) - tail], lines[:head] + lines[len(lines) - tail :]
    numbers = re.findall("[0-9]+", " ".join(around))
    height = sum(bool(line.strip()) for line in grid)
    # Without this test, a row of digits that was cut short would be dropped.
    if not head or not {str(height), str(height // 2)} & set(numbers):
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


def _signs(line: str) -> int:
    return sum(map(len, line.split()))
