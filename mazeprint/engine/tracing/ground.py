"""What all the mazes of one clipping share. Its unit is the clipping's pixel."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from mazeprint.engine.tracing.contours import area_of, geometries_of
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.frozen.smooth.art import Art
from mazeprint.frozen.smooth.canvas import CELL
from mazeprint.frozen.smooth.cells import NO_CELL
from mazeprint.frozen.smooth.clipping import Clipping

_SLACK = 1.8  # what the clipping's pixels may lack of the true floor
_HAIR = 0.5  # of the art's pixel: how far two tracings of one edge may differ


class Ground(NamedTuple):
    figure: BaseGeometry
    floor: BaseGeometry
    ink: BaseGeometry  # the art's own drawing, round the floor and as islands in it
    outline: BaseGeometry  # the figure's edge, where the ink does not draw it
    seals: BaseGeometry  # the floor's edge, where neither does: along bridges, across thin parts
    stretches: Floats  # x1, y1, x2, y2 of each piece of the lattice between two cells
    pairs: Ints  # per stretch: those cells, the lower first


@lru_cache(maxsize=8)
def ground_of(clipping: Clipping) -> Ground:
    left, top, width, height = clipping.frame
    rows, cols = clipping.art.figure.shape
    placing = (width / cols, 0, 0, height / rows, left, top)
    figure, free, ink = (affine_transform(area, placing) for area in _areas(clipping.art))
    floor = _floor(free, clipping)
    hair = _HAIR * width / cols
    outline = figure.boundary - ink - floor.buffer(-hair)  # a bridge opens it
    seals = floor.boundary - ink - outline.buffer(hair, cap_style="flat")
    return Ground(figure, floor, ink - floor, outline, seals, *_stretches(floor, clipping))


@lru_cache(maxsize=8)
def _areas(art: Art) -> tuple[BaseGeometry, BaseGeometry, BaseGeometry]:
    """Its figure, the part of that which is free of ink, and its ink."""
    figure = area_of(art.figure)
    if not art.ink.any():
        free = figure if (art.free == art.figure).all() else area_of(art.free)
        return figure, free, shapely.Polygon()
    # Ink reaches a little over the floor's edge, so that no crack shows between them.
    return figure, area_of(art.free), area_of(art.ink, threshold=0.35)


def _floor(free: BaseGeometry, clipping: Clipping) -> BaseGeometry:
    """The cells, grown out to the true edge and into its sharp corners."""
    cells = area_of(clipping.cell_at != NO_CELL)
    near, rest = cells.buffer(CELL / 2), shapely.get_parts(free - cells.buffer(_SLACK))
    shapely.prepare(near)
    parts = shapely.get_parts(free - shapely.union_all(rest[~shapely.contains(near, rest)]))
    return max(parts, key=lambda part: part.area)


def _stretches(floor: BaseGeometry, clipping: Clipping) -> tuple[Floats, Ints]:
    edges = geometries_of(clipping.tiles.segments)
    shapely.prepare(floor)
    edges = edges[shapely.intersects(floor, edges)]
    cut = ~shapely.contains(floor, edges)
    edges[cut] = shapely.intersection(edges[cut], floor)
    parts = shapely.get_parts(edges)
    parts = parts[shapely.length(parts) > 0]
    starts, stops = (shapely.get_coordinates(shapely.get_point(parts, end)) for end in (0, -1))
    right, left = _cell_beside(starts, stops, clipping), _cell_beside(stops, starts, clipping)
    pairs = np.sort(np.column_stack([right, left]))
    between = (pairs[:, 0] != NO_CELL) & (pairs[:, 0] != pairs[:, 1])
    return np.hstack([starts, stops])[between], pairs[between]


def _cell_beside(starts: Floats, stops: Floats, clipping: Clipping) -> Ints:
    """The cell to the right of each stretch, looked for from its middle outwards."""
    along = stops - starts
    right = along[:, ::-1] * (-1, 1) / np.hypot(*along.T)[:, None]
    found = np.full(len(starts), NO_CELL)
    for share in (0.5, 0.3, 0.7, 0.12, 0.88):
        x, y = (starts + share * along + 1.1 * right).astype(int).T
        found = np.where(found == NO_CELL, clipping.cell_at[y, x], found)
    return found
