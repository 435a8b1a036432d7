"""A book as plain data, which knows its page count and draws any one page."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from mazeprint.boxes import Box
from mazeprint.errors import InputError, located
from mazeprint.layout.book import kdp, matter
from mazeprint.layout.book.design import BookDesign
from mazeprint.layout.book.frames import PageFramer
from mazeprint.layout.book.pagination import KEYS_TO_A_PAGE, PagePlan, Pagination, paginate
from mazeprint.layout.book.puzzles import Puzzle
from mazeprint.layout.items import Bookmark, Item, Page
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.layout.maze.fitting import Fit, goes_by_gaps
from mazeprint.layout.page.slots import needs_tight_text

Fitter = Callable[[str, Puzzle, int], Fit]

_FINEST_KEY = 0.4  # millimetres of corridor, under which even a route alone runs together
_FEW = 0.25  # of a book's keys: so many may lose their labels, to spare the rest a coarser grid


@dataclass(frozen=True)
class BookPlan:
    design: BookDesign
    puzzles: list[Puzzle]
    pagination: Pagination
    keys_alone: bool  # it is the plan of the keys' own file

    @property
    def pages(self) -> list[PagePlan]:
        return self.pagination.key_file if self.keys_alone else self.pagination.book

    @property
    def key_file(self) -> "BookPlan | None":
        """The plan of the second file, if there is one."""
        return replace(self, keys_alone=True) if self.design.key == "file" else None

    def __len__(self) -> int:
        return len(self.pages)

    def page(self, number: int) -> Page:
        """Draw one page. They are numbered from 1, in reading order."""
        binding = self.design.binding
        planned = self.pages[number - 1]
        items = self._items(planned, binding.content_box(number, len(self)), number)
        page = Page(*binding.setup.paper, tuple(items))
        if binding.kind == "kdp":
            with located(*(puzzle.where for puzzle in planned.puzzles)):
                kdp.check_page(page, number, len(self))
        return page

    def _items(self, page: PagePlan, box: Box, number: int) -> Sequence[Item]:
        if not page.puzzles:
            look = self.design.look
            look = look if look.accent else look.accented(self.puzzles[0].captions.accent)
            design = self.design._replace(look=look)
            whole = matter.MatterPage(design, self.puzzles, self.pagination, page, number, box)
            return matter.PAGES[page.kind](whole)
        items, slots = PageFramer(self.design, self.pagination).frame(page, box, number)
        for puzzle, slot in zip(page.puzzles, slots, strict=True):
            with located(puzzle.where):
                drawing = Drawing(puzzle.figure(), slot)
                items += drawing.key if page.kind == "keys" else drawing.puzzle
        return items

    def fits(self) -> Iterator[tuple[str, Puzzle, Fit]]:
        """For each puzzle and each key that is printed: its page's kind, and how it comes out."""
        for volume in [self, self.key_file] if self.key_file else [self]:
            fit = _fitter(self.design, self.design.binding.content_box(1, len(volume)))
            for page in volume.pages:
                for puzzle in page.puzzles:
                    yield page.kind, puzzle, fit(page.kind, puzzle, page.slots)

    def bookmarks(self) -> Iterator[Bookmark]:
        if not self.keys_alone:
            yield from self._puzzle_bookmarks()
        if keys := [number for number, page in enumerate(self.pages, 1) if page.kind == "keys"]:
            yield Bookmark(0, self.design.look.words.keys, keys[0])

    def _puzzle_bookmarks(self) -> Iterator[Bookmark]:
        label, pages = PageFramer(self.design).label, self.pagination
        sections = groupby(self.puzzles, lambda puzzle: None if puzzle.name else puzzle.heading)
        for heading, run in sections:
            puzzles = list(run)
            if heading:
                yield Bookmark(0, heading, pages.first_pages[puzzles[0]])
            for puzzle in puzzles:
                yield Bookmark(1 if heading else 0, label(puzzle), pages.puzzle_pages[puzzle])


def plan_book(design: BookDesign, puzzles: list[Puzzle]) -> BookPlan:
    if any(puzzle.footprint.has_labels for puzzle in puzzles):
        design = design._replace(look=replace(design.look, school=True))
    paper = design.binding.setup.paper
    if any(needs_tight_text(one.footprint, one.captions.icons, paper) for one in puzzles):
        design = design._replace(is_tight=True)
    plan, binding = _settled(design, puzzles), design.binding
    if binding.kind == "kdp" and len(plan) < (least := kdp.STOCKS[binding.stock].least_pages):
        # Too thin to bind: try a new page for each section, then fewer keys.
        apart = design._replace(sections_share_pages=False)
        fewer = (apart._replace(keys_per_page=n) for n in KEYS_TO_A_PAGE if n < apart.keys_per_page)
        thicker = (_settled(other, puzzles) for other in (apart, *fewer))
        return next((other for other in thicker if len(other) >= least), plan)
    if binding.kind == "fold" and plan.pages[-4].kind == "blank" and design.key == "page":
        return _on_fewer_sheets(plan)
    return plan


def _on_fewer_sheets(plan: BookPlan) -> BookPlan:
    """Without the sheet that was added only for a back cover, if there is a way."""
    design = plan.design
    is_settled = design.keys_are_told or design.look.large_print
    denser = [] if is_settled else [design._replace(keys_per_page=n) for n in (6, 9)]
    others = (*denser, design._replace(hides_keys=False))
    tried = (_settled(other, plan.puzzles) for other in others)
    shorter = (other for other in tried if len(other) < len(plan))
    return next((other for other in shorter if _with_walls(other) == _with_walls(plan)), plan)


def _with_walls(plan: BookPlan) -> int:
    return sum(fit.has_walls for kind, _, fit in plan.fits() if kind == "keys")


def _settled(design: BookDesign, puzzles: list[Puzzle]) -> BookPlan:
    """Paginate until the margins hold: a thicker book has a wider gutter, and so more pages."""
    pages = 0
    while True:
        box = design.binding.content_box(1, pages)
        found = paginate(puzzles, design, _key_slots(design, puzzles, _fitter(design, box)))
        pages = max(pages, len(found.book))
        if design.binding.content_box(1, pages) == box:
            return BookPlan(design, puzzles, found, keys_alone=design.key == "only")


def _key_slots(design: BookDesign, puzzles: list[Puzzle], fit: Fitter) -> int:
    """One grid for all the keys: the densest that shows them, and no denser than they need."""

    def shows_them(slots: int) -> bool:
        try:
            fits = [(puzzle.footprint, fit("keys", puzzle, slots)) for puzzle in puzzles]
        except InputError:  # no space at all
            return False
        unlabelled = sum(one.has_labels and not found.has_details for one, found in fits)
        is_clear = design.keys_are_told or all(found.corridor >= _FINEST_KEY for _, found in fits)
        return is_clear and unlabelled <= _FEW * len(fits)

    if design.key == "none":
        return 1
    enough = min((n for n in KEYS_TO_A_PAGE if n >= len(puzzles)), default=KEYS_TO_A_PAGE[0])
    grids = (n for n in KEYS_TO_A_PAGE if 1 < n <= min(enough, design.keys_per_page))
    return next(filter(shows_them, grids), 1)


def _fitter(design: BookDesign, box: Box) -> Fitter:
    """`PageFramer.fit`, worked out once for mazes that would come out alike."""
    known: dict[object, Fit] = {}

    def fit(kind: str, puzzle: Puzzle, slots: int) -> Fit:
        footprint, icons = puzzle.footprint, puzzle.captions.icons
        if not goes_by_gaps(footprint, bool(icons.start or icons.finish)):
            footprint = footprint._replace(gaps=())
        case = (
            kind,
            slots,
            footprint,
            puzzle.heading,
            puzzle.captions,
            puzzle.name,
            len(puzzle.info.id),
        )
        if case not in known:
            known[case] = PageFramer(design).fit(kind, puzzle, slots, box)
        return known[case]

    return fit
