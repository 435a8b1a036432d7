"""Indentation, spacing and blank lines never change the route of a typed maze."""

from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

import mazeprint
from tests.solving.test_typed_mazes import CELL_TABLE, DRAWINGS, FORMS, GRID, ROUTE, route, typed

TEXTS = {
    **{name: (text, {}) for name, text in (FORMS | DRAWINGS).items() if isinstance(text, str)},
    "posts": ("+  +--+--+\n|     |  |\n+--+  +  +\n|        |\n+--+--+  +", {}),
    "marks outside": (" END\n+  +--+\n|     |\n+--+  +\n   Start", {}),
    "gaps at the sides": ("#####\n  # #\n# # #\n#    \n#####", {}),
    "pacman": ("%%%%%\n%. P%\n%%%%%", {}),
    "hexadecimal": ("D13\nD6E\n2,1\n0,1", {}),
    "cell table": (CELL_TABLE, {"start": "1,0", "finish": "0,0"}),
    "no frame": ("S.#.\n#.#E\n#...", {}),
}
INDENTS = ["", " ", "  ", "   ", "    ", " " * 7, "\t", "\t\t", "\u00a0"]
SPACINGS = ["", " ", "  ", "   ", "\t", "\t\t", ", "]


def laid_out(lines, indent, random):
    blank, end = random.choice(["", " ", indent]), random.choice(["\n", "\r\n"])
    trailing, chance = random.choice([0, 0, 1, 3]), random.choice([0, 0.3, 1])
    spread = []
    for line in lines:
        spread += [blank] * (random.random() < chance) * random.choice([1, 1, 6])
        spread.append(indent + line + " " * random.choice([trailing, random.randint(0, trailing)]))
    return end.join(spread) + random.choice(["", end, end * 2 + blank])


@pytest.mark.parametrize("name", TEXTS)
def test_every_form_however_it_is_laid_out(name):
    text, ends = TEXTS[name]
    expected, random = route(text, **ends), Random(name)
    for indent in INDENTS * 3:
        changed = laid_out(text.splitlines(), indent, random)
        assert route(changed, **ends) == expected, changed


@cache
def grid_of(seed):
    """A maze's squares, with 2 at its start and 3 at its finish, and its route through them."""
    maze = mazeprint.generate(size=(3 + seed % 4, 2 + seed % 3), seed=seed, algorithm="wilson")
    squares = 2 * np.array(maze.cells).astype(int)[:, ::-1] + 1
    grid = np.ones(squares.max(axis=0) + 2, int)
    grid[tuple(squares.T)] = grid[tuple(squares[maze.passages].sum(axis=1).T // 2)] = 0
    way = squares[maze.route]
    grid[tuple(way[0])], grid[tuple(way[-1])] = 2, 3
    return grid, np.insert(way, range(1, len(way)), (way[1:] + way[:-1]) // 2, axis=0).tolist()


@pytest.mark.parametrize("signs", [".#SF", " #SF", "01SE", "oXse", "⬜⬛SE", " █AB"])
def test_squares_at_any_even_spacing(signs):
    random = Random(signs)
    for between, indent in product(SPACINGS, INDENTS):
        grid, expected = grid_of(random.randrange(100))
        lines = [between.join(signs[square] for square in row) for row in grid]
        text = laid_out(lines, indent, random)
        assert route(text) == expected, text


@pytest.mark.parametrize("signs", [".#SF", "01SE"])
def test_any_spacing_at_all_where_the_floor_has_a_sign(signs):
    random = Random(signs)
    for grid, expected in map(grid_of, range(60)):
        text = "\n".join(
            "".join(" " * random.randint(0, 3) + signs[square] for square in row) for row in grid
        )
        assert route(text) == expected, text


@pytest.mark.parametrize("name", ["spaced hashes", "dots", "gaps at the sides", "posts", "boxes"])
@pytest.mark.parametrize("indent", [1, 3, 4])
def test_a_first_line_that_lost_its_indent(name, indent):
    text, _ = TEXTS[name]
    assert route(text.replace("\n", "\n" + " " * indent)) == route(text)


def test_a_row_of_digits_in_groups_is_no_size():
    assert route("1 11 11\n1S 0E1\n10001\n1 0 0 0 1\n111 1 1") == [[1, 1], [1, 2], [1, 3]]


def test_spaced_rows_in_a_program():
    spaced = [" ".join(row) for row in typed("#", " ").splitlines()]
    assert route(spaced) == route(f"maze = {spaced}") == ROUTE


def test_squares_that_are_two_characters_wide():
    positions = route(typed("##", "  ", " "))
    assert all(GRID[row][col // 2] == "." for row, col in positions)
    assert (positions[0][0], positions[-1][0]) == (0, 4)


@pytest.mark.parametrize(
    "text",
    [
        "# # #  # #\n# S #   E #\n#        #\n# # #  # #",
        "#####\n #S# #\n  #   #\n   ###E#",
        "# # # #\n# S .\n# # E #\n# # # #",
    ],
    ids=["uneven", "indented differently", "a square is missing"],
)
def test_what_is_out_of_line_is_refused(text):
    with pytest.raises(mazeprint.InputError, match="ragged"):
        route(text)
