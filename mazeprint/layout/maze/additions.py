"""What the puzzles with a twist have in common on the page."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box
from mazeprint.errors import InputError
from mazeprint.layout import paths
from mazeprint.layout.colors import paler
from mazeprint.layout.icons import stamp_in
from mazeprint.layout.items import WHITE, Group, Ink, Item, Stamp
from mazeprint.layout.look import FINEST_LINE, Look
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.layout.maze.figure import Spot
from mazeprint.layout.paths import Point

_SMALLEST_ITEM = 3.0  # millimetres across; a smaller one prints as a blot
_ABOVE_ROW = 3.0  # millimetres on A4
_SHADE = 0.2  # of the accent, or of black
_DEEP_SHADE, _RADII = 0.5, (3, 5.5)  # a small white picture needs more, between these millimetres
_FILLS = 0.96  # of its stop


class PictureNeeds(NamedTuple):
    """Stops that are large enough for a picture, and maybe a row of things under the maze."""

    radius: float  # of the stops
    things: int = 0
    widest: float = 0  # millimetres on A4, from one of the things to the next
    aspect: float = 0  # a thing's height, as a share of that
    has_labels: bool = False

    def pitch(self, space: Box, look: Look) -> float:
        return min(self.widest * look.zoom, space.width / self.things)

    def height_below(self, space: Box, look: Look) -> float:
        return _ABOVE_ROW * look.zoom + self.aspect * self.pitch(space, look) if self.things else 0

    def check(self, scale: float, _look: Look) -> None:
        if 2 * scale * self.radius < _SMALLEST_ITEM:
            raise InputError("items_too_small", millimetres=_SMALLEST_ITEM)

    def row(self, drawing: Drawing) -> tuple[list[Point], float]:
        """The middle of each thing, and their pitch."""
        box = drawing.below
        pitch = self.pitch(box, drawing.slot.look)
        xs = (box.centre[0] + pitch * (n - (self.things - 1) / 2) for n in range(self.things))
        return [(x, box.bottom - self.aspect * pitch / 2) for x in xs], pitch


def stamped(emoji: str, spot: Spot, drawing: Drawing, share: float = _FILLS) -> Stamp:
    return stamp_in(spot.at, share * spot.radius, emoji, drawing.paint, drawing.slot.look)


def shaded(drawing: Drawing) -> list[Item]:
    """A disc at each stop, where its picture would otherwise be lost among the lines of walls."""
    if drawing.figure.scene or drawing.figure.roads or not drawing.fit.has_walls:
        return []
    discs = paths.joined(*(paths.circle(*at, radius) for at, radius in sorted(drawing.stops)))
    look = drawing.slot.look
    is_white = not (look.accent or look.is_small_key or drawing.figure.footprint.has_labels)
    shade = float(np.interp(drawing.stops[0].radius, _RADII, (_DEEP_SHADE, _SHADE)))
    return [Group("stops", (Ink(discs, paler(look.colored, shade if is_white else _SHADE)),))]


def items_at_stops(drawing: Drawing, usual: str, share: float = _FILLS) -> Group:
    """The page's item, or the usual one on a page with no captions."""
    (item,) = drawing.slot.icons.items or (usual,)
    stops = drawing.stops if drawing.fit.has_details else ()
    return Group("items", tuple(stamped(item, stop, drawing, share) for stop in stops))


def ringed(stops: Iterable[Spot], drawing: Drawing) -> Ink:
    """On a key: white discs that the route runs into, so that what is on them stays clear."""
    width = max(FINEST_LINE, 0.3 * drawing.fit.route)
    least = drawing.fit.route / 2 + width  # which still shows on the smallest key
    discs = paths.joined(
        *(paths.circle(*at, max(radius - width / 2, least)) for at, radius in stops)
    )
    return Ink(discs, WHITE, drawing.route_color, width)
