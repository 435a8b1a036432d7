"""One attempt at a drawn maze, with a given part of the ink for its walls."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazeprint.errors import InputError, MazeprintError, NoRouteError
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.messages import Message
from mazeprint.solving.colors import USUAL_COLORS
from mazeprint.solving.pictured import soundness
from mazeprint.solving.pictured.cutting import cut_out
from mazeprint.solving.pictured.ends import both_ends
from mazeprint.solving.pictured.floor_plan import DISCS, FloorPlan, floor_plan
from mazeprint.solving.pictured.inks import Inks
from mazeprint.solving.pictured.marks import Patch, is_mark
from mazeprint.solving.pictured.openings import FloorEnd, openings_of
from mazeprint.solving.pictured.pens import Pens
from mazeprint.solving.pictured.points import asked_end
from mazeprint.solving.pictured.tracing import route_between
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
        return soundness.has_loops(self.plan, self.floor)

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


def _marks(scene: Scene, pen: Flags, corridor: float) -> list[Patch]:
    """Beside a long coloured line, patches of an unusual colour may be scraps of it."""
    marks = [p for p in scene.patches if pen[tuple(p.points[0])] and is_mark(p, corridor)]
    has_line = any(patch.extent > 5 * corridor for patch in scene.patches)
    return [mark for mark in marks if not has_line or mark.color in USUAL_COLORS]


def _on_plan(scene: Scene, plan: FloorPlan, pen: Flags) -> Attempt:
    cutting = plan.cutting

    def named(points: Sequence[Floats | Ints]) -> Message:
        return scene.named(cutting.to_picture(np.array(points)))

    given = {
        name: asked_end(plan, name, cutting.from_picture(point), named)
        for name, point in scene.asked.items()
    }
    marks = _marks(scene, pen, 2 * cutting.radius * cutting.step)
    is_maze = bool(given) or soundness.is_maze_like(plan, plan.main_floor)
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
    if not are_ends_sure and soundness.has_pockets(plan, floor):
        raise _PocketsError("ends_outer_wall_broken", "start")
    if not is_vouched_for and not soundness.leads_astray(plan, floor, found.length / cutting.step):
        raise InputError("picture_no_plain_maze")
    return found
