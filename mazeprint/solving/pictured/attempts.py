"""One attempt at a drawn maze, with a given part of the ink for its walls."""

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
from mazeprint.solving.colors import USUAL_COLORS
from mazeprint.solving.pictured import checks
from mazeprint.solving.pictured.cropping import cut_out
from mazeprint.solving.pictured.ends import FloorEnd, asked_end, both_ends, openings_of
from mazeprint.solving.pictured.floor_plan import DISCS, FloorPlan, floor_plan
from mazeprint.solving.pictured.imaging import grown
from mazeprint.solving.pictured.inks import Inks
from mazeprint.solving.pictured.marks import Patch, Pens, is_mark
from mazeprint.solving.positions import listed

_MOST_OPENINGS = 4  # in an outer wall that is whole


class _PocketsError(InputError):
    """Corridors lie open to the outside that are no part of the floor."""


class Scene(NamedTuple):
    """What every attempt at a picture shares. Points are in the pixels of its inks."""

    inks: Inks
    pens: Pens
    patches: list[Patch]
    asked: Mapping[str, Floats]
    zoom: float  # those pixels to one that the user counts in
    unsolved: Flags  # per pixel: whether it is outside the mazes that have been solved
    is_guess: bool = False  # the other tone was likelier for the walls
    ruling: Flags | None = None  # the thin lines that were taken out of a maze of blocks

    def counted(self, points: Floats) -> Floats:
        """In the pixels that the user counts."""
        return (points + 0.5) / self.zoom - 0.5

    def named(self, points: Floats) -> Message:
        rounded = np.rint(self.counted(points)).astype(int).clip(0).tolist()
        return listed([(row, col) for row, col in rounded])


@dataclass(frozen=True, eq=False)
class Attempt:
    plan: FloorPlan
    floor: Flags
    start: FloorEnd
    finish: FloorEnd

    @cached_property
    def line(self) -> Floats:
        route = route_between(self.plan, self.floor, self.start, self.finish)
        return self.plan.cutting.to_picture(route)

    @property
    def length(self) -> float:
        return float(np.hypot(*np.diff(self.line, axis=0).T).sum())

    @property
    def corridor(self) -> float:
        return 2 * self.plan.radius * self.plan.cutting.step

    @cached_property
    def has_loops(self) -> bool:
        return checks.has_loops(self.plan, self.floor)

    @property
    def has_outer_wall(self) -> bool:
        """Whether its outer wall is all there, but for a few gaps."""
        return len(openings_of(self.plan, self.floor)) <= _MOST_OPENINGS


def attempt(scene: Scene, ink: Flags, pen: Flags) -> Attempt:
    """The walls are the ink, less the pen."""
    cutting = cut_out(
        ink & ~pen & scene.unsolved, scene.inks, next(iter(scene.asked.values()), None)
    )
    try:
        return _on_plan(scene, floor_plan(cutting, pen, DISCS[0]), pen)
    except _PocketsError as error:  # the disc may have rolled in at an opening
        with suppress(MazeprintError):
            return _on_plan(scene, floor_plan(cutting, pen, DISCS[1]), pen)
        raise error from None


def _on_plan(scene: Scene, plan: FloorPlan, pen: Flags) -> Attempt:
    cutting = plan.cutting

    def named(points: Sequence[Floats | Ints]) -> Message:
        return scene.named(cutting.to_picture(np.array(points)))

    given = {
        name: asked_end(plan, name, cutting.from_picture(point), named)
        for name, point in scene.asked.items()
    }
    marks = _marks(scene, pen, 2 * cutting.radius * cutting.step)
    is_maze = bool(given) or checks.is_maze_like(plan, plan.main_floor)
    if not is_maze and len(marks) < 2:
        raise InputError("picture_no_plain_maze")
    plan, start, finish = both_ends(plan, given, marks, named)
    # Ends that are given, or marked as usual, show that this is meant as a maze.
    is_vouched_for = bool(given) or {start.color, finish.color} == USUAL_COLORS
    if not (is_maze or is_vouched_for):
        raise InputError("picture_no_plain_maze")
    floor = plan.floors == plan.floors[tuple(start.pixel)]
    if not floor[tuple(finish.pixel)]:
        raise NoRouteError(
            "no_route_in_picture", start=named([start.pixel]), finish=named([finish.pixel])
        )
    found = Attempt(plan, floor, start, finish)
    are_ends_sure = len(given) == 2 or (start.color and finish.color)
    if not are_ends_sure and checks.has_pockets(plan, floor):
        raise _PocketsError("ends_outer_wall_broken", "start")
    if not is_vouched_for and not checks.leads_astray(plan, floor, found.length / cutting.step):
        raise InputError("picture_no_plain_maze")
    return found


def _marks(scene: Scene, pen: Flags, corridor: float) -> list[Patch]:
    """Beside a long coloured line, patches of an unusual colour may be scraps of it."""
    marks = [p for p in scene.patches if pen[tuple(p.points[0])] and is_mark(p, corridor)]
    has_line = any(patch.extent > 5 * corridor for patch in scene.patches)
    return [mark for mark in marks if not has_line or mark.color in USUAL_COLORS]


def route_between(plan: FloorPlan, floor: Flags, start: FloorEnd, finish: FloorEnd) -> Floats:
    line = _smoothed(_cheapest(plan, floor, start.pixel, finish.pixel), float(plan.radii.min()))
    return np.vstack([point for point in (start.lead, line, finish.lead) if point is not None])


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


def _tolls(plan: FloorPlan, floor: Flags) -> Floats:
    """Per pixel of floor. A step costs more near a wall, and where a photograph recedes."""
    is_by_speck = grown(plan.specks, int(plan.radius / 3))[floor]
    clearance = np.where(is_by_speck, 0.35, plan.clearance[floor])
    return np.asarray(np.maximum(1.15 / clearance, 1) ** 3 / plan.radii[floor])


def _smoothed(way: Floats, radius: float) -> Floats:
    smooth = ndimage.gaussian_filter1d(way, max(0.5, 0.45 * radius), axis=0, mode="nearest")
    return np.vstack([smooth[: -1 : max(1, int(radius * 0.7))], smooth[-1]])
