"""What a disc can reach in a bitmap. Beyond its edges all is unset."""

from math import isqrt

import numpy as np

from mazeprint.frozen.arrays import Flags


def swollen(pixels: Flags, radius: int) -> Flags:
    """All within `radius` of a set pixel. Row by row, which is many times SciPy's speed."""
    height = len(pixels)
    result, smeared, reach = np.zeros_like(pixels), pixels.copy(), 0
    for down in range(min(radius, height - 1), -1, -1):
        while reach < isqrt(radius * (radius + 1) - down * down):
            reach += 1
            smeared[:, reach:] |= pixels[:, :-reach]
            smeared[:, :-reach] |= pixels[:, reach:]
        result[down:] |= smeared[: height - down]
        result[: height - down] |= smeared[down:]
    return result


def shrunk(pixels: Flags, radius: int) -> Flags:
    """Where the middle of a disc can be."""
    unset = np.ones((pixels.shape[0] + 2, pixels.shape[1] + 2), bool)
    unset[1:-1, 1:-1] = ~pixels
    return ~swollen(unset, radius)[1:-1, 1:-1]


def opened(pixels: Flags, radius: int) -> Flags:
    """Without the parts that are too thin for the disc."""
    return swollen(shrunk(pixels, radius), radius)


def rim(pixels: Flags) -> Flags:
    return pixels & ~shrunk(pixels, 1)
