"""Choosing two gates far apart, so that the route crosses the figure."""

from functools import lru_cache

import numpy as np

from mazeprint.frozen.arrays import Ints
from mazeprint.frozen.chance import Purpose, draw
from mazeprint.frozen.grid import Grid
from mazeprint.frozen.openings import ANYWHERE, CENTER, OUTWARD, Opening, TooSmallError, room_door
from mazeprint.frozen.smooth.canvas import CELL
from mazeprint.frozen.smooth.clipping import Clipping

_FAR, _FAR_ENOUGH = 80, 65  # percent of the longest way


def choose_gates(
    clipping: Clipping, entrance: str, exit: str, seed: int
) -> tuple[Opening, Opening]:
    grid = clipping.grid

    def opening(side: str, away_from: Opening | None, turn: int) -> Opening:
        if side == CENTER:
            return Opening(side, len(grid) - 1, room_door(grid, seed))
        edges = grid.border[_gates_on(side, clipping, is_shared=entrance == exit)]
        if away_from and away_from.side != CENTER:
            edges = _far_from(away_from.edge, edges, grid)
        if not len(edges):
            raise TooSmallError("side_too_short_for_openings", "exit", side=side)
        return _opening(side, _pick(edges, seed, turn), grid)

    if entrance == exit == ANYWHERE:
        one, other = (_opening(ANYWHERE, edge, grid) for edge in _ends_of_figure(clipping, seed))
        # The start is the end that the eye meets first.
        *_, width, height = clipping.frame
        is_first = (grid.sites[one.cell] - grid.sites[other.cell]) @ (2 * height, 3 * width) < 0
        return (one, other) if is_first else (other, one)
    start = opening(entrance, None, 0)
    return start, opening(exit, start, 1)


def _opening(side: str, edge: int, grid: Grid) -> Opening:
    return Opening(side, int(grid.pairs[edge, 0]), edge)


def _pick(edges: Ints, seed: int, turn: int) -> int:
    return int(edges[draw(seed, Purpose.OPENING, turn) % len(edges)])


def _ends_of_figure(clipping: Clipping, seed: int) -> tuple[int, int]:
    """Gates that spare the page are preferred, if they are nearly as far apart as others."""
    grid = clipping.grid

    def ends_among(edges: Ints) -> tuple[int, int]:
        """Far from any gate is one end, and far from that is the other."""
        one = _pick(_far_from(_pick(edges, seed, 3), edges, grid), seed, 0)
        return one, _pick(_far_from(one, edges, grid), seed, 1)

    def apart(one: int, other: int) -> int:
        return int(_distances(one, grid)[grid.pairs[other, 0]])

    furthest, sparing = ends_among(grid.border), grid.border[sparing_the_page(clipping)]
    if len(set(grid.pairs[sparing, 0].tolist())) < 2:
        return furthest
    preferred = ends_among(sparing)
    return preferred if 100 * apart(*preferred) >= _FAR_ENOUGH * apart(*furthest) else furthest


def _gates_on(side: str, clipping: Clipping, is_shared: bool) -> Ints:
    """Those that face a side: for one opening, within a cell of the furthest that does."""
    if side == ANYWHERE:
        return np.arange(len(clipping.gates))
    facing = np.flatnonzero(np.array([gate.heading for gate in clipping.gates]) @ OUTWARD[side] > 0)
    if not len(facing):  # a roof or a mane covers that side, so take what is nearest to it
        facing = np.arange(len(clipping.gates))
    reach = np.array([gate.mouth for gate in clipping.gates])[facing] @ OUTWARD[side]
    return facing if is_shared else np.asarray(facing[reach >= reach.max() - CELL])


def sparing_the_page(clipping: Clipping) -> Ints:
    """The gates whose marks take nothing from the width of an upright page."""
    left, _, width, height = clipping.frame
    margin = max(0, (2 * height // 3 - width) // 2)  # a tall figure leaves some
    x = np.array([gate.clearing[0] + gate.heading[0] * width // 6 for gate in clipping.gates])
    return np.flatnonzero((left - margin <= x) & (x <= left + width + margin))


def _far_from(edge: int, edges: Ints, grid: Grid) -> Ints:
    apart = _distances(edge, grid)[grid.pairs[edges, 0]]
    return np.asarray(edges[(apart > 0) & (100 * apart >= _FAR * apart.max(initial=0))])


@lru_cache(maxsize=128)
def _distances(edge: int, grid: Grid) -> Ints:
    """From a gate to each cell: on foot with no walls in the way, plus as the crow flies."""
    start = int(grid.pairs[edge, 0])
    (first, neighbour, _), steps, reached = grid.neighbours, [-1] * len(grid), [start]
    steps[start] = 0
    for cell in reached:
        for other in neighbour[first[cell] : first[cell + 1]]:
            if steps[other] < 0:
                steps[other] = steps[cell] + 1
                reached.append(other)
    return np.asarray(CELL * np.array(steps) + abs(grid.sites - grid.sites[start]).max(axis=1))
