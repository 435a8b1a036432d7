"""The puzzle of a recipe: for each hero a tree of roads, which holds one goal.

Each route in turn is the cheapest way through a perfect maze, where breaking a wall costs more than
a step. The rest is then joined on as Kruskal does, but never so as to join two heroes.
"""

from functools import partial
from heapq import heappop, heappush
from itertools import permutations
from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.build import Carving, NoPuzzleError, checked
from mazeprint.frozen.chance import Purpose, draw, draws
from mazeprint.frozen.graph import Neighbours, neighbours, spanning_forest
from mazeprint.frozen.openings import CENTER, Opening, touching_cells
from mazeprint.frozen.plots import with_scenery_plots, without_stubs
from mazeprint.frozen.weaving import passages_of
from mazeprint.puzzles.match.frozen.rooms import Room, rim_of, rooms_of

# By a recipe's `variant`: for each hero in the row, which goal in the row it reaches.
ORDERS = [order for pairs in (2, 3, 4) for order in permutations(range(pairs))]
# What a step costs, besides its 1: through a wall, and where it could shut other heroes out.
_WALL, _LATER_WALL, _TIGHT = 6, 100, 6
_TRIES = 4
_PLOT_SIDE = 3  # scenery has plots as it would beside a hero with one of this side


class Leg(NamedTuple):
    """A hero and its goal. Each end is the cell of its room that has the door."""

    hero: Room
    goal: Room
    start: int
    finish: int


class _Links(NamedTuple):
    """The steps that a road may take: through an edge, or through a tunnel."""

    edges: Ints
    pairs: Ints
    is_open: Flags  # in the perfect maze
    is_fixed: Flags  # as part of a bridge


class _Way(NamedTuple):
    cells: list[int]
    links: list[int]


def with_heroes(perfect: Carving) -> tuple[Carving, list[Leg]]:
    """The maze has no gaps. Its ends are those of its first hero."""
    recipe, grid = perfect.recipe, perfect.grid
    if recipe.variant >= len(ORDERS):
        raise NoPuzzleError
    order = ORDERS[recipe.variant]
    heroes, goals = rooms_of(perfect, len(order))
    room_at: Ints = np.full(len(grid), -1)
    for number, room in enumerate(heroes + goals):
        room_at[list(room)] = number
    taken: Flags = room_at >= 0
    if recipe.scene:
        lanes = touching_cells(grid, taken)
        plots = with_scenery_plots(recipe, lanes.reshape(recipe.rows, -1), _PLOT_SIDE)
        taken |= plots.ravel() & ~lanes
    tunnels = perfect.tunnels[~touching_cells(grid, taken)[perfect.tunnels[:, 2]]]
    links = _links(perfect, tunnels)

    ends = [(hero, goals[place]) for hero, place in zip(heroes, order, strict=True)]
    legs, on_routes = _routes(perfect, links, ends, taken)
    opened = np.zeros(len(grid.pairs), bool)
    opened[_joined(perfect, links, legs, on_routes, taken)] = True
    opened[tunnels[:, 3]] = False
    if recipe.scene:
        opened &= _roads_kept(perfect, opened, tunnels, legs)
    one, other = room_at[grid.pairs[grid.inner]].T
    opened[grid.inner[(one == other) & (one >= 0)]] = True

    entrance, exit = (Opening(CENTER, cell, -1) for cell in legs[0][2:])
    carving = perfect._replace(open=opened, tunnels=tunnels, entrance=entrance, exit=exit)
    return checked(carving, [cell for leg in legs for cell in leg[2:]]), legs


def _links(perfect: Carving, tunnels: Ints) -> _Links:
    grid = perfect.grid
    at_bridge = np.isin(grid.pairs[grid.inner], tunnels[:, 2]).sum(axis=1) > 0
    is_possible = ~at_bridge | perfect.open[grid.inner]
    edges, under = grid.inner[is_possible], np.ones(len(tunnels), bool)
    return _Links(
        np.r_[edges, tunnels[:, 3]],
        np.vstack([grid.pairs[edges], tunnels[:, :2]]),
        np.r_[perfect.open[edges], under],
        np.r_[at_bridge[is_possible], under],
    )


def _routes(
    perfect: Carving, links: _Links, ends: list[tuple[Room, Room]], taken: Flags
) -> tuple[list[Leg], Flags]:
    """The legs, and which links they take.

    The routes are first laid with care for those to come. Then each is laid again between the
    others, to wind as the perfect maze does.
    """
    grid, ways = perfect.grid, dict[int, _Way]()
    near = neighbours(len(grid), links.pairs)
    _, group = spanning_forest(len(grid), links.pairs[links.is_fixed])  # a bridge's road is one

    def lay(turn: int, with_care: bool) -> bool:
        others = [cell for own, way in ways.items() if own != turn for cell in way.cells]
        blocked = taken | np.isin(group, group[others])
        costs = 1 + (_WALL if with_care else _LATER_WALL) * ~links.is_open
        if with_care:
            is_tight = rim_of(grid) | touching_cells(grid, blocked)
            costs += _TIGHT * is_tight[links.pairs].sum(axis=1)
        ways[turn] = _cheapest_way(near, costs.tolist(), *ends[turn], blocked.tolist())
        return bool(ways[turn].cells)

    turns = sorted(range(len(ends)), key=partial(draw, perfect.recipe.seed, Purpose.WALK))
    for _ in range(_TRIES):
        ways.clear()
        if shut_out := [turn for turn in turns if not lay(turn, with_care=True)]:
            turns.sort(key=lambda turn: turn not in shut_out)  # they go first the next time
            continue
        for turn in turns:
            lay(turn, with_care=False)
        legs = [Leg(*ends[turn], way.cells[0], way.cells[-1]) for turn, way in sorted(ways.items())]
        steps = [link for way in ways.values() for link in way.links]
        return legs, np.isin(np.arange(len(links.edges)), steps)
    raise NoPuzzleError


def _cheapest_way(
    near: Neighbours, costs: list[int], hero: Room, goal: Room, taken: list[bool]
) -> _Way:
    """Dijkstra's search. The way is empty if there is none."""
    came_by: dict[int, tuple[int, int]] = {}
    waiting = sorted((0, cell, cell, -1) for cell in hero)
    while waiting:
        cost, cell, before, link = heappop(waiting)
        if came_by.setdefault(cell, (before, link)) != (before, link):
            continue
        if cell in goal:
            cells = [cell]
            while cells[-1] not in hero:
                cells.append(came_by[cells[-1]][0])
            return _Way(cells[::-1], [came_by[cell][1] for cell in cells[:-1]])
        for way in near.slots(cell):
            if (other := near.cell[way]) not in came_by and (other in goal or not taken[other]):
                heappush(waiting, (cost + costs[near.pair[way]], other, cell, near.pair[way]))
    return _Way([], [])


def _joined(
    perfect: Carving, links: _Links, legs: list[Leg], on_routes: Flags, taken: Flags
) -> Ints:
    """The edges to open: the bridges', the routes', the perfect maze's, and then any others."""
    usable = np.flatnonzero(on_routes | ~taken[links.pairs].any(axis=1))
    rank = np.select([links.is_fixed, on_routes, links.is_open], [0, 1, 2], 3)[usable]
    usable = usable[np.lexsort((draws(perfect.recipe.seed, Purpose.WEIGHT, usable), rank))]
    # With the heroes joined beforehand, a road between two of them would close a loop.
    heroes = [(legs[0].start, leg.start) for leg in legs[1:]]
    is_opened, part = spanning_forest(len(taken), np.vstack([heroes, links.pairs[usable]]))
    opened = usable[is_opened[len(heroes) :]]
    is_reached = part[links.pairs[:, 0]] == part[legs[0].start]
    if not is_reached[links.is_fixed].all():
        raise NoPuzzleError
    return np.asarray(links.edges[opened[is_reached[opened]] if perfect.recipe.scene else opened])


def _roads_kept(perfect: Carving, opened: Flags, tunnels: Ints, legs: list[Leg]) -> Flags:
    """Per edge: whether both its cells stay, as those of any scene do."""
    grid, ends = perfect.grid, [cell for leg in legs for cell in leg[2:]]
    goals = np.isin(np.arange(len(grid)), [leg.goal for leg in legs])
    passages = passages_of(grid, opened, tunnels)
    kept = without_stubs(passages, tunnels, ends, touching_cells(grid, goals))
    return np.asarray(np.append(kept, False)[grid.pairs].all(axis=1))
