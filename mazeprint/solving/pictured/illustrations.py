"""Tells an illustrated page, such as one of our scenes, whose ends cannot be found unaided.

Two of its flowers could pass for marks, and the ground between its roads for a maze.
"""

import numpy as np
from PIL import Image
from scipy import ndimage

from mazeprint.solving.pictured.marks import Patch

# A scan of coloured paper has many patches, but few things. JPEG's fringes are many small things,
# but cover little.
_MOST_PATCHES, _MOST_THINGS, _MOST_COLOR = 24, 17, 0.08
_SIDE, _SMALLEST_THING = 400, 8  # pixels
_TINTED, _COLORED = 20, 30  # the difference between a pixel's channels
_HUE_STEP = 22  # of 256


def is_illustrated(picture: Image.Image, patches: list[Patch]) -> bool:
    if len(patches) <= _MOST_PATCHES:
        return False
    small = picture.convert("RGB")
    small.thumbnail((_SIDE, _SIDE))
    chroma = np.ptp(np.asarray(small), axis=2)
    hues = np.asarray(small.convert("HSV"))[..., 0] // _HUE_STEP
    labelled = (ndimage.label((hues == hue) & (chroma > _COLORED))[0] for hue in np.unique(hues))
    things = sum(np.sum(np.bincount(one.ravel())[1:] >= _SMALLEST_THING) for one in labelled)
    return bool(things > _MOST_THINGS and np.mean(chroma > _TINTED) >= _MOST_COLOR)
