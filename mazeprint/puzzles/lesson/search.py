"""Choosing a lesson's size and route length for a level, and trying seeds until one suits."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from mazeprint.engine.maze import carve
from mazeprint.engine.pairings import SHORT_SEEDS, pairings_of_length
from mazeprint.errors import InputError
from mazeprint.frozen.build import Carving, build
from mazeprint.frozen.chance import Purpose, draw
from mazeprint.frozen.recipe import Recipe
from mazeprint.puzzles.lesson.frozen.boards import (
    MAX_SIDE,
    check_recipe,
    has_rival,
    route_of,
    suits,
)
from mazeprint.puzzles.lesson.frozen.lesson import LAST_FACTOR, Boxes, Lesson
from mazeprint.puzzles.lesson.maze import LessonMaze, build_lesson, turns_of


class Target(NamedTuple):
    cols: int
    rows: int
    shortest: int  # of the route, in boxes
    longest: int


# From level 1 to level 10.
_RULE_TARGETS = (
    *(Target(4, 4, 7, 8), Target(5, 5, 10, 12), Target(6, 6, 12, 14)),
    *(Target(8, 8, 15, 18), Target(8, 8, 18, 21), Target(8, 8, 21, 25)),
    *(
        Target(10, 10, 25, 27),
        Target(10, 10, 26, 30),
        Target(10, 10, 28, 34),
        Target(10, 10, 31, 40),
    ),
)
_QUESTION_SIZES = ((3, 4), (3, 4), (3, 4), (4, 4), (4, 4), (4, 5), (4, 5), (4, 6), (4, 6), (4, 6))
FEWEST_QUESTIONS, MOST_QUESTIONS = 12, 24
_LETTERS_ACROSS, _LARGE_ACROSS = 60, 22  # of the longest labels, in a row of boxes on A4
_LONG_ANSWER, _LONG_QUESTION = 9, 32  # characters, beyond which only the largest boxes will do


_SEEDS, _SEEDS_FOR_ONE_LENGTH, _PAIRINGS = 1000, 150, 4  # tried at each size
_ROOMIER = (2.6, 3.1, 3.6, 4.1, 4.6, 5.2, 5.9, 6.7)  # boxes to a letter


class Sizing(Enum):
    BY_LEVEL = auto()
    LARGE_PRINT = auto()  # as that, but with no more boxes than such letters allow
    AS_GIVEN = auto()


def lesson_at_level(recipe: Recipe, lesson: Lesson, level: int, sizing: Sizing) -> LessonMaze:
    """Find a maze whose route suits the lesson, among seeds drawn from the recipe's own."""
    size = Boxes(recipe.cols, recipe.rows) if sizing is Sizing.AS_GIVEN else None
    target = target_of(lesson, level, size, sizing is Sizing.LARGE_PRINT)
    cols, rows = target.cols, target.rows
    if not size and recipe.entrance in ("left", "right") and target.longest <= cols:
        cols, rows = rows, cols  # so short a route could not cross the width
    first = replace(
        recipe, cols=cols, rows=rows, lesson=lesson.fingerprint, closeness=level, pairing=0
    )
    check_recipe(first)
    may_grow = not size and lesson.has_fixed_length
    grids = _ever_roomier(first, target) if may_grow else [first, first]  # see `_suitable`
    last_resort = None
    for found, is_clean in _suitable(grids, lesson, target):
        if is_clean:
            return build_lesson(found, lesson)
        last_resort = last_resort or found
    if last_resort:
        return build_lesson(last_resort, lesson)
    if size:
        raise InputError("lesson_no_way_at_size", "size", size=recipe.size)
    raise InputError(
        "lesson_letters_repeat" if may_grow else "lesson_no_way_between_sides", "lesson"
    )


def _suitable(
    grids: Iterable[Recipe], lesson: Lesson, target: Target
) -> Iterator[tuple[Recipe, bool]]:
    """Yield recipes, and whether no box even diagonal to the route shows its next letter.

    A route has to wind on the first of the grids. On later ones any will do.
    """
    for stage, recipe in enumerate(grids):
        boxes = Boxes(recipe.cols, recipe.rows)
        for carving in _candidates(recipe, lesson, target):
            route = route_of(carving, lesson)
            winds = stage > 0 or turns_of(route) >= (len(route) - 1) // 3
            if (
                target.shortest <= len(route) <= target.longest
                and winds
                and suits(lesson, route, boxes)
            ):
                misleads = lesson.has_fixed_length and has_rival(route, lesson.items, boxes.around)
                yield carving.recipe, not misleads


def sizing_of(maze: LessonMaze) -> Sizing:
    """The sizing that gives another maze of this one's size."""
    size = (maze.recipe.cols, maze.recipe.rows)
    is_usual = target_of(maze.lesson, maze.stats.level)[:2] == size
    return Sizing.BY_LEVEL if is_usual else Sizing.AS_GIVEN


def _ever_roomier(first: Recipe, target: Target) -> Iterator[Recipe]:
    """Where letters repeat, a route must seldom pass beside itself, as those of division do."""
    yield first
    yield replace(first, rows=first.rows + 1)
    for cells in (target.longest * share for share in _ROOMIER):
        side = min(max(4, round(math.sqrt(cells))), MAX_SIDE)
        yield replace(first, cols=side, rows=min(side, target.longest), algorithm="division")


def _candidates(recipe: Recipe, lesson: Lesson, target: Target) -> Iterator[Carving]:
    """An exact length is rare, so for that every pair of openings is looked at."""
    is_exact = lesson.has_fixed_length
    for key in range(_SEEDS_FOR_ONE_LENGTH if is_exact else _SEEDS):
        seeded = replace(recipe, seed=draw(recipe.seed, Purpose.CANDIDATE, key) % SHORT_SEEDS)
        pairings = pairings_of_length(carve(seeded), target.longest) if is_exact else [0]
        yield from (build(replace(seeded, pairing=pairing)) for pairing in pairings[:_PAIRINGS])


def target_of(
    lesson: Lesson, level: int, size: Boxes | None = None, is_large: bool = False
) -> Target:
    """The grid and route length to look for: at `size`, or to suit the level and the print."""
    if lesson.has_questions:
        cols, rows = size or _question_size(lesson, 1 if is_large else level)
        _check_question_size(lesson, cols, rows)
        return Target(cols, rows, math.ceil(0.6 * cols * rows), math.floor(0.75 * cols * rows))
    if lesson.has_fixed_length:
        length = len(lesson.items)
        return Target(*(size or _size_for(length, level)), length, length)
    target = _at_size(size) if size else _at_level(lesson, level, is_large)
    return _for_a_count(lesson, target, size) if lesson.kind == "count" else target


def _at_size(size: Boxes) -> Target:
    usual = round(size.rows + 0.9 * (size.cols - 1) * min(1, size.rows / 4))
    return Target(*size, usual, usual + 6)


def _at_level(lesson: Lesson, level: int, is_large: bool) -> Target:
    """The target of the level, or of the highest lower one whose boxes hold the labels."""
    most = (_LARGE_ACROSS if is_large else _LETTERS_ACROSS) // _longest_word(lesson)
    return next(
        (target for target in _RULE_TARGETS[level - 1 :: -1] if target.cols <= most),
        _RULE_TARGETS[0],
    )


def _longest_word(lesson: Lesson) -> int:
    """The characters that a box must hold across. A long phrase may take three lines."""
    largest = (str(LAST_FACTOR * number) for number in lesson.numbers)
    labels = (*lesson.items, *lesson.wrong, *largest)
    words = (word for label in labels for word in (*label.split(), label[::3]))
    return max(len(word) + sum(map(str.isupper, word)) // 3 for word in words)


def _for_a_count(lesson: Lesson, target: Target, size: Boxes | None) -> Target:
    """Shorten the route of a count that runs down to nought and stops there."""
    first, step, *goes_below = lesson.numbers
    if step > 0 or goes_below or (most := first // -step + 1) >= target.longest:
        return target
    if most >= target.shortest:
        return target._replace(shortest=most, longest=most)
    fitting = next(row for row in _RULE_TARGETS if row.longest >= most)
    return Target(*(size or (fitting.cols, min(fitting.rows, max(2, most * 2 // 3)))), most, most)


def _size_for(length: int, level: int) -> tuple[int, int]:
    """A higher level has more decoys round the same sequence."""
    cells = length * (1.75 + 0.1 * level)
    cols = max(4, round(math.sqrt(cells)))
    return cols, max(2, min(max(4, round(cells / cols)), length * 2 // 3))


def _question_size(lesson: Lesson, level: int) -> tuple[int, int]:
    answers = (text for one in lesson.questions for text in (one.right, *one.wrong))
    if any(len(text) > _LONG_ANSWER for text in answers) or any(
        len(one.text) > _LONG_QUESTION for one in lesson.questions
    ):
        return _QUESTION_SIZES[0]
    enough = len(lesson.questions) or math.inf
    return next(size for size in _QUESTION_SIZES[level - 1 :: -1] if math.prod(size) <= enough)


def _check_question_size(lesson: Lesson, cols: int, rows: int) -> None:
    if min(cols, rows) < 3 or not FEWEST_QUESTIONS <= cols * rows <= MOST_QUESTIONS:
        raise InputError("lesson_question_size", "size", size=f"{cols}x{rows}")
    if 0 < (questions := len(lesson.questions)) < cols * rows:
        raise InputError(
            "lesson_size_over_questions", "size", size=f"{cols}x{rows}", questions=questions
        )
