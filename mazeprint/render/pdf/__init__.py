"""Pages as one PDF: through CairoSVG, or where libcairo is missing through fpdf2."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import BinaryIO, NamedTuple

from mazeprint.layout.items import Bookmark, Page


class About(NamedTuple):
    title: str = ""
    author: str = ""
    bookmarks: tuple[Bookmark, ...] = ()


Writer = Callable[[Iterable[Page], About, BinaryIO], None]


def write_pdf(pages: Iterable[Page], about: About, file: BinaryIO) -> None:
    writer()(pages, about, file)


@cache
def writer() -> Writer:
    try:
        from mazeprint.render.pdf.with_cairo import write
    except OSError:  # no wheel carries libcairo, and most Windows and macOS machines lack it
        from mazeprint.render.pdf.direct import write
    return write
