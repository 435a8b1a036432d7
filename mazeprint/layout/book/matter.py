"""A book's pages that hold no puzzle."""

from collections.abc import Callable

from mazeprint.engine.maze import carve
from mazeprint.errors import InputError
from mazeprint.frozen.recipe import Recipe
from mazeprint.layout.book.design import Matter
from mazeprint.layout.items import Box, Group, Item, Text
from mazeprint.layout.look import BODY, COVER, HEADING, SMALL, SMALLEST_TEXT, Look, Role
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.layout.maze.fitting import Slot
from mazeprint.layout.maze.marks import Icons, marks_of
from mazeprint.layout.maze.styles import figure_of
from mazeprint.layout.page import furniture
from mazeprint.typeset.wrapping import wrap

_LEADING = 1.5


def _title_page(matter: Matter, box: Box, look: Look) -> list[Item]:
    top = box.inset(top=box.height * 0.07)
    heading, rest = furniture.centred(matter.title, COVER, top, look, lines=2, after=12)
    _, height = look.block(matter.author, HEADING, box, lines=2)
    foot = box._replace(top=box.bottom - box.height * 0.05 - height)
    byline, _ = furniture.centred(matter.author, HEADING, foot, look, lines=2)
    space = rest._replace(bottom=foot.top - 12 * look.zoom).inset(box.width / 16, 0, box.width / 16)
    art = carve(Recipe("circle", 9, 9, "circle", "backtracker", "top", "center", 0, matter.seed))
    drawing = Drawing(figure_of(art), Slot(space, marks_of(look, Icons(), worded=False), look))
    return [*heading, Group("art", drawing.puzzle), *byline]


def _copyright_page(matter: Matter, box: Box, look: Look) -> list[Item]:
    """Small, at the foot of the page, as is the custom."""
    role = Role(SMALL.points + 1, BODY.weight)
    return _prose(matter.copyright, role, box, look, "copyright", sink=1)


def _intro_page(matter: Matter, box: Box, look: Look) -> list[Item]:
    role, narrowed = (
        Role(BODY.points + 3, BODY.weight),
        box.inset(box.width / 12, 0, box.width / 12),
    )
    return _prose(matter.intro, role, narrowed, look, "intro", sink=0.3)


PAGES: dict[str, Callable[[Matter, Box, Look], list[Item]]] = {
    "title": _title_page,
    "copyright": _copyright_page,
    "intro": _intro_page,
    "blank": lambda *_: [],
}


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
