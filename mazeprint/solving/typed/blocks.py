"""Decides which values of a block grid are walls, and which mark the ends."""

import numpy as np
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, bounding_box
from mazeprint.messages import Message
from mazeprint.solving.positions import Position
from mazeprint.solving.squares.grid import Squares, border_gaps, fills_border
from mazeprint.solving.typed.tables import BLANK, FINISH_MARKS, MARKS, OPEN_VALUES, Table, value_of

_RARE = 2  # a value that is used no more often may mark an end
_MOST_WALL_VALUES = 4
_MOST_TO_CHOOSE_FROM = 10  # values; text with more is no grid


def read_blocks(table: Table, asked_wall: str | None) -> tuple[Squares, Message]:
    """The maze, and a note that says which values were read as wall."""
    has_pacman = "P" in table.values and "%" in table.values
    table = _with_pacman_marks(table) if has_pacman else table
    counts = _counts(table)
    walls, reading = (
        _found_walls(table, counts) if asked_wall is None else _asked_walls(asked_wall, counts)
    )

    def marked(marks: tuple[str, ...]) -> tuple[Position, ...]:
        places = np.argwhere(table.where(mark for mark in marks if mark not in walls))
        return tuple((row, col) for row, col in places.tolist())

    floors = [value for value in counts if value not in (*walls, *MARKS)]
    floors.sort(key=lambda value: (counts[value], value in OPEN_VALUES))  # the usual one last
    rare = tuple(
        value for value in floors[:-1] if counts[value] <= _RARE and value not in OPEN_VALUES
    )
    starts = marked(("S",)) or marked(("A",))
    may_guess = not (has_pacman or table.may_name_ends)
    squares = Squares(
        table.where(walls), starts, marked(FINISH_MARKS), marked(rare), may_guess=may_guess
    )
    return squares, reading


def _with_pacman_marks(table: Table) -> Table:
    """The table with Pac-Man's letters replaced by ours.

    P is the start, and a lone dot is the finish. Among dots, G is a ghost and O is a pill.
    """
    dots = np.count_nonzero(table.where(["."]))
    meanings = {"P": "S", ".": "E" if dots == 1 else BLANK}
    meanings |= {"G": BLANK, "O": BLANK} if dots and BLANK in table.values else {}
    meant = [meanings.get(value, value) for value in table.values]
    values = list(dict.fromkeys(meant))
    codes = np.array([values.index(value) for value in meant], np.uint8)[table.codes]
    return table._replace(values=values, codes=codes)


def _counts(table: Table) -> dict[str, int]:
    """How often each value occurs, for those that do."""
    counts = {
        value: int(np.count_nonzero(table.codes == code)) for code, value in enumerate(table.values)
    }
    return {value: times for value, times in counts.items() if times}


def _asked_walls(asked: str, counts: dict[str, int]) -> tuple[list[str], Message]:
    typed = [asked] if len(asked) == 1 else asked.split(",")
    walls = list(map(value_of, typed))
    if missing := [value for value in walls if value not in counts]:
        raise InputError(
            "grid_wall_not_found",
            "wall",
            missing=_format_values(missing),
            present=_format_values(list(counts)),
        )
    return walls, Message("read_walls_as_asked", walls=_format_values(walls))


def _found_walls(table: Table, counts: dict[str, int]) -> tuple[list[str], Message]:
    usual = [value for value in counts if value in OPEN_VALUES]
    others = [value for value in counts if value not in (*OPEN_VALUES, *MARKS)]
    framing = [v for v in counts if v not in (BLANK, ".", "·") and fills_border(table.where([v]))]
    if len(counts) < 2 and not usual:
        raise InputError("grid_all_alike")
    if framing:
        # A short value used once or twice is a code for an end. Any other may be wall or floor.
        unclear = [v for v in others if v not in framing and (counts[v] > _RARE or len(v) > 2)]
        floors = len(unclear) + any(value not in framing for value in usual)
        if floors <= 1 and not (framing == ["0"] and _could_be_floor(table.where(["0"]))):
            return framing, Message("read_walls_from_border", walls=_format_values(framing))
    elif usual and not others:
        return [], Message("read_only_floor", floor=_format_values(usual))
    elif usual and len(others) <= _MOST_WALL_VALUES:
        return others, Message(
            "read_walls_and_floor", walls=_format_values(others), floor=_format_values(usual)
        )
    if len(counts) > _MOST_TO_CHOOSE_FROM:
        raise InputError("grid_too_many_values")
    possible = [value for value in counts if value not in MARKS or counts[value] > _RARE]
    choices = _format_values(possible or list(counts), as_choices=True)
    raise InputError("grid_wall_unclear", "wall", choices=choices)


def _could_be_floor(zero: Flags) -> bool:
    """Whether zeros that fill the border may be a margin, or a field with scattered obstacles."""
    rest = ~zero
    pieces, count = ndimage.label(rest)
    is_scattered = count > 2 and 2 * np.bincount(pieces[rest]).max() < rest.sum()
    if rest.mean() < 0.2 or is_scattered:
        return True
    if border_gaps(zero) or not count:
        return False
    inner = rest[bounding_box(rest)]
    corners = inner[[0, 0, -1, -1], [0, -1, 0, -1]].all()
    return bool(
        corners and min(inner.shape) > 3 and len(border_gaps(inner)) == 2 and fills_border(inner)
    )


def _format_values(values: list[str], as_choices: bool = False) -> Message:
    names = [Message("grid_value", square=one) if one else Message("grid_blank") for one in values]
    return Message("one_of" if as_choices else "all_of", items=names)
