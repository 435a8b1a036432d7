"""The key of a photograph is its maze alone, straightened, on white."""

import numpy as np
import pytest
from scipy import ndimage

import mazeprint
from tests.ink import pieces, raster, texts
from tests.pictured_mazes import Look, drawn, ours
from tests.scans import spoiled

pytestmark = pytest.mark.slow


def key_of(puzzle, condition, seed):
    """The pixels of its bare key: all, the walls and the route."""
    solution = mazeprint.solve(spoiled(puzzle, condition, seed).file)
    pixels = raster(mazeprint.worksheet(solution, key="only", bare=True).to_bytes()).astype(int)
    route = pixels[..., 0] - pixels[..., 1] > 100
    return pixels, (pixels.max(axis=2) < 110) & ~route, route


def cropped(walls):
    (top, left), (bottom, right) = np.percentile(np.argwhere(walls), (0, 100), axis=0).astype(int)
    return walls[top : bottom + 1, left : right + 1]


@pytest.mark.parametrize(("condition", "seed"), [("angled", 1), ("bad light", 2), ("scan", 3)])
def test_a_square_maze_is_squared_up(condition, seed):
    pixels, walls, route = key_of(drawn(Look(4, 26, 60), seed, 12, 10), condition, seed)
    assert np.mean(pixels.min(axis=2) > 240) > 0.7
    maze = cropped(walls)
    rim = len(maze) // 50
    sides = maze[:rim], maze[-rim:], maze.T[:rim], maze.T[-rim:]
    assert all(side.any(axis=0).mean() > 0.85 for side in sides)
    assert 1.0 < len(maze) / len(maze.T) < 1.4  # it is 1.2, but a tilt hides some of the height
    assert pieces(route) == 1
    labels, _ = ndimage.label(walls)
    is_dust = (np.bincount(labels.ravel()) < 50)[labels]
    assert not (ndimage.binary_dilation(route, iterations=2) & walls & ~is_dust).any()


def test_a_round_maze_is_straightened_by_its_sheet():
    puzzle = ours(mazeprint.generate(grid="circle", size=6, seed=1), paper="a5")
    maze = cropped(key_of(puzzle, "angled", 2)[1])
    rows, cols = np.nonzero(maze)
    away = np.hypot(rows / len(maze) - 0.5, cols / len(maze.T) - 0.5)
    assert 0.8 < len(maze) / len(maze.T) < 1.2
    assert np.percentile(away, 98) < 0.52


def test_it_says_that_it_is_a_key_and_has_none_of_the_pages_own_text():
    puzzle = ours(mazeprint.generate(size=8, seed=1), paper="a5")
    solution = mazeprint.solve(spoiled(puzzle, "bad light", 1).file)
    assert "Answer key" in texts(mazeprint.worksheet(solution, key="only").to_bytes())[0]
    assert pieces(key_of(puzzle, "bad light", 1)[1]) <= 4  # two walls, and at most two arrows
