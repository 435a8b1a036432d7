"""Amazon KDP's rules for a paperback. docs/publishers/paperbacks.md says where they come from."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.layout.items import Box, Ink, Item, Page, Text, leaves
from mazeprint.layout.page.paper import Paper
from mazeprint.units import INCH, POINT


class MostPages(NamedTuple):
    """By the trim."""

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
    upright = ", and no --landscape" if width > height else ""
    if not (
        4 - _TOLERANCE < width < 8.5 + _TOLERANCE and 6 - _TOLERANCE < height < 11.69 + _TOLERANCE
    ):
        raise InputError(
            "KDP trims are 4 to 8.5 in wide and 6 to 11.69 in high, and this is "
            f"{_in_inches(paper)}; use 6x9in, 8.5x11in or a4{upright}",
            "paper",
        )
    if margin < _OUTER_MARGIN - 1e-6:
        raise InputError("KDP needs margins of at least 0.25in", "margin")


def _in_inches(paper: Paper) -> str:
    width, height = (round(side / INCH, 2) for side in paper)
    return f"{width:g} x {height:g} in"


def check_page_count(paper: Paper, stock: str, pages: int) -> None:
    least, most = STOCKS[stock].least_pages, _most_pages(paper, stock)
    if pages < least:
        others = ", ".join(name for name, other in STOCKS.items() if pages >= other.least_pages)
        raise InputError(
            f"KDP needs at least {least} pages on {stock} paper, and this book has {pages}; raise "
            "--count, or where mazes or keys share pages, put fewer to a page"
            + (f", or use another --stock: {others}" if others else ""),
            "count",
        )
    if pages > most:
        raise InputError(
            f"KDP binds at most {most} pages of {stock} paper at this trim, and this book has "
            f"{pages}; lower --count, or put more mazes or keys to a page",
            "count",
        )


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
    """Hold what is really on a page against the rules."""
    allowed = printable((page.width, page.height), number, pages)
    if not all(allowed.grown(0.001).holds(item.bounds) for item in page.items):
        raise InputError(f"page {number} has ink in KDP's margin; widen it", "margin")
    check_weights(page.items, f"page {number}")


def check_weights(items: Iterable[Item], name: str) -> None:
    for item in leaves(items):
        if isinstance(item, Text) and item.size < _SMALLEST_TEXT:
            raise InputError(f"{name} has text under KDP's 7 pt; use larger paper", "paper")
        if isinstance(item, Ink) and item.stroke and not allows_line(item.width):
            raise InputError(thin_lines(item.width))


def check_color(color: str, field: str) -> None:
    if min(bytes.fromhex(color[1:])) > _LIGHTEST_INK:
        raise InputError(f"{color} is lighter than KDP's 10% grey; use a darker colour", field)


def allows_line(width: float) -> bool:
    return width >= _THINNEST_LINE - 1e-6


def thin_lines(width: float) -> str:
    return f"it would have lines of {min(width / POINT, 0.74):.2f} pt, under KDP's 0.75 pt"


def spine_width(stock: str, pages: int) -> float:
    return pages * STOCKS[stock].thickness * INCH


def cover_size(paper: Paper, stock: str, pages: int) -> Paper:
    return 2 * (paper[0] + BLEED) + spine_width(stock, pages), paper[1] + 2 * BLEED


def cover_advice(paper: Paper, stock: str, pages: int) -> str:
    if pages < (least := STOCKS[stock].least_pages):
        return f"KDP binds no fewer than {least} pages, so these {pages} cannot be a book alone"
    width, height = (side / INCH for side in cover_size(paper, stock, pages))
    return (
        f"{pages} pages: on {stock} paper the spine is {spine_width(stock, pages) / INCH:.3f} in "
        f"and the cover {width:.3f} x {height:.2f} in; choose the trim size {_in_inches(paper)}"
    )


def dpi_advice(name: str, columns: int, box: Box) -> list[str]:
    """For a picture of so many pixels across that fills the box."""
    if (dpi := round(columns / box.width * INCH)) >= LEAST_DPI:
        return []
    needed = math.ceil(box.width / INCH * LEAST_DPI)
    return [
        f"{name} prints at {dpi} dpi, under KDP's {LEAST_DPI}, and may look blurred; use a picture "
        f"{needed / columns:.1f} times as wide"
    ]
