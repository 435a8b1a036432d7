"""Traces the route through one maze, once it is decided which ink is wall."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import ndimage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from mazeprint.errors import InputError, MazeprintError, NoRouteError
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.messages import Message
from mazeprint.solving.pictured import checks
from mazeprint.solving.pictured.cropping import crop_maze
from mazeprint.solving.pictured.ends import FloorEnd, asked_end, find_ends, find_openings
from mazeprint.solving.pictured.floor_plan import DISCS, FloorPlan, floor_plan
from mazeprint.solving.pictured.imaging import dilate
from mazeprint.solving.pictured.inks import Inks
from mazeprint.solving.pictured.marks import Patch, Pens, is_mark
from mazeprint.solving.positions import USUAL_COLORS, format_positions

_MOST_OPENINGS = 4  # in an outer wall that is whole


class _PocketsError(InputError):
    """Corridors lie open to the outside that are no part of the floor."""


class Layers(NamedTuple):
    """A picture split into ink, pen and patches. Points are in the pixels of its `inks`."""

    inks: Inks
    pens: Pens
    patches: list[Patch]
    asked: Mapping[str, Floats]
    zoom: float  # pixels of `inks` to one that the user counts
    unsolved: Flags  # per pixel: whether it is outside the mazes that have been solved
    is_guess: bool = False  # the other tone was likelier for the walls
    ruling: Flags | None = None  # the hairlines that were removed from a maze of blocks
    is_illustrated: bool = False  # so any of its pictures could be a thing to avoid

    def to_user(self, points: Floats) -> Floats:
        """The points, in the pixels that the user counts."""
        return (points + 0.5) / self.zoom - 0.5

    def format_points(self, points: Floats) -> Message:
        rounded = np.rint(self.to_user(points)).astype(int).clip(0).tolist()
        return format_positions([(row, col) for row, col in rounded])


@dataclass(frozen=True, eq=False)
class Trace:
    """A maze's plan, with its two ends and the floor that joins them."""

    plan: FloorPlan
    floor: Flags
    start: FloorEnd
    finish: FloorEnd

    @cached_property
    def line(self) -> Floats:
        route = _route_between(self.plan, self.floor, self.start, self.finish)
        return self.plan.crop.to_picture(route)

    @property
    def length(self) -> float:
        return float(np.hypot(*np.diff(self.line, axis=0).T).sum())

    @property
    def corridor(self) -> float:
        return 2 * self.plan.radius * self.plan.crop.step

    @cached_property
    def has_loops(self) -> bool:
        return checks.has_loops(self.plan, self.floor)

    @property
    def has_outer_wall(self) -> bool:
        """Whether the outer wall is all there, except for a few gaps."""
        return len(find_openings(self.plan, self.floor)) <= _MOST_OPENINGS


def trace_maze(layers: Layers, ink: Flags, pen: Flags) -> Trace:
    """Trace the maze whose walls are `ink`, less `pen`."""
    given_end = next(iter(layers.asked.values()), None)
    crop = crop_maze(ink & ~pen & layers.unsolved, layers.inks, given_end)
    try:
        return _trace_plan(layers, floor_plan(crop, pen, DISCS[0]), pen)
    except _PocketsError as error:  # the disc may have rolled in at an opening
        with suppress(MazeprintError):
            return _trace_plan(layers, floor_plan(crop, pen, DISCS[1]), pen)
        raise error from None


def _trace_plan(layers: Layers, plan: FloorPlan, pen: Flags) -> Trace:
    crop = plan.crop

    def format_points(points: Sequence[Floats | Ints]) -> Message:
        return layers.format_points(crop.to_picture(np.array(points)))

    given = {
        name: asked_end(plan, name, crop.from_picture(point), format_points)
        for name, point in layers.asked.items()
    }
    marks = _marks(layers, pen, 2 * crop.radius * crop.step)
    is_maze = bool(given) or checks.is_maze_like(plan, plan.main_floor)
    if not is_maze and len(marks) < 2:
        raise InputError("picture_no_plain_maze")
    plan, start, finish = find_ends(plan, given, marks, format_points)
    # Ends that are given, or marked as usual, show that this is meant as a maze.
    is_confirmed = bool(given) or {start.color, finish.color} == USUAL_COLORS
    if not (is_maze or is_confirmed):
        raise InputError("picture_no_plain_maze")
    floor = plan.floors == plan.floors[tuple(start.pixel)]
    if not floor[tuple(finish.pixel)]:
        raise NoRouteError(
            "no_route_in_picture",
            start=format_points([start.pixel]),
            finish=format_points([finish.pixel]),
        )
    trace = Trace(plan, floor, start, finish)
    are_ends_sure = len(given) == 2 or (start.color and finish.color)
    if not are_ends_sure and checks.has_pockets(plan, floor):
        raise _PocketsError("ends_outer_wall_broken", "start")
    if not is_confirmed and not checks.is_nontrivial(plan, floor, trace.length / crop.step):
        raise InputError("picture_no_plain_maze")
    return trace


def _marks(layers: Layers, pen: Flags, corridor: float) -> list[Patch]:
    """The patches that may be ends. Beside a long line of pen, only green and red ones count."""
    marks = [p for p in layers.patches if pen[tuple(p.points[0])] and is_mark(p, corridor)]
    has_line = any(patch.extent > 5 * corridor for patch in layers.patches)
    return [mark for mark in marks if not has_line or mark.color in USUAL_COLORS]


def _route_between(plan: FloorPlan, floor: Flags, start: FloorEnd, finish: FloorEnd) -> Floats:
    path = _cheapest_path(plan, floor, start.pixel, finish.pixel)
    line = _smoothed(path, float(plan.radii.min()))
    return np.vstack([point for point in (start.lead, line, finish.lead) if point is not None])


def _cheapest_path(plan: FloorPlan, floor: Flags, start: Ints, finish: Ints) -> Floats:
    width, pixels = floor.shape[1], np.flatnonzero(floor)
    number = np.full(floor.size, -1, np.int32)
    number[pixels] = np.arange(len(pixels))
    cost = _step_costs(plan, floor)
    links = []
    for offset, length in ((1, 1), (width, 1), (width + 1, 2**0.5), (width - 1, 2**0.5)):
        here = np.flatnonzero(number[pixels + offset] >= 0).astype(np.int32)
        there = number[pixels[here] + offset]
        links.append((length * (cost[here] + cost[there]), here, there))
    costs, heres, theres = map(np.concatenate, zip(*links, strict=True))
    graph = coo_array((costs, (heres, theres)), (len(pixels),) * 2).tocsr()
    source, goal = (number[row * width + col] for row, col in (start, finish))
    _, towards = dijkstra(graph, directed=False, indices=goal, return_predecessors=True)
    way = [source]
    while way[-1] != goal:
        way.append(towards[way[-1]])
    return np.column_stack(np.divmod(pixels[way], width)).astype(float)


def _step_costs(plan: FloorPlan, floor: Flags) -> Floats:
    """The cost of each floor pixel, which is higher near a wall and where a photograph recedes."""
    is_by_speck = dilate(plan.specks, int(plan.radius / 3))[floor]
    clearance = np.where(is_by_speck, 0.35, plan.clearance[floor])
    return np.asarray(np.maximum(1.15 / clearance, 1) ** 3 / plan.radii[floor])


def _smoothed(way: Floats, radius: float) -> Floats:
    smooth = ndimage.gaussian_filter1d(way, max(0.5, 0.45 * radius), axis=0, mode="nearest")
    return np.vstack([smooth[: -1 : max(1, int(radius * 0.7))], smooth[-1]])
