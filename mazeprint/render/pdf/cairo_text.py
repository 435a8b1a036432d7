"""Our shaped glyphs as selectable PDF text, through cairo's user fonts."""

from functools import cache
from itertools import groupby
from typing import Any

import cairocffi as cairo
from cairocffi import cairo as library
from cairocffi import ffi

from mazeprint.frozen.silhouettes.fonts import Font, outline
from mazeprint.layout.items import Path, Text
from mazeprint.render.pdf.cairo_paths import trace
from mazeprint.render.svg import path_data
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
            [(glyph.id, x + text.size * glyph.x, y + text.size * glyph.y) for glyph in run],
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
        context.scale(scale, -scale)
        if (drawn := outline(font, glyph)).verbs:
            trace(context, path_data(Path(*drawn), decimals=0))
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
