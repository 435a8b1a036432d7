"""A rule maze: boxes side by side inside an outer wall."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from mazeprint.frozen.arrays import Floats
from mazeprint.layout import paths
from mazeprint.layout.items import Box, Path, centred_box
from mazeprint.layout.maze.figure import Figure, Label, Lettered
from mazeprint.layout.maze.styles.common import bounds_of, ends_of
from mazeprint.layout.maze.styles.lessons.needs import needs_of
from mazeprint.layout.maze.styles.walls import path_of
from mazeprint.puzzles.lesson.maze import LessonMaze

# In widths of a box and its gap.
_TILE, _TILE_SPACE, _CORNER, _LINK, _RIM = 0.88, 0.76, 0.12, 0.42, 0.09


def figure(maze: LessonMaze) -> Figure:
    """The boxes stand apart, as stepping stones do, so that no line is taken for a wall."""
    centres, route = maze.grid.centres(slice(None)).tolist(), maze.board.route
    tiles = [centred_box(x, y, _TILE, _TILE) for x, y in centres]
    labels = [
        Label(text, centred_box(x, y, _TILE_SPACE, _TILE_SPACE))
        for text, (x, y) in zip(maze.board.labels, centres, strict=True)
    ]
    inner = bounds_of(maze)
    bounds = inner.grown(_RIM)

    def outwards(points: Floats) -> Floats:
        """Move any points on the grid's rim out to the wall, which stands a little off it."""
        on_wall = np.where(np.isclose(points, inner[:2]), bounds[:2], points)
        return np.asarray(np.where(np.isclose(points, inner[2:]), bounds[2:], on_wall))

    ends = [end._replace(at=tuple(outwards(np.array(end.at)).tolist())) for end in ends_of(maze)]
    wall = path_of(maze.grid.lattice, maze.walls)
    wall = Path(wall.verbs, outwards(wall.points))
    line = [ends[0].at, *(centres[cell] for cell in route), ends[1].at]
    links = [_link(*pair) for pair in pairwise(line)]
    shaded = paths.rounded_boxes([*(tiles[cell] for cell in route), *links], _CORNER)
    listed = [maze.board.labels[cell] for cell in route]
    answers = f"{listed[0]} ({len(listed)})" if len(set(listed)) == 1 else ", ".join(listed)
    lettered = Lettered(
        paths.rounded_boxes(tiles, _CORNER),
        None,
        tuple(labels),
        shaded,
        needs_of(maze, labels, answers),
    )
    return Figure(bounds, 1, np.array(line), tuple(ends), walls=wall, rim=wall, lesson=lettered)


def _link(one: Iterable[float], other: Iterable[float]) -> Box:
    (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
    across, down = (0, _LINK / 2) if right - left > bottom - top else (_LINK / 2, 0)
    return Box(left - across, top - down, right + across, bottom + down)
