"""Tells a picture of things to avoid, whose shortest way is wrong, by its crossed-out sign."""

from collections.abc import Iterator

import numpy as np
from PIL import Image
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.legends import fine_lines

_SIDES = (24, 260)  # pixels across a sign, with any words that touch it
_WORDS = 4  # pixels; the sign is parted from whatever is within this of its edge
_OVAL, _ROUND = 0.996, 0.5  # of the ellipse with its spreads, which a hexagon falls short of

# In the sign's radii.
_TURNS = np.exp(1j * np.radians(np.arange(0, 180, 2)))
_ALONG, _BESIDE = np.linspace(-0.8, 0.8, 33), 0.2
_CHORDS = _TURNS[:, None, None] * (_ALONG + 1j * np.array([[0], [-_BESIDE], [_BESIDE]]))

_BAR, _BY_THE_BAR = 0.96, 0.75  # shares of ink along the bar, and at most beside it
_DIAGONAL = 0.7  # where 1 is a single bar at 45 degrees; a wheel's spokes cancel out
_DRAWN = (0.18, 0.7)  # ink along the usual diameter, which crosses the thing; an Ø has less


def shows_rule(picture: Image.Image) -> bool:
    """Whether a ring has a drawing in it, and a bar across."""
    return any(_is_crossed_out(ring) for ink in fine_lines(picture) for ring in _rings(ink))


def _rings(ink: Flags) -> Iterator[Floats]:
    """For each outline that is a circle at some slant, the share of ink on each of its chords."""
    labels, extents = imaging.labels_and_extents(ink)
    boxes = ndimage.find_objects(labels)
    for number in np.flatnonzero((_SIDES[0] < extents) & (extents < _SIDES[1])):
        box = boxes[number - 1]
        whole = np.pad(ndimage.binary_fill_holes(labels[box] == number), 1)
        points = np.argwhere(imaging.dilate(imaging.erode(whole, _WORDS), _WORDS + 1) & whole) - 1
        if len(points) < _SIDES[0] ** 2 or imaging.roundness(points) < _ROUND:
            continue
        axes = 2 * np.linalg.cholesky(np.cov(points.T))
        if len(points) > _OVAL * np.pi * np.linalg.det(axes):
            chords = np.stack([_CHORDS.real, _CHORDS.imag], -1) @ axes.T + points.mean(axis=0)
            inked = imaging.sample_points(chords.reshape(-1, 2), ink[box])
            yield inked.reshape(_CHORDS.shape).mean(axis=2)


def _is_crossed_out(shares: Floats) -> bool:
    across, beside = shares[:, 0], shares[:, 1:].max(axis=1)
    bars = _TURNS[(across > _BAR) & (beside < _BY_THE_BAR)] ** 2  # so that 180 degrees is 0
    is_one_diagonal = len(bars) and abs(bars.mean().imag) > _DIAGONAL
    return bool(is_one_diagonal and _DRAWN[0] < np.median(across) < _DRAWN[1])
