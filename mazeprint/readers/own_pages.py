"""A user's own pages for a book: those of a PDF, or one picture."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mazeprint.errors import InputError
from mazeprint.layout.book.design import OwnPage
from mazeprint.layout.items import Box, Imported
from mazeprint.layout.page.paper import Paper
from mazeprint.messages import Message
from mazeprint.rasters import PRINT_DPI, pixels_to_print
from mazeprint.readers.artwork import as_artwork, ink_of, on_paper, open_art
from mazeprint.readers.files import read_bytes
from mazeprint.readers.kinds import PICTURE, kind_of_file
from mazeprint.readers.pdfs import (
    has_its_fonts,
    is_pdf,
    page_picture,
    page_size,
    printed_pdf,
    rehearse,
)
from mazeprint.readers.svg import is_svg
from mazeprint.units import POINT

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PAGES = 100  # of one file
_PREVIEW = 1200  # pixels a side, to find the ink


class Printer(NamedTuple):
    """What the pages will be printed on, and by."""

    paper: Paper
    grey: bool
    is_kdp: bool

    @property
    def pixels(self) -> int:
        """Along the longer side of a picture."""
        return pixels_to_print(max(self.paper))


def read_own_pages(path: Path, field: str, printer: Printer) -> tuple[list[OwnPage], list[Message]]:
    """With notes on what a print shop would find."""
    try:
        data = read_bytes(path, field)
        if is_pdf(data):
            return _of_pdf(data, str(path), printer)
        if not is_svg(data) and (kind := kind_of_file(data)) not in (None, PICTURE):
            raise InputError("own_pages_wrong_type", kind=kind)
        picture = on_paper(open_art(data, field, printer.pixels))
    except InputError as error:
        raise InputError(error.cause.at(Message("in_file", path=path)), field) from None
    return [OwnPage(str(path), as_artwork(picture, printer.grey), _ink(picture), None)], []


def _of_pdf(data: bytes, name: str, printer: Printer) -> tuple[list[OwnPage], list[Message]]:
    pages, notes = [], dict[Message, None]()
    with printed_pdf(data, _every_page) as pdf:
        if pdf.is_encrypted:
            raise InputError("pdf_encrypted")
        to_flatten = pdf.see_through_pages() if printer.is_kdp else set()
        for number in pdf.numbers:
            size = pdf.read(number, page_size)
            scale = printer.pixels * POINT / max(size)
            ink = _ink(pdf.read(number, page_picture, _PREVIEW * POINT / max(size)))
            if number in to_flatten:
                flat = as_artwork(pdf.read(number, page_picture, scale), printer.grey)
                pages.append(OwnPage(name, flat, ink, size))
                notes[Message("own_pages_flattened", path=name, dpi=PRINT_DPI)] = None
                continue
            pdf.read(number, rehearse, scale)
            pages.append(OwnPage(name, Imported(pdf.data, number - 1, Box(0, 0, *size)), ink, size))
            if printer.is_kdp and not pdf.read(number, has_its_fonts):
                notes[Message("own_pages_fonts_not_embedded", path=name)] = None
    return pages, list(notes)


def _every_page(length: int) -> range:
    if length > MAX_PAGES:
        raise InputError("own_pages_too_many", pages=length, limit=MAX_PAGES)
    return range(1, length + 1)


def _ink(picture: "Image") -> Box | None:
    if not (found := ink_of(picture)):
        return None
    return Box(*(at / length for at, length in zip(found, picture.size * 2, strict=True)))
