"""All that a page without a puzzle is drawn from."""

from typing import NamedTuple

from mazeprint.layout.book.design import BookDesign, Matter, Puzzle
from mazeprint.layout.book.pagination import PagePlan, Pagination
from mazeprint.layout.items import Box
from mazeprint.layout.look import Look


class Leaf(NamedTuple):
    design: BookDesign
    puzzles: list[Puzzle]
    pagination: Pagination
    page: PagePlan
    number: int
    box: Box  # within the margins

    @property
    def look(self) -> Look:
        return self.design.look

    @property
    def matter(self) -> Matter:
        return self.design.matter
