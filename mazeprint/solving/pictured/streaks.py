"""Finds the straight blank band that a dirty scanner or a blocked nozzle leaves across a maze."""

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
_EDGE = 5  # pixels from the band, within which a wall that it cuts is bold


class Streak(NamedTuple):
    normal: Floats
    offsets: Floats  # along the normal, of its blank lines
    cut: Floats  # the end of a wall that it cuts

    def band(self, crop: Crop, shape: tuple[int, ...]) -> Flags:
        """The pixels of the crop that are within a radius of it."""
        across = crop.to_picture(np.indices(shape, float).T).swapaxes(0, 1) @ self.normal
        is_blank = np.isin(across // crop.step, self.offsets // crop.step)
        return imaging.dilate(is_blank, int(crop.radius))


def find_streak(crop: Crop, pen_lines: Flags) -> Streak | None:
    """A band with no ink that cuts two walls or more. One from end to end is a corridor."""
    inks, points = crop.components.inks, _ink_of(crop, pen_lines)
    if not len(points):
        return None
    bold = points[inks.bold[tuple(points.T)]].astype(np.float32)
    places, ends = points.astype(np.float32), crop.components.ends
    sample = places[np.random.default_rng(0).integers(len(places), size=_SAMPLE)]
    for normal in np.c_[np.cos(_ANGLES), np.sin(_ANGLES)].astype(np.float32):
        if len(_blank_lines(sample @ normal)) and len(blank := _blank_lines(places @ normal)):
            for band in np.split(blank, np.flatnonzero(np.diff(blank) > 1.5) + 1):
                is_between_ends = np.sum(abs(ends @ normal - band.mean()) < len(band) + _EDGE) == 2
                if not is_between_ends and len(cuts := _cuts(bold, normal, band)) > 1:
                    return Streak(normal, band, cuts[0])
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
    ink = imaging.touching(parts.inks.medium & ~parts.inks.table, ink) | crop.solid
    return np.asarray(np.argwhere(ink[window]) + [span.start for span in window])


def _blank_lines(across: Floats) -> Floats:
    """The offsets at which two pixels running have none of these points."""
    counts = np.bincount((across - across.min()).astype(int))
    before = counts.cumsum()[1:] / len(across)
    is_blank = (counts[1:] + counts[:-1] == 0) & (np.minimum(before, 1 - before) > _LEAST_SIDE)
    return np.asarray(np.flatnonzero(is_blank) + 1 + across.min())


def _cuts(points: Floats, normal: Floats, band: Floats) -> Floats:
    """One point for each stretch of the band that has ink on both its edges."""
    across, along = points @ normal, points @ (-normal[1], normal[0])
    along = (along - along.min(initial=0)).astype(int)
    edges = [abs(across - offset) < _EDGE + 1 for offset in band[[0, -1]]]
    edges = [edges[0] & (across < band[0]), edges[1] & (across > band[-1])]
    slant = 2 * (len(band) + _EDGE) + 1  # a wall may meet it at any angle
    near, far = (
        ndimage.maximum_filter1d(
            np.bincount(along[edge], minlength=along.max(initial=0) + 1), slant
        )
        > 0
        for edge in edges
    )
    stretches = ndimage.label(near & far)[0][along] * edges[0]
    return points[np.unique(stretches, return_index=True)[1][1:]]
