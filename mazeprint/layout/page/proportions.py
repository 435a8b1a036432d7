"""The space that a level should fill, measured on a page with the usual text.

A user's own words are left out of it, so that a new title never changes the maze.
"""

from functools import lru_cache
from typing import NamedTuple

from mazeprint.boxes import Box
from mazeprint.layout.icons import Icons
from mazeprint.layout.look import RIGHT, Look
from mazeprint.layout.maze.marks import marks_of
from mazeprint.layout.page import slots
from mazeprint.layout.page.footer import PageNumber
from mazeprint.layout.page.paper import Paper
from mazeprint.layout.page.text import MazeInfo, PageText, compose
from mazeprint.units import PAPERS

_ROUNDING = 0.92
_WIDE = 1.15  # times its height: a sheet that is more than square
_WORDS = Look().words
_INFO, _PAGE_NUMBER = MazeInfo("0000-0000-0000-0000", 1), PageNumber(1, RIGHT)
_OWN_PAGE = PageText(
    name_line=True, title=_WORDS.maze, instructions=_WORDS.instructions, footer=_INFO
)
_SHARED_PAGE = PageText(
    head=_WORDS.mazes, instructions=_WORDS.instructions, page_number=_PAGE_NUMBER
)


class Place(NamedTuple):
    """Where a maze is to be printed."""

    paper: Paper = PAPERS["a4"]
    content: Box = Box(0, 0, *PAPERS["a4"])  # within the margins
    large_print: bool = False
    per_page: int = 1
    has_icons: bool = False  # a theme's, outside the maze
    may_turn: bool = False  # a single sheet, that was not asked for either way round

    def turned(self) -> "Place":
        left, top, right, bottom = self.content
        return self._replace(paper=self.paper[::-1], content=Box(top, left, bottom, right))

    @property
    def is_wide(self) -> bool:
        return self.per_page == 1 and self.paper[0] > _WIDE * self.paper[1]


@lru_cache(maxsize=16)
def space_in(place: Place, sideways: bool = False) -> Box:
    """What the text, the marks and the icons leave. They are beside a maze crossed `sideways`."""
    look = Look(large_print=place.large_print).on(place.paper)
    if place.per_page == 1:
        box = compose(_OWN_PAGE, place.content, look)[1]
    else:
        box = compose(_SHARED_PAGE, place.content, look)[1]
        box = slots.slot_boxes(box, place.per_page, 1, look)[0]
        look = slots.shared_look(look, place.per_page)
        box = slots.between_texts(slots.SlotTexts("", None, "", _INFO.printed_id), box, look)
    sides = ("left", "right") if sideways else ("top", "bottom")
    icon = (Icons() if place.per_page == 1 else Icons().smaller()).extent * look.zoom
    marks = zip(sides, marks_of(look, Icons()), strict=True)
    space = box.inset(**{side: mark.depth(side) + icon * place.has_icons for side, mark in marks})
    is_upright = place.per_page == 1 and place.paper[1] > place.paper[0]
    if place.has_icons and is_upright and not place.large_print:  # where icons give way
        # Narrower than it could be, so that whole cells, rounded either way, fill its height.
        return Box(0, 0, _ROUNDING * space.width, slots.MAZE_SHARE * place.paper[1])
    return space


def aspect(space: Box) -> float:
    """Width to height, and no wider than three to one."""
    return space.width / max(space.height, space.width / 3)
