"""Where a maze is entered and left: gaps in the outer wall, or a room in the centre."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.chance import Purpose, draw
from mazeprint.frozen.grid import OUTSIDE, Grid

CENTER = "center"
ANYWHERE = "anywhere"  # on a smooth outline
OUTWARD = {"top": (0, -1), "right": (1, 0), "bottom": (0, 1), "left": (-1, 0)}  # clockwise


class Opening(NamedTuple):
    side: str
    cell: int
    edge: int  # the gap in the outer wall, or the door of the room


class TooSmallError(InputError):
    """The maze needs more cells."""


def choose_openings(grid: Grid, entrance: str, exit: str, seed: int) -> tuple[Opening, Opening]:
    def pick(side: str, edges: Ints, turn: int) -> Opening:
        if side == CENTER:
            return Opening(side, len(grid) - 1, room_door(grid, seed))
        if not len(edges):
            raise TooSmallError("side_too_short_for_openings", "exit", side=side)
        edge = int(edges[draw(seed, Purpose.OPENING, turn) % len(edges)])
        return Opening(side, int(grid.pairs[edge, 0]), edge)

    entries, exits = _outermost(grid, entrance), _outermost(grid, exit)
    if len(set(grid.pairs[exits, 0].tolist())) == 1:
        entries = entries[grid.pairs[entries, 0] != grid.pairs[exits[0], 0]]
    start = pick(entrance, entries, 0)
    exits = exits[grid.pairs[exits, 0] != start.cell]
    if CENTER not in (entrance, exit) and np.dot(OUTWARD[entrance], OUTWARD[exit]) >= 0:
        # Unless the sides face each other, the exit could fall right beside the entrance.
        apart = np.abs(grid.sites[grid.pairs[exits, 0]] - grid.sites[start.cell]).sum(axis=1)
        exits = exits[np.argsort(-apart, kind="stable")[: (len(exits) + 3) // 4]]
    return start, pick(exit, exits, 1)


def room_door(grid: Grid, seed: int) -> int:
    return int(grid.room_edges[draw(seed, Purpose.OPENING, 2) % len(grid.room_edges)])


def _outermost(grid: Grid, side: str) -> Ints:
    """The edges furthest to one side. They face the open page, whatever the shape."""
    if side == CENTER:
        return grid.border[:0]
    middles = (
        grid.segments[grid.border, :2] + grid.segments[grid.border, 2:]
    )  # doubled, to stay whole
    if turn := 2 * grid.lattice.period:
        bearing = list(OUTWARD).index(side) * turn // 4
        off = np.abs((middles[:, 0] - bearing + turn // 2) % turn - turn // 2)
        return np.asarray(grid.border[off <= max(off.min(), turn // 24)])
    reach = middles @ np.array(OUTWARD[side])
    return np.asarray(grid.border[reach == reach.max()])


def with_room(grid: Grid) -> Grid:
    """Merge a cell near the middle with all that touch it, leaving a corridor all the way round."""
    rim = _cells_at(grid, grid.border)
    possible = np.flatnonzero(~touching_cells(grid, rim))
    if not len(possible):
        raise TooSmallError("maze_too_narrow_for_room", "size")
    off = 2 * grid.sites[possible] - grid.sites.min(axis=0) - grid.sites.max(axis=0)
    middle = possible[np.abs(off * grid.lattice.thousandths).sum(axis=1).argmin()]
    room = touching_cells(grid, np.arange(len(grid)) == middle)
    others = np.flatnonzero(~room)
    numbers = np.where(room, len(others), np.cumsum(~room) - 1)
    return replace(grid.renumbered(numbers, np.append(others, middle)), has_room=True)


def touching_cells(grid: Grid, cells: Flags) -> Flags:
    """These cells, and those that share a corner with one."""
    return _cells_at(grid, np.flatnonzero(np.append(cells, False)[grid.pairs].any(axis=1)))


def _cells_at(grid: Grid, edges: Ints) -> Flags:
    """The cells that have an end of one of these edges as a corner."""
    pairs = grid.pairs[np.isin(grid.corners, grid.corners[edges]).any(axis=1)]
    return np.bincount(pairs[pairs != OUTSIDE], minlength=len(grid)) > 0
