"""Effort, against cases worked by hand from docs/maintainers/difficulty.md.

Cells of a square grid are numbered along its rows.
"""

from itertools import pairwise

import numpy as np
import pytest

from mazeprint.engine.effort import effort_of
from mazeprint.engine.solver import survey
from mazeprint.frozen.tilings import TILINGS


def effort(cols, rows, route, *branches, tunnels=()):
    grid = TILINGS["square"].grid(cols, rows)
    passages = np.array([pair for way in (route, *branches) for pair in pairwise(way)])
    tunnels = np.array([(*tunnel, 0) for tunnel in tunnels], int).reshape(-1, 4)
    return effort_of(grid, survey(len(grid), passages, route[0], route[-1]), tunnels)


def test_a_corridor_costs_its_cells_and_its_turns():
    assert effort(5, 1, [0, 1, 2, 3, 4]) == 5
    assert effort(3, 3, [0, 1, 2, 5, 4, 3, 6, 7, 8]) == 9 + 4


def test_a_short_branch_costs_a_look():
    assert effort(3, 4, [0, 1, 2], [1, 4, 7, 10]) == 3 + 0.5


def test_a_long_branch_is_walked_by_chance():
    # Five of its eight cells are beyond a glance. It leaves at right angles to the exit, and the
    # route heads straight for that, so the chance is 0.5 - 0.45 / 2.
    branch = [1, 4, 7, 10, 13, 16, 19, 22, 25]
    assert effort(3, 9, [0, 1, 2], branch) == pytest.approx(3 + 0.5 + 0.275 * 2 * 5, abs=0.051)


def test_a_branch_that_points_at_the_exit_tempts_more():
    # The same, with the route and the branch trading directions: 0.5 + 0.45 / 2.
    route, branch = [0, 1, 3, 5, 7, 9, 11, 13, 12], [0, 2, 4, 6, 8, 10]
    assert effort(2, 7, route, branch) == pytest.approx(9 + 2 + 0.5 + 0.725 * 2 * 2, abs=0.051)


@pytest.mark.parametrize(
    ("route", "other", "expected"), [([3, 5], [1, 4, 7], 2 + 2), ([1, 4, 7], [3, 5], 3 + 2)]
)
def test_a_crossing_costs_two_steps_under_or_over(route, other, expected):
    assert effort(3, 3, route, other, tunnels=[(3, 5, 4)]) == expected
