"""Where the heroes and the goals stand: each in a room of one cell, or of several in a large maze.

The heroes are in a row along the entrance's side. The goals are in a row towards the far side, but
off the rim. So roads can pass behind them, and reach them in any order without a bridge.
"""

from bisect import bisect
from collections import defaultdict
from functools import lru_cache

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.build import Carving, NoPuzzleError, whole_cells
from mazeprint.frozen.chance import Purpose, draw
from mazeprint.frozen.grid import Grid
from mazeprint.frozen.openings import OUTWARD, touching_cells

Room = tuple[int, ...]

# The cells for each hero from which a room is all those round a corner, and all round a cell.
_LARGER_FROM = {"square": (30, 100), "hex": (55, 55), "triangle": (40, 130), "circle": (40, 130)}
_TWO_LANES_FROM = 45  # and from which two roads can pass between a goal and the rim
# In percent of the way across the maze, and of the way to its far side.
_GOALS_SPAN, _GOALS_DEPTH, _STAGGER = 90, 58, 24


def rooms_of(maze: Carving, pairs: int) -> tuple[list[Room], list[Room]]:
    """The heroes' and the goals', each in their order along the row."""
    grid, recipe = maze.grid, maze.recipe
    rooms = _possible_rooms(grid, bisect(_LARGER_FROM[recipe.grid], len(grid) // pairs))
    places = _places(grid, recipe.entrance)
    middles = places[rooms].sum(axis=1) // rooms.shape[1]
    blocked, (_, top), (_, depth) = ~whole_cells(maze), places.min(axis=0), np.ptp(places, axis=0)

    def nearest(x: int, y: int, *keep_off: Flags) -> Room:
        """It keeps off the first of those that leaves it a place."""
        choices = (np.flatnonzero(~(blocked | cells)[rooms].any(axis=1)) for cells in keep_off)
        if (free := next(filter(len, choices), None)) is None:
            raise NoPuzzleError
        room = rooms[free[((middles[free] - (x, y)) ** 2).sum(axis=1).argmin()]]
        blocked[touching_cells(grid, np.isin(np.arange(len(grid)), room))] = True
        return tuple(room.tolist())

    def spread(xs: Ints, place: int, percent: int) -> int:
        """That place in a row, which takes so much of the span of these."""
        share = 50 + percent * (2 * place + 1 - pairs) // (2 * pairs)
        return int(xs.min() + np.ptp(xs) * share // 100)

    heroes = [nearest(spread(places[:, 0], place, 100), top, blocked) for place in range(pairs)]
    goals, rim = [], rim_of(grid)
    keep_off = [touching_cells(grid, rim), rim] if len(grid) >= _TWO_LANES_FROM * pairs else [rim]
    for place in range(pairs):
        y = top + depth * (_GOALS_DEPTH + draw(recipe.seed, Purpose.ROOM, place) % _STAGGER) // 100
        below = places[places[:, 1] >= y, 0]  # a shape may be narrower there
        goals.append(nearest(spread(below, place, _GOALS_SPAN), y, *keep_off))
    for row in (heroes, goals):
        row.sort(key=lambda room: places[list(room), 0].sum())
    return heroes, goals


@lru_cache(maxsize=16)
def rim_of(grid: Grid) -> Flags:
    """The cells that lack a neighbour, which most others have."""
    near = np.diff(grid.neighbours.first)
    on_rim = np.append(near < np.bincount(near).argmax(), [True] * grid.has_room).astype(bool)
    on_rim[grid.pairs[grid.border, 0]] = True
    return on_rim


@lru_cache(maxsize=16)
def _possible_rooms(grid: Grid, size: int) -> Ints:
    """The rooms of that size, from 0 to 2, which have the commonest number of cells."""
    beside = defaultdict[int, list[int]](list)  # by corner: both cells of each edge that ends there
    for edge in grid.inner.tolist():
        for corner in grid.corners[edge].tolist():
            beside[corner] += grid.pairs[edge].tolist()
    rings = [set(cells) for cells in beside.values() if len(cells) == 2 * len(set(cells))]
    touching = defaultdict[int, set[int]](set)
    for ring in rings:
        for cell in ring:
            touching[cell] |= ring
    rooms = ([{cell} for cell in range(grid.corridor_cells)], rings, [*touching.values()])[size]
    usual = int(np.bincount([len(room) for room in rooms], minlength=2)[1:].argmax()) + 1
    return np.array([sorted(room) for room in rooms if len(room) == usual], int).reshape(-1, usual)


def _places(grid: Grid, entrance: str) -> Ints:
    """Each cell's centre in whole numbers: along the entrance's side, and away from it."""
    places = grid.sites.astype(np.int64) * grid.lattice.thousandths
    if period := grid.lattice.period:
        angle, radius = grid.sites.astype(np.int64).T
        degrees = 360 * angle // period
        places = np.column_stack([radius * _sine(degrees), -radius * _sine(degrees + 90)])
    x, y = OUTWARD.get(entrance, OUTWARD["top"])
    return np.column_stack([places @ (abs(y), abs(x)), places @ (-x, -y)])


def _sine(degrees: Ints) -> Ints:
    """In thousandths, by Bhaskara's formula."""
    product = degrees % 180 * (180 - degrees % 180)
    return np.asarray(4000 * product // (40500 - product) * (1 - degrees // 180 % 2 * 2))
