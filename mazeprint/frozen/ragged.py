"""Ragged division, after Jamis Buck: two regions grow until they fill a chamber.

The wall between them gets one door, and each is then a chamber. A region is connected because it
grew, so this needs nothing of a grid but its neighbours.
"""

from collections.abc import Iterator

import numpy as np

from mazeprint.frozen.arrays import Flags
from mazeprint.frozen.chance import Purpose, stream
from mazeprint.frozen.graph import Neighbours
from mazeprint.frozen.grid import Grid


def divide_raggedly(grid: Grid, seed: int) -> Flags:
    near, luck = grid.neighbours, stream(seed, Purpose.CUT)
    passages, region = np.zeros(len(grid.inner), bool), [0] * grid.corridor_cells
    chambers, regions = [list(range(grid.corridor_cells))], 1
    while chambers:
        if len(cells := chambers.pop()) > 1:
            halves = [cells.pop(next(luck) % len(cells))], [cells.pop(next(luck) % len(cells))]
            wall = _grow(halves, regions, region, near, luck)
            regions += 2
            cell, beyond = wall[next(luck) % len(wall)]
            passages[near.pair_between(cell, beyond)] = True
            chambers += halves
    return passages


def _grow(
    halves: tuple[list[int], list[int]],
    number: int,
    region: list[int],
    near: Neighbours,
    luck: Iterator[int],
) -> list[tuple[int, int]]:
    """From its one cell, each half takes neighbours at random. Returns the pairs that meet.

    The halves become the regions `number` and `number + 1`.
    """
    first, neighbour, _ = near
    frontier = halves[0] + halves[1]
    chamber, wall = region[frontier[0]], []
    region[frontier[0]], region[frontier[1]] = number, number + 1
    while frontier:
        pick = next(luck) % len(frontier)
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
