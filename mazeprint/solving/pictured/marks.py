"""Patches of one colour, and which of them may mark the ends."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured.imaging import pixels_of_each, roundness
from mazeprint.solving.positions import color_name

_STEPS = 8  # levels of each channel, when colours are named
_ALIKE = 0.25  # of a mark's area; a tilted camera leaves the other more
_STANDS_OUT = 1.5  # times the area of any other
_COMPACT = 0.4  # the least roundness of a mark that is no bar

# In corridor widths.
SHORTEST_LINE = 5  # a mark or a dash is shorter, even near the camera
_MARK, _BAR = (0.2, SHORTEST_LINE), (0.7, 2.2)  # across a mark, and a bar in a gap
_STAIN = 0.25  # the side of a square as large as one


class Patch(NamedTuple):
    """A connected area of one colour."""

    points: Ints
    color: str

    @property
    def centre(self) -> Floats:
        return np.asarray(self.points.mean(axis=0))

    @property
    def extent(self) -> int:
        return int(np.ptp(self.points, axis=0).max()) + 1

    def is_mark(self, corridor: float) -> bool:
        least, most = _MARK if roundness(self.points) > _COMPACT else _BAR
        return least <= self.extent / corridor <= most

    def is_line(self, corridor: float) -> bool:
        return self.extent > SHORTEST_LINE * corridor


def patches(colored: Flags, channels: list[Ints], least: float) -> Iterator[Patch]:
    """The patches of one colour that have at least `least` pixels."""
    shades = np.array([channel[colored] // (256 // _STEPS) for channel in channels])
    if len(shades) < 3 or not colored.any():
        return
    seen, kinds = np.unique(np.ravel_multi_index(tuple(shades), (_STEPS,) * 3), return_inverse=True)
    names = np.array(
        [color_name(rgb + 1 / 2) for rgb in np.transpose(np.unravel_index(seen, (_STEPS,) * 3))]
    )
    for color in sorted(set(names.tolist()) - {"grey"}):
        own = np.zeros_like(colored)
        own[colored] = (names == color)[kinds]
        yield from (Patch(points, color) for points in pixels_of_each(own, least))


def are_no_stains(colors: set[str | None], marks: list[Patch], corridor: float) -> bool:
    """Whether two marks of these colours and a like size stand out. JPEG leaves many stains."""
    first, second, *others = marks
    stains = (_STANDS_OUT * len(other.points) for other in others)
    least = max(_ALIKE * len(first.points), (_STAIN * corridor) ** 2, *stains)
    return colors == {first.color, second.color} and len(second.points) > least


def chosen_pair(colors: list[str]) -> list[int]:
    """The indexes of the start and the finish among marks of these colours, or [] if unclear."""
    if colors.count("green") == colors.count("red") == 1:
        return [colors.index("green"), colors.index("red")]
    if len(colors) != 2:
        return []
    is_reversed = colors[1] == "green" or colors[0] == "red"
    if set(colors) == {"red", "blue"}:  # as maze bitmaps have long been marked
        is_reversed = colors[0] == "blue"
    return [1, 0] if is_reversed and colors[0] != colors[1] else [0, 1]
