import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazeprint
from tests.ink import BLUE, inks, pieces, raster, touch

GRID = ["#.#####", "#...#.#", "###.#.#", "#.....#", "#####.#"]
ROUTE = [[0, 1], [1, 1], [1, 2], [1, 3], [2, 3], [3, 3], [3, 4], [3, 5], [4, 5]]

CELL_TABLE = (
    '  cell  ,E,W,N,S\n"(1, 1)",1,0,0,0\n"(2, 1)",1,0,0,0\n"(1, 2)",0,1,0,1\n"(2, 2)",0,1,1,0'
)


def rows(wall, floor):
    return [[wall if square == "#" else floor for square in row] for row in GRID]


def typed(wall, floor, between=""):
    return "\n".join(between.join(row) for row in rows(wall, floor))


def route(text, **options):
    return mazeprint.solve(text.encode() if isinstance(text, str) else text, **options).positions


FORMS = {
    "rows": rows(1, 0),
    "array": np.array(rows(True, False)),
    "strings": GRID,
    "dots": typed("#", "."),
    "spaces": "My maze\n\n" + typed("#", " ") + "\n\n",
    "blocks": typed("█", " ").encode("utf-16"),
    "letters": typed("x", "O"),
    "digits": typed("1", "0"),
    "inverted": typed("0", "1"),
    "spaced digits": typed("2", "0", " "),
    "numbers": typed("255", "0", " "),
    "spaced hashes": typed("#", " ", " "),
    "csv": typed("1", "0", ", "),
    "tsv": "Maze 1\t\t\r\n\r\n" + typed("1", "0", "\t").replace("\n", "\t\r\n"),
    "blank cells": typed("X", "", ";"),
    "floats": typed("1.0", "0.0", ","),
    "headings": ",0,1,2,3,4,5,6\n"
    + "\n".join(f"{n},{','.join(row)}" for n, row in enumerate(rows("1", "0"))),
    "json": json.dumps(rows(2, 0), indent=1),
    "python": "import os  # [1, 2]\nmaze = [\n"
    + "".join(f"  {row},  # row (a)\n" for row in rows(1, 0))
    + "]\nstart = (0, 1)\nos.mkdir('ran')",
    "characters in python": f"maze = {rows('#', ' ')}",
    "strings in python": f"maze = {GRID}",
    "java": "int[][] maze = " + str(rows(1, 0)).replace("[", "{").replace("]", "}") + "; // it",
    "size line": "5 7\n" + typed("#", ".", " "),
    "size lines over digits": "7\n5\n" + typed("1", "0"),
    "size over csv": "5,7\n" + typed("1", "0", ","),
    "size in cells": "2x3\n" + typed("#", " "),
    "legend": "5x7* o12\n*1*****\n*   * *\n*** * *\n*     *\n*****2*\n",
    "fenced": "```csv\n5,7\n" + typed("1", "0", ",") + "\n```\n",
    "wide digits": typed("1", "0", ",").replace("1", "１", 1),
    "numpy": str(np.array(rows(1, 0))),
}


@pytest.mark.parametrize("form", FORMS)
def test_one_grid_however_it_is_typed(form):
    assert route(FORMS[form]) == ROUTE
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("text", "options", "expected", "said"),
    [
        ("####\n#..#\n##.#\n####", {}, [[1, 1], [1, 2], [2, 2]], "first open square"),
        ("######\n#g.sG#\n######", {}, [[1, 3], [1, 4]], "as marked"),
        ("#####\n#B.A#\n#####", {}, [[1, 3], [1, 2], [1, 1]], "as marked"),
        ("####\n#S..\n####", {}, [[1, 1], [1, 2], [1, 3]], "a gap"),
        (
            "0100\n0001\n1100",
            {"start": (0, 0), "finish": "1,1"},
            [[0, 0], [1, 0], [1, 1]],
            "'0' as open",
        ),
        (typed("#", "."), {"start": "3,1"}, None, "0,1 and 4,5"),
        ("x,x,x,x\nx,End,start,x\nx,x,x,x", {}, [[1, 2], [1, 1]], "as marked"),
        ("#####\n#S@.#\n#####", {}, None, "1,2 may mark"),
        ("11111\n10031\n12001\n11111", {}, None, "1,3 and 2,1 may mark"),
        (
            "000010\n000010\n000010\n000000\n000010",
            {"start": "0,0", "finish": "0,5"},
            None,
            "--wall",
        ),
        (
            "x  S \nx xx \nx  F \nxxxx ",
            {},
            [[0, 3], [0, 4], [1, 4], [2, 4], [2, 3]],
            "blank as open",
        ),
        (
            "2,0,1,1,1\n1,0,0,0,1\n1,1,1,3,1",
            {},
            [[0, 0], [0, 1], [1, 1], [1, 2], [1, 3], [2, 3]],
            "a gap",
        ),
        (
            "D13\nD6E\n\n2,1\n0,1\nNWSW\n",
            {},
            [[1, 2], [0, 2], [0, 1], [1, 1], [1, 0]],
            "each cell's walls",
        ),
        (CELL_TABLE, {}, None, "give --start and --finish"),
        (
            CELL_TABLE,
            {"start": "1,0", "finish": "0,0"},
            [[1, 0], [1, 1], [0, 1], [0, 0]],
            "each cell's",
        ),
        ("%%%%%\n%. P%\n%%%%%", {}, [[1, 3], [1, 2], [1, 1]], "as marked"),
        ("%%%%%%\n%G. P%\n%%%%%%", {}, [[1, 4], [1, 3], [1, 2]], "as marked"),
        ("%%%%%%\n%.. P%\n%%%%%%", {}, None, "give --finish"),
        ("3 5\n1 3\n1 1\n#####\n#...#\n#####", {}, None, "give --start and --finish"),
        ("0100\n0001\n1100", {}, None, "give --start and --finish"),
        ("#####\n#S.S#\n#.E.#\n#####", {}, None, "1,1 and 1,3"),
    ],
)
def test_the_ends(text, options, expected, said):
    if expected is None:
        with pytest.raises(mazeprint.InputError, match=said):
            route(text, **options)
        return
    solution = mazeprint.solve(text.encode(), **options)
    assert solution.positions == expected
    assert said in " ".join(solution.notes)


def test_thick_walls_and_an_even_size():
    thick = np.kron(rows(1, 0), np.ones((2, 2), int))
    positions = np.array(route(thick))
    assert (positions[0, 0], positions[-1, 0]) == (0, 9)
    assert not thick[tuple(positions.T)].any()
    assert (abs(np.diff(positions, axis=0)).sum(axis=1) == 1).all()


def test_zeros_round_a_frame_could_be_either():
    padded = np.pad(rows(1, 0), 1)
    with pytest.raises(mazeprint.InputError, match="--wall"):
        route(padded)
    assert route(padded, wall=1) == (np.array(ROUTE) + 1).tolist()


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (typed("#", "."), {"start": "0,0"}, "inside a wall"),
        (typed("#", "."), {"finish": "9,-1"}, "off the maze"),
        (typed("#", "."), {"wall": "7"}, "has no '7'"),
        ("[[1,1,1],[1,0],[1,1,1]]", {}, "ragged: row 1"),
        ("1111\n100\n1111", {}, "ragged: row 1"),
        ("+--+--+\n|   |  |\n+--+--+", {}, "ragged.*line 2"),
        ("Dear reader,\nthis letter has no maze in it at all.\n", {}, "no maze"),
        ("#" * 5001 + "\n" + "." * 5001, {}, "5,000"),
        ("#.\n" * 6000, {}, "^the maze is over the limit of 5,000 squares a side"),
        ('{"format": 1, "cells": []}', {}, "not the JSON of one maze"),
        (b"1" * 20_000_001, {}, "20 MB"),
        (b"PK\x03\x04", {}, "save it as CSV"),
        (typed("1", "0", ",").replace("1", "NaN", 1), {}, "'NAN'.*--wall"),
    ],
    ids=range(13),
)
def test_never_a_wrong_key(text, options, cause):
    with pytest.raises(mazeprint.InputError, match=cause):
        route(text, **options)


@pytest.mark.parametrize("text", ["#.###\n#.#.#\n###.#", "+ +-+\n| | |\n+-+ +"])
def test_no_route(text):
    with pytest.raises(mazeprint.NoRouteError, match="no route"):
        route(text)


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        ("Title\n+-+ +\n|   |\n+ +-+\n", [[0, 1], [0, 0]]),
        ("  +--+--+\n\n  +--+--+", [[0, 0], [0, 1]]),
        (
            "o----o----o\n|  G      |\n|         |\no----o    o\n| G  |  s |\no----o----o",
            [[1, 1], [0, 1], [0, 0]],
        ),
    ],
)
def test_drawings_of_posts_and_walls(drawing, expected):
    assert route(drawing) == expected


DRAWINGS = {
    "boxes": "┌   ┬───┬───┐\n│       │   │\n├───┼   ┼   ┤\n│           │\n└───┴───┴   ┘",
    "boxes with dashes": "┌  ┬--┬--┐\n│     │  │\n├--┼  ┼  ┤\n│        │\n└--┴--┴  ┘",
    "joined boxes": "╷   ╶───┬───┐\n│       │   │\n├───╴   ╵   │\n│           │\n└───────╴   ╵",
    "tight boxes": "╷ ╶─┬─┐\n├─╴ ╵ │\n└───╴ ╵",
    "tightest boxes": "╷╶┬┐\n├╴╵│\n└─╴╵",
    "double boxes": "Maze\n====\n\n╔  ╦══╦══╗\n║     ║  ║\n╠══╬  ╬  ╣\n║        ║\n╚══╩══╩  ╝",
    "no posts": "     --- --- \n|       |   |\n ---\n|           |\n --- ---",
    "few posts": "+   +---+---+\n|       |   |\n+---+   +   |\n|           |\n+-------+   +",
    "underscores": "   _ _\n|_  | |\n|_ _  |",
    "wide underscores": "    _________\n|       |   |\n|___    |   |\n|           |\n|_______    |",
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_one_drawing_however_it_is_typed(name):
    assert route(DRAWINGS[name]) == [[0, 0], [0, 1], [1, 1], [1, 2]]


@pytest.mark.parametrize(
    "drawing",
    [
        "+E +--+\n|     |\n+--+S +",
        "+ f+--+\n|     |\n+--+ a+",
        " END\n+  +--+\n|     |\n+--+  +\n   Start",
        "+--+--+\nE     S\n+--+--+",
        "      +--+--+\nEXIT <-       <- START\n      +--+--+",
        "┌ G┬──┐\n│     │\n└──┴S ┘",
    ],
)
def test_marks_in_and_beside_the_gaps_of_a_drawing(drawing):
    assert route(drawing) == [[0, 1], [0, 0]]


def test_an_unknown_mark_in_a_drawing_is_asked_about():
    with pytest.raises(mazeprint.InputError, match="0,1 may mark an end"):
        route("+  +--+--+\n|    @   |\n+--+--+  +")


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"entrance": "left"},
        {"entrance": "bottom"},
        {"exit": "center"},
        {"shape": "heart", "outline": "stepped"},
        {"shape_text": "Bo", "outline": "stepped"},
    ],
    ids=str,
)
@pytest.mark.parametrize("key", ["none", "only"])
def test_our_own_text(options, key):
    maze = mazeprint.generate(level=4, seed=2, **options)
    cells = (
        (np.array(maze.cells) - np.min(maze.cells, axis=0)).astype(int)[maze.route, ::-1].tolist()
    )
    found = route(mazeprint.worksheet(maze, key=key).to_bytes("txt"))
    assert found[:-3] == cells[: len(found) - 3] and found[-1] == cells[-1]


@pytest.mark.parametrize("shape", [{"shape": "star"}, {"shape_text": "🐸"}, {"shape_text": "Bo"}])
def test_the_text_of_a_smooth_maze_has_the_route_of_its_key(shape):
    maze = mazeprint.generate(level=3, seed=2, **shape)
    puzzle, key = (mazeprint.worksheet(maze, key=key).to_bytes("txt") for key in ("none", "only"))
    lines, found = key.decode().splitlines(), route(puzzle)
    assert len(found) >= len(maze.route)
    assert all(lines[2 * row + 1][4 * col + 2] in "*SE" for row, col in found)


@pytest.mark.parametrize("scale", [1, 2])
def test_grids_are_redrawn_as_a_worksheet_and_key(scale):
    solution = mazeprint.solve(np.kron(rows(1, 0), np.ones((scale, scale), int)))
    pdf = mazeprint.worksheet(solution, wall_color=BLUE, paper="a5").to_bytes()
    walls, line, _ = inks(raster(pdf, 1))
    assert (pieces(walls), pieces(line), touch(walls, line)) == (2, 1, False)
    assert (inks(raster(pdf, 0))[0] == walls).all()


@given(st.sampled_from([form for form in FORMS.values() if isinstance(form, str)]), st.data())
def test_a_mangled_file_gets_a_route_or_a_message(text, data):
    at, lost = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 9))
    mangled = text[:at] + data.draw(st.text("01 #SE,[]+-|\n", max_size=2)) + text[at + lost :]
    try:
        solution = mazeprint.solve(mangled.encode())
    except mazeprint.MazeprintError:
        return
    assert (abs(np.diff(solution.positions, axis=0)).sum(axis=1) == 1).all()
    assert b'id="route"' in mazeprint.worksheet(solution, key="only").to_bytes("svg")
