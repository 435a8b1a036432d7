"""Amazon KDP's rules for a paperback's interior. docs/books.md says where they come from."""

import math

from mazeprint.errors import InputError
from mazeprint.layout.items import Box, Ink, Page, Text, leaves
from mazeprint.layout.page.paper import Paper
from mazeprint.units import INCH, POINT

MIN_PAGES = 24
_INSIDE_MARGINS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}  # pages: inches
_OUTER_MARGIN = 0.25 * INCH
_THINNEST_LINE, _SMALLEST_TEXT = 0.75 * POINT, 7 * POINT
_LIGHTEST_INK = 0.9 * 255
_PAGE_THICKNESS = {"white": 0.002252, "cream": 0.0025}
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
            f"KDP trims are 4 to 8.5 in wide and 6 to 11.69 in high, and this is {width:.3g} x "
            f"{height:.4g} in; use 6x9in, 8.5x11in or a4{upright}",
            "paper",
        )
    if margin < _OUTER_MARGIN - 1e-6:
        raise InputError("KDP needs margins of at least 0.25in", "margin")


def check_page_count(paper: Paper, pages: int) -> None:
    width, height = (side / INCH for side in paper)
    if math.isclose(width, 8.27, abs_tol=0.01) and height > 11.6:
        most = 780
    else:
        most = 590 if width > 8.25 + _TOLERANCE else 800 if width > 8.25 - _TOLERANCE else 828
    if pages < MIN_PAGES:
        raise InputError(
            f"KDP needs at least {MIN_PAGES} pages, and this book has {pages}; raise --count, "
            "or where mazes or keys share pages, put fewer to a page",
            "count",
        )
    if pages > most:
        raise InputError(
            f"KDP binds at most {most} pages at this trim, and this book has {pages}; lower "
            "--count, or put more mazes or keys to a page",
            "count",
        )


def check_page(page: Page, number: int, pages: int) -> None:
    """Hold what is really on a page against the rules."""
    spine = gutter(pages)
    allowed = Box(0, 0, page.width, page.height).grown(-_OUTER_MARGIN)
    allowed = allowed.inset(left=spine) if number % 2 else allowed.inset(right=spine)
    if not all(allowed.grown(0.001).holds(item.bounds) for item in page.items):
        raise InputError(f"page {number} has ink in KDP's margin; widen it", "margin")
    for item in leaves(page.items):
        if isinstance(item, Text) and item.size < _SMALLEST_TEXT:
            raise InputError(f"page {number} has text under KDP's 7 pt; use larger paper", "paper")
        if isinstance(item, Ink) and item.stroke and not allows_line(item.width):
            raise InputError(thin_lines(item.width))


def check_color(color: str, field: str) -> None:
    if min(bytes.fromhex(color[1:])) > _LIGHTEST_INK:
        raise InputError(f"{color} is lighter than KDP's 10% grey; use a darker colour", field)


def allows_line(width: float) -> bool:
    return width >= _THINNEST_LINE - 1e-6


def thin_lines(width: float) -> str:
    return f"it would have lines of {min(width / POINT, 0.74):.2f} pt, under KDP's 0.75 pt"


def cover_advice(paper: Paper, pages: int) -> str:
    if pages < MIN_PAGES:
        return f"KDP binds no fewer than {MIN_PAGES} pages, so these {pages} cannot be a book alone"
    width, height = (side / INCH for side in paper)
    covers = (
        f"on {name} paper the spine is {pages * thick:.3f} in and the cover "
        f"{2 * width + pages * thick + 0.25:.3f} x {height + 0.25:.2f} in"
        for name, thick in _PAGE_THICKNESS.items()
    )
    return f"{pages} pages: {'; '.join(covers)}"
