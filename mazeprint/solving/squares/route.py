"""The shortest route through a maze of squares."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from mazeprint.errors import NoRouteError
from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.solving.positions import Position
from mazeprint.solving.squares.maze import Squares


def shortest_route(squares: Squares, start: Position, finishes: list[Position]) -> Ints:
    """Every square on a shortest way to the nearest finish."""
    walkable = np.zeros_like(squares.wall)
    walkable[squares.frame] = True
    if not all(walkable[end] for end in (start, *finishes)):
        walkable[:] = True  # the user starts in the margin, so it is part of the maze
    walkable = np.pad(walkable & ~squares.wall, 1)
    width = walkable.shape[1]
    source, *goals = ((row + 1) * width + col + 1 for row, col in (start, *finishes))
    order, came_from = breadth_first_order(_steps_over(walkable), source)
    reached = order[np.isin(order, goals)]
    if not len(reached):
        raise NoRouteError(
            "no_route_in_grid", start=squares.named([start]), finish=squares.named(finishes)
        )
    backwards, behind = [int(reached[0])], came_from.data
    while backwards[-1] != source:
        backwards.append(behind[backwards[-1]])
    padded = np.column_stack(np.divmod(backwards[::-1], width))
    return np.asarray(padded - 1)


def _steps_over(walkable: Flags) -> csr_array:
    """The graph of steps. Every square has four, to save memory: one into a wall stays put."""
    size, width = walkable.size, walkable.shape[1]
    leads_to = np.empty((size, 4), np.int32)
    for way, step in enumerate((-width, -1, 1, width)):
        leads_to[:, way] = np.arange(size, dtype=np.int32)
        is_open = np.roll(walkable.ravel(), -step) & walkable.ravel()
        np.add(leads_to[:, way], step, out=leads_to[:, way], where=is_open)
    firsts = np.arange(0, 4 * size + 1, 4, dtype=np.int32)
    lengths = np.broadcast_to(1.0, 4 * size)  # takes no memory
    return csr_array((lengths, leads_to.ravel(), firsts), (size, size))
