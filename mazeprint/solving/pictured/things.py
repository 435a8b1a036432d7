"""Finds copies of a drawing in a maze's corridors, which are there to be collected or avoided.

A corner of the walls recurs too, but as often upside down. A drawing has a right way up.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from PIL import Image
from scipy import fft, ndimage

from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.solving.pictured.imaging import count_components, dilate, erode, longer_components
from mazeprint.solving.pictured.inks import Inks
from mazeprint.solving.pictured.tracing import Trace

_BY_FLOOR, _WITHIN = 1.5, 0.5  # corridor radii, from a drawing to the floor and to the outside
_RADIUS, _PATCH = 10, 7  # pixels: a corridor's radius once the maze is scaled, and a patch's
_MOST_PIXELS = 3_000_000  # a finer maze has no room for drawings
_ZOOMS = (1, 0.82, 1.2)  # a photograph's far side is smaller

_OFFSETS = np.mgrid[-_PATCH : _PATCH + 1, -_PATCH : _PATCH + 1]
_DISC = (np.hypot(*_OFFSETS) < _PATCH + 0.3).astype(np.float32)

_PAPER = 0.15  # of the walls' darkness; the grey between roads is darker
_LINE = 0.3  # and so is an outline, all round; a stain fades away
_OUTLINED, _FILLED = (8, 26), 0.3  # pixels across an outline's inside, and its share of that box
_SAME = 1.2  # the factor within which the insides of two copies agree

_COPIES, _TRIED = 3, 6
_BUSY = 0.07  # the least density of corners in a drawing
_ORDINARY, _BUSIER = 25, 1.3  # the place of that rank is no drawing, and one has this much more
# Correlations with a patch.
_ALIKE = 0.64  # the least of a copy
_LEAD, _CLEAR_LEAD = 0.1, 0.18  # of a copy, over any match upside down
_LEADS = {_COPIES: _LEAD, _COPIES - 1: _CLEAR_LEAD}  # among loops, by the number of copies
_WALL_LIKE = 0.62  # among the walls, a patch with such a match upside down may be one of them


def has_alike_things(inks: Inks, trace: Trace) -> bool:
    crop = trace.plan.crop
    radius, bold = trace.corridor / 2, inks.bold[crop.window]
    width, height = (round(side * _RADIUS / radius) for side in bold.shape[::-1])
    if width * height > _MOST_PIXELS:
        return False

    def scaled(pixels: Floats | Flags) -> Floats:
        picture = Image.fromarray(pixels.astype(np.float32))
        return np.asarray(picture.resize((width, height), Image.Resampling.BILINEAR))

    by_floor = dilate(trace.floor, round(_BY_FLOOR * crop.radius))
    inner = by_floor & ~dilate(trace.plan.outside, round(_WITHIN * crop.radius))
    places = scaled(inner[crop.margin : -crop.margin, crop.margin : -crop.margin]) > 0.5
    channels = [channel[crop.window] for channel in inks.normalized.channels]
    shade = scaled(np.asarray(np.mean(channels, axis=0))) / inks.usual
    if _has_alike_outlines(shade, places):
        return True
    # Walls outweigh a small or pale drawing. But a bold one that touches them goes with them.
    clear = (scaled(_wall_lines(bold, crop.stroke * crop.step, radius)) < 0.2).astype(np.float32)
    alone = np.where(clear, shade, _soft(shade * clear, 2) / (_soft(clear, 2) + 1e-3))
    whole = _View(shade)
    return any(_recurs(view, whole, places, trace.has_loops) for view in (_View(alone), whole))


def _has_alike_outlines(shade: Floats, places: Flags) -> bool:
    """A plain drawing, such as a star, has few corners to tell it by. But it encloses paper."""
    labels, _ = ndimage.label(shade < _PAPER)
    darkest_near = ndimage.maximum_filter(shade, 7)
    sizes = []
    for number, box in enumerate(ndimage.find_objects(labels), 1):
        inside = labels[box] == number
        is_compact = _OUTLINED[0] < min(inside.shape) <= max(inside.shape) < _OUTLINED[1]
        if is_compact and inside.mean() > _FILLED and places[box][inside].any():
            rim = inside & ~ndimage.binary_erosion(inside)
            if np.percentile(darkest_near[box][rim], 10) > _LINE:
                sizes.append((*inside.shape, inside.sum() ** 0.5))
    ratios = np.reshape(sizes, (-1, 1, 3)) / np.reshape(sizes, (-1, 3))
    copies = (abs(np.log(ratios)) < np.log(_SAME)).all(axis=2).sum(axis=1)
    return bool(copies.max(initial=0) >= _COPIES)


def _wall_lines(bold: Flags, stroke: float, radius: float) -> Flags:
    """The long lines, with their blur. A drawing's are finer, or else it is a blot."""
    thinnest, thickest = int(0.6 * min(stroke, radius / 2)), int(max(stroke, radius / 3)) + 1
    blots = dilate(erode(np.pad(bold, 1), thickest), thickest)[1:-1, 1:-1]
    lines = ndimage.grey_opening(bold, (max(1, thinnest),) * 2) & ~blots
    return dilate(longer_components(lines, 2.2 * radius), 2)


class _View:
    """A picture in which to look for patches."""

    def __init__(self, shade: Floats) -> None:
        self.shade, self._detail = shade, _soft(shade, 0.5) - _soft(shade, 2.5)

    @cached_property
    def _energies(self) -> Floats:
        total, squares = (_convolved(self._detail**power, _DISC) for power in (1, 2))
        return np.asarray(squares - total**2 / _DISC.sum())

    def patch(self, centre: Floats, zoom: float) -> Floats:
        """A negative zoom turns it upside down."""
        points = centre[:, None, None] + zoom * _OFFSETS
        patch = ndimage.map_coordinates(self._detail, points, order=1)
        return np.asarray((patch - np.average(patch, weights=_DISC)) * _DISC)

    def likeness(self, patch: Floats) -> Floats:
        """Each place's correlation with the patch. A faint echo of it counts for less."""
        own = np.square(patch).sum() + 1e-9
        scale = np.sqrt(own * np.maximum(self._energies, own / 4))
        return np.asarray(_convolved(self._detail, np.flip(patch)) / scale)


def _recurs(view: _View, whole: _View, places: Flags, has_loops: bool) -> bool:
    """Whether a busy patch has copies at these places, and nothing is as like it upside down.

    A rule needs loops to choose among, so with those less will do.
    """
    for centre in _busiest(view.shade, places):
        turned = view.patch(centre, -1)
        by_walls = whole.likeness(turned).max()
        is_wall_like = view is whole and by_walls > _WALL_LIKE
        leads = _LEADS if has_loops else {_COPIES: _CLEAR_LEAD if is_wall_like else _LEAD}
        upside_down = max(by_walls, view.likeness(turned).max())
        likeness = np.max([view.likeness(view.patch(centre, zoom)) for zoom in _ZOOMS], axis=0)
        for copies, lead in leads.items():
            found = places & (likeness > max(_ALIKE, upside_down + lead))
            if count_components(dilate(found, _RADIUS // 2)) >= copies:
                return True
    return False


def _busiest(shade: Floats, places: Flags) -> Iterator[Floats]:
    """The places where edges run most ways at once, however pale they are."""
    down, across = (ndimage.gaussian_filter(shade, 0.7, order) for order in ((1, 0), (0, 1)))
    slope = across + 1j * down
    edges = np.square(slope / (abs(slope) + 0.05))  # so that a line's two sides agree
    busy = _soft(_soft(abs(edges), 1.5) - abs(_soft(edges, 1.5)), 0.45 * _RADIUS)
    is_peak = places & (busy == ndimage.maximum_filter(busy, 2 * _RADIUS + 1))
    order = np.argsort(-(heights := busy[is_peak]))
    least = max(_BUSY, _BUSIER * heights[order[_ORDINARY - 1 :]].max(initial=0))
    yield from np.argwhere(is_peak)[order[heights[order] > least][:_TRIED]]


def _convolved(pixels: Floats, patch: Floats) -> Floats:
    """As `scipy.signal` would, which is slow to load."""
    shape = [fft.next_fast_len(side + 2 * _PATCH, real=True) for side in pixels.shape]
    whole = fft.irfft2(fft.rfft2(pixels, shape) * fft.rfft2(patch, shape), shape)
    return np.asarray(whole[_PATCH:, _PATCH:][: len(pixels), : pixels.shape[1]])


def _soft(pixels: Floats, reach: float) -> Floats:
    return np.asarray(ndimage.gaussian_filter(pixels, reach))
