"""Points as complex numbers, whose quotient has the angle between two directions."""

import numpy as np

from mazeprint.frozen.arrays import Floats

Points = np.ndarray[tuple[int, ...], np.dtype[np.complex128]]


def as_points(xy: Floats) -> Points:
    return np.asarray(xy[..., 0] + 1j * xy[..., 1])
