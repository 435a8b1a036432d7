"""Finds the arrow that says which way an opening is used."""

import numpy as np
from scipy import ndimage

from mazeprint.solving.pictured.cropping import Crop
from mazeprint.solving.pictured.ends import FloorEnd
from mazeprint.solving.pictured.imaging import pixels_of_each

_BY_THE_GAP, _BESIDE = 2, 1.5  # an arrow starts within its own lengths, and is aside by radii
_SHORTEST, _SLICES = 0.25, 8  # corridor radii, and the steps in which an outline is followed
_UNEVEN, _TAPER = 0.15, 0.2  # of its width: how far off its axis it is, and off a true triangle
_TURNS = np.radians([-30, -15, 0, 15, 30])  # an arrow is seldom quite square to its gap
_ALIKE = 1.6  # the areas of a maze's two arrows differ by less
_FEWEST = 12  # pixels; a smaller blot has no shape to tell
_LONGEST = 0.3  # of the maze; anything longer is clip-art


def heading(crop: Crop, end: FloorEnd) -> int:
    """The area of the arrow at this opening, or 0. It is negative if the arrow points out."""
    if end.kind != "opening":
        return 0
    gap, lead = crop.to_picture(np.array([end.pixel, end.lead])) @ (1j, 1)  # a radius or more
    parts, area = crop.components, 0
    longest = _LONGEST * parts.extent[parts.main] / abs(gap - lead)
    for points in pixels_of_each(parts.inks.medium & ~crop.long[parts.labels], _FEWEST):
        offsets = (points @ (1j, 1) - gap) / (gap - lead)
        middle, length = offsets.mean(), np.ptp(offsets.real)
        is_near = abs(offsets).min() < _BY_THE_GAP * (length + 1)
        if is_near and abs(middle.imag) < _BESIDE + length and _SHORTEST < length < longest:
            ways = sum(_pointing((offsets - middle) * np.exp(1j * turn)) for turn in _TURNS)
            area += int(np.sign(ways)) * len(points)
    return area


def are_in_and_out(one: int, other: int) -> bool:
    """Whether two headings are of arrows that are alike. A fading wall tapers as an arrow does."""
    return one * other < 0 and 1 / _ALIKE < -one / other < _ALIKE


def _pointing(blot: np.ndarray) -> int:
    """Which way a blot points. From its barbs, an arrow tapers evenly to its tip only."""
    along, across = blot.real, blot.imag
    slices = np.digitize(along, np.linspace(along.min(), along.max(), _SLICES, False)[1:])
    sides = (-across, across, -abs(across))
    left, right, axis = np.array([ndimage.maximum(side, slices, range(_SLICES)) for side in sides])
    if max(abs(left - right).max() / 2, -axis.min()) >= _UNEVEN * max(left + right):
        return 0  # as a letter is lopsided or hollow
    widths = (left + right) / max(left + right)
    barbs = np.flatnonzero(widths > 1 - _UNEVEN / 2)
    ahead, behind = (
        abs(half - np.linspace(1, 0, len(half), False)).max() if len(half) > 2 else 1
        for half in (widths[barbs[-1] :], widths[barbs[0] :: -1])
    )
    is_arrow = min(ahead, behind) < _TAPER < 2 * abs(behind - ahead)
    return int(np.sign(behind - ahead)) if is_arrow else 0
