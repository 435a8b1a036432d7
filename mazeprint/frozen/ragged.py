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
            halves = {regions + turn: [cells.pop(next(luck) % len(cells))] for turn in (0, 1)}
            regions += 2
            wall = _grow(halves, region, near, luck)
            cell, other = wall[next(luck) % len(wall)]
            passages[next(near.pair[w] for w in near.slots(cell) if near.cell[w] == other)] = True
            chambers += halves.values()
    return passages


def _grow(
    halves: dict[int, list[int]], region: list[int], near: Neighbours, luck: Iterator[int]
) -> list[tuple[int, int]]:
    """From its one cell, each half takes neighbours at random. Returns the pairs that meet."""
    first, neighbour, _ = near
    frontier = [cells[0] for cells in halves.values()]
    chamber, wall = region[frontier[0]], []
    region[frontier[0]], region[frontier[1]] = halves
    while frontier:
        pick = next(luck) % len(frontier)
        cell, frontier[pick] = frontier[pick], frontier[-1]
        frontier.pop()
        own = region[cell]
        for other in neighbour[first[cell] : first[cell + 1]]:
            if (theirs := region[other]) == chamber:
                region[other] = own
                halves[own].append(other)
                frontier.append(other)
            elif theirs > own:  # no region is newer than these two
                wall.append((cell, other))
    return wall
