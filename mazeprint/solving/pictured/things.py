"""Finds copies of a drawing in a maze's corridors, which are there to be collected or avoided.

A corner of the walls recurs too, but as often upside down. A drawing has a right way up.
"""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageOps
from scipy import fft, ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.imaging import apart_from, dilate, erode, longer_components
from mazeprint.solving.pictured.inks import HALO, USUAL
from mazeprint.solving.pictured.tracing import Trace

# In corridor radii.
_BY_FLOOR, _WITHIN = 1.5, 0.5  # from a drawing to the floor, and to the outside
_OPEN = 2.5  # bare ground that is wider is not within a drawing
_LONGEST = 2.2  # a line that is longer is a wall

# In pixels, once the maze is scaled.
_RADIUS, _PATCH, _VERGE = 10, 7, 4  # of a corridor, of a patch, and from the floor to a wall
_MOST_PIXELS = 3_000_000  # a finer maze has no room for drawings
_GRAIN, _STROKE, _GROUND = 0.5, 1.5, 2.5  # blurs that wipe out noise, a line's sides, and lines
_FADE = 60  # ink fades little within this, and a faded copy counts as much
_OUTLINED = (8, 26)  # across the inside of an outline
_OFFSETS = np.mgrid[-_PATCH : _PATCH + 1, -_PATCH : _PATCH + 1]
_DISC = (np.hypot(*_OFFSETS) < _PATCH + 1 / 3).astype(np.float32)
_SPOT = np.hypot(*_OFFSETS[:, 4:-4, 4:-4]) < 3.3  # which fits in no line
_LEAST_SPOT = 36  # in area; a blurred corner of the walls has less

# Shares of the walls' darkness.
_BLACK = 0.75  # a spot where walls meet is darker
_PAPER, _LINE = 0.15, 0.3  # grey ground is darker than the first, and an outline than the second
_EDGE, _FINER = 0.05, 0.6  # a slope that counts as an edge; a drawing's line, against a wall's

_ZOOMS = (1, 0.82, 1.2)  # a photograph's far side is smaller
_COARSE = 0.6  # the zoom at which a patch covers a drawing that fills its corridor
_TURNS = np.exp(1j * np.radians([180, 60, 90, 120, 240]))  # a corner on any grid recurs at one
_LEGIBLE = 9  # pixels of corridor radius; in a finer picture, grain makes outlines and spots
_FILLED, _SAME = 0.3, 1.2  # of its box by an outline's inside, and how nearly two insides agree
_IN_THE_OPEN = 0.1  # of what is round scenery is bare ground
_BY_A_WALL = 0.15  # of a spot; one with more wall in it is a junction that has faded
_SOLID, _EDGED = 0.7, 0.85  # less of an island is ink, and its edge is as dark as a wall
_SYMMETRIC = 0.93  # of an island or a hole lies on itself upside down
_BARE, _OBLONG = 0.1, 1.5  # drawings cover less of a maze, and their sides differ by less
_COPIES, _PATTERN, _TRIED = 3, 18, 6  # so many copies are dashes or flowers, and no things
_BUSY = 0.07  # the least density of corners in a drawing
_ORDINARY, _BUSIER = 25, 1.3  # the place of that rank is no drawing, and one has this much more
_ALIKE, _ECHO = 0.64, 0.25  # the least correlation of a copy with a patch, and share of its energy
_CORNER = 0.85  # what matches this well when it is turned is a corner of the walls
_LEAD, _SLANT_LEAD, _SURE_LEAD = 0.18, 0.145, 0.27  # of a copy, over any match that is turned


def has_alike_things(trace: Trace) -> bool:
    crop, inks = trace.plan.crop, trace.layers.inks
    if inks.bold[crop.window].size * (_RADIUS / trace.radius) ** 2 > _MOST_PIXELS:
        return False
    shade, alone = _shades(trace)
    places = _places(trace, shade)
    walls = _in_window(trace.plan.long_walls, trace)
    spots = _badges(alone, places & (_in_window(_between_the_ends(trace), trace) > 0), walls)
    has_spots = trace.has_loops and not crop.is_road and len(list(spots)) > 1
    are_plain = trace.radius > _LEGIBLE and (has_spots or _has_outlines(shade, places))
    return are_plain or _has_copies(trace, shade, alone, places)


def _scaled(pixels: Floats | Flags, trace: Trace) -> Floats:
    """Pixels of the maze's window, at the size at which a corridor has the usual radius."""
    rows, cols = trace.plan.crop.window
    sides = np.array([cols.stop - cols.start, rows.stop - rows.start]) * _RADIUS / trace.radius
    picture = Image.fromarray(pixels.astype(np.float32))
    return np.asarray(picture.resize(sides.round().astype(int), Image.Resampling.BILINEAR))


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
    clear = (_scaled(walls, trace) < _PAPER).astype(np.float32)
    return shade, np.where(clear, shade, _soft(shade * clear, HALO) / (_soft(clear, HALO) + 1e-3))


def _places(trace: Trace, shade: Floats) -> Flags:
    """Where a thing may stand: by the floor, but not in the finish's room, nor on open ground."""
    plan, finish = trace.plan, tuple(trace.finish.pixel)
    beside = dilate(trace.floor, round(_BY_FLOOR * plan.radius)) & ~trace.streak  # its cracks recur
    beside &= ~dilate(plan.outside, round(_WITHIN * plan.radius))
    beside &= apart_from(finish, beside.shape) > (plan.clearance[finish] + _WITHIN) * plan.radius
    floor, beside = (_in_window(own, trace) > 1 / 2 for own in (trace.floor, beside))
    is_bare = ndimage.morphological_gradient(_soft(shade, _GRAIN), (3, 3)) < _PAPER
    ground = longer_components(is_bare & ~dilate(floor, _VERGE), _OPEN * _RADIUS)
    ground &= _in_window(plan.outside, trace) < 1 / 2
    return np.asarray(beside & (ndimage.uniform_filter(1.0 * ground, len(_DISC)) < _IN_THE_OPEN))


def _between_the_ends(trace: Trace) -> Flags:
    """The floor, less a hero's room or a margin with flowers in it, which lie beyond an end."""
    plan, route = trace.plan, np.zeros_like(trace.floor)
    route[tuple(imaging.nearest_pixels(plan.crop.from_picture(trace.line), route.shape).T)] = True
    ends = (apart_from(end.pixel, route.shape) for end in (trace.start, trace.finish))
    inner = imaging.touching(trace.floor & (np.minimum(*ends) > _BY_FLOOR * plan.radius), route)
    return dilate(inner, int(plan.radius / 2))


def _has_outlines(shade: Floats, places: Flags) -> bool:
    """A plain drawing, such as a star, has few corners to tell it by. But it encloses paper."""
    labels, _ = ndimage.label(shade < _PAPER)
    darkest_near, sizes = ndimage.maximum_filter(shade, _PATCH), []
    for number, box in enumerate(ndimage.find_objects(labels), 1):
        inside = labels[box] == number
        is_compact = _OUTLINED[0] < min(inside.shape) <= max(inside.shape) < _OUTLINED[1]
        has_a_top = is_compact and np.flip(inside)[inside].mean() < _SYMMETRIC
        if has_a_top and inside.mean() > _FILLED and places[box][inside].any():
            rim = inside & ~ndimage.binary_erosion(inside)
            if np.mean(darkest_near[box][rim] > _LINE) > 1 - _PAPER:  # a stain fades away
                sizes.append((*inside.shape, np.sqrt(inside.sum())))
    ratios = np.reshape(sizes, (-1, 1, 3)) / np.reshape(sizes, (-1, 3))
    copies = (abs(np.log(ratios)) < np.log(_SAME)).all(axis=2).sum(axis=1)
    return bool(copies.max(initial=0) >= _COPIES)


def _badges(alone: Floats, places: Flags, walls: Floats) -> Iterator[Ints]:
    """A small drawing blurs to a grey spot, which is the same upside down."""
    ink = ndimage.binary_fill_holes(alone > _PAPER)
    if ink[places].sum() > _BARE * places.sum():  # so it is the ground between roads
        return
    for points in imaging.pixels_of_each(ndimage.binary_opening(ink, _SPOT), _LEAST_SPOT):
        own, sides = tuple(points.T), np.ptp(points, axis=0) + 1
        is_compact = sides.max() < min(_OUTLINED[1], _OBLONG * sides.min())
        is_free = is_compact and places[own].any() and walls[own].mean() < _BY_A_WALL
        is_island = np.mean(alone[own] > _PAPER) < _SOLID and alone[own].max() > _EDGED
        if is_free and not is_island and _LINE < np.percentile(alone[own], USUAL) < _BLACK:
            yield points


def _wall_lines(bold: Flags, stroke: float, radius: float) -> Flags:
    """The long lines, with their blur. A drawing's are finer, or else it is a blot."""
    thinnest, thickest = int(_FINER * min(stroke, radius / 2)), int(max(stroke, radius / 3)) + 1
    blots = dilate(erode(np.pad(bold, 1), thickest), thickest)[1:-1, 1:-1]
    lines = ndimage.grey_opening(bold, (max(1, thinnest),) * 2) & ~blots
    return dilate(longer_components(lines, _LONGEST * radius), HALO)


class _View:
    """A picture in which to look for patches."""

    def __init__(self, shade: Floats) -> None:
        self.shade, self._detail = shade, _soft(shade, _GRAIN) - _soft(shade, _GROUND)
        self._shape = [fft.next_fast_len(side + 2 * _PATCH, real=True) for side in shade.shape]
        self._spectrum, squared = (fft.rfft2(self._detail**power, self._shape) for power in (1, 2))
        total, squares = (self._convolved(own, _DISC) for own in (self._spectrum, squared))
        self._energies = squares - total**2 / _DISC.sum()

    def patch(self, centre: Floats, zoom: complex) -> Floats:
        """A zoom that is complex also turns it."""
        points = centre @ (1, 1j) + zoom * (_OFFSETS[0] + 1j * _OFFSETS[1])
        patch = ndimage.map_coordinates(self._detail, (points.real, points.imag), order=1)
        return np.asarray((patch - np.average(patch, weights=_DISC)) * _DISC)

    def likeness(self, patch: Floats) -> Floats:
        """Each place's correlation with the patch. A faint echo of it counts for less."""
        own = np.square(patch).sum(dtype=np.float32) + 1e-9
        scale = np.sqrt(own * np.maximum(self._energies, _ECHO * own))
        return np.asarray(self._convolved(self._spectrum, np.flip(patch)) / scale)

    def _convolved(self, spectrum: np.ndarray, patch: Floats) -> Floats:
        whole = fft.irfft2(spectrum * fft.rfft2(patch.astype(np.float32), self._shape), self._shape)
        return np.asarray(whole[_PATCH:, _PATCH:][: len(self.shade), : self.shade.shape[1]])


def _has_copies(trace: Trace, shade: Floats, alone: Floats, places: Flags) -> bool:
    """Look with the walls and without, and from further off, where fine lines blur alike."""
    whole, centres, has_loops = _View(shade), _busiest(shade, places), trace.has_loops
    if not trace.plan.crop.is_road:  # whose ground is darker than any drawing
        centres = np.r_[centres, _darkest(shade, places)]
    coarse, coarse_places = _View(_resized(shade, _COARSE)), _resized(places, _COARSE) > 1 / 2
    return (
        _recurs(whole, whole, centres, places, has_loops)
        or _recurs(_View(alone), whole, _busiest(alone, places), places, has_loops)
        or _recurs(coarse, coarse, _busiest(coarse.shade, coarse_places), coarse_places, False)
    )


def _recurs(view: _View, whole: _View, centres: Floats, places: Flags, has_loops: bool) -> bool:
    """Whether one of these patches recurs as it stands, and far less clearly when it is turned."""
    around = dilate(places, _RADIUS)
    fewest = 2 if has_loops else _COPIES  # a rule needs loops, so with those less will do
    for centre in centres:
        likeness = np.max([view.likeness(view.patch(centre, z)) for z in _ZOOMS], axis=0)
        if _count(places & (likeness > _ALIKE)) < fewest:
            continue
        upside_down, *aslant = (
            max(own.likeness(view.patch(centre, turn)).max() for own in {view, whole})
            for turn in _TURNS
        )
        tests = [(_COPIES, max(upside_down + _LEAD, max(aslant) + _SLANT_LEAD))]
        tests += [(fewest, upside_down + _SURE_LEAD)] * bool(max(aslant) < _CORNER)
        tests += [(_COPIES, max(aslant) + _SURE_LEAD)] * has_loops  # a sweet has no top
        for copies, least in tests:
            is_pattern = _count(around & (likeness > max(_ALIKE, least - _LEAD / 2))) >= _PATTERN
            if _count(places & (likeness > max(_ALIKE, least))) >= copies and not is_pattern:
                return True
    return False


def _count(matches: Flags) -> int:
    return imaging.count_components(dilate(matches, _PATCH))


def _busiest(shade: Floats, places: Flags) -> Floats:
    """The places where edges run most ways at once, however pale they are."""
    down, across = (
        ndimage.gaussian_filter(shade, _STROKE / 2, order) for order in ((1, 0), (0, 1))
    )
    slope = across + 1j * down
    edges = np.square(slope / (abs(slope) + _EDGE))  # so that a line's two sides agree
    busy = _soft(_soft(abs(edges), _STROKE) - abs(_soft(edges, _STROKE)), 3 * _STROKE)
    return _peaks(busy, places, _BUSY)


def _darkest(shade: Floats, places: Flags) -> Floats:
    """The places with most line, since a large drawing has its corners far apart."""
    lines = shade * (ndimage.grey_opening(shade, (_VERGE + 1,) * 2) < _BLACK)
    return _peaks(_soft(lines, _COARSE * _RADIUS), places, _PAPER)


def _peaks(measure: Floats, places: Flags, least: float) -> Floats:
    is_peak = places & (measure == ndimage.maximum_filter(measure, 2 * _RADIUS + 1))
    order = np.argsort(-(heights := measure[is_peak]))
    least = max(least, _BUSIER * heights[order[_ORDINARY - 1 :]].max(initial=0))
    return np.asarray(np.argwhere(is_peak)[order[heights[order] > least][:_TRIED]], float)


def _resized(pixels: Floats | Flags, zoom: float) -> Floats:
    picture = Image.fromarray(pixels.astype(np.float32))
    return np.asarray(ImageOps.scale(picture, zoom, Image.Resampling.BILINEAR))


def _soft(pixels: Floats, reach: float) -> Floats:
    return np.asarray(ndimage.gaussian_filter(pixels, reach))
