"""Winding loops that fill a part of the square grid.

There is one move: toggle the four edges among four cells that meet at a corner. Every cell keeps an
even number of open edges, so it is on a loop or on none. Depending on which edges were open, the
move starts a loop, bulges one out, shifts its corner, or joins two.
"""

from collections.abc import Iterator
from itertools import count, product
from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.chance import Purpose, draws
from mazeprint.frozen.graph import spanning_forest
from mazeprint.frozen.grid import Grid


class _Squares(NamedTuple):
    """Groups of four cells, no two of which share a cell. Edge n joins cells n and n + 1."""

    cells: Ints
    edges: Ints


class Loops:
    """A way between two gaps counts as a loop too."""

    def __init__(self, grid: Grid, opened: Flags, seed: int) -> None:
        self.opened, self._grid = opened.copy(), grid
        self._layers = list(_layers(grid))
        self._seed, self._turns = seed, count()

    @property
    def covered(self) -> Flags:
        return np.isin(np.arange(len(self._grid)), self._grid.pairs[self.opened])

    @property
    def parts(self) -> Ints:
        """Per cell: a number for its loop."""
        inner = self._grid.inner
        return spanning_forest(len(self._grid), self._grid.pairs[inner[self.opened[inner]]])[1]

    def stir(self, worth: Ints, sweeps: int, where: Flags) -> None:
        """Among those cells, make each move that covers more worth, and half that cover as much."""
        layers = [
            _Squares(*(part[where[one.cells].all(axis=1)] for part in one)) for one in self._layers
        ]
        ways = 2 * self.covered
        for _, (cells, edges) in product(range(sweeps), layers):
            opened = self.opened[edges]
            change = 2 - 2 * (opened.astype(int) + opened[:, [3, 0, 1, 2]])
            gain = (change * worth[cells]).sum(axis=1) + self._rolls(len(cells)) % 2
            moves = (gain > 0) & (ways[cells] + change <= 2).all(axis=1)
            self.opened[edges[moves]] ^= True
            ways[cells[moves]] += change[moves]

    def join(self, where: Flags) -> None:
        """Join any two loops that run side by side among those cells."""
        for cells, edges in self._layers:
            opened, parts = self.opened[edges], self.parts
            side_by_side = (opened != opened[:, [3, 0, 1, 2]]).all(axis=1)
            some = np.flatnonzero(side_by_side & where[cells].all(axis=1))
            some = some[self._rolls(len(some)).argsort(kind="stable")]
            ends = parts[cells[some][:, ::2]]
            some, ends = some[ends[:, 0] != ends[:, 1]], ends[ends[:, 0] != ends[:, 1]]
            self.opened[edges[some[spanning_forest(len(self._grid), ends)[0]]]] ^= True

    def _rolls(self, number: int) -> Ints:
        return draws(self._seed, Purpose.WALK, next(self._turns) << 16 | np.arange(number))


def _layers(grid: Grid) -> Iterator[_Squares]:
    """See `tilings.square` for the numbers of the edges."""
    assert grid.rectangle
    cols, rows = grid.rectangle
    for top, left in ((0, 0), (1, 1), (0, 1), (1, 0)):
        row, col = np.mgrid[top : rows - 1 : 2, left : cols - 1 : 2].reshape(2, -1)
        first, upright = row * cols + col, (rows + 1) * cols + (col + 1) * rows + row
        cells = np.c_[first, first + 1, first + cols + 1, first + cols]
        yield _Squares(cells, np.c_[upright, first + cols + 1, upright + 1, first + cols])
