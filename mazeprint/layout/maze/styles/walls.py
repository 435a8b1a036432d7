"""The usual style, a line on every closed edge, and the bounds and ends that all styles share."""

from dataclasses import replace

import numpy as np

from mazeprint.boxes import Box
from mazeprint.engine.corridors import CORRIDORS
from mazeprint.engine.maze import CarvedMaze
from mazeprint.engine.segments import placed
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.frozen.grid import Lattice
from mazeprint.frozen.openings import CENTER, Opening
from mazeprint.frozen.recipe import Recipe
from mazeprint.layout import paths
from mazeprint.layout.items import Path
from mazeprint.layout.maze.figure import End, Figure, Gap, Smooth, Spot, Trail
from mazeprint.layout.maze.stops import between_walls


def corridor(recipe: Recipe) -> float:
    return CORRIDORS[recipe.grid].width


def without_walls(maze: CarvedMaze) -> Figure:
    return Figure(
        bounds_of(maze),
        corridor(maze.recipe),
        maze.route_line(),
        ends_of(maze),
        smooth=smooth_of(maze),
        other_trails=tuple(Trail(maze.route_line(route)) for route in maze.routes[1:]),
        stops=between_walls(maze),
    )


def figure(maze: CarvedMaze) -> Figure:
    if maze.clipping:
        return replace(without_walls(maze), walls=paths.lines(maze.tracing.walls))
    grid = maze.grid
    rim = grid.segments[grid.border[~maze.open[grid.border]]]
    walls, rim_path = (path_of(grid.lattice, segments) for segments in (maze.walls, rim))
    return replace(without_walls(maze), walls=walls, rim=rim_path)


def path_of(lattice: Lattice, walls: Ints | Floats) -> Path:
    curved = lattice.curved(walls)
    straight = paths.segments(placed(lattice, walls[~curved]))
    if not curved.any():
        return straight
    angle, radius = lattice.unit
    spans = walls[curved][:, [1, 0, 2]] * (radius, angle, angle)
    return paths.joined(paths.arcs(spans, lattice.origin), straight)


def bounds_of(maze: CarvedMaze) -> Box:
    if not maze.clipping:
        return Box(*maze.grid.bounds)
    left, top, width, height = maze.clipping.frame
    corners = np.array([(left, top), (left + width, top + height)])
    return Box(*maze.grid.lattice.place(corners).ravel().tolist())


def smooth_of(maze: CarvedMaze, has_roads: bool = False) -> Smooth | None:
    if not maze.clipping:
        return None
    from mazeprint.layout.maze.styles.colouring import filled_in  # late, for Shapely

    lines = Smooth(paths.lines(maze.tracing.outline), paths.lines(maze.tracing.ink))
    emoji = maze.silhouette.emoji if maze.silhouette else None
    return filled_in(lines, maze.tracing.areas, emoji, bounds_of(maze), has_roads)


def ends_of(maze: CarvedMaze) -> tuple[End, ...]:
    ends = maze.openings
    return tuple(_room(maze, end) if end.side == CENTER else _gap(maze, end) for end in ends)


def _room(maze: CarvedMaze, opening: Opening) -> Spot:
    grid = maze.grid
    centre = grid.centres(np.array(opening.cell))
    walls = grid.lattice.place(grid.middles(grid.room_edges))
    corners = grid.lattice.place(grid.segments[grid.room_edges].reshape(-1, 2))
    clear = np.hypot(*(np.vstack([walls, corners]) - centre).T).min()
    return Spot(tuple(centre.tolist()), float(clear))


def _gap(maze: CarvedMaze, opening: Opening) -> Gap:
    grid = maze.grid
    # A gate's segment runs from its hub to open paper; any other lies across the opening.
    mouth = (
        grid.segments[opening.edge, 2:]
        if maze.clipping
        else grid.middles(np.array([opening.edge]))[0]
    )
    at = grid.lattice.place(mouth)
    out = at - grid.centres(np.array(opening.cell))
    return Gap(opening.side, tuple(at.tolist()), tuple((out / np.hypot(*out)).tolist()))
