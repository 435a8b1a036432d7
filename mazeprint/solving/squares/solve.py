"""Solving a maze of squares."""

from collections.abc import Callable
from functools import partial

from mazeprint.errors import MazeprintError
from mazeprint.layout.items import Picture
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
    reading: str,
    picture: Callable[[bool], Picture] | None = None,
) -> Solved:
    """With a `picture`, one pixel to a square, that is shown in place of redrawn walls."""
    asked = asked_ends(options, *squares.counted_shape)
    try:
        start, finish = find_ends(squares, asked)
        route = shortest_route(squares, start.squares[0], finish.squares)
    except MazeprintError as error:  # the reading may be what is wrong
        hint = reading if squares.has_cells else f"{reading}; --wall changes that"
        raise error.with_hint(hint) from None
    positions, unit = route, "square"
    if squares.has_cells:
        is_cell = (route % 2).all(axis=1)
        positions, unit = route[is_cell] // 2, "cell"
    length = f"{len(positions):,} {unit}" + ("s" if len(positions) > 1 else "")
    first, last = named_ends(positions)
    between = f"from {first} ({start.why}) to {last} ({finish.why})"
    return Solved(
        positions,
        [reading, f"the route has {length}, {between}"],
        partial(redrawing.figure, squares, route, with_walls=picture is None),
        partial(redrawing.text, squares.wall, route),
        backdrop=picture,
    )
