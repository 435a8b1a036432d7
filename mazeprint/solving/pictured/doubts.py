"""Finds where a wall may have been lost from the picture, and whether a route depends on that.

A lost wall makes a loop, or an open space. Where the floor has neither, the route has no other way
to go, so it is the true one however poor the picture is there.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.cropping import Crop
from mazeprint.solving.pictured.ends import FloorEnd, find_openings
from mazeprint.solving.pictured.floor_plan import MIN_CLEARANCE, FloorPlan, count_loops
from mazeprint.solving.pictured.imaging import dilate, sample_line, sample_points, touching
from mazeprint.solving.pictured.inks import Walls
from mazeprint.solving.pictured.sills import find_sills
from mazeprint.solving.pictured.streaks import Streak, find_streak
from mazeprint.solving.positions import ENDS, ends_advice

STREAK, _GAP, BRIDGES = "picture_blank_streak", "picture_doubtful_gap", "picture_unclear_bridges"
CAUSES = (STREAK, _GAP, BRIDGES)

# In corridor radii.
_OPEN_SPACE, _LOST_STUB = 2.3, 1.7  # more clearance than any junction, and than a square one
_ROOM = 1.2  # and than a corridor
_OPENING = 2.5  # round a given end
_NEAR = 2  # a wall this near a fading one may be lost, and a line this near an end is its mark
_DOOR_EVERY, _RULED_EVERY = 8, 6  # a route passes a door, or crosses ruling, at least this often

_JUNCTIONS, _WIDER = 90, 1.2  # the percentile of a route that they are, and a space that is none
_A_LITTLE_WIDER = 1.05  # as one is that has lost a stub among hexagons
_RAGGED = 1 / 7  # of the maze; where a piece of the outer wall is gone, other floors open this near
_NECK = 0.65  # of a usual door's width; a gap that is narrower may be a crack
_CRUMBLED = 0.05  # a route can go round dust, so if more of it is on specks, they are walls
_SELDOM = 0.05  # of a route; more that is on a tint is a road's own colour
_FADING = 0.2  # where less of the walls is weak, they are only smudged
_BOLD_RULING = 0.2  # of the lines that a route crosses; with more bold, they are walls
_STRAY = 0.05  # of the walls; the words and arrows in a shape's hollows are less
_SOLID = 1.5  # times the walls' stroke; what is thicker is an arrow
_EVEN = 1.3  # light and ink vary by less across a maze, unless it is in shadow or has faded
_FADED = 1.8  # and by less than this, unless walls or marks are lost
_PALEST = 3  # the percentile of the walls that shows how far they fade
_STRAY_LOOPS = 2  # a maze that is meant to have loops has more


@dataclass(frozen=True, eq=False)
class Damage:
    crop: Crop
    walls: Walls

    @property
    def is_scan(self) -> bool:
        return not self.crop.inks.normalized.is_flat

    @property
    def are_ends_given(self) -> bool:
        return len(self.crop.components.ends) == 2

    @cached_property
    def _streak(self) -> Streak | None:
        is_as_drawn = self.are_ends_given and not self.is_scan
        return None if is_as_drawn else find_streak(self.crop, self.walls.pen_lines)

    @cached_property
    def streak(self) -> Flags:
        """A mask of the crop, set along the streak if there is one."""
        return self._streak.band if self._streak else np.zeros(self.crop.shape, bool)

    @cached_property
    def _cuts(self) -> Floats:
        return self._streak.cuts if self._streak else np.zeros((0, 2))

    def _refusal(self, cause: str, places: Floats | Ints | list[Ints]) -> InputError:
        return InputError(cause, position=self.crop.places(places[:1]))

    def _among(self, plan: FloorPlan, weak: Flags) -> Flags:
        """Where many of the walls are weak. A drawing has no noise for them to be lost in."""
        shadows = dilate(self.crop.cut(self.crop.inks.bold), int(plan.radius / 2))
        weak = self.crop.cut(weak) & plan.walls & ~shadows & self.is_scan
        side = int(2 * _NEAR * plan.radius)
        excess = ndimage.uniform_filter(weak - np.float32(_FADING) * plan.walls, side)
        return np.asarray(excess * side**2 > 1)

    def hiding_the_ends(self, plan: FloorPlan) -> InputError | None:
        """The refusal for an outer wall that is wrongly open, or a floor that is wrongly cut."""
        gaps = np.array([gap.pixel for gap in find_openings(plan, plan.floors > 0)]).reshape(-1, 2)
        faded = self._among(plan, self.crop.inks.faded)
        is_noise = self.crop.cut(self.crop.inks.faded)[plan.walls].mean() >= 1 - _FADING / 2
        faded &= not is_noise
        if len(there := gaps[sample_points(gaps, faded)]) > (2 if self._streak else 0):
            return self._refusal(_GAP, there)
        if len(self._cuts) > 2 or sample_points(gaps, self.streak).any():
            return self._refusal(STREAK, self._cuts)
        if plan.weave.has_bridges and plan.floors.max() > 1:
            return InputError(BRIDGES)
        is_open = len(gaps) > 2 and plan.has_pockets(plan.main_floor)
        return InputError("ends_outer_wall_broken", "start") if is_open else None

    def check_route(self, plan: FloorPlan, floor: Flags, line: Floats) -> None:
        """Refuse a route that passes a doubtful gap where it has a choice, or what is a wall."""
        points = imaging.resample(line)
        points = points[~plan.are_in_tunnels(self.crop.from_picture(points))]
        steps = self.crop.from_picture(points)
        per_radius = plan.radius * self.crop.step / imaging.STRIDE
        clearance = sample_points(steps, plan.clearance)
        is_midway = _midway(clearance, per_radius)

        is_ruled = self._is_ruled(points, per_radius)
        crosses = sample_points(points, self.walls.ignored) & is_midway & (not is_ruled)
        is_neck, is_crack = _necks(clearance, per_radius)
        is_neck &= is_midway & self.is_scan
        is_wall = crosses & sample_points(steps, self._among(plan, self.walls.weak))

        is_faded = sample_points(steps, self._among(plan, self.crop.inks.faded))
        on_streak = sample_points(steps, self.streak) & ~is_faded
        if self.is_scan and not is_ruled:
            is_sill, would_show = find_sills(self.crop, points, self.walls)
            if self.are_ends_given:  # a tint or a dash in a corridor is no wall
                may_be_wall = is_sill | (clearance > _LOST_STUB) | self._pale_blocks_at(points)
                crosses, is_wall = crosses & may_be_wall, is_wall & may_be_wall
            crosses |= is_sill & is_midway
            is_faded &= ~would_show
        is_wall |= is_neck & is_crack | _crumbs(plan, steps)
        if (is_doubtful := crosses | is_neck | is_faded | on_streak).any():
            is_doubtful &= self._has_a_choice(plan, floor, steps, crosses, is_faded)
        inner = floor & ~self.crop.by_ends(_OPENING).any(axis=0)  # a wide one makes a loop
        if 0 < count_loops(inner) <= _STRAY_LOOPS and self.is_poor:
            is_doubtful |= sample_points(steps, _loops(plan, inner))
        if len(found := np.flatnonzero(is_doubtful | is_wall)):
            raise self._refusal(STREAK if on_streak[found[0]] else _GAP, steps[found])

    def _is_ruled(self, points: Floats, per_radius: float) -> bool:
        """Whether a route crosses pale lines all the way, which are then ruling and no walls."""
        on_ink = sample_points(points, self.walls.ignored)
        stretches = np.diff(np.flatnonzero(np.r_[True, on_ink[1:] & ~on_ink[:-1], True]))
        if stretches.max() > _RULED_EVERY * per_radius or not 0 < on_ink.mean() <= 1 / 2:
            return False
        return bool(sample_points(points[on_ink], self.crop.inks.bold).mean() < _BOLD_RULING)

    def _pale_blocks_at(self, points: Floats) -> Flags:
        """The points where a tint fills the corridor, unless that is so for much of the way."""
        blocks = imaging.erode(self.walls.ignored, int(self.crop.radius * self.crop.step / 2))
        on_block = sample_points(points, blocks)
        return np.asarray(on_block & (on_block.mean() < _SELDOM))

    @cached_property
    def is_poor(self) -> bool:
        """Whether it is a scan with faint, faded or ignored lines, or with a shadow across it."""
        if not self.is_scan:
            return False
        is_uneven = self._has_a_shadow or _is_uneven(self._ink_levels)
        has_pale = self.walls.has_faint or (self.walls.is_only_bold and not self.are_ends_given)
        return has_pale or (is_uneven and not self.crop.is_road)

    @property
    def _has_a_shadow(self) -> bool:
        return _is_uneven(self.crop.inks.normalized.gain[self.crop.window])

    @cached_property
    def _ink_levels(self) -> Ints:
        """For each pixel of the walls, the darkest within a corridor of it."""
        window, reach = self.crop.window, int(2 * self.crop.radius * self.crop.step)
        darkest = ndimage.maximum_filter(self.crop.inks.darkness[window], reach)
        return np.asarray(darkest[self.walls.ink[window]])

    @cached_property
    def _fading(self) -> float:
        """How many times as dark most walls are as the palest."""
        palest, darkest = np.percentile(self._ink_levels, (_PALEST, 90))
        return float(darkest / max(palest, 1))

    @property
    def has_faded(self) -> bool:
        return self.is_scan and not self.crop.is_road and self._fading >= _FADED

    def parting_the_ends(self) -> InputError | None:
        """The refusal for ends that a streak or faded ink has cut off from the floor."""
        if len(self._cuts) > 2:
            return self._refusal(STREAK, self._cuts)
        are_ends_the_cure = self._has_a_shadow and not self.are_ends_given
        return self.at_the_palest() if self.has_faded and not are_ends_the_cure else None

    def check_bold_part(self) -> None:
        """Where walls fade, the bold ink is only a part of the maze."""
        if self.is_scan and self._fading > _EVEN:
            raise self.at_the_palest()

    def at_the_palest(self) -> InputError:
        is_palest = self._ink_levels <= np.percentile(self._ink_levels, _PALEST)
        pixels = np.argwhere(self.walls.ink[self.crop.window])[is_palest]
        pixels += [span.start for span in self.crop.window]
        return self._refusal(_GAP, self.crop.from_picture(pixels[len(pixels) // 2 :]))

    def check_streak(self, plan: FloorPlan, floor: Flags, are_ends_sure: bool) -> None:
        """A streak cuts walls anywhere. So refuse loops, bare gaps, and a part that is cut off."""
        if not self._streak:
            return
        by_walls = self.streak & dilate(plan.walls, int(_NEAR * plan.radius))
        is_cut_off = (self.crop.drawn(self.crop.longer_than(_NEAR)) & ~plan.walls & by_walls).any()
        if is_cut_off or not are_ends_sure or (count_loops(floor) and not self.are_ends_given):
            raise self._refusal(STREAK, self._cuts)

    def _has_a_choice(
        self, plan: FloorPlan, floor: Flags, steps: Floats, crosses: Flags, is_faded: Flags
    ) -> Flags:
        """The steps that are on a loop, or in a space that a lost wall may have left."""
        widest = ndimage.maximum_filter(plan.clearance * floor, int(2 * plan.radius))
        is_open = (room := sample_points(steps, widest)) > _OPEN_SPACE
        may_be_stub = crosses & self.is_scan
        # Pale lines are left out only when no route is sure with them, so are seldom stubs.
        if not (self.walls.ignored & self.crop.inks.medium).any():
            width = room / np.percentile(room, _JUNCTIONS)
            is_open |= (width > _WIDER) & (crosses | self.is_scan)
            is_open |= (width > _A_LITTLE_WIDER) & crosses & self.is_scan
            may_be_stub = crosses | is_faded | sample_points(steps, self.streak)
        is_open |= may_be_stub & (room > _LOST_STUB)
        return np.asarray(is_open | sample_points(steps, _loops(plan, floor)))

    def is_in_pieces(self, plan: FloorPlan, floor: Flags) -> bool:
        """Whether so much of the maze has come loose that bits of wall could pass for arrows."""
        is_lesser = floor.sum() < np.count_nonzero(plan.floors) / 2
        is_frayed = self.has_faded and plan.has_pockets(floor)
        return bool(is_lesser or is_frayed or _stray_walls(plan).sum() > _STRAY * plan.walls.sum())

    def check_ends(
        self, plan: FloorPlan, floor: Flags, ends: list[FloorEnd], has_arrow: bool
    ) -> None:
        """For ends that nothing vouches for. A poor picture makes stains, and loses real ends."""
        has_mark = any(end.kind == "mark" or (end.kind == "room" and not has_arrow) for end in ends)
        has_pocket = ((plan.floors > 0) & ~floor & dilate(plan.outside, 1)).any()
        if (has_mark or has_pocket or self.is_in_pieces(plan, floor)) and self.is_poor:
            cause = "ends_unclear_marks" if has_mark else "ends_unclear_openings"
            places = self.crop.places([end.pixel for end in ends])
            raise InputError(cause, "start", positions=places, cure=ends_advice(list(ENDS)))

    def check_gaps(self, plan: FloorPlan, floor: Flags, line: Floats, ends: list[FloorEnd]) -> None:
        """Refuse if an end that was guessed, or any other opening, may be a wall that is lost."""
        shore = dilate(plan.outside, 1) & (plan.floors > 0)
        weak = self._among(plan, self.walls.weak)
        lost = weak | self._left_out(plan, shore & ~floor, line)
        if plan.has_loops(floor):  # which walls that faded away may have left
            lost |= self._among(plan, self.crop.inks.faded)
        gaps = [end.pixel for end in ends if end.is_guessed and lost[tuple(end.pixel)]]
        others = np.argwhere(shore & floor & weak)
        gaps += [at for at in others if min(end.radii_from(at, plan) for end in ends) > 2 * _NEAR]
        if gaps:
            raise self._refusal(_GAP, gaps)

    def _left_out(self, plan: FloorPlan, other_shores: Flags, line: Floats) -> Flags:
        """Where a part of the maze seems to have been taken for the outside."""
        crop, near, pieces = self.crop, int(_NEAR * plan.radius), _stray_walls(plan)
        lines = imaging.longer_components(crop.cut(self.walls.pen_lines) & plan.outside, 2 * near)
        pieces |= touching(lines, plan.long_walls, 1)  # a coloured outer wall, taken for pen
        beyond = plan.outside & ~dilate(plan.walls, near // 2)
        for ignored in (self.walls.ignored, self.walls.ignored & self.crop.inks.medium):
            if not sample_line(line, ignored).any():  # so they are no ruling, or are darker than it
                pieces |= touching(crop.cut(ignored), plan.long_walls, 1) & beyond
        return dilate(pieces | other_shores, max(3 * near, int(_RAGGED * max(pieces.shape))))


def _stray_walls(plan: FloorPlan) -> Flags:
    """The lines that were taken for the outside, though they lie within the maze's hull."""
    crop, parts = plan.crop, plan.crop.components
    hull = imaging.filled(crop.hull.buffer(crop.radius * crop.step), parts.labels.shape)
    is_line = crop.longer_than(_NEAR) & (parts.stroke < _SOLID * crop.stroke * crop.step)
    is_line &= ~parts.are_words
    is_within = parts.share_in(hull) > 1 / 2  # a word or an icon is mostly beyond
    return crop.drawn(is_line & is_within) & ~plan.walls & plan.outside


def _midway(clearance: Floats, per_radius: float) -> Flags:
    """The steps of a route that are not by an end or in its room, where marks and words stand."""
    is_narrow, near = clearance < _ROOM, int(_NEAR * per_radius)
    is_narrow[2 * near : -2 * near] = True  # a space that goes further may have lost a wall
    is_narrow[:near] = is_narrow[-near:] = False
    return np.asarray((is_narrow.cumsum() > 0) & (is_narrow[::-1].cumsum() > 0)[::-1])


def _necks(clearance: Floats, per_radius: float) -> tuple[Flags, Flags]:
    """The steps of a route that are narrower than its doors, and than any door at all."""
    door = np.median(ndimage.minimum_filter1d(clearance, int(_DOOR_EVERY * per_radius)))
    return clearance < _NECK * door, clearance < _NECK * MIN_CLEARANCE


def _crumbs(plan: FloorPlan, steps: Floats) -> Flags:
    """The steps that are on specks, if so many are that walls must have crumbled."""
    on_specks = sample_points(steps, plan.specks)
    are_crumbs = on_specks.mean() >= _CRUMBLED and not plan.crop.is_road  # which has dashes
    return np.asarray(on_specks & are_crumbs)


def _loops(plan: FloorPlan, floor: Flags) -> Flags:
    """The corridors that run between two separate pieces of wall."""
    nearest = imaging.spread(ndimage.label(~floor, imaging.EIGHT_CONNECTED)[0], ~floor)
    between = (nearest != np.roll(nearest, 1, 0)) | (nearest != np.roll(nearest, 1, 1))
    return dilate(between & floor, int(plan.radius))


def _is_uneven(levels: Floats | Ints) -> bool:
    return bool(np.percentile(levels, 90) > _EVEN * np.percentile(levels, 10))
