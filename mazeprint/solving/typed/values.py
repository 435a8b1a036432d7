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
from mazeprint.solving.squares.maze import check_size

BLANK = ""
START_MARKS, FINISH_MARKS = ("S", "A"), ("E", "F", "G", "B")
MARKS = (*START_MARKS, *FINISH_MARKS)
OPEN_VALUES = (BLANK, "0", ".", "·")
NO_GRID = "this is no maze that can be read: use a few values, such as # and space, or +--+ and |"
_SAME_AS = {"FALSE": "0", "TRUE": "1", "NONE": BLANK, "NULL": BLANK}


class Table(NamedTuple):
    values: list[str]  # each once, in capitals
    codes: Ints  # per square: its place in `values`
    may_name_ends: bool = False  # in numbers beside the grid, whose meaning is not known

    def where(self, wanted: Iterable[str]) -> np.ndarray:
        return np.isin(self.values, list(wanted))[self.codes]


def value_of(typed: object) -> str:
    value = unicodedata.normalize("NFKC", str(typed)).strip().strip("\"'").strip().upper()
    return _SAME_AS.get(value, re.sub(r"(?<=\d)[.,]0*$", "", value))


def table_of(rows: Sequence[Sequence[object]], typed: bool = False) -> Table:
    """In `typed` rows, blanks at the ends may be trimmed, and blank rows may have crept in."""
    longest = max(map(len, rows), default=0)
    if typed:  # early, with an allowance for the blanks
        check_size(len(rows) // 2, longest - 10)
    else:
        check_size(len(rows), longest)
    spellings = {spelling: value_of(spelling) for spelling in set(chain.from_iterable(rows))}
    values = [BLANK, *sorted(set(spellings.values()) - {BLANK})]
    if len(values) > 30:
        raise InputError(NO_GRID)
    code_of = {spelling: values.index(value) for spelling, value in spellings.items()}
    coded = [bytes(map(code_of.__getitem__, row)) for row in rows]
    blanks_are_squares = any(0 in row.strip(b"\0") for row in coded)
    if typed:
        coded = [row.rstrip(b"\0") for row in coded if any(row) or (row and blanks_are_squares)]
        indent = min((len(row) - len(row.lstrip(b"\0")) for row in coded if row), default=0)
        coded = [row[indent:] for row in coded]
    if not any(map(any, coded)):
        raise InputError("there is no maze here: write a grid of walls and open squares")

    width = Counter(map(len, coded)).most_common(1)[0][0]
    if typed and blanks_are_squares:  # short rows end in gaps; but a row cannot outgrow the frame
        width = max(width, len(coded[0]), len(coded[-1]))
        coded = [row.ljust(width, b"\0") for row in coded]
    for number, row in enumerate(coded):
        if len(row) != width:
            raise InputError(
                f"the rows are ragged: row {number} (counting from 0) has {len(row)} squares, "
                f"and the others have {width}; make them alike"
            )
    check_size(len(coded), width)
    return Table(values, np.frombuffer(b"".join(coded), np.uint8).reshape(len(coded), width))
