"""How hard a maze is: a computed estimate, not tested on children.

docs/maintainers/difficulty.md explains it.
"""

from bisect import bisect
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mazeprint.engine.points import as_points
from mazeprint.engine.solver import Survey
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.frozen.grid import Grid

_LOOK = 0.5  # the cost of looking into a branch, in steps
_CROSSING = 2  # the cost of seeing which way goes on, at a bridge
_PULL = 0.45  # how far the direction of the exit tilts an even choice at a fork
_LOOP_SHARE = 0.1  # a branch that rejoins need not be searched to its end, nor backed out of

# The effort in the middle of each level's band, from level 1 to level 10.
EFFORTS = (24, 41, 67, 107, 168, 262, 406, 628, 970, 1500)
_BAND_EDGES = [(easier * harder) ** 0.5 for easier, harder in pairwise(EFFORTS)]


@dataclass(frozen=True)
class Stats:
    route_length: int
    turns: int
    forks: int
    dead_ends: int
    effort: float
    level: int


def level_of(effort: float) -> int:
    return 1 + bisect(_BAND_EDGES, effort)


def effort_of(grid: Grid, survey: Survey, tunnels: Ints) -> float:
    """Steps along the route, its quarter turns and crossings, and the steps likely to be wasted."""
    route = as_points(grid.centres(survey.route))
    steps = np.diff(route)
    quarter_turns = np.abs(np.angle(steps[1:] / steps[:-1])).sum() / (np.pi / 2)

    forks, rights = survey.route[survey.forks], survey.route[survey.forks + 1]
    taken = chances_of_going_wrong(grid, forks, rights, survey.heads, survey.route[-1])
    there_and_back = 2 * survey.unseen * np.where(survey.rejoins, _LOOP_SHARE, 1)
    wasted = (_LOOK + taken * there_and_back).sum()
    crossings = _crossings_on(survey.route, tunnels) if len(tunnels) else 0
    return round(float(len(route) + quarter_turns + _CROSSING * crossings + wasted), 1)


def chances_of_going_wrong(
    grid: Grid, forks: Ints, rights: Ints, wrongs: Ints, exit: int
) -> Floats:
    """At each fork: an even chance, tilted to whichever next cell is more in line with the exit."""
    fork, right, wrong = (as_points(grid.centres(cells)) for cells in (forks, rights, wrongs))
    to_exit = as_points(grid.centres(np.array([exit]))) - fork
    right, wrong = (np.cos(np.angle((onward - fork) / to_exit)) for onward in (right, wrong))
    return np.asarray(0.5 + _PULL * (wrong - right) / 2)


def _crossings_on(route: Ints, tunnels: Ints) -> int:
    """Count the bridges passed over or under. A route with both ends of a tunnel takes it."""
    on_route = np.isin(tunnels[:, :3], route)
    return int(on_route[:, 2].sum() + on_route[:, :2].all(axis=1).sum())
