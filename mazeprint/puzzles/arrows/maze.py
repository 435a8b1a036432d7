"""A maze with one-way streets."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from mazeprint.engine.maze import carving_of
from mazeprint.engine.moves import Solution, solve
from mazeprint.engine.sizing import Silhouette
from mazeprint.engine.twists import Scale, TwistedMaze
from mazeprint.frozen.arrays import Ints
from mazeprint.frozen.moves import both_ways
from mazeprint.frozen.recipe import Recipe
from mazeprint.puzzles.arrows.frozen.streets import Step, with_one_way_streets

_FEWEST_WRONG_TURNS = 2


@dataclass(frozen=True, eq=False)
class ArrowMaze(TwistedMaze):
    arrows: list[Step]

    scale = Scale(75, 0.68, {3: 21, 4: 29, 5: 40, 6: 53, 7: 70, 8: 91, 9: 117, 10: 150})

    @classmethod
    def of(cls, recipe: Recipe, silhouette: Silhouette | None, given: str | None) -> Self:
        carving, arrows = with_one_way_streets(carving_of(recipe, silhouette))
        return cls(*carving, silhouette, given, arrows)

    @cached_property
    def _solution(self) -> Solution:
        moves = both_ways(len(self.grid), self.passages.tolist())
        for tail, tip in self.arrows:
            moves[tip].remove(tail)
        return solve(moves, self.entrance.cell, self.exit.cell)

    @cached_property
    def route(self) -> Ints:
        return np.array(self._solution.route)

    @cached_property
    def effort(self) -> float:
        return round(self._solution.effort, 1)

    @property
    def is_fair(self) -> bool:
        return len(self._solution.detours) >= _FEWEST_WRONG_TURNS and self.has_a_short_cut

    @property
    def fields(self) -> dict[str, Any]:
        return {"one_way": list(map(list, self.arrows))}
