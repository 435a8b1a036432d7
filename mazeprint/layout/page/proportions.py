"""The space that a level should fill, measured on a page with the usual furniture.

A user's own words are left out of it, so that a new title never changes the maze.
"""

from functools import lru_cache

from mazeprint.layout.icons import Icons
from mazeprint.layout.items import Box
from mazeprint.layout.look import MIDDLE, Look
from mazeprint.layout.maze.marks import marks_of
from mazeprint.layout.page import slots
from mazeprint.layout.page.composer import Folio, Furniture, Imprint, compose
from mazeprint.layout.page.paper import Paper, Stationery

_WORDS = Look().words
_IMPRINT, _FOLIO = Imprint("0000-0000-0000-0000", 1), Folio(1, MIDDLE)
_WORKSHEET = Furniture(
    name_line=True, title=_WORDS.maze, instructions=_WORDS.instructions, footer=_IMPRINT
)
_SHARED_PAGE = Furniture(head=_WORDS.mazes, instructions=_WORDS.instructions, folio=_FOLIO)


@lru_cache(maxsize=16)
def worksheet_space(stationery: Stationery) -> Box:
    look = Look().on(stationery.paper)
    return _between_marks(compose(_WORKSHEET, stationery.content, look)[1], look)


@lru_cache(maxsize=16)
def book_space(paper: Paper, content: Box, per_page: int) -> Box:
    look = Look().on(paper)
    if per_page == 1:
        return _between_marks(compose(_WORKSHEET._replace(folio=_FOLIO), content, look)[1], look)
    box = slots.slot_boxes(compose(_SHARED_PAGE, content, look)[1], per_page, 1, look)[0]
    texts, small = (
        slots.SlotTexts("", None, "", _IMPRINT.printed_id),
        slots.shared_look(look, per_page),
    )
    return _between_marks(slots.between_texts(texts, box, small), small)


def between_icons(space: Box, paper: Paper, per_page: int = 1) -> Box:
    """For a theme's entry, whose icons are part of what it is."""
    look = slots.shared_look(Look().on(paper), per_page)
    icons = Icons() if per_page == 1 else Icons().smaller()
    return space.inset(top=icons.extent * look.zoom, bottom=icons.extent * look.zoom)


def aspect(space: Box) -> float:
    """Width to height, and no wider than three to one."""
    return space.width / max(space.height, space.width / 3)


def _between_marks(box: Box, look: Look) -> Box:
    entrance, exit = marks_of(look, Icons())
    return box.inset(top=entrance.depth("top"), bottom=exit.depth("bottom"))
