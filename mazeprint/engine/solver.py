"""The shortest route through any maze, and what lies off it."""

from itertools import count
from typing import NamedTuple

import numpy as np

from mazeprint.errors import NoRouteError
from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.graph import NO_CELL, breadth_first, degrees, way_to_root

GLANCE = 3  # the last cells of a dead end are seen, not walked
_FEW = 64  # with fewer dead ends than this, filling them is slower than searching them


class Survey(NamedTuple):
    """The route, and the branches that leave it before its last cell."""

    route: Ints
    forks: Ints  # per branch: the place along the route where it leaves
    heads: Ints  # per branch: its first cell
    unseen: Ints  # per branch: how many of its cells are more than a glance from a dead end
    rejoins: Flags  # per branch: whether it is part of a loop


class _Tree(NamedTuple):
    """The maze as a tree whose root is the entrance."""

    parent: Ints
    unseen: Ints  # per cell: the cells of its subtree that are over a glance from a dead end
    rejoins: Flags  # per cell: whether its subtree closes a loop


def survey(cells: int, passages: Ints, entrance: int, exit: int) -> Survey:
    """Fill the dead ends, which arrays do quickly, and search what is left breadth first."""
    tree = _fill_dead_ends(cells, passages, [entrance, exit])
    _search_the_rest(tree, passages, entrance)
    route = _route_to(exit, tree.parent)
    forks, heads = _branches(route, tree.parent)
    return Survey(route, forks, heads, tree.unseen[heads], tree.rejoins[heads])


def parents(cells: int, passages: Ints, root: int) -> list[int]:
    """For each cell, the next on a shortest way to the root."""
    return breadth_first(cells, passages, root)[1]


def _fill_dead_ends(cells: int, passages: Ints, ends: list[int]) -> _Tree:
    """Remove dead ends for as long as there are many. Each one's parent is its last neighbour."""
    ways = degrees(cells, passages)
    ways[ends] += 2
    # The sum of a cell's open neighbours, which names the last one when only one is left.
    others = np.bincount(passages.ravel(), passages[:, ::-1].ravel(), cells).astype(np.int64)
    parent, unseen = np.full(cells, NO_CELL), np.ones(cells, np.int64)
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
        new_tips = np.sort(behind[ways[behind] == 1])
        tips = np.append(new_tips[:1], new_tips[1:][new_tips[1:] != new_tips[:-1]])  # each once
    return _Tree(parent, unseen, np.zeros(cells, bool))


def _search_the_rest(tree: _Tree, passages: Ints, entrance: int) -> None:
    """Complete the tree by a breadth-first search of the unfilled cells, renumbered from 0."""
    unfilled = tree.parent == NO_CELL
    cells = np.flatnonzero(unfilled)
    pairs = (np.cumsum(unfilled) - 1)[passages[unfilled[passages[:, 0]] & unfilled[passages[:, 1]]]]
    order, came_from = breadth_first(len(cells), pairs, int(cells.searchsorted(entrance)))
    parent, (a, b) = np.array(came_from), pairs.T
    closing_loops = pairs[(parent[a] != b) & (parent[b] != a)]

    tree.parent[cells[order]] = cells[parent[order]]
    tree.unseen[cells] = _subtree_sums(tree.unseen[cells], order, came_from)
    if len(closing_loops):
        tree.rejoins[cells] = _subtree_sums(degrees(len(cells), closing_loops), order, came_from)


def _subtree_sums(values: Ints, order: list[int], came_from: list[int]) -> list[int]:
    """Each cell's value, plus those of all its descendants."""
    totals: list[int] = values.tolist()
    for cell in order[:0:-1]:
        totals[came_from[cell]] += totals[cell]
    return totals


def _route_to(exit: int, parent: Ints) -> Ints:
    before = parent.data  # hands out plain ints
    if before[exit] == NO_CELL:
        raise NoRouteError("maze_has_no_route")
    return np.array(way_to_root(exit, before)[::-1])


def _branches(route: Ints, parent: Ints) -> tuple[Ints, Ints]:
    """The places along the route where branches leave it, and their first cells."""
    place = np.full(len(parent) + 1, NO_CELL)  # one more, for cells that have no parent
    place[route] = np.arange(len(route))
    off_route, beside_route = place[:-1] == NO_CELL, place[parent] != NO_CELL
    heads = np.flatnonzero(off_route & beside_route & (parent != route[-1]))
    return place[parent[heads]], heads
