"""Finds arrows: the one that says which way an opening is used, and those of one-way streets."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from PIL import Image
from scipy import ndimage

from mazeprint.frozen.arrays import Flags
from mazeprint.layout import paths
from mazeprint.solving.pictured.cropping import Crop
from mazeprint.solving.pictured.ends import FloorEnd
from mazeprint.solving.pictured.imaging import pixels_of_each

_SIDE = 1800  # pixels; the finest arrows keep their shape, even if the page is half of this
_CUTS = (0.25, 0.5)  # of the way from the darkest or lightest tone; one suits each patch of light
_AREAS = (24, 20_000)  # pixels; a smaller blot has no shape to tell, and a larger one is no arrow
_STRETCH = 1.5  # the most that blur or a tilted camera widens or narrows an arrow
_OVERLAP = 0.87  # of a blot and an arrow, over their union; some letters reach 0.85
_MOST = 300  # arrows are compared in pairs, and this many are plenty
_FEWEST, _NEAR = 5, 7  # within so many lengths of one; arrows at mazes' ends are fewer or further
_PARALLEL = 0.9  # where 1 is all along one line, as fir trees and the gaps in letters are

_BY_THE_GAP, _BESIDE = 2, 1.5  # an arrow starts within its own lengths, and is aside by radii
_SHORTEST, _SLICES = 0.5, 8  # corridor radii, and the steps in which an outline is followed
_UNEVEN, _TAPER = 0.15, 0.2  # of its width: how far off its axis it is, and off a true triangle
_TURNS = np.radians([-30, -15, 0, 15, 30])  # an arrow is seldom quite square to its gap
_ALIKE = 1.6  # the areas of a maze's two arrows differ by less
_LONGEST = 0.3  # of the maze; anything longer is clip-art

# Our own arrow, of length 1: its half width at each step along it, its centre, and its spreads.
_STEPS, _OUTLINE = np.linspace(0, 1, 200), paths.arrow(0, 1).points
_HALF = np.interp(_STEPS, *_OUTLINE[: _OUTLINE[:, 0].argmax() + 1].T)
_MIDDLE = np.average(_STEPS, weights=_HALF)
_LONG, _WIDE = np.average([(_STEPS - _MIDDLE) ** 2, _HALF**2 / 3], 1, _HALF) ** 0.5


def heading(crop: Crop, end: FloorEnd) -> int:
    """The area of the arrow at this opening, or 0. It is negative if the arrow points out."""
    if not end.is_guessed or end.lead is None:
        return 0
    gap, lead = crop.to_picture(np.array([end.pixel, end.lead])) @ (1j, 1)  # a radius or more
    parts, area = crop.components, 0
    longest = _LONGEST * parts.extent[parts.main] / abs(gap - lead)
    for points in pixels_of_each(parts.inks.medium & ~crop.long[parts.labels], _AREAS[0] / 2):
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


def has_arrows(picture: Image.Image) -> bool:
    """Whether several solid arrows, dark or light, stand together and point different ways."""
    grey = picture.convert("L")
    grey.thumbnail((_SIDE, _SIDE), Image.Resampling.BOX)
    light = np.asarray(grey)
    least, most = int(light.min()), int(light.max())
    for by in np.multiply(_CUTS, most - least).astype(int).tolist():
        for ink in (light < least + by, light > most - by):
            places, spans = np.reshape(list(islice(_arrows(ink), _MOST)), (-1, 2)).T
            near = abs(places - places[:, None]) < _NEAR * abs(spans[:, None])
            counts, alignment = near.sum(axis=1), abs(near @ (spans / abs(spans)) ** 2)
            if np.any((counts >= _FEWEST) & (alignment < _PARALLEL * counts)):
                return True
    return False


def _arrows(ink: Flags) -> Iterator[tuple[complex, complex]]:
    """The middle of each blot that is shaped like an arrow, and its span from tail to tip."""
    for points in (pixels @ (1j, 1) for pixels in pixels_of_each(ink, *_AREAS)):
        offsets = points - (middle := points.mean())
        axis = np.exp(0.5j * np.angle(offsets @ offsets))
        along, across = (offsets / axis).real, (offsets / axis).imag
        length, width = along.std() / _LONG, across.std() / _WIDE
        for way in (1, -1) if width / _STRETCH < length < width * _STRETCH else ():
            halves = width * np.interp(_MIDDLE + way * along / length, _STEPS, _HALF, left=0)
            inside = abs(across) < halves
            if inside.sum() > _OVERLAP * (2 * _HALF.mean() * length * width + np.sum(~inside)):
                yield middle, way * length * axis
