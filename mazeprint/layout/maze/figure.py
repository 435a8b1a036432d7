"""What is to be drawn of a maze, ours or one made elsewhere, in the maze's own units."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazeprint.engine.corridors import CORRIDORS
from mazeprint.engine.maze import CarvedMaze
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.frozen.grid import Lattice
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
    gaps: tuple[Gap | None, ...]  # the same, from the figure's top left
    is_smooth: bool


class Smooth(NamedTuple):
    """What a smooth shape has besides its walls."""

    outline: Path | None  # to be stroked, heavier than they are
    ink: Path | None = None  # its own drawing, to be filled
    figure: Path | None = None  # all that it covers, and the part of that which is maze
    floor: Path | None = None


@dataclass(frozen=True, eq=False)
class Figure:
    bounds: Box
    corridor: float  # from the middle of one wall to that of the next
    thread: Floats  # the middle of the corridors, from entrance to exit
    ends: tuple[End, ...]  # the entrance and the exit; none if a picture shows its own
    walls: Path | None = None  # to be stroked
    blocks: Path | None = None  # to be filled
    picture: Picture | None = None
    rim: Path | None = None  # the outer wall of a grid, which is among `walls` too
    smooth: Smooth | None = None

    @cached_property
    def footprint(self) -> Footprint:
        return _footprint(self.bounds, self.corridor, self.ends, self.smooth is not None)


def _footprint(bounds: Box, corridor: float, ends: tuple[End, ...], is_smooth: bool) -> Footprint:
    gaps = tuple(
        end._replace(at=(end.at[0] - bounds.left, end.at[1] - bounds.top))
        if isinstance(end, Gap)
        else None
        for end in ends
    )
    sides = tuple(gap.side if gap else None for gap in gaps)
    return Footprint(bounds.width, bounds.height, corridor, sides, gaps, is_smooth)


def footprint_of(maze: CarvedMaze) -> Footprint:
    corridor = CORRIDORS[maze.recipe.grid].width
    return _footprint(_bounds(maze), corridor, _ends(maze), maze.recipe.is_smooth)


def figure_of(maze: CarvedMaze) -> Figure:
    bare = Figure(_bounds(maze), CORRIDORS[maze.recipe.grid].width, maze.thread(), _ends(maze))
    if maze.recipe.is_smooth:
        walls, *others = map(paths.lines, maze.tracing)
        return replace(bare, walls=walls, smooth=Smooth(*others))
    grid = maze.grid
    rim = grid.segments[grid.border[~maze.open[grid.border]]]
    return replace(bare, walls=_walls(grid.lattice, maze.walls), rim=_walls(grid.lattice, rim))


def _bounds(maze: CarvedMaze) -> Box:
    if not maze.clipping:
        return Box(*maze.grid.bounds)
    left, top, width, height = maze.clipping.frame
    corners = np.array([(left, top), (left + width, top + height)])
    return Box(*maze.grid.lattice.place(corners).ravel().tolist())


def _walls(lattice: Lattice, walls: Ints) -> Path:
    curved = lattice.curved(walls)
    straight = paths.segments(lattice.place(walls[~curved].reshape(-1, 2, 2)).reshape(-1, 4))
    if not curved.any():
        return straight
    angle, radius = lattice.unit
    spans = walls[curved][:, [1, 0, 2]] * (radius, angle, angle)
    return paths.joined(paths.arcs(spans, lattice.origin), straight)


def _ends(maze: CarvedMaze) -> tuple[End, ...]:
    ends = maze.entrance, maze.exit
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
