"""What the puzzles with a twist have in common on the page."""

from collections.abc import Iterable

from mazeprint.errors import InputError
from mazeprint.layout import paths
from mazeprint.layout.colors import paler
from mazeprint.layout.icons import stamp_in
from mazeprint.layout.items import WHITE, Group, Ink, Item, Stamp
from mazeprint.layout.look import FINEST_LINE
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.layout.maze.figure import Spot

_SMALLEST_ITEM = 3.0  # millimetres across; a smaller one prints as a blot
_SHADE = 0.2  # of the accent, or of black
_FILLS = 0.96  # of its stop


def check_items(radius: float) -> None:
    """Refuse stops of this radius in millimetres, if they are too small for a picture."""
    if 2 * radius < _SMALLEST_ITEM:
        raise InputError("items_too_small", millimetres=_SMALLEST_ITEM)


def stamped(emoji: str, spot: Spot, drawing: Drawing, share: float = _FILLS) -> Stamp:
    return stamp_in(spot.at, share * spot.radius, emoji, drawing.paint, drawing.slot.look)


def shaded(drawing: Drawing) -> list[Item]:
    """A disc at each stop, where its picture would otherwise be lost among the lines of walls."""
    if drawing.figure.scene or drawing.figure.roads:
        return []
    discs = paths.joined(*(paths.circle(*at, radius) for at, radius in sorted(drawing.stops)))
    return [Group("stops", (Ink(discs, paler(drawing.slot.look.colored, _SHADE)),))]


def items_at_stops(drawing: Drawing, usual: str, share: float = _FILLS) -> Group:
    """The page's item, or the usual one on a page with no captions."""
    (item,) = drawing.slot.icons.items or (usual,)
    return Group("items", tuple(stamped(item, stop, drawing, share) for stop in drawing.stops))


def ringed(stops: Iterable[Spot], drawing: Drawing) -> Ink:
    """On a key: white discs that the route runs into, so that what is on them stays clear."""
    width = max(FINEST_LINE, 0.3 * drawing.fit.route)
    discs = paths.joined(*(paths.circle(*at, radius - width / 2) for at, radius in stops))
    return Ink(discs, WHITE, drawing.route_color, width)
