"""A clock face, as children learn to read it."""

import cmath
import math

import numpy as np

from mazeprint.boxes import Box
from mazeprint.layout import paths
from mazeprint.layout.icons import centred
from mazeprint.layout.items import BLACK, WHITE, Ink, Item, Text
from mazeprint.layout.look import FINEST_LINE
from mazeprint.typeset.fonts import Style
from mazeprint.typeset.shaping import shape

# In radii.
_RIM, _HUB, _NUMERAL = 0.045, 0.065, 0.235
_HOUR_HAND, _MINUTE_HAND = (0.42, 0.085), (0.6, 0.05)  # length and weight
_TICKS, _HOUR_TICKS, _NUMERALS = 0.92, 0.88, 0.735  # how far out they begin, or stand
_FOR_MINUTES = 7.5  # millimetres of radius, under which their ticks would run together


def clock_face(time: str, space: Box, style: Style, least: float) -> list[Item]:
    """A small one has only 12, 3, 6 and 9, or no numerals, since none is under the `least` size."""
    radius, (x, y) = min(space.width, space.height) / 2, space.centre
    hour, minute = map(int, time.split(":"))

    def at(turns: float, reach: float) -> tuple[float, float]:
        point = cmath.rect(reach * radius, math.tau * (turns - 0.25))
        return x + point.real, y + point.imag

    def spokes(turns: list[float], start: float, stop: float, weight: float) -> Ink:
        lines = np.array([(*at(turn, start), *at(turn, stop)) for turn in turns])
        return Ink(paths.segments(lines), None, BLACK, max(FINEST_LINE, weight * radius))

    rim = max(FINEST_LINE, _RIM * radius)
    items: list[Item] = [Ink(paths.circle(x, y, radius - rim / 2), WHITE, BLACK, rim)]
    if radius >= _FOR_MINUTES:
        items.append(spokes([n / 60 for n in range(60) if n % 5], _TICKS, 1 - _RIM, 0))
    items.append(spokes([n / 12 for n in range(12)], _HOUR_TICKS, 1 - _RIM, 0.035))
    size = max(_NUMERAL * radius, least)
    every = 1 if size < 0.28 * radius else 3 if size < 0.42 * radius else 13
    for number in range(every, 13, every):
        numeral = Text(shape(str(number), style), 0, 0, size)
        items.append(
            centred(numeral, *at(number / 12, _NUMERALS + _NUMERAL / 2 - size / radius / 2))
        )
    items.append(spokes([(hour + minute / 60) / 12], 0, *_HOUR_HAND))
    items.append(spokes([minute / 60], 0, *_MINUTE_HAND))
    return [*items, Ink(paths.circle(x, y, _HUB * radius), BLACK)]
