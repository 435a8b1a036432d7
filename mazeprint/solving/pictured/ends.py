"""A maze's start and finish. They are taken only if they are plainly ends."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from scipy import ndimage

from mazeprint.errors import InputError, NoRouteError
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured.floor_plan import FloorPlan
from mazeprint.solving.pictured.marks import Patch, chosen_pair
from mazeprint.solving.pictured.openings import End, floor_beside, in_reading_order, openings_of
from mazeprint.solving.pictured.pixels import count_pieces, grown, pieces_touching
from mazeprint.solving.pictured.rooms import room_in

NAMES = ("start", "finish")
_MOST_OUTER_PIECES = 4  # two openings make two
_SAME_PLACE = 3.5  # corridor radii
_BESIDE_A_GAP = 0.2  # of the maze's side: how far off its arrow or its word may be

Namer = Callable[[Sequence[Floats | Ints]], str]  # of points in the plan, as the user counts them


class ClosedError(InputError):
    """A maze has no opening, and nothing else that could be an end."""


def asked_end(plan: FloorPlan, name: str, point: Floats, named: Namer) -> End:
    """A point outside the maze stands for the opening that it is near."""
    beside = floor_beside(plan, point)
    if len(beside) > 1:
        cause = f"{named([point])} is inside a wall; choose a point in the corridor that is meant"
        raise InputError(cause, name)
    if beside:
        is_on_wall = plan.clearance[_pixel_at(plan, point)] == 0
        return End(
            beside[0],
            "beside the point asked" if is_on_wall else "as asked",
            None if is_on_wall else point,
        )
    if plan.outside[_pixel_at(plan, point)] and (
        gap := _gap_near(plan, openings_of(plan, plan.floors == 1), point)
    ):
        return gap._replace(why="the opening at the point asked")
    cause = "is not in a corridor of the maze that was found; choose a point between its walls"
    raise InputError(f"{named([point])} {cause}", name)


def _pixel_at(plan: FloorPlan, point: Floats) -> tuple[int, ...]:
    return tuple(np.rint(point).astype(int).clip(0, np.array(plan.frame.shape) - 1))


def _gap_near(plan: FloorPlan, openings: list[End], point: Floats) -> End | None:
    away = sorted((float(np.hypot(*(gap.pixel - point))), n) for n, gap in enumerate(openings))
    is_alone = len(away) == 1 or (len(away) > 1 and away[1][0] > 2 * away[0][0])
    is_near = is_alone and away[0][0] < _BESIDE_A_GAP * max(plan.frame.shape)
    return openings[away[0][1]] if is_near else None


def marked_ends(plan: FloorPlan, marks: list[Patch]) -> list[End]:
    """Those marks that are on the floor or in a gap."""
    ends = []
    for mark in marks:
        centre = plan.cutting.from_picture(mark.centre)
        if (
            not plan.frame[_pixel_at(plan, centre)]
            and len(beside := floor_beside(plan, centre)) == 1
        ):
            ends.append(End(beside[0], f"the {mark.color} mark", centre, color=mark.color))
    return in_reading_order(ends, plan)


def both_ends(
    plan: FloorPlan, given: dict[str, End], marks: list[Patch], named: Namer
) -> tuple[FloorPlan, End, End]:
    """With the plan, in which a room that is an end has been cleared."""
    missing = [name for name in NAMES if name not in given]
    if not missing:
        return plan, given["start"], given["finish"]
    number = next((plan.floors[tuple(end.pixel)] for end in given.values()), 1)
    floor = plan.floors == number

    def free(ends: list[End]) -> list[End]:
        return [end for end in ends if not any(_coincide(end, g, plan) for g in given.values())]

    openings, marked = openings_of(plan, floor), marked_ends(plan, marks)
    options = " and ".join(f"--{name}" for name in missing)
    if pair := _marked_pair(plan, marked, openings):
        found = free(pair) if len(free(pair)) == len(missing) else [pair[NAMES.index(missing[0])]]
    elif len(marked) == 2 and marked[0].color != marked[1].color:
        places = named([end.pixel for end in marked])
        raise InputError(f"the marks at {places} may be the ends; give {options}", missing[0])
    else:
        found = free(_directed(plan, openings, marks))
        if len(found) > len(missing) or (found and not _are_plain(plan, found, marked)):
            places = named([end.pixel for end in found])
            raise InputError(f"the outer wall is open at {places}; give {options}", missing[0])
        if len(found) < len(missing):
            plan, inner = _inner_ends(plan, floor, openings, marked)
            found = _in_order(found + free(inner))
    if len(found) != len(missing):
        raise _too_few(named([end.pixel for end in found]), bool(given), options, missing[0])
    ends = given | dict(zip(missing, found, strict=True))
    return plan, ends["start"], ends["finish"]


def _too_few(places: str, is_given: bool, options: str, field: str) -> Exception:
    if places or is_given:
        return NoRouteError(
            f"there is no route from {places or 'there'} to another opening, a mark or a room in "
            f"the centre; if the maze ends elsewhere, give {options}"
        )
    return ClosedError(f"no opening was found in the outer wall; give {options} in pixels", field)


def _are_plain(plan: FloorPlan, openings: list[End], marked: list[End]) -> bool:
    """A narrow one may be a crack, if something in the maze could be an end instead."""
    if any(gap.is_wide for gap in openings) or _outer_pieces(plan) > _MOST_OUTER_PIECES:
        return False
    return not (any(gap.is_narrow for gap in openings) and (marked or plan.tokens or room_in(plan)))


def _outer_pieces(plan: FloorPlan) -> int:
    outer = pieces_touching(plan.frame, grown(plan.outside, 2))
    beside_floor = ndimage.maximum_filter(plan.floors == 1, int(plan.radius) + 4)
    return count_pieces(pieces_touching(outer, beside_floor))


def _coincide(one: End, other: End, plan: FloorPlan) -> bool:
    return one.radii_from(other.pixel, plan) < _SAME_PLACE


def _marked_pair(plan: FloorPlan, marked: list[End], openings: list[End]) -> list[End]:
    """Beside a maze's own openings, only green and red are surely more than ornament."""
    pair = [marked[place] for place in chosen_pair([end.color or "" for end in marked])]
    if pair and pair[0].radii_from(pair[1].pixel, plan) < 1.5:
        return []
    colors = {end.color for end in pair}
    explained = all(any(_coincide(gap, end, plan) for end in pair) for gap in openings)
    return pair if colors == {"green", "red"} or explained else []


def _directed(plan: FloorPlan, openings: list[End], marks: list[Patch]) -> list[End]:
    """A green or a red mark by an opening tells which way the route runs."""
    colors: dict[int, set[str]] = {}
    for mark in marks if len(openings) == 2 else ():
        centre = plan.cutting.from_picture(mark.centre)
        if plan.outside[_pixel_at(plan, centre)] and (gap := _gap_near(plan, openings, centre)):
            colors.setdefault(gap is openings[1], set()).add(mark.color)
    is_reversed = colors.get(0) == {"red"} and colors.get(1) == {"green"}
    return openings[::-1] if is_reversed else openings


def _in_order(ends: list[End]) -> list[End]:
    return sorted(ends, key=lambda end: end.color != "green")


def _inner_ends(
    plan: FloorPlan, floor: Flags, openings: list[End], marked: list[End]
) -> tuple[FloorPlan, list[End]]:
    """Only if the outer wall is in one piece. Otherwise it has an opening that was missed."""
    if _outer_pieces(plan) > 1:
        return plan, []
    inner = [end for end in marked if not any(_coincide(end, gap, plan) for gap in openings)]
    if len(inner) == 1:
        return plan, inner
    if not openings and len(plan.tokens) == 2:
        pixels: list[list[Ints]] = [floor_beside(plan, token) for token in plan.tokens]
        return plan, in_reading_order([End(p[0], "a dot or letter") for p in pixels if p], plan)
    if room := room_in(plan):
        cleared = replace(plan, loose=plan.loose & ~room.furniture)
        if cleared.floors[tuple(room.centre)] == np.median(cleared.floors[floor]):
            return cleared, [End(room.centre, "the room in the centre")]
    return plan, []
