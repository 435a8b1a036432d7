"""A picture as it would be on white paper under an even light, at a size that suits its walls."""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured.tones import is_flat

_AMPLE_PIXELS, _MOST_ENLARGED = 1_000_000, 1_500_000
_AMPLE_PITCH, _LEAST_PITCH = 32, 11  # pixels
_MOST_SOFT = 4_000_000
_COARSE_SIDE = 400  # the paper's brightness is measured in about so many pixels a side
# What is darker than this share of the paper beside it is no shadow. A drawing has none.
_TABLE, _DRAWN_TABLE = 0.35, 0.62


class Evened(NamedTuple):
    depths: list[Ints]  # per channel and pixel: how much darker than the paper, of 255
    table: Flags  # the edge of what the paper lies on, or of a large blot
    dimness: Floats  # per pixel: how much its grain has been magnified
    tint: float  # 0 for white paper under a white light, and more for a colour
    zoom: float  # its pixels to one of the picture's


def evened(picture: Image.Image, tone: str, pitch: float) -> Evened:
    """Light walls are inverted, so that ink is always darker than its paper."""
    zoom = _zoom_for(picture, pitch)
    if zoom != 1:
        size = (round(picture.width * zoom), round(picture.height * zoom))
        picture = picture.resize(
            size, Image.Resampling.BICUBIC if zoom > 1 else Image.Resampling.BOX
        )
    if tone == "light":
        picture = ImageChops.invert(picture)
    paper, table = _paper_under(picture, pitch * zoom)
    # Coloured paper has a channel that is nearly black, and tells little.
    full = np.maximum(paper, np.maximum(0.4 * paper.max(axis=0), 30))

    def enlarged(coarse: Floats) -> Floats:
        return np.asarray(Image.fromarray(coarse).resize(picture.size, Image.Resampling.BILINEAR))

    depths = [
        ((enlarged(own) - np.asarray(channel)) * enlarged(255 / scale))
        .clip(0, 255)
        .astype(np.uint8)
        for channel, own, scale in zip(picture.split(), paper, full, strict=True)
    ]
    tint = 1 - np.average(full.min(axis=0) / full.max(axis=0), weights=full.max(axis=0) ** 4)
    return Evened(depths, enlarged(table.astype(np.float32)) > 0, enlarged(255 / full.mean(axis=0)), tint, zoom)


def _zoom_for(picture: Image.Image, pitch: float) -> float:
    pixels = picture.width * picture.height
    is_soft = picture.getcolors(8) is None
    if pitch < _LEAST_PITCH and is_soft and pixels < _MOST_ENLARGED:
        return 2
    zoom = max(_AMPLE_PITCH / pitch, math.sqrt(_AMPLE_PIXELS / pixels))
    if is_soft:  # a photograph's pitch may be that of the carpet
        zoom = min(zoom, max(math.sqrt(_MOST_SOFT / pixels), _LEAST_PITCH / pitch))
    return zoom if zoom < 0.8 else 1


def _paper_under(picture: Image.Image, pitch: float) -> tuple[Floats, Flags]:
    """Per channel, reduced. Walls are closed over, and the edge of a shadow stays where it is."""
    step = max(1, round(max(picture.size) / _COARSE_SIDE))
    mean_of = max(1, min(step, int(pitch / 6)))  # as many as a corridor has space for
    most_of = max(1, step // mean_of)
    channels = np.array([np.asarray(c) for c in picture.reduce(mean_of).split()], np.float32)
    coarse = ndimage.maximum_filter(channels, (1, most_of, most_of))[:, ::most_of, ::most_of]
    reach = int(max(2.5 * pitch, max(picture.size) / 12) / mean_of / most_of) | 1
    brightest = ndimage.maximum_filter(coarse, (1, reach, reach))
    paper = ndimage.minimum_filter(brightest, (1, reach + 2, reach + 2))
    weights = (0.3, 0.59, 0.11) if len(paper) == 3 else (1,)
    own, beside = (np.average(channels, 0, weights) for channels in (paper, brightest))
    table = own < (_DRAWN_TABLE if is_flat(picture) else _TABLE) * beside
    return np.where(ndimage.maximum_filter(table, 3), brightest, paper), table
