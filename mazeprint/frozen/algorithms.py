"""The ways to carve a perfect maze. Each says which of a grid's inner edges are passages."""

from collections.abc import Callable
from functools import partial

import numpy as np

from mazeprint.frozen.arrays import Flags
from mazeprint.frozen.chance import Purpose, draws, stream
from mazeprint.frozen.division import divide
from mazeprint.frozen.grid import Grid
from mazeprint.frozen.ragged import divide_raggedly


def backtracker(grid: Grid, seed: int) -> Flags:
    """Wander into new cells for as long as there are any, then back up: long, winding corridors."""
    near, luck = grid.neighbours, stream(seed, Purpose.WALK)
    passages, visited = np.zeros(len(grid.inner), bool), bytearray(grid.corridor_cells)
    trail = [next(luck) % grid.corridor_cells]
    while trail:
        visited[trail[-1]] = True
        if ways := [way for way in near.slots(trail[-1]) if not visited[near.cell[way]]]:
            way = ways[next(luck) % len(ways)]
            passages[near.pair[way]] = True
            trail.append(near.cell[way])
        else:
            trail.pop()
    return passages


def kruskal(grid: Grid, seed: int) -> Flags:
    """Open edges in a random order, unless they close a loop: many short dead ends."""
    return grid.open_in_order(draws(seed, Purpose.WEIGHT, grid.inner).argsort(kind="stable"))


def prim(grid: Grid, seed: int) -> Flags:
    """Join a random cell of the frontier to the maze so far: corridors that fan out."""
    near, luck = grid.neighbours, stream(seed, Purpose.WALK)
    passages = np.zeros(len(grid.inner), bool)
    joined, seen = bytearray(grid.corridor_cells), bytearray(grid.corridor_cells)
    frontier = [next(luck) % grid.corridor_cells]
    while frontier:
        pick = next(luck) % len(frontier)
        frontier[pick], frontier[-1] = frontier[-1], frontier[pick]
        cell = frontier.pop()
        joined[cell] = seen[cell] = True
        ways = []
        for way in near.slots(cell):
            if joined[other := near.cell[way]]:
                ways.append(way)
            elif not seen[other]:
                seen[other] = True
                frontier.append(other)
        if ways:
            passages[near.pair[ways[next(luck) % len(ways)]]] = True
    return passages


def wilson(grid: Grid, seed: int) -> Flags:
    """Add random walks with their loops erased: every possible maze is equally likely."""
    (first, neighbour, pair), luck = grid.neighbours, stream(seed, Purpose.WALK)
    passages, joined = np.zeros(len(grid.inner), bool), bytearray(grid.corridor_cells)
    joined[next(luck) % grid.corridor_cells] = True
    left_by = [0] * grid.corridor_cells  # keeping only the last way out of a cell erases loops
    for start in range(grid.corridor_cells):
        cell = start
        while not joined[cell]:
            left_by[cell] = way = first[cell] + next(luck) % (first[cell + 1] - first[cell])
            cell = neighbour[way]
        cell = start
        while not joined[cell]:
            joined[cell] = passages[pair[left_by[cell]]] = True
            cell = neighbour[left_by[cell]]
    return passages


ALGORITHMS: dict[str, Callable[[Grid, int], Flags]] = {
    "division": partial(divide, in_turn=False),
    "division-classic": partial(divide, in_turn=True),
    "division-ragged": divide_raggedly,
    "backtracker": backtracker,
    "kruskal": kruskal,
    "prim": prim,
    "wilson": wilson,
}
