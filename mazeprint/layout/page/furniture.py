"""The rows of text around a maze. Each is laid along one side of a box, and returns the rest."""

from functools import lru_cache

import numpy as np

from mazeprint.layout import paths
from mazeprint.layout.items import BLACK, Box, Ink, Item
from mazeprint.layout.lettering import block, foot, squeezed
from mazeprint.layout.look import (
    BODY,
    FINEST_LINE,
    HEADING,
    LABEL,
    LEFT,
    MIDDLE,
    RIGHT,
    SMALL,
    Look,
    Role,
)

Row = tuple[list[Item], Box]
_LEVELS = 10
_NO_BREAK = "\u00a0"


def centred(text: str, role: Role, box: Box, look: Look, lines: int = 1, after: float = 0) -> Row:
    placed, height = block(text, role, box, look, lines)
    return [*placed], box.inset(top=height + after * look.zoom if placed else 0)


def name_line(box: Box, look: Look, name: str | None = None) -> Row:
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
        items.append(squeezed(name, Role(15, 600), space, look))
    return items, _below_top_row(box, look)


def running_head(text: str, box: Box, look: Look) -> Row:
    """Takes the place of the name line, so that what follows stays where it is."""
    space = box._replace(bottom=box.top + look.size(HEADING))
    return [squeezed(text, HEADING, space, look, MIDDLE)] if text else [], _below_top_row(box, look)


def _below_top_row(box: Box, look: Look) -> Box:
    return box.inset(top=look.size(HEADING) + 5.5 * look.zoom)


def footer(level: int, printed_id: str, box: Box, look: Look) -> Row:
    """The ID on the right, and on the left the level in words and in dots, as far as they fit."""
    size, level_words = look.size(SMALL), look.words.level.format(level)
    if look.large_print and look.width(level_words + printed_id, SMALL) + 1.5 * size > box.width:
        unbroken_id = printed_id.replace(" ", _NO_BREAK)
        return own_footer(f"{level_words} · {unbroken_id}", box, look)  # which wraps
    y = box.bottom - 0.3 * size
    free = Box(box.left, y, box.right, y)
    items: list[Item] = [squeezed(printed_id, SMALL, free, look, RIGHT)]
    free = free.inset(right=items[-1].bounds.width + size)
    if level_words and free.width > 2 * size:
        items.append(squeezed(level_words, SMALL, free, look))
        free = free.inset(left=items[-1].bounds.width + 0.8 * size)
    if free.width > _dots_width(size):
        items += _level_dots(level, free.left, y, size)
    return items, box.inset(bottom=1.3 * size + 2 * look.zoom)


def own_footer(text: str, box: Box, look: Look) -> Row:
    placed, height = foot(text, SMALL, box, look, lines=4)
    return [*placed], box.inset(bottom=height + 2 * look.zoom)


def caption(label: str, level: int | None, space: Box, look: Look) -> list[Item]:
    """A label along the bottom of `space`: centred, or else with a level's dots to its right."""
    if level is None:
        return [squeezed(label, HEADING, space, look, MIDDLE)]
    size = look.size(SMALL)
    dots = space.right - _dots_width(size)
    text = squeezed(label, HEADING, space._replace(right=dots - size), look)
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


def instructions(text: str, box: Box, look: Look, role: Role = BODY) -> Row:
    """At least a line tall even when empty, because a key may need the place to say so."""
    items, rest = centred(text, role, box, look, lines=2)
    return items, box.inset(top=max(rest.top - box.top, 1.25 * look.size(BODY)) + 3.5 * look.zoom)


def folio(box: Box, look: Look, number: int, align: float, reference: str) -> Row:
    """The page number, and in the other corner where to find the key or the puzzle."""
    y = box.bottom - 0.3 * look.size(LABEL)
    if look.large_print and align == MIDDLE:  # the reference needs more than half of the row
        align = RIGHT
    items: list[Item] = [look.text(str(number), LABEL, box.left + align * box.width, y, align)]
    row = Box(box.left, y, box.right, y)
    for_number = (0.15 if look.large_print else 0.55) * box.width
    if reference and align == RIGHT:
        items.append(squeezed(reference, SMALL, row.inset(right=for_number), look, LEFT))
    elif reference:
        items.append(squeezed(reference, SMALL, row.inset(left=for_number), look, RIGHT))
    return items, box.inset(bottom=1.5 * look.size(LABEL))
