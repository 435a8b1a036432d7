"""Our shaped glyphs as selectable PDF text, through cairo's user fonts."""

from functools import cache
from itertools import groupby
from typing import Any

import cairocffi as cairo
from cairocffi import cairo as library
from cairocffi import ffi

from mazeprint.layout.page import Text
from mazeprint.typeset.fonts import Font, outline
from mazeprint.typeset.shaping import Glyph

# cairo 1.16 clips glyphs that are wider than an em, so they are drawn small and shown large.
_SHRINK = 2
_interruptions: list[BaseException] = []


def raise_interruption() -> None:
    """Raise what could not be raised through C, such as a Ctrl-C in the middle of a glyph."""
    if _interruptions:
        _face.cache_clear()  # cairo would remember the glyph as far as it got
        raise _interruptions.pop()


def show(context: Any, text: Text, dx: float, dy: float) -> None:
    context.set_source_rgb(*(channel / 255 for channel in bytes.fromhex(text.color[1:])))
    context.set_font_size(text.size * _SHRINK)
    x, y = text.x + dx, text.y + dy
    for font, group in groupby(text.line.glyphs, lambda glyph: glyph.font):
        run = list(group)
        context.set_font_face(_face(font)[0])
        context.show_text_glyphs(
            "".join(glyph.text for glyph in run),
            [(glyph.index, x + text.size * glyph.x, y + text.size * glyph.y) for glyph in run],
            _clusters(run),
        )


def _clusters(run: list[Glyph]) -> list[tuple[int, int]]:
    """Bytes of text, and the number of glyphs that stand for them."""
    clusters: list[tuple[int, int]] = []
    for glyph in run:
        if glyph.text or not clusters:
            clusters.append((len(glyph.text.encode()), 1))
        else:
            clusters[-1] = (clusters[-1][0], clusters[-1][1] + 1)
    return clusters


@cache
def _face(font: Font) -> tuple[Any, Any]:
    """The font face, and its callback, which has to live as long as it does."""
    scale = 1 / (font.units * _SHRINK)

    def render(_scaled_font: Any, glyph: int, pointer: Any, extents: Any) -> int:
        context = cairo.Context._from_pointer(pointer, incref=True)
        verbs, points = outline(font, glyph)
        _trace(context, verbs, (points * (scale, -scale)).tolist())
        context.fill()
        extents.x_advance = font.shaper.get_glyph_h_advance(glyph) * scale
        return int(cairo.STATUS_SUCCESS)

    callback = ffi.callback(
        "cairo_user_scaled_font_render_glyph_func_t",
        render,
        onerror=lambda _kind, error, _trace: _interruptions.append(error),
    )
    pointer = library.cairo_user_font_face_create()
    library.cairo_user_font_face_set_render_glyph_func(pointer, callback)
    return cairo.FontFace(pointer), callback


def _trace(context: Any, verbs: str, points: list[list[float]]) -> None:
    for at, verb in enumerate(verbs):
        if verb == "M":
            context.move_to(*points[at])
        elif verb == "L":
            context.line_to(*points[at])
        elif verb == "C":
            context.curve_to(*points[at], *points[at + 1], *points[at + 2])
        elif verb == "Q":
            (x0, y0), (x1, y1), (x2, y2) = points[at - 1 : at + 2]
            first, second = (
                ((x0 + 2 * x1) / 3, (y0 + 2 * y1) / 3),
                ((x2 + 2 * x1) / 3, (y2 + 2 * y1) / 3),
            )
            context.curve_to(*first, *second, x2, y2)
        elif verb == "Z":
            context.close_path()
