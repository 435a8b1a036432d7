"""Finds things in a maze's corridors, which are there to be collected or avoided."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.copies import (
    BLACK,
    COPIES,
    GRAIN,
    PAPER,
    PATCH,
    RADIUS,
    Places,
    has_copies,
)
from mazeprint.solving.pictured.imaging import apart_from, blurred, dilate, erode, longer_components
from mazeprint.solving.pictured.inks import HALO, USUAL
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
_OUTLINED = (8, 36)  # across the inside of an outline
_SPOT = np.hypot(*np.mgrid[-3:4, -3:4]) < 3.3  # which fits in no line
_LEAST_SPOT = 36  # in area; a blurred corner of the walls has less
_LEAST_DISC = 4.5  # in radius; the place where rounded walls meet has less
_HOLE = 15  # paper that is no longer is within a drawing

# Shares of the walls' darkness.
_LINE, _FINER = 0.3, 0.6  # an outline is darker, and a drawing's line is finer
_TINT = 0.5  # the colour that fills an outline is paler
_FLAT = 0.07  # an island's tint varies less, and a drawing more

_THICK = 2.3  # in strokes: the radius of a disc, and the width of a black spot, that is no wall
_LEGIBLE = 9  # pixels of corridor radius; in a finer picture, grain makes outlines and spots
_FILLED, _SAME = 0.3, 1.2  # of its box by an outline's inside, and how nearly two insides agree
_PLUMP = 0.7  # a tint that fills more of its box is the ground between roads
_IN_THE_OPEN = 0.1  # of what is round scenery is bare ground
_ON_THE_FLOOR = 0.3  # of a spot; one with less there is scenery
_BY_A_WALL = 0.15  # of a spot; one with more wall in it is a junction that has faded
_SOLID, _EDGED = 0.7, 0.85  # less of an island is ink, and its edge is as dark as a wall
_SYMMETRIC = 0.93  # of an island or a hole lies on itself upside down
_BARE, _OBLONG = 0.1, 1.5  # drawings cover less of a maze, and their sides differ by less


def has_alike_things(trace: Trace) -> bool:
    crop, inks = trace.plan.crop, trace.layers.inks
    if inks.bold[crop.window].size * (RADIUS / trace.radius) ** 2 > _MOST_PIXELS:
        return False
    shade, alone = _shades(trace)
    places, for_outlines = _places(trace, shade)
    if trace.radius > _LEGIBLE:
        if any(_has_outlines(shade, for_outlines, fill) for fill in (PAPER, _TINT)):
            return True
        if trace.has_loops and not crop.is_road:
            near, stroke = places.near, imaging.stroke(shade > 1 / 2)
            if _spots(trace, alone, near, stroke) > 1 or _has_discs(shade, near, stroke):
                return True
    return has_copies(shade, alone, places, crop.is_road)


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
    shade = shade / ndimage.maximum_filter(shade, _FADE).clip(_LINE, 1)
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
    grounds = (longer_components(bare, n) & ~outside for n in (_OPEN * RADIUS, _OUTLINED[1]))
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


def _has_outlines(shade: Floats, places: Flags, fill: float) -> bool:
    """A plain drawing, such as a star, has few corners to tell it by. But it encloses a space."""
    labels, _ = ndimage.label(shade < fill)
    darkest_near, sizes = ndimage.maximum_filter(shade, PATCH), []
    for number, box in enumerate(ndimage.find_objects(labels), 1):
        inside = labels[box] == number
        is_compact = _OUTLINED[0] < min(inside.shape) <= max(inside.shape) < _OUTLINED[1]
        has_a_top = is_compact and np.flip(inside)[inside].mean() < _SYMMETRIC
        is_ground = fill > PAPER and inside.mean() > _PLUMP
        is_drawn = has_a_top and inside.mean() > _FILLED and not is_ground
        if is_drawn and places[box][inside].mean() > 1 / 2:
            rim = inside & ~ndimage.binary_erosion(inside)
            if np.mean(darkest_near[box][rim] > fill + PAPER) > 1 - PAPER:  # a stain fades away
                sizes.append((*inside.shape, np.sqrt(inside.sum())))
    return _are_copies(sizes)


def _are_copies(sizes: Sequence[Sequence[float]]) -> bool:
    """Whether enough of these things agree in every measure."""
    ratios = (np.divide(sizes, own) for own in sizes)
    return any((abs(np.log(own)) < np.log(_SAME)).all(axis=1).sum() >= COPIES for own in ratios)


def _spots(trace: Trace, alone: Floats, places: Flags, stroke: float) -> int:
    """How many there are. A small drawing blurs to a grey spot, which is the same upside down."""
    on_floor = dilate(_between_the_ends(trace), int(trace.plan.radius / 2))
    places = places & (_in_window(on_floor, trace) > 0)
    ink = ndimage.binary_fill_holes(alone > PAPER)
    if ink[places].sum() > _BARE * places.sum():  # so it is the ground between roads
        return 0
    walls, count = _in_window(trace.plan.long_walls, trace), 0
    for points in imaging.pixels_of_each(ndimage.binary_opening(ink, _SPOT), _LEAST_SPOT):
        own, sides = tuple(points.T), np.ptp(points, axis=0) + 1
        is_compact = sides.max() < min(_OUTLINED[1], _OBLONG * sides.min())
        is_free = (
            is_compact and places[own].mean() > _ON_THE_FLOOR and walls[own].mean() < _BY_A_WALL
        )
        darkest = np.inf if sides.min() > _THICK * stroke else BLACK
        is_inked = _LINE < np.percentile(alone[own], USUAL) < darkest
        if is_free and is_inked and not _is_island(alone[own], sides.min()):
            count += 1
    return count


def _is_island(shades: Floats, width: int) -> bool:
    """A loop of road goes round paper with a dark edge, or round a wide patch of one tint."""
    is_edged = np.mean(shades > PAPER) < _SOLID and shades.max() > _EDGED
    return bool(is_edged or (width > 2 * PATCH and shades.max() < _SAME * np.median(shades)))


def _has_discs(shade: Floats, places: Flags, stroke: float) -> bool:
    """A drawing on a dark disc may have run into a wall, but it is far thicker."""
    depth = imaging.distance_to(longer_components(shade < _LINE, _HOLE))
    least, radii = max(_THICK * stroke, _LEAST_DISC), []
    for core in imaging.pixels_of_each(depth > least):
        own, extent = tuple(core.T), np.ptp(core, axis=0).max()
        if extent > _OUTLINED[1] and places[own].any():
            return False  # it is the ground between roads, which has round islands
        is_round = extent < 2 * (depth[own].max() - least + 1)
        is_island = shade[own].max() < BLACK and shade[own].std() < _FLAT
        if is_round and places[own].all() and not is_island:
            radii.append([depth[own].max()])
    return _are_copies(radii)


def _wall_lines(bold: Flags, stroke: float, radius: float) -> Flags:
    """The long lines, with their blur. A drawing's are finer, or else it is a blot."""
    thinnest, thickest = int(_FINER * min(stroke, radius / 2)), int(max(stroke, radius / 3)) + 1
    blots = dilate(erode(np.pad(bold, 1), thickest), thickest)[1:-1, 1:-1]
    lines = ndimage.grey_opening(bold, (max(1, thinnest),) * 2) & ~blots
    return dilate(longer_components(lines, _LONGEST * radius), HALO)
