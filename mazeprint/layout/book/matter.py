"""A book's title, copyright and introduction pages."""

from mazeprint.errors import InputError
from mazeprint.layout.items import Box, Group, Item, Text
from mazeprint.layout.look import BODY, COVER, HEADING, SMALL, SMALLEST_TEXT, Look, Role
from mazeprint.layout.maze.drawing import Drawing, marks_of
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.page import furniture
from mazeprint.options.printing import Captions
from mazeprint.typeset.wrapping import wrap

_LEADING = 1.5


def title_page(title: str, author: str | None, art: Figure, box: Box, look: Look) -> list[Item]:
    heading, rest = furniture.centred(title, COVER, box.inset(top=box.height * 0.07), look, 2, 12)
    _, height = look.block(author or "", HEADING, box, lines=2)
    foot = box._replace(top=box.bottom - box.height * 0.05 - height)
    byline, _ = furniture.centred(author or "", HEADING, foot, look, lines=2)
    space = rest._replace(bottom=foot.top - 12 * look.zoom).inset(box.width / 16, 0, box.width / 16)
    drawing = Drawing(art, space, marks_of(look, Captions(), words=False), look)
    return [*heading, Group("art", drawing.puzzle), *byline]


def copyright_page(text: str, box: Box, look: Look) -> list[Item]:
    """Small, at the foot of the page, as is the custom."""
    return _prose(text, Role(SMALL.points + 1, BODY.weight), box, look, "copyright", sink=1)


def intro_page(text: str, box: Box, look: Look) -> list[Item]:
    narrowed = box.inset(box.width / 12, 0, box.width / 12)
    return _prose(text, Role(BODY.points + 3, BODY.weight), narrowed, look, "intro", sink=0.3)


def _prose(text: str, role: Role, box: Box, look: Look, field: str, sink: float) -> list[Item]:
    """Paragraphs, as large as fit. `sink` is the share of the spare height that goes above."""
    size = look.size(role)
    while True:
        lines = [
            line
            for paragraph in text.split("\n")
            for line in wrap(paragraph, look.style(role), box.width / size - 0.2)
        ]
        if (spare := box.height - len(lines) * _LEADING * size) >= 0:
            break
        if size <= SMALLEST_TEXT:
            raise InputError("this is more text than one page holds; shorten it", field)
        size = max(SMALLEST_TEXT, size * 0.92)
    first = box.top + sink * spare + 1.1 * size
    return [
        Text(line, box.left + 0.1 * size, first + row * _LEADING * size, size)
        for row, line in enumerate(lines)
    ]
