"""The start and the finish of a maze of squares: as asked, as marked, or at its gaps."""

import numpy as np

from mazeprint.errors import InputError
from mazeprint.solving.positions import Position, listed
from mazeprint.solving.squares.borders import fills_border
from mazeprint.solving.squares.maze import Squares


def find_ends(squares: Squares, asked: dict[str, Position]) -> tuple[Position, list[Position], str]:
    """The start, the possible finishes, and in words where they came from."""
    given = {
        name: (row * squares.step + squares.step // 2, col * squares.step + squares.step // 2)
        for name, (row, col) in asked.items()
    }
    for name, square in given.items():
        if squares.wall[square]:
            raise InputError(
                f"{listed([asked[name]])} is inside a wall; choose an open square", name
            )
    found = {name: ([square], "as asked") for name, square in given.items()}
    for name, marked in (("start", squares.starts), ("finish", squares.finishes)):
        if marked:
            found.setdefault(name, (list(marked), "as marked"))
    missing = [name for name in ("start", "finish") if name not in found]
    if missing:
        taken = {squares.own_units(square) for some, _ in found.values() for square in some}
        found |= _unmarked_ends(squares, missing, taken)
    (starts, why_start), (finishes, why_finish) = found["start"], found["finish"]
    if len(starts) > 1:
        places = listed([squares.own_units(square) for square in starts])
        raise InputError(f"starts are marked at {places}; choose one with --start", "start")
    return starts[0], finishes, f"{{}} ({why_start}) to {{}} ({why_finish})"


def _unmarked_ends(
    squares: Squares, missing: list[str], taken: set[Position]
) -> dict[str, tuple[list[Position], str]]:
    free = [run for run in squares.gaps if taken.isdisjoint(map(squares.own_units, run))]
    marks = set(squares.oddities)
    middles = [min(marks.intersection(run), default=run[len(run) // 2]) for run in free]
    options = " and ".join(f"--{name}" for name in missing)
    odd = set(map(squares.own_units, marks.difference(*free)))
    if unexplained := sorted(odd - taken):
        cause = f"what stands at {listed(unexplained)} may mark an end; give {options}"
        raise InputError(cause, missing[0])
    if len(middles) == len(missing) and fills_border(squares.wall[squares.frame]):
        return {
            name: ([at], "a gap in the frame") for name, at in zip(missing, middles, strict=True)
        }
    if (
        squares.may_guess
        and not squares.gaps
        and squares.step == 1
        and not squares.wall[squares.frame].all()
    ):
        rows, cols = np.nonzero(~squares.wall[squares.frame])
        top, left = squares.frame[0].start, squares.frame[1].start
        usual = {"start": (0, "the first open square"), "finish": (-1, "the last open square")}
        return {
            name: ([(top + int(rows[at]), left + int(cols[at]))], why)
            for name, (at, why) in usual.items()
            if name in missing
        }
    places = listed([squares.own_units(square) for square in middles])
    seen = f"the edge is open at {places}" if middles else "the frame has no gap for it"
    raise InputError(f"the {missing[0]} is not marked, and {seen}; give {options}", missing[0])
