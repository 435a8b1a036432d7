"""Tells the kinds of page on which a route would be found, and be wrong."""

from collections import Counter

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags
from mazeprint.solving.pictured.imaging import bounding_boxes, max_pool
from mazeprint.solving.pictured.marks import Patch

_MOST_MARKS = 8  # besides those of the commonest colour, which may be a tint or a fringe

_BOXES_SIDE = 1200  # pixels, which are enough to find boxes in
_FEWEST_BOXES, _SAME_SIZE = 8, 0.1  # a lesson has at least so many, whose sides differ this little
_BOXY = 0.55  # a box fills more of its bounds than this, and the boxes more of theirs
_LEAST_BOARD = 1 / 3  # of the picture's side


def has_many_marks(patches: list[Patch], corridor: float) -> bool:
    """As a scene has, whose flowers could pass for the ends, and its ground for a maze."""
    counts = Counter(patch.color for patch in patches if patch.is_mark(corridor))
    return sum(sorted(counts.values())[:-1]) > _MOST_MARKS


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
