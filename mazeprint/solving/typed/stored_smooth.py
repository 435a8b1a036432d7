"""The figure of a smooth shape, from its JSON."""

import math
from itertools import pairwise

import numpy as np

from mazeprint.engine.corridors import CORRIDORS
from mazeprint.engine.tracing import eased
from mazeprint.frozen.openings import ANYWHERE
from mazeprint.layout import paths
from mazeprint.layout.maze.figure import End, Figure, Gap, Smooth
from mazeprint.solving.typed.stored import StoredMaze
from mazeprint.solving.typed.stored_walls import StoredWalls


def smooth_figure(walls: StoredWalls, route: list[int]) -> Figure:
    maze = walls.maze
    ends = smooth_end(walls, route[0]), smooth_end(walls, route[-1])
    corridor = CORRIDORS[maze.grid].width
    doors = {frozenset(door[:2]): door[2:] for door in maze.doors}
    points = [ends[0].at, maze.cells[route[0]]]
    for pair in pairwise(route):
        door = doors.get(frozenset(pair))  # an edited maze may have passages with none
        points += [door, maze.cells[pair[1]]] if door else [maze.cells[pair[1]]]
    everything = np.array([wall[:4] for wall in maze.walls])
    route_line = eased(
        np.array([*points, ends[1].at]), list(everything.reshape(-1, 2, 2)), corridor
    )

    in_outline = {(*a, *b) for line in maze.outline for a, b in pairwise(line)}
    within = everything[[tuple(wall) not in in_outline for wall in everything.tolist()]]
    inner = paths.segments(within) if len(within) else None
    return Figure(walls.bounds, corridor, route_line, ends, inner, smooth=drawing_of(maze))


def drawing_of(maze: StoredMaze) -> Smooth:
    filled = set(maze.filled)
    stroked, ink = (
        paths.lines(
            [np.array(line) for n, line in enumerate(maze.outline) if (n in filled) == fill]
        )
        for fill in (False, True)
    )
    return Smooth(stroked, ink)


def smooth_end(walls: StoredWalls, cell: int) -> End:
    """The gaps are in the order of the ends. If one end is a room, the nearer has the gap."""
    maze = walls.maze
    gated = [maze.entrance, maze.exit]
    middles = [((gap[0] + gap[2]) / 2, (gap[1] + gap[3]) / 2) for gap in maze.gaps]
    if len(middles) == 1:
        gated.sort(key=lambda end: math.dist(maze.cells[end], middles[0]))
    x, y = maze.cells[cell]
    at = dict(zip(gated, middles, strict=False)).get(cell, (x, y))
    if at != (x, y) and maze.ends:  # the marks stand further out, where the gap is among legs
        at = maze.ends[0 if cell == maze.entrance else -1]
    if not (distance := math.dist(at, (x, y))):
        return walls.spot(cell)
    return Gap(ANYWHERE, at, ((at[0] - x) / distance, (at[1] - y) / distance))
