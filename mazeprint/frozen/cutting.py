"""Cutting a grid to a stencil, in one piece."""

from collections import deque
from itertools import product

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.graph import spanning_forest
from mazeprint.frozen.grid import Grid
from mazeprint.frozen.openings import TooSmallError
from mazeprint.frozen.shapes import Stencil

SAMPLES = tuple(product((-330, -165, 0, 165, 330), repeat=2))  # in thousandths of a cell
_SPECK = 4  # a loose part with fewer cells is dropped


def cut(grid: Grid, stencil: Stencil) -> Grid:
    """The cells that the stencil mostly covers, less specks, plus bridges between the parts."""
    inside = 2 * coverage(grid, stencil) > len(SAMPLES)
    part = _parts(grid, inside)
    inside &= np.bincount(part)[part] >= _SPECK
    if not inside.any():
        raise TooSmallError("shape_vanished", "size")
    return grid.only(_bridged(grid, inside, part))


def coverage(grid: Grid, stencil: Stencil) -> Ints:
    """How many of each cell's sample points the stencil covers, centred and as large as fits."""
    unit = np.array(grid.lattice.thousandths)
    corners = grid.segments[grid.border].reshape(-1, 2)
    low, high = corners.min(axis=0), corners.max(axis=0)
    # Doubled distances from the middle stay whole, and the same on either side.
    x, y = ((2 * grid.sites - low - high) * unit).T
    width, height = ((high - low) * unit).tolist()
    narrow = width * stencil.height <= height * stencil.width
    units, per = (stencil.width, width) if narrow else (stencil.height, height)

    def scaled(distance: Ints) -> Ints:
        return np.asarray(np.sign(distance) * (abs(distance) * units // per))

    covered = np.zeros(len(grid), np.int64)
    for dx, dy in SAMPLES:
        covered += stencil.covers(scaled(x + 2 * dx), scaled(y + 2 * dy))
    return covered


def _parts(grid: Grid, inside: Flags) -> Ints:
    pairs = grid.pairs[grid.inner]
    return spanning_forest(len(grid), pairs[inside[pairs].all(axis=1)])[1]


def _bridged(grid: Grid, inside: Flags, part: Ints) -> Flags:
    """Let all parts grow at one pace, and join them where they meet soonest."""
    if (part[inside] == part[inside][0]).all():
        return inside
    near = grid.neighbours
    pairs = grid.pairs[grid.inner]
    shore = pairs[inside[pairs].sum(axis=1) == 1]
    owner, came_from, steps = part.tolist(), list(range(len(grid))), [0] * len(grid)
    reached = bytearray(inside.tobytes())
    growing = deque(np.unique(shore[inside[shore]]).tolist())
    while growing:
        cell = growing.popleft()
        for way in near.slots(cell):
            if not reached[other := near.cell[way]]:
                reached[other] = True
                owner[other], came_from[other], steps[other] = owner[cell], cell, steps[cell] + 1
                growing.append(other)

    owners = np.array(owner)[pairs]
    meeting = np.flatnonzero(owners[:, 0] != owners[:, 1])
    length = np.array(steps)[pairs[meeting]].sum(axis=1)
    heights = grid.sites[:, 1]
    off_middle = abs(heights[pairs[meeting]].sum(axis=1) - heights.min() - heights.max())
    meeting = meeting[np.lexsort((off_middle, length))]
    bridged = inside.copy()
    for cell in pairs[meeting[spanning_forest(len(grid), owners[meeting])[0]]].ravel().tolist():
        while not bridged[cell]:
            bridged[cell] = True
            cell = came_from[cell]
    return bridged
