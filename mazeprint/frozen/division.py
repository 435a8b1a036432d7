"""Recursive division: cut a chamber with a wall that has one door, then do so in both halves."""

from collections.abc import Iterator

import numpy as np

from mazeprint.frozen.arrays import Flags
from mazeprint.frozen.chambers import divide_chambers
from mazeprint.frozen.chance import Purpose, stream
from mazeprint.frozen.grid import Grid

Wall = tuple[bool, int, int, int, int]  # vertical, on this grid line, from, its length, its door


def rectangle_walls(cols: int, rows: int, seed: int, in_turn: bool) -> Iterator[Wall]:
    """Each chamber is cut across its longer side, or, `in_turn`, down and across by turns.

    A chamber one cell wide is a finished corridor. The stack stands in for recursion.
    """
    rolls = stream(seed, Purpose.CUT)
    chambers = [(0, 0, cols, rows, True)] if cols > 1 and rows > 1 else []
    while chambers:
        x, y, width, height, vertical = chambers.pop()
        if not in_turn:
            vertical = width > height or (width == height and next(rolls) % 2 == 0)
        if vertical:
            left = 1 + next(rolls) % (width - 1)
            yield True, x + left, y, height, next(rolls) % height
            if left > 1:
                chambers.append((x, y, left, height, False))
            if width - left > 1:
                chambers.append((x + left, y, width - left, height, False))
        else:
            above = 1 + next(rolls) % (height - 1)
            yield False, y + above, x, width, next(rolls) % width
            if above > 1:
                chambers.append((x, y, width, above, True))
            if height - above > 1:
                chambers.append((x, y + above, width, height - above, True))


def divide(grid: Grid, seed: int, in_turn: bool) -> Flags:
    """Which of the grid's inner edges are passages."""
    if not grid.rectangle:
        return divide_chambers(grid, seed, in_turn)
    cols, rows = grid.rectangle
    walled, first_vertical = bytearray(len(grid.pairs)), cols * (rows + 1)
    for vertical, line, start, length, door in rectangle_walls(cols, rows, seed, in_turn):
        # A wall is a run of consecutive edges.
        edge = start + (first_vertical + line * rows if vertical else line * cols)
        walled[edge : edge + length] = b"\1" * length
        walled[edge + door] = False
    return ~np.frombuffer(walled, bool)[grid.inner]
