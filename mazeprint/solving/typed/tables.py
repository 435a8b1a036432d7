"""A block grid's values, each in one spelling."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Ints
from mazeprint.solving.squares.grid import check_size

BLANK = ""
START_MARKS, FINISH_MARKS = ("S", "A"), ("E", "F", "G", "B")
MARKS = (*START_MARKS, *FINISH_MARKS)
OPEN_VALUES = (BLANK, "0", ".", "·")
SPARE = 10  # rows or columns that may be titles or margin, when the size is checked early
WIDEST_SQUARE = 8  # characters, with its spacing; also for that check
_MOST_VALUES = 30
_SAME_AS = {"FALSE": "0", "TRUE": "1", "NONE": BLANK, "NULL": BLANK}
_SAME_AS |= {"START": "S", "END": "E", "EXIT": "E", "FINISH": "F", "GOAL": "G"}

_BLANK = b"\0"
_FEWEST_COLUMNS = 3  # with two, the blanks between them may as well be a corridor


class Table(NamedTuple):
    values: list[str]  # each once, in capitals
    codes: Ints  # per square: its place in `values`
    may_name_ends: bool = False  # in numbers beside the grid, whose meaning is not known

    def where(self, wanted: Iterable[str]) -> np.ndarray:
        return np.isin(self.values, list(wanted))[self.codes]


def value_of(typed: object) -> str:
    value = unicodedata.normalize("NFKC", str(typed)).strip().strip("\"'").strip().upper()
    return _SAME_AS.get(value, re.sub(r"(?<=\d)[.,]0*$", "", value))


def table_of(rows: Sequence[Sequence[object]], is_loose: bool = False) -> Table:
    """Loose rows may have lost the blanks at their ends, and blank rows may have crept in."""
    is_typed = is_loose or all(isinstance(row, str) for row in rows)
    longest = max(map(len, rows), default=0)
    check_size(len(rows) // (2 if is_loose else 1), longest // (WIDEST_SQUARE if is_typed else 1))
    values, coded = _coded(rows)
    if not any(map(any, coded)):
        raise InputError("grid_empty")
    if is_typed:
        has_floor_sign = len({*values} - {BLANK, *MARKS}) > 1
        packed = without_blanks(coded) if has_floor_sign else None
        coded = packed or without_spacing(lined_up(coded) if is_loose else coded)
    coded, width = _squared_up(coded) if is_loose else (coded, _usual_width(coded))
    for number, row in enumerate(coded):
        if len(row) != width:
            raise InputError("grid_ragged_row", row=number, count=len(row), width=width)
    check_size(len(coded), width)
    return Table(values, np.frombuffer(b"".join(coded), np.uint8).reshape(len(coded), width))


def _coded(rows: Sequence[Sequence[object]]) -> tuple[list[str], list[bytes]]:
    """The values, and each row as their places in that list. A blank is 0."""
    spellings = {spelling: value_of(spelling) for spelling in set(chain.from_iterable(rows))}
    values = [BLANK, *sorted(set(spellings.values()) - {BLANK})]
    if len(values) > _MOST_VALUES:
        raise InputError("grid_too_many_values")
    code_of = {spelling: values.index(value) for spelling, value in spellings.items()}
    return values, [bytes(map(code_of.__getitem__, row)) for row in rows]


def without_blanks(rows: list[bytes]) -> list[bytes] | None:
    """If that leaves a grid. Where the floor has a sign of its own, no blank then means a thing."""
    packed = [row.replace(_BLANK, b"") for row in rows if any(row)]
    return packed if {len(row) for row in packed} == {len(packed[0])} - {1} else None


def lined_up(rows: list[bytes]) -> list[bytes]:
    """A row that reaches from wall to wall starts where the others do, however it is indented."""
    drawn = [row.strip(_BLANK) for row in rows]
    width = max(map(len, drawn))
    indents = [row.index(one) for row, one in zip(rows, drawn, strict=True) if len(one) == width]
    has_frame = len(drawn[0]) == len(drawn[-1]) == width and 2 * len(indents) > len(rows)
    usual, times = Counter(indents).most_common(1)[0]
    if not has_frame or times == len(indents):
        return rows
    if 2 * times <= len(indents):
        raise InputError("grid_ragged_indents")
    return [
        _BLANK * usual + one if len(one) == width else row
        for row, one in zip(rows, drawn, strict=True)
    ]


def without_spacing(rows: list[bytes]) -> list[bytes]:
    """Less the columns that are blank from top to bottom, if they come at even steps."""
    is_used, touching = np.zeros(max(map(len, rows)), bool), False
    for row in rows:
        filled = np.frombuffer(row, np.uint8) > 0
        is_used[: len(row)] |= filled
        touching = touching or bool((filled[1:] & filled[:-1]).any())
    starts, stops = np.flatnonzero(np.diff(is_used, prepend=False, append=False)).reshape(-1, 2).T
    step, width = np.gcd.reduce(starts - starts[0]), (stops - starts).max()
    if len(starts) >= _FEWEST_COLUMNS and step > width:
        kept = np.flatnonzero((np.arange(len(is_used)) - starts[0]) % step < width)
        return [np.frombuffer(row, np.uint8)[kept[kept < len(row)]].tobytes() for row in rows]
    counts = [len(row) - row.count(_BLANK) for row in rows if any(row)]
    if not touching and min(counts[0], counts[-1]) >= max(_FEWEST_COLUMNS, max(counts) - 2):
        raise InputError("grid_ragged_spacing")  # so no wall would be whole
    return rows


def _squared_up(coded: list[bytes]) -> tuple[list[bytes], int]:
    """Loose rows without their margin, and the width that they should have."""
    blanks_are_squares = any(0 in row.strip(b"\0") for row in coded)
    coded = [row.rstrip(b"\0") for row in coded if any(row) or (row and blanks_are_squares)]
    indent = min(len(row) - len(row.lstrip(b"\0")) for row in coded if row)
    coded = [row[indent:] for row in coded]
    if not blanks_are_squares:
        return coded, _usual_width(coded)
    # Short rows end in gaps; but a row cannot outgrow the frame.
    width = max(_usual_width(coded), len(coded[0]), len(coded[-1]))
    return [row.ljust(width, b"\0") for row in coded], width


def _usual_width(coded: list[bytes]) -> int:
    return Counter(map(len, coded)).most_common(1)[0][0]
