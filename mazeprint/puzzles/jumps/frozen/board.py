"""The puzzle of a recipe: a number for each square, found by local search.

What counts as a fault follows Neller and others, "Rook Jumping Maze Design Considerations".
"""

from itertools import islice

from mazeprint.frozen.build import Carving, NoPuzzleError, checked
from mazeprint.frozen.chance import Purpose, stream
from mazeprint.frozen.moves import NEVER, Moves, backwards, shortest_way, steps_from

SIDES = range(4, 11)  # so that each number is one digit
_CHANGES_TO_A_SQUARE = 100  # before the search gives up
_LENIENT = 30  # one change in so many may add a fault, which gets the search out of a corner
_HOPELESS = 1000  # faults


def with_numbers(plain: Carving) -> tuple[Carving, list[int]]:
    """The board with no walls, and numbers that take at least the `variant` in jumps.

    One number is changed at a time, and the change is kept unless it adds to the faults.
    """
    recipe, start, finish = plain.recipe, plain.entrance.cell, plain.exit.cell
    if plain.grid.rectangle is None or recipe.cols not in SIDES or recipe.rows not in SIDES:
        raise NoPuzzleError
    choices = [landings(cell, recipe.cols, recipe.rows) for cell in range(recipe.cells)]
    rolls = stream(recipe.seed, Purpose.LABEL)
    numbers = [1 + next(rolls) % (len(own) - 1) for own in choices]
    numbers[finish] = 0
    moves = [own[number] for own, number in zip(choices, numbers, strict=True)]
    faults = _faults(moves, start, finish, recipe.variant, _HOPELESS)
    for roll in islice(rolls, _CHANGES_TO_A_SQUARE * recipe.cells):
        if not faults:
            return checked(plain._replace(open=plain.open | True), numbers), numbers
        roll, cell = divmod(roll, recipe.cells)
        roll, is_strict = divmod(roll, _LENIENT)
        if cell != finish and (number := 1 + roll % (len(choices[cell]) - 1)) != numbers[cell]:
            moves[cell], most = choices[cell][number], faults + (not is_strict)
            if (after := _faults(moves, start, finish, recipe.variant, most)) <= most:
                numbers[cell], faults = number, after
            moves[cell] = choices[cell][numbers[cell]]
    raise NoPuzzleError


def landings(cell: int, cols: int, rows: int) -> list[list[int]]:
    """By the number that the square could have, from 0: where a jump from it may land."""
    row, col = divmod(cell, cols)
    spaces = {-cols: row, 1: cols - 1 - col, cols: rows - 1 - row, -1: col}  # by the step that way
    return [
        [cell + number * step for step, space in spaces.items() if 0 < number <= space]
        for number in range(max(spaces.values()) + 1)
    ]


def _faults(moves: Moves, start: int, finish: int, jumps: int, most: int) -> int:
    """The count stops early once it is over the most."""
    steps = steps_from(start, moves)
    length, unreached = steps[finish], steps.count(NEVER)
    if length == NEVER:
        return _HOPELESS + unreached
    faults = unreached + max(0, jumps - length, length - jumps * 9 // 8)
    if faults > most:
        return faults
    sources = backwards(moves)
    steps_left = steps_from(finish, sources)
    route = shortest_way(start, moves, steps_left)
    traps = steps_left.count(NEVER)
    on_other_routes = list(map(int.__add__, steps, steps_left)).count(length) - len(route)
    forced = _too_forced(route, moves) + _too_forced(route[::-1], sources)
    return faults + traps + min(on_other_routes, 2) + 2 * forced


def _too_forced(route: list[int], moves: Moves) -> int:
    """The first square must offer a choice of new ones, and so must three in five of them all."""
    passed, forced = set(), []
    for cell in route[:-1]:
        passed.add(cell)
        forced.append(sum(other not in passed for other in moves[cell]) < 2)
    return forced[0] + max(0, sum(forced) - 2 * len(forced) // 5)
