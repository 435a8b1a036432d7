"""Amazon KDP's rules for a paperback. docs/publishers/paperbacks.md says where they come from."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from mazeprint.boxes import Box
from mazeprint.errors import InputError
from mazeprint.layout.items import Ink, Item, Page, Text, leaves
from mazeprint.layout.page.paper import Paper
from mazeprint.messages import Message
from mazeprint.units import INCH, POINT


class MostPages(NamedTuple):
    """The most pages that a book may have, for each class of trim size."""

    narrow: int
    at_8_25: int  # inches wide
    a4: int
    wide: int


class Stock(NamedTuple):
    thickness: float  # of a page, in inches
    least_pages: int
    most_pages: MostPages
    has_colour: bool = False


STOCKS = {
    "white": Stock(0.002252, 24, MostPages(828, 800, 780, 590)),
    "cream": Stock(0.0025, 24, MostPages(776, 750, 730, 550)),
    "color": Stock(0.002252, 72, MostPages(600, 600, 600, 600), has_colour=True),
    "premium-color": Stock(0.002347, 24, MostPages(828, 800, 780, 590), has_colour=True),
}
LEAST_DPI = 300
BLEED = 0.125 * INCH
_INSIDE_MARGINS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}  # pages: inches
_OUTER_MARGIN = 0.25 * INCH
_THINNEST_LINE, _SMALLEST_TEXT = 0.75 * POINT, 7 * POINT
_LIGHTEST_INK = 0.9 * 255
_TOLERANCE = 0.005  # inches; lets A4 count as 11.69


def gutter(pages: int) -> float:
    """What the rules add to the outer margin, for the spine."""
    steps = (inches for most, inches in _INSIDE_MARGINS.items() if pages <= most)
    return INCH * next(steps, max(_INSIDE_MARGINS.values())) - _OUTER_MARGIN


def check_trim(paper: Paper, margin: float) -> None:
    width, height = (side / INCH for side in paper)
    if not (
        4 - _TOLERANCE < width < 8.5 + _TOLERANCE and 6 - _TOLERANCE < height < 11.69 + _TOLERANCE
    ):
        code = "kdp_trim_landscape" if width > height else "kdp_trim"
        raise InputError(code, "paper", **_in_inches(paper))
    if margin < _OUTER_MARGIN - 1e-6:
        raise InputError("kdp_margin", "margin")


def _in_inches(paper: Paper) -> dict[str, float]:
    return {"width": round(paper[0] / INCH, 2), "height": round(paper[1] / INCH, 2)}


def check_page_count(paper: Paper, stock: str, pages: int) -> None:
    least, most = STOCKS[stock].least_pages, _most_pages(paper, stock)
    book = {"stock": stock, "pages": pages}
    if pages > most:
        raise InputError("kdp_too_many_pages", "count", most=most, **book)
    if pages >= least:
        return
    if others := [name for name, other in STOCKS.items() if pages >= other.least_pages]:
        raise InputError("kdp_too_few_pages_for_stock", "count", least=least, stocks=others, **book)
    raise InputError("kdp_too_few_pages", "count", least=least, **book)


def _most_pages(paper: Paper, stock: str) -> int:
    most = STOCKS[stock].most_pages
    width, height = (side / INCH for side in paper)
    if math.isclose(width, 8.27, abs_tol=0.01) and height > 11.6:
        return most.a4
    if width > 8.25 + _TOLERANCE:
        return most.wide
    return most.at_8_25 if width > 8.25 - _TOLERANCE else most.narrow


def clear_of_spine(box: Box, number: int, pages: int) -> Box:
    """Odd pages are on the right, with the spine to their left."""
    return box.inset(left=gutter(pages)) if number % 2 else box.inset(right=gutter(pages))


def printable(paper: Paper, number: int, pages: int) -> Box:
    """Where a page may have ink."""
    return clear_of_spine(Box(0, 0, *paper).grown(-_OUTER_MARGIN), number, pages)


def check_page(page: Page, number: int, pages: int) -> None:
    """Check what was really drawn on a page against the rules."""
    allowed = printable((page.width, page.height), number, pages)
    if not all(allowed.grown(0.001).holds(item.bounds) for item in page.items):
        raise InputError("kdp_ink_in_margin", "margin", page=number)
    check_weights(page.items, Message("kdp_small_text", page=number))


def check_weights(items: Iterable[Item], about_small_text: Message) -> None:
    for item in leaves(items):
        if isinstance(item, Text) and item.size < _SMALLEST_TEXT:
            raise InputError(about_small_text, "paper")
        if isinstance(item, Ink) and item.stroke and not allows_line(item.width):
            raise InputError("kdp_thin_line", points=too_thin(item.width))


def check_color(color: str, field: str) -> None:
    if min(bytes.fromhex(color[1:])) > _LIGHTEST_INK:
        raise InputError("kdp_pale_color", field, color=color)


def allows_line(width: float) -> bool:
    return width >= _THINNEST_LINE - 1e-6


def too_thin(width: float) -> float:
    """A line's width in points, for a message. It is never rounded up to the limit."""
    return round(min(width / POINT, 0.74), 2)


def spine_width(stock: str, pages: int) -> float:
    return pages * STOCKS[stock].thickness * INCH


def cover_size(paper: Paper, stock: str, pages: int) -> Paper:
    return 2 * (paper[0] + BLEED) + spine_width(stock, pages), paper[1] + 2 * BLEED


def cover_advice(paper: Paper, stock: str, pages: int) -> Message:
    if pages < (least := STOCKS[stock].least_pages):
        return Message("kdp_too_thin_alone", least=least, pages=pages)
    width, height = (side / INCH for side in cover_size(paper, stock, pages))
    spine = round(spine_width(stock, pages) / INCH, 3)
    cover = {"spine": spine, "cover_width": width, "cover_height": height}
    return Message("kdp_cover_size", pages=pages, stock=stock, **cover, **_in_inches(paper))


def dpi_shortfall(columns: int, box: Box) -> dict[str, float] | None:
    """The values for a note on a picture, so many pixels wide, that is too coarse for the box."""
    if (dpi := round(columns / box.width * INCH)) >= LEAST_DPI:
        return None
    needed = math.ceil(box.width / INCH * LEAST_DPI)
    return {"dpi": dpi, "least": LEAST_DPI, "times": round(needed / columns, 1)}
