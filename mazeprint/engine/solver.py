"""The shortest route through any maze, and what lies off it."""

from itertools import count
from typing import NamedTuple

import numpy as np

from mazeprint.errors import NoRouteError
from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.graph import degrees, neighbours

GLANCE = 3  # the last cells of a dead end are seen, not walked
_FEW = 64  # with fewer dead ends than this, filling them is slower than searching them
_NOWHERE = -1


class Survey(NamedTuple):
    """The route, and the branches that leave it before its last cell."""

    route: Ints
    forks: Ints  # per branch: the place along the route where it leaves
    heads: Ints  # per branch: its first cell
    unseen: Ints  # per branch: how many of its cells are more than a glance from a dead end
    rejoins: Flags  # per branch: whether it is part of a loop


def survey(cells: int, passages: Ints, entrance: int, exit: int) -> Survey:
    """Fill the dead ends, which arrays do quickly, and search what is left breadth first."""
    parent, unseen = _fill_dead_ends(cells, passages, [entrance, exit])
    left = parent == _NOWHERE
    core = np.flatnonzero(left)
    pairs = (np.cumsum(left) - 1)[passages[left[passages[:, 0]] & left[passages[:, 1]]]]
    start, finish = np.searchsorted(core, [entrance, exit]).tolist()
    order, came_from = _breadth_first(len(core), pairs, start)
    if came_from[finish] == _NOWHERE:
        raise NoRouteError("there is no route from the start to the finish")
    backwards = [finish]
    while backwards[-1] != start:
        backwards.append(came_from[backwards[-1]])
    route = core[backwards[::-1]]

    tree = np.array(came_from)
    spare = pairs[(tree[pairs[:, 0]] != pairs[:, 1]) & (tree[pairs[:, 1]] != pairs[:, 0])]
    sizes, loops = unseen[core].tolist(), degrees(len(core), spare).tolist()
    for cell in order[:0:-1]:
        sizes[came_from[cell]] += sizes[cell]
        loops[came_from[cell]] += loops[cell]
    rejoins = np.zeros(cells, bool)
    parent[core[order]], unseen[core], rejoins[core] = core[tree[order]], sizes, loops

    place = np.full(cells + 1, _NOWHERE)  # one more, for cells whose parent is nowhere
    place[route] = np.arange(len(route))
    heads = np.flatnonzero(
        (place[:-1] == _NOWHERE) & (place[parent] != _NOWHERE) & (parent != exit)
    )
    return Survey(route, place[parent[heads]], heads, unseen[heads], rejoins[heads])


def _fill_dead_ends(cells: int, passages: Ints, ends: list[int]) -> tuple[Ints, Ints]:
    """Per cell: the cell it was filled towards, and the unseen cells that it stands for."""
    ways = degrees(cells, passages)
    ways[ends] += 2
    # The sum of a cell's open neighbours, which names the last one when only one is left.
    others = np.bincount(passages.ravel(), passages[:, ::-1].ravel(), cells).astype(np.int64)
    parent, unseen = np.full(cells, _NOWHERE), np.ones(cells, np.int64)
    tips = np.flatnonzero(ways == 1)
    for depth in count():
        if depth < GLANCE:
            unseen[tips] = 0
        elif len(tips) < _FEW:
            break
        parent[tips] = behind = others[tips]
        np.subtract.at(ways, behind, 1)
        np.subtract.at(others, behind, tips)
        np.add.at(unseen, behind, unseen[tips])
        bared = np.sort(behind[ways[behind] == 1])
        tips = bared[np.diff(bared, prepend=_NOWHERE) > 0]
    return parent, unseen


def _breadth_first(cells: int, pairs: Ints, start: int) -> tuple[list[int], list[int]]:
    """The cells in the order reached, and the cell from which each was."""
    first, neighbour, _ = neighbours(cells, pairs)
    came_from = [_NOWHERE] * cells
    came_from[start] = start
    order = [start]
    for cell in order:
        for other in neighbour[first[cell] : first[cell + 1]]:
            if came_from[other] == _NOWHERE:
                came_from[other] = cell
                order.append(other)
    return order, came_from
