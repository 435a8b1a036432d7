"""What the puzzles with a twist share: their effort, and the search for a fair one."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice
from statistics import geometric_mean
from typing import Any, Self, TypeVar

from mazeprint.engine.effort import EFFORTS, effort_of, level_of
from mazeprint.engine.levels import blemishes, forks_at_its_arrow, with_story
from mazeprint.engine.maze import CarvedMaze
from mazeprint.engine.pairings import SHORT_SEEDS
from mazeprint.engine.sizing import Silhouette, at_least, fill_of
from mazeprint.engine.solver import Survey
from mazeprint.frozen.build import NoPuzzleError
from mazeprint.frozen.chance import Purpose, draw
from mazeprint.frozen.recipe import MAX_PUZZLE_CELLS, Recipe

_DOUBLING = 128  # steps: on a route of this length, the rule doubles the effort
_CELLS_AT_100, _GROWTH = 100, 0.8  # the cells for an effort of 100, and its power that they follow
_BATCH, _BATCHES = 10, 16
_BATCHES_TO_A_CLIPPING = 2  # a new size of a smooth shape takes far longer than a batch
_WIDENING = 1.1  # of the cells, after a batch with no fair puzzle
_TOLERANCE, _TOLERANCE_STEP = 0.15, 0.02  # the error allowed, and its rise with each fair puzzle
_CELLS_TO_TRY, _FEWEST_TRIES = 60_000, 60  # at a size that is given


@dataclass(frozen=True, eq=False)
class TwistedMaze(CarvedMaze):
    """A maze with a rule. Each kind says how it is built, and when it is fair."""

    given: str | None  # the kind's option, which dresses the maze and is in no ID

    @classmethod
    def of(cls, recipe: Recipe, silhouette: Silhouette | None, given: str | None) -> Self:
        raise NotImplementedError

    def __reduce__(self) -> tuple[Any, ...]:
        return self.of, (self.recipe, self.silhouette, self.given)

    def sibling(self, recipe: Recipe) -> Self:
        return self.of(recipe, self.silhouette, self.given)

    @property
    def is_fair(self) -> bool:
        """Whether it may be printed at all."""
        return self.stats.forks >= 2 and not forks_at_its_arrow(self)

    @property
    def blemishes(self) -> float:
        return blemishes(self)

    @property
    def surveys(self) -> list[Survey]:
        """One for each route."""
        return [self._survey]

    @cached_property
    def effort(self) -> float:
        """Each step is slower with a rule to keep in mind, and the more so on a long way."""
        walking = sum(effort_of(self.grid, one, self.tunnels) for one in self.surveys)
        return round(walking * (1 + sum(map(len, self.routes)) / _DOUBLING), 1)


Twisted = TypeVar("Twisted", bound=TwistedMaze)
Build = Callable[[Recipe], Twisted]


def cells_for(effort: float) -> float:
    """Roughly."""
    return float(_CELLS_AT_100 * (effort / 100) ** _GROWTH)


def puzzle_at_level(
    build: Build[Twisted],
    recipe: Recipe,
    silhouette: Silhouette | None,
    level: int,
    aspect: float,
    cell_range: tuple[float, float],
) -> Twisted | None:
    """A fair puzzle, as near to the level as can be. The recipe's size is ignored.

    It has at least the range's first number of cells. Its whole grid has no more than the second,
    unless it needs them.
    """
    effort, (least, most), seeds = EFFORTS[level - 1], cell_range, _seeds(recipe.seed, level)
    most *= fill_of(silhouette.stencil) if silhouette else 1
    cells = max(min(cells_for(effort), most), least)
    found: list[tuple[float, Twisted]] = []
    suitable: list[float] = []  # what each fair puzzle says of the right number of cells
    for batch in range(1, _BATCHES + 1):
        sized, before = at_least(recipe, silhouette, cells, aspect), len(found)
        if sized.cells > MAX_PUZZLE_CELLS:
            break
        for maze in fair_among(build, (replace(sized, seed=s) for s in islice(seeds, _BATCH))):
            error = maze.blemishes + abs(math.log(maze.effort / effort))
            found.append((error + 10 * abs(level_of(maze.effort) - level), maze))
            suitable.append(cells * (effort / maze.effort) ** _GROWTH)
            if min(error for error, _ in found) < _TOLERANCE + _TOLERANCE_STEP * len(found):
                return min(found, key=lambda one: one[0])[1]
        if sized.is_smooth and batch % _BATCHES_TO_A_CLIPPING:
            continue
        if len(found) > before:
            cells = max(min(geometric_mean(suitable), most), least)
        else:
            cells *= _WIDENING
    return min(found, key=lambda one: one[0])[1] if found else None


def puzzle_of_size(build: Build[Twisted], recipe: Recipe) -> Twisted | None:
    """The best of the first few fair puzzles."""
    seeds = islice(_seeds(recipe.seed, 0), max(_FEWEST_TRIES, _CELLS_TO_TRY // recipe.cells))
    fair = fair_among(build, (replace(recipe, seed=seed) for seed in seeds))
    return min(islice(fair, _BATCH // 2), key=lambda maze: maze.blemishes, default=None)


def fair_among(build: Build[Twisted], recipes: Iterator[Recipe]) -> Iterator[Twisted]:
    for recipe in recipes:
        with suppress(NoPuzzleError):
            if (maze := build(recipe)).is_fair:
                yield maze


def _seeds(seed: int, level: int) -> Iterator[int]:
    """They keep the first one's story, which also picks its items or its riddle."""
    for turn in count():
        yield with_story(draw(seed, Purpose.CANDIDATE, level << 16 | turn) % SHORT_SEEDS, seed)
