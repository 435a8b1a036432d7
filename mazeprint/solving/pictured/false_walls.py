"""Finds ruling, shadows and pen that were taken for walls. Among loops they may shut a way."""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags
from mazeprint.solving.pictured.floor_plan import FloorPlan
from mazeprint.solving.pictured.imaging import (
    dilate,
    distance_to,
    resample,
    sample_points,
    touching,
)
from mazeprint.solving.pictured.inks import HALO, Walls
from mazeprint.solving.pictured.tracing import Trace

# In corridor radii.
_AROUND = 6  # across the square in which walls are alike, however they fade
_ASTRAY = 1.2  # a loose line that is nearer to the long walls is in a corridor
_PEN_BIT = 2  # JPEG blackens a line of pen no further from its colour

_SHORTER = 0.92  # of a route's length; two ways of as many cells differ by less
_PALER = 0.6  # of the ink round it; blur leaves a thin wall more
_FINER = 0.5  # of the walls' stroke, and of a radius; a loose line that is finer may be pen
_TINTED = 0.25  # of the walls; more that is pale is the maze's own grey
_WHOLE = 0.9  # of the floor is in one piece, unless ruling cuts it up


def check_false_walls(trace: Trace) -> None:
    """Refuse if what may be no wall shuts a shorter way."""
    plan = trace.plan
    if not (false := _pale_walls(plan, trace.walls) | _lines_of_pen(plan, trace.walls)).any():
        return
    opened = replace(plan, long_walls=plan.long_walls & ~false, loose=plan.loose & ~false)
    floor = opened.floor_at(trace.start.pixel)
    if not floor[tuple(trace.finish.pixel)]:  # a bridge has lost its rail
        return
    other = replace(trace, plan=opened, floor=floor)
    steps = resample(plan.crop.from_picture(other.line))
    crossings = steps[sample_points(steps, dilate(false, int(plan.radius / 2)))]
    if len(crossings) and other.length < _SHORTER * trace.length:
        raise InputError("picture_doubtful_gap", position=plan.crop.places(crossings[:1]))


def _pale_walls(plan: FloorPlan, walls: Walls) -> Flags:
    """What may be ruling or a shadow, as it is paler than the walls by it."""
    crop, inks = plan.crop, plan.crop.inks
    ink, side = walls.ink.astype(np.float32), int(_AROUND * crop.radius * crop.step)
    own = ndimage.maximum_filter(inks.darkness, 2 * HALO + 1)
    total, count = (ndimage.uniform_filter(part, side) for part in (own * ink, ink))
    is_pale = (own * count < _PALER * total) & ~inks.table
    pale = plan.walls & ~crop.cut(walls.ink & ~is_pale | inks.table)
    if plan.main_floor[plan.floors > 0].mean() > _WHOLE:  # so faint ink alone is a grey wall
        pale = touching(pale, crop.cut(is_pale & inks.medium))
    return np.asarray(pale & (pale.sum() < _TINTED * plan.walls.sum()))


def _lines_of_pen(plan: FloorPlan, walls: Walls) -> Flags:
    """The loose lines that are in a corridor, or fine, or all the way beside a colour."""
    crop = plan.crop
    is_astray = distance_to(plan.long_walls) < _ASTRAY * plan.radii
    is_fine = crop.drawn(
        crop.components.stroke < _FINER * min(crop.stroke, crop.radius) * crop.step
    )
    by_pen = dilate(crop.cut(walls.pen), int(_PEN_BIT * plan.radius))
    return np.asarray(plan.loose & (is_astray | is_fine | ~touching(plan.loose, ~by_pen)))
