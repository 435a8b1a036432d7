"""Tells a picture of one-way streets, whose shortest way is wrong, by its arrows."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from PIL import Image

from mazeprint.frozen.arrays import Flags
from mazeprint.layout import paths
from mazeprint.solving.pictured.imaging import pixels_of_each

_SIDE = 1800  # pixels; the finest arrows keep their shape, even if the page is half of this
_ZOOM = 2  # a screenshot's arrows have their shape in the greys of their edges
_CUTS = (0.25, 0.5)  # of the way from the darkest or lightest tone; one suits each patch of light
_AREAS = (24, 20_000)  # pixels; a smaller blot has no shape to tell, and a larger one is no arrow
_STRETCH = 1.5  # the most that blur or a tilted camera widens or narrows an arrow
_OVERLAP = 0.87  # of a blot and an arrow, over their union; some letters reach 0.85
_MOST = 300  # arrows are compared in pairs, and this many are plenty
_FEWEST, _NEAR = 5, 7  # within so many lengths of one; arrows at mazes' ends are fewer or further
_PARALLEL = 0.9  # where 1 is all along one line, as fir trees and the gaps in letters are

# Our own arrow, of length 1: its half width at each step along it, its centre, and its spreads.
_STEPS, _OUTLINE = np.linspace(0, 1, 200), paths.arrow(0, 1).points
_HALF = np.interp(_STEPS, *_OUTLINE[: _OUTLINE[:, 0].argmax() + 1].T)
_MIDDLE = np.average(_STEPS, weights=_HALF)
_LONG, _WIDE = np.average([(_STEPS - _MIDDLE) ** 2, _HALF**2 / 3], 1, _HALF) ** 0.5


def shows_rule(picture: Image.Image) -> bool:
    """Whether several solid arrows, dark or light, stand together and point different ways."""
    zoom = min(_ZOOM, _SIDE / max(picture.size))
    size = (max(1, round(zoom * picture.width)), max(1, round(zoom * picture.height)))
    light = np.asarray(picture.convert("L").resize(size))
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
