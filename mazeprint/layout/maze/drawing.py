"""A figure drawn as large as a box allows. Puzzle and key share one drawing."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Floats
from mazeprint.frozen.openings import OUTWARD
from mazeprint.layout import paths
from mazeprint.layout.items import Box, Group, Ink, Item
from mazeprint.layout.look import FINEST_LINE, Look
from mazeprint.layout.maze.figure import End, Figure, Footprint, Gap, Spot
from mazeprint.layout.maze.marks import ICON, Mark, settle
from mazeprint.options.printing import Captions

NARROWEST_CORRIDOR = 1.5  # millimetres; below it a pencil no longer fits
_THICKEST_WALL, _THICKEST_ROUTE = 1.5, 4.0
_ROUNDING = 0.42  # of a corridor


class Marks(NamedTuple):
    entrance: Mark
    exit: Mark


def marks_of(look: Look, captions: Captions, icon: float = ICON, words: bool = True) -> Marks:
    return Marks(
        Mark(look, look.words.start if words else "", captions.start_icon, icon, True),
        Mark(look, look.words.finish if words else "", captions.finish_icon, icon, False),
    )


class Fit(NamedTuple):
    scale: float  # millimetres to a unit of the figure
    wall: float
    corridor: float
    maze: Box
    spare_height: float


def fit(footprint: Footprint, box: Box, marks: Marks, look: Look) -> Fit:
    def scale_in(space: Box) -> float:
        return max(0, min(space.width / footprint.width, space.height / footprint.height))

    roughly = footprint.corridor * scale_in(_clear_of_marks(box, footprint, marks, 0))
    wall = look.wall_width or _wall_for(roughly)
    space = _clear_of_marks(box, footprint, marks, roughly).grown(-wall / 2)
    scale = scale_in(space)
    if look.wall_width and 0 < roughly < wall / 0.6:
        raise InputError(
            f"it would fill the corridors; use {roughly / 2:.2g}mm or less", "wall_width"
        )
    if min(space.width, space.height) < 5:
        raise InputError("the margins and text leave no room for the maze; use less of either")
    x, y = space.centre
    across, down = scale * footprint.width / 2, scale * footprint.height / 2
    maze = Box(x - across, y - down, x + across, y + down)
    return Fit(scale, wall, scale * footprint.corridor, maze, space.height - maze.height)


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


@dataclass(frozen=True)
class Drawing:
    figure: Figure
    box: Box
    marks: Marks
    look: Look

    @cached_property
    def fit(self) -> Fit:
        return fit(self.figure.footprint, self.box, self.marks, self.look)

    @cached_property
    def puzzle(self) -> tuple[Item, ...]:
        return (Group("walls", tuple(self._walls())), *self._marked_ends)

    @cached_property
    def key(self) -> tuple[Item, ...]:
        return (*self.puzzle, Group("route", (self._route(),)))

    @cached_property
    def _placement(self) -> tuple[float, float, float]:
        scale, maze = self.fit.scale, self.fit.maze
        bounds = self.figure.bounds
        return scale, maze.left - scale * bounds.left, maze.top - scale * bounds.top

    @cached_property
    def _ends(self) -> list[End]:
        scale, x, y = self._placement
        placed: list[End] = []
        for end in self.figure.ends:
            at = (x + scale * end.at[0], y + scale * end.at[1])
            if isinstance(end, Spot):
                placed.append(Spot(at, scale * end.radius - self.fit.wall / 2))
            else:
                placed.append(end._replace(at=at))
        return placed

    def _walls(self) -> list[Item]:
        figure, color = self.figure, self.look.wall_color
        items: list[Item] = []
        if figure.picture:
            items.append(replace(figure.picture, bounds=self.fit.maze))
        if figure.blocks:
            items.append(Ink(figure.blocks.placed(*self._placement), fill=color))
        if figure.walls:
            items.append(Ink(figure.walls.placed(*self._placement), None, color, self.fit.wall))
        return items

    @cached_property
    def _marked_ends(self) -> list[Group]:
        if not self._ends:
            return []
        half_wall = self.fit.wall / 2
        crowding = math.dist(self._ends[0].at, self._ends[1].at)
        choices = [
            [mark.inside(end)]
            if isinstance(end, Spot)
            else mark.arrangements(
                _pushed(end, half_wall), self.fit.maze.grown(half_wall), crowding
            )
            for end, mark in zip(self._ends, self.marks, strict=True)
        ]
        entrance, exit = settle(choices, self.box)
        return [Group("entrance", tuple(entrance)), Group("exit", tuple(exit))]

    def _route(self) -> Ink:
        scale, x, y = self._placement
        wall, corridor = self.fit.wall, self.fit.corridor
        # Narrow corridors are filled more, or the route would pass for a wall in grey.
        share = float(np.interp(corridor, (3, 7), (0.54, 0.38)))
        width = min(share * (corridor - wall), _THICKEST_ROUTE * self.look.zoom)
        points = self.figure.thread * scale + (x, y)
        # Each turn extends the start of the line and reverses it, so two restore its order.
        for end, mark, group in zip(self._ends, self.marks, self._marked_ends, strict=False):
            if isinstance(end, Gap):
                beyond = max(wall / 2 + 0.75 * mark.standoff - width / 2, 0.01)
                points = np.vstack([_pushed(end, beyond).at, points])[::-1]
            else:
                keep_off = [item.bounds.grown(0.8 * width) for item in group.items]
                points = _led_towards(points, end, keep_off)[::-1]
        route = paths.rounded(points, _ROUNDING * corridor)
        return Ink(route, None, self.look.route_color, width)


def _pushed(gap: Gap, by: float) -> Gap:
    (x, y), (dx, dy) = gap.at, gap.outward
    return gap._replace(at=(x + by * dx, y + by * dy))


def _led_towards(points: Floats, spot: Spot, keep_off: list[Box]) -> Floats:
    """Lead the start of a line towards a spot, to stop just short of the mark there."""

    def is_clear(point: Floats) -> bool:
        return not any(box.holds(Box(*point, *point)) for box in keep_off)

    while len(points) > 2 and math.dist(points[0], spot.at) < 0.9 * spot.radius:
        points = points[1:]
    way = list(takewhile(is_clear, np.linspace(points[0], spot.at, 40)))
    return np.vstack([*way[-1:], points])
