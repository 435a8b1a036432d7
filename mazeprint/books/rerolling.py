"""Another maze in place of one. It follows from that maze's ID, so a plan gives the same."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from mazeprint.books.seen import Seen
from mazeprint.engine.levels import maze_at_level
from mazeprint.engine.maze import CarvedMaze
from mazeprint.engine.pairings import most_winding
from mazeprint.errors import InputError
from mazeprint.jobs.maker import is_practice_size
from mazeprint.jobs.seeds import seeds_from
from mazeprint.puzzles.lesson.maze import LessonMaze
from mazeprint.puzzles.lesson.search import lesson_at_level, sizing_of

_TRIES_AT_A_LEVEL = 30
_MOST_TRIES, _CELLS_TO_TRY = 500, 1_000_000  # at one size


def replacement(old: CarvedMaze, between: tuple[float, float], seen: Seen) -> CarvedMaze:
    """Of the same level, and with an effort between its neighbours', or else the nearest found."""

    def miss(maze: CarvedMaze) -> tuple[int, float]:
        beyond = max(between[0] / maze.effort, maze.effort / between[1], 1)
        return abs(maze.stats.level - old.stats.level), math.log(beyond)

    def is_new(maze: CarvedMaze) -> bool:
        return seen.is_new(maze.recipe, maze.puzzle_hash, lambda: maze)

    best = None
    for maze in filter(is_new, _others(old)):
        best = min(best, maze, key=miss) if best else maze
        if not any(miss(best)):
            break
    if not best:
        raise InputError("no other maze of this kind was found; use a larger size", "reroll")
    return best


def _others(old: CarvedMaze) -> Iterator[CarvedMaze]:
    """A maze with numbered openings was chosen for its level, or for pencil practice."""
    blank = replace(old.recipe, pairing=0, fingerprint=None)
    recipes = (replace(blank, seed=seed) for seed in seeds_from(old.id))
    if isinstance(old, LessonMaze):
        level, some = old.stats.level, islice(recipes, _TRIES_AT_A_LEVEL)
        return (lesson_at_level(recipe, old.lesson, level, sizing_of(old)) for recipe in some)
    tries = min(_MOST_TRIES, 3 + _CELLS_TO_TRY // len(old.grid))
    of_its_size = map(old.sibling, islice(recipes, tries))
    if not old.recipe.pairing:
        return of_its_size
    if is_practice_size(old.recipe):  # there are few winding roads
        return chain(map(most_winding, islice(recipes, _TRIES_AT_A_LEVEL)), of_its_size)
    left, top, right, bottom = old.grid.bounds
    aspect = (right - left) / (bottom - top)
    return (
        maze_at_level(recipe, old.silhouette, old.stats.level, aspect, old.effort)
        for recipe in islice(recipes, _TRIES_AT_A_LEVEL)
    )
