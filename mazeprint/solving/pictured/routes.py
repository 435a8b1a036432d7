"""Shortest ways over pixels: from a point to the floor near it, and from start to finish."""

from collections.abc import Iterable

import numpy as np
import shapely
from scipy import ndimage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured.floor_plan import FloorPlan
from mazeprint.solving.pictured.imaging import dilate, erode, nearest_pixels

_LONGEST_STEP = 1.5  # pixels; a tunnel is cut into such steps, so that smoothing keeps it straight

# In corridor radii.
_ROOMY = 1.15  # a step with less clearance costs more, so the route keeps to the middle
_BY_A_SPECK = 0.35  # the clearance that a step near a speck counts as
_SMOOTHING, _SPACING = 0.45, 0.7  # more of either would cut corners
_ISLAND = 0.15  # the least radius of one
_DUST = 0.7  # of a wall's width; a route that dodged such specks would stray onto larger ones


def nearest_floors(plan: FloorPlan, pixel: Ints, reach: float) -> dict[int, tuple[float, Ints]]:
    """The floors within reach round the long walls, nearest first: how far, and which pixel."""
    corner = np.maximum(pixel - int(reach), 0)
    window = tuple(map(slice, corner, pixel + int(reach) + 1))
    is_free, floors = ~plan.long_walls[window], plan.floors[window]
    if reach < 0 or not is_free[tuple(pixel - corner)]:
        return {}
    pixels, away, _ = _ways_from(pixel - corner, is_free, np.ones(is_free.sum()), [])
    order = np.argsort(away)[: np.count_nonzero(away <= reach)]
    labels, firsts = np.unique(floors[is_free][order], return_index=True)
    found = sorted(zip(firsts, labels.tolist(), strict=True))
    return {label: (away[order[n]], pixels[order[n]] + corner) for n, label in found if label}


def pixel_at(plan: FloorPlan, point: Floats) -> Ints:
    return nearest_pixels(point, plan.outside.shape)


def cheapest_route(plan: FloorPlan, floor: Flags, start: Ints, finish: Ints) -> Floats:
    """A smooth line. Steps cost more near a wall, and where a photograph recedes."""
    stubs = plan.specks & plan.crop.drawn(
        plan.crop.longer_than(_DUST * plan.crop.stroke / plan.radius)
    )
    if plan.crop.is_road:  # whose dashes are thin, and whose islands are not
        stubs |= dilate(erode(plan.specks, half := int(_ISLAND * plan.radius) + 1), half)
    is_by_speck = dilate(stubs | plan.symbol_ink, int(_BY_A_SPECK * plan.radius))[floor]
    clearance = np.where(is_by_speck, _BY_A_SPECK, plan.clearance[floor])
    costs = np.maximum(_ROOMY / clearance, 1) ** 3 / plan.radii[floor]
    pixels, _, towards = _ways_from(finish, floor, costs, plan.weave.tunnels)
    way = [(pixels == start).all(axis=1).argmax()]
    while towards[way[-1]] >= 0:
        way.append(towards[way[-1]])
    radius = min(plan.radii.min(), 2 * (plan.clearance * plan.radii)[tuple(pixels[way].T)].min())
    line = shapely.get_coordinates(shapely.linestrings(pixels[way]).segmentize(_LONGEST_STEP))
    line = ndimage.gaussian_filter1d(line, _SMOOTHING * radius, axis=0, mode="nearest")
    return np.vstack([line[: -1 : max(1, int(_SPACING * radius))], line[-1]])


def _ways_from(
    source: Ints, is_free: Flags, costs: Floats, tunnels: Iterable[Ints]
) -> tuple[Ints, Floats, Ints]:
    """The free pixels, the cost of reaching each, and the number of the one before it."""
    padded = np.pad(is_free, 1)
    width, pixels = padded.shape[1], np.flatnonzero(padded)
    number = np.full(padded.size, -1, np.int32)
    number[pixels] = np.arange(len(pixels))
    links = []
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        steps = (down * width, across, down * width + across)  # so that no corner is cut
        here = np.flatnonzero(np.all([number[pixels + step] >= 0 for step in steps], axis=0))
        there = number[pixels[here] + steps[-1]]
        length = np.hypot(down, across)
        links.append((length * (costs[here] + costs[there]) / 2, here.astype(np.int32), there))
    for mouths in (mouths for mouths in tunnels if is_free[tuple(mouths.T)].all()):
        here, there = number[(mouths + 1) @ (width, 1), None]
        links.append((np.hypot(*(mouths[1] - mouths[0])) * costs.min(keepdims=True), here, there))
    lengths, heres, theres = map(np.concatenate, zip(*links, strict=True))
    graph = coo_array((lengths, (heres, theres)), (len(pixels),) * 2).tocsr()
    first = number[(source + 1) @ (width, 1)]
    away, towards = dijkstra(graph, directed=False, indices=first, return_predecessors=True)
    return np.argwhere(is_free), away, towards
