"""Looks along a route for lines across it that are too faint to have been taken for walls.

Pixel by pixel, such a line is lost in the grain of a scan. The mean along its length is not.
"""

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.cropping import Crop
from mazeprint.solving.pictured.inks import HALO, SMUDGE, Walls

_SLANTS = np.radians(np.arange(-60, 61, 15))  # from square to the route, which cuts corners
_ALONG, _LONGEST = np.linspace(-0.8, 0.8, 11), 14  # radii, and pixels in which a slant stays true
_BLUR = 0.8  # pixels, so that a sample counts the pixels beside it
_STRETCH = 200  # pixels of route, within which the grain and the ink are alike
_CHANCE = 2.5  # times the grain's usual rise, which it all but never passes
_GREY_SHOWS = 25  # where the walls rise this far above it, a light grey one passes that


def find_sills(crop: Crop, points: Floats, known: Walls) -> tuple[Flags, Flags]:
    """For each point of a route: whether a line crosses it, and whether a grey wall would show."""
    inks, radius = crop.inks, crop.radius * crop.step
    shade = imaging.blurred(imaging.luminance(inks.normalized.channels), _BLUR)
    walls = imaging.sample_points(points, ndimage.maximum_filter(shade, int(4 * radius)))
    shade[imaging.dilate(inks.bold & known.ink | known.pen, HALO)] = np.nan
    aside = min(crop.stroke * crop.step / 2, radius) + HALO + 1
    # Glare hides a line, so it is undone. But it slopes, which would pass for grain.
    rises, unglared = (
        _rises(own, points @ (1, 1j), min(radius, _LONGEST), aside)
        for own in (shade, shade - imaging.blurred(inks.normalized.glare, _BLUR))
    )
    grain, usual_walls = (
        ndimage.median_filter(own, int(_STRETCH / imaging.STRIDE))
        for own in (abs(rises).max(axis=(0, 1)), walls)
    )
    is_sill = unglared.min(axis=0).max(axis=0) > np.maximum(_CHANCE * grain, SMUDGE * walls)
    return is_sill, np.minimum(walls, usual_walls) > _GREY_SHOWS * grain


def _rises(shade: Floats, places: np.ndarray, radius: float, aside: float) -> Floats:
    """By side, slant and place: how much darker a line across is than one before or after it."""
    ahead = np.exp(1j * (np.angle(np.gradient(places)) + _SLANTS[:, None]))
    lines = (
        places + ahead * (by + 1j * radius * _ALONG[:, None, None]) for by in (0, aside, -aside)
    )
    middle, *sides = (ndimage.map_coordinates(shade, (at.real, at.imag), order=0) for at in lines)
    rises = middle - np.array(sides)
    is_bare = np.isfinite(rises).all(axis=0)
    count = np.where(is_bare.mean(axis=0) > 1 / 2, is_bare.sum(axis=0), np.inf)
    return np.asarray(np.where(is_bare, rises, 0).sum(axis=1) / count)
