"""A first look at a picture: how much of it is dark, and how far apart its walls are."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.solving.pictured.pixels import perimeter
from mazeprint.solving.pictured.tones import threshold

_TILE = 100  # pixels, at least
THIN = 0.28  # lines cover less of the paper than this, and blocks more


class Texture(NamedTuple):
    """Of the busy part of a picture, whatever lies round it."""

    dark_share: float
    pitch: float  # from one wall to the next, roughly


def texture_of(picture: Image.Image) -> Texture:
    """Each tile is parted into two tones of its own, and counts by their outline's length."""
    light = np.asarray(picture.convert("L"))
    down, across = (max(1, min(8, side // _TILE)) for side in light.shape)
    tiles = [t for band in np.array_split(light, down) for t in np.array_split(band, across, 1)]
    shares, outlines, contrasts = np.array([_two_tones(tile) for tile in tiles]).T
    if not outlines.any():
        raise InputError("picture_no_maze")
    is_strong = contrasts > 0.45 * np.percentile(contrasts[outlines > 0], 85)
    weights = np.where(is_strong, outlines, 0)
    return Texture(_median(shares, weights), 2 / _median(outlines, weights))


def _two_tones(tile: Ints) -> tuple[float, float, float]:
    """The darker one's share, the outline between them for each pixel, and their contrast."""
    dark = tile <= threshold(np.ascontiguousarray(tile))
    if dark.all() or not dark.any():
        return 0, 0, 0
    darker, lighter = tile[dark], tile[~dark]
    contrast = lighter.mean() - darker.mean()
    is_noise = contrast < 3.2 * (darker if len(darker) > len(lighter) else lighter).std()
    return dark.mean(), 0 if is_noise else perimeter(dark) / dark.size, contrast


def _median(measures: Floats, weights: Floats) -> float:
    return float(np.quantile(measures, 0.5, weights=weights, method="inverted_cdf"))
