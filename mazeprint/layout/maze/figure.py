"""What is to be drawn of a maze, ours or one made elsewhere, in the maze's own units."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazeprint.engine.corridors import CORRIDORS
from mazeprint.engine.maze import CarvedMaze
from mazeprint.frozen.arrays import Floats
from mazeprint.frozen.openings import CENTER, Opening
from mazeprint.layout import paths
from mazeprint.layout.items import Box, Path, Picture
from mazeprint.layout.paths import Point


class Gap(NamedTuple):
    """An opening in the outer wall."""

    side: str
    at: Point
    outward: Point  # of length 1


class Spot(NamedTuple):
    """An end inside the maze, with clear floor for `radius` around it."""

    at: Point
    radius: float


End = Gap | Spot


class Footprint(NamedTuple):
    """As much of a figure as decides its scale on a page."""

    width: float
    height: float
    corridor: float
    sides: tuple[str | None, ...]  # of the entrance and the exit; None for an end inside


@dataclass(frozen=True, eq=False)
class Figure:
    bounds: Box
    corridor: float  # from the middle of one wall to that of the next
    thread: Floats  # the middle of the corridors, from entrance to exit
    ends: tuple[End, ...]  # the entrance and the exit; none if a picture shows its own
    walls: Path | None = None  # to be stroked
    blocks: Path | None = None  # to be filled
    picture: Picture | None = None

    @cached_property
    def footprint(self) -> Footprint:
        sides = tuple(end.side if isinstance(end, Gap) else None for end in self.ends)
        return Footprint(self.bounds.width, self.bounds.height, self.corridor, sides)


def footprint_of(maze: CarvedMaze) -> Footprint:
    bounds = Box(*maze.grid.bounds)
    sides = tuple(None if end.side == CENTER else end.side for end in (maze.entrance, maze.exit))
    return Footprint(bounds.width, bounds.height, CORRIDORS[maze.recipe.grid].width, sides)


def figure_of(maze: CarvedMaze) -> Figure:
    return Figure(
        Box(*maze.grid.bounds),
        CORRIDORS[maze.recipe.grid].width,
        maze.thread(),
        (_end(maze, maze.entrance), _end(maze, maze.exit)),
        walls=_walls(maze),
    )


def _walls(maze: CarvedMaze) -> Path:
    lattice = maze.grid.lattice
    curved = lattice.curved(maze.walls)
    straight = paths.segments(lattice.place(maze.walls[~curved].reshape(-1, 2, 2)).reshape(-1, 4))
    if not curved.any():
        return straight
    angle, radius = lattice.unit
    spans = maze.walls[curved][:, [1, 0, 2]] * (radius, angle, angle)
    return paths.joined(paths.arcs(spans, lattice.origin), straight)


def _end(maze: CarvedMaze, opening: Opening) -> End:
    grid = maze.grid
    centre = grid.centres(np.array(opening.cell))
    if opening.side == CENTER:
        walls = grid.lattice.place(grid.middles(grid.room_edges))
        corners = grid.lattice.place(grid.segments[grid.room_edges].reshape(-1, 2))
        clear = np.hypot(*(np.vstack([walls, corners]) - centre).T).min()
        return Spot(tuple(centre.tolist()), float(clear))
    middle = grid.lattice.place(grid.middles(np.array([opening.edge])))[0]
    outward = (middle - centre) / np.hypot(*(middle - centre))
    return Gap(opening.side, tuple(middle.tolist()), tuple(outward.tolist()))
