"""How large a maze can be in a box, and how heavy its lines then are."""

from typing import NamedTuple

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.openings import OUTWARD
from mazeprint.layout.items import Box
from mazeprint.layout.look import FINEST_LINE, Look
from mazeprint.layout.maze.figure import Footprint
from mazeprint.layout.maze.marks import Marks

_THICKEST_WALL, _THICKEST_ROUTE = 1.5, 4.0


class Slot(NamedTuple):
    """The place of one maze on a page."""

    space: Box
    marks: Marks
    look: Look


class Fit(NamedTuple):
    scale: float  # millimetres to a unit of the figure
    wall: float
    route: float
    corridor: float
    maze: Box
    spare_height: float

    @property
    def finest(self) -> float:
        """The thinnest line on its key."""
        return min(self.wall, self.route)


def fit(footprint: Footprint, slot: Slot) -> Fit:
    box, marks, look = slot

    def scale_in(space: Box) -> float:
        return max(0, min(space.width / footprint.width, space.height / footprint.height))

    roughly = footprint.corridor * scale_in(_clear_of_marks(box, footprint, marks, 0))
    wall = look.wall_width or _wall_for(roughly)
    space = _clear_of_marks(box, footprint, marks, roughly).grown(-wall / 2)
    scale = scale_in(space)
    if look.wall_width and 0 < roughly < wall / 0.6:
        raise InputError(
            f"it would fill the corridors; use {0.45 * roughly:.2g}mm or less", "wall_width"
        )
    if min(space.width, space.height) < 5:
        raise InputError("the margins and text leave no space for the maze; use less of either")
    x, y = space.centre
    across, down = scale * footprint.width / 2, scale * footprint.height / 2
    maze = Box(x - across, y - down, x + across, y + down)
    corridor = scale * footprint.corridor
    route = _route_for(corridor, wall, look)
    return Fit(scale, wall, route, corridor, maze, space.height - maze.height)


def _clear_of_marks(box: Box, footprint: Footprint, marks: Marks, corridor: float) -> Box:
    depths = dict.fromkeys(OUTWARD, 0.0)
    for side, mark in zip(footprint.sides, marks, strict=False):
        if side is None:
            continue
        depths[side] = max(depths[side], mark.depth(side))
        # An arrow at a corner is wider than a narrow corridor.
        for flank in ("top", "bottom") if OUTWARD[side][0] else ("left", "right"):
            depths[flank] = max(depths[flank], mark.overhang(side) - 0.45 * corridor)
    return box.inset(**depths)


def _wall_for(corridor: float) -> float:
    return min(max(corridor / 8, FINEST_LINE), _THICKEST_WALL, corridor / 4)


def _route_for(corridor: float, wall: float, look: Look) -> float:
    # Narrow corridors are filled more, or the route would pass for a wall in grey.
    share = float(np.interp(corridor, (3, 7), (0.54, 0.38)))
    return min(share * (corridor - wall), _THICKEST_ROUTE * look.zoom)
