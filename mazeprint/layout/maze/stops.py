"""Where a kind of puzzle can put things in each style, and how large they can be."""

from collections.abc import Callable, Sequence

import numpy as np

from mazeprint.engine.maze import CarvedMaze
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.layout.maze.figure import Spot

_VERGE = 0.16  # the least ground between a stop and another road, in cell widths
_BULGE = 1.08  # how far a stop on a road may reach beyond its cell


def between_walls(maze: CarvedMaze) -> tuple[Spot, ...]:
    if not maze.stops:
        return ()
    centres = _centres(maze)
    return _spots(centres, _clear_of_walls(maze, centres))


def on_roads(
    maze: CarvedMaze,
    cells: Ints,
    lines: Floats,
    width: float,
    warp: Callable[[Floats], Floats] = np.asarray,
) -> tuple[Spot, ...]:
    """A road widens at a stop, as far as the others allow. `lines` run through the `cells`."""
    if not maze.stops:
        return ()
    places = warp(centres := _centres(maze))
    radius = _BULGE * _clear_of_walls(maze, centres)
    for place, stop in zip(places, maze.stops, strict=True):
        near = _and_next(maze, stop)
        if len(stop) == 1:
            place[:] = _nearest_on(lines[cells == stop[0]][0], place)
            near = _and_next(maze, near)
        others = lines[~np.isin(cells, near)].reshape(-1, 2)
        radius = min(radius, np.hypot(*(others - place).T).min(initial=9) - width / 2 - _VERGE)
    apart = np.hypot(*(places - places[:, None]).T)
    radius = min(radius, (apart[apart > 0].min(initial=9) - _VERGE) / 2)
    return _spots(places, max(radius, width / 2))


def _spots(places: Floats, radius: float) -> tuple[Spot, ...]:
    return tuple(Spot((x, y), float(radius)) for x, y in places.tolist())


def _centres(maze: CarvedMaze) -> Floats:
    return np.asarray(maze.grid.centres(np.array(maze.stops)).mean(axis=1))


def _and_next(maze: CarvedMaze, cells: Sequence[int] | Ints) -> Ints:
    """Those of the cells that have a road, and the cells that it leads to."""
    return np.unique(maze.passages[np.isin(maze.passages, cells).any(axis=1)])


def _nearest_on(line: Floats, point: Floats) -> Floats:
    points = np.linspace(line[:-1], line[1:], 5).reshape(-1, 2)
    return np.asarray(points[np.hypot(*(points - point).T).argmin()])


def _clear_of_walls(maze: CarvedMaze, centres: Floats) -> float:
    """The radius that all the stops would have, with a wall on every side."""
    grid, radius = maze.grid, np.inf
    for centre, stop in zip(centres, maze.stops, strict=True):
        edges = np.flatnonzero(np.isin(grid.pairs, stop).sum(axis=1) == 1)
        edges = np.setdiff1d(edges, grid.border) if maze.clipping else edges  # which are gates
        points = np.vstack([grid.middles(edges), grid.segments[edges].reshape(-1, 2)])
        radius = min(radius, np.hypot(*(grid.lattice.place(points) - centre).T).min())
    if maze.clipping:
        import shapely

        lines = shapely.MultiLineString(maze.tracing.walls + maze.tracing.floor)
        radius = min(radius, shapely.distance(lines, shapely.points(centres)).min())
    return float(radius)
