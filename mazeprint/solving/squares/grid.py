"""A maze of open and walled squares, with its frame and the gaps in that frame."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, bounding_box
from mazeprint.messages import Message
from mazeprint.solving.positions import Position, format_positions

MAX_SIDE = 5000  # squares

_MOST_GAPS = 8
_MOST_OPEN = 0.26  # of the border; two gaps are a quarter of the smallest maze's


@dataclass(frozen=True, eq=False)
class Squares:
    wall: Flags
    starts: tuple[Position, ...] = ()  # as marked in the maze
    finishes: tuple[Position, ...] = ()
    unknown_marks: tuple[Position, ...] = ()  # rare values, which may be marks that we do not know
    has_cells: bool = False  # the user counts only the squares at odd rows and columns
    may_guess: bool = True  # a closed maze may run from its first open square to its last

    @cached_property
    def frame(self) -> tuple[slice, slice]:
        """The rows and columns inside any blank margin, which the route must not use."""
        if all(np.count_nonzero(self.wall.any(axis=axis)) > 2 for axis in (0, 1)):
            box = bounding_box(self.wall)
            if fills_border(self.wall[box]):
                return box
        return slice(0, self.wall.shape[0]), slice(0, self.wall.shape[1])

    @cached_property
    def gaps(self) -> list[list[Position]]:
        """The runs of open squares in the frame, with those at the top and left first."""
        rows, cols = self.frame
        runs = [
            [(row + rows.start, col + cols.start) for row, col in run]
            for run in border_gaps(self.wall[self.frame])
        ]
        return sorted(runs, key=lambda run: (not self._is_top_or_left(run[0]), min(run)))

    def _is_top_or_left(self, square: Position) -> bool:
        (row, col), (rows, cols) = square, self.frame
        return bool(row == rows.start or (col == cols.start and row != rows.stop - 1))

    @property
    def user_shape(self) -> tuple[int, int]:
        """The numbers of rows and columns, as the user counts them."""
        rows, cols = self.wall.shape
        return (rows // 2, cols // 2) if self.has_cells else (rows, cols)

    def to_user(self, square: Position) -> Position:
        """The square's position as the user counts it. A gap counts as the cell behind it."""
        if not self.has_cells:
            return square
        rows, cols = self.user_shape
        return min(square[0] // 2, rows - 1), min(square[1] // 2, cols - 1)

    def format_squares(self, some: Iterable[Position]) -> Message:
        return format_positions([self.to_user(square) for square in some])


def square_of_cell(row: int, col: int) -> Position:
    return 2 * row + 1, 2 * col + 1


def bare_posts(rows: int, cols: int) -> Flags:
    """The squares for a maze of so many cells, with wall only at the cells' corners."""
    wall = np.zeros((2 * rows + 1, 2 * cols + 1), bool)
    wall[::2, ::2] = True
    return wall


def check_size(*lengths: int) -> None:
    """Refuse a maze with too many rows or columns. Readers call this early, with low estimates."""
    if max(lengths) > MAX_SIDE:
        raise InputError("grid_too_large", limit=MAX_SIDE)


def fills_border(wall: Flags) -> bool:
    """Whether the array's outermost ring is all wall, except for a few gaps."""
    gaps = border_gaps(wall)
    return len(gaps) <= _MOST_GAPS and sum(map(len, gaps)) <= _MOST_OPEN * len(_border(*wall.shape))


def border_gaps(wall: Flags) -> list[list[Position]]:
    """The runs of open squares in the array's outermost ring."""
    runs: list[list[Position]] = [[]]
    for square in _border(*wall.shape):
        if wall[square]:
            runs.append([])
        else:
            runs[-1].append(square)
    if len(runs) > 1:  # the border is a ring
        runs[0] = runs.pop() + runs[0]
    return [run for run in runs if run]


def _border(rows: int, cols: int) -> list[Position]:
    """The positions of the outermost ring, clockwise from the top left."""
    around = [(0, col) for col in range(cols)] + [(row, cols - 1) for row in range(rows)]
    around += [(rows - 1 - row, cols - 1 - col) for row, col in around]
    return list(dict.fromkeys(around))
