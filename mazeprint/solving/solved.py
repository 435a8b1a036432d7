"""What every reader of mazes gives back."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.layout.items import Imported, Picture
from mazeprint.layout.maze.figure import Figure

NO_MAZE = (
    "no maze was found in the picture; if it has an ID at its foot, give that to mazeprint key. "
    "Otherwise show its walls clearly, or crop it to the maze"
)
IS_A_LESSON = "this is a lesson, whose way follows from its rule; use key with its ID"
HAS_ROUTE = "the route is drawn already"


def _no_text(_with_route: bool) -> bytes:
    raise InputError("this maze cannot be written as txt; use pdf, svg, png or json", "format")


class Solved(NamedTuple):
    positions: Ints | Floats  # rows and columns, from start to finish
    notes: list[str]  # how the maze was read
    figure: Callable[[], Figure]  # drawn only if a page is wanted
    text: Callable[[bool], bytes] = _no_text  # with the route, or without
    style: str = "walls"  # of the figure
    backdrop: Callable[[bool], Picture] | None = None  # what it is drawn over; in grey, or not
    is_page: bool = False  # the backdrop is a whole page, with a title and margins of its own
    original: Imported | None = None  # that page, if it is a PDF's
    warnings: tuple[str, ...] = ()  # notes that must be read, even of one page among many

    @property
    def page(self) -> int:
        return self.original.index + 1 if self.original else 1


def joined_routes(lines: list[Floats]) -> Floats:
    """The routes of several mazes, with the pen lifted between them."""
    pen_up = np.full((1, 2), np.nan)
    return np.vstack([part for line in lines for part in (pen_up, line)])[1:]
