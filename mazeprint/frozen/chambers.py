"""Recursive division of any grid and any shape.

Off the rectangle a half can fall into pieces, so one door to a cut would strand some cells. Here
the cuts come first. Then the halves are joined again, deepest cuts first, which gives each cut
just the doors that it needs. All the chambers of one depth are cut together, as arrays.
"""

from itertools import count

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.chance import Purpose, draws
from mazeprint.frozen.grid import Grid


def divide_chambers(grid: Grid, seed: int, in_turn: bool) -> Flags:
    depths = _cut_depths(grid, seed, in_turn)
    return grid.open_in_order(np.lexsort((draws(seed, Purpose.DOOR, grid.inner), -depths)))


def _axes_to_cut(spans: Ints, depth: int, luck: Ints, in_turn: bool) -> Ints:
    """For each chamber, from its span along each axis."""
    if in_turn:
        return np.where(spans[depth % 2] > 0, depth % 2, 1 - depth % 2)
    axes = len(spans)
    tie_break = (np.arange(axes)[:, None] + (luck >> 40)) % axes
    return np.asarray((spans * axes + tie_break).argmax(axis=0))


def _cut_depths(grid: Grid, seed: int, in_turn: bool) -> Ints:
    """Cut any grid down to single cells. For each inner edge, the depth of the cut across it."""
    period = grid.lattice.period
    depths = np.zeros(len(grid.inner), np.int64)
    uncut = np.arange(len(grid.inner))
    a, b = grid.pairs[grid.inner].T
    # The cells still to be parted, sorted by chamber; `starts` is where each chamber begins.
    cells, starts = np.arange(grid.corridor_cells), np.array([0])
    strips = grid.strips.T.astype(np.int64)
    beyond = np.zeros(len(grid), bool)
    closed_ring = np.full(len(grid), period > 0)
    for depth in count():
        if not len(uncut):
            break
        sizes = np.diff(starts, append=len(cells))
        chamber = np.repeat(np.arange(len(starts)), sizes)
        name = depth << 32 | cells[starts]
        if period:  # or else every ring would have a wall at twelve o'clock
            turn = draws(seed, Purpose.SEAM, name)[chamber] % period * closed_ring[cells]
            strips[0, cells] = (strips[0, cells] + turn) % period
        low = np.minimum.reduceat(strips[:, cells], starts, axis=1)
        spans = np.maximum.reduceat(strips[:, cells], starts, axis=1) - low
        luck = draws(seed, Purpose.CUT, name)
        lengths = _ring_spans(low, spans, period) if period else spans
        across = _axes_to_cut(lengths, depth, luck, in_turn)
        each = np.arange(len(starts))
        last_near = low[across, each] + luck % spans[across, each]

        beyond[cells] = strips[across[chamber], cells] > last_near[chamber]
        closed_ring[cells] &= across[chamber] == 1
        crossed = beyond[a] != beyond[b]
        depths[uncut[crossed]] = depth
        uncut, a, b = uncut[~crossed], a[~crossed], b[~crossed]

        half = 2 * chamber + beyond[cells]
        sizes = np.bincount(half)
        order = half.argsort(kind="stable")
        cells = cells[order][sizes[half[order]] > 1]
        starts = np.cumsum(sizes[sizes > 1]) - sizes[sizes > 1]
    return depths


def _ring_spans(low: Ints, spans: Ints, period: int) -> Ints:
    """Angle and radius on one scale, the radius counted four times so corridors follow rings."""
    around = spans[0] * (2 * low[1] + spans[1]) * 22 // 7
    return np.stack([around, 4 * spans[1] * period])
