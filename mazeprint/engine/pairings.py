"""The routes that one set of walls would have with different openings.

A pairing is a number, held in the ID, that chooses the entrance and the exit. Trying all of them
is far quicker than carving as many mazes.
"""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from mazeprint.engine.maze import CarvedMaze, carve
from mazeprint.engine.solver import parents
from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.build import openings_of
from mazeprint.frozen.chance import Purpose, draw
from mazeprint.frozen.grid import Grid
from mazeprint.frozen.openings import CENTER, Opening, TooSmallError
from mazeprint.frozen.recipe import PAIRINGS, Recipe

if TYPE_CHECKING:
    from mazeprint.frozen.smooth.clipping import Clipping

_SHORTLIST = 6  # routes of one maze
_WINDING_TRIES = 100
SHORT_SEEDS = 2**24  # these take fewer bits of an ID, which leaves space for a pairing
_ROWS_AT_ONCE = 256


def with_pairing(maze: CarvedMaze, pairing: int) -> CarvedMaze:
    return carve(replace(maze.recipe, pairing=pairing, check_bits=None), maze.silhouette)


def routes_by_pairing(maze: CarvedMaze, length: float) -> list[tuple[int, int, float]]:
    """The pairing, length and reach of the routes that are nearest to that length."""
    pairings, routes = _routes(maze)
    lengths = np.count_nonzero(routes, axis=1) + 1 + maze.grid.has_room
    nearest = abs(np.log(lengths / length)).argsort(kind="stable")[:_SHORTLIST]
    return [(int(pairings[n]), int(lengths[n]), reach_of(maze.grid, routes[n])) for n in nearest]


def most_winding(recipe: Recipe) -> CarvedMaze:
    """Of many small mazes and their pairings, the one with the longest route."""

    def longest(key: int) -> tuple[int, int, int]:
        seed = draw(recipe.seed, Purpose.CANDIDATE, key) % SHORT_SEEDS
        pairings, routes = _routes(carve(replace(recipe, seed=seed)))
        lengths = np.count_nonzero(routes, axis=1)
        return int(lengths.max()), seed, int(pairings[lengths.argmax()])

    _, seed, pairing = max(map(longest, range(_WINDING_TRIES)))
    return carve(replace(recipe, seed=seed, pairing=pairing))


def _routes(maze: CarvedMaze) -> tuple[Ints, Flags]:
    """The pairings, and which cells are on each one's route. With loops it is only some route."""
    pairings, cells, ends = _distinct_pairings(
        replace(maze.recipe, seed=0, check_bits=None), maze.grid, maze.clipping
    )
    root = maze.grid.corridor_cells // 2
    parent = parents(len(maze.grid), maze.passages, root)
    to_root = np.zeros((len(cells), len(maze.grid)), bool)
    for way, cell in zip(to_root, cells, strict=True):
        trail = [cell]
        while cell != root:
            trail.append(cell := parent[cell])
        way[trail] = True
    # Two ways to the root differ in the route between their ends, less the cell where they meet.
    return pairings, to_root[ends[:, 0]] ^ to_root[ends[:, 1]]


@lru_cache(maxsize=32)
def _distinct_pairings(
    recipe: Recipe, grid: Grid, clipping: "Clipping | None"
) -> tuple[Ints, list[int], Ints]:
    """The pairings that differ, the cells at their ends, and each one's two places among those."""

    def cell_at(end: Opening) -> int:
        """The opening's cell, or for the room the cell outside its door."""
        return int(grid.pairs[end.edge].min()) if end.side == CENTER else end.cell

    found: dict[tuple[int, ...], int] = {}
    for pairing in range(1, PAIRINGS):
        with suppress(TooSmallError):  # this entrance leaves the exit no place
            ends = openings_of(replace(recipe, pairing=pairing), grid, clipping)
            found.setdefault(tuple(map(cell_at, ends)), pairing)
    cells, places = np.unique(list(found), return_inverse=True)
    return np.array(list(found.values())), cells.tolist(), places.reshape(-1, 2)


def reach_of(grid: Grid, route: Ints | Flags) -> float:
    """The share of the maze's cells that lie near its route. The rest are only texture."""
    near_any = np.bitwise_or.reduce(_near(grid)[route])
    return np.count_nonzero(np.unpackbits(near_any)) / len(grid)


@lru_cache(maxsize=12)
def _near(grid: Grid) -> Ints:
    """Per cell, a bit for each cell within sqrt(n) / 4 cell widths, in a maze of n cells."""
    x, y = grid.centres(slice(None)).astype(np.float32).T
    some = (slice(first, first + _ROWS_AT_ONCE) for first in range(0, len(grid), _ROWS_AT_ONCE))
    squares = ((x[rows, None] - x) ** 2 + (y[rows, None] - y) ** 2 for rows in some)
    return np.vstack([np.packbits(square <= len(grid) / 16, axis=1) for square in squares])
