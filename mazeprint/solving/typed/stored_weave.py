"""The roads and bridges of a weave, from its JSON."""

import numpy as np

from mazeprint.engine.roads import Network
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.frozen.grid import OUTSIDE, Lattice
from mazeprint.layout.maze.figure import End, Figure, Gap, Spot
from mazeprint.layout.maze.styles.path import road_figure, road_width
from mazeprint.solving.typed.stored_smooth import drawing_of, smooth_end
from mazeprint.solving.typed.stored_walls import ONE_STEP, StoredWalls


def woven_figure(walls: StoredWalls, passages: Ints, route: list[int]) -> Figure:
    maze = walls.maze

    def end(cell: int) -> End:
        return smooth_end(walls, cell) if maze.outline else walls.end(cell)

    own_ends = {cell: end(cell) for cell in (maze.entrance, maze.exit)}
    gaps = {cell: gap.at for cell, gap in own_ends.items() if isinstance(gap, Gap)}
    doors, tunnels = _doors(walls, passages)
    network = Network(
        Lattice((1, 1)),
        np.array(maze.cells),
        np.vstack([*([(cell, OUTSIDE)] for cell in gaps), passages]),
        np.vstack([*gaps.values(), doors]),
        np.append(np.zeros(len(gaps), bool), tunnels),
    )
    return road_figure(
        network,
        np.array(route),
        walls.bounds,
        road_width("square", bool(maze.outline), is_woven=True),
        (end(route[0]), end(route[-1])),
        next((room for room in own_ends.values() if isinstance(room, Spot)), None),
        drawing_of(maze) if maze.outline else None,
    )


def _doors(walls: StoredWalls, passages: Ints) -> tuple[Floats, Flags]:
    """A point for each passage, and whether that passage is a tunnel."""
    maze = walls.maze
    centres = np.array(maze.cells) @ (1, 1j)  # as x + iy
    one, other = centres[passages.T]
    doors = (one + other) / 2
    crossings = centres[maze.crossings]
    tunnels = np.isin(doors.round(2), crossings.round(2)) & (abs(one - other) > 1.5)
    stored = {(min(a, b), max(a, b)): complex(x, y) for a, b, x, y in maze.doors}
    for passage in np.flatnonzero(~tunnels):
        if maze.outline:
            doors[passage] = stored.get(tuple(passages[passage].tolist()), doors[passage])
        elif abs(one[passage] - other[passage]) > ONE_STEP:
            doors[passage] = walls.room_door(one[passage], other[passage])
    return np.column_stack([doors.real, doors.imag]), tunnels
