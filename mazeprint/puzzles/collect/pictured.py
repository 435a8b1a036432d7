"""Tells a picture of things to collect, whose shortest way is wrong, by its row of tick boxes."""

from collections.abc import Iterator
from itertools import islice, product

import numpy as np
from PIL import Image
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.legends import fine_lines

_AREAS = (36, 6000)  # pixels within a box
_FULL, _ROUND = 11.5, 0.5  # its area over its spreads is 12, at any slant, and it is not thin
_MOST = 400  # a page with more boxes has them in its maze, or in its grain
_PITCH = (3.6, 6.5)  # from box to box, in the sides of their insides, which blur shrinks
_SAME = 0.24  # how nearly the steps of a row agree in a photograph, and the sides of its boxes

# In steps from box to box.
_ALONG, _ACROSS = np.mgrid[0.2:0.8:30j, -0.15:0.15:15j]  # where the item is
_LONGEST = 1.5  # a line that is longer is a wall

_DRAWN, _ALIKE = 0.1, 0.75  # the least spread of an item's ink, and correlation with its copy


def shows_rule(picture: Image.Image) -> bool:
    """Whether three empty boxes stand evenly in a row, with one small drawing between each two."""
    return any(map(_has_tally, fine_lines(picture)))


def _has_tally(ink: Flags) -> bool:
    if not (rows := list(_rows_of_three(ink))):
        return False
    labels, extents = imaging.labels_and_extents(ink)
    return any(_has_two_copies(labels, extents, row) for row in rows)


def _rows_of_three(ink: Flags) -> Iterator[np.ndarray]:
    """The middles of the boxes in each even row."""
    middles, sides = np.reshape(list(islice(_boxes(ink), _MOST)), (-1, 2)).T
    for middle, side in zip(middles, sides.real, strict=True):
        steps = (middles - middle)[abs(sides / side - 1) < _SAME]
        steps = steps[(_PITCH[0] < abs(steps) / side) & (abs(steps) / side < _PITCH[1])]
        for ahead, behind in product(steps, steps):
            if abs(behind / ahead + 1) < _SAME:
                yield middle + np.array([behind, 0, ahead])


def _boxes(ink: Flags) -> Iterator[tuple[complex, float]]:
    """The middle and the side of each small space that is about square."""
    for points in imaging.pixels_of_each(~ink, *_AREAS):
        spreads = np.sqrt(abs(np.linalg.det(np.cov(points.T))))
        if len(points) > _FULL * spreads and imaging.roundness(points) > _ROUND:
            yield points.mean(axis=0) @ (1, 1j), np.sqrt(len(points))


def _has_two_copies(labels: Ints, extents: Ints, row: np.ndarray) -> bool:
    """Whether the same small drawing is in both gaps, which in a title have different letters."""
    places = row[:2, None, None] + np.diff(row)[:, None, None] * (_ALONG + 1j * _ACROSS)
    own = extents[ndimage.map_coordinates(labels, (places.real, places.imag), order=0)]
    items = ndimage.gaussian_filter(1.0 * (own > 0), (0, 1, 1)).reshape(2, -1)
    is_small = own.max() < _LONGEST * abs(row[1] - row[0])
    return bool(is_small and items.std(axis=1).min() > _DRAWN and np.corrcoef(items)[0, 1] > _ALIKE)
