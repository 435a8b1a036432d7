from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import chisquare

import mazeprint
from mazeprint.engine.maze import carve
from mazeprint.frozen.chance import _mix
from mazeprint.frozen.ids import from_id
from tests.graphs import check_graph, neighbours
from tests.test_invariants import ALGORITHMS, FLAT


def test_the_hash_is_splitmix64():
    assert _mix(0x9E3779B97F4A7C15) == 0xE220A8397B1DCDAF  # its first output from a state of 0


@given(
    st.sampled_from(FLAT),
    st.sampled_from(ALGORITHMS),
    st.integers(1, 14),
    st.integers(1, 14),
    st.integers(0, 2**32 - 1),
)
def test_any_small_maze_is_perfect(grid, algorithm, cols, rows, seed):
    assume(
        cols * rows > 1
        and (grid == "square" or (algorithm != "division-classic" and min(cols, rows) > 1))
    )
    maze = mazeprint.generate(grid=grid, algorithm=algorithm, size=(cols, rows), seed=seed)
    assert len(maze.cells) == cols * rows
    check_graph(maze)


@pytest.mark.parametrize("size", ["2x2", "1x2", "2x1", "1x30000", "30000x1", "2x30000", "300x300"])
def test_extreme_sizes_need_no_recursion(size):
    check_graph(mazeprint.generate(size=size, seed=1))


@pytest.mark.slow
def test_the_largest_maze():
    maze = mazeprint.generate(size=2000, seed=1)
    assert len(maze._carved.passages) == 4_000_000 - 1
    assert len(maze.route) >= 2000
    with pytest.raises(mazeprint.InputError, match="4,000,000"):
        mazeprint.generate(size="2001x2000")


@pytest.mark.parametrize(
    ("algorithm", "least", "most"),
    [
        ("division", 23, 27.6),
        ("division-classic", 15, 20),
        ("backtracker", 9, 11),
        ("kruskal", 29, 31.5),
        ("prim", 34.5, 37),
        ("wilson", 28, 30.5),
    ],
)
def test_share_of_dead_ends(algorithm, least, most):
    mazes = [mazeprint.generate(size=80, algorithm=algorithm, seed=seed) for seed in range(4)]
    dead_ends = sum(len(near) == 1 for maze in mazes for near in neighbours(maze))
    assert least <= 100 * dead_ends / (4 * 80 * 80) <= most


def test_wilson_makes_all_192_small_mazes_equally_often():
    recipe = from_id(mazeprint.generate(size=3, algorithm="wilson", seed=0).id)
    mazes = (carve(replace(recipe, seed=seed)) for seed in range(3000))
    seen = Counter(maze.passages.tobytes() for maze in mazes)
    assert len(seen) == 192
    assert chisquare(list(seen.values())).pvalue > 0.01


def test_classic_division_starts_with_an_upright_wall():
    for seed in range(10):
        maze = mazeprint.generate(size="6x30", algorithm="division-classic", seed=seed)
        crossings = Counter(maze.cells[a][0] for a, b in maze.passages if b == a + 1)
        assert 1 in crossings.values()


def test_walls_are_merged_and_agree_with_passages():
    maze = mazeprint.generate(size="9x7", seed=3)
    assert (
        sum(abs(x2 - x1) + abs(y2 - y1) for x1, y1, x2, y2 in maze.walls) == 9 * 8 + 10 * 7 - 62 - 2
    )
    for one, other in combinations(maze.walls, 2):
        in_line = (one[0] == one[2]) == (other[0] == other[2])
        assert not (in_line and (one[2:] == other[:2] or other[2:] == one[:2]))


@pytest.mark.parametrize("percent", [10, 50, 100])
def test_loops_open_that_share_of_dead_ends(percent):
    before, after = (
        mazeprint.generate(size=40, seed=4, loops=n).stats.dead_ends for n in (0, percent)
    )
    assert after == pytest.approx(before * (1 - percent / 100), abs=2)


def test_openings_are_on_the_sides_asked_for_and_vary():
    gaps = [mazeprint.generate(size="9x7", seed=seed).gaps for seed in range(40)]
    assert {(entrance[1], exit[1]) for entrance, exit in gaps} == {(0, 7)}
    assert len({entrance[0] for entrance, _ in gaps}) == 9
    entrance, exit = mazeprint.generate(size="9x7", entrance="right").gaps
    assert (entrance[0], entrance[2], exit[0], exit[2]) == (9, 9, 0, 0)
