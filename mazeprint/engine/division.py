"""Recursive division: cut a chamber with a wall that has one door, then do so in both halves.

All the chambers of one depth are cut together, as arrays, so there is no recursion to run out of.
"""

from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from mazeprint.engine.arrays import Flags, Ints
from mazeprint.engine.chance import Purpose, draws
from mazeprint.engine.graph import spanning_forest
from mazeprint.engine.grid import Grid

# From each chamber's span along each axis, the depth and a random number: the axis to cut across.
Rule = Callable[[Ints, int, Ints], Ints]


def longer_side(spans: Ints, _depth: int, luck: Ints) -> Ints:
    axes = len(spans)
    tie_break = (np.arange(axes)[:, None] + (luck >> 40)) % axes
    return np.asarray((spans * axes + tie_break).argmax(axis=0))


def in_turn(spans: Ints, depth: int, _luck: Ints) -> Ints:
    """The textbook rule: an upright wall first, then a level one, and so on."""
    return np.where(spans[depth % 2] > 0, depth % 2, 1 - depth % 2)


def divide(rule: Rule, grid: Grid, seed: int) -> Flags:
    """Which of the grid's inner edges are passages."""
    if not grid.rectangle:
        return _doors_as_needed(grid, _cut_depths(rule, grid, seed), seed)
    cols, rows = grid.rectangle
    # A wall is a run of consecutive edges, so it is enough to mark where each starts and stops.
    change = np.zeros(len(grid.sides) + 1, np.int8)
    for upright, line, start, stop in _rectangle_walls(rule, cols, rows, seed):
        first_edge = np.where(upright, cols * (rows + 1) + line * rows, line * cols)
        change[first_edge + start] += 1
        change[first_edge + stop] -= 1
    return np.asarray(change.cumsum(dtype=np.int8)[grid.inner] == 0)


def _rectangle_walls(
    rule: Rule, cols: int, rows: int, seed: int
) -> Iterator[tuple[Flags, Ints, Ints, Ints]]:
    """Wall segments: whether upright, on which grid line, and from where to where along it."""
    corner, size = np.array([[0], [0]]), np.array([[cols], [rows]])
    for depth in count():
        wide = (size > 1).all(axis=0)  # anything narrower is a finished corridor
        corner, size = corner[:, wide], size[:, wide]
        if not wide.any():
            return
        chamber = np.arange(size.shape[1])
        name = depth << 32 | corner[1] * cols + corner[0]
        luck = draws(seed, Purpose.CUT, name)
        across = rule(size - 1, depth, luck)
        along = 1 - across

        cut = 1 + luck % (size[across, chamber] - 1)
        line = corner[across, chamber] + cut
        start, length = corner[along, chamber], size[along, chamber]
        door = start + draws(seed, Purpose.DOOR, name) % length
        yield across == 0, line, start, door
        yield across == 0, line, door + 1, start + length

        far_corner, far_size = corner.copy(), size.copy()
        far_corner[across, chamber] = line
        far_size[across, chamber] -= cut
        size[across, chamber] = cut
        corner, size = np.hstack([corner, far_corner]), np.hstack([size, far_size])


def _cut_depths(rule: Rule, grid: Grid, seed: int) -> Ints:
    """Cut any grid down to single cells. For each inner edge, the depth of the cut across it."""
    period = grid.lattice.period
    depths = np.zeros(len(grid.inner), np.int64)
    uncut = np.arange(len(grid.inner))
    a, b = grid.sides[grid.inner].T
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
        across = rule(_ring_spans(low, spans, period) if period else spans, depth, luck)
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


def _doors_as_needed(grid: Grid, depths: Ints, seed: int) -> Flags:
    """Join the halves again, deepest cuts first.

    Off the rectangle a half can fall into pieces, so one door to a cut would strand some cells.
    """
    order = np.lexsort((draws(seed, Purpose.DOOR, grid.inner), -depths))
    return open_in_order(grid, order)


def open_in_order(grid: Grid, order: Ints) -> Flags:
    """Go through the inner edges in this order, and open each one that closes no loop."""
    passages = np.zeros(len(order), bool)
    passages[order] = spanning_forest(grid.corridor_cells, grid.sides[grid.inner[order]])[0]
    return passages
