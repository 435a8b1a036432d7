"""The result that every reader of mazes returns."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.layout.items import Imported, Picture
from mazeprint.layout.maze.figure import Figure
from mazeprint.messages import Message

HAS_ROUTE = Message("route_already_drawn")


def _no_text(_with_route: bool) -> bytes:
    raise InputError("solved_no_txt", "format")


class Solved(NamedTuple):
    positions: Ints | Floats  # rows and columns, from start to finish
    notes: list[Message]  # how the maze was read
    figure: Callable[[], Figure]  # called only if a page is wanted
    text: Callable[[bool], bytes] = _no_text  # the maze as text; True adds the route
    style: str = "walls"  # of the figure
    backdrop: Callable[[bool], Picture] | None = None  # the original picture; True makes it grey
    is_page: bool = False  # the backdrop is a whole page, with a title and margins of its own
    original: Imported | None = None  # that page, if it came from a PDF
    warnings: tuple[Message, ...] = ()  # notes that are shown even for one page among many

    @property
    def page(self) -> int:
        return self.original.index + 1 if self.original else 1


def joined_routes(lines: list[Floats]) -> Floats:
    """The routes of several mazes as one line, with a row of NaN where the pen lifts."""
    pen_up = np.full((1, 2), np.nan)
    return np.vstack([part for line in lines for part in (pen_up, line)])[1:]
