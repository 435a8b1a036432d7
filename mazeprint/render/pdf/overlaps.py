"""A glyph as contours that never cross.

A variable font builds its letters from strokes that overlap, and some presses print a white speck
wherever two of them do.
"""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from mazeprint.frozen.arrays import Floats
from mazeprint.layout import paths
from mazeprint.layout.items import Path

_PRECISION = 0.1  # in the glyph's units, a thousand to the em
_STEPS = np.linspace(0, 1, 17)[1:, None]  # along a curve


def without_overlaps(glyph: Path) -> Path:
    """The same ink, with its curves as short lines."""
    import shapely

    rings = [ring for ring in _rings(glyph) if len(ring) > 3]
    edges = shapely.union_all([shapely.LineString(ring) for ring in rings], grid_size=_PRECISION)
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(edges)))
    inked = [face for face in faces if _winding(rings, face.point_on_surface().coords[0])]
    whole = shapely.orient_polygons(shapely.union_all(inked).simplify(_PRECISION))
    contours = shapely.get_rings(shapely.get_parts(whole))
    return paths.lines([shapely.get_coordinates(contour) for contour in contours]) or glyph


def _rings(glyph: Path) -> Iterator[Floats]:
    ring: list[Floats] = []
    for at, verb in enumerate(glyph.verbs):
        if verb in "QC":
            ring += [*_curve(glyph.points[at - 1 : at + (2 if verb == "Q" else 3)])]
        elif verb != " ":
            ring.append(glyph.points[at])
        if verb == "Z":
            yield np.array(ring)
            ring = []


def _curve(controls: Floats) -> Floats:
    return np.asarray(_weights(len(controls) - 1) @ controls)


@cache
def _weights(degree: int) -> Floats:
    """Of each control point, at each step along a curve."""
    weights = [
        math.comb(degree, k) * _STEPS**k * (1 - _STEPS) ** (degree - k) for k in range(degree + 1)
    ]
    return np.hstack(weights)


def _winding(rings: list[Floats], point: tuple[float, float]) -> int:
    """How many times the contours go round the point."""
    spokes = [(ring - point) @ (1, 1j) for ring in rings]
    return round(sum(float(np.angle(z[1:] * z[:-1].conj()).sum()) for z in spokes) / math.tau)
