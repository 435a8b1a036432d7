"""A lesson: boxes side by side inside an outer wall, or questions with arrows between them."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from mazeprint.engine.lessons import LessonMaze
from mazeprint.frozen.lessons.boxes import Answer
from mazeprint.frozen.openings import OUTWARD, Opening
from mazeprint.layout import paths
from mazeprint.layout.items import Box, Path, around, centred_box
from mazeprint.layout.maze.figure import Figure, Gap, Label, Lettered, Need, Needs
from mazeprint.layout.maze.styles.frame import bounds_of, ends_of
from mazeprint.layout.maze.styles.walls import path_of

# In widths of a box and its gap for a rule maze, and of a box alone for a question maze.
_TILE, _TILE_ROOM, _CORNER, _LINK, _RIM = 0.88, 0.76, 0.12, 0.42, 0.09
_BOX_HEIGHT, _GAP_ACROSS, _GAP_DOWN = 0.66, 0.68, 0.54
_PAGE = 0.88  # the width over the height that a question maze is stretched towards
_TIP, _CLEAR, _EDGE = 0.14, 0.05, 0.03  # of an arrow: its point, the paper after that, its margin
_SHORT = 3  # characters, of an answer that a narrow arrow holds
_LONGEST_CHECKED = 12


def figure(maze: LessonMaze) -> Figure:
    return _of_questions(maze) if maze.lesson.has_questions else _of_a_rule(maze)


def _of_a_rule(maze: LessonMaze) -> Figure:
    """The boxes stand apart, as stepping stones do, so that no line is taken for a wall."""
    centres, route = maze.grid.centres(slice(None)).tolist(), maze.board.route
    tiles = [centred_box(x, y, _TILE, _TILE) for x, y in centres]
    labels = [
        Label(text, centred_box(x, y, _TILE_ROOM, _TILE_ROOM))
        for text, (x, y) in zip(maze.board.labels, centres, strict=True)
    ]
    inner = bounds_of(maze)
    bounds = inner.grown(_RIM)

    def outwards(points: np.ndarray) -> np.ndarray:
        return np.asarray(
            points + _RIM * ((points > np.array(inner[2:]) - 0.01) * 1.0 - (points < 0.01))
        )

    ends = [end._replace(at=tuple(outwards(np.array(end.at)).tolist())) for end in ends_of(maze)]
    wall = path_of(maze.grid.lattice, maze.walls)
    wall = Path(wall.verbs, outwards(wall.points))
    line = [ends[0].at, *(centres[cell] for cell in route), ends[1].at]
    links = [_link(*pair) for pair in pairwise(line)]
    shaded = _rounded([*(tiles[cell] for cell in route), *links])
    listed = [maze.board.labels[cell] for cell in route]
    answers = f"{listed[0]} ({len(listed)})" if len(set(listed)) == 1 else ", ".join(listed)
    lettered = Lettered(_rounded(tiles), None, tuple(labels), shaded, _needs(maze, labels, answers))
    return Figure(bounds, 1, np.array(line), tuple(ends), walls=wall, rim=wall, lesson=lettered)


def _link(one: Iterable[float], other: Iterable[float]) -> Box:
    (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
    across, down = (0, _LINK / 2) if right - left > bottom - top else (_LINK / 2, 0)
    return Box(left - across, top - down, right + across, bottom + down)


def _rounded(boxes: Iterable[Box], radius: float = _CORNER) -> Path:
    return paths.joined(*(paths.rounded_box(box, radius) for box in boxes))


def _of_questions(maze: LessonMaze) -> Figure:
    board, (boxes, gap_down) = maze.board, _question_boxes(maze.recipe.cols, maze.recipe.rows)
    own = (text for one in maze.lesson.questions for text in (one.right, *one.wrong))
    is_wordy = any(
        len(text) > _SHORT for text in (*own, *(answer.text for answer in board.answers))
    )
    ways = {answer[:2] for answer in board.answers}

    def arrow(answer: Answer, way: tuple[int, int]) -> tuple[Path, Label]:
        is_paired = (answer.target, answer.source) in ways
        outline, room = _arrow(boxes[answer.source], way, gap_down, is_paired, is_wordy)
        return outline, Label(answer.text, room, is_answer=True)

    arrows = {answer[:2]: arrow(answer, _way(answer)) for answer in board.answers}
    out = Answer(board.route[-1], -1, board.rights[-1])
    arrows[out[:2]] = arrow(out, OUTWARD[maze.exit.side])
    labels = [Label(text, box.grown(-0.07)) for text, box in zip(board.labels, boxes, strict=True)]
    labels += [label for _, label in arrows.values()]
    taken = (arrows[step][0] for step in pairwise([*board.route, out.target]))
    shaded = paths.joined(_rounded((boxes[cell] for cell in board.route), _CORNER / 2), *taken)
    outlines = paths.joined(*(outline for outline, _ in arrows.values()))
    needs = _needs(maze, labels, _sums_or_answers(maze))
    last = arrows[out[:2]][0].bounds
    ends = _gap(maze.entrance, boxes[board.route[0]]), _gap(maze.exit, last)
    thread = np.array([boxes[cell].centre for cell in board.route])
    lettered = Lettered(_rounded(boxes, _CORNER / 2), outlines, tuple(labels), shaded, needs)
    return Figure(around([*boxes, outlines.bounds]), _GAP_ACROSS / 3, thread, ends, lesson=lettered)


def _question_boxes(cols: int, rows: int) -> tuple[list[Box], float]:
    """And the gap from one row to the next."""
    width = cols + (cols - 1) * _GAP_ACROSS
    stretch = min(max(width / _PAGE / (rows * (_BOX_HEIGHT + _GAP_DOWN)), 1), 1.3)
    height, gap = stretch * _BOX_HEIGHT, stretch * _GAP_DOWN
    first = Box(0, 0, 1, height)
    places = (divmod(cell, cols) for cell in range(cols * rows))
    return [first.moved(col * (1 + _GAP_ACROSS), row * (height + gap)) for row, col in places], gap


def _way(answer: Answer) -> tuple[int, int]:
    step = answer.target - answer.source
    return (step, 0) if abs(step) == 1 else (0, 1 if step > 0 else -1)


def _arrow(
    box: Box, way: tuple[int, int], gap_down: float, is_paired: bool, is_wordy: bool
) -> tuple[Path, Box]:
    """Its outline and the room in it. Where two pass each other, each keeps to its right."""
    if way[0]:
        start, length, width = box.width / 2, _GAP_ACROSS - _CLEAR, 0.44 * box.height
    else:
        start, length, width = box.height / 2, gap_down - _CLEAR, 0.56 if is_wordy else 0.42
    heading = complex(*way)
    base = complex(*box.centre) + heading * (
        start + 1j * (width / 2 + _CLEAR / 2 if is_paired else 0)
    )
    half, shoulder = width / 2, length - _TIP
    shape = [half * 1j, shoulder + half * 1j, length, shoulder - half * 1j, -half * 1j]
    inside = [_EDGE + (half - _EDGE) * 1j, shoulder + _TIP / 4 - (half - _EDGE) * 1j]
    corners, room = (
        [(z.real, z.imag) for z in base + heading * np.array(part)] for part in (shape, inside)
    )
    return paths.polygon(corners), paths.polygon(room).bounds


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


def _needs(maze: LessonMaze, labels: list[Label], answers: str) -> Needs:
    """A teacher's longest labels count even if this sheet lacks them, so that no seed decides."""
    lesson = maze.lesson
    rooms = {
        (label.is_answer, round(label.room.width, 4), round(label.room.height, 4))
        for label in labels
    }
    own = {
        False: [*lesson.items, *lesson.wrong, *(one.text for one in lesson.questions)],
        True: [text for one in lesson.questions for text in (one.right, *one.wrong)],
    }
    needs = []
    for is_answer, width, height in sorted(rooms):
        texts = sorted(own[is_answer], key=len)[-_LONGEST_CHECKED:]
        texts += [label.text for label in labels if label.is_answer == is_answer]
        needs += [
            Need(text, width, height, lesson.lines.get(text)) for text in dict.fromkeys(texts)
        ]
    return Needs(tuple(needs), answers)
