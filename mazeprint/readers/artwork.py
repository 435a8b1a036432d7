"""Reads a user's art for our pages: an icon, a cover picture, or whole pages for a book."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mazeprint.boxes import Box
from mazeprint.errors import InputError
from mazeprint.layout.book.design import OwnPage
from mazeprint.layout.icons import Artwork
from mazeprint.layout.items import Imported
from mazeprint.layout.page.paper import Paper
from mazeprint.messages import Message
from mazeprint.rasters import PRINT_DPI, pixels_to_print
from mazeprint.readers import pdfs
from mazeprint.readers.files import PICTURE, file_type, read_bytes
from mazeprint.readers.pictures import shown_picture
from mazeprint.readers.svg import is_svg, open_svg
from mazeprint.units import POINT

if TYPE_CHECKING:
    from PIL.Image import Image


ICON_SIDE = 500  # pixels: over 500 dpi on A4
_FAINTEST = 12  # of 255; what is nearer to white is margin
MAX_PAGES = 100  # of one file
_PREVIEW = 1200  # pixels a side, to find the ink


def read_artwork(
    source: Path | bytes, field: str, grey: bool, opaque: bool, side: int = ICON_SIDE
) -> Artwork:
    """Read a picture and trim its blank margins, so that it is as large as an emoji would be."""
    return _trimmed(read_bytes(source, field), field, grey, opaque, side)


@lru_cache(maxsize=4)  # a sheet is laid out several times, and a book's sections share pictures
def _trimmed(data: bytes, field: str, grey: bool, opaque: bool, side: int) -> Artwork:
    with_margins = side + 2 * ICON_SIDE
    picture = open_art(data, field, with_margins)
    if not (box := ink_bounds(flat := on_paper(picture))):
        raise InputError("picture_blank", field)
    picture = (flat if opaque else picture).crop(box)
    picture.thumbnail((side, side))
    return as_artwork(picture, grey)


def read_cover_picture(source: Path | bytes, side: int) -> Artwork:
    """It keeps its margins, which may be part of a design that is to fill the front."""
    field = "cover_picture"
    if not ink_bounds(picture := on_paper(open_art(read_bytes(source, field), field, side))):
        raise InputError("picture_blank", field)
    return as_artwork(picture, grey=False)


def open_art(data: bytes, field: str, side: int) -> "Image":
    """Open a bitmap or an SVG as RGBA, with at most `side` pixels along its longer side."""
    picture = open_svg(data, field, side) if is_svg(data) else shown_picture(data, field)
    picture.thumbnail((side, side))
    return picture.convert("RGBA")


def on_paper(picture: "Image") -> "Image":
    from PIL import Image

    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def ink_bounds(opaque: "Image") -> tuple[int, int, int, int] | None:
    return opaque.point(lambda value: 255 if 255 - value > _FAINTEST else 0).getbbox()


def as_artwork(picture: "Image", grey: bool) -> Artwork:
    if grey:
        picture = picture.convert("LA" if picture.mode == "RGBA" else "L")
    picture.save(file := BytesIO(), "PNG", compress_level=3)
    return Artwork(file.getvalue(), "image/png", *picture.size)


class Printer(NamedTuple):
    """What the pages will be printed on, and by."""

    paper: Paper
    grey: bool
    is_kdp: bool

    @property
    def pixels(self) -> int:
        """How many pixels a picture needs along its longer side."""
        return pixels_to_print(max(self.paper))


def read_own_pages(path: Path, field: str, printer: Printer) -> tuple[list[OwnPage], list[Message]]:
    """The pages of a PDF, or one picture as a page, and notes on what a print shop would find."""
    try:
        data = read_bytes(path, field)
        if pdfs.is_pdf(data):
            return _of_pdf(data, str(path), printer)
        if not is_svg(data) and (kind := file_type(data)) not in (None, PICTURE):
            raise InputError("own_pages_wrong_type", kind=kind)
        picture = on_paper(open_art(data, field, printer.pixels))
    except InputError as error:
        raise InputError(error.cause.at(Message("in_file", path=path)), field) from None
    return [OwnPage(str(path), as_artwork(picture, printer.grey), _ink(picture), None)], []


def _of_pdf(data: bytes, name: str, printer: Printer) -> tuple[list[OwnPage], list[Message]]:
    pages, notes = [], dict[Message, None]()
    with pdfs.printed_pdf(data, _every_page) as pdf:
        if pdf.is_encrypted:
            raise InputError("pdf_encrypted")
        to_flatten = pdf.transparent_pages() if printer.is_kdp else set()
        for number in pdf.numbers:
            size = pdf.read(number, pdfs.page_size)
            scale = printer.pixels * POINT / max(size)
            ink = _ink(pdf.read(number, pdfs.page_picture, _PREVIEW * POINT / max(size)))
            if number in to_flatten:
                flat = as_artwork(pdf.read(number, pdfs.page_picture, scale), printer.grey)
                pages.append(OwnPage(name, flat, ink, size))
                notes[Message("own_pages_flattened", path=name, dpi=PRINT_DPI)] = None
                continue
            pdf.read(number, pdfs.trial_render, scale)
            pages.append(OwnPage(name, Imported(pdf.data, number - 1, Box(0, 0, *size)), ink, size))
            if printer.is_kdp and not pdf.read(number, pdfs.has_its_fonts):
                notes[Message("own_pages_fonts_not_embedded", path=name)] = None
    return pages, list(notes)


def _every_page(length: int) -> range:
    if length > MAX_PAGES:
        raise InputError("own_pages_too_many", pages=length, limit=MAX_PAGES)
    return range(1, length + 1)


def _ink(picture: "Image") -> Box | None:
    if not (found := ink_bounds(picture)):
        return None
    return Box(*(at / length for at, length in zip(found, picture.size * 2, strict=True)))
