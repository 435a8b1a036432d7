"""What goes on which page of a book. It is settled before any page is drawn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from mazeprint.engine.maze import CarvedMaze
from mazeprint.layout.book.binding import PAGE_MULTIPLE
from mazeprint.layout.maze.figure import Figure, Footprint, figure_of
from mazeprint.options.book import BookOptions, Section

KEYS_TO_A_PAGE = (9, 6, 4, 2, 1)


@dataclass(frozen=True, eq=False)
class Puzzle:
    """One maze of a book. The maze itself is made again when needed, to keep memory flat."""

    number: int
    section: Section
    name: str | None
    packet: tuple[int, int]  # its child and its section
    id: str
    level: int
    footprint: Footprint
    maze: Callable[[], CarvedMaze]
    kept: Figure | None  # in a small book, to save making it again

    def figure(self) -> Figure:
        return self.kept or figure_of(self.maze())


class PagePlan(NamedTuple):
    kind: Literal["title", "copyright", "intro", "blank", "puzzles", "keys"]
    puzzles: Sequence[Puzzle] = ()
    slots: int = 1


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


def _pages_of(kind: str, plans: list[PagePlan]) -> dict[Puzzle, int]:
    numbered = ((number, plan) for number, plan in enumerate(plans, 1) if plan.kind == kind)
    return {puzzle: number for number, plan in numbered for puzzle in plan.puzzles}


def paginate(
    puzzles: list[Puzzle], options: BookOptions, is_legible: Callable[[Puzzle, int], bool]
) -> Pagination:
    """`is_legible` says whether a puzzle's key can be read at so many to a page."""
    keys = [] if options.key == "none" else list(_key_pages(puzzles, options, is_legible))
    front = _front_matter(options) + list(_puzzle_pages(puzzles, options))

    def padded(plans: list[PagePlan]) -> list[PagePlan]:
        return plans + [_BLANK] * (-len(plans) % PAGE_MULTIPLE[options.binding])

    if options.key in ("file", "only"):
        return Pagination(padded(front), padded(keys))
    return Pagination(padded(front + keys), [])


def _front_matter(options: BookOptions) -> list[PagePlan]:
    has_title = options.names is None if options.title_page is None else options.title_page
    plans = [PagePlan("title")] * has_title
    plans += [PagePlan("copyright")] * bool(options.copyright)
    starts_on_right = options.single_sided or options.binding == "kdp"
    if options.intro:
        plans += [_BLANK] * (starts_on_right and len(plans) % 2) + [PagePlan("intro")]
    return plans + [_BLANK] * (starts_on_right and len(plans) % 2)


def _puzzle_pages(puzzles: list[Puzzle], options: BookOptions) -> Iterator[PagePlan]:
    # Children with one maze each can share a page, to be cut apart.
    one_each = len({puzzle.packet[0] for puzzle in puzzles}) == len(puzzles)
    for _, group in groupby(
        puzzles, lambda puzzle: puzzle.packet[1] if one_each else puzzle.packet
    ):
        packet = list(group)
        slots = packet[0].section.per_page
        for start in range(0, len(packet), slots):
            yield PagePlan("puzzles", packet[start : start + slots], slots)
            if options.single_sided:
                yield _BLANK


def _key_pages(
    puzzles: list[Puzzle], options: BookOptions, is_legible: Callable[[Puzzle, int], bool]
) -> Iterator[PagePlan]:
    start = 0
    while start < len(puzzles):
        for slots in KEYS_TO_A_PAGE[KEYS_TO_A_PAGE.index(options.keys_per_page) :]:
            some = puzzles[start : start + slots]
            if all(is_legible(puzzle, slots) for puzzle in some):
                break
        yield PagePlan("keys", some, slots)
        start += slots
