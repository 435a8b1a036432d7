"""Any file that shows a picture, as the pixels in which positions on it are counted."""

import math
from typing import TYPE_CHECKING, Any, NamedTuple

from mazeprint.rasters import highest_dpi
from mazeprint.readers.pdfs import check_page, checked_pdf, is_pdf
from mazeprint.readers.picture_files import checked_picture, is_picture, open_picture
from mazeprint.readers.svg import is_svg, open_svg, own_side

if TYPE_CHECKING:
    from PIL.Image import Image

_SVG_SIDES = range(200, 2401)  # pixels; an SVG of another size is counted in the most of these


class Pictured(NamedTuple):
    picture: "Image"
    pages: int = 1
    notes: tuple[str, ...] = ()
    finer: "Image | None" = None  # the same with more pixels, where the file can give them


def picture_in(data: bytes, page: int, dpi: int, most_pixels: int) -> Pictured | None:
    if is_pdf(data):
        with checked_pdf(data) as document:
            check_page(page, len(document))
            return pictured_page(document[page - 1], dpi, most_pixels)._replace(pages=len(document))
    if is_svg(data):
        return _of_svg(data, most_pixels)
    return _of_pixels(data, most_pixels) if is_picture(data) else None


def pictured_page(page: Any, dpi: int, most_pixels: int) -> Pictured:
    """At fewer dots to the inch, if it would be too large."""
    inches = (page.get_width() / 72, page.get_height() / 72)
    used = max(1, min(dpi, highest_dpi(inches, most_pixels)))
    note = f"the page is too large for {dpi} dpi, and was read at {used}"
    picture = page.render(scale=used / 72).to_pil().convert("RGB")
    return Pictured(picture, notes=(note,) if used < dpi else ())


def _of_svg(data: bytes, most_pixels: int) -> Pictured:
    finer = open_svg(data, None, min(_SVG_SIDES[-1], math.isqrt(most_pixels)))
    side = round(own_side(data) or 0)
    if side not in _SVG_SIDES or side > max(finer.size):
        return Pictured(finer, notes=("the SVG was read as {} by {} pixels".format(*finer.size),))
    return Pictured(open_svg(data, None, side), finer=finer)


def _of_pixels(data: bytes, most_pixels: int) -> Pictured:
    with checked_picture(data, None, most_pixels) as file:
        has_more = (
            file.format in ("GIF", "TIFF", "WEBP", "PNG") and getattr(file, "n_frames", 1) > 1
        )
    notes = ("the file holds several pictures, and the first was read",) if has_more else ()
    return Pictured(open_picture(data, None, most_pixels), notes=notes)
