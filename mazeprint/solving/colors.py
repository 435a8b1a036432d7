"""Names colours, so that a coloured mark can be taken for the start or the finish."""

import colorsys
from collections.abc import Sequence

USUAL_COLORS = {"green", "red"}  # of a start and a finish
_LEAST_SATURATION = 0.15  # anything paler is grey
# Each hue, with the angle in degrees at which it ends.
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
    """The name of an RGB colour's hue, or "grey". The channels may be on any scale."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*channels)
    if saturation < _LEAST_SATURATION:
        return "grey"
    return next(name for last, name in _HUES if 360 * hue <= last)
