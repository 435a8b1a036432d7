"""A maze whose boxes carry a lesson."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mazeprint.engine.effort import EFFORTS, Stats
from mazeprint.engine.maze import CarvedMaze
from mazeprint.frozen.arrays import Ints
from mazeprint.frozen.build import build
from mazeprint.frozen.recipe import Recipe
from mazeprint.puzzles.lesson.frozen.boards import board_of, check_recipe, with_check_bits
from mazeprint.puzzles.lesson.frozen.lesson import Board, Lesson


@dataclass(frozen=True, eq=False)
class LessonMaze(CarvedMaze):
    """Every inner edge is open, and only the labels tell the way."""

    lesson: Lesson
    board: Board

    def __reduce__(self) -> tuple[object, ...]:
        return build_lesson, (self.recipe, self.lesson)

    def sibling(self, recipe: Recipe) -> "LessonMaze":
        return build_lesson(recipe, self.lesson)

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
        """The work is in the reading, so the effort is simply that of the level."""
        return float(EFFORTS[self.recipe.closeness - 1])

    @cached_property
    def stats(self) -> Stats:
        length, turns = len(self.route), turns_of(self.board.route)
        return Stats(length, turns, length - 1, 0, self.effort, self.recipe.closeness)

    @property
    def fields(self) -> dict[str, Any]:
        _, labels, answers, rights = self.board
        if not rights:
            return {"labels": labels}
        return {"labels": labels, "answers": list(map(list, answers)), "last_answer": rights[-1]}


def build_lesson(recipe: Recipe, lesson: Lesson) -> LessonMaze:
    check_recipe(recipe)
    carving = build(recipe)
    carving = with_check_bits(carving, board := board_of(carving, lesson))
    opened = carving.open.copy()
    opened[carving.grid.inner] = True
    return LessonMaze(*carving._replace(open=opened), None, lesson, board)


def turns_of(route: list[int]) -> int:
    return int(np.count_nonzero(np.diff(route, 2)))
