"""What a disc can reach in a bitmap. Beyond its edges all is unset."""

from math import isqrt

import numpy as np

from mazeprint.frozen.arrays import Flags


def dilate(pixels: Flags, radius: int) -> Flags:
    """All within `radius` of a set pixel. Row by row, which is many times SciPy's speed."""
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
    """Where the middle of a disc can be."""
    unset = np.ones((pixels.shape[0] + 2, pixels.shape[1] + 2), bool)
    unset[1:-1, 1:-1] = ~pixels
    return ~dilate(unset, radius)[1:-1, 1:-1]


def opened(pixels: Flags, radius: int) -> Flags:
    """Without the parts that are too thin for the disc."""
    return dilate(erode(pixels, radius), radius)


def rim(pixels: Flags) -> Flags:
    return pixels & ~erode(pixels, 1)
