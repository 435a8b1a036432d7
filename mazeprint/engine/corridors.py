"""How wide each grid's corridors are, and how a line runs down their middle.

Each line function is given a route's cells and the edges that it crosses, including its gaps in
the outer wall. It returns points in the plane, from the middle of the first edge to the last's.
"""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.frozen.grid import Grid

if TYPE_CHECKING:
    from mazeprint.frozen.smooth.clipping import Clipping
_SIN_60 = math.sqrt(3) / 2


def through_centres(grid: Grid, cells: Ints, edges: Ints) -> Floats:
    first, last = grid.middles(edges[[0, -1]])
    return grid.lattice.place(np.vstack([first, grid.sites[cells], last]))


def through_doors(grid: Grid, _cells: Ints, edges: Ints) -> Floats:
    """For triangles, whose centres zigzag even along a straight corridor."""
    return grid.lattice.place(grid.middles(edges))


def along_rings(grid: Grid, cells: Ints, edges: Ints) -> Floats:
    """In each cell: to the middle of its ring, round the ring, and out through the next door."""
    doors = grid.middles(edges)
    angle, radius = doors[:-1, 0], grid.sites[cells, 1]
    sweep = shorter_way_round(np.diff(doors[:, 0]), grid.lattice.period)
    stops = [np.column_stack([angle + share * sweep, radius]) for share in (0, 0.5, 1)]
    return grid.lattice.place(np.vstack([doors[0], np.hstack(stops).reshape(-1, 2), doors[-1]]))


def shorter_way_round(sweeps: Floats, period: int) -> Floats:
    """The same changes of angle, each within half a turn either way."""
    return (sweeps + period / 2) % period - period / 2


def through_hubs(clipping: "Clipping", cells: Ints, edges: Ints) -> Floats:
    """For a smooth outline: from door to hub to door, which the clipping has found to be clear."""
    grid = clipping.grid
    passed = np.vstack([clipping.door_points, grid.segments[grid.border, 2:]])[edges]
    points = np.vstack([np.hstack([passed[:-1], grid.sites[cells]]).reshape(-1, 2), passed[-1]])
    return grid.lattice.place(points)


class Corridors(NamedTuple):
    route_line: Callable[[Grid, Ints, Ints], Floats]
    width: float  # the usual one, in cell widths
    road: float  # the widest road that stays clear of the next, between its edges' middles
    pitch: tuple[float, float] | None  # from column to column and row to row; rings have none


CORRIDORS = {
    "square": Corridors(through_centres, 1, 0.7, (1, 1)),
    "hex": Corridors(through_centres, 0.8, 0.64, (_SIN_60, 1)),
    "triangle": Corridors(through_doors, 0.8, 0.6, (0.5, _SIN_60)),
    "circle": Corridors(along_rings, 0.9, 0.68, None),
}
