"""What the colour of a mark says about the end that it stands for."""

import colorsys
from collections.abc import Sequence

USUAL_COLORS = {"green", "red"}  # of a start and a finish
_PALEST = 0.15  # the least saturation of a colour
# The last degree of each hue.
_HUES = (
    (20, "red"),
    (45, "orange"),
    (70, "yellow"),
    (185, "green"),
    (260, "blue"),
    (330, "purple"),
    (360, "red"),
)


def color_name(channels: Sequence[float]) -> str:
    """Of red, green and blue, on any scale."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*channels)
    if saturation < _PALEST:
        return "grey"
    return next(name for last, name in _HUES if 360 * hue <= last)
