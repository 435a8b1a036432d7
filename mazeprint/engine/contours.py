"""A bitmap as a smooth area."""

import numpy as np
import shapely
from contourpy import FillType, contour_generator
from scipy import ndimage
from shapely.geometry.base import BaseGeometry

from mazeprint.frozen.arrays import Flags, bounding_box

_BLUR, _TOLERANCE = 2.1, 0.14  # in pixels
_RIM = 8


def area_of(pixels: Flags, threshold: float = 0.5) -> BaseGeometry:
    """The set pixels as a smooth area. A lower `threshold` gives a slightly larger one."""
    if not pixels.any():
        return shapely.Polygon()
    rows, cols = box = bounding_box(pixels)
    padded = np.pad(pixels[box], [(_RIM, _RIM + side % 2) for side in pixels[box].shape])
    # The blur leaves nothing that half as many pixels a side cannot hold.
    halved = sum(padded[row::2, col::2] * np.float32(1 / 4) for row, col in np.ndindex(2, 2))
    blurred = ndimage.gaussian_filter(halved, _BLUR / 2, truncate=3)
    contours = contour_generator(z=blurred, fill_type=FillType.OuterOffset).filled(threshold, 2)
    corner, polygons = np.array([cols.start, rows.start]) + 1 - _RIM, []
    for points, starts in zip(*contours, strict=True):
        outer, *holes = np.split(2 * np.asarray(points) + corner, np.asarray(starts)[1:-1])
        polygons.append(shapely.Polygon(outer, holes))
    return shapely.MultiPolygon(polygons).simplify(_TOLERANCE, preserve_topology=False).buffer(0)
