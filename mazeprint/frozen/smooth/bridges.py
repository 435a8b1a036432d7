"""Joining the separate parts of art, such as letters, so that one maze can fill them."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.graph import spanning_forest
from mazeprint.frozen.smooth.art import Art
from mazeprint.frozen.smooth.discs import dilate, erode
from mazeprint.frozen.smooth.parts import numbered


def bridged(art: Art, half_width: int, least_area: int) -> Art:
    """Parts with less than that area, such as the dot of an i, stay apart as drawing."""
    part_at = numbered(art.figure)
    step = max(1, half_width // 3)
    footings = np.argwhere(erode(art.free, half_width * 3 // 4)[::step, ::step]) * step
    part = part_at[footings[:, 0], footings[:, 1]]
    large = np.flatnonzero(np.bincount(part_at[art.free]) >= least_area)
    groups = [_thinned(own) for own in (footings[part == n] for n in large) if len(own)]
    if len(groups) < 2:
        return art
    pairs = np.array(list(combinations(range(len(groups)), 2)))
    spans = np.array([_shortest_span(groups[a], groups[b]) for a, b in pairs])
    order = ((spans[:, 0] - spans[:, 1]) ** 2).sum(axis=1).argsort(kind="stable")
    chosen = spans[order[spanning_forest(len(groups), pairs[order])[0]]]
    return replace(art, free=art.free | dilate(_lines(chosen, art.figure), half_width))


def _thinned(points: Ints) -> Ints:
    return points[:: len(points) // 400 + 1]


def _shortest_span(one: Ints, other: Ints) -> tuple[Ints, Ints]:
    """Of spans that are about as short, a level one and a low one, as in joined handwriting."""
    down, across = (one[:, None, axis] - other[:, axis] for axis in (0, 1))
    above = max(one[:, 0].max(), other[:, 0].max()) - one[:, :1]
    cost = 64 * across**2 + 256 * down**2 + above**2
    a, b = np.unravel_index(cost.argmin(), cost.shape)
    return one[a], other[b]


def _lines(spans: Ints, like: Flags) -> Flags:
    lines, steps = np.zeros_like(like), max(like.shape)
    for start, stop in spans:
        rows, cols = (start + (stop - start) * np.arange(steps + 1)[:, None] // steps).T
        lines[rows, cols] = True
    return lines
