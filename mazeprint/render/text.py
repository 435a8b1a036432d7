"""A maze on the square grid as a drawing of posts and walls."""

from dataclasses import replace

import numpy as np

from mazeprint import puzzles
from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import InputError
from mazeprint.frozen.grid import OUTSIDE, Grid
from mazeprint.frozen.openings import CENTER, Opening
from mazeprint.frozen.recipe import Recipe
from mazeprint.frozen.tilings import TILINGS

_ROUTE = ord("*")


def _check_drawable(recipe: Recipe) -> None:
    if recipe.kind:
        raise InputError("txt_cannot_show_labels", puzzle=puzzles.kind_numbered(recipe.kind).name)
    if recipe.scene:
        raise InputError("txt_cannot_show_scene")
    if recipe.weave:
        raise InputError("txt_cannot_show_weave")
    if recipe.grid != "square":
        raise InputError("txt_needs_square_grid", grid=recipe.grid)


def to_text(maze: CarvedMaze, with_route: bool) -> bytes:
    """Each post, wall and cell is a point of the square grid's lattice, and gets a character."""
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


def in_whole_tiles(maze: CarvedMaze) -> CarvedMaze:
    """A smooth maze in whole squares, with the same passages. A cell may take several squares."""
    clipping = maze.clipping
    assert clipping
    is_door = np.zeros(len(clipping.tiles.pairs), bool)
    is_door[clipping.door_edges[maze.doors]] = True
    owners = np.append(clipping.owner, OUTSIDE)[clipping.tiles.pairs]  # per edge: its two cells
    is_within_a_cell = owners[:, 0] == owners[:, 1]
    opened = (is_door | is_within_a_cell)[(owners != OUTSIDE).any(axis=1)]
    is_owned = clipping.owner != OUTSIDE
    grid, owner = _on_own_lattice(clipping.tiles.only(is_owned), maze), clipping.owner[is_owned]

    def opening(end: Opening) -> Opening:
        """Open the cell's outer edge that best faces its gate, or else mark its middle tile."""
        edges = grid.border[owner[grid.pairs[grid.border, 0]] == end.cell]
        if end.side == CENTER or not len(edges):
            tiles = np.flatnonzero(owner == end.cell)
            return Opening(CENTER, int(tiles[len(tiles) // 2]), -1)
        heading = clipping.gates[end.edge - len(maze.grid.pairs)].heading
        facing = grid.middles(edges) - grid.sites[grid.pairs[edges, 0]]
        edge = int(edges[(facing @ heading).argmax()])
        opened[edge] = True
        return Opening(end.side, int(grid.pairs[edge, 0]), edge)

    entrance, exit = opening(maze.entrance), opening(maze.exit)
    return replace(maze, grid=grid, open=opened, entrance=entrance, exit=exit, clipping=None)


def _on_own_lattice(grid: Grid, maze: CarvedMaze) -> Grid:
    lattice = TILINGS[maze.recipe.grid].grid(2, 2).lattice
    pixels = np.rint(np.divide(lattice.unit, grid.lattice.unit)).astype(int)
    return replace(
        grid,
        lattice=lattice,
        sites=grid.sites // pixels,
        segments=grid.segments // np.tile(pixels, 2),
    )
