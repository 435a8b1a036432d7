"""A maze with a hidden picture, and the search for one that draws it well."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from mazeprint.engine.maze import CarvedMaze
from mazeprint.engine.sizing import fill_of
from mazeprint.engine.twists import seeds_after
from mazeprint.frozen.openings import OUTWARD, TooSmallError
from mazeprint.frozen.recipe import Recipe
from mazeprint.frozen.shapes import SAMPLES, Stencil, coverage
from mazeprint.puzzles.reveal.frozen.hiding import hidden

# Ours, by the level from which each can be named. A fine one's place has a plain one until then.
PLAIN = "⭐🦕🍎⛵🐱👕🌵🚗🦢🍐🍄👢♥🕯🌲🦆🏆🌙👗🦴🔔🍁👖🎩"
FINE = {"🐈🚀🌷☂🐰🐦⚓💀🐪✈🏠⚡": 7, "🐳🎸🐘🚂🦇🌴🎵🐬🔨🐓👑🐿": 8}
OURS = dict.fromkeys(PLAIN, 6) | {one: level for some, level in FINE.items() for one in some}
CELLS = {6: 760, 7: 1100, 8: 1580, 9: 2240, 10: 3120}  # by level
_FOLLOWING = 0.31  # of a step, since few cells offer a choice
_FORK = 2  # cells: the cost of a choice
_DOUBLING = 5000  # cells: a maze so fine is twice as slow to follow
_TOLERANCE = 0.14  # of the picture: the most that its shading may get wrong
_KNOWN = 1.2  # times the tolerance, for our own emoji, which can be named all the same
_HOLE = 3  # a white cell inside the picture counts as so many
_FEWEST_FORKS = 6
_CELLS_TO_TRY, _FEWEST_TRIES, _MOST_TRIES = 5000, 3, 6
_FULLEST, _MARGIN = 0.66, 1.05  # the picture's share of its frame, and the least space beside it
_FLATTEST = 1.6  # a frame is at most so many times as high as a wide picture


@dataclass(frozen=True, eq=False)
class RevealMaze(CarvedMaze):
    picture: Stencil
    answer: str | None  # the emoji or the text that it is of, for the key

    def __reduce__(self) -> tuple[Any, ...]:
        return reveal_of, (self.recipe, self.picture, self.answer)

    def sibling(self, recipe: Recipe) -> "RevealMaze":
        return reveal_of(recipe, self.picture, self.answer)

    @cached_property
    def effort(self) -> float:
        """The route, and half the walk into and out of each dead end."""
        walked = len(self.route) + (self._survey.unseen + _FORK).sum()
        return round(float(_FOLLOWING * walked * (1 + len(self.grid) / _DOUBLING)), 1)

    @cached_property
    def error(self) -> float:
        """The share of the picture that its shading gets wrong."""
        covered = coverage(self.grid, self.picture) / len(SAMPLES)
        shaded = np.isin(np.arange(len(covered)), self.route)
        wrong = abs(covered - shaded).sum() + (_HOLE - 1) * (~shaded & (covered == 1)).sum()
        return float(wrong / covered.sum())

    @property
    def is_fair(self) -> bool:
        tolerance = _TOLERANCE * (_KNOWN if self.answer in OURS else 1)
        return self.error <= tolerance and self.stats.forks >= _FEWEST_FORKS


def reveal_of(recipe: Recipe, picture: Stencil, answer: str | None) -> RevealMaze:
    return RevealMaze(*hidden(recipe, picture), None, picture, answer)


def best_of_size(recipe: Recipe, picture: Stencil, answer: str | None) -> RevealMaze | None:
    """The most faithful of a few seeds, if it is faithful enough."""
    tries = min(max(_CELLS_TO_TRY // recipe.cells, _FEWEST_TRIES), _MOST_TRIES)
    tried = []
    with suppress(TooSmallError):
        for seed in islice(seeds_after(recipe.seed), 3 * tries):
            tried.append(reveal_of(replace(recipe, seed=seed), picture, answer))
            if len(tried) >= tries and (answer not in OURS or any(one.is_fair for one in tried)):
                break  # one of ours is known to fit, so it gets more tries
    return min((maze for maze in tried if maze.is_fair), key=lambda m: m.error, default=None)


def framed(recipe: Recipe, picture: Stencil, level: int, page: float) -> Recipe:
    """At the level's size. The picture reaches the sides of its ends, so no stem leads to it."""
    own, spare = picture.width / picture.height, max(_MARGIN, fill_of(picture) / _FULLEST)
    across, also_across = (bool(OUTWARD[side][0]) for side in (recipe.entrance, recipe.exit))
    if across != also_across:
        aspect = own
    elif across:
        aspect = min(own / spare, max(own / _FLATTEST, 1))
    else:
        aspect = max(own * spare, min(page, 1))
    rows = max(2, round(math.sqrt(CELLS[level] / aspect)))
    return replace(recipe, cols=max(2, round(CELLS[level] / rows)), rows=rows)
