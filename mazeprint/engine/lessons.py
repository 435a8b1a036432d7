"""A maze whose boxes carry a lesson, and finding one that suits a level."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from mazeprint.engine.effort import EFFORTS, Stats
from mazeprint.engine.maze import CarvedMaze, carve
from mazeprint.engine.pairings import SHORT_SEEDS, pairings_of_length
from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Ints
from mazeprint.frozen.build import Carving, build
from mazeprint.frozen.chance import Purpose, draw
from mazeprint.frozen.lessons.boards import board_of, suits
from mazeprint.frozen.lessons.boxes import Board, Boxes
from mazeprint.frozen.lessons.lesson import FIXED_KINDS, Lesson
from mazeprint.frozen.lessons.routes import rivals, route_of
from mazeprint.frozen.recipe import MAX_LESSON_SIDE, Recipe


class Sizing(Enum):
    BY_LEVEL = auto()
    LARGE_PRINT = auto()  # as that, but with no more boxes than such letters allow
    AS_GIVEN = auto()


class Aim(NamedTuple):
    cols: int
    rows: int
    shortest: int  # of the route, in boxes
    longest: int


# From level 1 to level 10.
_RULE_AIMS = (
    *(Aim(4, 4, 7, 8), Aim(5, 5, 10, 12), Aim(6, 6, 12, 14)),
    *(Aim(8, 8, 15, 18), Aim(8, 8, 18, 21), Aim(8, 8, 21, 25)),
    *(Aim(10, 10, 25, 27), Aim(10, 10, 26, 30), Aim(10, 10, 28, 34), Aim(10, 10, 31, 40)),
)
_QUESTION_SIZES = ((3, 4), (3, 4), (3, 4), (4, 4), (4, 4), (4, 5), (4, 5), (4, 6), (4, 6), (4, 6))
FEWEST_QUESTIONS = 12
_LETTERS_ACROSS, _LARGE_ACROSS = 60, 26  # of the longest labels, in a row of boxes on A4
_LONG_ANSWER, _LONG_QUESTION = 9, 32  # characters, beyond which only the largest boxes will do
_SEEDS, _SEEDS_FOR_ONE_LENGTH, _PAIRINGS = 1000, 150, 4  # tried at each size
_ROOMIER = (2.6, 3.1, 3.6, 4.1, 4.6, 5.2, 5.9, 6.7)  # boxes to a letter


@dataclass(frozen=True, eq=False)
class LessonMaze(CarvedMaze):
    """Every inner edge is open, and only the labels tell the way."""

    lesson: Lesson
    board: Board

    def __reduce__(self) -> tuple[object, ...]:
        return teach, (self.recipe, self.lesson)

    def sibling(self, recipe: Recipe) -> "LessonMaze":
        return teach(recipe, self.lesson)

    @property
    def route(self) -> Ints:
        return np.array(self.board.route)

    @cached_property
    def passages(self) -> Ints:
        """Every step that may be tried."""
        ways = {tuple(sorted(answer[:2])) for answer in self.board.answers}
        return np.array(sorted(ways)) if ways else self.grid.pairs[self.grid.inner]

    @cached_property
    def effort(self) -> float:
        """The work is in the reading, so it is that of the level."""
        return float(EFFORTS[self.recipe.closeness - 1])

    @cached_property
    def stats(self) -> Stats:
        length, turns = len(self.route), _turns(self.board.route)
        return Stats(length, turns, length - 1, 0, self.effort, self.recipe.closeness)

    @property
    def likeness(self) -> bytes:
        return blake2b(repr(self.board).encode(), digest_size=12).digest()


def teach(recipe: Recipe, lesson: Lesson) -> LessonMaze:
    carving = build(recipe)
    opened = carving.open.copy()
    opened[carving.grid.inner] = True
    return LessonMaze(*carving._replace(open=opened), None, lesson, board_of(carving, lesson))


def lesson_at_level(recipe: Recipe, lesson: Lesson, level: int, sizing: Sizing) -> LessonMaze:
    """The recipe's seed yields the seeds of the candidates. A grid grows until one suits."""
    keeps_size = sizing is Sizing.AS_GIVEN
    size = Boxes(recipe.cols, recipe.rows) if keeps_size else None
    aim = _aim(lesson, level, size, sizing is Sizing.LARGE_PRINT)
    blank = replace(recipe, lesson=lesson.fingerprint, closeness=level, pairing=0)
    first = replace(blank, cols=aim.cols, rows=aim.rows)
    last_resort = None  # its only rivals cannot mislead
    for stage, sized in enumerate([first, first] if keeps_size else _ever_roomier(first, aim)):
        boxes = Boxes(sized.cols, sized.rows)
        for carving in _candidates(sized, lesson, aim):
            route = route_of(carving, lesson)
            is_winding = stage > 0 or _turns(route) >= (len(route) - 1) // 3
            if (
                aim.shortest <= len(route) <= aim.longest
                and is_winding
                and suits(lesson, route, boxes)
            ):
                if lesson.kind not in FIXED_KINDS or not list(rivals(route, lesson.items, boxes)):
                    return teach(carving.recipe, lesson)
                last_resort = last_resort or carving.recipe
    if last_resort:
        return teach(last_resort, lesson)
    if keeps_size:
        raise InputError(
            f"this lesson has no single way through {recipe.size}; leave out --size", "size"
        )
    raise InputError("its letters repeat too often to leave one way; use fewer words", "lesson")


def sizing_of(maze: LessonMaze) -> Sizing:
    """One that gives its size again."""
    size = (maze.recipe.cols, maze.recipe.rows)
    is_usual = _aim(maze.lesson, maze.stats.level, None)[:2] == size
    return Sizing.BY_LEVEL if is_usual else Sizing.AS_GIVEN


def _ever_roomier(first: Recipe, aim: Aim) -> Iterator[Recipe]:
    """Where letters repeat, a route must seldom pass beside itself, as those of division do."""
    yield first
    yield replace(first, rows=first.rows + 1)
    for cells in (aim.longest * share for share in _ROOMIER):
        side = min(max(4, round(math.sqrt(cells))), MAX_LESSON_SIDE)
        yield replace(first, cols=side, rows=min(side, aim.longest), algorithm="division")


def _candidates(recipe: Recipe, lesson: Lesson, aim: Aim) -> Iterator[Carving]:
    """An exact length is rare, so for that every pair of openings is looked at."""
    is_exact = lesson.kind in FIXED_KINDS
    for key in range(_SEEDS_FOR_ONE_LENGTH if is_exact else _SEEDS):
        seeded = replace(recipe, seed=draw(recipe.seed, Purpose.CANDIDATE, key) % SHORT_SEEDS)
        for pairing in (
            pairings_of_length(carve(seeded), aim.longest)[:_PAIRINGS] if is_exact else [0]
        ):
            yield build(replace(seeded, pairing=pairing))


def _turns(route: list[int]) -> int:
    return int(np.count_nonzero(np.diff(route, 2)))


def _aim(lesson: Lesson, level: int, size: Boxes | None, is_large: bool = False) -> Aim:
    if lesson.has_questions:
        cols, rows = size or _question_size(lesson, 1 if is_large else level)
        if lesson.questions and len(lesson.questions) < cols * rows:
            cause = f"{cols}x{rows} has more boxes than the {len(lesson.questions)} questions"
            raise InputError(cause, "size")
        return Aim(cols, rows, math.ceil(0.6 * cols * rows), math.floor(0.75 * cols * rows))
    if lesson.kind in FIXED_KINDS:
        length = len(lesson.items)
        return Aim(*(size or _size_for(length, level)), length, length)
    aim = _RULE_AIMS[level - 1]
    if size:
        usual = round(size.rows + 0.9 * (size.cols - 1) * min(1, size.rows / 4))
        aim = Aim(*size, usual, usual + 6)
    elif aim.cols > (
        most := (_LARGE_ACROSS if is_large else _LETTERS_ACROSS) // _longest_word(lesson)
    ):
        aim = next((row for row in reversed(_RULE_AIMS) if row.cols <= most), _RULE_AIMS[0])
    return _for_a_count(lesson, aim, size) if lesson.kind == "count" else aim


def _longest_word(lesson: Lesson) -> int:
    """In characters. A long phrase has to fit too, on a few lines."""
    labels = (*lesson.items, *lesson.wrong, *(str(12 * number) for number in lesson.numbers))
    words = (word for label in labels for word in (*label.split(), label[::3]))
    return max(len(word) + sum(map(str.isupper, word)) // 3 for word in words)


def _for_a_count(lesson: Lesson, aim: Aim, size: Boxes | None) -> Aim:
    """One that runs down stops at nought, unless it was begun below."""
    first, step, *goes_below = lesson.numbers
    if step > 0 or goes_below or (most := first // -step + 1) >= aim.longest:
        return aim
    if most >= aim.shortest:
        return aim._replace(shortest=most, longest=most)
    fitting = next(row for row in _RULE_AIMS if row.longest >= most)
    return Aim(*(size or (fitting.cols, min(fitting.rows, max(2, most * 2 // 3)))), most, most)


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
