"""A rule maze as a figure: boxes side by side, inside an outer wall."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from mazeprint.boxes import Box, centred_box
from mazeprint.frozen.arrays import Floats
from mazeprint.layout import paths
from mazeprint.layout.items import Path
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.maze.styles.walls import bounds_of, ends_of, path_of
from mazeprint.layout.paths import Point
from mazeprint.puzzles.lesson.drawing import Label, LabelledBoxes, needs_of, own_labels
from mazeprint.puzzles.lesson.labels import content_of
from mazeprint.puzzles.lesson.maze import LessonMaze

# In widths of a box and its gap.
_TILE, _TILE_SPACE, _TILE_CORNER, _LINK, _RIM = 0.88, 0.76, 0.12, 0.42, 0.09
_TEXT = 0.56  # any larger, and a label touches its box
_BETWEEN_WORDS = 0.24


def rule_figure(maze: LessonMaze) -> Figure:
    """The boxes stand apart, as stepping stones do, so that no line is taken for a wall."""
    centres, route = maze.grid.centres(slice(None)).tolist(), maze.board.route
    tiles = [centred_box(x, y, _TILE, _TILE) for x, y in centres]
    labels = [
        Label(content_of(text, maze.lesson), centred_box(x, y, _TILE_SPACE, _TILE_SPACE), _TEXT)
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
    shaded = _shaded(maze, [tiles[cell] for cell in route], line)
    added = LabelledBoxes(
        paths.rounded_boxes(tiles, _TILE_CORNER),
        None,
        tuple(labels),
        shaded,
        needs_of(labels, own_labels(maze.lesson, _listed(maze))),
    )
    return Figure(bounds, 1, np.array(line), tuple(ends), walls=wall, rim=wall, additions=added)


def _link(one: Iterable[float], other: Iterable[float], width: float) -> Box:
    (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
    across, down = (0, width / 2) if right - left > bottom - top else (width / 2, 0)
    return Box(left - across, top - down, right + across, bottom + down)


def _listed(maze: LessonMaze) -> list[str]:
    if maze.lesson.words:
        return maze.lesson.shown.split(", ")
    listed = [maze.board.labels[cell] for cell in maze.board.route]
    if not all(content_of(label, maze.lesson).is_text for label in listed):
        return []
    return [f"{listed[0]} ({len(listed)})"] if len(set(listed)) == 1 else listed


def _shaded(maze: LessonMaze, tiles: list[Box], line: list[Point]) -> tuple[Path, ...]:
    """The route's boxes, and the links between them. Every other word is a second path."""
    turns = [number % 2 for number, word in enumerate(maze.lesson.words) for _ in word]
    turns, shades = turns or [0] * len(tiles), defaultdict[int, list[Box]](list)
    for step, (before, after) in enumerate(pairwise([turns[0], *turns, turns[-1]])):
        link = _link(line[step], line[step + 1], _LINK if before == after else _BETWEEN_WORDS)
        shades[before if before == after else 0] += [link]
        shades[after] += tiles[step : step + 1]
    return tuple(paths.rounded_boxes(boxes, _TILE_CORNER) for boxes in shades.values())
