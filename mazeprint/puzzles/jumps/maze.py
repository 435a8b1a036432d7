"""A board of numbers to jump across, and the search for one at a level."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from mazeprint.engine.effort import EFFORTS, Stats, level_of
from mazeprint.engine.moves import MazeOfMoves
from mazeprint.engine.pairings import SHORT_SEEDS
from mazeprint.frozen.build import NoPuzzleError, build
from mazeprint.frozen.chance import Purpose, stream
from mazeprint.frozen.moves import Moves, within
from mazeprint.frozen.recipe import Recipe
from mazeprint.puzzles.jumps.frozen.board import landings, with_numbers


class Size(NamedTuple):
    cols: int
    rows: int
    jumps: int


SIZES = {
    3: Size(4, 4, 5),
    4: Size(4, 5, 7),
    5: Size(5, 5, 9),
    6: Size(6, 6, 11),
    7: Size(6, 7, 14),
    8: Size(7, 7, 17),
    9: Size(8, 8, 20),
    10: Size(9, 9, 23),
}
_STEPS_TO_A_JUMP = 3.3  # to read its number, count off its squares and choose a way
_TOLERANCE, _TOLERANCE_STEP = 0.08, 0.04  # of the effort's logarithm, and its rise with each board
_SEEDS = 200


@dataclass(frozen=True, eq=False)
class JumpMaze(MazeOfMoves):
    numbers: list[int]

    def __reduce__(self) -> tuple[Any, ...]:
        return board_of, (self.recipe,)

    def sibling(self, recipe: Recipe) -> "JumpMaze":
        return board_of(recipe)

    @cached_property
    def moves(self) -> Moves:
        size = self.recipe.cols, self.recipe.rows
        return [landings(cell, *size)[number] for cell, number in enumerate(self.numbers)]

    @cached_property
    def effort(self) -> float:
        """A wrong jump wastes one for each square that the jumps which are left could reach."""
        jumps = float(len(self.route))
        for place, cell, chance in self.wrong_moves:
            passed, left = self.route[: place + 1], len(self.route) - place - 2
            jumps += chance * len(within(left, cell, self.moves_up_to(passed)))
        return round(jumps * _STEPS_TO_A_JUMP, 1)

    @cached_property
    def stats(self) -> Stats:
        ways = np.sign(np.diff(self.grid.sites[self.route], axis=0))
        turns = int(np.diff(ways, axis=0).any(axis=1).sum())
        forks = sum(len(self.moves[cell]) > 1 for cell in self.route)
        return Stats(len(self.route), turns, forks, 0, self.effort, level_of(self.effort))

    @property
    def fields(self) -> dict[str, Any]:
        return {"jumps": self.numbers}


def board_of(recipe: Recipe) -> JumpMaze:
    carving, numbers = with_numbers(build(recipe))
    return JumpMaze(*carving, None, numbers)


def boards(recipe: Recipe) -> Iterator[JumpMaze]:
    """Of the recipe's size and number of jumps, from seeds that follow from its own."""
    for seed in islice(stream(recipe.seed, Purpose.CANDIDATE), _SEEDS):
        with suppress(NoPuzzleError):
            yield board_of(replace(recipe, seed=seed % SHORT_SEEDS))


def board_at_level(recipe: Recipe, level: int) -> JumpMaze:
    def error(board: JumpMaze) -> float:
        effort = min(board.effort, EFFORTS[-1])  # the top level has no limit
        return abs(math.log(effort / EFFORTS[level - 1])) + abs(board.stats.level - level)

    (cols, rows, jumps), tried = SIZES[level], []
    for board in boards(replace(recipe, cols=cols, rows=rows, variant=jumps)):
        tried.append(board)
        if min(map(error, tried)) < _TOLERANCE + _TOLERANCE_STEP * len(tried):
            break
    return min(tried, key=error)
