"""A maze with several heroes, each of which can reach one goal."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from mazeprint.engine.levels import detour_of
from mazeprint.engine.maze import carving_of
from mazeprint.engine.sizing import Silhouette
from mazeprint.engine.solver import Survey, survey
from mazeprint.engine.twists import TwistedMaze
from mazeprint.frozen.arrays import Ints
from mazeprint.frozen.graph import degrees
from mazeprint.frozen.openings import Opening
from mazeprint.frozen.recipe import Recipe
from mazeprint.puzzles.match.frozen.roads import Leg, with_heroes

_SHORTEST_ROUTE = 6  # cells
_WINDING = 1.5  # the least that a route should be of the straight line
_EVEN = 0.5  # the least that the shortest route should be of the longest


@dataclass(frozen=True, eq=False)
class MatchMaze(TwistedMaze):
    legs: list[Leg]

    @classmethod
    def of(cls, recipe: Recipe, silhouette: Silhouette | None, given: str | None) -> Self:
        whole = carving_of(replace(recipe, scene=None), silhouette)  # with no plots in its corners
        carving, legs = with_heroes(
            whole._replace(recipe=replace(whole.recipe, scene=recipe.scene))
        )
        return cls(*carving, silhouette, given, legs)

    @property
    def openings(self) -> tuple[Opening, ...]:
        return ()

    @property
    def stops(self) -> list[tuple[int, ...]]:
        """Each hero's room, and then its goal's."""
        return [room for leg in self.legs for room in (leg.hero, leg.goal)]

    @cached_property
    def doors(self) -> Ints:
        """Without the open edges within a room, which no road runs through."""
        doors = super().doors
        return doors[~np.isin(self.grid.pairs[doors], self.stops).all(axis=1)]

    @cached_property
    def surveys(self) -> list[Survey]:
        return [survey(len(self.grid), self.passages, leg.start, leg.finish) for leg in self.legs]

    @property
    def routes(self) -> list[Ints]:
        return [one.route for one in self.surveys]

    @staticmethod
    def may_be_fair(_recipe: Recipe) -> bool:
        return True

    @property
    def is_fair(self) -> bool:
        """Each hero has a choice to make."""
        ways = degrees(len(self.grid), self.passages)
        return all(len(route) >= _SHORTEST_ROUTE and ways[route].max() > 2 for route in self.routes)

    @property
    def blemishes(self) -> float:
        lengths = sorted(map(len, self.routes))
        winding = min(detour_of(self.grid, route) for route in self.routes)
        uneven = max(0, _EVEN - lengths[0] / lengths[-1])
        return super().blemishes + 2 * uneven + max(0, _WINDING - winding)

    @property
    def fields(self) -> dict[str, Any]:
        return {"routes": [route.tolist() for route in self.routes]}
