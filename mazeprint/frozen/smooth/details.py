"""Which of a drawing's inner parts stay, for the corridors to go round.

Details stay whole: a mark that stands alone, a solid patch, a closed space with the line round it.
A long line between two of the remaining regions stays as a wall, with a doorway in its middle, and
one that ends within a region, such as a mouth, stays as it is.
"""

from collections.abc import Iterator
from itertools import combinations
from math import isqrt
from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints, bounding_box
from mazeprint.frozen.smooth.discs import dilate, erode, opened, rim
from mazeprint.frozen.smooth.parts import area, central, filled, largest, numbered, touching

_STEP = 4  # what may stay is tried on every fourth row and column
_MOST_DETAILS, _MOST_REGIONS = 120, 8
# In percent of the body.
_LARGEST_PATCH, _LARGEST_SPACE, _LARGEST_WINDOW = 26, 6, 11
_LEFT_FOR_THE_MAZE = 55
_LEFT_FOR_THE_GATES = 28  # of its shore
_CUT_OFF = 9  # what may be lost beyond twice a detail's own area, where it blocks the way


class _Kind(NamedTuple):
    """Of detail: marks, patches or spaces."""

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
        self._shore = rim(self._free) & reachable

    def _reachable(self, free: Flags) -> Flags:
        return dilate(largest(erode(free, self._radius)), self._radius)

    def percent(self, percent: int) -> int:
        return self._whole * _STEP**2 * percent // 100

    def gives_up(self, sampled: Flags) -> bool:
        """Take these pixels away, if enough is left."""
        left = area(reachable := self._reachable(free := self._free & ~sampled))
        cut_off = self._left - left - 2 * area(self._free & sampled)
        if 100 * cut_off > _CUT_OFF * self._whole or 100 * left < _LEFT_FOR_THE_MAZE * self._whole:
            return False
        if 100 * area(reachable & self._shore) < _LEFT_FOR_THE_GATES * area(self._shore):
            return False
        self._free, self._left = free, left
        return True


def kept_of(ink: Flags, figure: Flags, stroke: int) -> Flags:
    inside = erode(figure, stroke)
    body, solid = _Body(inside), opened(ink, 5 * stroke // 4)
    kept = _details(ink, figure, solid, stroke, body)
    regions = (figure & ~ink | erode(solid, stroke)) & inside & ~kept
    doorway = isqrt(body.percent(100)) // 9
    for line in _lines(regions, ink & inside & ~kept, stroke, doorway):
        if body.gives_up(line[::_STEP, ::_STEP]):
            kept |= line
    return kept


def _details(ink: Flags, figure: Flags, solid: Flags, stroke: int, body: _Body) -> Flags:
    """The smallest first. Twins, such as two eyes, stay or go together."""
    marks, spaces = numbered(filled(ink & ~touching(ink, rim(figure)))), numbered(figure & ~ink)
    spaces = _without_sprawling(spaces, body.percent(_LARGEST_SPACE))
    # Where lines meet they leave crumbs of patches and spaces, which are no details.
    kinds = (
        _Kind(marks, range(stroke**2 // 2, body.percent(_LARGEST_PATCH))),
        _Kind(numbered(solid), range(8 * stroke**2, body.percent(_LARGEST_PATCH))),
        _Kind(spaces, range(stroke**2, body.percent(_LARGEST_WINDOW)), line=stroke),
    )
    candidates = [
        (2 * size if kind.line else size, number, twins)  # its line makes a space larger
        for number, kind in enumerate(kinds)
        for size, twins in _twins(kind.part_at, kind.sizes)
    ]
    kept: list[list[int]] = [[] for _ in kinds]
    for _, number, twins in sorted(candidates)[:_MOST_DETAILS]:
        sampled = np.isin(kinds[number].part_at[::_STEP, ::_STEP], twins)
        if body.gives_up(dilate(sampled, kinds[number].line // _STEP)):
            kept[number] += twins
    mark, patch, space = (np.isin(kind.part_at, own) for kind, own in zip(kinds, kept, strict=True))
    return np.asarray(mark | patch | space | dilate(space, stroke) & ink)


def _without_sprawling(space_at: Ints, most: int) -> Ints:
    """A space over `most` is a detail only if it is round or square, as wheels and windows are."""
    for space in np.flatnonzero(np.bincount(space_at.ravel())[1:] > most) + 1:
        own = space_at == space
        boxed = filled(own[bounding_box(own)])
        if 100 * area(boxed) < 72 * boxed.size:
            space_at = np.where(own, 0, space_at)
    return space_at


def _twins(part_at: Ints, allowed: range) -> Iterator[tuple[int, list[int]]]:
    """Groups of parts that are as good as equal in area, each after that area."""
    sizes = np.bincount(part_at.ravel()).tolist()
    left = sorted((n for n in range(1, len(sizes)) if sizes[n] in allowed), key=sizes.__getitem__)
    while left:
        twins = [part for part in left if 100 * sizes[part] <= 106 * sizes[left[0]]]
        yield sizes[left[0]], twins
        left = left[len(twins) :]


def _lines(regions: Flags, ink: Flags, stroke: int, doorway: int) -> list[Flags]:
    """The longest first. `doorway` is half the width of one."""
    region_at = numbered(regions)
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
    spur_at = numbered(erode(dilate(region, stroke), stroke) & ink & ~region)
    sizes = np.bincount(spur_at[spur_at > 0], minlength=1)
    spurs = np.flatnonzero(4 * sizes > 3 * shortest * stroke)[:_MOST_REGIONS]
    return [dilate(spur_at == spur, stroke // 2) & ink for spur in spurs]


def _with_doorways(lines: Flags, doorway: int, stroke: int) -> Flags:
    """Round-ended, and without what is too short to show anything."""
    part_at, left = numbered(lines), np.zeros_like(lines)
    for part in np.flatnonzero(np.bincount(part_at[lines]) > 3 * doorway * stroke):
        points = np.argwhere(part_at == part)
        beyond = ((points - central(points)) ** 2).sum(axis=1) > doorway**2
        left[tuple(points[beyond].T)] = True
    return opened(left, stroke // 3)
