"""Straight pieces of wall, as rows of x1, y1, x2, y2."""

from typing import TypeVar

import numpy as np

from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.frozen.grid import Lattice

Rows = TypeVar("Rows", Ints, Floats)


def segments_of(lines: list[Floats]) -> Floats:
    return np.vstack([np.empty((0, 4)), *(np.hstack([line[:-1], line[1:]]) for line in lines)])


def placed(lattice: Lattice, segments: Ints | Floats) -> Floats:
    """The segments, mapped from the lattice to the plane."""
    return lattice.place(segments.reshape(-1, 2, 2)).reshape(-1, 4)


def merged(segments: Rows) -> Rows:
    """The segments, joined wherever one runs straight on from the one before."""
    if not len(segments):
        return segments
    x1, y1, x2, y2 = segments.T
    dx, dy = x2 - x1, y2 - y1
    runs_on = (x1[1:] == x2[:-1]) & (y1[1:] == y2[:-1]) & (dx[1:] * dy[:-1] == dy[1:] * dx[:-1])
    return np.hstack(
        [segments[np.append(True, ~runs_on), :2], segments[np.append(~runs_on, True), 2:]]
    )


def corners_of(segments: Floats) -> Ints:
    """Per segment: a number for each end, equal where segments meet."""
    points = (segments[:, ::2] + 1j * segments[:, 1::2]).round(4)
    return np.unique(points, return_inverse=True)[1].reshape(-1, 2)
