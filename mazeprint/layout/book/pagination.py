"""What goes on which page of a book. It is settled before any page is drawn."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from mazeprint.layout.book.design import BookDesign, Extra, OwnPage
from mazeprint.layout.book.puzzles import ROWS_TO_A_PAGE, Puzzle, chapters_of

KEYS_TO_A_PAGE = (9, 6, 4, 2, 1)


class PagePlan(NamedTuple):
    """What goes on one page."""

    kind: str  # puzzles, keys, or a row of `matter.PAGES`
    puzzles: Sequence[Puzzle] = ()
    slots: int = 1
    opens: Sequence[Puzzle] = ()  # the section of an opening page
    own: OwnPage | None = None
    part: int = 0  # of contents that take several pages


_BLANK = PagePlan("blank")


@dataclass(frozen=True)
class Pagination:
    book: list[PagePlan]
    key_file: list[PagePlan]  # empty unless the keys have a file of their own

    @cached_property
    def puzzle_pages(self) -> dict[Puzzle, int]:
        return _pages_of("puzzles", self.book)

    @cached_property
    def key_pages(self) -> dict[Puzzle, int]:
        return _pages_of("keys", self.key_file or self.book)

    @cached_property
    def first_pages(self) -> dict[Puzzle, int]:
        """As `puzzle_pages`, but a section begins at its opening page."""
        openings = {page.opens[0]: n for n, page in enumerate(self.book, 1) if page.opens}
        return self.puzzle_pages | openings


def _pages_of(kind: str, pages: list[PagePlan]) -> dict[Puzzle, int]:
    numbered = ((number, page) for number, page in enumerate(pages, 1) if page.kind == kind)
    return {puzzle: number for number, page in numbered for puzzle in page.puzzles}


def paginate(puzzles: list[Puzzle], design: BookDesign, key_slots: int) -> Pagination:
    keys = [] if design.key == "none" else _filled("keys", puzzles, key_slots)
    book = _Pages(design, puzzles)
    book.add_front()
    book.add_puzzles()
    if design.key in ("file", "only"):
        return Pagination(book.closed(), _padded(keys, design.binding.page_multiple))
    book.pages += keys
    return Pagination(book.closed(), [])


def _filled(kind: str, puzzles: list[Puzzle], slots: int) -> list[PagePlan]:
    starts = range(0, len(puzzles), slots)
    return [PagePlan(kind, puzzles[start : start + slots], slots) for start in starts]


def _padded(pages: list[PagePlan], multiple: int) -> list[PagePlan]:
    return pages + [_BLANK] * (-len(pages) % multiple)


class _Pages:
    """A book, as it is put together from the front."""

    def __init__(self, design: BookDesign, puzzles: list[Puzzle]) -> None:
        self.pages: list[PagePlan] = []
        self._design, self._matter, self._puzzles = design, design.matter, puzzles

    def add_front(self) -> None:
        if self._matter.title_page:
            self.pages.append(PagePlan("title"))
        if self._matter.copyright:
            self.pages.append(PagePlan("copyright"))
        for extra in self._matter.front:
            self._add_extra(extra)
        if self._matter.intro:
            self._add_on_the_right(PagePlan("intro"))
        elif self._has_sides and len(self.pages) % 2 and self._has_a_bare_title_leaf():
            self.pages.insert(1, _BLANK)  # one is needed anyway, and this is its usual place
        self._add_on_the_right()

    def add_puzzles(self) -> None:
        for puzzles in self._runs():
            if self._has_opening(puzzles):
                self._add_on_the_right(PagePlan("section", opens=puzzles))
            for page in _filled("puzzles", puzzles, puzzles[0].per_page):
                if self._design.single_sided:
                    self._add_on_the_right(page, _BLANK)
                else:
                    self.pages.append(page)

    def closed(self) -> list[PagePlan]:
        """Add the back pages, and as many blank ones as the binding needs."""
        for extra in self._matter.back:
            self._add_extra(extra)
        binding = self._design.binding
        would_show_keys = self._design.hides_keys and self.pages[-1].kind == "keys"
        if binding.kind == "fold" and (self._matter.blurb or would_show_keys):
            outside = PagePlan("back-cover") if self._matter.blurb else _BLANK
            blanks = -(len(self.pages) + 1) % binding.page_multiple
            return [*self.pages, *[_BLANK] * blanks, outside]
        return _padded(self.pages, binding.page_multiple)

    @property
    def _has_sides(self) -> bool:
        """Whether it matters on which side a page is."""
        return self._design.single_sided or self._design.binding.kind == "kdp"

    def _has_a_bare_title_leaf(self) -> bool:
        matter = self._matter
        return matter.title_page and not matter.copyright and "certificate" not in matter.front

    def _add_on_the_right(self, *pages: PagePlan) -> None:
        if self._has_sides:
            self.pages = _padded(self.pages, 2)
        self.pages += pages

    def _add_extra(self, extra: Extra) -> None:
        if isinstance(extra, OwnPage):
            self.pages.append(PagePlan("own", own=extra))
        elif extra == "contents":
            rows = len(chapters_of(self._puzzles, self._design.look.words))
            self.pages += [PagePlan(extra, part=n) for n in range(math.ceil(rows / ROWS_TO_A_PAGE))]
        elif extra == "certificate":  # it may be cut out
            self._add_on_the_right(PagePlan(extra))
        else:
            self.pages.append(PagePlan(extra))

    def _runs(self) -> Iterator[list[Puzzle]]:
        """Runs of puzzles that may share pages, even across sections."""
        # Children with one maze each can share a page, to be cut apart.
        one_each = len({puzzle.child for puzzle in self._puzzles}) == len(self._puzzles)

        def owner(puzzle: Puzzle) -> int | None:
            return None if one_each else puzzle.child

        def page_style(section: list[Puzzle]) -> object:
            """Sections that follow one another share pages if this is the same for them."""
            said = {None if one.has_own_rule else one.captions.instructions for one in section}
            instructions = said if len(said) == 1 else None
            may_share = self._design.sections_share_pages and not self._has_opening(section)
            apart = None if may_share else section[0].section
            return owner(section[0]), section[0].per_page, apart, instructions

        sections = [list(run) for _, run in groupby(self._puzzles, lambda p: (p.section, owner(p)))]
        for _, alike in groupby(sections, page_style):
            yield [puzzle for section in alike for puzzle in section]

    def _has_opening(self, section: list[Puzzle]) -> bool:
        return self._matter.section_pages and bool(section[0].heading)
