"""A path as PDF's operators, which draw only lines and cubic curves."""

import math

import numpy as np

from mazeprint.layout.items import Path
from mazeprint.layout.paths import codes_of
from mazeprint.render.numbers import fixed_point, formatted, joined

_OPERATORS = np.full(128, " ", object)
_OPERATORS[list(b"MLcZ")] = " m\n", " l\n", " c\n", "h\n"
_WIDEST_ARC = math.pi / 6  # a cubic curve follows this much of a circle to within a millionth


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
