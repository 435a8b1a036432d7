"""Passages that tunnel under one another, on the square grid.

The crossings are placed first. The rest is joined as Kruskal does, which keeps the maze perfect,
but with the passages of a plain maze preferred, which keeps the character of its algorithm.
"""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.chance import Purpose, draws
from mazeprint.frozen.graph import degrees, spanning_forest
from mazeprint.frozen.grid import OUTSIDE, Grid


class Weave(NamedTuple):
    """A maze with tunnels. In `links`, each tunnel is one edge for the two that it goes under."""

    links: Grid
    passages: Flags  # per inner link
    tunnels: Ints  # rows of two cells, the cell between them, and the edge whose place it takes
    edges: Ints | None  # per link: its edge in the grid, unless they are all the same

    def open_edges(self, grid: Grid) -> Flags:
        """Which edges of the grid are open. Those that a tunnel passes under are not."""
        opened, inner = np.zeros(len(grid.pairs), bool), self.links.inner
        opened[inner if self.edges is None else self.edges[inner]] = self.passages
        opened[self.tunnels[:, 3]] = False
        return opened


def weave(grid: Grid, plain: Flags, percent: int, seed: int) -> Weave:
    """Add crossings to a maze. `plain` says which inner edges it has open without them."""
    if not percent:
        return Weave(grid, plain, np.empty((0, 4), int), None)
    cells, edges = _possible_crossings(grid, seed)
    wanted = (len(cells) * percent + 99) // 100
    cells, edges = _cutting_nothing_off(grid, cells[:wanted], edges[:wanted])
    links, kept = _tunnelled(grid, cells, edges)
    rank = np.full(len(grid.pairs), 2)
    rank[grid.inner[plain]], rank[edges] = 1, 0
    inner = kept[links.inner]
    passages = links.open_in_order(np.lexsort((draws(seed, Purpose.WEAVE, inner), rank[inner])))
    tunnels = np.column_stack([links.pairs[kept.searchsorted(edges[:, 2])], cells, edges[:, 2]])
    return Weave(links, passages, tunnels[cells.argsort()], kept)


def passages_of(grid: Grid, opened: Flags, tunnels: Ints) -> Ints:
    """The pairs of cells that an open edge joins, and then those that a tunnel does."""
    return np.vstack([grid.pairs[opened & (grid.pairs[:, 1] != OUTSIDE)], tunnels[:, :2]])


def _possible_crossings(grid: Grid, seed: int) -> tuple[Ints, Ints]:
    """In a random order, each cell that is next to no earlier one and closes no loop with them.

    Each has two edges for the way over it, and then two for the way under.
    """
    cells, edges = _crossroads(grid)
    rolls = draws(seed, Purpose.CROSSING, cells)
    edges = np.where(rolls[:, None] % 2, edges, np.roll(edges, 2, axis=1))
    around = grid.pairs[edges].sum(axis=2) - cells[:, None]
    leader, is_blocked, taken = list(range(len(grid))), bytearray(len(grid)), []

    def part(cell: int) -> int:
        while leader[cell] != cell:
            leader[cell] = leader[leader[cell]]
            cell = leader[cell]
        return cell

    for place in rolls.argsort(kind="stable").data:
        if is_blocked[cells[place]]:
            continue
        beside = around[place].tolist()
        a, b, c, d = map(part, beside)
        if a != b and c != d and {a, b} != {c, d}:
            leader[a] = b
            leader[part(c)] = part(d)
            for cell in beside:
                is_blocked[cell] = True
            taken.append(place)
    return cells[taken], edges[taken]


@lru_cache(maxsize=2)
def _crossroads(grid: Grid) -> tuple[Ints, Ints]:
    """The cells with just four edges, to neighbours squarely left, right, above and below."""
    pairs = grid.pairs[grid.inner]
    steps = grid.sites[pairs[:, 1]] - grid.sites[pairs[:, 0]]
    pitch = abs(grid.segments[grid.inner, :2] - grid.segments[grid.inner, 2:]).max(initial=0)
    edges = np.full((len(grid), 4), -1)
    for way, step in enumerate(pitch * np.array([(-1, 0), (1, 0), (0, -1), (0, 1)])):
        for end, sign in ((0, 1), (1, -1)):
            leading = (sign * steps == step).all(axis=1)
            edges[pairs[leading, end], way] = grid.inner[leading]
    has_four = degrees(len(grid), grid.pairs[grid.pairs != OUTSIDE]) == 4
    cells = np.flatnonzero(has_four & (edges >= 0).all(axis=1))
    return cells, edges[cells]


def _cutting_nothing_off(grid: Grid, cells: Ints, edges: Ints) -> tuple[Ints, Ints]:
    """Drop the crossings that would disconnect the maze, as one can in a narrow shape."""
    links, _ = _tunnelled(grid, cells, edges)
    part = spanning_forest(len(grid), links.pairs[links.inner])[1]
    harmless = np.equal(*part[grid.pairs[edges[:, 2]]].T)
    return cells[harmless], edges[harmless]


def _tunnelled(grid: Grid, cells: Ints, edges: Ints) -> tuple[Grid, Ints]:
    pairs = grid.pairs.copy()
    pairs[edges[:, 2]] = np.sort(grid.pairs[edges[:, 2:]].sum(axis=2) - cells[:, None])
    kept = np.delete(np.arange(len(pairs)), edges[:, 3])
    return replace(grid, pairs=pairs[kept], segments=grid.segments[kept], rectangle=None), kept
