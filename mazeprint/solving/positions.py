"""The start and the finish as the user gives and marks them: by row and column, or by colour."""

import colorsys
from collections.abc import Container, Sequence

from mazeprint.errors import InputError, MazeprintError, NoRouteError
from mazeprint.frozen.arrays import Ints
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.solving import SolveOptions

ENDS = ("start", "finish")
_MOST_LISTED = 8

Position = tuple[int, int]  # row and column


def asked_ends(options: SolveOptions, rows: int, cols: int) -> dict[str, Position]:
    """The positions of --start and --finish, for those of the two that were given."""
    asked = {"start": options.start, "finish": options.finish}
    ends = {name: values.position(text) for name, text in asked.items() if text}
    for name, (row, col) in ends.items():
        if not (0 <= row < rows and 0 <= col < cols):
            position, last = format_position((row, col)), format_position((rows - 1, cols - 1))
            raise InputError("end_off_maze", name, position=position, last=last)
    if len(set(ends.values())) < len(ends):
        raise InputError("ends_same_place", "finish", position=format_position(ends["start"]))
    return ends


def format_position(position: Position) -> Message:
    return Message("position", row=position[0], col=position[1])


def format_positions(positions: list[Position]) -> Message:
    shown = Message("all_of", items=list(map(format_position, positions[:_MOST_LISTED])))
    more = len(positions) - _MOST_LISTED
    return Message("positions_cut_short", positions=shown, more=more) if more > 0 else shown


def named_ends(route: Ints) -> tuple[Message, Message]:
    return format_position(route[0]), format_position(route[-1])


def missing_ends(known: Container[str]) -> list[str]:
    return [name for name in ENDS if name not in known]


def ends_advice(missing: list[str]) -> Message:
    """The advice to give these ends as options."""
    if len(missing) == 1:
        return Message("ends_give_one", option=missing[0])
    return Message("ends_give_both")


def is_about_ends(error: MazeprintError) -> bool:
    """Whether the error refuses an end that was given, or asks for one."""
    if isinstance(error, InputError):
        return error.field in ENDS or error.code == "picture_no_plain_maze"
    return isinstance(error, NoRouteError)


USUAL_COLORS = {"green", "red"}  # of a start and a finish
_LEAST_SATURATION = 0.15  # anything paler is grey
# Each hue, with the angle in degrees at which it ends.
_HUES = (
    (20, "red"),
    (45, "orange"),
    (70, "yellow"),
    (185, "green"),
    (260, "blue"),
    (330, "purple"),
    (360, "red"),
)


def color_name(channels: Sequence[float]) -> str:
    """The name of an RGB colour's hue, or "grey". The channels may be on any scale."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*channels)
    if saturation < _LEAST_SATURATION:
        return "grey"
    return next(name for last, name in _HUES if 360 * hue <= last)
