"""From a point that was given or marked to the floor that it stands for."""

from collections.abc import Callable, Sequence

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.messages import Message
from mazeprint.solving.pictured.floor_plan import FloorPlan
from mazeprint.solving.pictured.openings import FloorEnd, openings_of
from mazeprint.solving.pictured.pixels import nearest_pixels, times_entered, under

_REACH = 2.2  # corridor radii, from a point on a wall or a mark to the floor beside it
_AS_NEAR = 0.4  # pixels
_BESIDE_A_GAP = 0.2  # of the maze's side: how far off its arrow or its word may be

Namer = Callable[[Sequence[Floats | Ints]], Message]  # gives points as the user counts them


def asked_end(plan: FloorPlan, name: str, point: Floats, named: Namer) -> FloorEnd:
    """A point outside the maze stands for the opening that it is near."""
    beside, pixel = floor_beside(plan, point), pixel_at(plan, point)
    if len(beside) > 1:
        raise InputError("end_in_wall_pixel", name, position=named([point]))
    if beside and plan.clearance[pixel]:
        return FloorEnd(beside[0], Message("end_as_asked"), point)
    if beside:
        return FloorEnd(beside[0], Message("end_beside_point_asked"))
    if plan.outside[pixel] and (gap := gap_near(plan, openings_of(plan, plan.main_floor), point)):
        return gap._replace(why=Message("end_at_opening_asked"))
    raise InputError("end_not_in_corridor", name, position=named([point]))


def pixel_at(plan: FloorPlan, point: Floats) -> tuple[int, ...]:
    return tuple(nearest_pixels(point, plan.outside.shape))


def gap_near(plan: FloorPlan, openings: list[FloorEnd], point: Floats) -> FloorEnd | None:
    """If one is near, and much nearer than any other."""
    away = np.array([np.hypot(*(gap.pixel - point)) for gap in openings])
    if not openings or away.min() > _BESIDE_A_GAP * max(plan.long_walls.shape):
        return None
    return openings[away.argmin()] if np.count_nonzero(away <= 2 * away.min()) == 1 else None


def floor_beside(plan: FloorPlan, point: Floats) -> list[Ints]:
    """The nearest pixel of floor; and a second, if one on the other side of a wall is as near."""
    reach = int(_REACH * plan.radius + plan.cutting.stroke) + 1
    corner = np.maximum(np.rint(point).astype(int) - reach, 0)
    window = tuple(slice(start, start + 2 * reach + 1) for start in corner)
    pixels = np.argwhere(plan.floors[window]) + corner
    away = np.hypot(*(pixels - point).T)
    if not len(pixels) or away.min() > reach or (point < 0).any():
        return []
    nearest, walls = pixels[away.argmin()], plan.walls
    met = under(np.array([point, nearest]), walls)
    if times_entered(met):  # the point is not on that wall, but beyond it
        return []
    if not met[0]:
        return [nearest]
    for rival in pixels[away < away.min() + _AS_NEAR]:
        if under(np.array([nearest, rival]), walls).any():
            return [nearest, rival]
    return [nearest]
