"""What every reader of mazes gives back."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.layout.items import Imported, Picture
from mazeprint.layout.maze.figure import Figure
from mazeprint.options import values
from mazeprint.options.solving import SolveOptions

IS_A_LESSON = "this is a lesson, whose way follows from its rule; use key with its ID"
HAS_ROUTE = "the route is drawn already"
MAX_SIDE = 5000  # squares

Position = tuple[int, int]  # row and column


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

    def after(self, notes: Iterable[str]) -> "Solved":
        return self._replace(notes=[*notes, *self.notes])


def asked_ends(options: SolveOptions, rows: int, cols: int) -> dict[str, Position]:
    """The start and the finish, as far as the user gave them."""
    asked = {"start": options.start, "finish": options.finish}
    ends = {name: values.position(text) for name, text in asked.items() if text}
    for name, (row, col) in ends.items():
        if not (0 <= row < rows and 0 <= col < cols):
            cause = f"{row},{col} is off the maze, which runs from 0,0 to {rows - 1},{cols - 1}"
            raise InputError(f"{cause}; give the row first", name)
    return ends


def listed(positions: list[Position]) -> str:
    shown = " and ".join(f"{row},{col}" for row, col in positions[:8])
    return f"{shown} and {len(positions) - 8} more" if len(positions) > 8 else shown


def check_size(*lengths: int) -> None:
    """Of a maze's rows or columns. They may be low estimates, made before it has been read."""
    if max(lengths) > MAX_SIDE:
        raise InputError(
            f"the maze is over the limit of {MAX_SIDE:,} squares a side; solve a part of it"
        )


def one_thread(lines: list[Floats]) -> Floats:
    """The routes of several mazes, with the pen lifted between them."""
    return np.vstack([part for line in lines for part in (np.full((1, 2), np.nan), line)][1:])
