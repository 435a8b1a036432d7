"""The one composer of a page of puzzles or keys, for worksheets and books alike."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from mazeprint.layout.icons import Icons
from mazeprint.layout.items import Box, Item
from mazeprint.layout.look import LABEL, TITLE, Look
from mazeprint.layout.page import furniture
from mazeprint.layout.page.furniture import Row

_FOOTER_BLANK = re.compile(r"\{\s*(level|id)\s*\}", re.IGNORECASE)


class Captions(NamedTuple):
    """What a user has a puzzle's page say. None stands for the usual words."""

    title: str | None = None
    instructions: str | None = None
    icons: Icons = Icons()

    def instructions_in(self, look: Look) -> str:
        return look.words.instructions if self.instructions is None else self.instructions


class Imprint(NamedTuple):
    """What the footer says of a maze of ours."""

    id: str
    level: int

    @property
    def printed_id(self) -> str:
        return f"ID {self.id}"


class Footer(NamedTuple):
    shown: bool = True
    text: str | None = None  # the user's own, in place of the level and the ID

    @property
    def tells_of_a_maze(self) -> bool:
        return self.text is None or bool(_FOOTER_BLANK.search(self.text))

    def of(self, imprint: Imprint | None) -> Imprint | str | None:
        """A maze from elsewhere has no imprint, which leaves the blanks empty."""
        if not self.shown:
            return None
        if self.text is None:
            return imprint
        facts = imprint._asdict() if imprint else {}
        return _FOOTER_BLANK.sub(lambda blank: str(facts.get(blank[1].lower(), "")), self.text)


class Folio(NamedTuple):
    number: int
    align: float
    reference: str = ""


class Furniture(NamedTuple):
    """All that stands round the mazes, from the top of the page. None leaves a row out."""

    name_line: bool = False
    name: str | None = None  # written on the name line
    head: str | None = None
    title: str | None = None
    instructions: str | None = None
    notice: str | None = None  # bold, and as tall as a line of instructions
    footer: Imprint | str | None = None
    folio: Folio | None = None


class Frame(NamedTuple):
    """The furniture of a puzzle and of its key, and the space that both leave for the maze."""

    on_puzzle: list[Item]
    on_key: list[Item]
    space: Box


def compose(wanted: Furniture, box: Box, look: Look) -> Row:
    """The furniture, and the space that it leaves."""
    items: list[Item] = []
    for lay_row in _rows(wanted, look):
        row, box = lay_row(box)
        items += row
    return items, box


def frame(puzzle: Furniture, key: Furniture, box: Box, look: Look) -> Frame:
    """One space for both pages, so that a key lies exactly on its puzzle."""
    (on_puzzle, one), (on_key, other) = compose(puzzle, box, look), compose(key, box, look)
    return Frame(on_puzzle, on_key, one.intersection(other))


def _rows(wanted: Furniture, look: Look) -> Iterator[Callable[[Box], Row]]:
    """From the edges of the page inwards."""
    if wanted.name_line:
        yield partial(furniture.name_line, look=look, name=wanted.name)
    if wanted.head is not None:
        yield partial(furniture.running_head, wanted.head, look=look)
    if wanted.title is not None:
        yield partial(furniture.centred, wanted.title, TITLE, look=look, after=1)
    elif wanted.instructions:  # they stand closer to a running head than a title does
        yield lambda box: ([], box.inset(top=-3 * look.zoom))
    if wanted.instructions is not None:
        yield partial(furniture.instructions, wanted.instructions, look=look)
    if wanted.notice is not None:
        yield partial(furniture.instructions, wanted.notice, look=look, role=LABEL)
    if folio := wanted.folio:
        yield lambda box: furniture.folio(box, look, *folio)
    if isinstance(footer := wanted.footer, Imprint):
        yield partial(furniture.footer, footer.level, footer.printed_id, look=look)
    elif footer:
        yield partial(furniture.own_footer, footer, look=look)
