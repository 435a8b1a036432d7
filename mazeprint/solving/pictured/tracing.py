"""The route over a maze's floor, along the middle of the corridors."""

import numpy as np
from scipy import ndimage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured.floor_plan import FloorPlan
from mazeprint.solving.pictured.openings import FloorEnd
from mazeprint.solving.pictured.pixels import grown


def route_between(plan: FloorPlan, floor: Flags, start: FloorEnd, finish: FloorEnd) -> Floats:
    line = _smoothed(_cheapest(plan, floor, start.pixel, finish.pixel), float(plan.radii.min()))
    return np.vstack([point for point in (start.lead, line, finish.lead) if point is not None])


def _tolls(plan: FloorPlan, floor: Flags) -> Floats:
    """Per pixel of floor. A step costs more near a wall, and where a photograph recedes."""
    is_by_speck = grown(plan.specks, int(plan.radius / 3))[floor]
    clearance = np.where(is_by_speck, 0.35, plan.clearance[floor])
    return np.asarray(np.maximum(1.15 / clearance, 1) ** 3 / plan.radii[floor])


def _cheapest(plan: FloorPlan, floor: Flags, start: Ints, finish: Ints) -> Floats:
    width, pixels = floor.shape[1], np.flatnonzero(floor)
    number = np.full(floor.size, -1, np.int32)
    number[pixels] = np.arange(len(pixels))
    toll = _tolls(plan, floor)
    links = []
    for offset, length in ((1, 1), (width, 1), (width + 1, 2**0.5), (width - 1, 2**0.5)):
        here = np.flatnonzero(number[pixels + offset] >= 0).astype(np.int32)
        there = number[pixels[here] + offset]
        links.append((length * (toll[here] + toll[there]), here, there))
    costs, heres, theres = map(np.concatenate, zip(*links, strict=True))
    graph = coo_array((costs, (heres, theres)), (len(pixels),) * 2).tocsr()
    source, goal = (number[row * width + col] for row, col in (start, finish))
    _, towards = dijkstra(graph, directed=False, indices=goal, return_predecessors=True)
    way = [source]
    while way[-1] != goal:
        way.append(towards[way[-1]])
    return np.column_stack(np.divmod(pixels[way], width)).astype(float)


def _smoothed(way: Floats, radius: float) -> Floats:
    smooth = ndimage.gaussian_filter1d(way, max(0.5, 0.45 * radius), axis=0, mode="nearest")
    return np.vstack([smooth[: -1 : max(1, int(radius * 0.7))], smooth[-1]])
