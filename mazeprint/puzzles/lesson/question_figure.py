"""A question maze as a figure: boxes that stand apart, with an answer on each arrow between them.

It is shaped for its space. Its unit is the size of its smallest text, so a larger scale is better.
"""

from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box, around
from mazeprint.frozen.grid import OUTSIDE
from mazeprint.frozen.openings import OUTWARD
from mazeprint.layout import paths
from mazeprint.layout.items import Path
from mazeprint.layout.look import Look
from mazeprint.layout.maze.figure import Figure, Gap
from mazeprint.puzzles.lesson.drawing import Label, LabelledBoxes, OwnLabels, needs_of, own_labels
from mazeprint.puzzles.lesson.frozen.facts import FACTS
from mazeprint.puzzles.lesson.frozen.lesson import Answer, Boxes
from mazeprint.puzzles.lesson.labels import Content, content_of
from mazeprint.puzzles.lesson.maze import LessonMaze
from mazeprint.puzzles.lesson.proportions import Proportions, proportions

_UPRIGHT, _TURNED = Box(0, 0, 180, 190), Box(0, 0, 240, 120)  # until its space is known
_CORRIDOR, _CORNER = 7.0, 2.0  # millimetres on A4; the first sets the weight of the lines


class _Sheet(NamedTuple):
    """All that the figure is made from. It can be hashed, and is far smaller than a long lesson."""

    boxes: Boxes
    sides: tuple[str, str]  # of the entrance and the exit
    route: tuple[int, ...]
    questions: tuple[Content, ...]
    answers: tuple[tuple[int, int, Content], ...]
    own: OwnLabels


def question_figure(maze: LessonMaze) -> Figure:
    board, lesson, recipe = maze.board, maze.lesson, maze.recipe
    answers = (*board.answers, Answer(board.route[-1], OUTSIDE, board.rights[-1]))
    sheet = _Sheet(
        Boxes(recipe.cols, recipe.rows),
        (maze.entrance.side, maze.exit.side),
        tuple(board.route),
        tuple(content_of(text, lesson) for text in board.labels),
        tuple((at, to, content_of(text, lesson, is_answer=True)) for at, to, text in answers),
        own_labels(lesson, _listed(maze)),
    )
    usual = _TURNED if recipe.entrance in ("left", "right") else _UPRIGHT
    return _shaped(sheet, usual, Look(school=True))


@lru_cache(maxsize=8)  # it is fitted before it is drawn
def _shaped(sheet: _Sheet, space: Box, look: Look) -> Figure:
    asked = (*sheet.questions, *sheet.own.in_boxes)
    answered = (*(answer for *_, answer in sheet.answers), *sheet.own.on_arrows)
    sizes = proportions(sheet.boxes, sheet.sides[1], asked, answered, space, look)
    unit = min(sizes.answers, sizes.questions)
    sizes = Proportions(*(length / unit for length in sizes))
    across, down = sizes.width + sizes.gap_across, sizes.height + sizes.gap_down
    places = (divmod(cell, sheet.boxes.cols) for cell in sheet.boxes.cells)
    boxes = [Box(0, 0, sizes.width, sizes.height).moved(x * across, y * down) for y, x in places]
    labels = [
        Label(question, box.grown(-sizes.margin), sizes.questions)
        for question, box in zip(sheet.questions, boxes, strict=True)
    ]
    arrows, ways = {}, {answer[:2] for answer in sheet.answers}
    for source, target, answer in sheet.answers:
        way = OUTWARD[sheet.sides[1]] if target == OUTSIDE else _way(target - source)
        arrows[source, target], within = _arrow(boxes[source], way, sizes, (target, source) in ways)
        labels.append(Label(answer, within, sizes.answers, is_answer=True))

    corner, passed = _CORNER * look.zoom / unit, [boxes[cell] for cell in sheet.route]
    taken = [arrows[step] for step in pairwise([*sheet.route, OUTSIDE])]
    shaded = paths.joined(paths.rounded_boxes(passed, corner), *taken)
    outlines, needs = paths.joined(*arrows.values()), needs_of(labels, sheet.own)
    added = LabelledBoxes(
        paths.rounded_boxes(boxes, corner), outlines, tuple(labels), (shaded,), needs
    )
    ends = _gap(sheet.sides[0], passed[0]), _gap(sheet.sides[1], taken[-1].bounds)
    bounds, line = around([*boxes, outlines.bounds]), np.array([box.centre for box in passed])
    corridor = _CORRIDOR * look.zoom / unit
    return Figure(bounds, corridor, line, ends, additions=added, shaped=partial(_shaped, sheet))


def _way(step: int) -> tuple[int, int]:
    return (step, 0) if abs(step) == 1 else (0, 1 if step > 0 else -1)


def _arrow(box: Box, way: tuple[int, int], sizes: Proportions, is_paired: bool) -> tuple[Path, Box]:
    """An arrow's outline and the space in it. Two that pass each other keep to their right."""
    if way[0]:
        start, gap = box.width / 2, sizes.gap_across
        half, tip = sizes.level_arrow / 2, sizes.level_tip
    else:
        start, gap = box.height / 2, sizes.gap_down
        half, tip = sizes.upright_arrow / 2, sizes.upright_tip
    heading, length, edge = complex(*way), gap - sizes.clear, sizes.edge
    base = complex(*box.centre) + heading * complex(start, (half + sizes.clear / 2) * is_paired)

    def placed(*corners: tuple[float, float]) -> Path:
        points = (base + heading * complex(*corner) for corner in corners)
        return paths.polygon([(point.real, point.imag) for point in points])

    shoulder = length - tip
    outline = placed((0, half), (shoulder, half), (length, 0), (shoulder, -half), (0, -half))
    return outline, placed((edge, half - edge), (shoulder, edge - half)).bounds


def _gap(side: str, box: Box) -> Gap:
    (x, y), (across, down) = box.centre, OUTWARD[side]
    return Gap(side, (x + across * box.width / 2, y + down * box.height / 2), (across, down))


def _listed(maze: LessonMaze) -> list[str]:
    """Short facts are listed whole. Of other questions, the answers."""
    board = maze.board
    if maze.lesson.kind not in FACTS:
        return list(board.rights)
    asked = (board.labels[cell] for cell in board.route)
    return [f"{fact}={right}" for fact, right in zip(asked, board.rights, strict=True)]
