"""The table of contents."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazeprint.layout import paths
from mazeprint.layout.book.chapters import ROWS_TO_A_PAGE, chapters_of, numbers_of
from mazeprint.layout.book.matter.leaf import Leaf
from mazeprint.layout.items import BLACK, Box, Ink, Item
from mazeprint.layout.lettering import display, squeezed
from mazeprint.layout.look import BODY, FINEST_LINE, HEADING, RIGHT, Look, Role

_TITLE = Role(40, 900)
_TALLEST_ROW = 20  # millimetres on A4


class _Row(NamedTuple):
    title: str
    detail: str
    page: int


def page(leaf: Leaf) -> list[Item]:
    look, rows = leaf.look, list(_rows(leaf))
    table = leaf.box.band(0.2, 0.98).narrowed(0.88)
    pitch = min(_TALLEST_ROW * look.zoom, table.height / len(rows))
    items: list[Item] = [
        *display(look.words.contents, _TITLE, leaf.box.band(0.06, 0.16), look, look.colored)
    ]
    for place, row in enumerate(rows, 1):
        items += _line(row, table._replace(bottom=table.top + place * pitch), look)
    return items


def _rows(leaf: Leaf) -> Iterator[_Row]:
    words, pages = leaf.look.words, leaf.pagination
    chapters = chapters_of(leaf.puzzles, words)[leaf.page.part * ROWS_TO_A_PAGE :]
    for title, puzzles in chapters[:ROWS_TO_A_PAGE]:
        yield _Row(title, numbers_of(puzzles, words), pages.first_pages[puzzles[0]])
    if len(chapters) <= ROWS_TO_A_PAGE:
        first_puzzle = pages.puzzle_pages[leaf.puzzles[0]]
        later = [planned.kind for planned in pages.book[first_puzzle:]]
        for kind, title in (("keys", words.keys), ("certificate", words.certificate)):
            if kind in later:
                yield _Row(title, "", first_puzzle + 1 + later.index(kind))


def _line(row: _Row, box: Box, look: Look) -> list[Item]:
    """Along the bottom of the box, with dots that lead to the page's number."""
    gap, y = 3 * look.zoom, box.bottom
    number = look.text(str(row.page), HEADING, box.right, y, RIGHT)
    end = box.right - look.width("888", HEADING) - gap
    spared = look.width(row.detail, BODY) + 2 * gap
    items: list[Item] = [squeezed(row.title, HEADING, box._replace(right=end - spared), look)]
    if row.detail:
        items.append(look.text(row.detail, BODY, items[0].bounds.right + gap, y))
    xs = np.arange(end, items[-1].bounds.right + gap, -0.7 * gap)
    if len(xs):
        items.append(Ink(paths.dots(xs, y), None, BLACK, max(FINEST_LINE, 0.55 * look.zoom)))
    return [*items, number]
