"""Binary morphology with a disc, and the connected parts of a bitmap.

Beyond a bitmap's edges all is unset. Pixels that meet only at a corner are not connected.
"""

from math import isqrt

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Ints

_SIDES = ndimage.generate_binary_structure(2, 1)


def dilate(pixels: Flags, radius: int) -> Flags:
    """Set all pixels within `radius` of a set one. Row by row, this is far faster than SciPy."""
    height, width = pixels.shape
    stride = width + radius  # as one long row, in which no row reaches the next
    spaced = np.zeros((height, stride), bool)
    spaced[:, :width] = pixels
    flat = spaced.ravel()
    result, smeared, reach = np.zeros_like(flat), flat.copy(), 0
    for down in range(min(radius, height - 1), -1, -1):
        while reach < isqrt(radius * (radius + 1) - down * down):
            reach += 1
            smeared[reach:] |= flat[:-reach]
            smeared[:-reach] |= flat[reach:]
        result[down * stride :] |= smeared[: (height - down) * stride]
        result[: (height - down) * stride] |= smeared[down * stride :]
    return result.reshape(height, stride)[:, :width]


def erode(pixels: Flags, radius: int) -> Flags:
    """Keep the pixels on which a disc of that radius fits."""
    unset = np.ones((pixels.shape[0] + 2, pixels.shape[1] + 2), bool)
    unset[1:-1, 1:-1] = ~pixels
    return ~dilate(unset, radius)[1:-1, 1:-1]


def opened(pixels: Flags, radius: int) -> Flags:
    """The morphological opening: remove whatever is too thin for the disc."""
    return dilate(erode(pixels, radius), radius)


def edge_of(pixels: Flags) -> Flags:
    return pixels & ~erode(pixels, 1)


def label(pixels: Flags) -> Ints:
    """Each pixel's part, from 1 in the order of reading, or 0 if it is unset."""
    parts, count = ndimage.label(pixels, _SIDES)
    # SciPy promises no order, and ours breaks the ties between parts.
    is_top_left = pixels.copy()
    is_top_left[1:] &= ~pixels[:-1]
    is_top_left[:, 1:] &= ~pixels[:, :-1]
    firsts = np.unique(parts[is_top_left], return_index=True)[1]
    if (np.diff(firsts) > 0).all():
        return np.asarray(parts)
    numbers = np.zeros(count + 1, parts.dtype)
    numbers[firsts.argsort() + 1] = np.arange(1, count + 1)
    return np.asarray(numbers[parts])


def largest(pixels: Flags) -> Flags:
    parts = label(pixels)
    if parts.max(initial=0) < 2:
        return pixels.copy()
    return np.asarray(pixels & (parts == np.bincount(parts[pixels]).argmax()))


def touching(pixels: Flags, others: Flags) -> Flags:
    """The parts that share a pixel with `others`."""
    parts = label(pixels)
    touched = np.zeros(parts.max() + 1, bool)
    touched[parts[pixels & others]] = True
    return np.asarray(touched.take(parts))


def fill_holes(pixels: Flags) -> Flags:
    """The pixels, with all that they enclose."""
    spaces = label(~np.pad(pixels, 1))
    return np.asarray(spaces != spaces[0, 0])[1:-1, 1:-1]


def area(pixels: Flags) -> int:
    return int(np.count_nonzero(pixels))


def most_central(points: Ints) -> Ints:
    """The point that is nearest to their mean."""
    off = 2 * points - 2 * points.sum(axis=0) // len(points)
    return np.asarray(points[(off * off).sum(axis=1).argmin()])
