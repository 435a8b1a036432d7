"""All our use of what CairoSVG and cairocffi do not promise to keep.

If a new release of either breaks it, the trial conversion fails and PDFs are written directly.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import cairocffi as cairo
import numpy as np
from cairocffi import cairo as library
from cairocffi import ffi
from cairosvg.parser import Tree
from cairosvg.surface import PDFSurface

from mazeprint.layout.items import Path
from mazeprint.render.pdf.cubics import codes_of, in_cubics

_WIDEST_GLYPH = 20  # in ems; cairo clips a line this far from its last glyph
_STEPS = np.zeros((128, 2), np.int32)  # per verb: cairo's name for it, and its rows of data
_STEPS[list(b"MLCZ")] = (
    (cairo.PATH_MOVE_TO, 2),
    (cairo.PATH_LINE_TO, 2),
    (cairo.PATH_CURVE_TO, 4),
    (cairo.PATH_CLOSE_PATH, 1),
)

Painter = Callable[[Any], None]  # is given cairo's context


def convert(svg: bytes, surface: Any, painters: Mapping[str, Painter]) -> None:
    """Paint the SVG as the surface's next page.

    A group with a painter's id is left to it. A path with one is traced by it, and then painted.
    """
    _NextPage(svg, surface, painters)


class _NextPage(PDFSurface):  # type: ignore[misc]
    def __init__(self, svg: bytes, surface: Any, painters: Mapping[str, Painter]):
        self._painters = painters
        super().__init__(Tree(bytestring=svg), surface, dpi=96)

    def _create_surface(self, width: float, height: float) -> tuple[Any, float, float]:
        self.output.set_size(width, height)  # where CairoSVG would start a new file
        return self.output, width, height

    def draw(self, node: Any) -> None:
        if painter := self._painters.get(node.get("id")):
            painter(self.context)
        if not painter or node.tag == "path":
            super().draw(node)


def trace(path: Path, context: Any) -> None:
    """In one call, as cairo's own path data: a row for each step, and one for each point."""
    path = in_cubics(path)
    verbs = codes_of(path.verbs)
    rows = np.zeros((len(verbs), 2, 2))
    rows.view(np.int32)[:, 0, :2] = _STEPS[verbs]
    rows[:, 1] = path.points
    data = rows[np.column_stack([verbs != ord(" "), verbs != ord("Z")])]
    fields = {"data": ffi.cast("cairo_path_data_t *", data.ctypes.data), "num_data": len(data)}
    library.cairo_append_path(context._pointer, ffi.new("cairo_path_t *", fields))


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
