"""Finds the room in the centre of a maze."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints, bounding_box
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.floor_plan import FloorPlan

# In corridor radii.
_ROOMY, _ROOMY_IF_MARKED = 1.6, 1.35  # a junction of a maze without loops has less clearance
_ROOMY_AMONG_LOOPS = 2.4  # a space that two lost walls leave has less
_BY_A_DRAWING, _CLUSTER = 0.9, 0.3  # the room's middle is this near it, and its strokes so close
_BY_A_MARK = 2

# Shares of the way from the maze's middle to its sides.
_MIDDLE, _NEAR_MIDDLE = 0.04, 0.3  # a tilted camera moves a room this far
_LEAD = 1.2  # over any other place, of a bare room that is not in the very middle
_LOOSE_WALLS = 1 / 25  # of the long ones; less loose ink is letters, and more is walls
_THICKER, _BUNCHED, _ROUND = 1.2, 0.17, 0.2  # a drawing, against a wall and its own extent


class Room(NamedTuple):
    centre: Ints
    contents: Flags  # the mark and the words that stand in it

    def cleared(self, plan: FloorPlan) -> FloorPlan:
        kinds = ("loose", "specks", "symbol_ink")
        return replace(plan, **{kind: getattr(plan, kind) & ~self.contents for kind in kinds})


def cleared_round(points: Floats, plan: FloorPlan) -> FloorPlan:
    """If one of the points is on or by the mark in the room, the plan without that."""
    if not len(points):
        return plan
    by_loose = imaging.dilate(plan.loose, reach := int(_BY_A_MARK * plan.radius))
    room = room_in(plan) if imaging.sample_points(points, by_loose).any() else None
    if room and imaging.sample_points(points, imaging.dilate(room.contents, reach)).any():
        return room.cleared(plan)
    return plan


def room_in(plan: FloorPlan) -> Room | None:
    """The room, or None. Loops leave wide places anywhere, so among them it is larger or marked."""
    drawings, off_centre = np.zeros_like(plan.loose), _off_centre(plan)
    middle = bounding_box(off_centre < 2 * _NEAR_MIDDLE)
    drawings[middle] = _drawings(plan, (plan.loose | plan.specks | plan.symbol_ink)[middle])
    loose_walls = plan.loose & ~drawings
    are_many = np.count_nonzero(loose_walls) > _LOOSE_WALLS * np.count_nonzero(plan.long_walls)
    walls = plan.long_walls | loose_walls if are_many else plan.long_walls
    space = np.where(plan.outside, 0, imaging.distance_to(walls) / plan.radii)

    central = np.where(off_centre < _NEAR_MIDDLE, space, 0)
    marked = central * imaging.dilate(drawings, int(_BY_A_DRAWING * plan.radius))
    centre, reach, apart = _widest(plan, marked)
    if marked[apart > 2 * reach].max(initial=0) > _ROOMY_IF_MARKED:  # one of them is a bent wall
        return None
    if reach <= _ROOMY_IF_MARKED:
        centre, reach, apart = _widest(plan, central)
        lead = 1 if off_centre[tuple(centre)] < _MIDDLE else _LEAD
        least = _ROOMY_AMONG_LOOPS if plan.has_loops(plan.main_floor) else _ROOMY
        if reach <= max(least, lead * space[apart > 2 * reach].max(initial=0)):
            return None
    is_within = apart < reach - 1 / (2 * plan.radius)
    return Room(centre, plan.loose & is_within | imaging.touching(drawings, is_within))


def _widest(plan: FloorPlan, space: Floats) -> tuple[Ints, float, Floats]:
    """The pixel with most space, how much that is, and every other pixel's distance from it."""
    centre = np.array(np.unravel_index(space.argmax(), space.shape))
    return centre, float(space.max()), imaging.apart_from(centre, space.shape) / plan.radii


def _off_centre(plan: FloorPlan) -> Floats:
    """Each pixel's distance from the middle of the maze, which is 1 at the maze's sides."""
    rows, cols = (
        (np.arange(length) - (span.start + span.stop) / 2) * 2 / (span.stop - span.start)
        for length, span in zip(plan.long_walls.shape, bounding_box(plan.long_walls), strict=True)
    )
    return np.asarray(np.hypot(rows[:, None], cols), np.float32)


def _drawings(plan: FloorPlan, loose: Flags) -> Flags:
    """The loose ink that is clustered, as a star, an icon or a word is, and as walls never are."""
    spread = _CLUSTER * plan.radius
    bunches = ndimage.binary_fill_holes(imaging.distance_to(loose) <= spread)
    labels, _ = ndimage.label(bunches, imaging.EIGHT_CONNECTED)
    depth = imaging.distance_to(~bunches)
    wall_depth = spread + plan.crop.stroke / 2 + 1
    drawings = np.zeros_like(bunches)
    for number, box in enumerate(ndimage.find_objects(labels), 1):
        own = labels[box] == number
        deepest = depth[box][own].max()
        is_bunched = deepest > max(_THICKER * wall_depth, _BUNCHED * max(own.shape))
        if is_bunched and imaging.roundness(np.argwhere(own)) > _ROUND:
            drawings[box] |= own
    return drawings & loose
