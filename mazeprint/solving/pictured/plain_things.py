"""Finds drawings that have too few corners for `copies` to match: outlines, arrows and blots."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.copies import BLACK, COPIES, PAPER, PATCH
from mazeprint.solving.pictured.imaging import longer_components
from mazeprint.solving.pictured.inks import USUAL

# In pixels, once the maze is scaled.
_NARROWEST, WIDEST = 8, 36  # across the inside of a drawing
_BEND = 30  # a bend of road between two bridges is as wide
_SPOT = np.hypot(*np.mgrid[-3:4, -3:4]) < 3.3  # which fits in no line
_LEAST_SPOT = 36  # in area; a blurred corner of the walls has less
_LEAST_DISC = 4.5  # in radius; the place where rounded walls meet has less
_CELL = 20  # a loose wall is as long, and an arrow shorter
_LEAST_ARROW, _ISLET = 12, 24  # in area; dust has less, and so has a speck of ground between roads
_HOLE = 15  # paper that is no longer is within a drawing

# Shares of the walls' darkness.
LINE = 0.3  # a drawing's line is darker
_TINT = 0.5  # the colour that fills an outline is paler
_INKED = 0.4  # a fine arrow is darker, even when blurred
_FLAT = 0.07  # an island's tint varies less, and a drawing more

_THICK = 2.3  # in strokes: the radius of a disc, and the width of a black spot, that is no wall
_FILLED, _SAME = 0.3, 1.2  # of its box by an outline's inside, and how nearly two insides agree
_PLUMP = 0.7  # a tint that fills more of its box is the ground between roads
_SPIKY = 0.5  # a star fills less, and a bend of road more
_ON_THE_FLOOR = 0.3  # of a spot; one with less there is scenery
_BY_A_WALL = 0.15  # of a spot; one with more wall in it is a junction that has faded
_SOLID, _EDGED = 0.7, 0.85  # less of an island is ink, and its edge is as dark as a wall
_SYMMETRIC = 0.93  # of an island or a hole lies on itself upside down
_ARROWS, _SKEWED = 5, 0.25  # fewer may be crumbs of wall, and a bent dash is less lopsided
_BARE, _OBLONG = 0.1, 1.5  # drawings cover less of a maze, and their sides differ by less


def alike_outlines(shade: Floats, places: Flags) -> Iterator[Floats]:
    """A plain drawing, such as a star, encloses a space, which is empty or tinted."""
    for fill in (PAPER, _TINT):
        insides = list(_insides(shade, places, fill))
        middles = np.array([own.mean(axis=0) for own in insides])
        yield from (middles[own] for own in _of_one_size([*map(_measures, insides)]))


def _measures(points: Ints) -> tuple[float, ...]:
    """The root of their area, and their extent down, across and along each diagonal."""
    return np.sqrt(len(points)), *np.ptp(points @ [(1, 0, 1, 1), (0, 1, 1, -1)], axis=0) + 1


def _insides(shade: Floats, places: Flags, fill: float) -> Iterator[Ints]:
    labels, _ = ndimage.label(shade < fill)
    darkest_near = ndimage.maximum_filter(shade, PATCH)
    for number, box in enumerate(ndimage.find_objects(labels), 1):
        inside = labels[box] == number
        is_compact = _NARROWEST < min(inside.shape) <= max(inside.shape) < WIDEST
        has_a_top = is_compact and np.flip(inside)[inside].mean() < _SYMMETRIC
        is_ground = fill > PAPER and inside.mean() > _PLUMP
        is_road = max(inside.shape) >= _BEND and inside.mean() > _SPIKY
        is_drawn = has_a_top and inside.mean() > _FILLED and not (is_ground or is_road)
        if is_drawn and places[box][inside].mean() > 1 / 2:
            rim = inside & ~ndimage.binary_erosion(inside)
            if np.mean(darkest_near[box][rim] > fill + PAPER) > 1 - PAPER:  # a stain fades away
                yield np.argwhere(inside) + [span.start for span in box]


def alike_arrows(shade: Floats, places: Flags, has_ground: bool) -> Iterator[Floats]:
    """Arrows of any shape stand free and are of one size. Unlike dashes, they have a head."""
    sizes, middles = [], []
    for points in imaging.pixels_of_each(shade > _INKED, _ISLET if has_ground else _LEAST_ARROW):
        offsets = (points - (middle := points.mean(axis=0))) @ (1, 1j)
        spread = np.sqrt(np.mean(abs(offsets) ** 2))
        has_a_head = abs(np.mean(offsets**3)) > _SKEWED * spread**3
        if has_a_head and np.ptp(points, axis=0).max() < _CELL and places[tuple(points.T)].all():
            sizes.append((np.sqrt(len(points)), spread))
            middles.append(middle)
    return (np.array(middles)[own] for own in _of_one_size(sizes, _ARROWS))


def _of_one_size(sizes: Sequence[Sequence[float]], fewest: int = COPIES) -> list[Flags]:
    """Each large enough set of these things that agree in every measure."""
    sets = ((abs(np.log(np.divide(sizes, own))) < np.log(_SAME)).all(axis=1) for own in sizes)
    return [own for own in sets if own.sum() >= fewest]


def count_spots(alone: Floats, places: Flags, walls: Floats, stroke: float) -> int:
    """A small drawing blurs to a grey spot, which is the same upside down."""
    ink = ndimage.binary_fill_holes(alone > PAPER)
    if ink[places].sum() > _BARE * places.sum():  # so it is the ground between roads
        return 0
    count = 0
    for points in imaging.pixels_of_each(ndimage.binary_opening(ink, _SPOT), _LEAST_SPOT):
        own, sides = tuple(points.T), np.ptp(points, axis=0) + 1
        is_compact = sides.max() < min(WIDEST, _OBLONG * sides.min())
        is_free = places[own].mean() > _ON_THE_FLOOR and walls[own].mean() < _BY_A_WALL
        darkest = np.inf if sides.min() > _THICK * stroke else BLACK
        is_inked = LINE < np.percentile(alone[own], USUAL) < darkest
        if is_compact and is_free and is_inked and not _is_island(alone[own], sides.min()):
            count += 1
    return count


def _is_island(shades: Floats, width: int) -> bool:
    """A loop of road goes round paper with a dark edge, or round a wide patch of one tint."""
    is_edged = np.mean(shades > PAPER) < _SOLID and shades.max() > _EDGED
    return bool(is_edged or (width > 2 * PATCH and shades.max() < _SAME * np.median(shades)))


def has_discs(shade: Floats, places: Flags, stroke: float) -> bool:
    """A drawing on a dark disc may have run into a wall, but it is far thicker."""
    depth = imaging.distance_to(longer_components(shade < LINE, _HOLE))
    least, radii = max(_THICK * stroke, _LEAST_DISC), []
    for core in imaging.pixels_of_each(depth > least):
        own, extent = tuple(core.T), np.ptp(core, axis=0).max()
        if extent > WIDEST and places[own].any():
            return False  # it is the ground between roads, which has round islands
        is_round = extent < 2 * (depth[own].max() - least + 1)
        is_island = shade[own].max() < BLACK and shade[own].std() < _FLAT
        if is_round and places[own].all() and not is_island:
            radii.append([depth[own].max()])
    return bool(_of_one_size(radii))
