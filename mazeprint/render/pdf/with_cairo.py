"""A worksheet's PDF, converted from its pages' SVG by CairoSVG.

This is the only file that uses private parts of CairoSVG and cairocffi. If a new release of either
breaks it, the trial conversion fails and worksheets are written directly.
"""

import math
import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from io import BytesIO
from typing import Any, BinaryIO

import cairocffi as cairo
from cairosvg.parser import Tree
from cairosvg.surface import PDFSurface

from mazeprint.layout.items import Page, Path, Text, leaves
from mazeprint.render.pdf.fonts import UNITS, Cluster, clusters_of
from mazeprint.render.pdf.objects import PdfInfo
from mazeprint.render.pdf.paths import in_cubics
from mazeprint.render.svg import to_svg

_FIXED_DATE = "2000-01-01T00:00:00Z"  # so that the same pages give the same bytes
_WIDEST_GLYPH = 20  # in ems; cairo clips a line this far from its last glyph
_MAX_KEPT_GLYPHS = 2000
# cairo declares this on every page. Nothing of ours is transparent, and print shops look for it.
_TRANSPARENCY = re.compile(rb"/Group <<\s+/Type /Group\s+/S /Transparency[^>]*>>")
_TRAILER = re.compile(rb"trailer\s*<<([^>]*/Root (\d+) 0 R[^>]*)>>\s*startxref\s*(\d+)\s*%%EOF\s*$")


def write(pages: list[Page], info: PdfInfo, file: BinaryIO) -> None:
    # cairo swallows what its callbacks raise, but Ctrl-C is only raised in the main thread.
    with ThreadPoolExecutor(1) as thread:
        pdf = thread.submit(_convert, pages, info.title).result()
    pdf = _TRANSPARENCY.sub(lambda found: b" " * len(found[0]), pdf)  # so that no offset moves
    file.write(pdf + _language_update(pdf, info.lang))


def _convert(pages: list[Page], title: str) -> bytes:
    surface, font = cairo.PDFSurface(pdf := BytesIO(), 1, 1), _shared_font()
    try:
        surface.restrict_to_version(cairo.PDF_VERSION_1_4)
        for page in pages:
            _PageConversion(page, surface, font)
            surface.show_page()
        surface.set_metadata(cairo.PDF_METADATA_CREATE_DATE, _FIXED_DATE)
        if title:
            surface.set_metadata(cairo.PDF_METADATA_TITLE, title)
    except Exception:
        _shared_font.cache_clear()  # cairo remembers a glyph that failed
        raise
    finally:
        surface.finish()
    if len(font.clusters) > _MAX_KEPT_GLYPHS:
        _shared_font.cache_clear()
    return pdf.getvalue()


class _PageConversion(PDFSurface):  # type: ignore[misc]
    """Paints the page's SVG on the surface as soon as it is made."""

    def __init__(self, page: Page, surface: Any, font: "_UserFont") -> None:
        texts = (item for item in leaves(page.items) if isinstance(item, Text))
        self._texts, self._font = (text for text in texts if text.bounds.width), font
        super().__init__(Tree(bytestring=to_svg(page)), surface, dpi=96)

    def _create_surface(self, width: float, height: float) -> tuple[Any, float, float]:
        self.output.set_size(width, height)  # where CairoSVG would start a new file
        return self.output, width, height

    def draw(self, node: Any) -> None:
        """The SVG has the outlines of each text in a labelled group. The PDF gets real text."""
        if "aria-label" in node:
            self._font.show(next(self._texts), self.context)
        else:
            super().draw(node)


class _UserFont:
    """A font whose glyphs cairo asks us to draw. Its text can be selected and copied."""

    def __init__(self) -> None:
        self._numbers: dict[Cluster, int] = {}
        self.clusters: dict[int, Cluster] = {}
        callback = partial(cairo.ffi.callback, error=cairo.STATUS_USER_FONT_ERROR)
        self._init = callback("cairo_user_scaled_font_init_func_t", _set_extents)
        draw = partial(_draw_glyph, self.clusters)
        self._render = callback("cairo_user_scaled_font_render_glyph_func_t", draw)
        pointer = cairo.cairo.cairo_user_font_face_create()
        cairo.cairo.cairo_user_font_face_set_init_func(pointer, self._init)
        cairo.cairo.cairo_user_font_face_set_render_glyph_func(pointer, self._render)
        self._face = cairo.FontFace(pointer)

    def show(self, text: Text, context: Any) -> None:
        placed = clusters_of(text.line)
        with context:
            context.translate(text.x, text.y)
            context.rotate(math.radians(text.angle))
            context.set_source_rgb(*(channel / 255 for channel in bytes.fromhex(text.color[1:])))
            context.set_font_face(self._face)
            context.set_font_size(text.size)
            context.show_text_glyphs(
                "".join(cluster.text for _, cluster in placed),
                [(self._number(cluster), text.size * x, 0) for x, cluster in placed],
                [(len(cluster.text.encode()), 1) for _, cluster in placed],
            )

    def _number(self, cluster: Cluster) -> int:
        number = self._numbers.setdefault(cluster, len(self._numbers) + 1)
        self.clusters[number] = cluster
        return number


@cache
def _shared_font() -> _UserFont:
    """cairo keeps the glyphs that it has drawn, which spares a worksheet a fifth of its time."""
    return _UserFont()


def _set_extents(_font: Any, _context: Any, extents: Any) -> Any:
    extents.max_x_advance = _WIDEST_GLYPH
    return cairo.STATUS_SUCCESS


def _draw_glyph(
    clusters: dict[int, Cluster], _font: Any, number: int, pointer: Any, extents: Any
) -> Any:
    cluster = clusters.get(number)  # cairo asks for glyph 0 by itself
    extents.x_advance = cluster.advance if cluster else 0
    if cluster and (path := cluster.path()):
        context = cairo.Context._from_pointer(pointer, incref=True)
        context.scale(1 / UNITS)
        _fill(in_cubics(Path(path.verbs, path.points.round())), context)
    return cairo.STATUS_SUCCESS


def _fill(path: Path, context: Any) -> None:
    coordinates = path.points.ravel().tolist()
    steps = {
        "M": (context.move_to, 2),
        "L": (context.line_to, 2),
        "C": (context.curve_to, 6),
        "Z": (context.close_path, 0),
    }
    for at, verb in enumerate(path.verbs):
        if verb != " ":
            step, count = steps[verb]
            step(*coordinates[2 * at : 2 * at + count])
    context.fill()


def _language_update(pdf: bytes, lang: str) -> bytes:
    """What to append so that the catalog states a language, which cairo cannot be asked for."""
    trailer = _TRAILER.search(pdf[-1024:])
    assert trailer, "cairo has finished the file"
    entries, root, old_table = (part.decode() for part in trailer.groups())
    start = pdf.rfind(f"\n{root} 0 obj".encode()) + 1
    old_catalog = pdf[start : pdf.find(b"endobj", start)].decode()
    catalog = old_catalog.replace("/Catalog", f"/Catalog /Lang ({lang})") + "endobj\n"
    return (
        f"{catalog}xref\n0 1\n0000000000 65535 f \n{root} 1\n{len(pdf):010} 00000 n \n"
        f"trailer\n<<{entries} /Prev {old_table} >>\n"
        f"startxref\n{len(pdf) + len(catalog)}\n%%EOF\n"
    ).encode()
