"""Opening dead ends into loops."""

import numpy as np

from mazeprint.frozen.arrays import Flags
from mazeprint.frozen.chance import Purpose, draw, draws
from mazeprint.frozen.graph import degrees
from mazeprint.frozen.grid import Grid


def open_loops(grid: Grid, passages: Flags, spared: list[int], percent: int, seed: int) -> Flags:
    """The passages, with that share of the dead ends opened. The `spared` cells count as none."""
    near, passages = grid.neighbours, passages.copy()
    ways_out = degrees(len(grid), grid.pairs[grid.inner[passages]])
    ways_out[spared] += 2
    dead_ends = np.flatnonzero(ways_out == 1)
    to_open = (len(dead_ends) * percent + 99) // 100
    corners = grid.corners[grid.inner]

    for cell in dead_ends[draws(seed, Purpose.DEAD_END, dead_ends).argsort(kind="stable")].tolist():
        if to_open <= 0:
            break
        walls = [way for way in near.slots(cell) if not passages[near.pair[way]]]
        if ways_out[cell] != 1 or not walls:
            continue
        # A wall that touches the way in may be all that stands at that corner, so spare it.
        (way_in,) = (way for way in near.slots(cell) if way not in walls)
        door = set(corners[near.pair[way_in]].tolist())
        walls = [way for way in walls if door.isdisjoint(corners[near.pair[way]].tolist())] or walls
        way = walls[draw(seed, Purpose.LOOP, cell) % len(walls)]
        passages[near.pair[way]] = True
        to_open -= 1 + int(ways_out[near.cell[way]] == 1)
        ways_out[[cell, near.cell[way]]] += 1
    return passages
