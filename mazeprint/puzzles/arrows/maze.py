"""A maze with one-way streets."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from mazeprint.engine.levels import blemishes
from mazeprint.engine.maze import carve, carving_of
from mazeprint.engine.moves import MazeOfMoves
from mazeprint.engine.sizing import Silhouette
from mazeprint.engine.twists import Scale, TwistedMaze
from mazeprint.frozen.moves import NEVER, Moves, both_ways, steps_from
from mazeprint.frozen.recipe import Recipe
from mazeprint.puzzles.arrows.frozen.streets import Step, with_one_way_streets

_FEWEST_WRONG_TURNS = 3
_OFF_LENGTH, _BLEMISHED = 0.25, 0.5  # the most of each at which a maze is worth its streets
_PACE = 1.4  # steps to a cell, for reading the arrows
_DOUBLING = 60  # cells: on so long a route, remembering what was tried doubles the effort


@dataclass(frozen=True, eq=False)
class ArrowMaze(MazeOfMoves, TwistedMaze):
    arrows: list[Step]

    scale = Scale(73, 0.71, {3: 22, 4: 30, 5: 40, 6: 52, 7: 67, 8: 86, 9: 110, 10: 138})

    @classmethod
    def of(cls, recipe: Recipe, silhouette: Silhouette | None, given: str | None) -> Self:
        carving, arrows = with_one_way_streets(carving_of(recipe, silhouette))
        return cls(*carving, silhouette, given, arrows)

    @classmethod
    def may_suit(cls, recipe: Recipe, silhouette: Silhouette | None, level: int) -> bool:
        """Its route is that of the perfect maze."""
        perfect = carve(recipe, silhouette)
        off = abs(math.log(len(perfect.route) / cls.scale.routes[level]))
        return off < _OFF_LENGTH and blemishes(perfect) < _BLEMISHED

    @cached_property
    def moves(self) -> Moves:
        moves = both_ways(len(self.grid), self.passages.tolist())
        for tail, tip in self.arrows:
            moves[tip].remove(tail)
        return moves

    @cached_property
    def effort(self) -> float:
        """A cell off the route is walked unless every wrong turn that leads to it is avoided."""
        route = self.route
        off_route, avoided = self.moves_up_to(route), np.ones(len(self.grid))
        for _, cell, chance in self.wrong_moves:
            avoided[np.array(steps_from(cell, off_route)) != NEVER] *= 1 - chance
        avoided[route] = 0
        return round(float(_PACE * (1 - avoided).sum() * (1 + len(route) / _DOUBLING)), 1)

    @property
    def is_fair(self) -> bool:
        return len(self.wrong_moves) >= _FEWEST_WRONG_TURNS and self.has_a_short_cut

    @property
    def fields(self) -> dict[str, Any]:
        return {"one_way": list(map(list, self.arrows))}
