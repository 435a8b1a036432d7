"""PDF by fpdf2, from the very SVG that we write to files. Its text is outlines."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO
from typing import BinaryIO

from fpdf import FPDF
from fpdf.svg import SVGObject

from mazeprint.layout.items import Group, Item, Page, Picture, leaves
from mazeprint.render.pdf import About
from mazeprint.render.svg import to_svg


def write(pages: Iterable[Page], about: About, file: BinaryIO) -> None:
    pdf = FPDF(unit="mm")
    pdf.allow_images_transparency = False  # or every page declares it, which print shops flag
    pdf.set_margin(0)
    pdf.set_auto_page_break(False)
    pdf.set_creation_date(datetime(2000, 1, 1, tzinfo=UTC))  # the same pages, the same bytes
    if about.title:
        pdf.set_title(about.title)
    if about.author:
        pdf.set_author(about.author)
    for page in pages:
        pdf.add_page(format=(page.width, page.height))
        for item, x, y in leaves(page.items):
            if isinstance(item, Picture):
                box = item.bounds
                pdf.image(BytesIO(item.content), x + box.left, y + box.top, box.width, box.height)
        if page.items:
            svg = to_svg(replace(page, items=_without_pictures(page.items)))
            SVGObject(svg).draw_to_page(pdf, 0, 0)
    last = pdf.page
    for depth, label, pdf.page in about.bookmarks:
        pdf.start_section(label, depth)
    pdf.page = last
    file.write(pdf.output())


def _without_pictures(items: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple(
        replace(item, items=_without_pictures(item.items)) if isinstance(item, Group) else item
        for item in items
        if not isinstance(item, Picture)
    )
