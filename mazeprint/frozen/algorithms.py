"""The ways to carve a perfect maze. Each says which of a grid's inner edges are passages."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from mazeprint.frozen.arrays import Flags
from mazeprint.frozen.chance import Purpose, draws, stream
from mazeprint.frozen.division import divide
from mazeprint.frozen.graph import Neighbours
from mazeprint.frozen.grid import Grid


def backtracker(grid: Grid, seed: int) -> Flags:
    """Wander into new cells for as long as there are any, then back up: long, winding corridors."""
    near, rolls = grid.neighbours, stream(seed, Purpose.WALK)
    passages, visited = np.zeros(len(grid.inner), bool), bytearray(grid.corridor_cells)
    trail = [next(rolls) % grid.corridor_cells]
    while trail:
        visited[trail[-1]] = True
        if ways := [way for way in near.slots(trail[-1]) if not visited[near.cell[way]]]:
            way = ways[next(rolls) % len(ways)]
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
    near, rolls = grid.neighbours, stream(seed, Purpose.WALK)
    passages = np.zeros(len(grid.inner), bool)
    joined, seen = bytearray(grid.corridor_cells), bytearray(grid.corridor_cells)
    frontier = [next(rolls) % grid.corridor_cells]
    while frontier:
        pick = next(rolls) % len(frontier)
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
            passages[near.pair[ways[next(rolls) % len(ways)]]] = True
    return passages


def wilson(grid: Grid, seed: int) -> Flags:
    """Add random walks with their loops erased: every possible maze is equally likely."""
    (first, neighbour, pair), rolls = grid.neighbours, stream(seed, Purpose.WALK)
    passages, joined = np.zeros(len(grid.inner), bool), bytearray(grid.corridor_cells)
    joined[next(rolls) % grid.corridor_cells] = True
    left_by = [0] * grid.corridor_cells  # keeping only the last way out of a cell erases loops
    for start in range(grid.corridor_cells):
        cell = start
        while not joined[cell]:
            left_by[cell] = way = first[cell] + next(rolls) % (first[cell + 1] - first[cell])
            cell = neighbour[way]
        cell = start
        while not joined[cell]:
            joined[cell] = passages[pair[left_by[cell]]] = True
            cell = neighbour[left_by[cell]]
    return passages


def divide_raggedly(grid: Grid, seed: int) -> Flags:
    """After Jamis Buck: two regions grow until they fill a chamber, and their wall gets one door.

    Each is then a chamber. It is connected because it grew, so this works on any grid.
    """
    near, rolls = grid.neighbours, stream(seed, Purpose.CUT)
    passages, region = np.zeros(len(grid.inner), bool), [0] * grid.corridor_cells
    chambers, regions = [list(range(grid.corridor_cells))], 1
    while chambers:
        if len(cells := chambers.pop()) > 1:
            halves = [cells.pop(next(rolls) % len(cells))], [cells.pop(next(rolls) % len(cells))]
            wall = _grow(halves, regions, region, near, rolls)
            regions += 2
            cell, beyond = wall[next(rolls) % len(wall)]
            passages[near.pair_between(cell, beyond)] = True
            chambers += halves
    return passages


def _grow(
    halves: tuple[list[int], list[int]],
    number: int,
    region: list[int],
    near: Neighbours,
    rolls: Iterator[int],
) -> list[tuple[int, int]]:
    """From its one cell, each half takes neighbours at random. Returns the pairs that meet.

    The halves become the regions `number` and `number + 1`.
    """
    first, neighbour, _ = near
    frontier = halves[0] + halves[1]
    chamber, wall = region[frontier[0]], []
    region[frontier[0]], region[frontier[1]] = number, number + 1
    while frontier:
        pick = next(rolls) % len(frontier)
        cell, frontier[pick] = frontier[pick], frontier[-1]
        frontier.pop()
        own = region[cell]
        for beyond in neighbour[first[cell] : first[cell + 1]]:
            if (theirs := region[beyond]) == chamber:
                region[beyond] = own
                halves[own - number].append(beyond)
                frontier.append(beyond)
            elif theirs > own:  # no region is newer than these two
                wall.append((cell, beyond))
    return wall


ALGORITHMS: dict[str, Callable[[Grid, int], Flags]] = {
    "division": partial(divide, in_turn=False),
    "division-classic": partial(divide, in_turn=True),
    "division-ragged": divide_raggedly,
    "backtracker": backtracker,
    "kruskal": kruskal,
    "prim": prim,
    "wilson": wilson,
}
