"""The start and the finish of a maze of squares: as asked, as marked, or at its gaps."""

from typing import NamedTuple

import numpy as np

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.solving.positions import ENDS, Position, asking_for, listed, missing_ends
from mazeprint.solving.squares.borders import fills_border
from mazeprint.solving.squares.maze import Squares, square_of_cell


class SquareEnd(NamedTuple):
    squares: list[Position]  # a start has one, and of a finish's the nearest is taken
    why: Message


def find_ends(squares: Squares, asked: dict[str, Position]) -> tuple[SquareEnd, SquareEnd]:
    found = {name: _asked_end(squares, name, position) for name, position in asked.items()}
    for name, marked in zip(ENDS, (squares.starts, squares.finishes), strict=True):
        if marked:
            found.setdefault(name, SquareEnd(list(marked), Message("end_as_marked")))
    if missing := missing_ends(found):
        taken = {squares.counted(square) for end in found.values() for square in end.squares}
        found |= _unmarked_ends(squares, missing, taken)
    if len(starts := found["start"].squares) > 1:
        raise InputError("ends_several_starts", "start", positions=squares.named(starts))
    return found["start"], found["finish"]


def _asked_end(squares: Squares, name: str, position: Position) -> SquareEnd:
    square = square_of_cell(*position) if squares.has_cells else position
    if squares.wall[square]:
        raise InputError("end_in_wall_square", name, position=listed([position]))
    return SquareEnd([square], Message("end_as_asked"))


def _unmarked_ends(
    squares: Squares, missing: list[str], taken: set[Position]
) -> dict[str, SquareEnd]:
    """`taken` has the positions of the other end, as the user counts them."""
    free_gaps = [gap for gap in squares.gaps if taken.isdisjoint(map(squares.counted, gap))]
    oddities = set(squares.oddities)
    outside_gaps = set(map(squares.counted, oddities.difference(*free_gaps)))
    field, cure = missing[0], asking_for(missing)
    if unexplained := sorted(outside_gaps - taken):
        raise InputError("ends_unknown_marks", field, positions=listed(unexplained), cure=cure)

    # An oddity in a gap is its mark. A gap with none is entered in the middle.
    entries = [min(oddities.intersection(gap), default=gap[len(gap) // 2]) for gap in free_gaps]
    framed = squares.wall[squares.frame]
    if len(entries) == len(missing) and fills_border(framed):
        ends = (SquareEnd([square], Message("end_at_gap")) for square in entries)
        return dict(zip(missing, ends, strict=True))
    if squares.may_guess and not squares.gaps and not squares.has_cells and not framed.all():
        guessed = _first_and_last_open(squares)
        return {name: guessed[name] for name in missing}
    if not entries:
        raise InputError(
            "start_unmarked_no_gap" if field == "start" else "finish_unmarked_no_gap",
            field,
            cure=cure,
        )
    raise InputError(
        "start_unmarked_open_edge" if field == "start" else "finish_unmarked_open_edge",
        field,
        positions=squares.named(entries),
        cure=cure,
    )


def _first_and_last_open(squares: Squares) -> dict[str, SquareEnd]:
    rows, cols = np.nonzero(~squares.wall[squares.frame])
    top, left = (span.start for span in squares.frame)
    first, last = ((top + int(rows[at]), left + int(cols[at])) for at in (0, -1))
    return {
        "start": SquareEnd([first], Message("end_at_first_square")),
        "finish": SquareEnd([last], Message("end_at_last_square")),
    }
