"""Finds things in a maze's corridors, which are there to be collected or avoided."""

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.copies import GRAIN, PAPER, PATCH, RADIUS, Places, has_copies
from mazeprint.solving.pictured.imaging import apart_from, blurred, dilate, erode, longer_components
from mazeprint.solving.pictured.inks import HALO, USUAL
from mazeprint.solving.pictured.plain_things import (
    LINE,
    WIDEST,
    count_spots,
    has_discs,
    has_outlines,
)
from mazeprint.solving.pictured.tracing import Trace

# In corridor radii.
_BY_FLOOR, _WITHIN = 1.5, 0.5  # from a drawing to the floor, and to the outside
_IN_THE_WAY = 1.2  # from a small one to the floor; scenery is further
_OPEN = 2.5  # bare ground that is wider is not within a drawing
_LONGEST = 2.2  # a line that is longer is a wall

# In pixels, once the maze is scaled.
_VERGE = 4  # from the floor to a wall
_MOST_PIXELS = 3_000_000  # a finer maze has no room for drawings
_FADE = 60  # ink fades little within this, and a faded copy counts as much

_FINER = 0.6  # of the walls' stroke; a drawing's line is finer
_LEGIBLE = 9  # pixels of corridor radius; in a finer picture, grain makes outlines and spots
_IN_THE_OPEN = 0.1  # of what is round scenery is bare ground


def has_alike_things(trace: Trace) -> bool:
    crop, inks = trace.plan.crop, trace.layers.inks
    if inks.bold[crop.window].size * (RADIUS / trace.radius) ** 2 > _MOST_PIXELS:
        return False
    shade, alone = _shades(trace)
    places, for_outlines = _places(trace, shade)
    if trace.radius > _LEGIBLE:
        may_have_blots = trace.has_loops and not crop.is_road
        if has_outlines(shade, for_outlines):
            return True
        if may_have_blots and _has_blots(trace, shade, alone, places.near):
            return True
    return has_copies(shade, alone, places, crop.is_road)


def _has_blots(trace: Trace, shade: Floats, alone: Floats, places: Flags) -> bool:
    on_floor = _in_window(dilate(_between_the_ends(trace), int(trace.plan.radius / 2)), trace) > 0
    walls, stroke = _in_window(trace.plan.long_walls, trace), imaging.stroke(shade > 1 / 2)
    has_spots = count_spots(alone, places & on_floor, walls, stroke) > 1
    return has_spots or has_discs(shade, places, stroke)


def _scaled(pixels: Floats | Flags, trace: Trace) -> Floats:
    """Pixels of the maze's window, at the size at which a corridor has the usual radius."""
    sides = (span.stop - span.start for span in trace.plan.crop.window)
    return imaging.scaled(pixels, (side * RADIUS / trace.radius for side in sides))


def _in_window(pixels: Flags, trace: Trace) -> Floats:
    """The same, for a mask of the floor plan."""
    margin = trace.plan.crop.margin
    return _scaled(pixels[margin:-margin, margin:-margin], trace)


def _shades(trace: Trace) -> tuple[Floats, Floats]:
    """The maze's darkness with its walls and without, since they outweigh a small drawing."""
    crop, inks = trace.plan.crop, trace.layers.inks
    bold, darkness = inks.bold[crop.window], inks.normalized.shade[crop.window]
    if trace.walls.is_only_bold:  # so what is paler is a watermark or ruling
        darkness = darkness * dilate(bold := trace.walls.ink[crop.window], HALO)
    usual = float(np.percentile(np.append(darkness[bold], inks.usual), USUAL))
    shade = _scaled(darkness / usual, trace)
    shade = shade / ndimage.maximum_filter(shade, _FADE).clip(LINE, 1)
    walls = _wall_lines(bold, crop.stroke * crop.step, trace.radius)
    clear = (_scaled(walls, trace) < PAPER).astype(np.float32)
    beside = blurred(shade * clear, HALO) / (blurred(clear, HALO) + 1e-3)
    return shade, np.where(clear, shade, beside)


def _places(trace: Trace, shade: Floats) -> tuple[Places, Flags]:
    """Where a thing may stand: by the floor, but not at an end or beyond, nor on open ground.

    The second result is for a plain outline, whose own inside is bare.
    """
    plan, streak = trace.plan, trace.damage.streak
    beside = dilate(between := _between_the_ends(trace), round(_BY_FLOOR * plan.radius))
    beside &= ~streak  # its cracks recur
    beside &= ~dilate(plan.outside, round(_WITHIN * plan.radius))
    for end in (tuple(trace.start.pixel), tuple(trace.finish.pixel)):
        beside &= apart_from(end, beside.shape) > (plan.clearance[end] + _WITHIN) * plan.radius
    floor, between, beside, outside = (
        _in_window(own, trace) > 1 / 2 for own in (trace.floor, between, beside, plan.outside)
    )
    bare = ndimage.morphological_gradient(blurred(shade, GRAIN), (3, 3)) < PAPER
    bare &= ~dilate(floor, _VERGE)
    grounds = (longer_components(bare, n) & ~outside for n in (_OPEN * RADIUS, WIDEST))
    near, for_outlines = (
        beside & (ndimage.uniform_filter(1.0 * own, 2 * PATCH + 1) < _IN_THE_OPEN)
        for own in grounds
    )
    inner = near
    if not (trace.has_loops or plan.crop.is_road):  # walls meet an outline in one way, many times
        inner = near & erode(ndimage.binary_fill_holes(near), PATCH)
        for_outlines &= ~dilate(outside, round(_WITHIN * RADIUS) + PATCH)
    in_the_way = near & (imaging.distance_to(between) < _IN_THE_WAY * RADIUS)
    return Places(near, inner, in_the_way & trace.has_loops), for_outlines


def _between_the_ends(trace: Trace) -> Flags:
    """The floor, less a hero's room or a margin with flowers in it, which lie beyond an end."""
    plan, route = trace.plan, np.zeros_like(trace.floor)
    route[tuple(imaging.nearest_pixels(plan.crop.from_picture(trace.line), route.shape).T)] = True
    ends = (apart_from(end.pixel, route.shape) for end in (trace.start, trace.finish))
    return imaging.touching(trace.floor & (np.minimum(*ends) > _BY_FLOOR * plan.radius), route)


def _wall_lines(bold: Flags, stroke: float, radius: float) -> Flags:
    """The long lines, with their blur. A drawing's are finer, or else it is a blot."""
    thinnest, thickest = int(_FINER * min(stroke, radius / 2)), int(max(stroke, radius / 3)) + 1
    blots = dilate(erode(np.pad(bold, 1), thickest), thickest)[1:-1, 1:-1]
    lines = ndimage.grey_opening(bold, (max(1, thinnest),) * 2) & ~blots
    return dilate(longer_components(lines, _LONGEST * radius), HALO)
