"""The outlines of glyphs as areas. A font's strokes overlap, so its contours cross."""

from collections.abc import Iterable

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from mazeprint.engine.areas import rings_of
from mazeprint.frozen.arrays import Floats
from mazeprint.layout import paths
from mazeprint.layout.items import Path

Faces = NDArray[np.object_]


def flattened(outline: Path, tolerance: float) -> list[Floats]:
    """Its rings, with each curve as straight steps that stray no further than the tolerance."""
    points, verbs = outline.points @ (1, 1j), paths.codes_of(outline.verbs)
    curves = np.flatnonzero((verbs == ord("Q")) | (verbs == ord("C")))
    is_cubic = verbs[curves] == ord("C")
    start, stop = points[curves - 1], points[curves + 1 + is_cubic]
    pull = np.where(is_cubic, 1, 2 / 3)  # a quadratic curve is a cubic with nearer controls
    first = start + pull * (points[curves] - start)
    second = stop + pull * (points[curves + is_cubic] - stop)
    bend = np.maximum(abs(start - 2 * first + second), abs(first - 2 * second + stop))
    steps = np.sqrt(3 / 4 * bend / tolerance).astype(int) + 1  # Wang's formula

    own = np.repeat(np.arange(len(curves)), steps)
    t = (np.arange(len(own)) + 1 - (steps.cumsum() - steps)[own]) / steps[own]
    weights = np.array([(1 - t) ** 3, 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t**2, t**3])
    counts = (verbs != ord(" ")).astype(int)
    counts[curves] = steps
    points, verbs = points.repeat(counts), verbs.repeat(counts)
    controls = np.array([start, first, second, stop])[:, own]
    points[(verbs == ord("Q")) | (verbs == ord("C"))] = (weights * controls).sum(axis=0)
    rings = np.split(np.c_[points.real, points.imag], np.flatnonzero(verbs == ord("M")))
    return [ring for ring in rings if len(ring) > 3]


def ink_and_paper(rings: list[Floats], cuts: Iterable[BaseGeometry] = ()) -> tuple[Faces, Faces]:
    """The faces between the rings and cuts. Ink is wherever the rings wind round at all."""
    edges = shapely.union_all([*map(shapely.LineString, rings), *cuts])
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(edges)))
    is_ink = paths.windings(rings, shapely.get_coordinates(shapely.point_on_surface(faces))) != 0
    return faces[is_ink], faces[~is_ink]


def without_overlaps(glyph: Path, tolerance: float) -> Path:
    """The same ink as contours that never cross. Some presses print a white speck where two do."""
    ink, _ = ink_and_paper(flattened(glyph, tolerance))
    return paths.lines(rings_of(shapely.coverage_union_all(ink))) or glyph
