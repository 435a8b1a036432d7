"""The pages of a book: puzzles and keys, one or several to a page, with their references."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.layout import binding, front_matter, furniture
from mazeprint.layout.drawing import Drawing, Marks, fit, marks_of
from mazeprint.layout.figure import Figure
from mazeprint.layout.look import HEADING, LABEL, MIDDLE, SMALL, TITLE, Look, look_of
from mazeprint.layout.page import Box, Item, Page
from mazeprint.layout.pagination import PagePlan, Pagination, Puzzle, paginate
from mazeprint.layout.paper import maze_aspect
from mazeprint.layout.worksheet import fineness_warning
from mazeprint.options.book import BookOptions
from mazeprint.options.printing import Captions

_ARRANGEMENTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3)}  # on an upright page
_LEGIBLE_KEY = 2.0  # millimetres of corridor
_SHARED_ICON = 12.0  # a full-size icon would take the place of a small maze
_GAP = 9.0  # between mazes, on A4


class Slot(NamedTuple):
    """The place of one maze on a page."""

    space: Box
    marks: Marks
    look: Look


def slot_boxes(box: Box, slots: int, gap: float) -> list[Box]:
    cols, rows = _ARRANGEMENTS[slots][:: -1 if box.width > box.height else 1]
    width, height = (box.width + gap) / cols, (box.height + gap) / rows
    return [
        Box(box.left, box.top, box.left + width - gap, box.top + height - gap).inset(
            col * width, row * height, -col * width, -row * height
        )
        for row, col in product(range(rows), range(cols))
    ]


def slot_aspect(options: BookOptions, slots: int) -> float:
    """The proportions that a level should fill, at so many puzzles to a page."""
    paper, content = binding.page_size(options), binding.content_box(options, 1, 1)
    if slots == 1:
        return maze_aspect(content, paper, 66)
    return maze_aspect(slot_boxes(content.inset(top=content.height / 10), slots, 0)[0], paper, 22)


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
            found = paginate(self.puzzles, self.options, _Legibility(self, box))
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
            items = front_matter.title_page(self.title, options.author, self.art, box, look)
        elif plan.kind == "copyright":
            items = front_matter.copyright_page(options.copyright or "", box, look)
        elif plan.kind == "intro":
            items = front_matter.intro_page(options.intro or "", box, look)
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
        for puzzle, place in zip(
            plan.puzzles, slot_boxes(box, plan.slots, _GAP * look.zoom), strict=False
        ):
            text, slot = self._shared_slot(
                puzzle, place, plan, self._reference(puzzle, is_key, pages)
            )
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
            room = Box(box.left, y, box.left + 0.45 * box.width, y)
            room = room.inset(0.55 * box.width * inner, 0, -0.55 * box.width * inner)
            items.append(look.squeezed(reference, SMALL, room, inner))
        return items, box.inset(bottom=1.5 * look.size(LABEL))

    def _reference(self, puzzle: Puzzle, is_key: bool, pages: Pagination) -> str:
        """Where to find a puzzle's key, or a key's puzzle."""
        words = self.look.words
        number = (pages.puzzle_pages if is_key else pages.key_pages).get(puzzle)
        answer = words.in_key_file if pages.key_file else words.key_on_page
        return (words.puzzle_on_page if is_key else answer).format(number) if number else ""

    def _shared_slot(
        self, puzzle: Puzzle, box: Box, plan: PagePlan, reference: str
    ) -> tuple[list[Item], Slot]:
        """One of several mazes on a page, with a caption above it and its references below."""
        is_key = plan.kind == "keys"
        look = replace(self.look, zoom=self.look.zoom * plan.slots**-0.3)
        look = replace(look, wall_width=None) if is_key else look
        marks = marks_of(look, Captions() if is_key else puzzle.section, _SHARED_ICON)
        id = f"ID {puzzle.id}" if self.options.footer or is_key else ""
        # Judged by a stand-in, as pagination comes before the references are known.
        longest = f"ID {'N' * len(puzzle.id)} {look.words.puzzle_on_page.format(888)}"
        one_line = look.width(longest, SMALL) < box.width
        lines = [f"{reference}  ·  {id}".strip(" ·")] if one_line else [reference, id]

        leading = 1.3 * look.size(SMALL)
        space = box.inset(top=1.5 * look.size(HEADING), bottom=(len(lines) + 0.5) * leading)
        space = space.inset(bottom=fit(puzzle.footprint, space, marks, look).spare_height)
        caption = box._replace(bottom=box.top + look.size(HEADING))
        items = furniture.caption(
            self.label(puzzle), puzzle.level if id and not is_key else None, caption, look
        )
        for row, text in enumerate(lines, 1):
            baseline = space.bottom + (row + 0.2) * leading
            items.append(look.squeezed(text, SMALL, box._replace(bottom=baseline), MIDDLE))
        return items, Slot(space, marks, look)

    def warnings(self) -> list[str]:
        """Of the puzzle with the narrowest corridors, if a pencil would not fit them."""
        box = binding.content_box(self.options, 1, len(self.pagination.book))
        kinds = {(puzzle.footprint, puzzle.packet[1]): puzzle for puzzle in self.puzzles}
        corridor, number = min(
            (
                self.corridor(PagePlan("puzzles", [puzzle], puzzle.section.per_page), box),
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

    def corridor(self, plan: PagePlan, box: Box) -> float:
        """The width of the narrowest corridors on a page."""
        _, slots = self.frame(plan, box, 1, Pagination([], []))
        return min(
            fit(puzzle.footprint, *slot).corridor
            for puzzle, slot in zip(plan.puzzles, slots, strict=True)
        )


@dataclass
class _Legibility:
    """Whether a key can be read at so many to a page. Mazes of one footprint are tried once."""

    booklet: Booklet
    box: Box

    def __post_init__(self) -> None:
        self.known: dict[object, bool] = {}

    def __call__(self, puzzle: Puzzle, slots: int) -> bool:
        if (case := (puzzle.footprint, len(puzzle.id), slots)) not in self.known:
            self.known[case] = slots == 1 or self._try(puzzle, slots)
        return self.known[case]

    def _try(self, puzzle: Puzzle, slots: int) -> bool:
        try:
            return (
                self.booklet.corridor(PagePlan("keys", [puzzle], slots), self.box) >= _LEGIBLE_KEY
            )
        except InputError:  # no room at all
            return False
