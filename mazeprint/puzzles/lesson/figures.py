"""A lesson as a figure.

A rule maze has boxes side by side inside an outer wall. A question maze has boxes that stand apart,
with an answer on each arrow between them.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Floats
from mazeprint.frozen.grid import OUTSIDE
from mazeprint.frozen.openings import OUTWARD, Opening
from mazeprint.layout import paths
from mazeprint.layout.items import Box, Path, around, centred_box
from mazeprint.layout.maze.figure import Figure, Gap
from mazeprint.layout.maze.styles.walls import bounds_of, ends_of, path_of
from mazeprint.puzzles.lesson.drawing import Label, LabelledBoxes, LabelNeeds
from mazeprint.puzzles.lesson.frozen.lesson import Answer
from mazeprint.puzzles.lesson.maze import LessonMaze

_LONGEST_CHECKED = 12  # of a teacher's labels
# Of a rule maze, in widths of a box and its gap.
_TILE, _TILE_SPACE, _TILE_CORNER, _LINK, _RIM = 0.88, 0.76, 0.12, 0.42, 0.09
# Of a question maze.
_CORNER, _MARGIN = 0.06, 0.07  # of a box
_TIP, _CLEAR, _EDGE = 0.14, 0.05, 0.03  # of an arrow: its point, the paper after that, its margin
_PAGE = 0.95  # the width over the height that the maze is stretched towards


class _Sizes(NamedTuple):
    width: float  # of a box
    gap_across: float
    upright_arrow: float  # its width
    most_stretch: float
    height: float = 0.66
    gap_down: float = 0.54


# By the characters of the longest answer.
_SIZES = {2: _Sizes(1.15, 0.68, 0.5, 1.35), 3: _Sizes(1.35, 0.86, 0.68, 1.15)}
_FOR_WORDS = _Sizes(1.45, 0.98, 0.76, 1.22)


@lru_cache(maxsize=1)  # a book asks for the figure, and then for its footprint
def figure(maze: LessonMaze, _style: str | None) -> Figure:
    return _question_figure(maze) if maze.lesson.has_questions else _rule_figure(maze)


def _rule_figure(maze: LessonMaze) -> Figure:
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
    shaded = paths.rounded_boxes([*(tiles[cell] for cell in route), *links], _TILE_CORNER)
    listed = [maze.board.labels[cell] for cell in route]
    answers = f"{listed[0]} ({len(listed)})" if len(set(listed)) == 1 else ", ".join(listed)
    added = LabelledBoxes(
        paths.rounded_boxes(tiles, _TILE_CORNER),
        None,
        tuple(labels),
        shaded,
        _needs(maze, labels, answers),
    )
    return Figure(bounds, 1, np.array(line), tuple(ends), walls=wall, rim=wall, additions=added)


def _link(one: Iterable[float], other: Iterable[float]) -> Box:
    (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
    across, down = (0, _LINK / 2) if right - left > bottom - top else (_LINK / 2, 0)
    return Box(left - across, top - down, right + across, bottom + down)


def _question_figure(maze: LessonMaze) -> Figure:
    board, sizes = maze.board, _sizes(maze)
    across, down = sizes.width + sizes.gap_across, sizes.height + sizes.gap_down
    places = (divmod(cell, maze.recipe.cols) for cell in range(len(board.labels)))
    boxes = [Box(0, 0, sizes.width, sizes.height).moved(x * across, y * down) for y, x in places]
    out = Answer(board.route[-1], OUTSIDE, board.rights[-1])
    ways = {(source, target) for source, target, _ in board.answers}
    labels = [
        Label(text, box.grown(-_MARGIN)) for text, box in zip(board.labels, boxes, strict=True)
    ]
    arrows = {}
    for source, target, text in (*board.answers, out):
        way = OUTWARD[maze.exit.side] if target == OUTSIDE else _way(target - source)
        arrows[source, target], space = _arrow(boxes[source], way, sizes, (target, source) in ways)
        labels.append(Label(text, space, is_answer=True))

    taken = (arrows[step] for step in pairwise([*board.route, OUTSIDE]))
    shaded = paths.joined(
        paths.rounded_boxes((boxes[cell] for cell in board.route), _CORNER), *taken
    )
    outlines, needs = paths.joined(*arrows.values()), _needs(maze, labels, _sums_or_answers(maze))
    added = LabelledBoxes(
        paths.rounded_boxes(boxes, _CORNER), outlines, tuple(labels), shaded, needs
    )
    ends = _gap(maze.entrance, boxes[board.route[0]]), _gap(maze.exit, arrows[out[:2]].bounds)
    route_line = np.array([boxes[cell].centre for cell in board.route])
    bounds, corridor = around([*boxes, outlines.bounds]), sizes.gap_across / 3
    return Figure(bounds, corridor, route_line, ends, additions=added)


def _sizes(maze: LessonMaze) -> _Sizes:
    own = (text for one in maze.lesson.questions for text in (one.right, *one.wrong))
    texts = (*own, *(answer.text for answer in maze.board.answers))
    sizes = _SIZES.get(max(2, *map(len, texts)), _FOR_WORDS)
    width = maze.recipe.cols * (sizes.width + sizes.gap_across) - sizes.gap_across
    height = maze.recipe.rows * (sizes.height + sizes.gap_down)
    stretch = min(max(width / _PAGE / height, 1), sizes.most_stretch)
    return sizes._replace(height=stretch * sizes.height, gap_down=stretch * sizes.gap_down)


def _way(step: int) -> tuple[int, int]:
    return (step, 0) if abs(step) == 1 else (0, 1 if step > 0 else -1)


def _arrow(box: Box, way: tuple[int, int], sizes: _Sizes, is_paired: bool) -> tuple[Path, Box]:
    """An arrow's outline and the space in it. Two that pass each other keep to their right."""
    if way[0]:
        start, length, half = box.width / 2, sizes.gap_across - _CLEAR, 0.22 * box.height
    else:
        start, length, half = box.height / 2, sizes.gap_down - _CLEAR, sizes.upright_arrow / 2
    heading, shoulder = complex(*way), length - _TIP
    base = complex(*box.centre) + heading * complex(start, half + _CLEAR / 2 if is_paired else 0)

    def placed(*corners: tuple[float, float]) -> Path:
        points = (base + heading * complex(*corner) for corner in corners)
        return paths.polygon([(point.real, point.imag) for point in points])

    outline = placed((0, half), (shoulder, half), (length, 0), (shoulder, -half), (0, -half))
    return outline, placed((_EDGE, half - _EDGE), (shoulder + _TIP / 4, _EDGE - half)).bounds


def _gap(opening: Opening, box: Box) -> Gap:
    (x, y), (across, down) = box.centre, OUTWARD[opening.side]
    return Gap(
        opening.side, (x + across * box.width / 2, y + down * box.height / 2), (across, down)
    )


def _sums_or_answers(maze: LessonMaze) -> str:
    board = maze.board
    if maze.lesson.questions:
        return "  ·  ".join(board.rights)
    asked = (board.labels[cell] for cell in board.route)
    return ",  ".join(f"{sum}={right}" for sum, right in zip(asked, board.rights, strict=True))


def _needs(maze: LessonMaze, labels: list[Label], answers: str) -> LabelNeeds:
    """A teacher's longest labels count even if this sheet lacks them, so that no seed decides."""
    lesson = maze.lesson
    spaces = {
        (label.is_answer, round(label.space.width, 4), round(label.space.height, 4))
        for label in labels
    }
    own_by_is_answer = {
        False: [*lesson.items, *lesson.wrong, *(one.text for one in lesson.questions)],
        True: [text for one in lesson.questions for text in (one.right, *one.wrong)],
    }
    needs = []
    for is_answer, width, height in sorted(spaces):
        texts = sorted(own_by_is_answer[is_answer], key=len)[-_LONGEST_CHECKED:]
        texts += [label.text for label in labels if label.is_answer == is_answer]
        needs += [(text, width, height, lesson.lines.get(text)) for text in dict.fromkeys(texts)]
    return LabelNeeds(tuple(needs), answers)
