"""Pages of a user's own PDF among ours. PDFium inserts them into the finished file.

The PDF is never the user's file, but the plain copy that `readers.pdfs` makes of it.
"""

import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any, BinaryIO

from mazeprint.boxes import Box
from mazeprint.layout.items import Group, Imported, Item, Page, Picture
from mazeprint.rasters import pixels_to_print
from mazeprint.render.pdf import direct
from mazeprint.render.pdf.objects import PdfInfo
from mazeprint.units import POINT

_FILE_ID = re.compile(rb"/ID\s*\[<\w+><\w+>\]")  # pdfium's is random


def write_with_imports(pages: Iterable[Page], info: PdfInfo, file: BinaryIO) -> None:
    """As `direct.write`, for pages that may have `Imported` items."""
    import pypdfium2

    found: list[tuple[int, Imported, Box]] = []

    def noting_imports() -> Iterator[Page]:
        for index, page in enumerate(pages):
            found.extend((index, *placed) for placed in _imports(page.items, 0, 0))
            yield page

    direct.write(noting_imports(), info, ours := BytesIO())
    if not found:
        file.write(ours.getvalue())
        return
    sources = {imported.pdf: pypdfium2.PdfDocument(imported.pdf) for _, imported, _ in found}
    with pypdfium2.PdfDocument(ours.getvalue()) as book:
        for index, imported, box in found:
            _insert_page(sources[imported.pdf], imported.index, book, book[index], box)
        _save(book, file)


def write_over(pdf: bytes, sheets: list[tuple[int, Page]], file: BinaryIO) -> None:
    """Write the pages at these indexes of a user's PDF, each with a page of ours drawn over it."""
    import pypdfium2

    direct.write([page for _, page in sheets], PdfInfo(), ours := BytesIO())
    with (
        pypdfium2.PdfDocument(pdf) as source,
        pypdfium2.PdfDocument(ours.getvalue()) as overlays,
        pypdfium2.PdfDocument.new() as book,
    ):
        book.import_pages(source, [index for index, _ in sheets])  # at once, so they share fonts
        for number, page in enumerate(book):
            page.insert_obj(overlays.page_as_xobject(number, book).as_pageobject())
            page.gen_content()
        _save(book, file)


def _save(book: Any, file: BinaryIO) -> None:
    book.save(whole := BytesIO())
    body, word, trailer = whole.getvalue().rpartition(b"trailer")
    file.write(body + word + _FILE_ID.sub(b"", trailer))


def _imports(items: Iterable[Item], x: float, y: float) -> Iterator[tuple[Imported, Box]]:
    for item in items:
        if isinstance(item, Group):
            yield from _imports(item.items, x + item.shift[0], y + item.shift[1])
        elif isinstance(item, Imported):
            yield item, item.bounds.moved(x, y)


def _insert_page(source: Any, index: int, book: Any, page: Any, box: Box) -> None:
    from pypdfium2 import PdfMatrix

    form = source.page_as_xobject(index, book).as_pageobject()
    scale = box.width / POINT / source[index].get_width()
    foot = page.get_height() - box.bottom / POINT
    form.transform(PdfMatrix().scale(scale, scale).translate(box.left / POINT, foot))
    page.insert_obj(form)
    page.gen_content()


def as_picture(imported: Imported, grey: bool = False) -> Picture:
    """The page as a PNG, for a format that cannot hold a PDF."""
    import pypdfium2

    side = pixels_to_print(max(imported.bounds.width, imported.bounds.height))
    with pypdfium2.PdfDocument(imported.pdf) as source:
        page = source[imported.index]
        drawn = page.render(scale=side / max(page.get_size()), grayscale=grey).to_pil()
        drawn.save(png := BytesIO(), "PNG", compress_level=3)
    return Picture(png.getvalue(), "image/png", imported.bounds)
