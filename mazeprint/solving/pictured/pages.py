"""Tells the kinds of page on which a route would be found, and be wrong."""

import numpy as np
from PIL import Image
from scipy import ndimage

from mazeprint.frozen.arrays import Flags
from mazeprint.solving.pictured.imaging import bounding_boxes, max_pool
from mazeprint.solving.pictured.marks import Patch

# A scan of coloured paper has many patches, but few things. JPEG's fringes are many small things,
# but cover little.
_MOST_PATCHES, _MOST_THINGS, _MOST_COLOR = 24, 17, 0.08
_SIDE, _SMALLEST_THING = 400, 8  # pixels
_TINTED, _COLORED = 20, 30  # the difference between a pixel's channels
_HUE_STEP = 22  # of 256

_BOXES_SIDE = 1200  # pixels, which are enough to find boxes in
_FEWEST_BOXES, _SAME_SIZE = 8, 0.1  # a lesson has at least so many, whose sides differ this little
_BOXY = 0.55  # a box fills more of its bounds than this, and the boxes more of theirs
_LEAST_BOARD = 1 / 3  # of the picture's side


def is_illustrated(picture: Image.Image, patches: list[Patch]) -> bool:
    """Whether it is like a scene, whose flowers could pass for marks, and its ground for a maze."""
    if len(patches) <= _MOST_PATCHES:
        return False
    small = picture.convert("RGB")
    small.thumbnail((_SIDE, _SIDE))
    chroma = np.ptp(np.asarray(small), axis=2)
    hues = np.asarray(small.convert("HSV"))[..., 0] // _HUE_STEP
    labelled = (ndimage.label((hues == hue) & (chroma > _COLORED))[0] for hue in np.unique(hues))
    things = sum(np.sum(np.bincount(one.ravel())[1:] >= _SMALLEST_THING) for one in labelled)
    return bool(things > _MOST_THINGS and np.mean(chroma > _TINTED) >= _MOST_COLOR)


def has_boxes(wall: Flags) -> bool:
    """Whether it is mostly boxes of one size, as a lesson is. Their gaps would pass for a maze."""
    labels, _ = ndimage.label(~max_pool(wall, max(1, max(wall.shape) // _BOXES_SIDE)))
    boxes, areas = bounding_boxes(labels)[1:], np.bincount(labels.ravel())[1:]
    sizes = boxes[:, 2:] - boxes[:, :2]
    largest = np.argsort(-sizes.prod(axis=1))[:_FEWEST_BOXES]  # the paper round them is among these
    if len(largest) < _FEWEST_BOXES:
        return False
    alike = (abs(sizes / sizes[largest[-1]] - 1) < _SAME_SIZE).all(axis=1)
    extent = boxes[alike, 2:].max(axis=0) - boxes[alike, :2].min(axis=0)
    bounds = sizes[alike].prod(axis=1).sum()
    is_dense = areas[alike].sum() > _BOXY * bounds and bounds > _BOXY * extent.prod()
    is_large = extent.max() > _LEAST_BOARD * min(labels.shape)
    return bool(alike.sum() >= _FEWEST_BOXES and is_dense and is_large)
