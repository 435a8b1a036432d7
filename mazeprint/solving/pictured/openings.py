"""The openings in a maze's outer wall."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.messages import Message
from mazeprint.solving.pictured.floor_plan import FloorPlan
from mazeprint.solving.pictured.pixels import EIGHT_WAYS, grown

_MOST_OPENINGS = 50
# These are in corridor radii.
_WIDEST_OPENING = 5.5
_NARROWEST_OPENING = 0.6  # from its middle to a wall


class FloorEnd(NamedTuple):
    pixel: Ints
    why: Message
    lead: Floats | None = None  # where the line goes on to, beyond the floor
    is_wide: bool = False  # of an opening, as where a wall is lost
    is_narrow: bool = False  # as a crack is
    color: str | None = None

    def radii_from(self, point: Floats | Ints, plan: FloorPlan) -> float:
        return float(np.hypot(*(self.pixel - point)) / plan.radii[tuple(self.pixel)])


def openings_of(plan: FloorPlan, floor: Flags) -> list[FloorEnd]:
    """Where the floor meets the outside; those at the top and left first."""
    meeting = floor & grown(plan.outside, 1)
    near, count = ndimage.label(grown(meeting, int(plan.radius / 2)), EIGHT_WAYS)
    pixels = np.argwhere(meeting)
    shore = np.argwhere(plan.away & grown(~plan.away, 1))
    openings = []
    for number in range(1, min(count, _MOST_OPENINGS) + 1):
        own = pixels[near[tuple(pixels.T)] == number]
        pixel = _nearest(own, own.mean(axis=0))
        out = _nearest(shore, pixel) - pixel
        radius = plan.radii[tuple(pixel)]
        is_narrow = plan.clearance[tuple(own.T)].max() < _NARROWEST_OPENING
        is_wide = np.hypot(*np.ptp(own, axis=0)) > _WIDEST_OPENING * radius
        lead = pixel + out * radius / np.hypot(*out)
        openings.append(FloorEnd(pixel, Message("end_at_opening"), lead, is_wide, is_narrow))
    return in_reading_order(openings, plan)


def _nearest(pixels: Ints, point: Floats | Ints) -> Ints:
    return np.asarray(pixels[np.square(pixels - point).sum(axis=1).argmin()])


def in_reading_order(ends: list[FloorEnd], plan: FloorPlan) -> list[FloorEnd]:
    middle = np.array(plan.long_walls.shape) / 2

    def lateness(end: FloorEnd) -> tuple[bool, float]:
        off_centre = (end.pixel - middle) / middle
        is_bottom_or_right = off_centre[abs(off_centre).argmax()] > 0
        return bool(is_bottom_or_right), float(off_centre[0])

    return sorted(ends, key=lateness)
