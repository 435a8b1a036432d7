"""Opening dead ends into loops."""

import numpy as np

from mazeprint.frozen.arrays import Flags
from mazeprint.frozen.chance import Purpose, draws
from mazeprint.frozen.graph import degrees
from mazeprint.frozen.grid import Grid


def open_loops(grid: Grid, passages: Flags, spared: list[int], percent: int, seed: int) -> Flags:
    """The passages, with that share of the dead ends opened. The `spared` cells never count."""
    near, is_open = grid.neighbours, bytearray(passages.tobytes())
    degree = degrees(len(grid), grid.pairs[grid.inner[passages]])
    degree[spared] += 2
    dead_ends = np.flatnonzero(degree == 1)
    dead_ends = dead_ends[draws(seed, Purpose.DEAD_END, dead_ends).argsort(kind="stable")]
    to_open = (len(dead_ends) * percent + 99) // 100
    ways_out, (first, second) = degree.data, (own.data for own in grid.corners[grid.inner].T)

    for cell, rolls in zip(dead_ends.data, draws(seed, Purpose.LOOP, dead_ends).data, strict=True):
        if to_open <= 0:
            break
        walls = [way for way in near.slots(cell) if not is_open[near.pair[way]]]
        if ways_out[cell] != 1 or not walls:
            continue
        # A wall that touches the way in may be all that stands at that corner, so spare it.
        (way_in,) = (near.pair[way] for way in near.slots(cell) if way not in walls)
        door = {first[way_in], second[way_in]}
        apart = [w for w in walls if door.isdisjoint((first[near.pair[w]], second[near.pair[w]]))]
        way = (apart or walls)[rolls % len(apart or walls)]
        is_open[near.pair[way]] = True
        to_open -= 2 if ways_out[near.cell[way]] == 1 else 1
        ways_out[cell] += 1
        ways_out[near.cell[way]] += 1
    return np.frombuffer(is_open, bool)
