"""Finding a maze of a given level, by trying candidates and steering their size."""

import math
from dataclasses import replace
from statistics import geometric_mean

import numpy as np

from mazeprint.engine.effort import EFFORTS, level_of
from mazeprint.engine.maze import CarvedMaze, carve
from mazeprint.engine.showing import Silhouette
from mazeprint.engine.sizing import at_least, cells_in, is_big_enough, sized
from mazeprint.frozen.chance import SEEDS, Purpose, draw
from mazeprint.frozen.recipe import Recipe

# From level 1 to level 10: the cells to start from, and the length of route to aim for.
CELLS = (30, 56, 99, 165, 270, 430, 690, 1100, 1740, 2760)
ROUTES = (13, 20, 28, 39, 53, 72, 97, 130, 175, 235)
_MAX_GROWTH = 2  # times a level's cells; beyond that its corridors would not suit its solvers

_BATCH, _MAX_BATCHES = 4, 12
_PATIENCE = 0.04  # how much further off the mark a maze may be, with each batch tried
_SLACK = 1.25  # the size stays while it is within this factor of the right one
_LUCK = 1.6  # how much harder than the best of a batch a later candidate may yet be
_DETOUR = 1.3  # a route under this many times the straight line is a giveaway
_MIN_TURNS = 4
_REACH = 0.88
_SHORT_SEEDS = 2**24  # they save the ID what its smooth outline adds


def maze_at_level(
    recipe: Recipe, silhouette: Silhouette | None, level: int, aspect: float
) -> CarvedMaze:
    """The recipe's size is ignored, and its seed yields the seeds of the candidates."""
    usual = CELLS[level - 1]
    cells: float = usual
    suitable_sizes: list[float] = []
    best: list[CarvedMaze] = []
    seeds_below = _SHORT_SEEDS if recipe.is_smooth else SEEDS
    for batch in range(_MAX_BATCHES):
        base = at_least(recipe, silhouette, cells, aspect)
        keys = [level << 16 | batch * _BATCH + turn for turn in range(_BATCH)]
        seeds = [draw(recipe.seed, Purpose.CANDIDATE, key) % seeds_below for key in keys]
        tried = [carve(replace(base, seed=seed), silhouette) for seed in seeds]
        best = [min(best + tried, key=lambda maze: _miss(maze, level))]
        if _miss(best[0], level) <= _PATIENCE * (batch + 1):
            break
        if cells == usual * _MAX_GROWTH and _is_hopeless(tried, level):
            break
        # Effort grows about as the cells do, so each try says what size would have been right.
        made = cells_in(base, silhouette) if base.is_smooth else len(tried[0].grid)
        suitable_sizes += [made * EFFORTS[level - 1] / maze.stats.effort for maze in tried]
        suitable = geometric_mean(suitable_sizes)
        if not 1 / _SLACK < suitable / cells < _SLACK:
            cells = min(max(suitable, CELLS[0] / _SLACK), usual * _MAX_GROWTH)
    return best[0]


def is_outgrown(maze: CarvedMaze, level: int) -> bool:
    """Whether the maze has more cells than its level would, so that its shape shows."""
    usual, silhouette = CELLS[level - 1], maze.silhouette
    return (
        silhouette is not None
        and (maze.stats.level > level or (len(maze.grid) > 1.3 * usual and not silhouette.art))
        and not is_big_enough(sized(maze.recipe, silhouette, usual, 1), silhouette)
    )


def _is_hopeless(largest: list[CarvedMaze], level: int) -> bool:
    """Whether mazes of the largest size fall so far short that more tries would be wasted."""
    return all(level_of(_LUCK * maze.stats.effort) < level for maze in largest)


def _miss(maze: CarvedMaze, level: int) -> float:
    """How far a maze is from the level's mark. No near miss makes up for a fault."""
    stats = maze.stats
    faults = (2 if _is_giveaway(maze) else 0) + (1 if stats.level != level else 0)
    effort = abs(math.log(stats.effort / EFFORTS[level - 1]))
    route = abs(math.log(stats.route_length / ROUTES[level - 1]))
    unvisited = max(0, _REACH - maze.reach) if maze.recipe.is_smooth else 0
    return 10 * faults + effort + route + 3 * unvisited


def _is_giveaway(maze: CarvedMaze) -> bool:
    """Whether the route can be seen without solving: nearly straight, or with no choices."""
    # Every second cell, so that a staircase counts as the straight line that it looks like.
    points = maze.grid.centres(np.append(maze.route[:-1:2], maze.route[-1]))
    walked = sum(map(math.dist, points[:-1].tolist(), points[1:].tolist()))
    return (
        walked < _DETOUR * math.dist(points[0], points[-1])
        or maze.stats.turns < _MIN_TURNS
        or maze.stats.forks < 2
    )
