"""Bitmaps as smooth areas, and areas and lines as arrays of points."""

from collections.abc import Callable

import numpy as np
import shapely
from contourpy import FillType, contour_generator
from numpy.typing import NDArray
from scipy import ndimage
from shapely.geometry.base import BaseGeometry

from mazeprint.frozen.arrays import Flags, Floats, Ints, bounding_box

_BLUR, _TOLERANCE = 1.8, 0.14  # in pixels
_RIM = 6


def area_of(pixels: Flags, threshold: float = 0.5) -> BaseGeometry:
    """The set pixels as a smooth area. A lower `threshold` gives a slightly larger one."""
    if not pixels.any():
        return shapely.Polygon()
    rows, cols = box = bounding_box(pixels)
    corner = np.array([cols.start, rows.start]) + 0.5 - _RIM
    blurred = ndimage.gaussian_filter(
        np.pad(pixels[box], _RIM).astype(np.float32), _BLUR, truncate=3
    )
    contours = contour_generator(z=blurred, fill_type=FillType.OuterOffset).filled(threshold, 2)
    polygons = []
    for points, starts in zip(*contours, strict=True):
        outer, *holes = np.split(np.asarray(points) + corner, np.asarray(starts)[1:-1])
        polygons.append(shapely.Polygon(outer, holes))
    return shapely.MultiPolygon(polygons).simplify(_TOLERANCE, preserve_topology=False).buffer(0)


def moved(area: BaseGeometry, place: Callable[[Floats], Floats]) -> BaseGeometry:
    """The area with its points in other places, and mended where rounding tangles a sliver."""
    tangled = shapely.transform(area, place)
    return shapely.make_valid(tangled, method="structure", keep_collapsed=False)


def geometries_of(segments: Ints | Floats) -> NDArray[np.object_]:
    """A line for each row of x1, y1, x2, y2."""
    return np.asarray(shapely.linestrings(segments.reshape(-1, 2, 2)))


def rings_of(area: BaseGeometry) -> list[Floats]:
    """The area's rings. Holes run the other way round, so that any fill rule leaves them out."""
    parts = shapely.get_parts(shapely.orient_polygons(area))
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(parts)]


def lines_of(lines: BaseGeometry) -> list[Floats]:
    """The lines as arrays of points, joined end to end wherever they can be."""
    merged = shapely.line_merge(lines).simplify(1e-6, preserve_topology=False)
    return [shapely.get_coordinates(line) for line in shapely.get_parts(merged) if line.length]
