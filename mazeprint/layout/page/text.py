"""The text around a page's mazes: name line, title, instructions, footer and page number.

Worksheets and books share it. Each row is laid along one side of a box, and returns the rest.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box
from mazeprint.layout import paths
from mazeprint.layout.icons import Icons
from mazeprint.layout.items import BLACK, Ink, Item
from mazeprint.layout.lettering import fitted_line, text_block, text_block_at_foot
from mazeprint.layout.look import (
    BODY,
    FINEST_LINE,
    HEADING,
    LABEL,
    MIDDLE,
    SMALL,
    TITLE,
    Look,
    Role,
)
from mazeprint.layout.page.footer import PageNumber, dots_width, footer_rows, level_dots
from mazeprint.layout.page.pictured import pictured_block

Row = tuple[list[Item], Box]
_FOOTER_BLANK = re.compile(r"\{\s*(level|id)\s*\}", re.IGNORECASE)


class _Spacing(NamedTuple):
    """The sizes of the heads, and the air beside each row in millimetres on A4."""

    head: Role
    title: Role
    under_head: float
    under_title: float
    under_instructions: float
    over_footer: float
    name_rise: float = 0  # which keeps its line off the title


_AIRY = _Spacing(HEADING, TITLE, 5.5, 1, 3.5, 2)
_TIGHT = _Spacing(HEADING._replace(points=14), TITLE._replace(points=24), 2, 0, 1.6, 1.3, 1)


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
    hides_level: bool = False  # of the footer's `MazeInfo`
    is_tight: bool = False  # smaller heads and less air, which leaves space for icons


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
    spacing = _TIGHT if wanted.is_tight else _AIRY
    if wanted.name_line:
        yield partial(_name_line, wanted.name, look=look, spacing=spacing)
    if wanted.head is not None:
        yield partial(_running_head, wanted.head, look=look, spacing=spacing)
    if wanted.title is not None:
        yield partial(_title, wanted.title, look=look, spacing=spacing)
    elif wanted.instructions:  # they stand closer to a running head than a title does
        yield lambda box: ([], box.inset(top=-3 * look.zoom))
    if wanted.instructions is not None:
        yield partial(_instructions, wanted.instructions, BODY, look=look, spacing=spacing)
    if wanted.notice is not None:
        yield partial(_instructions, wanted.notice, LABEL, look=look, spacing=spacing)
    footer = wanted.footer
    info = footer if isinstance(footer, MazeInfo) else None
    if info or wanted.page_number:
        level = info.level if info and not wanted.hides_level else None
        printed_id = info.printed_id if info else ""
        yield partial(_footer, level, printed_id, wanted.page_number, look=look, spacing=spacing)
    if footer and isinstance(footer, str):
        yield partial(_own_footer, footer, look=look)


def _title(text: str, box: Box, look: Look, spacing: _Spacing) -> Row:
    placed, height = text_block(text, spacing.title, box, look)
    return [*placed], box.inset(top=height + spacing.under_title * look.zoom if placed else 0)


def _name_line(name: str | None, box: Box, look: Look, spacing: _Spacing) -> Row:
    """Name ______ Date ____, with the name filled in if it is known."""
    y, gap = box.top + look.size(spacing.head) - spacing.name_rise * look.zoom, 2 * look.zoom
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
        items.append(fitted_line(name, Role(spacing.head.points / 1.2, 600), space, look))
    return items, _below_top_row(box, look, spacing)


def _running_head(text: str, box: Box, look: Look, spacing: _Spacing) -> Row:
    """Takes the place of the name line, so that what follows stays where it is."""
    space = box._replace(bottom=box.top + look.size(spacing.head))
    head = fitted_line(text, spacing.head, space, look, MIDDLE)
    return [head] if text else [], _below_top_row(box, look, spacing)


def _below_top_row(box: Box, look: Look, spacing: _Spacing) -> Box:
    return box.inset(top=look.size(spacing.head) + spacing.under_head * look.zoom)


def _footer(
    level: int | None,
    printed_id: str,
    page: PageNumber | None,
    box: Box,
    look: Look,
    spacing: _Spacing,
) -> Row:
    items, height = footer_rows(level, printed_id, page, box, look)
    return items, box.inset(bottom=height + spacing.over_footer * look.zoom)


def _own_footer(text: str, box: Box, look: Look) -> Row:
    placed, height = text_block_at_foot(text, SMALL, box, look, lines=4)
    return [*placed], box.inset(bottom=height + 2 * look.zoom)


def caption_row(label: str, level: int | None, space: Box, look: Look) -> list[Item]:
    """A label along the bottom of `space`: centred, or else with a level's dots to its right."""
    if level is None:
        return [fitted_line(label, HEADING, space, look, MIDDLE)]
    size, width = look.size(SMALL), min(dots_width(look), space.width / 2.5)
    dots = space.right - width
    text = fitted_line(label, HEADING, space._replace(right=dots - size), look)
    return [text, *level_dots(level, dots, width, space.bottom - 0.35 * size)]


def _instructions(text: str, role: Role, box: Box, look: Look, spacing: _Spacing) -> Row:
    """At least a line tall even when empty, because a key may need the place to say so."""
    items, height = pictured_block(text, role, box, look, lines=2)
    height = max(height, 1.25 * look.size(BODY))
    return items, box.inset(top=height + spacing.under_instructions * look.zoom)
