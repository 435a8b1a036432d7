"""How a book's pages are put together: loose, folded, or glued at a spine."""

from collections.abc import Callable, Iterator

from mazeprint.errors import InputError
from mazeprint.layout.book import kdp
from mazeprint.layout.items import Box, Group, Page
from mazeprint.layout.page.paper import Paper, margin_of, paper_of
from mazeprint.options.book import BookOptions

PAGE_MULTIPLE = {"none": 1, "fold": 4, "kdp": 2}


def page_size(options: BookOptions) -> Paper:
    paper = paper_of(options)
    if options.binding != "fold":
        return paper
    if options.landscape:
        raise InputError("a folded booklet has upright pages; leave out --landscape", "landscape")
    return max(paper) / 2, min(paper)


def content_box(options: BookOptions, number: int, pages: int) -> Box:
    """Within the margins of one page. Odd pages are on the right, with the spine to their left."""
    paper = page_size(options)
    margin = margin_of(options, paper)
    box = Box(0, 0, *paper).grown(-margin)
    if options.binding != "kdp":
        return box
    gutter = kdp.inside_margin(margin, pages) - margin
    return box.inset(left=gutter) if number % 2 else box.inset(right=gutter)


def spreads(pages: int) -> list[tuple[int, int]]:
    """The left and right page of each printed side, for flipping on the short edge."""
    return [
        (pages - side, side + 1) if side % 2 == 0 else (side + 1, pages - side)
        for side in range(pages // 2)
    ]


def imposed(page: Callable[[int], Page], pages: int) -> Iterator[Page]:
    for side in spreads(pages):
        left, right = map(page, side)
        halves = (Group("page", left.items), Group("page", right.items, (left.width, 0)))
        yield Page(2 * left.width, left.height, halves)


def advice(options: BookOptions, pages: int) -> list[str]:
    if options.binding == "fold":
        return [
            f"print on both sides at actual size, flipping on the short edge; then fold the "
            f"{pages // 4} sheet{'s' * (pages > 4)} together and staple along the fold"
        ]
    return [kdp.cover_advice(page_size(options), pages)] if options.binding == "kdp" else []
