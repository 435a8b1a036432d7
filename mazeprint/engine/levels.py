"""Finding a maze of a given level, by trying candidates and steering their size."""

import math
from bisect import insort
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np

from mazeprint.engine.effort import EFFORTS, level_of
from mazeprint.engine.maze import CarvedMaze, carve
from mazeprint.engine.pairings import SHORT_SEEDS, reach_of, routes_by_pairing, with_pairing
from mazeprint.engine.sizing import (
    Silhouette,
    at_least,
    cells_in,
    cells_within,
    is_big_enough,
    sized,
)
from mazeprint.frozen.arrays import Ints
from mazeprint.frozen.build import grid_of
from mazeprint.frozen.chance import Purpose, draw
from mazeprint.frozen.grid import Grid
from mazeprint.frozen.openings import ANYWHERE, CENTER
from mazeprint.frozen.recipe import Recipe

# From level 1 to level 10: the cells to start from, and the length of route to aim for.
CELLS = (25, 52, 95, 165, 270, 430, 690, 1100, 1740, 2760)
ROUTES = (14, 22, 33, 46, 64, 87, 119, 161, 218, 295)
# An algorithm's routes are longer or shorter than these, by this power of the effort.
_WINDING = {"backtracker": 0.15, "prim": -0.12, "kruskal": -0.03, "wilson": -0.03}
RAGGED_FROM = 7  # the level at which a long straight wall with one gap would be a giveaway
STORIES = 48  # a multiple of the number that any setting has, and of the riddles
_MAX_GROWTH = 2  # times a level's cells; beyond that its corridors would not suit its solvers

_BATCH, _MAX_BATCHES = 4, 12
_BATCHES_TO_A_CLIPPING = 3  # a new size of a smooth shape takes far longer than a batch
_FINALISTS = 3  # of a candidate's pairings, which have their effort worked out
_TOLERANCE, _TOLERANCE_STEP = 0.12, 0.01  # the error allowed, and its rise with each candidate
_SLACK = 1.2  # the size stays while it is within this factor of the right one
_HEADROOM = 1.6  # how much harder than the best of a batch a later candidate may yet be
_DETOUR = 1.3  # a route under this many times the straight line is a giveaway
_MIN_TURNS = 4
_GOOD_REACH, _LEAST_REACH = 0.9, 0.75
_SCENE_REACH = 0.08  # how much less will do in a scene
_SCENE_ROADS = 0.66  # the share of its cells that should have a road
_SIDE_GATE_ERROR = 0.15  # for each opening at the side of a picture
_TO_ICON = 0.14  # of a picture's longer side: from a gate to the middle of its icon
_LEAST_BACKWARDS = 2 / 3  # of the effort forwards


class _Target(NamedTuple):
    """What a level aims for."""

    level: int
    effort: float
    route: float

    def route_error(self, length: int, reach: float) -> float:
        """The part of a candidate's error that is known without working out its effort."""
        return abs(math.log(length / self.route)) + _unvisited(reach)


class _Candidate(NamedTuple):
    error: float  # how far it is from the target
    maze: CarvedMaze


def maze_at_level(
    recipe: Recipe,
    silhouette: Silhouette | None,
    level: int,
    aspect: float,
    effort: float | None = None,
    most_cells: float = math.inf,
) -> CarvedMaze:
    """Search for a maze of this level, from the recipe's seed. The recipe's size is ignored.

    The effort to aim for is by default the middle of the level. `most_cells` limits the whole grid.
    """
    target, usual = _target(level, recipe.algorithm, effort or EFFORTS[level - 1]), CELLS[level - 1]
    most: float = usual * (1 if recipe.scene and level == 1 else _MAX_GROWTH)  # for a fat crayon
    most = min(most, cells_within(most_cells, recipe, silhouette))
    cells = min(usual, most)
    suitable_sizes: list[float] = []
    candidates: list[_Candidate] = []  # the best first
    for batch in range(_MAX_BATCHES):
        base = at_least(recipe, silhouette, cells, aspect)
        tried: list[CarvedMaze] = []
        for turn in range(batch * _BATCH, (batch + 1) * _BATCH):
            seed = draw(recipe.seed, Purpose.CANDIDATE, level << 16 | turn) % SHORT_SEEDS
            seed = with_story(seed, recipe.seed) if recipe.scene else seed
            # A large scene is slow to carve, and has only one pairing.
            tolerance = _TOLERANCE + _TOLERANCE_STEP * turn * (level if recipe.scene else 1)
            for maze in _finalists(carve(replace(base, seed=seed), silhouette), target, tolerance):
                tried.append(maze)
                insort(candidates, _Candidate(_error(maze, target), maze), key=attrgetter("error"))
                if found := _best(candidates, tolerance):
                    return found
        if cells == most and not recipe.scene and _is_hopeless(tried, level):
            break
        # Effort grows about as the cells do, so each try says what size would have been right.
        made = cells_in(base, silhouette) if base.is_smooth else len(tried[0].grid)
        suitable_sizes += [made * target.effort / maze.effort for maze in tried]
        suitable = geometric_mean(suitable_sizes)
        may_change = not base.is_smooth or (batch + 1) % _BATCHES_TO_A_CLIPPING == 0
        if may_change and not 1 / _SLACK < suitable / cells < _SLACK:
            cells = min(max(suitable, CELLS[0] / _SLACK), most)
    if recipe.scene:  # whose long wrong turnings may all be near its start, and easy backwards
        return min(candidates, key=lambda one: one.error + forks_at_its_arrow(one.maze)).maze
    return _best(candidates, math.inf) or candidates[0].maze


def with_story(seed: int, story: int) -> int:
    """A seed near this one whose remainder, which picks a scene's story, is that of the other."""
    return max(seed - seed % STORIES - STORIES, 0) + story % STORIES


def _target(level: int, algorithm: str, effort: float) -> _Target:
    winding = (effort / EFFORTS[0]) ** _WINDING.get(algorithm, 0)
    return _Target(level, effort, ROUTES[level - 1] * winding)


def _finalists(carved: CarvedMaze, target: _Target, tolerance: float) -> Iterator[CarvedMaze]:
    """These walls with their best pairing of openings, and with any other within the tolerance."""
    if carved.recipe.scene:  # whose ends are in its plots
        yield carved
        return
    options = sorted(
        (target.route_error(length, reach), pairing)
        for pairing, length, reach in routes_by_pairing(carved, target.route)
    )
    for rank, (route_error, pairing) in enumerate(options[:_FINALISTS]):
        if rank == 0 or route_error < tolerance:
            yield with_pairing(carved, pairing)


def _error(maze: CarvedMaze, target: _Target) -> float:
    """How far the maze is from the target. A wrong level outweighs all else."""
    off_length = abs(math.log(len(maze.route) / target.route))
    error = off_length / (2 if maze.recipe.scene else 1) + blemishes(maze)
    error += abs(math.log(maze.effort / target.effort))
    return error + (10 if level_of(maze.effort) != target.level else 0)


def blemishes(maze: CarvedMaze) -> float:
    """How poor a page the maze makes, whatever its level. Nought is best."""
    route = np.concatenate(maze.routes)
    if not maze.recipe.scene:
        gates = _SIDE_GATE_ERROR * _gates_at_the_sides(maze) + _gates_are_crowded(maze)
        return _unvisited(reach_of(maze.grid, route)) + gates
    # A scene has no pairings to choose from, so less is asked of its route. It must look full.
    whole, as_key = grid_of(maze.recipe, None), (1, 2**16)  # its distances are worked out once
    on_route = np.isin(whole.sites @ as_key, maze.grid.sites[route] @ as_key)
    bare = max(0, _SCENE_ROADS - len(np.unique(maze.passages)) / maze.recipe.cells)
    return _unvisited(reach_of(whole, on_route) + _SCENE_REACH) / 2 + 2 * bare


def _unvisited(reach: float) -> float:
    return 3 * max(0, _GOOD_REACH - reach) + (1 if reach < _LEAST_REACH else 0)


def forks_at_its_arrow(maze: CarvedMaze) -> bool:
    """A scene's arrow lies on its first cell, where it could point down a wrong road."""
    return bool(maze.recipe.scene and np.count_nonzero(maze.passages == maze.entrance.cell) > 1)


def _best(candidates: list[_Candidate], tolerance: float) -> CarvedMaze | None:
    """The best candidate that plays fair. That check is last, as it solves the maze again."""
    near = (maze for error, maze in candidates if error <= tolerance)
    return next(
        (maze for maze in near if not (forks_at_its_arrow(maze) or _is_giveaway(maze))), None
    )


def is_outgrown(maze: CarvedMaze, level: int) -> bool:
    """Whether the maze had to be larger than its level's usual size, to show its shape."""
    usual, silhouette = CELLS[level - 1], maze.silhouette
    return (
        silhouette is not None
        and (maze.stats.level > level or (len(maze.grid) > 1.3 * usual and not silhouette.art))
        and not is_big_enough(sized(maze.recipe, silhouette, usual, 1), silhouette)
    )


def _is_hopeless(largest: list[CarvedMaze], level: int) -> bool:
    """Whether mazes of the largest size fall so far short that more tries would be wasted."""
    return all(level_of(_HEADROOM * maze.effort) < level for maze in largest)


def _gates_at_the_sides(maze: CarvedMaze) -> int:
    """Count the openings whose icons would make a picture smaller on its page."""
    if not maze.clipping or maze.recipe.entrance != ANYWHERE:
        return 0
    from mazeprint.frozen.smooth.gates import gates_within_width

    within = maze.grid.border[gates_within_width(maze.clipping)]
    return sum(end.edge not in within for end in maze.openings if end.side != CENTER)


def _gates_are_crowded(maze: CarvedMaze) -> bool:
    """Whether the two icons of a smooth outline would be in each other's way."""
    if not (maze.clipping and maze.openings) or maze.recipe.has_room:
        return False
    side, icons = max(maze.clipping.frame[2:]), []
    for end in (maze.entrance, maze.exit):
        _, outward, mouth, _, _ = maze.clipping.gates[end.edge - len(maze.grid.pairs)]
        icons.append(np.add(mouth, np.multiply(outward, _TO_ICON * side / math.hypot(*outward))))
    return bool(math.dist(*icons) < 1.6 * _TO_ICON * side)


def _is_giveaway(maze: CarvedMaze) -> bool:
    """Whether the route is nearly straight, has no choices, or is easy from the exit."""
    return (
        detour_of(maze.grid, maze.route) < _DETOUR
        or maze.stats.turns < _MIN_TURNS
        or maze.stats.forks < 2
        or maze.effort_backwards < _LEAST_BACKWARDS * maze.effort
    )


def detour_of(grid: Grid, route: Ints) -> float:
    """How many times as long as the straight line the route is."""
    # Every second cell, so that a staircase counts as the straight line that it looks like.
    points = grid.centres(np.append(route[:-1:2], route[-1])).tolist()
    return sum(map(math.dist, points[:-1], points[1:])) / math.dist(points[0], points[-1])
