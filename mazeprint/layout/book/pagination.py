"""What goes on which page of a book. It is settled before any page is drawn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from mazeprint.layout.book.design import BookDesign, Puzzle

KEYS_TO_A_PAGE = (9, 6, 4, 2, 1)


class Contents(NamedTuple):
    """Of one page."""

    kind: str  # puzzles, keys, blank, or a row of `matter.PAGES`
    puzzles: Sequence[Puzzle] = ()
    slots: int = 1


_BLANK = Contents("blank")


@dataclass(frozen=True)
class Pagination:
    book: list[Contents]
    key_file: list[Contents]  # empty unless the keys have a file of their own

    @cached_property
    def puzzle_pages(self) -> dict[Puzzle, int]:
        return _pages_of("puzzles", self.book)

    @cached_property
    def key_pages(self) -> dict[Puzzle, int]:
        return _pages_of("keys", self.key_file or self.book)


def _pages_of(kind: str, pages: list[Contents]) -> dict[Puzzle, int]:
    numbered = ((number, page) for number, page in enumerate(pages, 1) if page.kind == kind)
    return {puzzle: number for number, page in numbered for puzzle in page.puzzles}


def paginate(
    puzzles: list[Puzzle], design: BookDesign, key_fits: Callable[[Puzzle, int], bool]
) -> Pagination:
    """`key_fits` says whether a puzzle's key will do at so many to a page."""
    keys = [] if design.key == "none" else list(_key_pages(puzzles, design.keys_per_page, key_fits))
    front = _front_matter(design) + list(_puzzle_pages(puzzles, design.single_sided))
    multiple = design.binding.page_multiple
    if design.key in ("file", "only"):
        return Pagination(_padded(front, multiple), _padded(keys, multiple))
    return Pagination(_padded(front + keys, multiple), [])


def _padded(pages: list[Contents], multiple: int) -> list[Contents]:
    return pages + [_BLANK] * (-len(pages) % multiple)


def _front_matter(design: BookDesign) -> list[Contents]:
    # The introduction and the first puzzle start on the right, where that matters.
    multiple = 2 if design.single_sided or design.binding.kind == "kdp" else 1
    pages = []
    if design.matter.title_page:
        pages.append(Contents("title"))
    if design.matter.copyright:
        pages.append(Contents("copyright"))
    if design.matter.intro:
        pages = [*_padded(pages, multiple), Contents("intro")]
    return _padded(pages, multiple)


def _puzzle_pages(puzzles: list[Puzzle], single_sided: bool) -> Iterator[Contents]:
    # Children with one maze each can share a page, to be cut apart.
    one_each = len({puzzle.child for puzzle in puzzles}) == len(puzzles)
    for _, group in groupby(puzzles, lambda p: (p.section, None if one_each else p.child)):
        packet = list(group)
        slots = packet[0].per_page
        for start in range(0, len(packet), slots):
            yield Contents("puzzles", packet[start : start + slots], slots)
            if single_sided:
                yield _BLANK


def _key_pages(
    puzzles: list[Puzzle], most: int, key_fits: Callable[[Puzzle, int], bool]
) -> Iterator[Contents]:
    start = 0
    while start < len(puzzles):
        for slots in KEYS_TO_A_PAGE[KEYS_TO_A_PAGE.index(most) :]:
            some = puzzles[start : start + slots]
            if all(key_fits(puzzle, slots) for puzzle in some):
                break
        yield Contents("keys", some, slots)
        start += slots
