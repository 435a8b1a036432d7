"""Telling a lesson's boxes from a maze. The paper between them would pass for corridors."""

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags
from mazeprint.solving.pictured.pixels import boxes_of, reduced

_WORKING_SIDE = 1200  # pixels
_FEWEST_BOXES = 8


def has_boxes(wall: Flags) -> bool:
    """Whether closed spaces of one size cover most of a large part of the picture."""
    small = reduced(wall, max(1, max(wall.shape) // _WORKING_SIDE))
    boxes = boxes_of(ndimage.label(~small)[0])[1:]
    sizes = boxes[:, 2:] - boxes[:, :2]
    largest = np.argsort(-sizes.prod(axis=1))[:_FEWEST_BOXES]  # the paper round them is among these
    if len(largest) < _FEWEST_BOXES:
        return False
    alike = (abs(sizes / sizes[largest[-1]] - 1) < 0.1).all(axis=1)
    extent = boxes[alike, 2:].max(axis=0) - boxes[alike, :2].min(axis=0)
    is_dense = sizes[alike].prod(axis=1).sum() > 0.55 * extent.prod()
    return bool(alike.sum() >= _FEWEST_BOXES and is_dense and extent.max() > min(small.shape) / 3)
