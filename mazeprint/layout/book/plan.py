"""The pages of a book: puzzles and keys, one or several to a page, with their references."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from mazeprint.errors import InputError
from mazeprint.layout.book import binding, matter
from mazeprint.layout.book.pagination import PagePlan, Pagination, Puzzle, paginate
from mazeprint.layout.items import Box, Item, Page
from mazeprint.layout.look import LABEL, MIDDLE, SMALL, TITLE, Look, look_of
from mazeprint.layout.maze.drawing import Drawing, fit, marks_of
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.page import furniture
from mazeprint.layout.page.slots import GAP, Slot, SlotTexts, shared_slot, slot_boxes
from mazeprint.layout.page.worksheet import fineness_warning
from mazeprint.options.book import BookOptions

_LEGIBLE_KEY = 2.0  # millimetres of corridor


@dataclass(frozen=True)
class Booklet:
    options: BookOptions
    puzzles: list[Puzzle]
    art: Figure

    @cached_property
    def look(self) -> Look:
        grey = self.options.binding == "kdp"
        return look_of(self.options, binding.page_size(self.options), grey_route=grey)

    @property
    def title(self) -> str:
        usual = self.look.words.mazes if self.options.names is None else self.look.words.maze
        return usual if self.options.title is None else self.options.title

    @cached_property
    def pagination(self) -> Pagination:
        """A thicker book has a wider gutter, which can mean fewer keys to a page, and so on."""
        pages = 0
        while True:
            box = binding.content_box(self.options, 1, pages)
            found = paginate(self.puzzles, self.options, self._legibility(box))
            pages = max(pages, len(found.book))
            if binding.content_box(self.options, 1, pages) == box:
                return found

    def label(self, puzzle: Puzzle) -> str:
        numbered = self.look.words.puzzle.format(puzzle.number)
        if puzzle.name and puzzle.section.per_page > 1:
            return f"{puzzle.name} · {numbered}"
        return puzzle.name or numbered

    def page(self, plans: list[PagePlan], number: int) -> Page:
        plan, options, look = plans[number - 1], self.options, self.look
        box = binding.content_box(options, number, len(plans))
        items: list[Item] = []
        if plan.kind == "title":
            items = matter.title_page(self.title, options.author, self.art, box, look)
        elif plan.kind == "copyright":
            items = matter.copyright_page(options.copyright or "", box, look)
        elif plan.kind == "intro":
            items = matter.intro_page(options.intro or "", box, look)
        elif plan.puzzles:
            items, slots = self.frame(plan, box, number, self.pagination)
            for puzzle, slot in zip(plan.puzzles, slots, strict=True):
                drawing = Drawing(puzzle.figure(), *slot)
                items += drawing.key if plan.kind == "keys" else drawing.puzzle
        return Page(*binding.page_size(options), tuple(items))

    def frame(
        self, plan: PagePlan, box: Box, number: int, pages: Pagination
    ) -> tuple[list[Item], list[Slot]]:
        """A page's text, and the places that it leaves for the mazes."""
        look, first = self.look, plan.puzzles[0]
        is_key, alone = plan.kind == "keys", plan.slots == 1
        instructions = first.section.instructions
        instructions = look.words.instructions if instructions is None else instructions
        head, box = self._head(plan, box)
        folio, box = self._folio(box, number, self._reference(first, is_key, pages) * alone)
        if alone:
            sheet_title = first.section.title or self.title
            title = self.label(first) if is_key or not first.name else sheet_title
            heading, box = furniture.centred(title, TITLE, box, look, after=1)
            line, box = furniture.instruction_slot(instructions, box, look)
            foot: list[Item] = []
            if self.options.footer or is_key:
                level = look.words.level.format(first.level)
                foot, box = furniture.footer(box, look, level, f"ID {first.id}", first.level)
            slot = Slot(box, marks_of(look, first.section), look)
            return [*head, *heading, *([] if is_key else line), *foot, *folio], [slot]

        if instructions and not is_key:
            line, box = furniture.instruction_slot(
                instructions, box.inset(top=-3 * look.zoom), look
            )
            head += line
        slots = []
        places = slot_boxes(box, plan.slots, GAP * look.zoom)
        for puzzle, place in zip(plan.puzzles, places, strict=False):
            id = f"ID {puzzle.id}" if self.options.footer or is_key else ""
            texts = SlotTexts(self.label(puzzle), self._reference(puzzle, is_key, pages), id)
            text, slot = shared_slot(puzzle, plan, texts, place, look)
            head += text
            slots.append(slot)
        return head + folio, slots

    def _head(self, plan: PagePlan, box: Box) -> furniture.Row:
        look, first = self.look, plan.puzzles[0]
        if plan.kind == "keys":
            return furniture.running_head(
                look.words.keys if plan.slots > 1 else look.words.key, box, look
            )
        items: list[Item] = []
        if first.name and plan.slots == 1:  # a worksheet, whose title is the section's
            return furniture.name_line(box, look, first.name)
        if self.options.name_line:
            items, box = furniture.name_line(box, look)
        heading, box = furniture.running_head(first.section.title or self.title, box, look)
        return items + heading, box

    def _folio(self, box: Box, number: int, reference: str) -> furniture.Row:
        """The page number, at the outer corner if the book has a spine."""
        look = self.look
        y = box.bottom - 0.3 * look.size(LABEL)
        outer = MIDDLE if self.options.binding == "none" else number % 2
        items: list[Item] = [look.text(str(number), LABEL, box.left + outer * box.width, y, outer)]
        if reference:
            inner = 0 if outer == 1 else 1
            space = Box(box.left, y, box.left + 0.45 * box.width, y)
            space = space.inset(0.55 * box.width * inner, 0, -0.55 * box.width * inner)
            items.append(look.squeezed(reference, SMALL, space, inner))
        return items, box.inset(bottom=1.5 * look.size(LABEL))

    def _reference(self, puzzle: Puzzle, is_key: bool, pages: Pagination) -> str:
        """Where to find a puzzle's key, or a key's puzzle."""
        words = self.look.words
        number = (pages.puzzle_pages if is_key else pages.key_pages).get(puzzle)
        answer = words.in_key_file if pages.key_file else words.key_on_page
        return (words.puzzle_on_page if is_key else answer).format(number) if number else ""

    def warnings(self) -> list[str]:
        """Of the puzzle with the narrowest corridors, if a pencil would not fit them."""
        box = binding.content_box(self.options, 1, len(self.pagination.book))
        kinds = {(puzzle.footprint, puzzle.packet[1]): puzzle for puzzle in self.puzzles}
        corridor, number = min(
            (
                self._corridor(PagePlan("puzzles", [puzzle], puzzle.section.per_page), box),
                puzzle.number,
            )
            for puzzle in kinds.values()
        )
        finest = self.puzzles[number - 1]
        halved = self.options.binding == "fold"
        shared = finest.section.per_page > 1 or halved
        cure = "put fewer to a page, or use larger paper" if shared else None
        found = fineness_warning(finest.footprint, corridor, self.options, cure)
        return [f"maze {number}: {warning}" for warning in found]

    def _corridor(self, plan: PagePlan, box: Box) -> float:
        """The width of the narrowest corridors on a page."""
        _, slots = self.frame(plan, box, 1, Pagination([], []))
        return min(
            fit(puzzle.footprint, *slot).corridor
            for puzzle, slot in zip(plan.puzzles, slots, strict=True)
        )

    def _legibility(self, box: Box) -> Callable[[Puzzle, int], bool]:
        """Whether a key can be read at so many to a page. Mazes of one footprint are tried once."""
        known: dict[object, bool] = {}

        def is_legible(puzzle: Puzzle, slots: int) -> bool:
            if (case := (puzzle.footprint, len(puzzle.id), slots)) not in known:
                known[case] = False
                with suppress(InputError):  # no space at all
                    known[case] = (
                        self._corridor(PagePlan("keys", [puzzle], slots), box) >= _LEGIBLE_KEY
                    )
            return known[case]

        return is_legible
