"""What the puzzles with a twist share: their effort, and the search for a fair one."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice
from statistics import geometric_mean
from typing import Any, Generic, NamedTuple, Self, TypeVar

from mazeprint.engine.effort import EFFORTS, effort_of, level_of
from mazeprint.engine.levels import blemishes, forks_at_its_arrow, with_story
from mazeprint.engine.maze import CarvedMaze, carve
from mazeprint.engine.pairings import SHORT_SEEDS
from mazeprint.engine.sizing import Silhouette, at_least, fill_of
from mazeprint.engine.solver import Survey, survey
from mazeprint.frozen.build import NoPuzzleError
from mazeprint.frozen.chance import Purpose, draw
from mazeprint.frozen.recipe import MAX_PUZZLE_CELLS, Recipe

_DOUBLING = 120  # steps: on a route of this length, the rule doubles the effort
_TEMPTING = 0.85  # of the route's length: the longest that a short cut may leave the way
_STRICT = 2  # how much more being off the level counts than a blemish
_BATCH, _BATCHES = 10, 16
_BATCHES_TO_A_CLIPPING = 2  # a new size of a smooth shape takes far longer than a batch
_WIDENING = 1.1  # of the cells, after a batch with no fair puzzle
_TOLERANCE, _TOLERANCE_STEP = 0.2, 0.02  # the error allowed, and its rise with each fair puzzle
_PATIENCE = 6  # batches; with still none after those, it widens faster
_CHOOSY = 2  # batches
_SIEVE = 10  # recipes that are looked at, for each that is built
# At a size that is given.
_CELLS_TO_TRY, _FEWEST_TRIES, _MOST_TRIES, _FINALISTS = 30_000, 16, 400, 4


class Scale(NamedTuple):
    """How large a kind's puzzles are."""

    cells_at_100: float  # for an effort of 100
    growth: float  # the power of the effort that the cells follow
    routes: Mapping[int, int]  # the cells to aim for, by level

    def cells_for(self, effort: float) -> float:
        """Roughly."""
        return float(self.cells_at_100 * (effort / 100) ** self.growth)


@dataclass(frozen=True, eq=False)
class TwistedMaze(CarvedMaze):
    """A maze with a rule. Each kind says how it is built, and when it is fair."""

    given: str | None  # the kind's option, which dresses the maze and is in no ID

    scale = Scale(98, 0.76, {2: 20, 3: 29, 4: 41, 5: 56, 6: 75, 7: 99, 8: 128})

    @classmethod
    def of(cls, recipe: Recipe, silhouette: Silhouette | None, given: str | None) -> Self:
        raise NotImplementedError

    def __reduce__(self) -> tuple[Any, ...]:
        return self.of, (self.recipe, self.silhouette, self.given)

    def sibling(self, recipe: Recipe) -> Self:
        return self.of(recipe, self.silhouette, self.given)

    @staticmethod
    def may_be_fair(recipe: Recipe, /) -> bool:
        """What can be told before the puzzle is built, which is slower."""
        return not (recipe.scene and forks_at_its_arrow(carve(recipe)))

    @classmethod
    def may_suit(cls, _recipe: Recipe, _silhouette: Silhouette | None, _level: int, /) -> bool:
        """The same for a level, if its kind is slow to build. A search asks only at first."""
        return True

    @property
    def is_fair(self) -> bool:
        """Whether it may be printed at all."""
        return self.stats.forks >= 2

    @property
    def has_a_short_cut(self) -> bool:
        """Whether its rule matters. Any shorter way breaks it, since only one way does not."""
        shortest = survey(len(self.grid), self.passages, self.entrance.cell, self.exit.cell).route
        return len(shortest) <= _TEMPTING * len(self.route)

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


class Search(NamedTuple, Generic[Twisted]):
    """For fair puzzles of one kind and shape. It starts from a recipe's seed."""

    kind: type[Twisted]
    silhouette: Silhouette | None
    given: str | None

    def at_level(
        self, recipe: Recipe, level: int, aspect: float, least: float, most: float
    ) -> Twisted | None:
        """As near to the level as can be, whatever the recipe's size.

        It has at least so many cells. Its whole grid has no more than the most, unless it must.
        """
        effort, seeds = EFFORTS[level - 1], seeds_after(recipe.seed, level)
        most *= fill_of(self.silhouette.stencil) if self.silhouette else 1
        cells = max(min(self.kind.scale.cells_for(effort), most), least)
        errors: dict[Twisted, float] = {}
        suitable: list[float] = []  # what each fair puzzle says of the right number of cells
        for batch in range(1, _BATCHES + 1):
            sized, before = at_least(recipe, self.silhouette, cells, aspect), len(errors)
            if sized.cells > MAX_PUZZLE_CELLS:
                break
            for maze in self._fair(sized, seeds, _BATCH, level if batch <= _CHOOSY else None):
                errors[maze] = _error(maze, level)
                suitable.append(cells * (effort / maze.effort) ** maze.scale.growth)
                if min(errors.values()) < _TOLERANCE + _TOLERANCE_STEP * len(errors):
                    return min(errors, key=errors.__getitem__)
            if sized.is_smooth and batch % _BATCHES_TO_A_CLIPPING:
                continue
            if len(errors) > before:
                cells = max(min(geometric_mean(suitable), most), least)
            else:
                cells *= _WIDENING if errors or batch < _PATIENCE else _WIDENING**3
        return min(errors, key=errors.__getitem__, default=None)

    def of_size(self, recipe: Recipe) -> Twisted | None:
        """The best of the first few, or the first of a large size."""
        tries = min(max(_CELLS_TO_TRY // recipe.cells, _FEWEST_TRIES), _MOST_TRIES)
        fair = self._fair(recipe, seeds_after(recipe.seed), tries)
        finalists = islice(fair, _FINALISTS if tries > _FEWEST_TRIES else 1)
        return min(finalists, key=lambda maze: maze.blemishes, default=None)

    def _fair(
        self, recipe: Recipe, seeds: Iterator[int], tries: int, level: int | None = None
    ) -> Iterator[Twisted]:
        recipes = (replace(recipe, seed=seed) for seed in islice(seeds, _SIEVE * tries))
        if level:
            recipes = (one for one in recipes if self.kind.may_suit(one, self.silhouette, level))
        for one in islice(filter(self.kind.may_be_fair, recipes), tries):
            with suppress(NoPuzzleError):
                if (maze := self.kind.of(one, self.silhouette, self.given)).is_fair:
                    yield maze


def _error(maze: TwistedMaze, level: int) -> float:
    """Both the effort and the route aim at their level, or the next could be easier in one."""
    length = sum(map(len, maze.routes))
    ratios = maze.effort / EFFORTS[level - 1], length / maze.scale.routes[level]
    off = sum(abs(math.log(ratio)) for ratio in ratios)
    return maze.blemishes + _STRICT * off + 10 * abs(level_of(maze.effort) - level)


def seeds_after(seed: int, level: int = 0) -> Iterator[int]:
    """They keep the first one's story, which also picks its items, riddle or hidden emoji."""
    for turn in count():
        yield with_story(draw(seed, Purpose.CANDIDATE, level << 16 | turn) % SHORT_SEEDS, seed)
