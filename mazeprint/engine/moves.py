"""The route through a puzzle whose rule is a set of moves, and the wrong moves that leave it."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazeprint.engine.effort import chances_of_going_wrong
from mazeprint.engine.maze import CarvedMaze
from mazeprint.frozen.arrays import Ints
from mazeprint.frozen.moves import Moves, backwards, shortest_way, steps_from


class WrongMove(NamedTuple):
    place: int  # along the route, from which it is made
    cell: int  # that it goes to
    chance: float  # that a solver tries it before the right one


class MazeOfMoves(CarvedMaze):
    @property
    def moves(self) -> Moves:
        """Its kind's rule."""
        raise NotImplementedError

    @cached_property
    def route(self) -> Ints:
        steps_left = steps_from(self.exit.cell, backwards(self.moves))
        return np.array(shortest_way(self.entrance.cell, self.moves, steps_left))

    @cached_property
    def wrong_moves(self) -> list[WrongMove]:
        route = self.route.tolist()
        choices = [
            (place, fork, right, wrong)
            for place, (fork, right) in enumerate(pairwise(route))
            for wrong in self.moves[fork]
            if wrong not in route
        ]
        places, forks, rights, wrongs = np.array(choices, int).reshape(-1, 4).T
        chances = chances_of_going_wrong(self.grid, forks, rights, wrongs, self.exit.cell)
        return list(map(WrongMove, places.tolist(), wrongs.tolist(), chances.tolist()))

    def moves_up_to(self, cells: Ints) -> Moves:
        """The moves, but with none from those cells."""
        ends = set(cells.tolist())
        return [[] if cell in ends else others for cell, others in enumerate(self.moves)]
