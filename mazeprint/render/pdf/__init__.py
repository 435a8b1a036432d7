"""Pages as one PDF: through CairoSVG where libcairo works, and otherwise written directly."""

from collections.abc import Callable, Iterable
from functools import cache
from io import BytesIO
from typing import BinaryIO

from mazeprint.layout import paths
from mazeprint.layout.items import BLACK, Ink, Page
from mazeprint.layout.look import BODY, Look
from mazeprint.render.pdf import direct
from mazeprint.render.pdf.about import About

Writer = Callable[[Iterable[Page], About, BinaryIO], None]


def write_pdf(pages: Iterable[Page], about: About, file: BinaryIO) -> None:
    """cairo has no way to write black as one ink."""
    (direct.write if about.for_press else writer())(pages, about, file)


@cache
def writer() -> Writer:
    """No wheel carries libcairo, and where it is installed its callbacks may be forbidden."""
    trial = Page(9, 9, (Ink(paths.star(4, 4, 3), BLACK), Look().text("i", BODY, 1, 8)))
    try:
        from mazeprint.render.pdf import with_cairo

        with_cairo.write([trial], About(), BytesIO())
    except Exception:  # whatever the reason, the other writer has none of cairo's needs
        return direct.write
    return with_cairo.write
