"""Finds a pictured maze's start and finish, and refuses to guess when they are in doubt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
import shapely
from scipy import ndimage
from scipy.spatial import KDTree

from mazeprint.errors import InputError, NoRouteError
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.messages import Message
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.floor_plan import FloorPlan
from mazeprint.solving.pictured.imaging import dilate, touching
from mazeprint.solving.pictured.marks import Patch, chosen_pair
from mazeprint.solving.pictured.rooms import Room, room_in
from mazeprint.solving.pictured.routes import nearest_floors, pixel_at
from mazeprint.solving.positions import ENDS, USUAL_COLORS, ends_advice, missing_ends

_MOST_OUTER_COMPONENTS = 4  # two openings make two
_MARK_NAMES = {
    "red": Message("end_at_red_mark"),
    "orange": Message("end_at_orange_mark"),
    "yellow": Message("end_at_yellow_mark"),
    "green": Message("end_at_green_mark"),
    "blue": Message("end_at_blue_mark"),
    "purple": Message("end_at_purple_mark"),
}

# In corridor radii.
_SAME_END = 3.5  # a mark or a point this near an opening stands for it
SAME_PLACE = 1.2  # the middles of two cells are further apart
_WIDEST_OPENING, _NARROWEST_OPENING = 5.5, 0.6  # across it, and from its middle to a wall
_REACH, _HERO = 2.2, 7  # to the floor, from the middle of a mark and of a drawing
_FURTHEST, _FURTHEST_SHARE = 30, 0.2  # to a point outside, in radii and as a share of the maze
_SMALL = 0.1  # a space within a drawing, against the floor round it
_WALLED = 0.75  # of a corridor is nearer to a long wall than to a drawing or the outside
_AS_NEAR = 0.4  # pixels; distances that differ by less are a tie


class FloorEnd(NamedTuple):
    kind: Literal["point", "mark", "opening", "room"]
    pixel: Ints
    reason: Message
    lead: Floats | None = None  # a point beyond the floor that the drawn route runs on to
    is_wide: bool = False  # so wide an opening may be a lost wall
    is_narrow: bool = False  # so narrow an opening may be a crack
    color: str | None = None

    @property
    def is_guessed(self) -> bool:
        """Whether it is only a place with no walls, which may have been lost."""
        return self.kind in ("opening", "room")

    def radii_from(self, point: Floats | Ints, plan: FloorPlan) -> float:
        return float(np.hypot(*(self.pixel - point)) / plan.radii[tuple(self.pixel)])

    def leads_to(self, other: "FloorEnd", plan: FloorPlan) -> bool:
        """Whether both lead to one place, as where the disc rolled in and split an opening."""
        if self.lead is None or other.lead is None:
            return False
        return bool(np.hypot(*(self.lead - other.lead)) < SAME_PLACE * plan.radius)

    def is_at(self, others: Iterable["FloorEnd"], plan: FloorPlan) -> bool:
        return any(self.radii_from(other.pixel, plan) < _SAME_END for other in others)


def asked_ends(plan: FloorPlan, points: Mapping[str, Floats]) -> dict[str, FloorEnd]:
    """The ends for the user's points, on the nearest floor that they can all get to."""
    floors = {name: _floors_by(plan, name, point) for name, point in points.items()}
    shared = [n for own in floors.values() for n in own if all(n in f for f in floors.values())]
    nearest = min(shared, key=lambda n: sum(own[n][0] for own in floors.values()), default=0)
    return {
        name: _asked_end(plan, name, points[name], *own.get(nearest) or next(iter(own.values())))
        for name, own in floors.items()
    }


def _floors_by(plan: FloorPlan, name: str, point: Floats) -> dict[int, tuple[float, Ints]]:
    """The floors that a point can get to. From a wall, it steps off on the nearer side."""
    pixel, walls = pixel_at(plan, point), plan.long_walls
    if is_on_a_wall := walls[tuple(pixel)]:
        beside = np.argwhere(dilate(walls, 1) & ~walls)
        away = np.hypot(*(beside - point).T)
        ties = beside[away < away.min() + _AS_NEAR]
        is_near = imaging.apart_from(point, walls.shape) < away.min() + plan.radius
        sides = ndimage.label(touching(is_near & ~walls, plan.floors > 0))[0][tuple(ties.T)]
        pixel = ties[sides.argmax()]
        if len(set(sides) - {0}) > 1:  # the tip of an arrow has one floor all round it
            raise InputError("end_in_wall_pixel", name, position=plan.crop.places([point]))
    floors = nearest_floors(plan, pixel, _furthest(plan) - float(np.hypot(*(pixel - point))))
    if not floors and is_on_a_wall:  # so it is the outer one, as where a gap is painted in
        inside = np.argwhere(plan.floors > 0)
        away = np.hypot(*(inside - point).T)
        floors = nearest_floors(plan, inside[away.argmin()], 1) if away.min() < plan.radius else {}
    if not floors:
        raise InputError("end_not_in_corridor", name, position=plan.crop.places([point]))
    first = next(iter(floors))
    return {n: floors[n] for n in floors if n == first or _is_in_a_drawing(plan, first, n)}


def _is_in_a_drawing(plan: FloorPlan, inner: int, outer: int) -> bool:
    """Whether one floor is a space within a drawing on the other, and no blocked corridor."""
    own = plan.floors == inner
    if own.sum() >= _SMALL * np.sum(plan.floors == outer):
        return False
    return bool(imaging.spread(plan.long_walls, plan.walls | plan.outside)[own].mean() < _WALLED)


def _asked_end(plan: FloorPlan, name: str, point: Floats, away: float, pixel: Ints) -> FloorEnd:
    """The end at this pixel, which is the floor's nearest. Far outside, it is an opening."""
    radii = (away + np.hypot(*(pixel_at(plan, point) - point))) / plan.radius
    way = np.array([point, pixel])
    is_outside = plan.outside[tuple(pixel_at(plan, point))]
    if radii <= (_SAME_END if imaging.sample_line(way, plan.outside).any() else _HERO):
        if imaging.sample_line(way, plan.walls).any():
            return FloorEnd("point", pixel, Message("end_beside_point_asked"))
        return FloorEnd("point", pixel, Message("end_as_asked"), point)
    floor = plan.floor_at(pixel)
    depth = plan.crop.hull.boundary.distance(shapely.Point(plan.crop.to_picture(pixel)))
    # Otherwise the point may be in a part of the maze that was taken for the outside.
    is_whole = depth < _SAME_END * plan.radius * plan.crop.step or not plan.has_pockets(floor)
    for gap in find_openings(plan, floor) if is_outside and is_whole and plan.leeway.disc else ():
        if gap.radii_from(pixel, plan) < _REACH and not gap.is_wide:
            return gap._replace(reason=Message("end_at_opening_asked"))
    raise InputError("end_not_in_corridor", name, position=plan.crop.places([point]))


def _furthest(plan: FloorPlan) -> float:
    return min(_FURTHEST * plan.radius, _FURTHEST_SHARE * max(plan.outside.shape))


@dataclass(frozen=True, eq=False)
class EndSearch:
    plan: FloorPlan
    given: dict[str, FloorEnd]
    marks: list[Patch]  # the largest first
    streak: Flags  # where a gap in the outer wall is no opening

    def ends(self) -> tuple[FloorPlan, FloorEnd, FloorEnd]:
        """The plan, the start and the finish. If an end is a room, the plan has it cleared."""
        plan, found = self._found() if self._missing else (self.plan, [])
        ends = self.given | dict(zip(self._missing, found, strict=True))
        return plan, ends["start"], ends["finish"]

    @property
    def _missing(self) -> list[str]:
        return missing_ends(self.given)

    def _found(self) -> tuple[FloorPlan, list[FloorEnd]]:
        """The plan and the missing ends: a pair of marks, or openings, or what is inside."""
        plan, wanted = self.plan, len(self._missing)
        if pair := self._marked_pair():
            if len(free := self._free(pair)) == wanted:
                return plan, free
            return plan, [pair[ENDS.index(name)] for name in self._missing]
        if len(self._marked) == 2 and self._marked[0].color != self._marked[1].color:
            raise self._unclear("ends_unclear_marks", self._marked)
        ends = self._free(self._green_first())
        if len(ends) > wanted or (ends and not self._are_certain(ends)):
            raise self._unclear("ends_unclear_openings", ends)
        if len(ends) < wanted:
            plan, inner = self._inner_ends()
            ends = sorted(ends + self._free(inner), key=lambda end: end.color != "green")
        if len(ends) == wanted:
            return plan, ends
        if ends:
            raise NoRouteError(self._unclear("no_route_from_found_end", ends).cause)
        if self.given:
            raise NoRouteError("no_route_from_given_end", cure=ends_advice(self._missing))
        raise InputError("ends_no_opening", "start")

    @cached_property
    def _floor(self) -> Flags:
        """The floor that has the given end, or else the largest."""
        labels = (self.plan.floors[tuple(end.pixel)] for end in self.given.values())
        return np.asarray(self.plan.floors == next(labels, 1))

    @cached_property
    def _openings(self) -> list[FloorEnd]:
        gaps = find_openings(self.plan, self._floor)
        return [gap for gap in gaps if len(gaps) <= 2 or not self.streak[tuple(gap.pixel)]]

    def _beside(self, point: Floats, reach: float) -> list[Ints]:
        """The pixel of floor that is nearest to the point, if there is one within reach."""
        floors = nearest_floors(self.plan, pixel_at(self.plan, point), reach)
        return [pixel for _, pixel in floors.values()][:1]

    @cached_property
    def _marked(self) -> list[FloorEnd]:
        """The marks that are on the floor or in a gap, and hide no wall."""
        plan, reach = self.plan, _REACH * self.plan.radius + self.plan.crop.stroke
        centres = [(plan.crop.from_picture(mark.centre), mark.color) for mark in self.marks]
        ends = [
            FloorEnd("mark", pixel, _MARK_NAMES[color], centre, color=color)
            for centre, color in centres
            for pixel in self._beside(centre, reach)
        ]
        on_floor = [end for end in ends if self._floor[tuple(end.pixel)]]  # and not in a legend
        is_enough = len(on_floor) > 1 or len(self._openings) == 2
        return in_reading_order(on_floor if is_enough else ends, plan)

    @cached_property
    def _outer_components(self) -> int:
        outer = touching(self.plan.long_walls, self.plan.outside, 2)
        return imaging.count_components(touching(outer, self._floor, int(self.plan.radius / 2) + 2))

    @property
    def _has_a_rival(self) -> bool:
        """Whether there is another large floor, as each hero of a match has."""
        others = (self.plan.floors > 0) & ~self._floor
        return bool(
            np.bincount(self.plan.floors[others]).max(initial=0) > _SMALL * self._floor.sum()
        )

    def _free(self, ends: list[FloorEnd]) -> list[FloorEnd]:
        """These ends, less any that is at a given end."""
        return [end for end in ends if not end.is_at(self.given.values(), self.plan)]

    def _marked_pair(self) -> list[FloorEnd]:
        """The marks of the two ends, or []. Beside other openings, marks may be ornament."""
        pair = [self._marked[n] for n in chosen_pair([end.color or "" for end in self._marked])]
        if not pair or pair[0].radii_from(pair[1].pixel, self.plan) < SAME_PLACE:
            return []
        others = [gap for gap in self._openings if not gap.is_at(pair, self.plan)]
        is_usual = {end.color for end in pair} == USUAL_COLORS
        has_own_ends = len(others) == len(self._openings) == 2
        return pair if not others or (is_usual and not has_own_ends) else []

    def _green_first(self) -> list[FloorEnd]:
        """The openings. One with a green mark comes first, or else one with a red mark last."""
        green = self._at_largest("green", _furthest(self.plan))
        has_blue = any(mark.color == "blue" for mark in self.marks)  # which red would run to
        red = [] if has_blue else self._at_largest("red", _REACH * self.plan.radius)
        return sorted(
            self._openings,
            key=lambda gap: (not gap.is_at(green, self.plan), gap.is_at(red, self.plan)),
        )

    def _at_largest(self, color: str, reach: float) -> list[FloorEnd]:
        """The floor within reach of this colour's largest mark, or else the mark's own place."""
        marks = [mark for mark in self.marks if mark.color == color]
        centres = [self.plan.crop.from_picture(mark.centre) for mark in marks[:1]]
        return [
            FloorEnd("mark", p, _MARK_NAMES[color])
            for own in centres
            for p in self._beside(own, reach) or [pixel_at(self.plan, own)]
        ]

    def _are_certain(self, openings: list[FloorEnd]) -> bool:
        """Whether these are real openings. A narrow one may be a crack, if there is a mark."""
        if any(gap.is_wide for gap in openings) or self._outer_components > _MOST_OUTER_COMPONENTS:
            return False
        has_narrow = any(gap.is_narrow for gap in openings)
        return not (has_narrow and (self._marked or self.plan.symbols or room_in(self.plan)))

    def _inner_ends(self) -> tuple[FloorPlan, list[FloorEnd]]:
        """The plan and the ends inside it. If the outer wall is split, an opening was missed."""
        plan = self.plan
        if self._outer_components > 1 + 2 * self.streak.any():  # which cuts it twice
            return plan, []
        inner = [end for end in self._marked if not end.is_at(self._openings, plan)]
        if len(inner) == 1:
            if inner[0].color in ("green", "red", "blue") and not plan.symbols:
                room = room_in(plan)
                if room and inner[0].radii_from(room.centre, plan) > _SAME_END:
                    raise self._unclear("ends_unclear_marks", [*inner, _end_in(room)])
                return plan, inner
        elif not self._openings and len(plan.symbols) == 2 and not self._has_a_rival:
            pixels = (p for dot in plan.symbols for p in self._beside(dot, _REACH * plan.radius))
            dots = [FloorEnd("mark", pixel, Message("end_at_dot")) for pixel in pixels]
            return plan, in_reading_order(dots, plan)
        if room := room_in(plan):
            cleared = room.cleared(plan)
            if cleared.floors[tuple(room.centre)] == np.median(cleared.floors[self._floor]):
                return cleared, [_end_in(room)]
        return plan, []

    def _unclear(self, cause: str, ends: list[FloorEnd]) -> InputError:
        places, missing = self.plan.crop.places([end.pixel for end in ends]), self._missing
        return InputError(cause, missing[0], positions=places, cure=ends_advice(missing))


def _end_in(room: Room) -> FloorEnd:
    return FloorEnd("room", room.centre, Message("end_at_room"))


def find_openings(plan: FloorPlan, floor: Flags) -> list[FloorEnd]:
    """The places where the floor meets the outside, with those at the top and left first."""
    meeting = floor & dilate(plan.outside, 1)
    shore = np.argwhere(plan.far_outside & dilate(~plan.far_outside, 1))
    shore_index, openings = KDTree(shore), []
    for near in imaging.pixels_of_each(dilate(meeting, int(plan.radius / 2))):
        own = near[meeting[tuple(near.T)]]
        pixel = own[np.square(own - own.mean(axis=0)).sum(axis=1).argmin()]
        out, radius = shore[shore_index.query(pixel)[1]] - pixel, plan.radii[tuple(pixel)]
        out = out if out.any() else pixel - np.divide(floor.shape, 2)  # a given end's floor is wide
        is_narrow = plan.clearance[tuple(own.T)].max() < _NARROWEST_OPENING
        is_wide = np.hypot(*np.ptp(own, axis=0)) > _WIDEST_OPENING * radius
        # At a wide opening the disc sinks in, so the floor stops well short of the outer wall.
        ray = pixel + np.outer(np.arange(radius, _SAME_END * radius), out / np.hypot(*out))
        is_beyond = ~shapely.contains_xy(plan.crop.hull, plan.crop.to_picture(ray))
        lead = ray[is_beyond.argmax()]
        lead = ray[0] if imaging.sample_line(np.array([pixel, lead]), plan.walls).any() else lead
        reason = Message("end_at_opening")
        openings.append(FloorEnd("opening", pixel, reason, lead, is_wide, is_narrow))
    return in_reading_order(openings, plan)


def in_reading_order(ends: list[FloorEnd], plan: FloorPlan) -> list[FloorEnd]:
    middle = np.array(plan.long_walls.shape) / 2

    def lateness(end: FloorEnd) -> tuple[bool, float]:
        off_centre = (end.pixel - middle) / middle
        is_bottom_or_right = off_centre[abs(off_centre).argmax()] > 0
        return bool(is_bottom_or_right), float(off_centre[0])

    return sorted(ends, key=lateness)
