"""The route through a puzzle whose rule is a set of moves, and what its wrong moves cost."""

from itertools import pairwise
from typing import NamedTuple

from mazeprint.frozen.moves import Moves, backwards, shortest_way, steps_from

_TAKEN = 0.5  # the chance of a wrong move, since nothing shows which is right
_DOUBLING = 60  # moves: on a route of this length, each costs twice as much


class Solution(NamedTuple):
    route: list[int]
    detours: list[int]  # per wrong move from the route: the moves that it wastes

    @property
    def effort(self) -> float:
        """In moves. The longer the way, the harder it is to remember what was tried."""
        return (len(self.route) + _TAKEN * sum(self.detours)) * (1 + len(self.route) / _DOUBLING)


def solve(moves: Moves, start: int, finish: int) -> Solution:
    """A wrong move wastes one for each new cell that it leads to, and then the way back."""
    steps_left = steps_from(finish, backwards(moves))
    route = shortest_way(start, moves, steps_left)
    seen, detours = set(route), []
    for before, (cell, right) in zip([start, *route], pairwise(route), strict=False):
        for wrong in (other for other in moves[cell] if other not in (before, right)):
            way_back = steps_left[wrong] - steps_left[right]
            detours.append(_explore(wrong, moves, seen) + way_back)
    return Solution(route, detours)


def _explore(first: int, moves: Moves, seen: set[int]) -> int:
    """Add all that the first cell leads to, and count those that are new."""
    waiting, before = [first], len(seen)
    for cell in waiting:
        if cell not in seen:
            seen.add(cell)
            waiting += moves[cell]
    return len(seen) - before
