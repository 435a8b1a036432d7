"""Solving a maze of squares."""

from collections.abc import Callable
from functools import partial

from mazeprint.errors import MazeprintError
from mazeprint.layout.items import Picture
from mazeprint.messages import Message
from mazeprint.options.solving import SolveOptions
from mazeprint.solving.positions import asked_ends, named_ends
from mazeprint.solving.solved import Solved
from mazeprint.solving.squares import redrawing
from mazeprint.solving.squares.ends import find_ends
from mazeprint.solving.squares.maze import Squares
from mazeprint.solving.squares.route import shortest_route


def solve_squares(
    squares: Squares,
    options: SolveOptions,
    reading: Message,
    picture: Callable[[bool], Picture] | None = None,
) -> Solved:
    """With a `picture`, one pixel to a square, that is shown in place of redrawn walls."""
    asked = asked_ends(options, *squares.counted_shape)
    try:
        start, finish = find_ends(squares, asked)
        route = shortest_route(squares, start.squares[0], finish.squares)
    except MazeprintError as error:  # the reading may be what is wrong
        hint = reading if squares.has_cells else Message("read_wall_can_change", reading=reading)
        raise error.with_hint(hint) from None
    positions = route[(route % 2).all(axis=1)] // 2 if squares.has_cells else route
    first, last = named_ends(positions)
    summary = Message(
        "route_in_cells" if squares.has_cells else "route_in_squares",
        count=len(positions),
        start=first,
        start_reason=start.why,
        finish=last,
        finish_reason=finish.why,
    )
    return Solved(
        positions,
        [reading, summary],
        partial(redrawing.figure, squares, route, with_walls=picture is None),
        partial(redrawing.text, squares.wall, route),
        backdrop=picture,
    )
