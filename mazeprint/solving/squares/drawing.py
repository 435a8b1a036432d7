"""Draws a solved maze of squares, as a figure or as text."""

from dataclasses import replace

import numpy as np

from mazeprint.boxes import Box
from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.openings import OUTWARD
from mazeprint.layout import paths
from mazeprint.layout.maze.figure import End, Figure, Gap, Spot
from mazeprint.solving.positions import Position
from mazeprint.solving.squares.grid import Squares


def figure(squares: Squares, route: Ints, with_walls: bool) -> Figure:
    if with_walls and _has_posts_and_cells(squares.wall[squares.frame]):
        return _with_thin_walls(squares, route)
    return _with_solid_walls(squares, route, with_walls)


def _has_posts_and_cells(wall: Flags) -> bool:
    """Whether even rows and columns meet at posts and odd ones at cells, as thin walls need."""
    odd = wall.shape[0] % 2 and wall.shape[1] % 2 and min(wall.shape) > 1
    return bool(odd and wall[::2, ::2].all() and not wall[1::2, 1::2].any())


def _with_thin_walls(squares: Squares, route: Ints) -> Figure:
    rows, cols = squares.frame
    wall = squares.wall[rows, cols]
    horizontal, vertical = _horizontal_walls(wall), _horizontal_walls(wall.T)[:, [1, 0, 3, 2]]
    walls = np.vstack([horizontal, vertical]) + np.tile((cols.start, rows.start), 2)
    bounds = Box(cols.start, rows.start, cols.stop - 1, rows.stop - 1)
    return replace(
        _without_walls(squares, route, bounds, 2),
        walls=paths.segments(walls.astype(float)) if len(walls) else None,
    )


def _horizontal_walls(wall: Flags) -> Ints:
    """The horizontal walls, as x1, y1, x2, y2. A post that stands alone is not drawn."""
    line, first, after = _runs(wall[::2])
    segments = np.column_stack([first, 2 * line, after - 1, 2 * line])
    return np.asarray(segments[after - first > 1])


def _with_solid_walls(squares: Squares, route: Ints, with_walls: bool) -> Figure:
    rows, cols = squares.wall.shape
    figure = _without_walls(squares, route, Box(-0.5, -0.5, cols - 0.5, rows - 0.5), 1)
    if not with_walls:
        return figure
    row, first, after = _runs(squares.wall)
    boxes = np.column_stack([first, row, after, row + 1]) - 0.5
    return replace(figure, blocks=paths.rectangles(boxes) if len(boxes) else None)


def _runs(wall: Flags) -> tuple[Ints, Ints, Ints]:
    """For each run of wall along a row: the row, its first column, and the one after its last."""
    changes = np.diff(np.pad(wall, ((0, 0), (1, 1))), axis=1)
    row, col = np.nonzero(changes)
    return row[::2], col[::2], col[1::2]


def _without_walls(squares: Squares, route: Ints, bounds: Box, corridor: int) -> Figure:
    """A figure with no walls yet. Square (row, col) has its centre at x = col, y = row."""
    ends = [_end(squares, (row, col), bounds, corridor) for row, col in route[[0, -1]].tolist()]
    route_line = np.vstack([ends[0].at, route[:, ::-1], ends[1].at])
    return Figure(bounds, corridor, route_line.astype(float), tuple(ends))


def _end(squares: Squares, square: Position, bounds: Box, corridor: int) -> End:
    """The end at this square: a gap if it is in one or just behind one, and otherwise a spot."""
    row, col = square
    for side, (dx, dy) in OUTWARD.items():
        line = getattr(bounds, side)
        at = (line, row) if dx else (col, line)
        outwards = (line - col) * dx + (line - row) * dy  # negative in a margin beyond the frame
        if 0 <= outwards < 1 or (outwards == 1 and not squares.wall[row + dy, col + dx]):
            return Gap(side, at, (dx, dy))
    return Spot((col, row), corridor / 2)


def text(wall: Flags, route: Ints, with_route: bool) -> bytes:
    canvas = np.where(wall, np.uint8(ord("#")), np.uint8(ord(" ")))
    if with_route:
        canvas[tuple(route.T)] = ord("*")
    canvas[tuple(route[[0, -1]].T)] = tuple(b"SE")
    return b"".join(row.tobytes().rstrip() + b"\n" for row in canvas)
