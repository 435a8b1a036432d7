"""The usual style: a line on every edge that is shut."""

from dataclasses import replace

from mazeprint.engine.corridors import CORRIDORS
from mazeprint.engine.maze import CarvedMaze
from mazeprint.engine.segments import placed
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.frozen.grid import Lattice
from mazeprint.frozen.recipe import Recipe
from mazeprint.layout import paths
from mazeprint.layout.items import Path
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.maze.styles.common import bounds_of, ends_of, smooth_of


def corridor(recipe: Recipe) -> float:
    return CORRIDORS[recipe.grid].width


def without_walls(maze: CarvedMaze) -> Figure:
    return Figure(
        bounds_of(maze),
        corridor(maze.recipe),
        maze.route_line(),
        ends_of(maze),
        smooth=smooth_of(maze),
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
