"""A maze with bypasses, in which items decide which way is right."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from mazeprint.engine.maze import carving_of
from mazeprint.engine.sizing import Silhouette
from mazeprint.engine.solver import GLANCE, Survey, survey
from mazeprint.engine.twists import TwistedMaze
from mazeprint.frozen.arrays import Flags
from mazeprint.frozen.bypasses import Cells, with_bypasses
from mazeprint.frozen.graph import spanning_forest
from mazeprint.frozen.recipe import Recipe
from mazeprint.frozen.weaving import passages_of

_FEWEST_ITEMS, _MOST_ITEMS = 3, 16
_ENOUGH = 0.8


def bypasses_for(cells: float) -> int:
    return min(max(round(0.62 * math.sqrt(cells)), _FEWEST_ITEMS), _MOST_ITEMS)


@dataclass(frozen=True, eq=False)
class ItemMaze(TwistedMaze):
    items: list[int]  # their cells
    perfect: Flags  # the edges that were open before the bypasses, which hold the one right way

    @staticmethod
    def guarded(route: Cells, bypasses: list[Cells], /) -> list[Cells]:
        """Its kind's `Guarded`."""
        raise NotImplementedError

    @classmethod
    def of(cls, recipe: Recipe, silhouette: Silhouette | None, given: str | None) -> Self:
        perfect = carving_of(recipe, silhouette)
        carving, items = with_bypasses(perfect, cls.guarded)
        return cls(*carving, silhouette, given, items, perfect.open)

    @cached_property
    def _survey(self) -> Survey:
        passages = passages_of(self.grid, self.perfect, self.tunnels)
        return survey(len(self.grid), passages, self.entrance.cell, self.exit.cell)

    @cached_property
    def surveys(self) -> list[Survey]:
        """The wrong ways as the rule leaves them: each ends at a hazard, or back on the route."""
        route, place = self.route, np.full(len(self.grid), -1)
        place[route] = np.arange(len(route))
        is_free = (place < 0) & ~np.isin(np.arange(len(self.grid)), self.items)
        _, part = spanning_forest(len(self.grid), self.passages[is_free[self.passages].all(axis=1)])
        both_ways = np.vstack([self.passages, self.passages[:, ::-1]])
        forks, heads = both_ways[(place[both_ways[:, 0]] >= 0) & (place[both_ways[:, 1]] < 0)].T
        forks, heads = forks[forks != route[-1]], heads[forks != route[-1]]
        ways_in = np.bincount(part[heads], minlength=len(part))[part[heads]]
        unseen = np.maximum(np.bincount(part)[part[heads]] // ways_in - GLANCE, 0)
        return [Survey(route, place[forks], heads, unseen, np.zeros(len(heads), bool))]

    @property
    def is_fair(self) -> bool:
        return len(self.items) >= _FEWEST_ITEMS and super().is_fair and self.has_a_short_cut

    @property
    def blemishes(self) -> float:
        """The items should be about as many as were asked for, and all over the page."""
        too_few = max(0, _ENOUGH - len(self.items) / self.recipe.variant)
        spread = self.grid.centres(np.array(self.items)).std(axis=0)
        usual = self.grid.centres(slice(None)).std(axis=0)
        return super().blemishes + too_few + 2 * max(0, _ENOUGH - float((spread / usual).min()))

    @property
    def stops(self) -> list[list[int]]:
        return [[cell] for cell in self.items]

    @property
    def fields(self) -> dict[str, Any]:
        return {"items": self.items}
