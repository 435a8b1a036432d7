"""PDF by CairoSVG. All pages go on one surface, each written out as soon as it is drawn."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import cairocffi as cairo

from mazeprint.layout import items
from mazeprint.layout.items import Page, Text
from mazeprint.render.pdf import cairo_file
from mazeprint.render.pdf.about import About
from mazeprint.render.pdf.cairo_internals import Painter, UserFont, convert, trace
from mazeprint.render.pdf.clusters import UNITS, Cluster, clusters_of
from mazeprint.render.svg import to_svg

_FIXED_DATE = "2000-01-01T00:00:00Z"  # so that the same pages give the same bytes
_MOST_KEPT_GLYPHS = 2000


def write(pages: Iterable[Page], about: About, file: BinaryIO) -> None:
    # cairo gets a file of its own: through a Python callback it would swallow Ctrl-C.
    with TemporaryDirectory(prefix="mazeprint-") as folder:
        draft = Path(folder, "draft.pdf")
        try:
            _write_draft(pages, about, draft)
        except OSError as error:
            if getattr(error, "status", None) != cairo.STATUS_WRITE_ERROR:
                raise
            raise cairo_file.no_space_for(draft) from error
        cairo_file.copy_finished(draft, about.lang, file)


def _write_draft(pages: Iterable[Page], about: About, draft: Path) -> None:
    surface, letters = cairo.PDFSurface(str(draft), 1, 1), _shared_letters()
    try:
        surface.restrict_to_version(cairo.PDF_VERSION_1_4)
        for page in pages:
            _draw(page, surface, letters)
        _describe(about, surface)
    finally:
        surface.finish()
        if letters.is_spent:
            _shared_letters.cache_clear()
    letters.font.raise_errors()


class _Letters:
    """The same glyphs as an SVG's outlines, as text that can be selected, in far fewer bytes."""

    def __init__(self) -> None:
        self._numbers: dict[Cluster, int] = {}
        self._clusters: dict[int, Cluster] = {}
        self.font = UserFont(partial(_draw_glyph, self._clusters))

    @property
    def is_spent(self) -> bool:
        """After an error cairo would remember a glyph as far as it got."""
        return bool(self.font.errors) or len(self._numbers) > _MOST_KEPT_GLYPHS

    def show(self, texts: list[Text], context: Any) -> None:
        for text in texts:
            if text.bounds.width:
                self._show(text, context)

    def _show(self, text: Text, context: Any) -> None:
        placed = clusters_of(text.line)
        with context:
            context.translate(text.x, text.y)
            if text.angle:
                context.rotate(math.radians(text.angle))
            context.set_source_rgb(*(channel / 255 for channel in bytes.fromhex(text.color[1:])))
            context.set_font_face(self.font.face)
            context.set_font_size(text.size)
            context.show_text_glyphs(
                "".join(cluster.text for _, cluster in placed),
                [(self._number(cluster), text.size * x, 0) for x, cluster in placed],
                [(len(cluster.text.encode()), 1) for _, cluster in placed],
            )

    def _number(self, cluster: Cluster) -> int:
        if not (number := self._numbers.get(cluster)):
            self._numbers[cluster] = number = len(self._numbers) + 1
            self._clusters[number] = cluster
        return number


@cache
def _shared_letters() -> _Letters:
    """cairo keeps the glyphs that it has drawn, which spares a worksheet a sixth of its time."""
    return _Letters()


def _draw_glyph(clusters: dict[int, Cluster], number: int, context: Any) -> float:
    if number not in clusters:  # cairo asks for glyph 0 by itself
        return 0
    context.scale(1 / UNITS)
    if path := clusters[number].path():
        trace(replace(path, points=path.points.round()), context)
    context.fill()
    return clusters[number].advance


def _draw(page: Page, surface: Any, letters: _Letters) -> None:
    painters: dict[str, Painter] = {}

    def stand_in(left_out: list[Text] | items.Path) -> str:
        paint: Any = letters.show if isinstance(left_out, list) else trace
        painters[id := f"left-out-{len(painters)}"] = partial(paint, left_out)
        return id

    convert(to_svg(page, stand_in), surface, painters)
    surface.show_page()
    letters.font.raise_errors()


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
