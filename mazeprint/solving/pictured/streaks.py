"""Finds the straight blank band that a dirty scanner or a blocked nozzle leaves across a maze."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.cropping import Crop

_ANGLES = np.linspace(0, np.pi, 720, endpoint=False)  # so that the thinnest streak shows at one
_SAMPLE = 20_000  # points of wall, which rule out most angles
_LEAST_SIDE = 0.02  # of the walls; a blank band with less beyond it passes the maze by
_OTHER_PART = 0.15  # of the maze's line; an icon or a name line beside it has less
_BLOT = 2  # times the walls' stroke; what is thicker is a shadow, or the table
_NEAR = 2  # corridor radii; a streak is narrower
_EDGE = 4  # pixels; a wall that the band cuts is bold within twice this


class Streak(NamedTuple):
    band: Flags  # the pixels of the crop that are within a radius of it
    cuts: Floats  # in the crop: the ends of the walls that it cuts


def find_streak(crop: Crop, pen_lines: Flags) -> Streak | None:
    """A band with no ink that cuts two walls or more. One from end to end is a corridor."""
    pixels, inks, ends = _ink_of(crop, pen_lines), crop.inks, crop.components.ends
    points = pixels.astype(np.float32)
    bold = points[inks.bold[tuple(pixels.T)]]
    for normal, offsets in _blank_bands(points) if len(bold) else ():
        is_corridor = np.sum(abs(ends @ normal - offsets.mean()) < len(offsets) + _EDGE) == 2
        is_thin = len(offsets) + 1 < 2 * inks.zoom  # as chance leaves in noise
        if not (is_corridor or is_thin) and len(cuts := _cuts(bold, normal, offsets)) > 1:
            places = crop.to_picture(np.indices(crop.shape, float).T)
            band = np.isin(places @ normal // crop.step, offsets // crop.step).T
            return Streak(imaging.dilate(band, int(crop.radius)), crop.from_picture(cuts))
    return None


def _ink_of(crop: Crop, pen_lines: Flags) -> Ints:
    """The maze's pixels, with those of any part that the streak has cut off."""
    parts = crop.components
    near = imaging.filled(crop.hull.buffer(_NEAR * crop.radius * crop.step), crop.solid.shape)
    is_near = (parts.share_in(near) > 0) & crop.longer_than(1) & ~parts.on_table
    is_near &= (parts.stroke < _BLOT * parts.stroke[parts.main]) & ~parts.borders
    is_part = is_near & (parts.perimeters > _OTHER_PART * parts.perimeters[parts.main])
    window = parts.window(crop.long | is_part)
    ink = (crop.long | is_near)[parts.labels] | pen_lines & imaging.filled(crop.hull, near.shape)
    smears = pen_lines & ~parts.inks.bold  # which JPEG spreads into a streak
    ink = imaging.touching(parts.inks.medium & ~parts.inks.table & ~smears, ink) | crop.solid
    return np.asarray(np.argwhere(ink[window]) + [span.start for span in window])


def _blank_bands(points: Floats) -> Iterator[tuple[Floats, Floats]]:
    """The normal of each band that parts the points, and the offsets of its lines along that."""
    sample = points[np.random.default_rng(0).integers(len(points), size=_SAMPLE)]
    for normal in np.c_[np.cos(_ANGLES), np.sin(_ANGLES)].astype(np.float32):
        if len(_blank_lines(sample @ normal)) and len(blank := _blank_lines(points @ normal)):
            for offsets in np.split(blank, np.flatnonzero(np.diff(blank).round() > 1) + 1):
                yield normal, offsets


def _blank_lines(across: Floats) -> Floats:
    """The offsets at which two pixels running have none of these points."""
    counts = np.bincount((across - across.min()).astype(int))
    before = counts.cumsum()[1:] / len(across)
    is_blank = (counts[1:] + counts[:-1] == 0) & (np.minimum(before, 1 - before) > _LEAST_SIDE)
    return np.asarray(np.flatnonzero(is_blank) + 1 + across.min())


def _cuts(points: Floats, normal: Floats, offsets: Floats) -> Floats:
    """One of the points for each stretch of a band that has some on both its edges."""
    across, along = points @ normal, points @ (-normal[1], normal[0])
    along = (along - along.min()).astype(int)
    before, after = (abs(across - edge) < _EDGE for edge in offsets[[0, -1]] + (-_EDGE, _EDGE))
    slant = 2 * (len(offsets) + _EDGE) + 1  # a wall may meet it at any angle
    counts = [np.bincount(along[edge], minlength=along.max() + 1) for edge in (before, after)]
    stretches, _ = ndimage.label(ndimage.maximum_filter1d(counts, slant).all(axis=0))
    return points[np.unique(stretches[along] * before, return_index=True)[1][1:]]
