"""A user's picture as art: a line drawing, a silhouette, or a coloured drawing with black lines."""

import numpy as np
from PIL.Image import Image

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Ints, bounding_box
from mazeprint.frozen.silhouettes.bitmaps import largest_part, without_specks
from mazeprint.frozen.smooth.art import Art, bridged, drawn, plain
from mazeprint.frozen.smooth.morphology import (
    area,
    dilate,
    edge_of,
    erode,
    fill_holes,
    largest,
    opened,
)

# In pixels.
_FINEST_LINE, _BOLDEST_LINE = 11, 50
_PINHOLE = 300
_HALF_BRIDGE = 28
_THIN = 12  # half the width of a part that is no body
_SIDE = 800  # pixels along the shape's longer side
_LEAST_BODY = _SIDE**2 // 80  # the area that a shape needs, less its thin parts
_MARGIN, _SPECK = 12, 40
_BLACK, _WHITE = 100, 215  # of 255, in the lightest channel and in the darkest


def art_of_picture(picture: Image) -> Art:
    """The art in a picture that `decoding.upright` has returned."""
    marked, black = _marked_and_black(picture)
    art = _art(marked, black) if marked.any() else None
    if art is None or area(opened(art.free, _THIN)) < _LEAST_BODY:
        raise InputError("shape_picture_too_thin", "shape_file")
    return bridged(art.cropped(), _HALF_BRIDGE, area(largest(art.free)) // 6)


def _art(marked: Flags, black: Flags) -> Art:
    if 4 * area(_lines(marked)) > area(marked):
        ink, stroke = _legible(marked)
        drawing = drawn(ink, stroke)
        if 10 * area(drawing.figure) > 14 * area(ink):  # else its lines enclose nothing
            return drawing
    is_outlined = 4 * area(_lines(black)) > area(black) or 20 * area(black) < area(marked)
    if 0 < 2 * area(black) < area(marked) and is_outlined:
        ink, stroke = _legible(black)
        return drawn(ink, stroke, fill_holes(marked | ink))
    holes = fill_holes(marked) & ~marked
    return plain(marked | holes & ~without_specks(holes, _PINHOLE))


def _lines(ink: Flags) -> Flags:
    return ink & ~opened(ink, _BOLDEST_LINE // 2)


def _legible(ink: Flags) -> tuple[Flags, int]:
    """The ink with fine lines thickened, and the median width of its lines after that."""
    lines = _lines(ink)
    radii = range(1, _BOLDEST_LINE // 2)
    half = next((r for r in radii if 2 * area(opened(lines, r)) <= area(lines)), radii.stop)
    more = max(0, _FINEST_LINE // 2 + 1 - half)
    return dilate(ink, more), 2 * (half + more) + 1


def _marked_and_black(picture: Image) -> tuple[Flags, Flags]:
    """The pixels that are not paper, and those of them that are black, at a standard size."""
    darkest, lightest = _channels(picture)
    threshold = _threshold(darkest)
    box = _box_of_shape(darkest < threshold)
    marked = without_specks(_darker(darkest[box], threshold), _SPECK)
    return marked, without_specks(marked & _darker(lightest[box], _BLACK), _SPECK)


def _channels(picture: Image) -> tuple[Ints, Ints]:
    """The darkest channel, by which yellow on white counts, and the lightest, which tells black."""
    pixels = np.atleast_3d(np.asarray(picture))
    channels = [pixels[..., channel] for channel in range(min(3, pixels.shape[2]))]
    darkest, lightest = np.minimum.reduce(channels), np.maximum.reduce(channels)
    if picture.mode != "RGBA":
        return darkest, lightest
    clear, step = pixels[..., 3] < 128, _step(darkest)
    if _is_cut_out(~clear[::step, ::step], darkest[::step, ::step] < _WHITE):
        darkest = np.zeros_like(darkest)
    return np.where(clear, np.uint8(255), darkest), np.where(clear, np.uint8(255), lightest)


def _is_cut_out(opaque: Flags, tinted: Flags) -> bool:
    """Whether all that is opaque is the shape, and not a white card with the shape on it."""
    border = np.concatenate([opaque[0], opaque[-1], opaque[:, 0], opaque[:, -1]])
    edge = edge_of(erode(opaque, 1))
    has_white_edge = 2 * area(edge & tinted) < area(edge)
    is_card = has_white_edge and 12 * area(fill_holes(tinted & opaque)) > area(opaque)
    return 2 * area(border) < len(border) and not is_card


def _step(pixels: Ints | Flags) -> int:
    return int(-(-max(pixels.shape) // _SIDE))


def _threshold(darkest: Ints) -> int:
    counts = np.bincount(darkest[:: _step(darkest)].ravel()).cumsum()
    ink, paper = counts.searchsorted([counts[-1] // 1000 + 1, counts[-1] * 19 // 20]).tolist()
    if paper - ink <= 40:
        raise InputError("shape_picture_blank", "shape_file")
    return int(paper - 2 * (paper - ink) // 5)


def _box_of_shape(marked: Flags) -> tuple[slice, ...]:
    """The bounding box of the marked pixels, ignoring specks."""
    step = _step(marked)
    for axis in (0, 1):
        marked = np.logical_or.reduceat(marked, np.arange(0, marked.shape[axis], step), axis)
    box = bounding_box(without_specks(marked, max(1, largest_part(marked) // 50)))
    return tuple(slice(max(0, span.start * step - 2), span.stop * step + 2) for span in box)


def _darker(shades: Ints, threshold: int) -> Flags:
    """Resize and threshold. A large picture keeps its finest lines; a small one is smoothed."""
    longest = max(shades.shape)
    for side in shades.shape:  # each axis in turn
        size = max(1, side * _SIDE // longest)
        starts = np.arange(size) * side // size
        if longest >= _SIDE:
            shades = np.minimum.reduceat(shades, starts).T
        else:
            shades = _averaged(shades[starts], reach=_SIDE // longest * 2 // 3).T
    return np.pad(shades < threshold, _MARGIN)


def _averaged(rows: Ints, reach: int) -> Ints:
    sums = np.pad(rows, ((reach + 1, reach), (0, 0)), "edge").cumsum(axis=0, dtype=np.int64)
    return np.asarray((sums[2 * reach + 1 :] - sums[: -2 * reach - 1]) // (2 * reach + 1))
