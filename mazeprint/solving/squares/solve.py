"""Solves a maze of squares: finds its start and finish, and then a shortest route."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from mazeprint.errors import InputError, MazeprintError, NoRouteError
from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.layout.items import Picture
from mazeprint.messages import Message
from mazeprint.options.solving import SolveOptions
from mazeprint.solving.positions import (
    ENDS,
    Position,
    asked_ends,
    ends_advice,
    format_positions,
    missing_ends,
    named_ends,
)
from mazeprint.solving.solved import Solved
from mazeprint.solving.squares import drawing
from mazeprint.solving.squares.grid import Squares, fills_border, square_of_cell


class _End(NamedTuple):
    squares: list[Position]  # a finish may have several, and the nearest is used
    reason: Message


def solve_squares(
    squares: Squares,
    options: SolveOptions,
    reading: Message,
    picture: Callable[[bool], Picture] | None = None,
) -> Solved:
    """Solve the maze. `reading` is the note that says how its walls were told from its floor.

    A `picture`, with one pixel to a square, is shown on the key in place of redrawn walls.
    """
    asked = asked_ends(options, *squares.user_shape)
    try:
        start, finish = _find_ends(squares, asked)
        route = _shortest_route(squares, start.squares[0], finish.squares)
    except MazeprintError as error:  # the reading may be what is wrong
        hint = reading if squares.has_cells else Message("read_wall_can_change", reading=reading)
        raise error.with_hint(hint) from None
    if len(route) == 1:
        raise InputError(
            "ends_same_place", "finish", position=squares.format_squares(start.squares)
        )
    positions = route[(route % 2).all(axis=1)] // 2 if squares.has_cells else route
    first, last = named_ends(positions)
    summary = Message(
        "route_in_cells" if squares.has_cells else "route_in_squares",
        count=len(positions),
        start=first,
        start_reason=start.reason,
        finish=last,
        finish_reason=finish.reason,
    )
    return Solved(
        positions,
        [reading, summary],
        partial(drawing.figure, squares, route, with_walls=picture is None),
        partial(drawing.text, squares.wall, route),
        backdrop=picture,
    )


def _find_ends(squares: Squares, asked: dict[str, Position]) -> tuple[_End, _End]:
    """The start and the finish: as the user asked, or else as marked, or else at the gaps."""
    found = {name: _asked_end(squares, name, position) for name, position in asked.items()}
    for name, marked in zip(ENDS, (squares.starts, squares.finishes), strict=True):
        if marked:
            found.setdefault(name, _End(list(marked), Message("end_as_marked")))
    if missing := missing_ends(found):
        taken = {squares.to_user(square) for end in found.values() for square in end.squares}
        found |= _unmarked_ends(squares, missing, taken)
    if len(starts := found["start"].squares) > 1:
        raise InputError("ends_several_starts", "start", positions=squares.format_squares(starts))
    return found["start"], found["finish"]


def _asked_end(squares: Squares, name: str, position: Position) -> _End:
    square = square_of_cell(*position) if squares.has_cells else position
    if squares.wall[square]:
        raise InputError("end_in_wall_square", name, position=format_positions([position]))
    return _End([square], Message("end_as_asked"))


def _unmarked_ends(squares: Squares, missing: list[str], taken: set[Position]) -> dict[str, _End]:
    """The `missing` ends. `taken` has the other end's positions, as the user counts them."""
    free_gaps = [gap for gap in squares.gaps if taken.isdisjoint(map(squares.to_user, gap))]
    marks = set(squares.unknown_marks)
    outside_gaps = set(map(squares.to_user, marks.difference(*free_gaps)))
    field, cure = missing[0], ends_advice(missing)
    if unexplained := sorted(outside_gaps - taken):
        raise InputError(
            "ends_unknown_marks", field, positions=format_positions(unexplained), cure=cure
        )

    # A gap is entered at its mark, or in the middle if it has none.
    entries = [min(marks.intersection(gap), default=gap[len(gap) // 2]) for gap in free_gaps]
    framed = squares.wall[squares.frame]
    if len(entries) == len(missing) and fills_border(framed):
        ends = (_End([square], Message("end_at_gap")) for square in entries)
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
        positions=squares.format_squares(entries),
        cure=cure,
    )


def _first_and_last_open(squares: Squares) -> dict[str, _End]:
    rows, cols = np.nonzero(~squares.wall[squares.frame])
    top, left = (span.start for span in squares.frame)
    first, last = ((top + int(rows[at]), left + int(cols[at])) for at in (0, -1))
    return {
        "start": _End([first], Message("end_at_first_square")),
        "finish": _End([last], Message("end_at_last_square")),
    }


def _shortest_route(squares: Squares, start: Position, finishes: list[Position]) -> Ints:
    """Every square on a shortest route to the nearest finish."""
    walkable = np.zeros_like(squares.wall)
    walkable[squares.frame] = True
    if not all(walkable[end] for end in (start, *finishes)):
        walkable[:] = True  # the user starts in the margin, so it is part of the maze
    walkable = np.pad(walkable & ~squares.wall, 1)
    width = walkable.shape[1]
    source, *goals = ((row + 1) * width + col + 1 for row, col in (start, *finishes))
    order, came_from = breadth_first_order(_step_graph(walkable), source)
    reached = order[np.isin(order, goals)]
    if not len(reached):
        raise NoRouteError(
            "no_route_in_grid",
            start=squares.format_squares([start]),
            finish=squares.format_squares(finishes),
        )
    backwards, behind = [int(reached[0])], came_from.data
    while backwards[-1] != source:
        backwards.append(behind[backwards[-1]])
    padded = np.column_stack(np.divmod(backwards[::-1], width))
    return np.asarray(padded - 1)


def _step_graph(walkable: Flags) -> csr_array:
    """The graph of steps. To save memory every square has four, and a blocked one is a loop."""
    size, width = walkable.size, walkable.shape[1]
    leads_to = np.empty((size, 4), np.int32)
    for way, step in enumerate((-width, -1, 1, width)):
        leads_to[:, way] = np.arange(size, dtype=np.int32)
        is_open = np.roll(walkable.ravel(), -step) & walkable.ravel()
        np.add(leads_to[:, way], step, out=leads_to[:, way], where=is_open)
    firsts = np.arange(0, 4 * size + 1, 4, dtype=np.int32)
    lengths = np.broadcast_to(1.0, 4 * size)  # takes no memory
    return csr_array((lengths, leads_to.ravel(), firsts), (size, size))
