"""Finds things in a maze's corridors, which are there to be collected, avoided or obeyed."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.solving.pictured import copies, imaging, scenery
from mazeprint.solving.pictured.copies import GRAIN, PAPER, PATCH, RADIUS, Places
from mazeprint.solving.pictured.ends import FloorEnd
from mazeprint.solving.pictured.floor_plan import FloorPlan
from mazeprint.solving.pictured.imaging import apart_from, blurred, dilate, erode, longer_components
from mazeprint.solving.pictured.inks import HALO, USUAL
from mazeprint.solving.pictured.plain_things import (
    LINE,
    WIDEST,
    alike_arrows,
    alike_outlines,
    count_spots,
    has_discs,
)
from mazeprint.solving.pictured.tracing import RULE, Trace

# In corridor radii.
_BY_FLOOR, _WITHIN = 1.5, 0.5  # from a drawing to the floor, and to the outside
_LONGEST = 2.2  # a line that is longer is a wall

# In pixels, once the maze is scaled.
_MOST_PIXELS = 3_000_000  # a finer maze has no room for drawings
_FADE = 60  # ink fades little within this, and a faded copy counts as much

_FINER = 0.6  # of the walls' stroke; a drawing's line is finer
_LEGIBLE = 9  # pixels of corridor radius; in a finer picture, grain makes outlines and spots
_IN_THE_OPEN = 0.1  # of what is round scenery is bare ground


def check_for_things(trace: Trace) -> None:
    crop, inks = trace.plan.crop, trace.layers.inks
    if inks.bold[crop.window].size * (RADIUS / trace.radius) ** 2 > _MOST_PIXELS:
        return
    shade, alone = _shades(trace)
    floor, outside = (_in_window(own, trace) > 1 / 2 for own in (trace.floor, trace.plan.outside))
    between, has_ground = _between_the_ends(trace), scenery.has_ground(shade, floor, outside)
    places = _places(trace, shade, between, has_ground)
    for middles in _sets_of_copies(trace, shade, alone, places, has_ground):
        if not has_ground or scenery.are_in_the_road(middles, floor):
            raise InputError(RULE)
    may_have_blots = trace.radius > _LEGIBLE and trace.has_loops and not crop.is_road
    if may_have_blots and _has_blots(trace, shade, alone, places.near, between):
        # Faded walls leave blots too, where they meet.
        raise trace.damage.at_the_palest() if trace.damage.has_faded else InputError(RULE)


def _sets_of_copies(
    trace: Trace, shade: Floats, alone: Floats, places: Places, has_ground: bool
) -> Iterator[Floats]:
    if trace.radius > _LEGIBLE:
        yield from alike_outlines(shade, places.for_outlines)
    if trace.radius > _LEGIBLE and trace.has_loops:
        yield from alike_arrows(shade, places.near, has_ground)
    yield from copies.near_to(shade, alone, places, trace.plan.crop.is_road)
    if trace.has_loops:  # a rule needs them, and bends of road blur alike too
        yield from copies.from_afar(shade, places)


def _has_blots(trace: Trace, shade: Floats, alone: Floats, places: Flags, between: Flags) -> bool:
    on_floor = _in_window(dilate(between, int(trace.plan.radius / 2)), trace) > 0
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


def _places(trace: Trace, shade: Floats, between: Flags, has_ground: bool) -> Places:
    """Where a thing may stand: by the floor, but not at an end or beyond, nor on open ground."""
    plan = trace.plan
    beside = dilate(between, round(_BY_FLOOR * plan.radius))
    beside &= ~trace.damage.streak  # its cracks recur
    beside &= ~dilate(plan.outside, round(_WITHIN * plan.radius))
    beside &= ~(_space_round(trace.start, plan) | _space_round(trace.finish, plan))
    floor, between, beside, outside = (
        _in_window(own, trace) > 1 / 2 for own in (trace.floor, between, beside, plan.outside)
    )
    bare = ndimage.morphological_gradient(blurred(shade, GRAIN), (3, 3)) < PAPER
    ground = longer_components(bare & ~dilate(floor, scenery.VERGE), WIDEST) & ~outside
    near = beside & (ndimage.uniform_filter(1.0 * ground, 2 * PATCH + 1) < _IN_THE_OPEN)
    in_the_way = near & has_ground  # on a road, one thing may cut off the others
    if trace.has_loops:
        in_the_way |= near & (imaging.distance_to(between) < scenery.IN_THE_WAY)
    if trace.has_loops or plan.crop.is_road:
        return Places(near, near, in_the_way, near)
    # Walls meet an outline in one way, many times.
    by_the_rim = dilate(outside, round(_WITHIN * RADIUS) + PATCH)
    inner = near & erode(ndimage.binary_fill_holes(near), PATCH)
    return Places(near, inner, in_the_way, near & ~by_the_rim)


def _space_round(end: FloorEnd, plan: FloorPlan) -> Flags:
    """The widest disc that holds an end. In a room, it covers the drawing there."""
    holds = apart_from(end.pixel, plan.outside.shape) <= plan.clearance * plan.radii
    space = plan.clearance * (holds & ~plan.outside)
    middle = np.array(np.unravel_index(space.argmax(), space.shape))
    return np.asarray(apart_from(middle, space.shape) < (space.max() + _WITHIN) * plan.radius)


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
