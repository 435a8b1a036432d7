"""Text and pictures as stencils. Whole numbers throughout: printed IDs depend on every pixel."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Ints, bounding_box
from mazeprint.frozen.shapes import Stencil, from_bitmap
from mazeprint.readers.files import open_picture
from mazeprint.typeset.fonts import Outline, Style, outline
from mazeprint.typeset.shaping import Glyph, shape

_BOLD = Style(weight=800, rounded=False)
_EM = 300  # pixels
_TRACKING = 14  # pixels between letters, so that they stay apart
_LONGEST_LINE = 9  # characters; more words than fit go on further lines
_SIDE = 500  # the most pixels that a picture keeps
_DRAWING_BLUR = 0.055
_SUBPIXELS, _CHORDS = 16, 6


@lru_cache(maxsize=8)
def from_text(text: str) -> Stencil:
    lines = [_line(line) for line in _lines(text)]
    if not all(line.any() for line in lines):
        raise InputError(f"{text!r} draws nothing; use letters, digits or an emoji", "shape_text")
    width = max(line.shape[1] for line in lines)
    rows = []
    for line in lines:
        spare = width - line.shape[1]
        rows.append(np.pad(line, ((0, _EM // 8), (spare // 2, spare - spare // 2))))
    # Letters can be read through much more blur than drawings or Chinese characters can.
    glyphs = shape(text, _BOLD).glyphs
    drawn = all(glyph.font is _BOLD.emoji_font() for glyph in glyphs)
    dense = any(glyph.font.has("迷") for glyph in glyphs)
    blur = _DRAWING_BLUR if drawn else 0.085 if dense else 0.11
    return _stencil(np.vstack(rows), speck=_EM**2 // 500, blur=blur)


def _lines(text: str) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and len(lines[-1]) + len(word) < _LONGEST_LINE:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return lines


def _line(text: str) -> Flags:
    try:
        line = shape(text, _BOLD)
    except InputError as error:
        raise InputError(error.cause.partition(";")[0], "shape_text") from None
    canvas = np.zeros((3 * _EM, (int(line.width) + 3) * _EM + _TRACKING * len(text)), bool)
    joined = any(glyph.font.has("\u0627") or glyph.font.has("\u0915") for glyph in line.glyphs)
    tracking = 0
    for glyph in line.glyphs:
        tracking += _TRACKING * (bool(glyph.text) and not joined)
        ink, (left, top) = _glyph(glyph)
        left += _EM + tracking + round(glyph.x * glyph.font.units) * _EM // glyph.font.units
        top += 2 * _EM + round(glyph.y * glyph.font.units) * _EM // glyph.font.units
        place = canvas[top : top + ink.shape[0], left : left + ink.shape[1]]
        place |= ink[: place.shape[0], : place.shape[1]]
    return _cropped(canvas) if canvas.any() else canvas


def _glyph(glyph: Glyph) -> tuple[Flags, tuple[int, int]]:
    """Its pixels, and where their top left is from its origin. An emoji is filled in."""
    edges = _edges(outline(glyph.font, glyph.id)) * _EM * _SUBPIXELS // glyph.font.units
    if not len(edges):
        return np.zeros((0, 0), bool), (0, 0)
    corner = edges.reshape(-1, 2).min(axis=0) // _SUBPIXELS - 1
    ink = _filled(edges - np.tile(corner, 2) * _SUBPIXELS)
    if glyph.font is _BOLD.emoji_font():
        ink = _solid(ink, _EM // 50)
    return ink, (int(corner[0]), int(corner[1]))


def _edges(glyph: Outline) -> Ints:
    """Rows of x1, y1, x2, y2 in font units, y downwards, with curves cut into chords."""
    points = np.rint(glyph.points * (1, -1)).astype(np.int64)
    edges = []
    for at, verb in enumerate(glyph.verbs):
        if verb in "LZQC":
            controls = points[at - 1 : at + {"Q": 2, "C": 3}.get(verb, 1)]
            steps = np.arange(_CHORDS + 1)[:, None]
            curve, degree = list(controls), len(controls) - 1
            for _ in range(degree):  # de Casteljau's construction, unscaled until the end
                curve = [a * (_CHORDS - steps) + b * steps for a, b in pairwise(curve)]
            along = curve[0] // _CHORDS**degree
            edges.append(np.hstack([along[:-1], along[1:]]))
    return np.vstack(edges) if edges else np.zeros((0, 4), np.int64)


def _filled(edges: Ints) -> Flags:
    """The pixels whose centres the outline winds round."""
    width, height = edges.reshape(-1, 2).max(axis=0) // _SUBPIXELS + 2
    y = np.arange(height)[:, None] * _SUBPIXELS + _SUBPIXELS // 2
    row, edge = np.nonzero((edges[:, 1] <= y) != (edges[:, 3] <= y))
    x1, y1, x2, y2 = edges[edge].T
    x = x1 + (y[row, 0] - y1) * (x2 - x1) // (y2 - y1)
    winding = np.zeros((height, width), np.int64)
    np.add.at(winding, (row, (x + _SUBPIXELS // 2) // _SUBPIXELS), np.sign(y2 - y1))
    return np.asarray(winding.cumsum(axis=1) != 0)


@lru_cache(maxsize=2)
def from_picture(data: bytes) -> Stencil:
    ink = _dark_part(data)
    if not ink.any():
        raise InputError("the picture has no dark shape on a light ground", "shape_file")
    ink = _cropped(_without_specks(ink, max(1, int(np.bincount(_labels(ink)[ink]).max()) // 50)))
    zoom = max(1, _SIDE // max(ink.shape))
    ink = ink.repeat(zoom, axis=0).repeat(zoom, axis=1)
    side = max(ink.shape)
    if 3 * ndimage.binary_erosion(ink, _disc(side // 45)).sum() < ink.sum():  # line art
        ink = _solid(ink, side // 50)
    return _stencil(ink, speck=side**2 // 400, blur=_DRAWING_BLUR)


def _dark_part(data: bytes) -> Flags:
    picture = open_picture(data, "shape_file")
    pixels = np.atleast_3d(np.asarray(picture))
    # The darkest channel, so that yellow on white counts.
    light = np.minimum.reduce([pixels[..., channel] for channel in range(min(3, pixels.shape[2]))])
    if picture.mode == "RGBA":
        clear = pixels[..., 3] < 128
        rim = np.concatenate([clear[0], clear[-1], clear[:, 0], clear[:, -1]])
        light = np.where(clear, np.uint8(255), np.uint8(0) if 2 * rim.sum() > len(rim) else light)
    step = -(-max(light.shape) // _SIDE)
    light = np.pad(light, [(0, -side % step) for side in light.shape], mode="edge")
    blocks = light.reshape(light.shape[0] // step, step, -1, step)
    # Halfway to the darkest pixel of a block: fine lines survive, and grain does not.
    mean = blocks.sum(axis=(1, 3), dtype=np.int64) // step**2
    small = (mean + blocks.min(axis=1).min(axis=2)) // 2
    ordered = np.sort(small, axis=None)
    darkest, paper = int(ordered[len(ordered) // 1000]), int(ordered[-1 - len(ordered) // 20])
    return np.asarray((paper - darkest > 40) & (small < paper - 2 * (paper - darkest) // 5))


def _stencil(ink: Flags, speck: int, blur: float) -> Stencil:
    """Without parts and holes of under `speck` pixels."""
    largest = int(np.bincount(_labels(ink)[ink]).max())
    ink = np.pad(_cropped(_without_specks(ink, min(speck, largest))), 1)
    holes = ndimage.binary_fill_holes(ink) & ~ink
    kept = _without_specks(holes, speck)
    return from_bitmap((ink | holes & ~kept)[1:-1, 1:-1], int(_labels(kept).max()), blur)


def _solid(ink: Flags, reach: int) -> Flags:
    """Line art filled in, across breaks of up to twice `reach` pixels."""
    rim = reach + 1
    swollen = ndimage.binary_fill_holes(ndimage.binary_dilation(np.pad(ink, rim), _disc(reach)))
    return np.asarray(ndimage.binary_erosion(swollen, _disc(reach))[rim:-rim, rim:-rim])


def _disc(radius: int) -> Flags:
    y, x = np.indices((2 * radius + 1,) * 2) - radius
    return np.asarray(x * x + y * y <= radius * radius)


def _labels(ink: Flags) -> Ints:
    return np.asarray(ndimage.label(ink, np.ones((3, 3)))[0])


def _without_specks(ink: Flags, speck: int) -> Flags:
    labels = _labels(ink)
    return np.asarray(ink & (np.bincount(labels.ravel()) >= speck)[labels])


def _cropped(ink: Flags) -> Flags:
    return ink[bounding_box(ink)]
