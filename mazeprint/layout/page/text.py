"""The text around a page's mazes: name line, title, instructions, footer and page number.

Worksheets and books share it. Each row is laid along one side of a box, and returns the rest.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from mazeprint.layout import paths
from mazeprint.layout.icons import Icons
from mazeprint.layout.items import BLACK, Box, Ink, Item
from mazeprint.layout.lettering import fitted_line, text_block, text_block_at_foot
from mazeprint.layout.look import (
    BODY,
    FINEST_LINE,
    HEADING,
    LABEL,
    LEFT,
    MIDDLE,
    RIGHT,
    SMALL,
    TITLE,
    Look,
    Role,
)
from mazeprint.layout.page.pictured import pictured_block

Row = tuple[list[Item], Box]
_LEVELS = 10
_NO_BREAK = "\u00a0"
_FOOTER_BLANK = re.compile(r"\{\s*(level|id)\s*\}", re.IGNORECASE)


class Captions(NamedTuple):
    """A puzzle's own title, instructions and icons. None stands for the usual words."""

    title: str | None = None
    instructions: str | None = None
    icons: Icons = Icons()
    accent: str | None = None  # for a page in colour that has none of its own
    is_first: bool = True  # of its kind, in a book

    def instructions_in(self, look: Look) -> str:
        return look.words.instructions if self.instructions is None else self.instructions


class MazeInfo(NamedTuple):
    """The ID and level that are printed under one of our mazes."""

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

    def of(self, info: MazeInfo | None) -> MazeInfo | str | None:
        """What to print for a maze. One from elsewhere has no ID, so its blanks stay empty."""
        if not self.shown:
            return None
        if self.text is None:
            return info
        facts = info._asdict() if info else {}
        return _FOOTER_BLANK.sub(lambda blank: str(facts.get(blank[1].lower(), "")), self.text)


class PageNumber(NamedTuple):
    number: int
    align: float
    reference: str = ""


class PageText(NamedTuple):
    """The rows of text on a page, from the top. None leaves a row out."""

    name_line: bool = False
    name: str | None = None  # written on the name line
    head: str | None = None
    title: str | None = None
    instructions: str | None = None
    notice: str | None = None  # bold, and as tall as a line of instructions
    footer: MazeInfo | str | None = None
    page_number: PageNumber | None = None


class Frame(NamedTuple):
    """The text of a puzzle's page and of its key's, and the space that both leave for the maze."""

    on_puzzle: list[Item]
    on_key: list[Item]
    space: Box


def compose(wanted: PageText, box: Box, look: Look) -> Row:
    """Lay out the text, and return it with the space that it leaves."""
    items: list[Item] = []
    for lay_row in _rows(wanted, look):
        row, box = lay_row(box)
        items += row
    return items, box


def frame(puzzle: PageText, key: PageText, box: Box, look: Look) -> Frame:
    """Lay out both pages with one space, so that a key lies exactly on its puzzle."""
    (on_puzzle, one), (on_key, other) = compose(puzzle, box, look), compose(key, box, look)
    return Frame(on_puzzle, on_key, one.intersection(other))


def _rows(wanted: PageText, look: Look) -> Iterator[Callable[[Box], Row]]:
    """Yield a function to lay each row, from the edges of the page inwards."""
    if wanted.name_line:
        yield partial(_name_line, look=look, name=wanted.name)
    if wanted.head is not None:
        yield partial(_running_head, wanted.head, look=look)
    if wanted.title is not None:
        yield partial(_title, wanted.title, look=look)
    elif wanted.instructions:  # they stand closer to a running head than a title does
        yield lambda box: ([], box.inset(top=-3 * look.zoom))
    if wanted.instructions is not None:
        yield partial(_instructions, wanted.instructions, look=look)
    if wanted.notice is not None:
        yield partial(_instructions, wanted.notice, look=look, role=LABEL)
    if page_number := wanted.page_number:
        yield lambda box: _page_number(box, look, *page_number)
    if isinstance(footer := wanted.footer, MazeInfo):
        yield partial(_footer, footer.level, footer.printed_id, look=look)
    elif footer:
        yield partial(_own_footer, footer, look=look)


def _title(text: str, box: Box, look: Look) -> Row:
    placed, height = text_block(text, TITLE, box, look)
    return [*placed], box.inset(top=height + look.zoom if placed else 0)


def _name_line(box: Box, look: Look, name: str | None = None) -> Row:
    """Name ______ Date ____, with the name filled in if it is known."""
    y, gap = box.top + look.size(HEADING), 2 * look.zoom
    split = box.left + 0.64 * box.width
    name_label = look.text(look.words.name, LABEL, box.left, y)
    date_label = look.text(look.words.date, LABEL, split + 3 * gap, y)
    rule = y + 0.8 * look.zoom
    blanks = [
        (name_label.bounds.right + gap, rule, split, rule),
        (date_label.bounds.right + gap, rule, box.right - FINEST_LINE / 2, rule),
    ]
    items: list[Item] = [name_label, date_label]
    items.append(Ink(paths.segments(np.array(blanks)), None, BLACK, FINEST_LINE))
    if name:
        space = Box(blanks[0][0] + gap, box.top, split, y - gap / 4)
        items.append(fitted_line(name, Role(15, 600), space, look))
    return items, _below_top_row(box, look)


def _running_head(text: str, box: Box, look: Look) -> Row:
    """Takes the place of the name line, so that what follows stays where it is."""
    space = box._replace(bottom=box.top + look.size(HEADING))
    return [fitted_line(text, HEADING, space, look, MIDDLE)] if text else [], _below_top_row(
        box, look
    )


def _below_top_row(box: Box, look: Look) -> Box:
    return box.inset(top=look.size(HEADING) + 5.5 * look.zoom)


def _footer(level: int, printed_id: str, box: Box, look: Look) -> Row:
    """The ID on the right, and on the left the level in words and in dots, as far as they fit."""
    size, level_words = look.size(SMALL), look.words.level.format(level)
    if look.large_print and look.width(level_words + printed_id, SMALL) + 1.5 * size > box.width:
        unbroken_id = printed_id.replace(" ", _NO_BREAK)
        return _own_footer(f"{level_words} · {unbroken_id}", box, look)  # which wraps
    y = box.bottom - 0.3 * size
    free = Box(box.left, y, box.right, y)
    items: list[Item] = [fitted_line(printed_id, SMALL, free, look, RIGHT)]
    free = free.inset(right=items[-1].bounds.width + size)
    if level_words and free.width > 2 * size:
        items.append(fitted_line(level_words, SMALL, free, look))
        free = free.inset(left=items[-1].bounds.width + 0.8 * size)
    if free.width > _dots_width(size):
        items += _level_dots(level, free.left, y, size)
    return items, box.inset(bottom=1.3 * size + 2 * look.zoom)


def _own_footer(text: str, box: Box, look: Look) -> Row:
    placed, height = text_block_at_foot(text, SMALL, box, look, lines=4)
    return [*placed], box.inset(bottom=height + 2 * look.zoom)


def caption_row(label: str, level: int | None, space: Box, look: Look) -> list[Item]:
    """A label along the bottom of `space`: centred, or else with a level's dots to its right."""
    if level is None:
        return [fitted_line(label, HEADING, space, look, MIDDLE)]
    size = look.size(SMALL)
    dots = space.right - _dots_width(size)
    text = fitted_line(label, HEADING, space._replace(right=dots - size), look)
    return [text, *_level_dots(level, dots, space.bottom, size)]


def _dots_width(size: float) -> float:
    return _LEVELS * 0.85 * size


@lru_cache(maxsize=32)  # most pages of a book have the same
def _level_dots(level: int, left: float, baseline: float, size: float) -> list[Item]:
    """Ten dots to go with text of that size, as many of them large as the level."""
    pitch, y = _dots_width(size) / _LEVELS, baseline - 0.35 * size
    xs = left + (np.arange(_LEVELS) + 0.5) * pitch
    return [
        Ink(paths.dots(some, y), None, BLACK, width * size)
        for some, width in ((xs[:level], 0.62), (xs[level:], 0.22))
        if len(some)
    ]


def _instructions(text: str, box: Box, look: Look, role: Role = BODY) -> Row:
    """At least a line tall even when empty, because a key may need the place to say so."""
    items, height = pictured_block(text, role, box, look, lines=2)
    return items, box.inset(top=max(height, 1.25 * look.size(BODY)) + 3.5 * look.zoom)


def _page_number(box: Box, look: Look, number: int, align: float, reference: str) -> Row:
    """The page number, and in the other corner where to find the key or the puzzle."""
    y = box.bottom - 0.3 * look.size(LABEL)
    if look.large_print and align == MIDDLE:  # the reference needs more than half of the row
        align = RIGHT
    items: list[Item] = [look.text(str(number), LABEL, box.left + align * box.width, y, align)]
    row = Box(box.left, y, box.right, y)
    for_number = (0.15 if look.large_print else 0.55) * box.width
    if reference and align == RIGHT:
        items.append(fitted_line(reference, SMALL, row.inset(right=for_number), look, LEFT))
    elif reference:
        items.append(fitted_line(reference, SMALL, row.inset(left=for_number), look, RIGHT))
    return items, box.inset(bottom=1.5 * look.size(LABEL))
