"""Positions as the user gives them and is told them: a row and a column."""

from mazeprint.errors import InputError
from mazeprint.options import values
from mazeprint.options.solving import SolveOptions

Position = tuple[int, int]  # row and column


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
