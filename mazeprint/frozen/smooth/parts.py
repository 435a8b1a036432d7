"""The connected parts of a bitmap. Pixels that meet only at a corner are apart."""

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Ints

_SIDES = ndimage.generate_binary_structure(2, 1)


def numbered(pixels: Flags) -> Ints:
    """Each pixel's part, from 1 in the order of reading, or 0 if it is unset."""
    return np.asarray(ndimage.label(pixels, _SIDES)[0])


def largest(pixels: Flags) -> Flags:
    parts, count = ndimage.label(pixels, _SIDES)
    if count < 2:
        return pixels.copy()
    return np.asarray(pixels & (parts == np.bincount(parts[pixels], minlength=1).argmax()))


def touching(pixels: Flags, others: Flags) -> Flags:
    """The parts that share a pixel with `others`."""
    parts = numbered(pixels)
    touched = np.zeros(parts.max() + 1, bool)
    touched[parts[pixels & others]] = True
    return np.asarray(touched.take(parts))


def filled(pixels: Flags) -> Flags:
    """With all that they enclose."""
    spaces = numbered(~np.pad(pixels, 1))
    return np.asarray(spaces != spaces[0, 0])[1:-1, 1:-1]


def area(pixels: Flags) -> int:
    return int(np.count_nonzero(pixels))


def central(points: Ints) -> Ints:
    """The one that is nearest to their mean."""
    off = 2 * points - 2 * points.sum(axis=0) // len(points)
    return np.asarray(points[(off * off).sum(axis=1).argmin()])
