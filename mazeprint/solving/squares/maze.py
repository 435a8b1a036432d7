"""A maze of open and walled squares: its frame and the gaps in that."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, bounding_box
from mazeprint.solving.positions import Position
from mazeprint.solving.squares.borders import border_gaps, fills_border

MAX_SIDE = 5000  # squares


@dataclass(frozen=True, eq=False)
class Squares:
    wall: Flags
    starts: tuple[Position, ...] = ()  # as marked in the maze
    finishes: tuple[Position, ...] = ()
    oddities: tuple[Position, ...] = ()  # rare values, which may be marks that we do not know
    step: int = 1  # 2 in a drawing, whose cells are the squares at odd rows and columns
    may_guess: bool = True  # that a closed maze runs from its first open square to its last

    @cached_property
    def frame(self) -> tuple[slice, slice]:
        """The part inside any blank margin, which a route must not use to go round the maze."""
        if all(np.count_nonzero(self.wall.any(axis=axis)) > 2 for axis in (0, 1)):
            box = bounding_box(self.wall)
            if fills_border(self.wall[box]):
                return box
        return slice(0, self.wall.shape[0]), slice(0, self.wall.shape[1])

    @cached_property
    def gaps(self) -> list[list[Position]]:
        """Runs of open squares in the frame; those at the top and left first."""
        rows, cols = self.frame
        runs = [
            [(row + rows.start, col + cols.start) for row, col in run]
            for run in border_gaps(self.wall[self.frame])
        ]
        return sorted(runs, key=lambda run: (self.side_of(run[0]) not in ("top", "left"), min(run)))

    def side_of(self, square: Position) -> str | None:
        rows, cols = self.frame
        lines = {
            "top": rows.start,
            "bottom": rows.stop - 1,
            "left": cols.start,
            "right": cols.stop - 1,
        }
        return next((s for s, at in lines.items() if square[s in ("left", "right")] == at), None)

    def own_units(self, square: Position) -> Position:
        """A square as the user counts it. A gap in a drawing counts as the cell behind it."""
        rows, cols = (side - self.step for side in self.wall.shape)
        return min(square[0], rows) // self.step, min(square[1], cols) // self.step


def check_size(*lengths: int) -> None:
    """Of a maze's rows or columns. They may be low estimates, made before it has been read."""
    if max(lengths) > MAX_SIDE:
        raise InputError(
            f"the maze is over the limit of {MAX_SIDE:,} squares a side; solve a part of it"
        )
