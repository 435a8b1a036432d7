"""Positions as the user gives them and is told them: a row and a column."""

from collections.abc import Container

from mazeprint.errors import InputError, MazeprintError
from mazeprint.frozen.arrays import Ints
from mazeprint.options import values
from mazeprint.options.solving import SolveOptions

ENDS = ("start", "finish")
IN_PIXELS = "in pixels, down and then across"
_MOST_LISTED = 8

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
    shown = " and ".join(f"{row},{col}" for row, col in positions[:_MOST_LISTED])
    more = len(positions) - _MOST_LISTED
    return f"{shown} and {more} more" if more > 0 else shown


def named_ends(route: Ints) -> tuple[str, str]:
    start, finish = (listed([(row, col)]) for row, col in route[[0, -1]].tolist())
    return start, finish


def missing_ends(known: Container[str]) -> list[str]:
    return [name for name in ENDS if name not in known]


def as_flags(names: list[str]) -> str:
    return " and ".join(f"--{name}" for name in names)


def is_about_ends(error: MazeprintError) -> bool:
    """Whether it refuses an end that was given, or asks for one."""
    field = error.field if isinstance(error, InputError) else None
    return field in ENDS or any(as_flags([name]) in error.args[0] for name in ENDS)


def asking_for(missing: list[str], cause: str) -> InputError:
    return InputError(f"{cause}; give {as_flags(missing)}", missing[0])
