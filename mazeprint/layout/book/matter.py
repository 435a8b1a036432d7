"""A book's front and back matter: the pages that hold no puzzle."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box
from mazeprint.layout import paths
from mazeprint.layout.book import ornaments, own_pages
from mazeprint.layout.book.design import BookDesign, Matter
from mazeprint.layout.book.pagination import PagePlan, Pagination
from mazeprint.layout.book.puzzles import (
    ROWS_TO_A_PAGE,
    Puzzle,
    addressed,
    chapters_of,
    levels_of,
    numbers_of,
)
from mazeprint.layout.book.volume import volume_of
from mazeprint.layout.items import BLACK, WHITE, Group, Ink, Item, Text
from mazeprint.layout.lettering import fitted_line, large_text, one_line, paragraphs
from mazeprint.layout.look import (
    BODY,
    COVER,
    FINEST_LINE,
    HEADING,
    LABEL,
    MIDDLE,
    RIGHT,
    SMALL,
    SUBTITLE,
    TITLE,
    Look,
    Role,
)

_TITLE, _CONTENTS = Role(64, 900), Role(40, 900)
_READING = Role(BODY.points + 3, BODY.weight)
_TALLEST_ROW = 20  # of the contents, in millimetres on A4


class MatterPage(NamedTuple):
    """All that such a page is drawn from."""

    design: BookDesign
    puzzles: list[Puzzle]
    pagination: Pagination
    planned: PagePlan
    number: int
    box: Box  # within the margins

    @property
    def look(self) -> Look:
        return self.design.look

    @property
    def matter(self) -> Matter:
        return self.design.matter


def _title_page(page: MatterPage) -> list[Item]:
    matter, look, box = page.matter, page.look, page.box
    featured = ornaments.featured_puzzle(page.puzzles)
    title = large_text(matter.title, _TITLE, box.band(0.03, 0.2), look, look.colored)
    below = (title[-1].bounds.bottom if title else box.top) + 0.015 * box.height
    rows = 0.08 if "\n" in matter.subtitle else 0.055
    subtitle = large_text(
        matter.subtitle, SUBTITLE, box.band(0, rows).moved(0, below - box.top), look
    )
    space = box.band(0.24 + rows if matter.subtitle else 0.23, 0.89)
    art = (
        _panorama(page, space)
        if featured and featured.recipe.scene
        else _maze(page, featured, space)
    )
    author = large_text(matter.author, HEADING, box.band(0.93, 0.99), look, look.colored)
    return [*title, *subtitle, *art, *author]


def _maze(page: MatterPage, puzzle: Puzzle | None, box: Box) -> list[Item]:
    """One of the book's mazes, over a row of its icons."""
    icons = ornaments.commonest_icons(page.puzzles, 5)
    row = page.box.band(0.83, 0.905)
    space = (box.inset(bottom=1.2 * row.height) if icons else box).narrowed(7 / 8)
    art = ornaments.art(puzzle, space, page.look, page.matter.seed)
    return [Group("art", art.puzzle), *ornaments.icon_row(icons, row, page.look)]


def _panorama(page: MatterPage, box: Box) -> list[Item]:
    """The cover's hero, where a scene of the book would look like its first puzzle."""
    from mazeprint.layout.book.casting import cast_of  # late, for Shapely
    from mazeprint.layout.scene.panorama import framed

    volume = volume_of(page.puzzles, page.matter)
    frame = box.fitted(min(max(box.width / box.height, 1), 1.7))
    return framed(cast_of(page.puzzles, volume), frame, page.look, volume.seed)


def _section_page(page: MatterPage) -> list[Item]:
    puzzles, look = page.planned.opens, page.look
    border, box = ornaments.border(page.box, look, page.matter.seed ^ page.number)
    title = addressed(puzzles[0].heading or "", puzzles, look.words.mazes)
    facts = " · ".join(
        filter(None, (numbers_of(puzzles, look.words), levels_of(puzzles, look.words)))
    )
    return [
        *border,
        *large_text(title, COVER, box.band(0.24, 0.48), look, look.colored),
        *large_text(facts, SUBTITLE, box.band(0.5, 0.58), look),
        *ornaments.icon_row(ornaments.commonest_icons(puzzles, 3), box.band(0.66, 0.78), look),
    ]


def _copyright_page(page: MatterPage) -> list[Text]:
    """Small, at the foot of the page, as is the custom."""
    role = Role(SMALL.points + 1, BODY.weight)
    return paragraphs(page.matter.copyright, role, page.box, page.look, "copyright", sink=1)


def _intro_page(page: MatterPage) -> list[Text]:
    box = page.box.narrowed(5 / 6)
    return paragraphs(page.matter.intro, _READING, box, page.look, "intro", sink=0.3)


def _back_cover(page: MatterPage) -> list[Item]:
    """The back of a folded booklet."""
    border, box = ornaments.border(page.box, page.look, page.matter.seed)
    return [
        *border,
        *paragraphs(page.matter.blurb, _READING, box, page.look, "blurb", 0.45, MIDDLE),
    ]


def _belongs_to(page: MatterPage) -> list[Item]:
    look = page.look
    border, box = ornaments.border(page.box, look, page.matter.seed)
    icons = ornaments.commonest_icons(page.puzzles, 6)
    return [
        *border,
        *ornaments.icon_row(icons[:3], box.band(0.07, 0.2), look),
        *large_text(
            look.words.belongs_to,
            Role(44, 900),
            box.band(0.27, 0.47).narrowed(0.8),
            look,
            look.colored,
        ),
        _line_to_write_on(box.band(0, 0.66).narrowed(0.9), look),
        *ornaments.icon_row(icons[3:], box.band(0.8, 0.93), look),
    ]


def _certificate(page: MatterPage) -> list[Item]:
    look, words = page.look, page.look.words
    border, box = ornaments.border(page.box, look, page.matter.seed ^ 1)
    foot = box.band(0.94, 0.99)
    blanks = (foot.inset(right=0.58 * foot.width), foot.inset(left=0.58 * foot.width))
    items = [
        *border,
        *large_text(words.certificate, COVER, box.band(0.02, 0.13), look, look.colored),
        *large_text(words.awarded_to, SUBTITLE, box.band(0.17, 0.22), look),
        _line_to_write_on(box.band(0, 0.35).narrowed(0.9), look),
        *large_text(words.awarded_for, SUBTITLE, box.band(0.38, 0.45), look),
        *large_text(one_line(page.matter.title), TITLE, box.band(0.45, 0.54), look, look.colored),
        *_medal(page, box.band(0.58, 0.86).fitted(0.75)),
    ]
    for word, blank in zip((words.date, words.signed), blanks, strict=True):
        items += [
            _line_to_write_on(blank.band(0, 0), look),
            *large_text(word, LABEL, blank.band(0.2, 1), look),
        ]
    return items


def _line_to_write_on(box: Box, look: Look) -> Ink:
    line = np.array([(box.left, box.bottom, box.right, box.bottom)])
    return Ink(paths.segments(line), None, BLACK, max(FINEST_LINE, 0.45 * look.zoom))


def _medal(page: MatterPage, box: Box) -> list[Item]:
    """A rosette on two ribbons, round the book's first icon or a star."""
    look, radius = page.look, box.width / 2
    x, y, weight = box.centre[0], box.top + radius, max(FINEST_LINE, radius / 28)
    tail = np.array([(0, 0.5), (0.5, 0.3), (0.88, 1.42), (0.55, 1.34), (0.36, 1.64)]) * radius
    ribbons = (paths.polygon((tail * (side, 1) + (x, y)).tolist()) for side in (1, -1))
    face = Box(x, y, x, y).grown(0.66 * radius)
    star = Ink(paths.star(x, y, 0.5 * radius), look.colored, look.colored, weight)
    return [
        *(Ink(ribbon, look.tint(0.45), look.colored, weight) for ribbon in ribbons),
        Ink(paths.star(x, y, radius, 20, 0.86), look.tint(0.2), look.colored, weight),
        Ink(paths.circle(x, y, 0.7 * radius), WHITE, look.colored, weight),
        *(ornaments.icon_row(ornaments.commonest_icons(page.puzzles, 1), face, look) or [star]),
    ]


class _ContentsRow(NamedTuple):
    title: str
    detail: str
    page: int


def _contents(page: MatterPage) -> list[Item]:
    look, rows = page.look, list(_contents_rows(page))
    table = page.box.band(0.2, 0.98).narrowed(0.88)
    pitch = min(_TALLEST_ROW * look.zoom, table.height / len(rows))
    items: list[Item] = [
        *large_text(look.words.contents, _CONTENTS, page.box.band(0.06, 0.16), look, look.colored)
    ]
    for place, row in enumerate(rows, 1):
        items += _contents_line(row, table._replace(bottom=table.top + place * pitch), look)
    return items


def _contents_rows(page: MatterPage) -> Iterator[_ContentsRow]:
    words, pages = page.look.words, page.pagination
    chapters = chapters_of(page.puzzles, words)[page.planned.part * ROWS_TO_A_PAGE :]
    for title, puzzles in chapters[:ROWS_TO_A_PAGE]:
        yield _ContentsRow(title, numbers_of(puzzles, words), pages.first_pages[puzzles[0]])
    if len(chapters) <= ROWS_TO_A_PAGE:
        first_puzzle = pages.puzzle_pages[page.puzzles[0]]
        later = [planned.kind for planned in pages.book[first_puzzle:]]
        for kind, title in (("keys", words.keys), ("certificate", words.certificate)):
            if kind in later:
                yield _ContentsRow(title, "", first_puzzle + 1 + later.index(kind))


def _contents_line(row: _ContentsRow, box: Box, look: Look) -> list[Item]:
    """One row along the bottom of the box, with dots that lead to the page's number."""
    gap, y = 3 * look.zoom, box.bottom
    number = look.text(str(row.page), HEADING, box.right, y, RIGHT)
    end = box.right - look.width("888", HEADING) - gap
    spared = look.width(row.detail, BODY) + 2 * gap
    items: list[Item] = [fitted_line(row.title, HEADING, box._replace(right=end - spared), look)]
    if row.detail:
        items.append(look.text(row.detail, BODY, items[0].bounds.right + gap, y))
    xs = np.arange(end, items[-1].bounds.right + gap, -0.7 * gap)
    if len(xs):
        items.append(Ink(paths.dots(xs, y), None, BLACK, max(FINEST_LINE, 0.55 * look.zoom)))
    return [*items, number]


def _own_page(page: MatterPage) -> list[Item]:
    assert page.planned.own
    return own_pages.items(
        page.planned.own, page.design.binding, page.number, len(page.pagination.book)
    )


PAGES: dict[str, Callable[[MatterPage], Sequence[Item]]] = {
    "title": _title_page,
    "section": _section_page,
    "copyright": _copyright_page,
    "intro": _intro_page,
    "back-cover": _back_cover,
    "belongs-to": _belongs_to,
    "certificate": _certificate,
    "contents": _contents,
    "own": _own_page,
    "blank": lambda _: [],
}
