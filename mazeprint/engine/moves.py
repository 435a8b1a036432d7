"""The route through a puzzle whose rule is a set of moves, and the wrong moves that leave it."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazeprint.engine.effort import chances_of_going_wrong
from mazeprint.frozen.grid import Grid
from mazeprint.frozen.moves import Moves, backwards, shortest_way, steps_from


class WrongMove(NamedTuple):
    place: int  # along the route, from which it is made
    cell: int  # that it goes to
    chance: float  # that a solver tries it before the right one


class Solution(NamedTuple):
    route: list[int]
    wrong_moves: list[WrongMove]


def solve(grid: Grid, moves: Moves, start: int, finish: int) -> Solution:
    route = shortest_way(start, moves, steps_from(finish, backwards(moves)))
    on_route = set(route)
    choices = [
        (place, fork, right, wrong)
        for place, (fork, right) in enumerate(pairwise(route))
        for wrong in moves[fork]
        if wrong not in on_route
    ]
    places, forks, rights, wrongs = np.array(choices, int).reshape(-1, 4).T
    chances = chances_of_going_wrong(grid, forks, rights, wrongs, finish)
    return Solution(route, list(map(WrongMove, places.tolist(), wrongs.tolist(), chances.tolist())))


def ending_at(cells: list[int], moves: Moves) -> Moves:
    """The moves, but with none from those cells."""
    ends = set(cells)
    return [[] if cell in ends else others for cell, others in enumerate(moves)]
