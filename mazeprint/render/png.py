"""A page as PNG, drawn from its PDF so that the two cannot differ."""

import math
from io import BytesIO
from typing import BinaryIO

from mazeprint.errors import InputError
from mazeprint.layout.items import Page
from mazeprint.render.pdf import write_pdf
from mazeprint.render.pdf.about import About
from mazeprint.units import INCH

MAX_PIXELS = 200_000_000


def check_pixels(paper: tuple[float, float], dpi: int, most: int = MAX_PIXELS) -> None:
    square_inches = paper[0] * paper[1] / INCH**2
    if square_inches * dpi**2 > most:
        raise InputError(
            f"the picture would have {square_inches * dpi**2 / 1e6:,.0f} megapixels, and the limit "
            f"is {most / 1e6:,g}; use {int(math.sqrt(most / square_inches))} or less",
            "dpi",
        )


def write_png(page: Page, dpi: int, file: BinaryIO) -> None:
    import pypdfium2

    check_pixels((page.width, page.height), dpi)
    write_pdf([page], About(), pdf := BytesIO())
    with pypdfium2.PdfDocument(pdf.getvalue()) as document:
        # A hair less, or pdfium rounds a page of exactly so many pixels up to one more.
        picture = document[0].render(scale=dpi / 72 * (1 - 1e-6)).to_pil()
        picture.save(file, "PNG", dpi=(dpi, dpi))
