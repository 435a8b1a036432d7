"""The fine lines of a page, among which a puzzle's legend is looked for."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from PIL import Image
from scipy import ndimage

from mazeprint.frozen.arrays import Flags

_SIDE = 1300  # pixels; the smallest boxes to tick stay open, even if the page is half of this
_LINE = 7  # pixels; a legend's lines are narrower, even when blurred
_CUTS = {0.7: (0.15, 0.05), 1.3: (0.012,)}  # of the paper's light, by blur; faded ink needs more


def fine_lines(picture: Image.Image) -> Iterator[Flags]:
    """The dark lines and then the light ones, each from bold to faded."""
    grey = picture.convert("L")
    grey.thumbnail((_SIDE, _SIDE), Image.Resampling.BOX)
    light = np.asarray(grey, np.float32)
    for tones, blur in product((light, 255 - light), _CUTS):
        paper = ndimage.grey_closing(soft := ndimage.gaussian_filter(tones, blur), (_LINE,) * 2)
        yield from (soft < (1 - cut) * paper for cut in _CUTS[blur])
