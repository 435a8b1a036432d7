"""PDF by CairoSVG. All pages go on one surface, each written out as soon as it is drawn."""

import re
from collections.abc import Iterable
from mmap import mmap
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import cairocffi as cairo
from cairosvg.parser import Tree
from cairosvg.surface import PDFSurface

from mazeprint.layout.items import Page, Text, leaves
from mazeprint.render.pdf import About, cairo_text
from mazeprint.render.pdf.cairo_paths import can_trace, trace
from mazeprint.render.svg import to_svg
from mazeprint.units import POINT

_FIXED_DATE = "2000-01-01T00:00:00Z"  # so that the same pages give the same bytes
# cairo declares this on every page. Nothing of ours is transparent, and print shops look for it.
_TRANSPARENCY = re.compile(rb"/Group <<\s+/Type /Group\s+/S /Transparency[^>]*>>")


class _NextPage(PDFSurface):  # type: ignore[misc]
    """Draws on the surface given as its output, where CairoSVG would start a new file."""

    def _create_surface(self, width: float, height: float) -> tuple[Any, float, float]:
        self.output.set_size(width, height)
        return self.output, width, height

    def draw(self, node: Any) -> None:
        if node.tag == "path" and can_trace(node["d"]):
            trace(self.context, node.pop("d"))  # for CairoSVG to paint
        super().draw(node)


def write(pages: Iterable[Page], about: About, file: BinaryIO) -> None:
    # cairo gets a file of its own: through a Python callback it would swallow Ctrl-C.
    with TemporaryDirectory(prefix="mazeprint-") as folder:
        draft = Path(folder, "draft.pdf")
        surface = cairo.PDFSurface(str(draft), 1, 1)
        try:
            surface.restrict_to_version(cairo.PDF_VERSION_1_4)
            for page in pages:
                _draw(page, surface)
            _describe(about, surface)
        finally:
            surface.finish()
        cairo_text.raise_interruption()
        with draft.open("r+b") as written, mmap(written.fileno(), 0) as content:
            for start, stop in [found.span() for found in _TRANSPARENCY.finditer(content)]:
                content[start:stop] = b" " * (stop - start)  # the table of offsets stays true
            file.write(content)


def _draw(page: Page, surface: Any) -> None:
    _NextPage(Tree(bytestring=to_svg(page, with_text=False)), surface, dpi=96)
    # The same glyphs as the SVG's outlines, but as text that can be selected, in far fewer bytes.
    context = cairo.Context(surface)
    context.scale(1 / POINT)
    for item, x, y in leaves(page.items):
        if isinstance(item, Text):
            cairo_text.show(context, item, x, y)
    surface.show_page()
    cairo_text.raise_interruption()


def _describe(about: About, surface: Any) -> None:
    surface.set_metadata(cairo.PDF_METADATA_CREATE_DATE, _FIXED_DATE)
    if about.title:
        surface.set_metadata(cairo.PDF_METADATA_TITLE, about.title)
    if about.author:
        surface.set_metadata(cairo.PDF_METADATA_AUTHOR, about.author)
    parents = [cairo.PDF_OUTLINE_ROOT]
    for depth, label, page in about.bookmarks:
        link = f"page={page} pos=[0 0]"
        parents[depth + 1 :] = [surface.add_outline(parents[depth], label, link)]
