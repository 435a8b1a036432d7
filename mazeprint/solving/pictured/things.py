"""Finds copies of a drawing in a maze's corridors, which are there to be collected or avoided.

A corner of the walls recurs too, but as often upside down. A drawing has a right way up.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from PIL import Image
from scipy import fft, ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.imaging import apart_from, dilate, erode, longer_components
from mazeprint.solving.pictured.inks import HALO, USUAL
from mazeprint.solving.pictured.layers import BY_COLOR
from mazeprint.solving.pictured.tracing import Trace

# In corridor radii.
_BY_FLOOR, _WITHIN = 1.5, 0.5  # from a drawing to the floor, and to the outside
_OPEN = 4  # bare ground that is wider is not within a drawing
_LONGEST = 2.2  # a line that is longer is a wall

# In pixels, once the maze is scaled.
_RADIUS, _PATCH = 10, 7  # of a corridor and of a patch
_MOST_PIXELS = 3_000_000  # a finer maze has no room for drawings
_GRAIN, _STROKE, _GROUND = 0.5, 1.5, 2.5  # blurs that wipe out noise, a line's sides, and lines
_FADE = 60  # ink fades little within this, and a faded copy counts as much
_OUTLINED, _BLOT = (8, 26), 4  # across the inside of an outline; a radius that no line has
_OFFSETS = np.mgrid[-_PATCH : _PATCH + 1, -_PATCH : _PATCH + 1]
_DISC = (np.hypot(*_OFFSETS) < _PATCH + 1 / 3).astype(np.float32)
_SPOT = np.hypot(*_OFFSETS[:, 4:-4, 4:-4]) < 3.3  # which fits in no line
_LEAST_SPOT = 60  # in area; a blurred corner of the walls has less

# Shares of the walls' darkness.
_BLACK = 0.75  # a spot where walls meet is darker
_PAPER, _LINE = 0.15, 0.3  # grey ground is darker than the first, and an outline than the second
_EDGE, _FINER = 0.05, 0.6  # a slope that counts as an edge; a drawing's line, against a wall's

_ZOOMS = (1, 0.82, 1.2)  # a photograph's far side is smaller
_DARKER = 1.15  # than the ground, whose own patches differ by less
_FILLED, _SAME = 0.3, 1.2  # of its box by an outline's inside, and how nearly two insides agree
_IN_THE_OPEN = 0.35  # of what is round scenery is bare ground
_SYMMETRIC = 0.93  # of an island or a hole lies on itself upside down
_BARE, _OBLONG = 0.1, 1.5  # drawings cover less of a maze, and their sides differ by less
_COPIES, _TRIED = 3, 6
_BUSY = 0.07  # the least density of corners in a drawing
_ORDINARY, _BUSIER = 25, 1.3  # the place of that rank is no drawing, and one has this much more
_ALIKE, _ECHO = 0.64, 0.25  # the least correlation of a copy with a patch, and share of its energy
_LEAD, _SURE_LEAD = 0.18, 0.28  # of a copy, over any match upside down


def has_alike_things(trace: Trace) -> bool:
    crop, inks = trace.plan.crop, trace.layers.inks
    if inks.bold[crop.window].size * (_RADIUS / trace.radius) ** 2 > _MOST_PIXELS:
        return False
    shade, alone = _shades(trace)
    whole, places = _View(shade), _places(trace, shade)
    if trace.has_loops and not crop.is_road and len(list(_badges(alone, places))) > 1:
        return True
    is_solid = trace.layers.reading == BY_COLOR and crop.stroke > crop.radius  # all ground is wall
    views, tests = [whole] if is_solid else [_View(alone)], [(_COPIES, _LEAD)]
    if trace.has_loops and not is_solid:  # a rule needs loops, so with those less will do
        views, tests = [*views, whole], [*tests, (2, _SURE_LEAD)]
    plain = [_outlined(shade, places), _blots_on_road(trace) if crop.is_road else ()]
    return any(map(_have_alike_sizes, plain)) or any(
        _copies(places & (likeness > max(_ALIKE, turned + lead))) >= copies
        for view in views
        for likeness, turned in _matches(view, whole, places)
        for copies, lead in tests
    )


def _scaled(pixels: Floats | Flags, trace: Trace) -> Floats:
    """Pixels of the maze's window, at the size at which a corridor has the usual radius."""
    rows, cols = trace.plan.crop.window
    sides = np.array([cols.stop - cols.start, rows.stop - rows.start]) * _RADIUS / trace.radius
    picture = Image.fromarray(pixels.astype(np.float32))
    return np.asarray(picture.resize(sides.round().astype(int), Image.Resampling.BILINEAR))


def _shades(trace: Trace) -> tuple[Floats, Floats]:
    """The maze's darkness with its walls and without, since they outweigh a small drawing."""
    crop, inks = trace.plan.crop, trace.layers.inks
    bold, darkness = inks.bold[crop.window], inks.normalized.shade[crop.window]
    if trace.walls.is_only_bold:  # so what is paler is a watermark or ruling
        darkness = darkness * dilate(bold, HALO)
    usual = float(np.percentile(np.append(darkness[bold], inks.usual), USUAL))
    shade = _scaled(darkness / usual, trace)
    shade = shade / ndimage.maximum_filter(shade, _FADE).clip(_LINE, 1)
    walls = _wall_lines(bold, crop.stroke * crop.step, trace.radius)
    clear = (_scaled(walls, trace) < _PAPER).astype(np.float32)
    return shade, np.where(clear, shade, _soft(shade * clear, HALO) / (_soft(clear, HALO) + 1e-3))


def _places(trace: Trace, shade: Floats) -> Flags:
    """Where a thing may stand: by the floor, but not in the finish's room, nor on open ground."""
    plan, finish, margin = trace.plan, tuple(trace.finish.pixel), trace.plan.crop.margin
    beside = dilate(trace.floor, round(_BY_FLOOR * plan.radius)) & ~trace.streak  # its cracks recur
    beside &= ~dilate(plan.outside, round(_WITHIN * plan.radius))
    beside &= apart_from(finish, beside.shape) > (plan.clearance[finish] + _WITHIN) * plan.radius
    cut = (slice(margin, -margin),) * 2
    floor, beside = (_scaled(own[cut], trace) > 1 / 2 for own in (trace.floor, beside))
    is_bare = ndimage.morphological_gradient(_soft(shade, _GRAIN), (3, 3)) < _PAPER
    ground = longer_components(is_bare & ~dilate(floor, _RADIUS // 2), _OPEN * _RADIUS)
    return np.asarray(beside & (ndimage.uniform_filter(1.0 * ground, 2 * _RADIUS) < _IN_THE_OPEN))


def _outlined(shade: Floats, places: Flags) -> Iterator[Ints]:
    """A plain drawing, such as a star, has few corners to tell it by. But it encloses paper."""
    labels, _ = ndimage.label(shade < _PAPER)
    darkest_near = ndimage.maximum_filter(shade, _PATCH)
    for number, box in enumerate(ndimage.find_objects(labels), 1):
        inside = labels[box] == number
        is_compact = _OUTLINED[0] < min(inside.shape) <= max(inside.shape) < _OUTLINED[1]
        has_a_top = is_compact and np.flip(inside)[inside].mean() < _SYMMETRIC
        if has_a_top and inside.mean() > _FILLED and places[box][inside].any():
            rim = inside & ~ndimage.binary_erosion(inside)
            if np.mean(darkest_near[box][rim] > _LINE) > 1 - _PAPER:  # a stain fades away
                yield np.argwhere(inside)


def _badges(alone: Floats, places: Flags) -> Iterator[Ints]:
    """A small drawing blurs to a grey spot, which is the same upside down."""
    ink = ndimage.binary_fill_holes(alone > _PAPER)
    if ink[places].sum() > _BARE * places.sum():  # so it is the ground between roads
        return
    for points in imaging.pixels_of_each(ndimage.binary_opening(ink, _SPOT), _LEAST_SPOT):
        own, sides = tuple(points.T), np.ptp(points, axis=0) + 1
        is_compact = sides.max() < min(_OUTLINED[1], _OBLONG * sides.min())
        if is_compact and places[own].any() and _LINE < np.percentile(alone[own], USUAL) < _BLACK:
            yield points


def _blots_on_road(trace: Trace) -> Iterable[Ints]:
    """A dark thing that shuts a road is like a dead end, but darker than the ground."""
    crop = trace.plan.crop
    floor = _scaled(trace.floor[(slice(crop.margin, -crop.margin),) * 2], trace) > 1 / 2
    shade = _scaled(trace.layers.inks.normalized.shade[crop.window], trace)
    ground = np.median(shade[dilate(floor, 2 * _RADIUS) & ~dilate(floor, _RADIUS)])
    blots = dilate(erode(shade > _DARKER * ground, _BLOT), _BLOT)
    blots &= longer_components(blots, 2 * _RADIUS) & ~longer_components(blots, _OPEN * _RADIUS)
    return imaging.pixels_of_each(imaging.touching(blots, floor, _PATCH))


def _have_alike_sizes(shapes: Iterable[Ints]) -> bool:
    sizes = [(*(np.ptp(points, axis=0) + 1), np.sqrt(len(points))) for points in shapes]
    ratios = np.reshape(sizes, (-1, 1, 3)) / np.reshape(sizes, (-1, 3))
    copies = (abs(np.log(ratios)) < np.log(_SAME)).all(axis=2).sum(axis=1)
    return bool(copies.max(initial=0) >= _COPIES)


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

    def patch(self, centre: Floats, zoom: float) -> Floats:
        """A negative zoom turns it upside down."""
        points = centre[:, None, None] + zoom * _OFFSETS
        patch = ndimage.map_coordinates(self._detail, points, order=1)
        return np.asarray((patch - np.average(patch, weights=_DISC)) * _DISC)

    def likeness(self, patch: Floats) -> Floats:
        """Each place's correlation with the patch. A faint echo of it counts for less."""
        own = np.square(patch).sum(dtype=np.float32) + 1e-9
        scale = np.sqrt(own * np.maximum(self._energies, _ECHO * own))
        return np.asarray(self._convolved(self._spectrum, np.flip(patch)) / scale)

    def _convolved(self, spectrum: np.ndarray, patch: Floats) -> Floats:
        whole = fft.irfft2(spectrum * fft.rfft2(patch.astype(np.float32), self._shape), self._shape)
        return np.asarray(whole[_PATCH:, _PATCH:][: len(self.shade), : self.shade.shape[1]])


def _matches(view: _View, whole: _View, places: Flags) -> Iterator[tuple[Floats, float]]:
    """For each busy patch: every place's likeness to it, and the best that any has upside down."""
    for centre in _busiest(view.shade, places):
        likeness = np.max([view.likeness(view.patch(centre, zoom)) for zoom in _ZOOMS], axis=0)
        if _copies(places & (likeness > _ALIKE)) > 1:
            yield likeness, max(own.likeness(view.patch(centre, -1)).max() for own in {view, whole})


def _copies(matches: Flags) -> int:
    return imaging.count_components(dilate(matches, _PATCH))


def _busiest(shade: Floats, places: Flags) -> Iterator[Floats]:
    """The places where edges run most ways at once, however pale they are."""
    down, across = (
        ndimage.gaussian_filter(shade, _STROKE / 2, order) for order in ((1, 0), (0, 1))
    )
    slope = across + 1j * down
    edges = np.square(slope / (abs(slope) + _EDGE))  # so that a line's two sides agree
    busy = _soft(_soft(abs(edges), _STROKE) - abs(_soft(edges, _STROKE)), 3 * _STROKE)
    is_peak = places & (busy == ndimage.maximum_filter(busy, 2 * _RADIUS + 1))
    order = np.argsort(-(heights := busy[is_peak]))
    least = max(_BUSY, _BUSIER * heights[order[_ORDINARY - 1 :]].max(initial=0))
    yield from np.argwhere(is_peak)[order[heights[order] > least][:_TRIED]]


def _soft(pixels: Floats, reach: float) -> Floats:
    return np.asarray(ndimage.gaussian_filter(pixels, reach))
