"""What a shape looks like when it is shaded."""

from functools import lru_cache

import numpy as np

from mazeprint.frozen.arrays import bounding_box
from mazeprint.frozen.shapes import Stencil, from_bitmap
from mazeprint.frozen.smooth.art import Art
from mazeprint.frozen.smooth.morphology import area, erode, label, opened, touching

_LARGEST_MARK = 4  # percent of the figure
_MOST_MARKS = 5
_THIN = 14  # bridges to the height of a figure


@lru_cache(maxsize=8)
def stencil_of(art: Art) -> Stencil:
    """Its figure. Eyes stay white, but a pattern of spots would pass for faults."""
    bridges, thickness = art.free & ~art.figure, len(art.figure) // _THIN
    # Only their lower edge, or two letters would read as one.
    figure = art.figure | bridges & ~np.pad(bridges, ((0, thickness), (0, 0)))[thickness:]
    if art.stroke:
        solid = opened(art.ink, art.stroke)
        marks = label(solid & ~touching(solid, ~erode(figure, 3 * art.stroke)))
        is_small = 100 * np.bincount(marks.ravel()) < _LARGEST_MARK * area(figure)
        if marks.max() <= _MOST_MARKS:
            figure &= ~((marks > 0) & is_small[marks])
    return from_bitmap(figure[bounding_box(figure)])
