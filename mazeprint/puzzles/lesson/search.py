"""Finding a carved maze whose route suits a lesson, by trying seeds."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum, auto

from mazeprint.engine.maze import carve
from mazeprint.engine.pairings import SHORT_SEEDS, pairings_of_length
from mazeprint.errors import InputError
from mazeprint.frozen.build import Carving, build
from mazeprint.frozen.chance import Purpose, draw
from mazeprint.frozen.recipe import Recipe
from mazeprint.puzzles.lesson.aims import Aim, aim_of
from mazeprint.puzzles.lesson.frozen.boards import MAX_SIDE, check_recipe, suits
from mazeprint.puzzles.lesson.frozen.boxes import Boxes
from mazeprint.puzzles.lesson.frozen.lesson import Lesson
from mazeprint.puzzles.lesson.frozen.routes import has_rival, route_of
from mazeprint.puzzles.lesson.maze import LessonMaze, build_lesson, turns_of

_SEEDS, _SEEDS_FOR_ONE_LENGTH, _PAIRINGS = 1000, 150, 4  # tried at each size
_ROOMIER = (2.6, 3.1, 3.6, 4.1, 4.6, 5.2, 5.9, 6.7)  # boxes to a letter


class Sizing(Enum):
    BY_LEVEL = auto()
    LARGE_PRINT = auto()  # as that, but with no more boxes than such letters allow
    AS_GIVEN = auto()


def lesson_at_level(recipe: Recipe, lesson: Lesson, level: int, sizing: Sizing) -> LessonMaze:
    """The recipe's seed yields the seeds of the candidates."""
    size = Boxes(recipe.cols, recipe.rows) if sizing is Sizing.AS_GIVEN else None
    aim = aim_of(lesson, level, size, sizing is Sizing.LARGE_PRINT)
    cols, rows = aim.cols, aim.rows
    if not size and recipe.entrance in ("left", "right") and aim.longest <= cols:
        cols, rows = rows, cols  # so short a route could not cross the width
    first = replace(
        recipe, cols=cols, rows=rows, lesson=lesson.fingerprint, closeness=level, pairing=0
    )
    check_recipe(first)
    may_grow = not size and lesson.has_fixed_length
    grids = _ever_roomier(first, aim) if may_grow else [first, first]  # see `_suitable`
    last_resort = None
    for found, is_clean in _suitable(grids, lesson, aim):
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


def _suitable(grids: Iterable[Recipe], lesson: Lesson, aim: Aim) -> Iterator[tuple[Recipe, bool]]:
    """Each with whether it is clean: no box even diagonal to the route shows its next letter.

    A route has to wind on the first of the grids. On later ones any will do.
    """
    for stage, recipe in enumerate(grids):
        boxes = Boxes(recipe.cols, recipe.rows)
        for carving in _candidates(recipe, lesson, aim):
            route = route_of(carving, lesson)
            winds = stage > 0 or turns_of(route) >= (len(route) - 1) // 3
            if aim.shortest <= len(route) <= aim.longest and winds and suits(lesson, route, boxes):
                misleads = lesson.has_fixed_length and has_rival(route, lesson.items, boxes.around)
                yield carving.recipe, not misleads


def sizing_of(maze: LessonMaze) -> Sizing:
    """One that gives its size again."""
    size = (maze.recipe.cols, maze.recipe.rows)
    is_usual = aim_of(maze.lesson, maze.stats.level)[:2] == size
    return Sizing.BY_LEVEL if is_usual else Sizing.AS_GIVEN


def _ever_roomier(first: Recipe, aim: Aim) -> Iterator[Recipe]:
    """Where letters repeat, a route must seldom pass beside itself, as those of division do."""
    yield first
    yield replace(first, rows=first.rows + 1)
    for cells in (aim.longest * share for share in _ROOMIER):
        side = min(max(4, round(math.sqrt(cells))), MAX_SIDE)
        yield replace(first, cols=side, rows=min(side, aim.longest), algorithm="division")


def _candidates(recipe: Recipe, lesson: Lesson, aim: Aim) -> Iterator[Carving]:
    """An exact length is rare, so for that every pair of openings is looked at."""
    is_exact = lesson.has_fixed_length
    for key in range(_SEEDS_FOR_ONE_LENGTH if is_exact else _SEEDS):
        seeded = replace(recipe, seed=draw(recipe.seed, Purpose.CANDIDATE, key) % SHORT_SEEDS)
        pairings = pairings_of_length(carve(seeded), aim.longest) if is_exact else [0]
        yield from (build(replace(seeded, pairing=pairing)) for pairing in pairings[:_PAIRINGS])
