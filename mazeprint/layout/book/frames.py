"""What a book's pages of puzzles and keys say, and where that leaves their mazes."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from mazeprint.boxes import Box
from mazeprint.errors import located
from mazeprint.layout.book.design import BookDesign
from mazeprint.layout.book.pagination import PagePlan, Pagination
from mazeprint.layout.book.puzzles import Puzzle, addressed, names_of
from mazeprint.layout.icons import Icons
from mazeprint.layout.items import Item
from mazeprint.layout.look import Look
from mazeprint.layout.maze.fitting import Fit, Slot, fit
from mazeprint.layout.page.footer import PageNumber, joined
from mazeprint.layout.page.slots import SlotTexts, only_slot, shared_look, shared_slot, slot_boxes
from mazeprint.layout.page.text import MazeInfo, PageText, compose, frame
from mazeprint.words import NAME

_LONGEST_LABEL = 45  # characters
_AIR = 8.0  # millimetres on A4; with more to spare, wide keys would drift from their captions


@dataclass(frozen=True)
class PageFramer:
    design: BookDesign
    # Without one, references name any page, and give their mazes the very same places.
    pagination: Pagination = field(default_factory=lambda: Pagination([], []))

    def frame(self, page: PagePlan, box: Box, number: int) -> tuple[list[Item], list[Slot]]:
        """A page's text, and the place of each of its mazes."""
        page_number = PageNumber(number, self.design.binding.page_number_align(number))
        if page.slots > 1:
            return self._shared(page, box, page_number)
        with located(page.puzzles[0].where):
            return self._alone(page, box, page_number)

    def fit(self, kind: str, puzzle: Puzzle, slots: int, box: Box) -> Fit:
        """How a puzzle or its key comes out, at so many to a page."""
        _, (slot,) = self.frame(PagePlan(kind, [puzzle], slots), box, 1)
        with located(puzzle.where):
            return fit(puzzle.footprint, slot)

    def label(self, puzzle: Puzzle) -> str:
        numbered = self.design.look.words.puzzle.format(puzzle.number)
        if puzzle.name and puzzle.per_page > 1:
            return f"{puzzle.name} · {numbered}"
        return puzzle.name or numbered

    def _key_label(self, puzzle: Puzzle) -> str:
        """A child's pack has a key for each section."""
        section = addressed(puzzle.heading or "", [puzzle]) if puzzle.name else None
        return " · ".join(filter(None, (self.label(puzzle), section)))

    def _alone(
        self, page: PagePlan, box: Box, page_number: PageNumber
    ) -> tuple[list[Item], list[Slot]]:
        (puzzle,), look = page.puzzles, self.design.look
        look = look.accented(puzzle.captions.accent)
        on_key = PageText(
            head=look.words.key,
            title=self._key_label(puzzle),
            footer=self.design.footer.of(puzzle.info),
            page_number=page_number._replace(reference=self._reference("keys", puzzle)),
            is_tight=self.design.is_tight,
        )
        on_puzzle = on_key._replace(
            name_line=self.design.name_line,
            head=self._heading(page),
            instructions=self._instructions(page),
            page_number=page_number._replace(reference=self._reference("puzzles", puzzle)),
        )
        if own := puzzle.captions.title:
            head = " · ".join(filter(None, (puzzle.heading, self.label(puzzle))))
            on_puzzle = on_puzzle._replace(head=head, title=own)
        if puzzle.name:  # a worksheet, whose title is the section's
            title = addressed(own, [puzzle]) if own else self._heading(page)
            on_puzzle = on_puzzle._replace(
                name_line=True, name=puzzle.name, head=None, title=title, hides_level=True
            )
        framed = frame(on_puzzle, on_key, box, look)
        if page.kind == "keys" and self.design.keys_per_page > 1:  # like the small ones beside it
            look = look.with_dark_route()
        paper = self.design.binding.setup.paper
        slot = only_slot(puzzle.footprint, puzzle.captions.icons, framed.space, paper, look)
        return framed.on_key if page.kind == "keys" else framed.on_puzzle, [slot]

    def _shared(
        self, page: PagePlan, box: Box, page_number: PageNumber
    ) -> tuple[list[Item], list[Slot]]:
        look, first, is_key = self.design.look, page.puzzles[0], page.kind == "keys"
        small = shared_look(look, page.slots)
        if is_key:
            wanted = PageText(head=look.words.keys, page_number=page_number)
            small = replace(small.in_place_of_theme(None), wall_width=None, is_small_key=True)
            small = small.with_dark_route()
        else:
            plain = page._replace(puzzles=[one for one in page.puzzles if not one.has_own_rule])
            instructions = self._instructions(plain) if plain.puzzles else ""
            wanted = PageText(
                name_line=self.design.name_line,
                head=self._heading(page),
                instructions=instructions or None,
                page_number=page_number,
            )
        if not self.design.footer.tells_of_a_maze:
            wanted = wanted._replace(footer=self.design.footer.of(None))
        with located(None if is_key else first.where):
            items, space = compose(wanted, box, look)
        places = slot_boxes(space, page.slots, len(page.puzzles), look, centred=not is_key)
        captions, slots = self._slots(page, places, small)
        if is_key and (spare := _least_spare_height(page, slots) - _AIR * look.zoom) > 0:
            closer = [place.inset(top=spare / 2, bottom=spare / 2) for place in places]
            captions, slots = self._slots(page, closer, small)
        return items + captions, slots

    def _slots(
        self, page: PagePlan, places: list[Box], look: Look
    ) -> tuple[list[Item], list[Slot]]:
        """The text round each maze of a shared page, and what that leaves of its place."""
        items, slots, is_key = [], [], page.kind == "keys"
        for puzzle, place in zip(page.puzzles, places, strict=True):
            icons = puzzle.captions.icons
            if is_key and not puzzle.recipe.scene:
                icons = Icons(items=icons.items)
            texts = self._texts(page, puzzle)
            own = look if is_key else look.accented(puzzle.captions.accent)
            own = replace(own, is_brief=not (is_key or puzzle.captions.is_first))
            with located(puzzle.where):
                around_maze, slot = shared_slot(puzzle.footprint, icons, texts, place, own)
            items += around_maze
            slots.append(slot._replace(least_corridor=self.design.legible_key))
        return items, slots

    def _heading(self, page: PagePlan) -> str:
        title = _common(map(self._title, page.puzzles), self.design.matter.heading)
        if page.puzzles[0].name:  # worksheets, which have no numbers to stand beside their titles
            title = _common((puzzle.captions.title or title for puzzle in page.puzzles), title)
        return addressed(title, page.puzzles, self.design.look.words.mazes)

    def _title(self, puzzle: Puzzle) -> str:
        return puzzle.heading or self.design.matter.heading

    def _own_title(self, puzzle: Puzzle) -> str:
        """The title, if it names the child and is too short for that name to be cut off."""
        title = self._title(puzzle)
        own = addressed(title, [puzzle])
        return own if NAME.search(title) and len(own) <= _LONGEST_LABEL else self.label(puzzle)

    def _instructions(self, page: PagePlan) -> str:
        look = self.design.look
        own = _common(
            (p.captions.instructions_in(look) for p in page.puzzles), look.words.instructions
        )
        return addressed(own, page.puzzles, look.words.instructions)

    def _texts(self, page: PagePlan, puzzle: Puzzle) -> SlotTexts:
        kind = page.kind
        is_cut_apart = kind == "puzzles" and len(names_of(page.puzzles)) > 1
        label = self._own_title(puzzle) if is_cut_apart else self.label(puzzle)
        if kind == "puzzles" and not puzzle.name:
            has_own_heading = self._title(puzzle) != self._heading(page)
            title = puzzle.captions.title or (puzzle.heading if has_own_heading else None)
            label = " · ".join(filter(None, (label, title)))
        label = self._key_label(puzzle) if kind == "keys" else label
        reference, footer = self._reference(kind, puzzle), self.design.footer
        said = footer.of(puzzle.info) if footer.tells_of_a_maze else None
        if kind == "keys" and puzzle.name and isinstance(said, MazeInfo):  # and on no handout
            reference = joined(reference, self.design.look.words.level.format(said.level))
        rule = puzzle.captions.instructions if puzzle.has_own_rule and kind == "puzzles" else None
        rule = addressed(rule or "", [puzzle])
        if kind == "keys" and self.design.look.large_print:  # whose words would take half of it
            return SlotTexts(label, None, reference if puzzle.name else "", "")
        if isinstance(said, MazeInfo):
            dots = None if kind == "keys" or puzzle.name else said.level
            return SlotTexts(label, dots, reference, said.printed_id, rule)
        return SlotTexts(label, None, reference, said or "", rule)

    def _reference(self, kind: str, puzzle: Puzzle) -> str:
        """Where to find a key's puzzle, or a puzzle's key. A child's handout does not tell."""
        words, pages = self.design.look.words, self.pagination
        if kind == "keys":
            return words.puzzle_on_page.format(pages.puzzle_pages.get(puzzle, 1))
        if puzzle.name or self.design.key == "none" or not self.design.footer.shown:
            return ""
        wording = words.key_on_page if self.design.key == "page" else words.in_key_file
        return wording.format(pages.key_pages.get(puzzle, 1))


def _least_spare_height(page: PagePlan, slots: list[Slot]) -> float:
    spare = []
    for puzzle, slot in zip(page.puzzles, slots, strict=True):
        with located(puzzle.where):
            spare.append(fit(puzzle.footprint, slot).spare_height)
    return min(spare)


def _common(texts: Iterable[str], otherwise: str) -> str:
    first, *others = set(texts)
    return otherwise if others else first
