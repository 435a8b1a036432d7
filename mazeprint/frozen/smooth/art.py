"""A shape with its drawing, and the space that the drawing leaves for corridors.

Line art is filled in to find its shape. Some of its inner details are kept for the corridors to go
round. Separate parts, such as letters, are joined by bridges so that one maze can fill them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from math import isqrt
from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints, bounding_box
from mazeprint.frozen.build import stencil_of
from mazeprint.frozen.graph import spanning_forest
from mazeprint.frozen.recipe import Recipe
from mazeprint.frozen.shapes import ROUND_HEART, Stencil
from mazeprint.frozen.smooth.morphology import (
    area,
    dilate,
    edge_of,
    erode,
    fill_holes,
    label,
    largest,
    most_central,
    opened,
    touching,
)

# Half the widths of the breaks to close, in thousandths of the drawing.
_BREAKS = (0, 15, 30, 60, 100)
_SHAPE_PIXELS = 1000  # along the longer side of a built-in shape
_STEP = 4  # what may stay is tried on every fourth row and column
_MOST_DETAILS, _MOST_REGIONS = 120, 8
# In percent of the body.
_LARGEST_PATCH, _LARGEST_SPACE, _LARGEST_WINDOW = 26, 6, 11
_LEFT_FOR_THE_MAZE = 55
_LEFT_FOR_THE_GATES = 28  # of its edge
_CUT_OFF = 9  # what may be lost beyond twice a detail's own area, where it blocks the way


@dataclass(frozen=True, eq=False)
class Art:
    """A shape as three bitmaps of one size."""

    figure: Flags  # the shape itself
    free: Flags  # where corridors may run: most of the figure, and bridges between its parts
    ink: Flags  # what it draws wherever they do not; nothing, for a plain shape
    stroke: int = 0  # the width of its outline, if the ink has one

    def cropped(self) -> "Art":
        box = bounding_box(self.figure)
        return Art(self.figure[box], self.free[box], self.ink[box], self.stroke)


def plain(figure: Flags) -> Art:
    """A shape with no drawing."""
    return Art(figure, figure, np.zeros_like(figure))


def drawn(ink: Flags, stroke: int, figure: Flags | None = None) -> Art:
    """Line art whose strokes are that many pixels wide. Its figure is what they enclose."""
    figure = _figure(ink, stroke) if figure is None else figure
    inside = erode(figure, stroke)
    free = inside & ~_kept_ink(ink, figure, stroke)
    return Art(figure, free, ink | figure & ~inside, stroke)


def _figure(ink: Flags, stroke: int) -> Flags:
    """The drawing filled in, across the narrowest breaks that leave most of it a body."""

    @cache
    def closed(half: int) -> tuple[Flags, int]:
        figure = _closed(ink, max(ink.shape) * half // 1000) if half else fill_holes(ink)
        return figure, area(opened(figure, 3 * stroke))

    def is_enough(body: int) -> bool:
        if 100 * body < 85 * closed(_BREAKS[1])[1]:
            return False
        # The widest breaks are slow to close, and could not give more than the whole picture.
        return 10 * body >= 3 * ink.size or 10 * body >= 3 * closed(_BREAKS[-1])[1]

    return next(figure for figure, body in map(closed, _BREAKS) if is_enough(body))


def _closed(ink: Flags, reach: int) -> Flags:
    return erode(fill_holes(dilate(np.pad(ink, reach), reach)), reach)[reach:-reach, reach:-reach]


def art_of_shape(recipe: Recipe) -> Art:
    """The recipe's built-in shape."""
    stencil = ROUND_HEART if recipe.shape == "heart" else stencil_of(recipe, None)
    assert stencil, "a whole grid has no art"
    return _art(stencil)


@cache
def _art(stencil: Stencil) -> Art:
    longest = max(stencil.width, stencil.height)
    x, y = (
        np.arange(1 - pixels, pixels, 2) * longest // _SHAPE_PIXELS
        for pixels in (
            _SHAPE_PIXELS * stencil.width // longest,
            _SHAPE_PIXELS * stencil.height // longest,
        )
    )
    return plain(stencil.covers(x, y[:, None])).cropped()


class _Details(NamedTuple):
    """The details of one sort: marks, solid patches or closed spaces."""

    part_at: Ints
    sizes: range  # of those that may stay
    line: int = 0  # the width of the line round each, which stays with it


class _Body:
    """The space that is left for the maze."""

    def __init__(self, inside: Flags) -> None:
        self._free = inside[::_STEP, ::_STEP]
        self._radius = isqrt(area(self._free)) // 28  # half a passage, in a maze for beginners
        reachable = self._reachable(self._free)
        self._whole = self._left = area(reachable)
        self._edge = edge_of(self._free) & reachable

    def _reachable(self, free: Flags) -> Flags:
        return dilate(largest(erode(free, self._radius)), self._radius)

    def percent(self, percent: int) -> int:
        return self._whole * _STEP**2 * percent // 100

    def try_remove(self, sampled: Flags) -> bool:
        """Remove these pixels and return True, unless too little would be left."""
        left = area(reachable := self._reachable(free := self._free & ~sampled))
        cut_off = self._left - left - 2 * area(self._free & sampled)
        if 100 * cut_off > _CUT_OFF * self._whole or 100 * left < _LEFT_FOR_THE_MAZE * self._whole:
            return False
        if 100 * area(reachable & self._edge) < _LEFT_FOR_THE_GATES * area(self._edge):
            return False
        self._free, self._left = free, left
        return True


def _kept_ink(ink: Flags, figure: Flags, stroke: int) -> Flags:
    """The inner parts of a drawing that stay, for the corridors to go round.

    A detail stays whole: a mark that stands alone, a solid patch, or a closed space with its line.
    A long line between two regions stays as a wall with a doorway in its middle. One that ends
    within a region, such as a mouth, stays as it is.
    """
    inside = erode(figure, stroke)
    body, solid = _Body(inside), opened(ink, 5 * stroke // 4)
    kept = _details(ink, figure, solid, stroke, body)
    regions = (figure & ~ink | erode(solid, stroke)) & inside & ~kept
    doorway = isqrt(body.percent(100)) // 9
    for line in _lines(regions, ink & inside & ~kept, stroke, doorway):
        if body.try_remove(line[::_STEP, ::_STEP]):
            kept |= line
    return kept


def _details(ink: Flags, figure: Flags, solid: Flags, stroke: int, body: _Body) -> Flags:
    """The details that stay, tried smallest first. Twins, such as eyes, stay or go together."""
    marks, spaces = label(fill_holes(ink & ~touching(ink, edge_of(figure)))), label(figure & ~ink)
    spaces = _without_sprawling(spaces, body.percent(_LARGEST_SPACE))
    # Where lines meet they leave crumbs of patches and spaces, which are no details.
    groups = (
        _Details(marks, range(stroke**2 // 2, body.percent(_LARGEST_PATCH))),
        _Details(label(solid), range(8 * stroke**2, body.percent(_LARGEST_PATCH))),
        _Details(spaces, range(stroke**2, body.percent(_LARGEST_WINDOW)), line=stroke),
    )
    candidates = [
        (2 * size if group.line else size, number, twins)  # its line makes a space larger
        for number, group in enumerate(groups)
        for size, twins in _equal_parts(group.part_at, group.sizes)
    ]
    kept: list[list[int]] = [[] for _ in groups]
    for _, number, twins in sorted(candidates)[:_MOST_DETAILS]:
        sampled = np.isin(groups[number].part_at[::_STEP, ::_STEP], twins)
        if body.try_remove(dilate(sampled, groups[number].line // _STEP)):
            kept[number] += twins
    mark, patch, space = (
        np.isin(group.part_at, own) for group, own in zip(groups, kept, strict=True)
    )
    return np.asarray(mark | patch | space | dilate(space, stroke) & ink)


def _without_sprawling(space_at: Ints, most: int) -> Ints:
    """A space over `most` is a detail only if it is round or square, as wheels and windows are."""
    for space in np.flatnonzero(np.bincount(space_at.ravel())[1:] > most) + 1:
        own = space_at == space
        boxed = fill_holes(own[bounding_box(own)])
        if 100 * area(boxed) < 72 * boxed.size:
            space_at = np.where(own, 0, space_at)
    return space_at


def _equal_parts(part_at: Ints, allowed: range) -> Iterator[tuple[int, list[int]]]:
    """Groups of parts that are as good as equal in area, each after that area."""
    sizes = np.bincount(part_at.ravel()).tolist()
    left = sorted((n for n in range(1, len(sizes)) if sizes[n] in allowed), key=sizes.__getitem__)
    while left:
        twins = [part for part in left if 100 * sizes[part] <= 106 * sizes[left[0]]]
        yield sizes[left[0]], twins
        left = left[len(twins) :]


def _lines(regions: Flags, ink: Flags, stroke: int, doorway: int) -> list[Flags]:
    """The lines that could stay as walls, longest first. `doorway` is half a doorway's width."""
    region_at = label(regions)
    sizes = np.bincount(region_at[regions], minlength=1)
    large = [
        n for n in np.argsort(-sizes, kind="stable")[:_MOST_REGIONS] if sizes[n] > 3 * doorway**2
    ]
    edges = [dilate(region_at == region, stroke + 3) & ink & ~regions for region in large]
    lines = []
    for one, other in combinations(edges, 2):
        if area(line := one & other) > 3 * doorway * stroke:
            box = bounding_box(line)
            line[box] = _with_doorways(line[box], doorway, stroke)
            lines.append(line)
    for region in large:
        lines += _spurs(region_at == region, ink, stroke, shortest=3 * doorway // 2)
    return sorted(lines, key=area, reverse=True)


def _spurs(region: Flags, ink: Flags, stroke: int, shortest: int) -> list[Flags]:
    """The lines that have this region on both sides."""
    spur_at = label(erode(dilate(region, stroke), stroke) & ink & ~region)
    sizes = np.bincount(spur_at[spur_at > 0], minlength=1)
    spurs = np.flatnonzero(4 * sizes > 3 * shortest * stroke)[:_MOST_REGIONS]
    return [dilate(spur_at == spur, stroke // 2) & ink for spur in spurs]


def _with_doorways(lines: Flags, doorway: int, stroke: int) -> Flags:
    """The lines with a gap in the middle of each and round ends. Short ones are dropped."""
    part_at, left = label(lines), np.zeros_like(lines)
    for part in np.flatnonzero(np.bincount(part_at[lines]) > 3 * doorway * stroke):
        points = np.argwhere(part_at == part)
        beyond = ((points - most_central(points)) ** 2).sum(axis=1) > doorway**2
        left[tuple(points[beyond].T)] = True
    return opened(left, stroke // 3)


def bridged(art: Art, half_width: int, least_area: int) -> Art:
    """Join the parts by bridges. One under `least_area`, like the dot of an i, stays apart."""
    part_at = label(art.figure)
    step = max(1, half_width // 3)
    bridge_ends = np.argwhere(erode(art.free, half_width * 3 // 4)[::step, ::step]) * step
    part = part_at[bridge_ends[:, 0], bridge_ends[:, 1]]
    large = np.flatnonzero(np.bincount(part_at[art.free]) >= least_area)
    groups = [_thinned(own) for own in (bridge_ends[part == n] for n in large) if len(own)]
    if len(groups) < 2:
        return art
    pairs = np.array(list(combinations(range(len(groups)), 2)))
    spans = np.array([_shortest_span(groups[a], groups[b]) for a, b in pairs])
    order = ((spans[:, 0] - spans[:, 1]) ** 2).sum(axis=1).argsort(kind="stable")
    chosen = spans[order[spanning_forest(len(groups), pairs[order])[0]]]
    return replace(art, free=art.free | dilate(_rasterised(chosen, art.figure), half_width))


def _thinned(points: Ints) -> Ints:
    return points[:: len(points) // 400 + 1]


def _shortest_span(one: Ints, other: Ints) -> tuple[Ints, Ints]:
    """Of spans that are about as short, a level one and a low one, as in joined handwriting."""
    down, across = (one[:, None, axis] - other[:, axis] for axis in (0, 1))
    above = max(one[:, 0].max(), other[:, 0].max()) - one[:, :1]
    cost = 64 * across**2 + 256 * down**2 + above**2
    a, b = np.unravel_index(cost.argmin(), cost.shape)
    return one[a], other[b]


def _rasterised(spans: Ints, like: Flags) -> Flags:
    lines, steps = np.zeros_like(like), max(like.shape)
    for start, stop in spans:
        rows, cols = (start + (stop - start) * np.arange(steps + 1)[:, None] // steps).T
        lines[rows, cols] = True
    return lines
