"""A user's picture as art: a line drawing, a silhouette, or a coloured drawing with black lines."""

from PIL.Image import Image

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags
from mazeprint.frozen.silhouettes.bitmaps import without_specks
from mazeprint.frozen.smooth.art import Art, drawn, plain
from mazeprint.frozen.smooth.bridges import bridged
from mazeprint.frozen.smooth.discs import dilate, opened
from mazeprint.frozen.smooth.marking import SIDE, marked_and_black
from mazeprint.frozen.smooth.parts import area, filled, largest

# In pixels.
_FINEST_LINE, _BOLDEST_LINE = 11, 50
_PINHOLE = 300
_HALF_BRIDGE = 28
_THIN = 12  # half the width of a part that is no body
_LEAST_BODY = SIDE**2 // 80


def art_of_picture(picture: Image) -> Art:
    marked, black = marked_and_black(picture)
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
        return drawn(ink, stroke, filled(marked | ink))
    holes = filled(marked) & ~marked
    return plain(marked | holes & ~without_specks(holes, _PINHOLE))


def _lines(ink: Flags) -> Flags:
    return ink & ~opened(ink, _BOLDEST_LINE // 2)


def _legible(ink: Flags) -> tuple[Flags, int]:
    """With fine lines thickened, and the width within which half of its lines then stay."""
    lines = _lines(ink)
    radii = range(1, _BOLDEST_LINE // 2)
    half = next((r for r in radii if 2 * area(opened(lines, r)) <= area(lines)), radii.stop)
    more = max(0, _FINEST_LINE // 2 + 1 - half)
    return dilate(ink, more), 2 * (half + more) + 1
