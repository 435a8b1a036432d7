"""The foot of a page: level, ID, reference and page number, in as few rows as hold them whole."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box
from mazeprint.layout import paths
from mazeprint.layout.items import BLACK, Ink, Item
from mazeprint.layout.lettering import fitted_line
from mazeprint.layout.look import FINEST_LINE, LABEL, LEFT, RIGHT, SMALL, SMALLEST_TEXT, Look
from mazeprint.typeset.wrapping import wrap

_LEVELS = 10
_DOTS = 8.5  # ems, for all ten
_CLOSEST_DOTS = _DOTS * SMALLEST_TEXT  # large print may close them up to this
_BEFORE_DOTS, _APART = 0.6, 1.0  # ems
_LEADING = 1.3
_WORD, _PART = re.compile(r"(?:ID )?[^ ]+ *"), re.compile(r"[^-]+-?|-")


class PageNumber(NamedTuple):
    number: int
    align: float  # LEFT or RIGHT
    reference: str = ""  # where to find the key, or the puzzle


class _Row(NamedTuple):
    level: int | None
    text: str


def footer_rows(
    level: int | None, printed_id: str, page: PageNumber | None, box: Box, look: Look
) -> tuple[list[Item], float]:
    """The footer along the bottom of the box, and its height."""
    size = look.size(LABEL if page else SMALL)
    y, items, last = box.bottom - 0.3 * size, list[Item](), box
    if page:
        x = box.left + page.align * box.width
        items.append(look.text(str(page.number), LABEL, x, y, page.align))
        taken = look.width("888", LABEL) + _APART * look.size(SMALL)
        last = box.inset(right=taken) if page.align == RIGHT else box.inset(left=taken)
    rows = _arranged(level, printed_id, page, box, last, look)
    leading = _LEADING * look.size(SMALL)
    for above, row in enumerate(reversed(rows)):
        align = RIGHT if row.level or (page and page.align == LEFT) else LEFT
        space = (box if above else last)._replace(bottom=y - above * leading)
        items += _set(row, space, align, look)
    return items, 1.3 * size + (len(rows) - 1) * leading


def _arranged(
    level: int | None, printed_id: str, page: PageNumber | None, box: Box, last: Box, look: Look
) -> list[_Row]:
    """From the top. The last row has only `last`, beside the page number."""
    reference = page.reference if page else ""

    def fits(row: _Row, space: Box) -> bool:
        words = look.width(look.words.level.format(_LEVELS), SMALL)
        beside = words + _CLOSEST_DOTS + (_BEFORE_DOTS + _APART) * look.size(SMALL)
        text = width_of_any(row.text, look) if page else look.width(row.text, SMALL)
        return bool(row.level) * beside + text <= space.width

    for rows in (
        [_Row(level, joined(reference, printed_id))],
        [_Row(level, printed_id), _Row(None, reference)],
        [_Row(level, reference), _Row(None, printed_id)],
        [_Row(None, printed_id), _Row(level, reference)],
    ):
        if fits(rows[-1], last) and all(fits(row, box) for row in rows[:-1]):
            return rows
    lines = broken(printed_id, box.width, look), broken(reference, last.width, look)
    of_id, of_reference = ([_Row(None, line) for line in some] for some in lines)
    return [*of_id, *([_Row(level, "")] if level else []), *of_reference]


def _set(row: _Row, space: Box, align: float, look: Look) -> list[Item]:
    size, items = look.size(SMALL), list[Item]()
    if row.text:
        items.append(fitted_line(row.text, SMALL, space, look, align))
        space = space.inset(right=items[-1].bounds.width + _APART * size)
    if not row.level:
        return items
    if words := look.words.level.format(row.level):
        before_dots = space.inset(right=min(_CLOSEST_DOTS, space.width / 2))
        items.append(fitted_line(words, SMALL, before_dots, look))
        space = space.inset(left=items[-1].bounds.width + _BEFORE_DOTS * size)
    width = min(dots_width(look), space.width)
    return items + level_dots(row.level, space.left, width, space.bottom - 0.35 * size)


def joined(*texts: str) -> str:
    return "  ·  ".join(filter(None, texts))


def width_of_any(text: str, look: Look) -> float:
    """Of this text with nearly any ID and page number, so that like pages get like rows."""
    any_id = re.sub(r"\w{4}(?=-)|(?<=-)\w{4}", "BBBB", text)
    return max(look.width(one, SMALL) for one in (text, re.sub(r"\d+", "888", any_id)))


def broken(text: str, width: float, look: Look) -> list[str]:
    """Small text in lines of that width. An ID that is wider breaks after a hyphen."""

    def fits(line: str) -> bool:
        return look.width(line.rstrip(), SMALL) <= width

    lines = [""]
    for word in _WORD.findall(text):
        for piece in [word] if fits(word) else _PART.findall(word):
            if lines[-1] and not fits(lines[-1] + piece):
                lines.append("")
            lines[-1] += piece
    ems = width / look.smallest  # for what has no such place, as in Chinese
    return [
        part.text for line in lines if line for part in wrap(line.strip(), look.style(SMALL), ems)
    ]


def dots_width(look: Look) -> float:
    return _DOTS * look.size(SMALL)


@lru_cache(maxsize=32)  # most pages of a book have the same
def level_dots(level: int, left: float, width: float, y: float) -> list[Item]:
    """Ten dots, as many of them large as the level."""
    pitch = width / _LEVELS
    xs = left + (np.arange(_LEVELS) + 0.5) * pitch
    return [
        Ink(paths.dots(some, y), None, BLACK, max(FINEST_LINE, share * pitch))
        for some, share in ((xs[:level], 0.73), (xs[level:], 0.26))
        if len(some)
    ]
