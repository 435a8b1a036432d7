"""Tells the scenery alongside a road from the things that stand in it."""

import numpy as np

from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.copies import RADIUS

# In pixels, once the maze is scaled.
VERGE = 4  # from the floor to a wall
IN_THE_WAY = 12  # from the floor to a small thing
_AHEAD = 18.5  # from the end of the floor to a large one
_STRETCH, _END_ON = 12, 25  # so much of a road looks this narrow only from ahead
_SIGHT = 4 * RADIUS  # all of that is within this

_TINTED = 0.06  # of the walls' darkness; the palest ground is darker
_GROUND = 0.3  # of the floor's area; roads have more ground beside them, and walls have less


def has_ground(shade: Floats, floor: Flags, outside: Flags) -> bool:
    """Whether the corridors are roads, with room for scenery between them."""
    away = imaging.distance_to(floor)
    beside = ~outside & (away > 2 * VERGE) & (away < 2 * RADIUS)
    return bool(np.sum(shade[beside] > _TINTED) > _GROUND * floor.sum())


def are_in_the_road(middles: Floats, floor: Flags) -> bool:
    """Half of these drawings must be, since scenery may stand by a dead end too."""
    return sum(_is_in_the_road(own, floor) for own in middles) >= max(2, len(middles) / 2)


def _is_in_the_road(middle: Floats, floor: Flags) -> bool:
    """Whether a drawing is on the floor, or a road squeezes past it or runs straight at it."""
    top, left = corner = (middle - _SIGHT).astype(int).clip(0)
    floor, middle = floor[top : top + 2 * _SIGHT, left : left + 2 * _SIGHT], middle - corner
    away = imaging.apart_from(middle, floor.shape)
    if not VERGE < (nearest := away[floor].min(initial=_SIGHT)) < _AHEAD:
        return bool(nearest <= VERGE)
    half_width = imaging.distance_to(~floor)[away < nearest + _STRETCH / 2].max()
    if nearest < IN_THE_WAY and half_width <= VERGE:
        return True
    roads = imaging.touching(floor & (away < nearest + _STRETCH), away < nearest + _STRETCH / 4)
    seen = ((road - middle) @ (1, 1j) for road in imaging.pixels_of_each(roads))
    widths = (np.ptp((road / np.sign(min(road, key=abs))).imag) for road in seen)
    return any(width < _END_ON for width in widths)
