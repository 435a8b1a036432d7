"""Cells and the pairs that join them, with no geometry."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints

NO_CELL = -1
_MANY_CELLS = 50_000


class Neighbours(NamedTuple):
    """Cell c has the slots `first[c]` to `first[c + 1]`, each a neighbour and the pair to it."""

    first: Sequence[int]
    cell: Sequence[int]
    pair: Sequence[int]

    def slots(self, cell: int) -> range:
        return range(self.first[cell], self.first[cell + 1])

    def pair_between(self, cell: int, other: int) -> int:
        slot = self.first[cell]
        while self.cell[slot] != other:
            slot += 1
        return self.pair[slot]


def neighbours(cells: int, pairs: Ints) -> Neighbours:
    listed = pairs.ravel()
    order = np.argsort(listed, kind="stable")
    first = np.concatenate([[0], np.cumsum(degrees(cells, pairs))])
    columns = first, listed[order ^ 1], order >> 1
    # Views hand out plain ints as lists do: more slowly, but in a fifth of the memory.
    return Neighbours(*(c.data if cells > _MANY_CELLS else c.tolist() for c in columns))


def degrees(cells: int, pairs: Ints) -> Ints:
    return np.bincount(pairs.ravel(), minlength=cells)


def breadth_first(cells: int, pairs: Ints, start: int) -> tuple[list[int], list[int]]:
    """The cells in the order reached, and the cell from which each was."""
    first, neighbour, _ = neighbours(cells, pairs)
    came_from = [NO_CELL] * cells
    came_from[start] = start
    order = [start]
    for cell in order:
        for other in neighbour[first[cell] : first[cell + 1]]:
            if came_from[other] == NO_CELL:
                came_from[other] = cell
                order.append(other)
    return order, came_from


def way_to_root(cell: int, came_from: Sequence[int]) -> list[int]:
    """From the cell to the start of a search, which is the only cell that came from itself."""
    way = [cell]
    while came_from[way[-1]] != way[-1]:
        way.append(came_from[way[-1]])
    return way


def spanning_forest(cells: int, pairs: Ints) -> tuple[Flags, Ints]:
    """The pairs that join whatever can be joined, earlier pairs preferred, and each cell's part.

    This is the tree of Kruskal's algorithm, found Boruvka's way because that suits arrays: every
    part takes its earliest pair to another part, until no such pair is left.
    """
    taken = np.zeros(len(pairs), bool)
    part, left = _numbers(cells), _numbers(len(pairs))
    a, b = pairs.T
    while len(left):
        earliest = np.full(cells, len(left), np.int32)
        for end in (a, b):
            np.minimum.at(earliest, end, _numbers(len(left)))
        joining = np.flatnonzero(earliest < len(left))
        chosen = earliest[joining]
        taken[left[chosen]] = True

        leader = _numbers(cells)
        leader[joining] = a[chosen] + b[chosen] - joining
        roots = joining[(leader[leader[joining]] == joining) & (joining < leader[joining])]
        leader[roots] = roots
        while ((further := leader[leader[joining]]) != leader[joining]).any():
            leader[joining] = further

        part, a, b = leader[part], leader[a], leader[b]
        apart = a != b
        left, a, b = left[apart], a[apart], b[apart]
    return taken, part


def _numbers(count: int) -> Ints:
    return np.arange(count, dtype=np.int32)  # in half the memory
