"""A glyph's curves as pixels."""

from itertools import pairwise

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints

_SUBPIXELS, _CHORDS = 16, 6


def pixels(curves: list[Ints], em: int, units: int) -> tuple[Flags, tuple[int, int]]:
    """At `em` pixels to that many font units, and where their top left is from the origin."""
    edges = np.vstack([_chords(curve * (1, -1)) for curve in curves])
    edges = edges * em * _SUBPIXELS // units
    corner = edges.reshape(-1, 2).min(axis=0) // _SUBPIXELS - 1
    return _filled(edges - np.tile(corner, 2) * _SUBPIXELS), (int(corner[0]), int(corner[1]))


def _chords(controls: Ints) -> Ints:
    """Rows of x1, y1, x2, y2, by de Casteljau's construction, unscaled until the end."""
    steps = np.arange(_CHORDS + 1)[:, None]
    curve, degree = list(controls), len(controls) - 1
    for _ in range(degree):
        curve = [a * (_CHORDS - steps) + b * steps for a, b in pairwise(curve)]
    along = curve[0] // _CHORDS**degree
    return np.hstack([along[:-1], along[1:]])


def _filled(edges: Ints) -> Flags:
    """The pixels whose centres the outline winds round."""
    width, height = edges.reshape(-1, 2).max(axis=0) // _SUBPIXELS + 2
    y = np.arange(height)[:, None] * _SUBPIXELS + _SUBPIXELS // 2
    row, edge = np.nonzero((edges[:, 1] <= y) != (edges[:, 3] <= y))
    x1, y1, x2, y2 = edges[edge].T
    x = x1 + (y[row, 0] - y1) * (x2 - x1) // (y2 - y1)
    winding = np.zeros((height, width), np.int64)
    np.add.at(winding, (row, (x + _SUBPIXELS // 2) // _SUBPIXELS), np.sign(y2 - y1))
    return np.asarray(winding.cumsum(axis=1) != 0)
