"""The grids. The order of their cells and edges is part of every ID's meaning."""

import math
from collections.abc import Callable
from itertools import accumulate
from operator import mul
from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Ints
from mazeprint.frozen.grid import OUTSIDE, Grid, Lattice, outside_last

_SIN_60 = math.sqrt(3) / 2


def square(cols: int, rows: int) -> Grid:
    """Horizontal edges come first, row by row, and then vertical ones, column by column."""
    cell = _numbers(cols, rows)
    y, x = _indices(rows + 1, cols)
    horizontal = _table(cell[:-1, 1:-1], cell[1:, 1:-1], 2 * x, 2 * y, 2 * x + 2, 2 * y)
    x, y = _indices(cols + 1, rows)
    vertical = _table(cell[1:-1, :-1].T, cell[1:-1, 1:].T, 2 * x, 2 * y, 2 * x, 2 * y + 2)
    row, col = _indices(rows, cols)
    return Grid(
        Lattice((0.5, 0.5), (500, 500)),
        _table(2 * col + 1, 2 * row + 1),
        _table(col, row),
        *_pairs_and_segments(np.concatenate([horizontal, vertical])),
        rectangle=(cols, rows),
    )


def hexagonal(cols: int, rows: int) -> Grid:
    """Flat-topped hexagons, with every second column half a cell lower."""
    cell = _numbers(cols, rows, rim=2)
    row, col = (index - 1 for index in _indices(rows + 2, cols + 2))
    low = col % 2
    x, y = 3 * col + 2, 2 * row + 1 + low

    def beside(right: int, down: Ints | int) -> Ints:
        return np.asarray(cell[row + 2 + down, col + 2 + right])

    here = beside(0, 0)
    edges = np.concatenate(
        [
            _table(here, beside(0, -1), x - 1, y - 1, x + 1, y - 1),
            _table(here, beside(1, low - 1), x + 1, y - 1, x + 2, y),
            _table(here, beside(1, low), x + 2, y, x + 1, y + 1),
        ]
    )
    inside = here.ravel() != OUTSIDE
    slant = row - col // 2
    return Grid(
        Lattice((_SIN_60 / 3, 0.5), (289, 500)),
        _table(x, y)[inside],
        _table(col, slant, col + slant)[inside],
        *_pairs_and_segments(edges[edges[:, 0] != edges[:, 1]]),
    )


def triangular(cols: int, rows: int) -> Grid:
    """Rows of triangles that point up and down in turn. The top middle one points up."""
    cell = _numbers(cols, rows)
    shift = cols // 2 % 2
    y, x = _indices(rows + 1, cols)
    horizontal = _table(cell[:-1, 1:-1], cell[1:, 1:-1], x, 3 * y, x + 2, 3 * y)
    horizontal = horizontal[((x + y + shift) % 2 == 1).ravel()]
    y, x = _indices(rows, cols + 1)
    down = (x + y + shift) % 2
    slanted = _table(cell[1:-1, :-1], cell[1:-1, 1:], x + 1 - down, 3 * y, x + down, 3 * y + 3)
    line = np.where(down, x - y, x + y).ravel()
    slanted = slanted[np.lexsort((line, down.ravel()))]
    row, col = _indices(rows, cols)
    return Grid(
        Lattice((0.5, _SIN_60 / 3), (500, 289)),
        _table(col + 1, 3 * row + 2 - (col + row + shift) % 2),
        _table(row, (col + row + shift) // 2, (col - row + shift + 1) // 2),
        *_pairs_and_segments(np.concatenate([horizontal, slanted])),
    )


def circular(rings: int, _rows: int) -> Grid:
    """Rings round a room. A ring's cells double when its radius does, which keeps them even."""
    radii = _ring_radii(rings)
    counts = [_ring_cells(radius) for radius in radii]
    period, room = 2 * counts[-1], sum(counts)
    sites, arcs, spokes = [], [], []
    inside = np.array([room])
    for radius, count, first in zip(radii, counts, accumulate([0, *counts]), strict=False):
        step, place = period // count, np.arange(count)
        ring = first + place
        x, y = place * step, 2 * radius
        sites.append(_table(x + step // 2, y + 1))
        arcs.append(_table(inside[place * len(inside) // count], ring, x, y, x + step, y))
        spokes.append(_table(np.roll(ring, 1), ring, x, y, x, y + 2))
        inside = ring
    arcs.append(_table(inside, OUTSIDE, x, y + 2, x + step, y + 2))
    straight = np.concatenate(spokes)
    centres = np.concatenate([*sites, [[0, 0]]])
    return Grid(
        Lattice((math.tau / period, 0.5), period=period, origin=(radii.stop, radii.stop)),
        centres,
        centres,
        *_pairs_and_segments(
            np.concatenate([*arcs, straight[straight[:, 2].argsort(kind="stable")]])
        ),
        has_room=True,
    )


def _ring_radii(rings: int) -> range:
    """The rings' inner radii. The room grows with the maze, to stay big enough for an icon."""
    innermost = (1 if rings <= 5 else 2 if rings <= 14 else 3) + rings // 30
    return range(innermost, innermost + rings)


def _ring_cells(radius: int) -> int:
    return 4 << radius.bit_length()


def _circle_cells(rings: int, _rows: int) -> int:
    radii = _ring_radii(rings)
    doublings = (range(1 << bit, 2 << bit) for bit in range(radii.stop.bit_length()))
    return 1 + sum(
        _ring_cells(band.start) * max(0, min(band.stop, radii.stop) - max(band.start, radii.start))
        for band in doublings
    )


def _indices(*shape: int) -> tuple[Ints, ...]:
    return tuple(np.broadcast_arrays(*np.indices(shape, np.int32, sparse=True)))


def _numbers(cols: int, rows: int, rim: int = 1) -> Ints:
    """Cell numbers by row and column, in a rim of OUTSIDE."""
    numbers = np.arange(cols * rows, dtype=np.int32).reshape(rows, cols)
    return np.pad(numbers, rim, constant_values=OUTSIDE)


def _table(*columns: Ints | int) -> Ints:
    stacked = np.stack(np.broadcast_arrays(*columns), axis=-1, dtype=np.int32)
    return stacked.reshape(-1, len(columns))


def _pairs_and_segments(edges: Ints) -> tuple[Ints, Ints]:
    return outside_last(edges[:, :2].copy()), edges[:, 2:].copy()


class Tiling(NamedTuple):
    grid: Callable[[int, int], Grid]
    cells: Callable[[int, int], int]  # how many cells `grid` would make


TILINGS = {
    "square": Tiling(square, mul),
    "hex": Tiling(hexagonal, mul),
    "triangle": Tiling(triangular, mul),
    "circle": Tiling(circular, _circle_cells),
}
