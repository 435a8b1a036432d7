"""Telling the blanks that only lay a typed grid out from the blanks that are its floor.

A row is a byte for each character or field, and a blank is 0.
"""

from collections import Counter

import numpy as np

from mazeprint.errors import InputError

_BLANK = b"\0"
_FEWEST_COLUMNS = 3  # with two, the blanks between them may as well be a corridor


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
