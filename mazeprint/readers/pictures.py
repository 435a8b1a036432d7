"""Any file that shows a picture, as the pixels in which positions on it are counted."""

import math
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.rasters import highest_dpi
from mazeprint.readers.pdfs import (
    PrintedPdf,
    check_page,
    is_pdf,
    page_picture,
    page_size,
    printed_pdf,
)
from mazeprint.readers.picture_files import checked_picture, is_picture, shown_picture
from mazeprint.readers.svg import is_svg, open_svg, own_side
from mazeprint.units import INCH

if TYPE_CHECKING:
    from PIL.Image import Image

_SVG_SIDES = range(200, 2401)  # pixels; an SVG of another size is counted in the most of these


class Pictured(NamedTuple):
    picture: "Image"
    pages: int = 1
    notes: tuple[Message, ...] = ()
    finer: "Image | None" = None  # the same with more pixels, where the file can give them


def picture_in(data: bytes, page: int, dpi: int, most_pixels: int) -> Pictured | None:
    if is_pdf(data):
        with printed_pdf(data, partial(_only, page)) as pdf:
            return pictured_page(pdf, page, dpi, most_pixels)._replace(pages=pdf.length)
    if is_svg(data):
        return _of_svg(data, most_pixels)
    return _of_pixels(data, most_pixels) if is_picture(data) else None


def _only(page: int, length: int) -> list[int]:
    check_page(page, length)
    return [page]


def pictured_page(pdf: PrintedPdf, number: int, dpi: int, most_pixels: int) -> Pictured:
    """At fewer dots to the inch, if it would be too large."""
    width, height = pdf.read(number, page_size)
    if not (used := min(dpi, highest_dpi((width / INCH, height / INCH), most_pixels))):
        raise InputError("pdf_page_too_large", width=width, height=height)
    note = Message("pdf_read_at_lower_dpi", dpi=dpi, used=used)
    picture = pdf.read(number, page_picture, used / 72)
    return Pictured(picture, notes=(note,) if used < dpi else ())


def _of_svg(data: bytes, most_pixels: int) -> Pictured:
    finer = open_svg(data, None, min(_SVG_SIDES[-1], math.isqrt(most_pixels)))
    side = round(own_side(data) or 0)
    if side not in _SVG_SIDES or side > max(finer.size):
        note = Message("svg_read_at_size", width=finer.width, height=finer.height)
        return Pictured(finer, notes=(note,))
    return Pictured(open_svg(data, None, side), finer=finer)


def _of_pixels(data: bytes, most_pixels: int) -> Pictured:
    with checked_picture(data, None, most_pixels) as file:
        has_more = file.format in ("GIF", "TIFF", "WEBP", "PNG") and getattr(
            file, "is_animated", False
        )
    notes = (Message("picture_first_frame_read"),) if has_more else ()
    return Pictured(shown_picture(data, None, most_pixels), notes=notes)
