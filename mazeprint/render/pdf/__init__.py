"""Pages as one PDF. CairoSVG converts a worksheet; everything else is written by `direct`."""

from collections.abc import Callable
from functools import cache
from io import BytesIO
from typing import BinaryIO

from mazeprint.layout.items import BLACK, Ink, Item, Page, Picture, Stamp, leaves
from mazeprint.layout.look import BODY, Look
from mazeprint.layout.paths import star
from mazeprint.render.pdf import direct
from mazeprint.render.pdf.objects import PdfInfo

# CairoSVG takes most of a second over this many points, and `direct` a twentieth of that.
MAX_CONVERTED_POINTS = 150_000


def write_worksheet(pages: list[Page], info: PdfInfo, file: BinaryIO) -> None:
    """Through CairoSVG if libcairo works and the conversion would be quick, and else directly."""
    items = [item for page in pages for item in leaves(page.items)]
    is_quick = sum(map(_size_in_points, items)) <= MAX_CONVERTED_POINTS
    has_stamps = any(isinstance(item, Stamp) for item in items)  # CairoSVG draws each one anew
    (writer() if is_quick and not has_stamps else direct.write)(pages, info, file)


def _size_in_points(item: Item) -> int:
    if isinstance(item, Picture) and item.media_type == "image/jpeg":
        return len(item.content) // 2  # CairoSVG unpacks it, and two bytes take as long as a point
    return len(item.path.verbs) if isinstance(item, Ink) else 0


@cache
def writer() -> Callable[[list[Page], PdfInfo, BinaryIO], None]:
    """The cairo writer if a trial conversion succeeds, and otherwise the direct one.

    No wheel carries libcairo, and where it is installed its callbacks may be forbidden.
    """
    trial = Page(9, 9, (Ink(star(4, 4, 3), BLACK), Look().text("i", BODY, 1, 8)))
    try:
        from mazeprint.render.pdf import with_cairo

        with_cairo.write([trial], PdfInfo(), BytesIO())
    except Exception:  # whatever the reason, the other writer has none of cairo's needs
        return direct.write
    return with_cairo.write
