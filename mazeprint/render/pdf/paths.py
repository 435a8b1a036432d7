"""A path as PDF's operators, which draw only lines and cubic curves."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.layout import paths
from mazeprint.layout.items import Path
from mazeprint.render.numbers import fixed_point, formatted, joined

_OPERATORS = np.full(128, " ", object)
_OPERATORS[list(b"MLcZ")] = " m\n", " l\n", " c\n", "h\n"
_WIDEST_ARC = math.pi / 6  # a cubic curve follows this much of a circle to within a millionth
_PRECISION = 0.1  # in the glyph's units, a thousand to the em
_STEPS = np.linspace(0, 1, 17)[1:, None]  # along a curve


def path_operators(path: Path, decimals: int) -> str:
    path = in_cubics(path)
    verbs = codes_of(path.verbs.replace("C  ", "  c"))  # an operator comes after its points
    x, y = fixed_point(path.points, decimals).T
    first, second = formatted(x, decimals), formatted(y, decimals, before=" ")
    first[verbs == ord("Z")] = second[verbs == ord("Z")] = ""
    return joined(first, second, _OPERATORS[verbs])


def in_cubics(path: Path) -> Path:
    if "Q" in path.verbs:
        path = _without_quadratics(path)
    return _without_arcs(path) if path.radii else path


def codes_of(verbs: str) -> Ints:
    """The letters as an array of their ASCII codes."""
    return np.frombuffer(verbs.encode(), np.uint8)


def _without_quadratics(path: Path) -> Path:
    """The one control point becomes two, a third of the way to each end."""
    verbs = path.verbs.replace("Q ", "QQ ")
    points = np.repeat(path.points, np.where(codes_of(path.verbs) == ord("Q"), 2, 1), axis=0)
    controls = np.flatnonzero(codes_of(verbs) == ord("Q"))
    nearer_ends = controls + np.tile([-1, 1], len(controls) // 2)
    points[controls] = (2 * points[controls] + points[nearer_ends]) / 3
    return Path(verbs.replace("QQ", "C "), points, path.radii)


def _without_arcs(path: Path) -> Path:
    """Points are complex numbers here, and times 1j is a quarter turn clockwise."""
    verbs, points = codes_of(path.verbs), path.points[:, 0] + 1j * path.points[:, 1]
    arcs, radii = np.flatnonzero(verbs == ord("A")), np.maximum(path.radii, 1e-9)
    starts, chords = points[arcs - 1], points[arcs] - points[arcs - 1]
    sweeps = 2 * np.arcsin(np.minimum(abs(chords) / (2 * radii), 1))
    to_centres = radii * np.exp(1j * (np.angle(chords) + (math.pi - sweeps) / 2))

    pieces = (sweeps // _WIDEST_ARC).astype(int) + 1
    arc = np.repeat(np.arange(len(arcs)), pieces)
    done, turn = np.arange(len(arc)) - (pieces.cumsum() - pieces)[arc], (sweeps / pieces)[arc]
    first, last = (-to_centres[arc] * np.exp(1j * turn * n) for n in (done, done + 1))
    handle = 4j / 3 * np.tan(turn / 4)
    curves = np.column_stack([first + handle * first, last - handle * last, last])

    counts = np.ones(len(verbs), int)
    counts[arcs] = 3 * pieces
    verbs, points = np.repeat(verbs, counts), np.repeat(points, counts)
    points[verbs == ord("A")] = (curves + (starts + to_centres)[arc, None]).ravel()
    cubic = verbs.tobytes().decode().replace("AAA", "C  ")
    return Path(cubic, np.column_stack([points.real, points.imag]))


def without_overlaps(glyph: Path) -> Path:
    """The same ink as contours that never cross, with its curves as short lines.

    A variable font builds its letters from strokes that overlap, and some presses print a white
    speck wherever two of them do.
    """
    import shapely

    rings = [ring for ring in _rings(glyph) if len(ring) > 3]
    edges = shapely.union_all([shapely.LineString(ring) for ring in rings], grid_size=_PRECISION)
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(edges)))
    inked = faces[
        paths.windings(rings, shapely.get_coordinates(shapely.point_on_surface(faces))) != 0
    ]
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
    """The Bernstein weight of each control point, at each step along a curve."""
    weights = [
        math.comb(degree, k) * _STEPS**k * (1 - _STEPS) ** (degree - k) for k in range(degree + 1)
    ]
    return np.hstack(weights)
