"""Shapes, as tests of whether a point is inside, and cutting a grid to one in whole cells.

All is in whole numbers, so that no cell depends on rounding.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, product

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.graph import spanning_forest
from mazeprint.frozen.grid import Grid
from mazeprint.frozen.openings import TooSmallError

SAMPLES = tuple(product((-330, -165, 0, 165, 330), repeat=2))  # in thousandths of a cell
_SPECK = 4  # a loose part with fewer cells is dropped


@dataclass(frozen=True, eq=False)
class Stencil:
    """A figure within `width` by `height` of the origin, to either side, with y downwards."""

    width: int
    height: int
    covers: Callable[[Ints, Ints], Flags]


def from_bitmap(bitmap: Flags) -> Stencil:
    """A stencil of the set pixels, which should reach all four sides of the bitmap."""
    height, width = bitmap.shape
    return Stencil(width, height, partial(_in_bitmap, np.pad(bitmap, 1)))


def _in_bitmap(padded: Flags, x: Ints, y: Ints) -> Flags:
    height, width = padded.shape
    col = np.clip((x + width) // 2, 0, width - 1)
    row = np.clip((y + height) // 2, 0, height - 1)
    return np.asarray(padded[row, col])


def _mirrored(*right_half: tuple[int, int]) -> Stencil:
    """A polygon, from the corners of its right half between top and bottom."""
    width, height = map(max, zip(*right_half, strict=True))
    return Stencil(width, height, partial(_in_mirrored, right_half))


def _in_mirrored(right_half: tuple[tuple[int, int], ...], x: Ints, y: Ints) -> Flags:
    inside, x = np.zeros(np.broadcast(x, y).shape, bool), abs(x)
    for edge in pairwise(right_half):
        (x1, y1), (x2, y2) = sorted(edge, key=lambda corner: corner[1])
        inside ^= (y1 <= y) & (y < y2) & ((x - x1) * (y2 - y1) <= (x2 - x1) * (y - y1))
    return inside


def _chaikin(line: tuple[tuple[int, int], ...]) -> tuple[tuple[int, int], ...]:
    """Chaikin's corner cutting: each corner becomes two points, a quarter along its sides."""
    cuts = [
        ((x1 * (4 - quarters) + x2 * quarters) // 4, (y1 * (4 - quarters) + y2 * quarters) // 4)
        for (x1, y1), (x2, y2) in pairwise(line)
        for quarters in (1, 3)
    ]
    return line[0], *cuts[1:-1], line[-1]


def _in_circle(x: Ints, y: Ints) -> Flags:
    return x * x + y * y <= 10_000**2


_HEART = (
    *((0, -5600), (900, -7400), (2400, -8800), (3800, -9300), (5200, -9300), (6800, -8900)),
    *((8400, -7800), (9500, -6100), (10_000, -4400), (10_000, -2800), (9400, -700), (8200, 1300)),
    *((6400, 3400), (0, 9300)),
)
# The same with its corners cut, for a smooth outline. The dip and the tip stay sharp.
ROUND_HEART = _mirrored(*_chaikin(_chaikin(_chaikin(_HEART))))
_STAR = ((0, -9511), (2967, -3079), (10_000, -2245), (4800, 2564), (6180, 9511), (0, 6052))

SHAPES: dict[str, Stencil | None] = {
    "rectangle": None,
    "circle": Stencil(10_000, 10_000, _in_circle),
    "triangle": _mirrored((0, -8660), (10_000, 8660)),
    "diamond": _mirrored((0, -10_000), (10_000, 0), (0, 10_000)),
    "hexagon": _mirrored((0, -10_000), (8660, -5000), (8660, 5000), (0, 10_000)),
    "heart": _mirrored(*_HEART),
    "star": _mirrored(*_STAR),
}
# Triangles make a clean hexagon only if it lies on a side.
LYING_HEXAGON = _mirrored((5000, -8660), (10_000, 0), (5000, 8660))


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
    """Join the separate parts: grow them all breadth first, and bridge where they meet soonest."""
    if (part[inside] == part[inside][0]).all():
        return inside
    near = grid.neighbours
    pairs = grid.pairs[grid.inner]
    boundary = pairs[inside[pairs].sum(axis=1) == 1]
    owner, came_from, steps = part.tolist(), list(range(len(grid))), [0] * len(grid)
    reached = bytearray(inside.tobytes())
    growing = deque(np.unique(boundary[inside[boundary]]).tolist())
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
