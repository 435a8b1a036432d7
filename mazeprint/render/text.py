"""A maze on the square grid as a drawing of posts and walls."""

import numpy as np

from mazeprint import puzzles
from mazeprint.engine.maze import CarvedMaze
from mazeprint.engine.whole_tiles import in_whole_tiles
from mazeprint.errors import InputError
from mazeprint.frozen.recipe import Recipe

_ROUTE = ord("*")


def _check_drawable(recipe: Recipe) -> None:
    if recipe.kind:
        raise InputError("txt_cannot_show_labels", puzzle=puzzles.kind_numbered(recipe.kind).name)
    if recipe.weave:
        raise InputError("txt_cannot_show_weave")
    if recipe.grid != "square":
        raise InputError("txt_needs_square_grid", grid=recipe.grid)


def to_text(maze: CarvedMaze, with_route: bool) -> bytes:
    """The square grid's lattice has a point for each post, wall and cell: one character each."""
    _check_drawable(maze.recipe)
    maze = in_whole_tiles(maze) if maze.clipping else maze
    grid = maze.grid
    origin = grid.segments[:, :2].min(axis=0)
    width, height = grid.segments[:, 2:].max(axis=0) - origin + 1
    canvas = np.full((height, width), ord(" "), np.uint8)

    def put(points: np.ndarray, character: int | np.ndarray) -> None:
        x, y = (points - origin).astype(np.intp).T
        canvas[y, x] = character

    closed = np.flatnonzero(~maze.open)
    put(grid.segments.reshape(-1, 2), ord("+"))
    lies_flat = grid.segments[closed, 1] == grid.segments[closed, 3]
    put(grid.middles(closed), np.where(lies_flat, ord("-"), ord("|")))
    if with_route:
        route_line = maze.route_line() * 2  # on the lattice: a gap, the cells, and a gap
        between_cells = (route_line[1:-2] + route_line[2:-1]) / 2
        put(np.vstack([route_line, between_cells]), _ROUTE)
    # Gaps speak for themselves only in a plain frame, crossed in the direction of reading.
    forwards = maze.entrance.side in ("top", "left") and maze.exit.side in ("bottom", "right")
    if not (forwards and grid.rectangle):
        put(grid.sites[[maze.entrance.cell, maze.exit.cell]], np.array(list(b"SE")))

    # A cell is three characters wide, so that it looks square.
    has_cells = np.arange(width) % 2 == 1
    wide = np.repeat(canvas, np.where(has_cells, 3, 1), axis=1)
    beside = wide[:, 1::2]  # the copies to the left and right, which only a flat wall keeps
    beside[beside != ord("-")] = ord(" ")
    return b"".join(row.tobytes().rstrip() + b"\n" for row in wide)
