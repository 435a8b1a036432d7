"""One description for every tiling: numbered cells, and the edges between them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.frozen.graph import Neighbours, neighbours, spanning_forest

OUTSIDE = -1


@dataclass(frozen=True)
class Lattice:
    """Maps whole-number points to the plane, so that no float decides anything in a maze.

    A flat lattice is a plain scaling. On a polar one x is the angle, clockwise from the top and
    `period` to a turn, and y is the distance from `origin`.
    """

    unit: tuple[float, float]
    thousandths: tuple[int, int] = (0, 0)  # a flat lattice's units, for comparing distances
    period: int = 0
    origin: tuple[float, float] = (0, 0)

    def place(self, points: Ints | Floats) -> Floats:
        """Map points to the plane, in cell widths with y downwards."""
        scaled: Floats = points * np.array(self.unit)
        if not self.period:
            return scaled
        angle, radius = scaled[..., 0], scaled[..., 1]
        around = np.stack([radius * np.sin(angle), -radius * np.cos(angle)], axis=-1)
        return np.asarray(around + self.origin)

    def curved(self, segments: Ints | Floats) -> Flags:
        """Which rows of x1, y1, x2, y2 are arcs round the origin."""
        return np.asarray((segments[:, 1] == segments[:, 3]) & bool(self.period))


@dataclass(frozen=True, eq=False)
class Grid:
    """Cells and edges. Edges in one line have consecutive numbers, so that walls can be merged."""

    lattice: Lattice
    sites: Ints  # per cell: its centre on the lattice
    strips: Ints  # per cell: which strip it lies in, for each direction that a cut can take
    pairs: Ints  # per edge: the cells on either side, or a cell and then OUTSIDE
    segments: Ints  # per edge: x1, y1, x2, y2 on the lattice
    has_room: bool = False  # if so the last cell is the room in the centre
    rectangle: tuple[int, int] | None = None  # columns and rows, of an uncut square grid only

    def __len__(self) -> int:
        return len(self.sites)

    @property
    def corridor_cells(self) -> int:
        """How many cells an algorithm carves. The room is given its one door afterwards."""
        return len(self) - self.has_room

    @cached_property
    def inner(self) -> Ints:
        """The edges that an algorithm may open."""
        a, b = self.pairs.T
        return np.flatnonzero((b != OUTSIDE) & (np.maximum(a, b) < self.corridor_cells))

    @cached_property
    def border(self) -> Ints:
        """The edges with a cell on one side only."""
        return np.flatnonzero(self.pairs[:, 1] == OUTSIDE)

    @cached_property
    def room_edges(self) -> Ints:
        return np.flatnonzero((self.pairs == self.corridor_cells).any(axis=1))

    @cached_property
    def neighbours(self) -> Neighbours:
        """Neighbours across the `inner` edges, whose order numbers the pairs."""
        return neighbours(self.corridor_cells, self.pairs[self.inner])

    @cached_property
    def corners(self) -> Ints:
        """Per edge: a number for each of its two corners, equal where edges meet."""
        x, y = self.segments[:, 0::2], self.segments[:, 1::2]
        x = x % self.lattice.period if self.lattice.period else x
        return np.unique(x.astype(np.int64) << 32 | y, return_inverse=True)[1].reshape(-1, 2)

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom in the plane."""
        points = self.lattice.place(self.segments[self.border].reshape(-1, 2))
        (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
        return float(left), float(top), float(right), float(bottom)

    def centres(self, cells: Ints | slice) -> Floats:
        return self.lattice.place(self.sites[cells])

    def middles(self, edges: Ints) -> Floats:
        """The middle of each edge, on the lattice."""
        return (self.segments[edges, :2] + self.segments[edges, 2:]) / 2

    def open_in_order(self, order: Ints) -> Flags:
        """Go through the inner edges in this order, and open each one that closes no loop."""
        passages = np.zeros(len(order), bool)
        passages[order] = spanning_forest(self.corridor_cells, self.pairs[self.inner[order]])[0]
        return passages

    def only(self, kept: Flags) -> Self:
        """This grid without its other cells."""
        return self.renumbered(np.where(kept, np.cumsum(kept) - 1, OUTSIDE), np.flatnonzero(kept))

    def renumbered(self, numbers: Ints, survivors: Ints) -> Self:
        """Cell c becomes `numbers[c]`, and new cell n stands where `survivors[n]` did."""
        pairs = np.append(numbers, OUTSIDE).astype(np.int32)[self.pairs]
        parting = pairs[:, 0] != pairs[:, 1]
        return replace(
            self,
            sites=self.sites[survivors],
            strips=self.strips[survivors],
            pairs=outside_last(pairs[parting]),
            segments=self.segments[parting],
            rectangle=None,
        )


def outside_last(pairs: Ints) -> Ints:
    flipped = np.flatnonzero(pairs[:, 0] == OUTSIDE)
    pairs[flipped] = pairs[flipped, ::-1]
    return pairs
