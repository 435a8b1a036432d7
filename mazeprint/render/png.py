"""A page as PNG, which PDFium draws from the page's PDF."""

from io import BytesIO
from typing import BinaryIO, NamedTuple

from mazeprint.layout.items import Page
from mazeprint.rasters import check_raster
from mazeprint.render.pdf.imports import write_with_imports
from mazeprint.render.pdf.objects import PdfInfo
from mazeprint.units import INCH

MAX_PIXELS = 200_000_000


class Raster(NamedTuple):
    dpi: int
    transparent: bool = False


def write_png(page: Page, raster: Raster, file: BinaryIO) -> None:
    import pypdfium2

    dpi, paper = raster.dpi, (255, 255, 255, 0 if raster.transparent else 255)
    check_raster((page.width / INCH, page.height / INCH), dpi, MAX_PIXELS)
    write_with_imports([page], PdfInfo(), pdf := BytesIO())
    with pypdfium2.PdfDocument(pdf.getvalue()) as document:
        # A hair less, or pdfium rounds a page of exactly so many pixels up to one more.
        picture = document[0].render(scale=dpi / 72 * (1 - 1e-6), fill_color=paper).to_pil()
        picture.save(file, "PNG", dpi=(dpi, dpi))
