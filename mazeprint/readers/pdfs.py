"""Opening a user's PDF."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mazeprint.errors import InputError
from mazeprint.units import POINT

ENCRYPTED_PDF = "the PDF is encrypted; save a copy without its password"
DAMAGED_PDF = "the PDF is damaged, and cannot be opened; save or download it again"


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


@contextmanager
def checked_pdf(data: bytes) -> Iterator[Any]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(data) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        is_locked = "password" in str(error).lower() or "security" in str(error).lower()
        raise InputError(ENCRYPTED_PDF if is_locked else DAMAGED_PDF) from None


def check_page(page: int, pages: int) -> None:
    if page > pages:
        raise InputError(f"the PDF ends at page {pages}; choose one up to that", "page")


def page_size(page: Any) -> tuple[float, float]:
    """In millimetres."""
    return page.get_width() * POINT, page.get_height() * POINT
