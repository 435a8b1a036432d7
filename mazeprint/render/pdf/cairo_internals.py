"""All our use of what CairoSVG and cairocffi do not promise to keep.

If a new release of either breaks it, the trial conversion fails and PDFs are written directly.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import cairocffi as cairo
from cairocffi import cairo as library
from cairocffi import ffi
from cairosvg.parser import Tree
from cairosvg.surface import PDFSurface

_WIDEST_GLYPH = 20  # in ems; cairo clips a line this far from its last glyph


def convert(svg: bytes, surface: Any, painters: Mapping[str, Callable[[Any], None]]) -> None:
    """Paint the SVG as the surface's next page. An element with a painter's id is left to that."""
    _NextPage(svg, surface, painters)


class _NextPage(PDFSurface):  # type: ignore[misc]
    def __init__(self, svg: bytes, surface: Any, painters: Mapping[str, Callable[[Any], None]]):
        self._painters = painters
        super().__init__(Tree(bytestring=svg), surface, dpi=96)

    def _create_surface(self, width: float, height: float) -> tuple[Any, float, float]:
        self.output.set_size(width, height)  # where CairoSVG would start a new file
        return self.output, width, height

    def draw(self, node: Any) -> None:
        if paint := self._painters.get(node.get("id")):
            paint(self.context)
            return
        if node.tag == "path" and "A" not in node["d"]:
            trace(self.context, node.pop("d"))  # for CairoSVG to paint
        super().draw(node)


def trace(context: Any, data: str) -> None:
    """Our data is absolute and regular, so this is several times as fast as a full SVG parser."""
    pen, line_to = context._pointer, library.cairo_line_to
    for verb in "MLHVQCZ":
        data = data.replace(verb, f" {verb} ")
    words = iter(data.split())
    number = map(float, words).__next__
    x = y = 0.0
    for verb in words:
        if verb == "M":
            library.cairo_move_to(pen, x := number(), y := number())
        elif verb == "H":
            line_to(pen, x := number(), y)
        elif verb == "V":
            line_to(pen, x, y := number())
        elif verb == "L":
            line_to(pen, x := number(), y := number())
        elif verb == "Q":  # as the cubic curve of the same shape
            pull_x, pull_y = 2 * number(), 2 * number()
            first = (x + pull_x) / 3, (y + pull_y) / 3
            x, y = number(), number()
            library.cairo_curve_to(pen, *first, (x + pull_x) / 3, (y + pull_y) / 3, x, y)
        elif verb == "C":
            controls = number(), number(), number(), number()
            library.cairo_curve_to(pen, *controls, x := number(), y := number())
        else:
            library.cairo_close_path(pen)


class UserFont:
    """`draw` paints the glyph of a number into a context, and returns its advance."""

    def __init__(self, draw: Callable[[int, Any], float]) -> None:
        def render(_scaled_font: Any, glyph: int, pointer: Any, extents: Any) -> int:
            extents.x_advance = draw(glyph, cairo.Context._from_pointer(pointer, incref=True))
            return int(cairo.STATUS_SUCCESS)

        def describe(_scaled_font: Any, _context: Any, extents: Any) -> int:
            extents.max_x_advance = _WIDEST_GLYPH
            return int(cairo.STATUS_SUCCESS)

        errors = self.errors = list[BaseException]()
        callback = partial(ffi.callback, onerror=lambda _kind, error, _trace: errors.append(error))
        self._describe = callback("cairo_user_scaled_font_init_func_t", describe)
        self._render = callback("cairo_user_scaled_font_render_glyph_func_t", render)
        pointer = library.cairo_user_font_face_create()
        library.cairo_user_font_face_set_init_func(pointer, self._describe)
        library.cairo_user_font_face_set_render_glyph_func(pointer, self._render)
        self.face = cairo.FontFace(pointer)

    def raise_errors(self) -> None:
        """Raise what could not be raised through C, such as a Ctrl-C in the middle of a glyph."""
        if self.errors:
            raise self.errors[0]
