"""The space that a level should fill, measured on a page with the usual text.

A user's own words are left out of it, so that a new title never changes the maze.
"""

from functools import lru_cache

from mazeprint.layout.icons import Icons
from mazeprint.layout.items import Box
from mazeprint.layout.look import RIGHT, Look
from mazeprint.layout.maze.marks import marks_of
from mazeprint.layout.page import slots
from mazeprint.layout.page.footer import PageNumber
from mazeprint.layout.page.paper import PageSetup, Paper
from mazeprint.layout.page.text import MazeInfo, PageText, compose

_ROUNDING = 0.92
_WORDS = Look().words
_INFO, _PAGE_NUMBER = MazeInfo("0000-0000-0000-0000", 1), PageNumber(1, RIGHT)
_WORKSHEET = PageText(
    name_line=True, title=_WORDS.maze, instructions=_WORDS.instructions, footer=_INFO
)
_SHARED_PAGE = PageText(
    head=_WORDS.mazes, instructions=_WORDS.instructions, page_number=_PAGE_NUMBER
)


@lru_cache(maxsize=16)
def worksheet_space(setup: PageSetup) -> Box:
    look = Look().on(setup.paper)
    return _between_marks(compose(_WORKSHEET, setup.content, look)[1], look)


@lru_cache(maxsize=16)
def book_space(paper: Paper, content: Box, per_page: int) -> Box:
    look = Look().on(paper)
    if per_page == 1:
        return _between_marks(
            compose(_WORKSHEET._replace(page_number=_PAGE_NUMBER), content, look)[1], look
        )
    box = slots.slot_boxes(compose(_SHARED_PAGE, content, look)[1], per_page, 1, look)[0]
    texts, small = (
        slots.SlotTexts("", None, "", _INFO.printed_id),
        slots.shared_look(look, per_page),
    )
    return _between_marks(slots.between_texts(texts, box, small), small)


def between_icons(space: Box, paper: Paper, per_page: int = 1) -> Box:
    """What is left of a space once a theme's icons stand above and below the maze."""
    if per_page == 1 and paper[1] > paper[0]:
        # Narrower than it could be, so that whole cells, rounded either way, fill its height.
        return Box(0, 0, _ROUNDING * space.width, slots.MAZE_SHARE * paper[1])
    look = slots.shared_look(Look().on(paper), per_page)
    icons = Icons() if per_page == 1 else Icons().smaller()
    return space.inset(top=icons.extent * look.zoom, bottom=icons.extent * look.zoom)


def aspect(space: Box) -> float:
    """Width to height, and no wider than three to one."""
    return space.width / max(space.height, space.width / 3)


def _between_marks(box: Box, look: Look) -> Box:
    entrance, exit = marks_of(look, Icons())
    return box.inset(top=entrance.depth("top"), bottom=exit.depth("bottom"))
