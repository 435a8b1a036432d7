"""Shapely's areas and lines, to and from arrays of points."""

from collections.abc import Callable

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from mazeprint.frozen.arrays import Floats, Ints


def moved(area: BaseGeometry, place: Callable[[Floats], Floats]) -> BaseGeometry:
    """The area with its points in other places, and mended where rounding tangles a sliver."""
    tangled = shapely.transform(area, place)
    return shapely.make_valid(tangled, method="structure", keep_collapsed=False)


def geometries_of(segments: Ints | Floats) -> NDArray[np.object_]:
    """A line for each row of x1, y1, x2, y2."""
    return np.asarray(shapely.linestrings(segments.reshape(-1, 2, 2)))


def rings_of(area: BaseGeometry | list[BaseGeometry]) -> list[Floats]:
    """The area's rings. Holes run the other way round, so that any fill rule leaves them out."""
    parts = shapely.get_parts(shapely.orient_polygons(area))
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(parts)]


def lines_of(lines: BaseGeometry) -> list[Floats]:
    """The lines as arrays of points, joined end to end wherever they can be."""
    merged = shapely.line_merge(lines).simplify(1e-6, preserve_topology=False)
    return [shapely.get_coordinates(line) for line in shapely.get_parts(merged) if line.length]
