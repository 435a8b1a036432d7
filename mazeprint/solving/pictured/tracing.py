"""Traces the route through one maze, once it is decided which ink is wall."""

import math
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TypeVar

import numpy as np
import shapely
from scipy import ndimage
from scipy.spatial import KDTree

from mazeprint.errors import InputError, MazeprintError, NoRouteError
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured import arrows, doubts, imaging, routes
from mazeprint.solving.pictured.cropping import crop_maze
from mazeprint.solving.pictured.ends import SAME_PLACE, EndSearch, FloorEnd, asked_ends
from mazeprint.solving.pictured.floor_plan import (
    LEEWAYS,
    MIN_CLEARANCE,
    FloorPlan,
    Leeway,
    floor_plan,
)
from mazeprint.solving.pictured.imaging import touching
from mazeprint.solving.pictured.inks import Walls
from mazeprint.solving.pictured.layers import Layers
from mazeprint.solving.pictured.marks import Patch, are_no_stains
from mazeprint.solving.pictured.rooms import cleared_round
from mazeprint.solving.positions import USUAL_COLORS

_SURE_PAIRS = (USUAL_COLORS, {"red", "blue"})  # marks that show that a maze is meant
# In corridor radii: floor further from a route is a side turning, unless it is this near an end.
_BESIDE, _BY_AN_END = 2.2, 6.5
_WITH_FORKS = 1.25  # a maze has this much corridor for each step of its route
_SHORTEST_ROUTE, _LABYRINTH = 8, 80  # a route of the second length needs no forks
_LINE = 6  # the ground round a line to follow is wider, and round a road it is not
_MOSTLY = 90  # the percentile of a route that tells its shape
_MARGIN, _CORNER = 0.15, 0.02  # of a maze: how wide its margin may be, and the area in a corner
_SLACK = 1.15  # times the way round its hull; a route that is longer winds
_RING = 0.88  # of its hull is within a floor that goes all the way round
# After these refusals a wider disc is tried, since the first may have rolled in at a wide opening.
_ROLLED_IN = ("ends_outer_wall_broken", "picture_doubtful_gap")
# Damage may be the cause of these.
_PARTED = ("end_not_in_corridor", "no_route_in_picture", "no_route_from_found_end")
RULE = "picture_has_a_rule"  # another reading might miss it, so none is tried

_Way = TypeVar("_Way")
_Result = TypeVar("_Result")


@dataclass(frozen=True, eq=False)
class Trace:
    """A maze's plan, with its two ends and the floor that joins them."""

    layers: Layers
    walls: Walls
    plan: FloorPlan
    floor: Flags
    start: FloorEnd
    finish: FloorEnd
    damage: doubts.Damage

    @cached_property
    def line(self) -> Floats:
        route = routes.cheapest_route(self.plan, self.floor, self.start.pixel, self.finish.pixel)
        parts = (self.start.lead, route, self.finish.lead)
        return self.plan.crop.to_picture(np.vstack([part for part in parts if part is not None]))

    @property
    def underpasses(self) -> Ints:
        """For each tunnel that the route takes, the points of its line at the two mouths."""
        mouths = self.plan.crop.to_picture(self.plan.weave.tunnels)
        away, points = map(np.asarray, KDTree(self.line).query(mouths))
        return np.sort(points[away.max(axis=1) < self.radius])

    @cached_property
    def has_loops(self) -> bool:
        return self.plan.has_loops(self.floor)

    @property
    def radius(self) -> float:
        return self.plan.radius * self.plan.crop.step

    @property
    def length(self) -> float:
        """In corridor radii."""
        return float(shapely.LineString(self.line).length / self.radius)

    @property
    def is_trivial(self) -> bool:
        """Whether the floor has no forks off the route, as in a drawing, and the route is short."""
        corridors = self.floor.sum() / (2 * (1 - MIN_CLEARANCE) * self.plan.radius**2)
        has_forks = corridors > _WITH_FORKS * self.length and self.length > _SHORTEST_ROUTE
        return bool(not has_forks and self.length < _LABYRINTH)

    @property
    def is_short(self) -> bool:
        """Whether the route would not reach halfway across, and so only skirts the maze."""
        return bool(self.length * self.plan.radius < min(self.floor.shape) / 2)

    def meets(self, pixels: Flags) -> Flags:
        return imaging.sample_line(self.line, pixels)


def first_that_works(
    read: Callable[[_Way], _Result], ways: Iterable[_Way], final: Container[str] = (RULE,)
) -> _Result:
    refusals: list[MazeprintError] = []
    for way in ways:
        try:
            return read(way)
        except MazeprintError as error:
            if error.code in final:
                raise
            refusals.append(error.with_traceback(None))  # which would keep its pixels
            if error.code == doubts.STREAK:  # it is there, even if another way would miss it
                break
    raise _most_telling(refusals)


def _most_telling(refusals: list[MazeprintError]) -> MazeprintError:
    """The first, unless the next found damage that explains it."""
    return next((error for error in refusals[:2] if error.code in doubts.CAUSES), refusals[0])


def trace_maze(layers: Layers, walls: Walls, unread: Flags) -> Trace:
    crop = crop_maze(walls.ink & ~walls.pen & unread, layers.inks, layers.ends)
    damage = doubts.Damage(crop, walls._replace(ignored=walls.ignored | layers.ruling))
    if walls.is_only_bold and not layers.is_colorful:  # a scene's ground has many shades
        damage.check_bold_part()
    trace = partial(_trace, layers, walls, damage)
    are_given = len(layers.asked) == 2
    # An outer wall that has faded away may have taken the shortest way with it.
    leeways = LEEWAYS if are_given and not damage.has_faded else LEEWAYS[:1]
    try:
        return first_that_works(trace, leeways, doubts.CAUSES)
    except MazeprintError as error:
        if error.code in _PARTED:
            raise damage.parting_the_ends() or error from None
        if are_given or error.code not in _ROLLED_IN:
            raise
        try:
            return trace(LEEWAYS[1])
        except MazeprintError as with_wider_disc:
            raise _most_telling([error, with_wider_disc]) from None


def _trace(layers: Layers, walls: Walls, damage: doubts.Damage, leeway: Leeway) -> Trace:
    crop, plan = damage.crop, floor_plan(damage.crop, walls.pen, leeway)
    if plan.weave.has_bridges and not len(plan.weave.tunnels):
        raise InputError(doubts.BRIDGES)
    plan = cleared_round(points := crop.from_picture(layers.ends), plan)
    given = asked_ends(plan, dict(zip(layers.asked, points, strict=True)))
    marks = layers.pens.possible_ends(walls.pen, 2 * crop.radius * crop.step)
    is_maze = bool(given) or plan.is_maze_like
    try:
        plan, start, finish = EndSearch(plan, given, marks, damage.streak).ends()
    except MazeprintError as error:
        cause = error if is_maze or marks[1:] else InputError("picture_no_plain_maze")
        raise damage.hiding_the_ends(plan) or cause from None
    if start.radii_from(finish.pixel, plan) < SAME_PLACE:
        raise InputError("ends_same_place", "finish", position=crop.places([start.pixel]))
    openings = (end.pixel for end in (start, finish) if end.kind == "opening")
    if not given and (start.leads_to(finish, plan) or any(map(plan.has_rolled_in_to, openings))):
        raise InputError("ends_outer_wall_broken", "start")
    floor = plan.floor_at(start.pixel)
    trace = Trace(layers, walls, plan, floor, start, finish, damage)
    if not floor[tuple(finish.pixel)]:
        raise InputError(doubts.BRIDGES) if plan.weave.has_bridges else _blocked(trace)
    return _without_doubt(trace, marks, is_maze)


def _blocked(trace: Trace) -> NoRouteError:
    start, finish = (trace.plan.crop.places([end.pixel]) for end in (trace.start, trace.finish))
    return NoRouteError("no_route_in_picture", start=start, finish=finish)


def _without_doubt(trace: Trace, marks: list[Patch], is_maze: bool) -> Trace:
    """The less that vouches for its ends, the more is checked. Arrows say which is the start."""
    plan, damage = trace.plan, trace.damage
    given, ends = len(trace.layers.asked), [trace.start, trace.finish]
    headings = [arrows.heading(plan.crop, end) for end in ends]
    are_signed = any(headings)
    if damage.is_scan:
        are_signed = arrows.are_in_and_out(*headings) and not damage.is_in_pieces(plan, trace.floor)
    colors = set() if trace.layers.has_many_marks else {end.color for end in ends}  # or are scenery
    are_sure = bool(given == 2 or (len(colors) == 2 and all(colors)) or are_signed)
    if not are_sure and plan.has_pockets(trace.floor):
        raise damage.hiding_the_ends(plan) or InputError("ends_outer_wall_broken", "start")
    if not given and np.sign(headings[0]) < np.sign(headings[1]):
        ends.reverse()
        trace = replace(trace, start=ends[0], finish=ends[1])
    if given == 2:
        if not (inner := _through_the_maze(trace)):
            raise _blocked(trace)
        trace = inner

    is_pair = colors in _SURE_PAIRS
    if is_pair and damage.is_scan:
        is_pair = are_no_stains(colors, marks, 2 * trace.radius)
    is_meant = given or are_signed or is_pair
    if not is_meant and (not is_maze or trace.is_trivial or trace.is_short):
        raise InputError("picture_no_plain_maze")
    if damage.is_scan:
        damage.check_streak(plan, trace.floor, are_sure)
    if damage.is_scan and not are_signed:  # an arrow in and one out vouch for the gaps
        damage.check_gaps(plan, trace.floor, trace.line, ends)
    if not is_meant:
        damage.check_ends(plan, trace.floor, ends, any(headings))
    damage.check_route(plan, trace.floor, trace.line)
    return trace


def _through_the_maze(trace: Trace) -> Trace | None:
    """A way round the rim may be the margin of the page. So take any other, if there is one."""
    plan, start, finish = trace.plan, tuple(trace.start.pixel), tuple(trace.finish.pixel)
    may_be_shut = not (trace.layers.inks.normalized.is_flat or plan.crop.is_road)  # by a shadow
    on_route, reach = np.zeros_like(trace.floor), _BESIDE * plan.radius
    by_the_rim = imaging.dilate(plan.outside, int(plan.radius))
    is_framed = not (by_the_rim[start] and by_the_rim[finish])
    spare = int(_BY_AN_END * plan.radius / imaging.STRIDE)
    steps = imaging.resample(plan.crop.from_picture(trace.line))[spare:-spare]
    if len(steps) < 3:
        return trace
    on_route[tuple(np.rint(steps).astype(int).T)] = True
    way = touching(trace.floor & (imaging.distance_to(on_route) < reach), on_route)
    turnings = imaging.longer_components(trace.floor & ~way, reach) & imaging.dilate(way, 1)
    is_bare = is_framed and imaging.count_components(turnings) == 2  # which are its own two ends
    is_bare &= not (trace.floor & imaging.dilate(plan.outside, 1)).any()  # a frame has no door
    is_bare &= _depth(steps, imaging.convex_hull(trace.floor)) < reach
    is_margin = _is_margin(trace, on_route, steps, is_bare and may_be_shut, is_framed)
    floors, _ = ndimage.label(trace.floor & ~way)
    if (is_bare or is_margin) and 0 < floors[start] == floors[finish]:
        return _through_the_maze(replace(trace, floor=floors == floors[start]))
    return None if is_margin else trace


def _is_margin(
    trace: Trace, on_route: Flags, steps: Floats, is_bare: bool, is_framed: bool
) -> bool:
    """Whether a route is taut round a corner, on a floor that is no corridor of the maze."""
    plan = trace.plan
    floor = plan.floor_at(trace.start.pixel)
    whole, own = imaging.convex_hull(floor), shapely.multipoints(steps).convex_hull
    is_taut = own.area > _CORNER * whole.area and _depth(steps, own, _MOSTLY) < plan.radius
    is_taut &= len(steps) * imaging.STRIDE < _SLACK * (own.length - math.dist(*steps[[0, -1]]))
    is_ring = is_framed and ndimage.binary_fill_holes(floor).sum() > _RING * whole.area
    is_unwalled = np.sum(floor & imaging.dilate(plan.outside, 1)) > len(steps) * imaging.STRIDE
    between = floor & ~plan.crop.by_ends(_BESIDE).any(axis=0)  # the ends part margin from maze
    beside = imaging.convex_hull(touching(between, on_route) | on_route)
    is_outermost = _depth(steps, whole) < _MARGIN * np.sqrt(whole.area)
    is_outermost &= beside.distance(whole.boundary) < plan.radius
    is_a_line = plan.crop.stroke > _LINE * plan.radius  # so it may be the outer wall itself
    return bool(is_taut and is_outermost and (is_bare or is_ring or is_unwalled or is_a_line))


def _depth(steps: Floats, hull: shapely.Geometry, percentile: int = 50) -> float:
    return float(np.percentile(shapely.distance(hull.boundary, shapely.points(steps)), percentile))
