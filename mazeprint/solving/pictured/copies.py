"""Finds a small drawing that recurs in a picture, by correlating its busiest patches with it.

A corner of the walls recurs too, but as often turned. A drawing has a right way up.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import fft, ndimage

from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.imaging import blurred, dilate, scaled

# In pixels.
RADIUS, PATCH = 10, 7  # of a corridor, to which the picture is scaled, and of a patch
GRAIN, _STROKE, _GROUND = 0.5, 1.5, 2.5  # blurs that wipe out noise, a line's sides, and lines
_BLOT = (5, 5)  # black ink that is as wide is no line
_OFFSETS = np.mgrid[-PATCH : PATCH + 1, -PATCH : PATCH + 1]
_DISC = (np.hypot(*_OFFSETS) < PATCH + 1 / 3).astype(np.float32)

# Shares of the walls' darkness.
BLACK = 0.75  # a spot where walls meet is darker
PAPER = 0.15  # and grey ground than this
_EDGE = 0.05  # a slope that counts as an edge

_ZOOMS = (1, 0.82, 1.2)  # a photograph's far side is smaller
_COARSE = 0.6  # the zoom at which a patch covers a drawing that fills its corridor
_TURNS = np.exp(1j * np.radians([180, 60, 90, 120, 240]))  # a corner on any grid recurs at one
COPIES, _PATTERN, _TRIED = 3, 18, 6  # so many copies are dashes or flowers, and no things
_BUSY = 0.07  # the least density of corners in a drawing
_ORDINARY, _BUSIER = 25, 1.3  # the place of that rank is no drawing, and one has this much more
_ALIKE, _ECHO = 0.64, 0.25  # the least correlation of a copy with a patch, and share of its energy
_CORNER, _CORNER_IN_THE_WAY = 0.85, 0.93  # what matches this well when turned is a wall's corner
_LEAD, _SLANT_LEAD, _SURE_LEAD = 0.18, 0.145, 0.27  # of a copy, over any match that is turned


class Places(NamedTuple):
    """Where a thing may stand."""

    near: Flags
    inner: Flags  # from which the patches are taken
    in_the_way: Flags  # where less will do
    for_outlines: Flags


def near_to(shade: Floats, alone: Floats, places: Places, is_road: bool) -> Iterator[Floats]:
    """The places of each set of copies that is seen with the walls, or without."""
    whole, centres = _View(shade), _busiest(shade, places.inner)
    if not is_road:  # whose ground is darker than any drawing
        centres = np.r_[centres, _darkest(shade, places.inner)]
    yield from _copies(whole, whole, centres, places)
    yield from _copies(_View(alone), whole, _busiest(alone, places.inner), places)


def from_afar(shade: Floats, places: Places) -> Iterator[Floats]:
    """The same from further off, where fine lines blur alike."""
    size = np.multiply(shade.shape, _COARSE)
    view = _View(scaled(shade, size))
    near, inner = (scaled(own, size) > 1 / 2 for own in (places.near, places.inner))
    far_off = places._replace(near=near, inner=inner, in_the_way=np.zeros_like(near))
    return (own / _COARSE for own in _copies(view, view, _busiest(view.shade, inner), far_off))


class _View:
    """A picture in which to look for patches."""

    def __init__(self, shade: Floats) -> None:
        self.shade, self._detail = shade, blurred(shade, GRAIN) - blurred(shade, _GROUND)
        self._shape = [fft.next_fast_len(side + 2 * PATCH, real=True) for side in shade.shape]
        self._spectrum, squared = (fft.rfft2(self._detail**power, self._shape) for power in (1, 2))
        total, squares = (self._convolved(own, _DISC) for own in (self._spectrum, squared))
        self._energies = squares - total**2 / _DISC.sum()

    def patch(self, centre: Floats, zoom: complex) -> Floats:
        """A zoom that is complex also turns it."""
        points = centre @ (1, 1j) + zoom * (_OFFSETS[0] + 1j * _OFFSETS[1])
        patch = ndimage.map_coordinates(self._detail, (points.real, points.imag), order=1)
        return np.asarray((patch - np.average(patch, weights=_DISC)) * _DISC)

    def likeness(self, patch: Floats) -> Floats:
        """Each place's correlation with the patch. A faint echo of it counts for less."""
        own = np.square(patch).sum(dtype=np.float32) + 1e-9
        scale = np.sqrt(own * np.maximum(self._energies, _ECHO * own))
        return np.asarray(self._convolved(self._spectrum, np.flip(patch)) / scale)

    def _convolved(self, spectrum: np.ndarray, patch: Floats) -> Floats:
        whole = fft.irfft2(spectrum * fft.rfft2(patch.astype(np.float32), self._shape), self._shape)
        return np.asarray(whole[PATCH:, PATCH:][: len(self.shade), : self.shade.shape[1]])


def _copies(view: _View, whole: _View, centres: Floats, places: Places) -> Iterator[Floats]:
    """Where each patch recurs as it stands, if it does so far less clearly when it is turned."""
    near, in_the_way = places.near, places.in_the_way
    around = dilate(near, RADIUS)
    for centre in centres:
        likeness = np.max([view.likeness(view.patch(centre, z)) for z in _ZOOMS], axis=0)
        alike = likeness > _ALIKE
        if _count(near & alike) < COPIES and _count(in_the_way & alike) < 2:
            continue
        upside_down, *aslant = (
            max(own.likeness(view.patch(centre, turn)).max() for own in {view, whole})
            for turn in _TURNS
        )
        turned = max(aslant)
        tests = [
            (near, COPIES, max(upside_down + _LEAD, turned + _SLANT_LEAD)),
            (in_the_way, COPIES, turned + _SURE_LEAD),  # a sweet is the same upside down
        ]
        if turned < _CORNER:
            tests.append((near, COPIES, upside_down + _SURE_LEAD))
        if turned < _CORNER_IN_THE_WAY:  # a star comes near that
            tests.append((in_the_way, 2, upside_down + _SURE_LEAD))
        for where, copies, least in tests:
            is_pattern = _count(around & alike & (likeness > least - _LEAD / 2)) >= _PATTERN
            if _count(found := where & alike & (likeness > least)) >= copies and not is_pattern:
                spots = imaging.pixels_of_each(dilate(found, PATCH))
                yield np.array([spot.mean(axis=0) for spot in spots])


def _count(matches: Flags) -> int:
    return imaging.count_components(dilate(matches, PATCH))


def _busiest(shade: Floats, places: Flags) -> Floats:
    """The places where edges run most ways at once, however pale they are."""
    down, across = (
        ndimage.gaussian_filter(shade, _STROKE / 2, order) for order in ((1, 0), (0, 1))
    )
    slope = across + 1j * down
    edges = np.square(slope / (abs(slope) + _EDGE))  # so that a line's two sides agree
    busy = blurred(blurred(abs(edges), _STROKE) - abs(blurred(edges, _STROKE)), 3 * _STROKE)
    return _peaks(busy, places, _BUSY)


def _darkest(shade: Floats, places: Flags) -> Floats:
    """The places with most line, since a large drawing has its corners far apart."""
    lines = shade * (ndimage.grey_opening(shade, _BLOT) < BLACK)
    return _peaks(blurred(lines, _COARSE * RADIUS), places, PAPER)


def _peaks(measure: Floats, places: Flags, least: float) -> Floats:
    is_peak = places & (measure == ndimage.maximum_filter(measure * places, 2 * RADIUS + 1))
    order = np.argsort(-(heights := measure[is_peak]))
    least = max(least, _BUSIER * heights[order[_ORDINARY - 1 :]].max(initial=0))
    return np.asarray(np.argwhere(is_peak)[order[heights[order] > least][:_TRIED]], float)
