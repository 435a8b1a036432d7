"""The areas of a maze that are shaded, to show that a pencil may not go there."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mazeprint.engine.areas import geometries_of, rings_of
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.frozen.smooth.canvas import CELL

_CORNER = 0.4  # the radius of the ground's corners, in cell widths
_BREAK, _INSET = 0.4, 0.03  # half the widest break, and enough to stay under the outline
_HALF_WALL = CELL / 17
# Shares of a picture. Eyes and noses are smaller than the first, and are round or stand free.
_LARGEST_MARK, _SMALLEST_MASS = 0.018, 0.001
_ROUND = 0.8  # of the area that a disc with the same perimeter has


def ground_within(rim: Floats) -> list[Floats]:
    """The rings of the area within a grid's outer edges, with its corners rounded."""
    area = shapely.build_area(shapely.multilinestrings(geometries_of(rim.round(6))))
    return rings_of(area.buffer(-_CORNER).buffer(_CORNER, quad_segs=6))


def enclosed_by(lines: Floats) -> BaseGeometry:
    """All that lies within these segments, in cell widths, across any small breaks."""
    band = shapely.union_all(shapely.buffer(geometries_of(lines), _BREAK, quad_segs=2))
    filled = shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(band)))
    return shapely.union_all(filled).buffer(-_BREAK - _INSET)


def pockets_in(floor: BaseGeometry, walls: Floats, hubs: Ints) -> BaseGeometry:
    """The slivers of floor that walls seal off against its edge, in a clipping's pixels."""
    lines, shore = geometries_of(walls), floor.boundary
    shapely.prepare(shore)
    near = shapely.multilinestrings(lines[shapely.dwithin(shore, lines, CELL / 2)])
    barriers = shapely.line_merge(near).buffer(_HALF_WALL, quad_segs=2)
    parts = shapely.get_parts(floor.buffer(-_HALF_WALL, quad_segs=2) - barriers)
    reached, _ = shapely.STRtree(shapely.points(hubs)).query(parts, "contains")
    return shapely.multipolygons(np.delete(parts, reached)).buffer(_HALF_WALL, join_style="mitre")


def masses_in(ink: BaseGeometry, figure: BaseGeometry, stroke: float) -> BaseGeometry:
    """The insides of a drawing's solid parts, less a line round each. Small marks have none."""
    cores = shapely.get_parts(ink.buffer(-1.25 * stroke).buffer(0.35 * stroke))
    areas = shapely.area(cores)
    is_round = 4 * math.pi * areas > _ROUND * shapely.length(cores) ** 2
    is_mark = is_round | ~shapely.dwithin(figure.boundary, cores, 1.5 * stroke)
    least = np.where(is_mark, _LARGEST_MARK, _SMALLEST_MASS) * figure.area
    return shapely.multipolygons(cores[areas > least])
