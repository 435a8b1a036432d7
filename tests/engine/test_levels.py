from itertools import pairwise
from math import dist

import numpy as np
import pytest

import mazeprint
from mazeprint.engine import levels
from mazeprint.engine.effort import effort_of
from mazeprint.engine.solver import survey
from tests.graphs import neighbours

KINDS = [
    {},
    {"grid": "hex"},
    {"grid": "triangle"},
    {"grid": "circle"},
    {"algorithm": "prim"},
    {"algorithm": "backtracker"},
    {"weave": 50},
]


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_levels_are_met_and_climb(kind):
    mazes = [mazeprint.generate(level=level, seed=11, **kind) for level in range(1, 11)]
    assert [maze.stats.level for maze in mazes] == list(range(1, 11))
    assert all(easier.stats.effort < harder.stats.effort for easier, harder in pairwise(mazes))
    assert not any(maze.notes for maze in mazes)


def test_no_level_gives_the_route_away():
    for seed in range(40):
        maze = mazeprint.generate(level=1 + seed % 3, seed=seed)
        straight = dist(maze.cells[maze.entrance], maze.cells[maze.exit])
        assert len(maze.route) > 1.3 * straight
        assert maze.stats.turns >= 4


def reach(maze):
    cells = np.array(maze.cells) @ (1, 1j)
    return (abs(cells[:, None] - cells[maze.route]).min(axis=1) <= len(cells) ** 0.5 / 4).mean()


@pytest.mark.parametrize("kind", [*KINDS[:4], {"shape": "heart"}], ids=str)
def test_routes_use_the_whole_maze_and_are_no_easier_backwards(kind):
    mazes = [mazeprint.generate(level=1 + seed % 6, seed=seed, **kind) for seed in range(18)]
    reaches = list(map(reach, mazes))
    assert np.median(reaches) >= 0.88 and min(reaches) >= 0.75
    for maze in mazes:
        back = survey(len(maze.cells), np.array(maze.passages), maze.exit, maze.entrance)
        assert effort_of(maze._carved.grid, back, ()) >= 2 / 3 * maze.stats.effort


def test_division_is_ragged_from_level_7_unless_asked():
    asked = [{"level": 6}, {"level": 7}, {"size": 40}, {"level": 7, "algorithm": "division"}]
    used = [mazeprint.generate(seed=1, **options).algorithm for options in asked]
    assert used == ["division", "division-ragged", "division", "division"]


def test_ragged_division_leaves_no_long_wall():
    def longest_inner_wall(maze):
        inner = [w for w in maze.walls if (w[0] + w[2]) % 50 and (w[1] + w[3]) % 58]
        return max(abs(x2 - x1) + abs(y2 - y1) for x1, y1, x2, y2 in inner)

    options = {"size": "25x29", "algorithm": "division-ragged"}
    mazes = (mazeprint.generate(seed=seed, **options) for seed in range(15))
    assert np.median(list(map(longest_inner_wall, mazes))) <= 0.4 * 25


def test_a_level_fills_the_page_it_is_meant_for():
    def extent(**page):
        return max(mazeprint.generate(level=6, seed=1, **page).cells)

    assert extent()[0] < extent()[1]
    assert extent(landscape=True)[0] > 1.5 * extent(landscape=True)[1]
    assert 24 <= len(mazeprint.generate(level=1, seed=1).cells) <= 42


def test_a_level_out_of_reach_stops_and_says_so(monkeypatch):
    tries, build = [], levels.carve
    monkeypatch.setattr(levels, "carve", lambda *given: tries.append(1) or build(*given))
    maze = mazeprint.generate(level=10, loops=100, algorithm="prim", grid="hex", seed=1)
    assert len(tries) <= 48
    assert maze.stats.level < 10
    assert f"nearest found is level {maze.stats.level}" in maze.notes[0]


def test_stats_are_what_the_format_says():
    maze = mazeprint.generate(size="14x11", seed=8)
    near, cells = neighbours(maze), [maze.cells[cell] for cell in maze.route]
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(cells)]
    dead_ends = {cell for cell, ways in enumerate(near) if len(ways) == 1} - {
        maze.entrance,
        maze.exit,
    }
    assert maze.stats.route_length == len(maze.route)
    assert maze.stats.turns == sum(one != other for one, other in pairwise(steps))
    assert maze.stats.forks == sum(bool(set(near[cell]) - set(maze.route)) for cell in maze.route)
    assert maze.stats.dead_ends == len(dead_ends)


def test_a_level_far_out_of_reach_is_given_up_early(monkeypatch):
    tries, carve = [], levels.carve
    monkeypatch.setattr(levels, "carve", lambda *given: tries.append(1) or carve(*given))
    mazeprint.book(count=4, level=10, loops=100, algorithm="prim", seed=1)
    assert len(tries) <= 4 * 16
