"""Recursive division of any grid and any shape.

Off the rectangle a half can fall into pieces, so one door to a cut would strand some cells. Here
the cuts come first. Then the halves are joined again, deepest cuts first, which gives each cut
just the doors that it needs. All the chambers of one depth are cut together, as arrays.
"""

from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.chance import Purpose, draws
from mazeprint.frozen.grid import Grid

_ANGLE = 0  # the first axis of the circle grid; the second is the radius


class _Chambers(NamedTuple):
    """The cells that are still to be parted, sorted by chamber."""

    cells: Ints
    sizes: Ints  # per chamber: its number of cells
    depth: int

    @property
    def starts(self) -> Ints:
        return np.asarray(np.cumsum(self.sizes) - self.sizes)

    def per_cell(self, values: Ints) -> Ints:
        """A value for each chamber, repeated for each of its cells."""
        return np.repeat(values, self.sizes)

    def rolls(self, seed: int, purpose: Purpose) -> Ints:
        """A random number for each chamber, keyed by its depth and its first cell."""
        return draws(seed, purpose, self.depth << 32 | self.cells[self.starts])

    def halved(self, beyond: Flags) -> "_Chambers":
        """The chambers on either side of each cut. One of a single cell is finished."""
        half = 2 * self.per_cell(np.arange(len(self.sizes))) + beyond
        sizes, order = np.bincount(half), half.argsort(kind="stable")
        unfinished = self.cells[order][sizes[half[order]] > 1]
        return _Chambers(unfinished, sizes[sizes > 1], self.depth + 1)


def divide_chambers(grid: Grid, seed: int, in_turn: bool) -> Flags:
    depths = _cut_depths(grid, seed, in_turn)
    return grid.open_in_order(np.lexsort((draws(seed, Purpose.DOOR, grid.inner), -depths)))


def _cut_depths(grid: Grid, seed: int, in_turn: bool) -> Ints:
    """Cut any grid down to single cells. For each inner edge, the depth of the cut across it."""
    period, strips = grid.lattice.period, grid.strips.T.astype(np.int64)
    chambers = _Chambers(np.arange(grid.corridor_cells), np.array([grid.corridor_cells]), 0)
    in_closed_ring = np.full(len(grid), period > 0)
    beyond = np.zeros(len(grid), bool)
    depths = np.zeros(len(grid.inner), np.int64)
    uncut, (a, b) = np.arange(len(grid.inner)), grid.pairs[grid.inner].T
    while len(uncut):
        cells = chambers.cells
        if period:
            _turn_rings(chambers, strips[_ANGLE], in_closed_ring, period, seed)
        axis, last_near = _choose_cuts(chambers, strips, period, seed, in_turn)
        beyond[cells] = strips[axis, cells] > last_near
        in_closed_ring[cells] &= axis != _ANGLE

        crossed = beyond[a] != beyond[b]
        depths[uncut[crossed]] = chambers.depth
        uncut, a, b = uncut[~crossed], a[~crossed], b[~crossed]
        chambers = chambers.halved(beyond[cells])
    return depths


def _turn_rings(chambers: _Chambers, angles: Ints, closed: Flags, period: int, seed: int) -> None:
    """Move the seam of each closed ring, or else every ring would have a wall at twelve o'clock."""
    turns = chambers.per_cell(chambers.rolls(seed, Purpose.SEAM) % period)
    cells = chambers.cells
    angles[cells] = (angles[cells] + np.where(closed[cells], turns, 0)) % period


def _choose_cuts(
    chambers: _Chambers, strips: Ints, period: int, seed: int, in_turn: bool
) -> tuple[Ints, Ints]:
    """For each cell: the axis along which its chamber is cut, and the last strip before the cut."""
    own_strips, starts = strips[:, chambers.cells], chambers.starts
    low = np.minimum.reduceat(own_strips, starts, axis=1)
    spans = np.maximum.reduceat(own_strips, starts, axis=1) - low
    rolls = chambers.rolls(seed, Purpose.CUT)
    lengths = _ring_spans(low, spans, period) if period else spans
    axis = _axis_in_turn(lengths, chambers.depth) if in_turn else _longest_axis(lengths, rolls)
    each = np.arange(len(starts))
    return chambers.per_cell(axis), chambers.per_cell(low[axis, each] + rolls % spans[axis, each])


def _axis_in_turn(spans: Ints, depth: int) -> Ints:
    return np.where(spans[depth % 2] > 0, depth % 2, 1 - depth % 2)


def _longest_axis(spans: Ints, rolls: Ints) -> Ints:
    axes = len(spans)
    tie_break = (np.arange(axes)[:, None] + (rolls >> 40)) % axes
    return np.asarray((spans * axes + tie_break).argmax(axis=0))


def _ring_spans(low: Ints, spans: Ints, period: int) -> Ints:
    """Angle and radius on one scale, the radius counted four times so corridors follow rings."""
    around = spans[0] * (2 * low[1] + spans[1]) * 22 // 7
    return np.stack([around, 4 * spans[1] * period])
