"""The route through a drawn maze: from opening to opening, along the middle of the corridors."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from mazeprint.errors import InputError, NoRouteError
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured.floor_plan import NO_MAZE, FloorPlan, find_maze
from mazeprint.solving.pictured.pixels import EIGHT_WAYS, without_dot
from mazeprint.solving.solved import Position, listed

# In corridor radii: how near a wall the route may come. A crack in a wall is narrower than this.
_BERTH = 0.38


class Trace(NamedTuple):
    line: Floats  # rows and columns in the picture
    corridor: float
    notes: list[str]


class _End(NamedTuple):
    pixel: Ints
    why: str
    lead: Floats | None = None  # where the line goes on to, beyond the floor


def trace(ink: Flags, asked: dict[str, Position]) -> Trace:
    for name, position in asked.items():
        if ink[position] and (ink := without_dot(ink, position))[position]:
            raise InputError(f"{listed([position])} is inside a wall", name)
    plan = find_maze(ink)
    floors, _ = ndimage.label(
        (plan.clearance > max(1, _BERTH * plan.radius)) & ~plan.outside, EIGHT_WAYS
    )
    areas = np.bincount(floors.ravel())[1:]
    if not len(areas) or areas.max() < 20 * plan.radius**2:
        raise InputError(NO_MAZE)
    real = np.append(False, areas > min(areas.max() / 2, 3 * plan.radius**2))[floors]
    given = {name: _nearest_floor(plan, real, position) for name, position in asked.items()}
    anchors = [floors[tuple(end.pixel)] for end in given.values()] or [areas.argmax() + 1]
    if len(set(anchors)) > 1:
        raise NoRouteError("there is no route from the start to the finish: walls part them")
    floor = floors == anchors[0]

    start, finish = _ends(plan, floor, given)
    line = _smoothed(_cheapest(plan, floor, start.pixel, finish.pixel), plan.radius)
    line = np.vstack([point for point in (start.lead, line, finish.lead) if point is not None])
    line = line * plan.step + plan.origin
    first, last = (listed([(round(row), round(col))]) for row, col in np.maximum(line[[0, -1]], 0))
    notes = [f"the route runs from {first} ({start.why}) to {last} ({finish.why})"]
    if plan.has_company or (areas > areas.max() / 2).sum() > 1:
        notes.append("the picture seems to hold several mazes; for another, crop the picture to it")
    return Trace(line, 2 * plan.radius * plan.step, notes)


def _nearest_floor(plan: FloorPlan, floor: Flags, position: Position) -> _End:
    wanted = (position - plan.origin) / plan.step
    pixels = np.argwhere(floor)
    nearest = pixels[np.square(pixels - wanted).sum(axis=1).argmin()]
    way = np.linspace(nearest, wanted, 200).round().astype(int).clip(0, np.array(floor.shape) - 1)
    walled_off = (plan.clearance[tuple(way[:180].T)] == 0).any()
    if walled_off or np.hypot(*(nearest - wanted)) > 4 * plan.radius:
        raise InputError(f"{listed([position])} is not in a corridor of the maze that was found")
    return _End(nearest, "as asked", wanted)


def _ends(plan: FloorPlan, floor: Flags, given: dict[str, _End]) -> tuple[_End, _End]:
    missing = [name for name in ("start", "finish") if name not in given]
    found = [
        opening
        for opening in (_openings(plan, floor) if missing else [])
        if all(np.hypot(*(opening.pixel - end.pixel)) > 3 * plan.radius for end in given.values())
    ]
    if len(found) == len(missing) - 1 and plan.room is not None and floor[tuple(plan.room)]:
        found.append(_End(plan.room, "the room in the centre"))
    if len(found) == len(missing):
        ends = given | dict(zip(missing, found, strict=True))
        return ends["start"], ends["finish"]

    places = [
        (round(row), round(col)) for row, col in (e.pixel * plan.step + plan.origin for e in found)
    ]
    options = " and ".join(f"--{name}" for name in missing)
    if len(found) > len(missing):
        raise InputError(f"the maze has openings at {listed(places)}; choose with {options}")
    if found or given:
        raise NoRouteError(
            f"there is no route from {listed(places) or 'there'} to another opening or a room in "
            f"the centre; if the maze ends elsewhere, give {options}"
        )
    raise InputError(f"no opening was found in the outer wall; give {options} in pixels")


def _openings(plan: FloorPlan, floor: Flags) -> list[_End]:
    """Where the floor meets the outside; those at the top and left first."""
    meeting = floor & ndimage.maximum_filter(plan.outside, 3)
    near, count = ndimage.label(ndimage.maximum_filter(meeting, int(plan.radius) | 1), EIGHT_WAYS)
    pixels = np.argwhere(meeting)
    shore = np.argwhere(plan.away & ~ndimage.minimum_filter(plan.away, 3))
    openings = []
    for number in range(1, min(count, 50) + 1):
        own = pixels[near[tuple(pixels.T)] == number]
        pixel = own[np.square(own - own.mean(axis=0)).sum(axis=1).argmin()]
        out = shore[np.square(shore - pixel).sum(axis=1).argmin()] - pixel
        openings.append(_End(pixel, "an opening", pixel + out * 1.5 * plan.radius / np.hypot(*out)))
    middle = np.array(floor.shape) / 2

    def lateness(opening: _End) -> tuple[bool, float]:
        off = (opening.pixel - middle) / middle
        return bool(off[abs(off).argmax()] > 0), float(off[0])

    return sorted(openings, key=lateness)


def _cheapest(plan: FloorPlan, floor: Flags, start: Ints, finish: Ints) -> Floats:
    """The way over the floor that is shortest, when steps near a wall count for much more."""
    width, pixels = floor.shape[1], np.flatnonzero(floor)
    number = np.full(floor.size, -1, np.int32)
    number[pixels] = np.arange(len(pixels))
    toll = np.maximum(1.15 * plan.radius / plan.clearance.ravel()[pixels], 1) ** 3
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
