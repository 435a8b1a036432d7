"""A glyph's outline as Bezier curves, and those curves as pixels.

A curve is its two to four control points, in whole font units with y upwards. Edition 1 rounds
what HarfBuzz works out in floats, so a HarfBuzz that differs in the last bit can spoil its IDs.
From edition 2 the font's weights are interpolated here, in exact fractions.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from fontTools.ttLib import TTFont

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.silhouettes.fonts import CJK, EMOJI, Font, outline

Fractions = np.ndarray[tuple[int, ...], np.dtype[np.object_]]

# How far from a font's default weight towards its boldest. The fonts of letters go all the way.
_EMOJI_SHARE, _CJK_SHARE = Fraction(5461, 2**14), Fraction(12780, 2**14)
_LIGHT_SHARE = Fraction(-6, 5)  # a little past the lightest, for an outline of about 3 mm on A4
_CJK_WEIGHTS = (100, 900)
_CONTROLS = {"L": 2, "Z": 2, "Q": 3, "C": 4}
_SUBPIXELS, _CHORDS = 16, 6


def rounded_curves(font: Font, glyph: int) -> list[Ints]:
    verbs, points = outline(font, glyph)
    return _split(verbs, np.rint(points).astype(np.int64))


def exact_curves(font: Font, glyph: int) -> list[Ints]:
    if font.path == CJK:  # its format has every point of both extremes, as whole numbers
        (verbs, light), (_, bold) = (outline(font._replace(weight=w), glyph) for w in _CJK_WEIGHTS)
        start, stop = (np.rint(points).astype(int).astype(object) for points in (light, bold))
        return _split(verbs, _rounded(start + _CJK_SHARE * (stop - start)))
    tables = _tables(font.path)
    share = _EMOJI_SHARE if font.path == EMOJI else Fraction(1)
    return list(map(_rounded, _truetype_curves(tables, tables.getGlyphName(glyph), share)))


def light_curves(font: Font, glyph: int) -> list[Ints]:
    """An emoji at a light weight, so that its details stand well apart."""
    tables = _tables(font.path)
    curves = _truetype_curves(tables, tables.getGlyphName(glyph), _LIGHT_SHARE)
    return list(map(_rounded, curves))


def _split(verbs: str, points: Ints) -> list[Ints]:
    return [points[at - 1 :][: _CONTROLS[v]] for at, v in enumerate(verbs) if v in _CONTROLS]


def _rounded(points: Fractions) -> Ints:
    return np.array([round(value) for value in points.ravel()], np.int64).reshape(-1, 2)


@cache
def _tables(path: str) -> Any:
    return TTFont(path, lazy=True)


def _truetype_curves(tables: Any, name: str, share: Fraction) -> Iterator[Fractions]:
    """The curves at that share of the way to the bold master, or if negative to the light one.

    The pinned fonts have one master each way at most, and neither scale nor turn a component.
    """
    glyph, way = tables["glyf"][name], abs(share)
    masters = [v for v in tables["gvar"].variations.get(name, []) if v.axes["wght"][1] * share > 0]
    deltas = dict(enumerate(masters[0].coordinates)) if masters else {}
    if glyph.isComposite():
        for number, part in enumerate(glyph.components):
            shift = way * np.array(deltas.get(number) or (0, 0), object) + (part.x, part.y)
            yield from (curve + shift for curve in _truetype_curves(tables, part.glyphName, share))
        return
    first = 0
    for last in glyph.endPtsOfContours if glyph.numberOfContours else []:
        numbers, first = range(first, last + 1), last + 1
        points = np.array([list(map(int, glyph.coordinates[n])) for n in numbers], object)
        given = {place: delta for place, n in enumerate(numbers) if (delta := deltas.get(n))}
        on_curve = [bool(glyph.flags[n] & 1) for n in numbers]
        yield from _quadratics(points + way * _inferred_deltas(points, given), on_curve)


def _inferred_deltas(points: Fractions, given: dict[int, tuple[int, int]]) -> Fractions:
    """A font gives deltas for some points of a contour. Those between are interpolated (IUP)."""
    deltas = np.zeros(points.shape, object)
    places = list(given)
    for before, after in zip(places, places[1:] + places[:1], strict=True):
        deltas[before] = given[before]
        for step in range(1, (after - before) % len(points) or len(points)):
            place = (before + step) % len(points)
            for axis in (0, 1):
                anchors = [(points[n, axis], given[n][axis]) for n in (before, after)]
                deltas[place, axis] = _delta_between(points[place, axis], *sorted(anchors))
    return deltas


def _delta_between(at: int, low: tuple[int, int], high: tuple[int, int]) -> Fraction:
    """Each anchor is a coordinate and its delta."""
    if low[0] == high[0]:
        return Fraction(low[1] if low[1] == high[1] else 0)
    along = Fraction(min(max(at, low[0]), high[0]) - low[0], high[0] - low[0])
    return low[1] + along * (high[1] - low[1])


def _quadratics(points: Fractions, on_curve: list[bool]) -> Iterator[Fractions]:
    """Midway between two control points lies a point of the curve."""
    for here, point in enumerate(points):
        before, after = here - 1, (here + 1) % len(points)
        if not on_curve[here]:
            start, stop = (
                points[n] if on_curve[n] else (points[n] + point) / 2 for n in (before, after)
            )
            yield np.array([start, point, stop])
        elif on_curve[after]:
            yield points[[here, after]]


def pixels(curves: list[Ints], em: int, units: int) -> tuple[Flags, tuple[int, int]]:
    """The filled glyph at `em` pixels to the em, and the offset of its top left corner."""
    edges = np.vstack([_chords(curve * (1, -1)) for curve in curves])
    edges = edges * em * _SUBPIXELS // units
    corner = edges.reshape(-1, 2).min(axis=0) // _SUBPIXELS - 1
    return _filled(edges - np.tile(corner, 2) * _SUBPIXELS), (int(corner[0]), int(corner[1]))


def _chords(controls: Ints) -> Ints:
    """Rows of x1, y1, x2, y2, by de Casteljau's construction, unscaled until the end."""
    steps = np.arange(_CHORDS + 1)[:, None]
    curve, degree = list(controls), len(controls) - 1
    for _ in range(degree):
        curve = [a * (_CHORDS - steps) + b * steps for a, b in pairwise(curve)]
    along = curve[0] // _CHORDS**degree
    return np.hstack([along[:-1], along[1:]])


def _filled(edges: Ints) -> Flags:
    """The pixels whose centres the outline winds round."""
    width, height = edges.reshape(-1, 2).max(axis=0) // _SUBPIXELS + 2
    y = np.arange(height)[:, None] * _SUBPIXELS + _SUBPIXELS // 2
    row, edge = np.nonzero((edges[:, 1] <= y) != (edges[:, 3] <= y))
    x1, y1, x2, y2 = edges[edge].T
    x = x1 + (y[row, 0] - y1) * (x2 - x1) // (y2 - y1)
    winding = np.zeros((height, width), np.int64)
    np.add.at(winding, (row, (x + _SUBPIXELS // 2) // _SUBPIXELS), np.sign(y2 - y1))
    return np.asarray(winding.cumsum(axis=1) != 0)
