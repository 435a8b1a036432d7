"""How a book's pages are put together: loose, folded, or glued at a spine."""

from collections.abc import Iterator
from typing import NamedTuple

from mazeprint.boxes import Box
from mazeprint.layout.book import kdp
from mazeprint.layout.items import Group, Page
from mazeprint.layout.look import LEFT, RIGHT
from mazeprint.layout.page.paper import PageSetup
from mazeprint.messages import Message

_PAGE_MULTIPLES = {"none": 1, "fold": 4, "kdp": 2}


class Binding(NamedTuple):
    kind: str
    setup: PageSetup  # of one page, which in a folded booklet is half of a sheet
    stock: str = "white"  # a row of `kdp.STOCKS`

    @property
    def page_multiple(self) -> int:
        return _PAGE_MULTIPLES[self.kind]

    def content_box(self, number: int, pages: int) -> Box:
        """The space within that page's margins, in a book of so many pages."""
        box = self.setup.content
        return kdp.clear_of_spine(box, number, pages) if self.kind == "kdp" else box

    def page_number_align(self, number: int) -> float:
        """A page's number is at its outer corner, or on the right if the book has no spine."""
        return RIGHT if number % 2 or self.kind == "none" else LEFT

    def advice(self, pages: int) -> list[Message]:
        if self.kind == "fold":
            sheets = pages // 4
            return [
                Message("fold_sheets", sheets=sheets) if sheets > 1 else Message("fold_one_sheet")
            ]
        if self.kind == "kdp":
            return [kdp.cover_advice(self.setup.paper, self.stock, pages)]
        return []


def spreads(pages: int) -> list[tuple[int, int]]:
    """The left and right page of each face of a folded booklet's sheets, short edge flipped."""
    return [
        (pages - face, face + 1) if face % 2 == 0 else (face + 1, pages - face)
        for face in range(pages // 2)
    ]


def side_by_side(pages: Iterator[Page]) -> Iterator[Page]:
    """Put pages two to a side of a sheet. They come in the order of `spreads`."""
    for left, right in zip(pages, pages, strict=True):
        halves = (Group("page", left.items), Group("page", right.items, (left.width, 0)))
        yield Page(2 * left.width, left.height, halves)
