"""Where a pencil can pass from one cell to the next, with space on both sides all the way."""

from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.smooth.canvas import CELL, Canvas
from mazeprint.frozen.smooth.cells import NO_CELL, Cells, window
from mazeprint.frozen.smooth.discs import dilate, erode
from mazeprint.frozen.smooth.parts import central

_STEPS = np.arange(2 * CELL + 1)[:, None, None]


class Doors(NamedTuple):
    edges: Ints  # between tiles that the two cells own
    points: Ints  # each in plain sight of both hubs


def find_doors(canvas: Canvas, cells: Cells) -> Doors:
    """One door at most between two cells."""
    tiles = canvas.tiles
    pairs = np.sort(cells.owner[tiles.pairs[tiles.inner]], axis=1)
    between = (pairs[:, 0] != NO_CELL) & (pairs[:, 0] != pairs[:, 1])
    edges, pairs = tiles.inner[between], pairs[between]
    # The edge between two homes stands for all that their cells share.
    at_home = (np.sort(tiles.pairs[edges], axis=1) == pairs).all(axis=1)
    order = np.argsort(~at_home, kind="stable")
    first = np.sort(order[np.unique(pairs[order] @ (len(tiles), 1), return_index=True)[1]])
    edges, pairs = edges[first], pairs[first]

    points = (tiles.segments[edges, :2] + tiles.segments[edges, 2:]) // 2
    passable = at_home[first] & cells.whole[pairs].all(axis=1)
    for door in np.flatnonzero(~passable):
        if (point := _way_between(pairs[door], cells, canvas.pencil)) is not None:
            points[door], passable[door] = point, True
    return Doors(edges[passable], points[passable])


def _way_between(pair: Ints, cells: Cells, pencil: int) -> Ints | None:
    """As near to the middle of the doorway as can be."""
    hubs = cells.hubs[pair]
    rows, cols = near = window(hubs.sum(axis=0) // 2, int(np.ptp(hubs, axis=0).max()) // 2 + CELL)
    one, other = (cells.cell_at[near] == cell for cell in pair)
    space = erode(one | other, pencil)
    doorway = np.argwhere(space & one & dilate(other, 1))
    if not len(doorway):
        return None
    middle, ends = central(doorway)[None], hubs[:, ::-1] - (rows.start, cols.start)
    for points in (middle, np.argwhere(space[::2, ::2]) * 2):
        seen = points[_in_sight(points, ends[0], space) & _in_sight(points, ends[1], space)]
        if len(seen):
            nearest = seen[((seen - middle) ** 2).sum(axis=1).argmin()]
            return np.array([nearest[1] + cols.start, nearest[0] + rows.start])
    return None


def _in_sight(points: Ints, hub: Ints, space: Flags) -> Flags:
    last = len(_STEPS) - 1
    rows, cols = ((hub * _STEPS + points * (last - _STEPS) + last // 2) // last).T
    return np.asarray(space[rows, cols].all(axis=1))
