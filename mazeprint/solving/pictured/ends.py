"""Finds a pictured maze's start and finish, and refuses to guess when they are in doubt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazeprint.errors import InputError, MazeprintError, NoRouteError
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.messages import Message
from mazeprint.solving.pictured.floor_plan import FloorPlan
from mazeprint.solving.pictured.imaging import (
    EIGHT_CONNECTED,
    components_touching,
    count_components,
    dilate,
    nearest_pixels,
    sample_line,
    times_entered,
)
from mazeprint.solving.pictured.marks import Patch, chosen_pair
from mazeprint.solving.pictured.rooms import room_in
from mazeprint.solving.positions import ENDS, USUAL_COLORS, ends_advice, missing_ends

_MOST_OUTER_COMPONENTS = 4  # two openings make two
_SAME_PLACE = 3.5  # corridor radii
_MARK_NAMES = {
    "red": Message("end_at_red_mark"),
    "orange": Message("end_at_orange_mark"),
    "yellow": Message("end_at_yellow_mark"),
    "green": Message("end_at_green_mark"),
    "blue": Message("end_at_blue_mark"),
    "purple": Message("end_at_purple_mark"),
}

_MOST_OPENINGS = 50
# These are in corridor radii.
_WIDEST_OPENING = 5.5
_NARROWEST_OPENING = 0.6  # from its middle to a wall

_REACH = 2.2  # corridor radii, from a point on a wall or a mark to the floor beside it
_AS_NEAR = 0.4  # pixels; distances that differ by less are a tie
_BESIDE_A_GAP = 0.2  # how far from a gap its arrow may be, as a share of the maze's side

PointFormatter = Callable[[Sequence[Floats | Ints]], Message]  # takes points of the crop


class FloorEnd(NamedTuple):
    pixel: Ints
    reason: Message
    lead: Floats | None = None  # a point beyond the floor that the drawn route runs on to
    is_wide: bool = False  # so wide an opening may be a lost wall
    is_narrow: bool = False  # so narrow an opening may be a crack
    color: str | None = None

    def radii_from(self, point: Floats | Ints, plan: FloorPlan) -> float:
        return float(np.hypot(*(self.pixel - point)) / plan.radii[tuple(self.pixel)])


class ClosedError(InputError):
    """A maze has no opening, and nothing else that could be an end."""


def find_ends(
    plan: FloorPlan, given: dict[str, FloorEnd], marks: list[Patch], format_points: PointFormatter
) -> tuple[FloorPlan, FloorEnd, FloorEnd]:
    """The plan, the start and the finish. If an end is a room, the plan has it cleared of ink."""
    search = _EndSearch(plan, given, marks, format_points)
    if search.missing:
        plan, found = search.found()
        given = given | dict(zip(search.missing, found, strict=True))
    return plan, given["start"], given["finish"]


@dataclass(frozen=True, eq=False)
class _EndSearch:
    plan: FloorPlan
    given: dict[str, FloorEnd]
    marks: list[Patch]
    format_points: PointFormatter

    @property
    def missing(self) -> list[str]:
        return missing_ends(self.given)

    def found(self) -> tuple[FloorPlan, list[FloorEnd]]:
        """The plan and the missing ends: a pair of marks, or openings, or what is inside."""
        plan, wanted = self.plan, len(self.missing)
        field, cure = self.missing[0], ends_advice(self.missing)
        if pair := self._marked_pair():
            if len(free := self._free(pair)) == wanted:
                return plan, free
            return plan, [pair[ENDS.index(name)] for name in self.missing]
        if len(self._marked) == 2 and self._marked[0].color != self._marked[1].color:
            raise InputError(
                "ends_unclear_marks", field, positions=self._places(self._marked), cure=cure
            )
        ends = self._free(self._directed_openings())
        if len(ends) > wanted or (ends and not self._are_certain(ends)):
            raise InputError(
                "ends_unclear_openings", field, positions=self._places(ends), cure=cure
            )
        if len(ends) < wanted:
            plan, inner = self._inner_ends()
            ends = sorted(ends + self._free(inner), key=lambda end: end.color != "green")
        if len(ends) != wanted:
            raise self._too_few(ends)
        return plan, ends

    @cached_property
    def _floor(self) -> Flags:
        """The floor that has the given end, or else the largest."""
        if end := next(iter(self.given.values()), None):
            return np.asarray(self.plan.floors == self.plan.floors[tuple(end.pixel)])
        return self.plan.main_floor

    @cached_property
    def _openings(self) -> list[FloorEnd]:
        return find_openings(self.plan, self._floor)

    @cached_property
    def _marked(self) -> list[FloorEnd]:
        """The marks that are on the floor or in a gap, and hide no wall."""
        plan, ends = self.plan, []
        for mark in self.marks:
            centre = plan.crop.from_picture(mark.centre)
            beside = [] if plan.long_walls[pixel_at(plan, centre)] else floor_beside(plan, centre)
            if len(beside) == 1:
                ends.append(FloorEnd(beside[0], _MARK_NAMES[mark.color], centre, color=mark.color))
        on_floor = [end for end in ends if self._floor[tuple(end.pixel)]]  # and not in a legend
        return in_reading_order(on_floor if len(on_floor) > 1 else ends, plan)

    @cached_property
    def _outer_components(self) -> int:
        outer = components_touching(self.plan.long_walls, dilate(self.plan.outside, 2))
        return count_components(
            components_touching(outer, dilate(self._floor, int(self.plan.radius / 2) + 2))
        )

    def _is_at(self, end: FloorEnd, others: list[FloorEnd]) -> bool:
        return any(end.radii_from(other.pixel, self.plan) < _SAME_PLACE for other in others)

    def _free(self, ends: list[FloorEnd]) -> list[FloorEnd]:
        """These ends, less any that is at a given end."""
        return [end for end in ends if not self._is_at(end, list(self.given.values()))]

    def _marked_pair(self) -> list[FloorEnd]:
        """The marks of the two ends, or []. Beside other openings, marks may be ornament."""
        pair = [
            self._marked[place] for place in chosen_pair([end.color or "" for end in self._marked])
        ]
        if not pair or pair[0].radii_from(pair[1].pixel, self.plan) < 1.5:
            return []
        others = [gap for gap in self._openings if not self._is_at(gap, pair)]
        is_usual = {end.color for end in pair} == USUAL_COLORS
        has_own_ends = len(others) == len(self._openings) == 2
        return pair if not others or (is_usual and not has_own_ends) else []

    def _directed_openings(self) -> list[FloorEnd]:
        """The openings. Of two, one with a green mark in it or outside it comes first."""
        plan, openings = self.plan, self._openings
        greens = [plan.crop.from_picture(m.centre) for m in self.marks if m.color == "green"]

        def is_green(gap: FloorEnd) -> bool:
            return any(
                gap.radii_from(centre, plan) < _SAME_PLACE
                or (
                    plan.outside[pixel_at(plan, centre)] and gap_near(plan, openings, centre) is gap
                )
                for centre in greens
            )

        return openings[::-1] if list(map(is_green, openings)) == [False, True] else openings

    def _are_certain(self, openings: list[FloorEnd]) -> bool:
        """Whether these are real openings. A narrow one may be a crack, if there is a mark."""
        if any(gap.is_wide for gap in openings) or self._outer_components > _MOST_OUTER_COMPONENTS:
            return False
        has_narrow = any(gap.is_narrow for gap in openings)
        return not (has_narrow and (self._marked or self.plan.symbols or room_in(self.plan)))

    def _inner_ends(self) -> tuple[FloorPlan, list[FloorEnd]]:
        """The plan and the ends inside it. If the outer wall is split, an opening was missed."""
        plan = self.plan
        if self._outer_components > 1:
            return plan, []
        if len(inner := [end for end in self._marked if not self._is_at(end, self._openings)]) == 1:
            is_plain = inner[0].color in ("green", "red", "blue") and not plan.symbols
            if is_plain:
                return plan, inner
            if not room_in(plan):
                return plan, []
        if not self._openings and len(plan.symbols) == 2:
            pixels = [floor_beside(plan, symbol) for symbol in plan.symbols]
            return plan, in_reading_order(
                [FloorEnd(p[0], Message("end_at_dot")) for p in pixels if p], plan
            )
        if room := room_in(plan):
            cleared = replace(plan, loose=plan.loose & ~room.contents)
            if cleared.floors[tuple(room.centre)] == np.median(cleared.floors[self._floor]):
                return cleared, [FloorEnd(room.centre, Message("end_at_room"))]
        return plan, []

    def _places(self, ends: list[FloorEnd]) -> Message:
        return self.format_points([end.pixel for end in ends])

    def _too_few(self, ends: list[FloorEnd]) -> MazeprintError:
        cure = ends_advice(self.missing)
        if ends:
            return NoRouteError("no_route_from_found_end", positions=self._places(ends), cure=cure)
        if self.given:
            return NoRouteError("no_route_from_given_end", cure=cure)
        return ClosedError("ends_no_opening", "start")


def find_openings(plan: FloorPlan, floor: Flags) -> list[FloorEnd]:
    """The places where the floor meets the outside, with those at the top and left first."""
    meeting = floor & dilate(plan.outside, 1)
    near, count = ndimage.label(dilate(meeting, int(plan.radius / 2)), EIGHT_CONNECTED)
    pixels = np.argwhere(meeting)
    shore = np.argwhere(plan.disc_centres & dilate(~plan.disc_centres, 1))
    openings = []
    for number in range(1, min(count, _MOST_OPENINGS) + 1):
        own = pixels[near[tuple(pixels.T)] == number]
        pixel = _nearest(own, own.mean(axis=0))
        out = _nearest(shore, pixel) - pixel
        radius = plan.radii[tuple(pixel)]
        is_narrow = plan.clearance[tuple(own.T)].max() < _NARROWEST_OPENING
        is_wide = np.hypot(*np.ptp(own, axis=0)) > _WIDEST_OPENING * radius
        lead = pixel + out * radius / np.hypot(*out)
        openings.append(FloorEnd(pixel, Message("end_at_opening"), lead, is_wide, is_narrow))
    return in_reading_order(openings, plan)


def _nearest(pixels: Ints, point: Floats | Ints) -> Ints:
    return np.asarray(pixels[np.square(pixels - point).sum(axis=1).argmin()])


def in_reading_order(ends: list[FloorEnd], plan: FloorPlan) -> list[FloorEnd]:
    middle = np.array(plan.long_walls.shape) / 2

    def lateness(end: FloorEnd) -> tuple[bool, float]:
        off_centre = (end.pixel - middle) / middle
        is_bottom_or_right = off_centre[abs(off_centre).argmax()] > 0
        return bool(is_bottom_or_right), float(off_centre[0])

    return sorted(ends, key=lateness)


def asked_end(plan: FloorPlan, name: str, point: Floats, format_points: PointFormatter) -> FloorEnd:
    """The end for a point that the user gave. A point outside stands for the opening near it."""
    beside, pixel = floor_beside(plan, point), pixel_at(plan, point)
    if len(beside) > 1:
        raise InputError("end_in_wall_pixel", name, position=format_points([point]))
    if beside and plan.clearance[pixel]:
        return FloorEnd(beside[0], Message("end_as_asked"), point)
    if beside:
        return FloorEnd(beside[0], Message("end_beside_point_asked"))
    if plan.outside[pixel] and (gap := gap_near(plan, find_openings(plan, plan.main_floor), point)):
        return gap._replace(reason=Message("end_at_opening_asked"))
    raise InputError("end_not_in_corridor", name, position=format_points([point]))


def pixel_at(plan: FloorPlan, point: Floats) -> tuple[int, ...]:
    return tuple(nearest_pixels(point, plan.outside.shape))


def gap_near(plan: FloorPlan, openings: list[FloorEnd], point: Floats) -> FloorEnd | None:
    """The opening near the point, or None unless it is much nearer than any other."""
    away = np.array([np.hypot(*(gap.pixel - point)) for gap in openings])
    if not openings or away.min() > _BESIDE_A_GAP * max(plan.long_walls.shape):
        return None
    return openings[away.argmin()] if np.count_nonzero(away <= 2 * away.min()) == 1 else None


def floor_beside(plan: FloorPlan, point: Floats) -> list[Ints]:
    """The nearest pixel of floor, and a second if one across a wall is as near. May be empty."""
    reach = int(_REACH * plan.radius + plan.crop.stroke) + 1
    corner = np.maximum(np.rint(point).astype(int) - reach, 0)
    window = tuple(slice(start, start + 2 * reach + 1) for start in corner)
    pixels = np.argwhere(plan.floors[window]) + corner
    away = np.hypot(*(pixels - point).T)
    if not len(pixels) or away.min() > reach or (point < 0).any():
        return []
    nearest, walls = pixels[away.argmin()], plan.walls
    met = sample_line(np.array([point, nearest]), walls)
    if times_entered(met):  # the point is not on that wall, but beyond it
        return []
    if not met[0]:
        return [nearest]
    for rival in pixels[away < away.min() + _AS_NEAR]:
        if sample_line(np.array([nearest, rival]), walls).any():
            return [nearest, rival]
    return [nearest]
