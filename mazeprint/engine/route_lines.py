"""The line down the middle of the corridors, for each kind of grid.

Each function is given a route's cells and the edges that it crosses, its gaps in the outer wall
included, and returns points in the plane from the middle of the first edge to that of the last.
"""

from typing import TYPE_CHECKING

import numpy as np

from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.frozen.grid import Grid

if TYPE_CHECKING:
    from mazeprint.frozen.smooth.clipping import Clipping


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
