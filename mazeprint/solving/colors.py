"""What the colour of a mark says about the end that it stands for."""

import colorsys
from collections.abc import Sequence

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
    return "grey" if saturation < 0.15 else next(name for last, name in _HUES if 360 * hue <= last)
