"""Opens a user's PDF, in a confined process and as a viewer would print it. Nothing else may."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from ctypes import c_float
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, TypeVarTuple

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.readers.confined import Child, confined
from mazeprint.units import POINT

if TYPE_CHECKING:
    from PIL.Image import Image

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_LEAST_POINTS = 8  # of a path that may be a maze

_document: Any  # pdfium's document in the child: first the user's file, and then its reprint


class PrintedPdf(NamedTuple):
    data: bytes  # the reprint, in which the pages that were not chosen are blank
    length: int
    numbers: Sequence[int]  # of the chosen pages, from 1
    is_encrypted: bool  # the user's file was, though it needed no password
    child: Child

    def read(
        self, number: int, function: Callable[[Any, *Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Call the function in the child, with pdfium's page of that number."""
        return self.child.call(_read, number, function, arguments)

    def transparent_pages(self) -> set[int]:
        from mazeprint.readers.pdf_reprint import transparent_pages

        return self.child.call(transparent_pages, self.data)


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


@contextmanager
def printed_pdf(data: bytes, choose: Callable[[int], Sequence[int]]) -> Iterator[PrintedPdf]:
    """Open a PDF. `choose` is given its number of pages, and returns the wanted numbers."""
    with confined(data, Message("reading_pdf"), Message("reading_pdf_cure")) as child:
        length, is_encrypted = child.call(_open, data)
        numbers = choose(length)
        yield PrintedPdf(child.call(_reprint, numbers), length, numbers, is_encrypted, child)


def check_page(page: int, pages: int) -> None:
    if page > pages:
        raise InputError("pdf_no_such_page", "page", last=pages)


def page_size(page: Any) -> tuple[float, float]:
    """The width and height in millimetres."""
    return page.get_width() * POINT, page.get_height() * POINT


def page_text(page: Any) -> str:
    return str(page.get_textpage().get_text_range())


def page_picture(page: Any, scale: float) -> "Image":
    """Render the page, at `scale` pixels to the point."""
    picture: Image = page.render(scale=scale).to_pil()
    return picture


def page_paths(page: Any, size: tuple[int, int]) -> list[tuple[Sequence[float], Sequence[float]]]:
    """Each path's x and y values in turn, and its matrix to the pixels of a picture of `size`."""
    from pypdfium2 import PdfMatrix, raw

    across, down = size[0] / page.get_width(), size[1] / page.get_height()
    to_pixels, x, y = PdfMatrix(across, 0, 0, -down, 0, size[1]), c_float(), c_float()
    paths: list[tuple[Sequence[float], Sequence[float]]] = []
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        if (count := raw.FPDFPath_CountSegments(path)) >= _LEAST_POINTS:
            points = array("d")
            for number in range(count):
                raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, number), x, y)
                points.extend((x.value, y.value))
            paths.append((points, _to_page(path).multiply(to_pixels).get()))
    return paths


def _to_page(part: Any) -> Any:
    own = part.get_matrix()
    return own.multiply(_to_page(part.container)) if part.container else own


def trial_render(page: Any, scale: float) -> None:
    """Render the page and drop the result. If that keeps within the limits, it is safe to draw."""
    page.render(scale=scale)


def has_its_fonts(page: Any) -> bool:
    from pypdfium2 import raw

    texts = page.get_objects([raw.FPDF_PAGEOBJ_TEXT])
    return all(raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(text)) for text in texts)


@contextmanager
def _checked() -> Iterator[None]:
    from pypdf.errors import LimitReachedError

    try:
        yield
    except (InputError, MemoryError):
        raise
    except LimitReachedError:
        raise InputError("pdf_holds_too_much") from None
    except Exception as error:  # any object of a PDF may be of the wrong type
        is_locked = "password" in str(error).lower() or "security" in str(error).lower()
        raise InputError("pdf_encrypted" if is_locked else "pdf_damaged") from None


@_checked()
def _open(data: bytes) -> tuple[int, bool]:
    from pypdfium2 import PdfDocument, raw

    global _document
    if b" obj" in data.rpartition(b"%%EOF")[2]:  # pdfium would open what is left of it
        raise InputError("pdf_damaged")
    _document = PdfDocument(data)
    _document.init_forms()
    return len(_document), raw.FPDF_GetSecurityHandlerRevision(_document) >= 0


@_checked()
def _reprint(numbers: Sequence[int]) -> bytes:
    from pypdfium2 import PdfDocument

    from mazeprint.readers.pdf_reprint import reprint

    global _document
    data = reprint(_document, numbers)
    _document.close()
    _document = PdfDocument(data)
    return data


@_checked()
def _read(number: int, function: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
    return function(_page(number), *arguments)


@lru_cache(maxsize=1)  # it is parsed once, however much is asked of it
def _page(number: int) -> Any:
    return _document[number - 1]
