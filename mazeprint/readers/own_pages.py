"""A user's own pages for a book: those of a PDF, or one picture."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from mazeprint.errors import InputError
from mazeprint.layout.book.design import OwnPage
from mazeprint.layout.items import Box, Imported
from mazeprint.layout.page.paper import Paper
from mazeprint.rasters import PRINT_DPI, pixels_to_print
from mazeprint.readers.artwork import as_artwork, ink_of, on_paper, open_art
from mazeprint.readers.files import read_bytes
from mazeprint.readers.kinds import PICTURE, kind_of_file
from mazeprint.readers.pdfs import DAMAGED_PDF, ENCRYPTED_PDF, checked_pdf, is_pdf, page_size
from mazeprint.readers.svg import is_svg

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PAGES = 100  # of one file
_PREVIEW = 1200  # pixels a side, to find the ink
_PICTURE_MASK = re.compile(rb"/SMask\s+\d+\s+\d+\s+R")


class Printer(NamedTuple):
    """What the pages will be printed on, and by."""

    paper: Paper
    grey: bool
    is_kdp: bool

    @property
    def pixels(self) -> int:
        """Along the longer side of a picture."""
        return pixels_to_print(max(self.paper))


def read_own_pages(path: Path, field: str, printer: Printer) -> tuple[list[OwnPage], list[str]]:
    """With notes on what a print shop would find."""
    try:
        data = read_bytes(path, field)
        if is_pdf(data):
            return _of_pdf(data, str(path), printer)
        if not is_svg(data) and (kind := kind_of_file(data)) not in (None, PICTURE):
            raise InputError(f"the file is {kind}; export it as a PDF")
        picture = on_paper(open_art(data, field, printer.pixels))
    except InputError as error:
        raise InputError(f"{path}: {error.cause}", field) from None
    return [OwnPage(str(path), as_artwork(picture, printer.grey), _ink(picture), None)], []


def _of_pdf(data: bytes, name: str, printer: Printer) -> tuple[list[OwnPage], list[str]]:
    pages, notes = [], dict[str, None]()
    with checked_pdf(data := _as_printed(data)) as document:
        for index, page in enumerate(document):
            size = page_size(page)
            ink = _ink(_drawn(page, _PREVIEW))
            if printer.is_kdp and _has_transparency(page, data):
                flat = as_artwork(_drawn(page, printer.pixels), printer.grey)
                pages.append(OwnPage(name, flat, ink, size))
                notes[f"your {name} has transparency, which is flattened at {PRINT_DPI} dpi"] = None
                continue
            pages.append(OwnPage(name, Imported(data, index, Box(0, 0, *size)), ink, size))
            if printer.is_kdp and not all(_fonts_embedded(page)):
                notes[f"your {name} has fonts that are not embedded, which KDP asks for"] = None
    return pages, list(notes)


def _as_printed(data: bytes) -> bytes:
    """Checked, and with any filled-in fields and stamps made part of their pages."""
    from pypdfium2 import raw

    with checked_pdf(data) as document:
        if raw.FPDF_GetSecurityHandlerRevision(document) >= 0:
            raise InputError(ENCRYPTED_PDF)
        if b"%%EOF" not in data[-2048:]:  # pdfium would open what is left, with parts missing
            raise InputError(DAMAGED_PDF)
        if len(document) > MAX_PAGES:
            raise InputError(f"it has {len(document):,} pages, and the limit is {MAX_PAGES}")
        outcomes = [raw.FPDFPage_Flatten(page, raw.FLAT_PRINT) for page in document]
        if raw.FLATTEN_SUCCESS not in outcomes:
            return data
        document.save(flat := BytesIO())
        return flat.getvalue()


def _drawn(page: Any, side: int) -> "Image":
    picture: Image = page.render(scale=side / max(page.get_size())).to_pil().convert("RGB")
    return picture


def _ink(picture: "Image") -> Box | None:
    if not (found := ink_of(picture)):
        return None
    return Box(*(at / length for at, length in zip(found, picture.size * 2, strict=True)))


def _has_transparency(page: Any, data: bytes) -> bool:
    from pypdfium2 import raw

    has_masks = _PICTURE_MASK.search(data)  # pdfium does not tell of a picture's own
    return any(
        raw.FPDFPageObj_HasTransparency(part) or (has_masks and part.type == raw.FPDF_PAGEOBJ_IMAGE)
        for part in page.get_objects()
    )


def _fonts_embedded(page: Any) -> Iterator[bool]:
    from pypdfium2 import raw

    for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        yield bool(raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(text)))
