"""Solving a maze of squares."""

from collections.abc import Callable
from functools import partial

from mazeprint.errors import MazeprintError
from mazeprint.layout.items import Picture
from mazeprint.options.solving import SolveOptions
from mazeprint.solving.positions import asked_ends, listed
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
    rows, cols = (side // squares.step for side in squares.wall.shape)
    asked = asked_ends(options, rows, cols)
    try:
        start, finishes, whence = find_ends(squares, asked)
        route = shortest_route(squares, start, finishes)
    except MazeprintError as error:  # the reading may be what is wrong
        hint = f"{reading}; --wall changes that" if squares.step == 1 else reading
        raise error.with_hint(hint) from None
    positions = route if squares.step == 1 else route[(route % 2).all(axis=1)] // 2
    first, last = (listed([(row, col)]) for row, col in positions[[0, -1]].tolist())
    unit = "squares" if squares.step == 1 else "cells"
    notes = [reading, f"the route has {len(positions):,} {unit}, from {whence.format(first, last)}"]
    figure = partial(redrawing.figure, squares, route, picture is None)
    return Solved(
        positions, notes, figure, partial(redrawing.text, squares.wall, route), backdrop=picture
    )
