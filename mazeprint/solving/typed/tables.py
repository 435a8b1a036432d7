"""Turns the rows of a block grid into a rectangular table of values.

On the way, a row is held as bytes, with one for each character or field, and 0 for a blank. The
hard part is to tell the blanks that only space the grid out from the blanks that are its floor.
"""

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
EXTRA_LINES = 10  # rows or columns allowed for titles and margins in the early size check
WIDEST_SQUARE = 8  # characters allowed for a square and its spacing in that check
_MOST_VALUES = 30
_SAME_AS = {"FALSE": "0", "TRUE": "1", "NONE": BLANK, "NULL": BLANK}
_SAME_AS |= {"START": "S", "END": "E", "EXIT": "E", "FINISH": "F", "GOAL": "G"}

_BLANK_CODE = b"\0"
_FEWEST_COLUMNS = 3  # with two, the blanks between them may as well be a corridor


class Table(NamedTuple):
    values: list[str]  # each once, in capitals
    codes: Ints  # per square: an index into `values`
    may_name_ends: bool = False  # unexplained numbers stood beside the grid

    def where(self, wanted: Iterable[str]) -> np.ndarray:
        return np.isin(self.values, list(wanted))[self.codes]


def value_of(typed: object) -> str:
    """The standard spelling of a typed value: "start" is "S", and "1.0" and "True" are "1"."""
    value = unicodedata.normalize("NFKC", str(typed)).strip().strip("\"'").strip().upper()
    return _SAME_AS.get(value, re.sub(r"(?<=\d)[.,]0*$", "", value))


def table_of(rows: Sequence[Sequence[object]], is_loose: bool = False) -> Table:
    """The table of these rows. If `is_loose`, they may lack trailing blanks, or be blank."""
    is_typed = is_loose or all(isinstance(row, str) for row in rows)
    longest = max(map(len, rows), default=0)
    check_size(len(rows) // (2 if is_loose else 1), longest // (WIDEST_SQUARE if is_typed else 1))
    values, coded = _encode(rows)
    if not any(map(any, coded)):
        raise InputError("grid_empty")
    if is_typed:
        has_floor_value = len({*values} - {BLANK, *MARKS}) > 1
        packed = _without_blanks(coded) if has_floor_value else None
        coded = packed or _without_spacing(_align_indents(coded) if is_loose else coded)
    coded, width = _pad_rows(coded) if is_loose else (coded, _usual_width(coded))
    for number, row in enumerate(coded):
        if len(row) != width:
            raise InputError("grid_ragged_row", row=number, count=len(row), width=width)
    check_size(len(coded), width)
    return Table(values, np.frombuffer(b"".join(coded), np.uint8).reshape(len(coded), width))


def _encode(rows: Sequence[Sequence[object]]) -> tuple[list[str], list[bytes]]:
    """The list of values, and each row as indexes into that list."""
    spellings = {spelling: value_of(spelling) for spelling in set(chain.from_iterable(rows))}
    values = [BLANK, *sorted(set(spellings.values()) - {BLANK})]
    if len(values) > _MOST_VALUES:
        raise InputError("grid_too_many_values")
    code_of = {spelling: values.index(value) for spelling, value in spellings.items()}
    return values, [bytes(map(code_of.__getitem__, row)) for row in rows]


def _without_blanks(rows: list[bytes]) -> list[bytes] | None:
    """The rows with every blank removed, or None if that does not leave a rectangle."""
    packed = [row.replace(_BLANK_CODE, b"") for row in rows if any(row)]
    return packed if {len(row) for row in packed} == {len(packed[0])} - {1} else None


def _align_indents(rows: list[bytes]) -> list[bytes]:
    """The rows, with each that reaches from wall to wall indented as most of the others are."""
    drawn = [row.strip(_BLANK_CODE) for row in rows]
    width = max(map(len, drawn))
    indents = [row.index(one) for row, one in zip(rows, drawn, strict=True) if len(one) == width]
    has_frame = len(drawn[0]) == len(drawn[-1]) == width and 2 * len(indents) > len(rows)
    usual, times = Counter(indents).most_common(1)[0]
    if not has_frame or times == len(indents):
        return rows
    if 2 * times <= len(indents):
        raise InputError("grid_ragged_indents")
    return [
        _BLANK_CODE * usual + one if len(one) == width else row
        for row, one in zip(rows, drawn, strict=True)
    ]


def _without_spacing(rows: list[bytes]) -> list[bytes]:
    """The rows without the columns that are all blank, if those come at even steps."""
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
    counts = [len(row) - row.count(_BLANK_CODE) for row in rows if any(row)]
    if not touching and min(counts[0], counts[-1]) >= max(_FEWEST_COLUMNS, max(counts) - 2):
        raise InputError("grid_ragged_spacing")  # so no wall would be whole
    return rows


def _pad_rows(coded: list[bytes]) -> tuple[list[bytes], int]:
    """The rows without their margin and padded with blanks, and the width that they should have."""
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
