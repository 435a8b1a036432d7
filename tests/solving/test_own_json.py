"""Our own JSON gets its right key or a refusal, whether or not it was edited."""

import json

import numpy as np
import pytest

import mazeprint
from mazeprint.puzzles import FIELDS
from tests.floors import check_floor, pages_of
from tests.ink import BLUE, check_ink, inks, pieces, raster, touch

SMOOTH = {"shape": "heart", "size": 9}


def json_of(**options):
    return json.loads(mazeprint.worksheet(mazeprint.generate(seed=1, **options)).to_bytes("json"))


def solve(stored, **options):
    return mazeprint.solve(json.dumps(stored).encode(), **options)


def key_of(solution):
    return mazeprint.worksheet(solution, key="only").to_bytes("svg")


def refusal(stored, **options):
    with pytest.raises(mazeprint.InputError) as raised:
        key_of(solve(stored, **options))
    return raised.value.code


@pytest.mark.parametrize(
    "options",
    [{"shape_text": "🐸"}, {"shape": "heart", "grid": "hex", "exit": "center"}],
    ids=str,
)
def test_the_json_of_a_smooth_maze_is_redrawn(options):
    maze = mazeprint.generate(size=14, seed=3, **options)
    stored = mazeprint.worksheet(maze).to_bytes("json")
    solution = mazeprint.solve(stored)
    assert len(solution.positions) == len(maze.route)
    assert json.loads(stored)["outline"] == maze.outline
    check_floor(maze, *pages_of(solution))


@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "circle"])
@pytest.mark.parametrize("exit", ["bottom", "center"])
def test_our_own_json_is_redrawn(grid, exit):
    maze = mazeprint.generate(grid=grid, exit=exit, size=6 if grid == "circle" else 12, seed=3)
    solution = mazeprint.solve(mazeprint.worksheet(maze).to_bytes("json"))
    assert len(solution.positions) == len(maze.route)
    pdf = mazeprint.worksheet(solution, wall_color=BLUE).to_bytes()
    check_ink(raster(pdf, 0), raster(pdf, 1), len(maze.gaps))


@pytest.mark.parametrize(
    "options",
    [
        {"size": "9x7", "loops": 50},
        {"size": 9, "weave": 100, "exit": "center"},
        {"size": 5, "grid": "circle"},
        {
            "size": "11x9",
            "grid": "hex",
            "shape": "heart",
            "outline": "stepped",
            "entrance": "center",
        },
        {"size": "40x24", "grid": "triangle", "shape": "diamond", "outline": "stepped"},
        {"size": "42x24", "grid": "triangle", "shape": "diamond", "outline": "stepped"},
    ],
    ids=str,
)
def test_whole_cells_are_drawn_exactly_as_the_maze_itself(options):
    maze = mazeprint.generate(seed=1, **options)
    own = mazeprint.worksheet(maze, key="only", bare=True).to_bytes("svg")
    again = mazeprint.worksheet(solve(json_of(**options)), key="only", bare=True).to_bytes("svg")
    assert again.partition(b'id="walls"')[2] == own.partition(b'id="walls"')[2] != b""


def test_an_edited_json_is_solved_afresh():
    stored = json_of(size=5)
    stored["passages"].remove(sorted(stored["route"][:2]))
    with pytest.raises(mazeprint.NoRouteError):
        solve(stored)


def test_a_json_may_be_written_with_its_cells_in_any_order_and_no_id():
    stored = {
        "format": 1,
        "cells": [[1.5, 1.5], [0.5, 0.5], [0.5, 1.5], [1.5, 0.5]],
        "passages": [[1, 2], [2, 0], [0, 3]],
        "walls": [[0, 0, 0, 2], [2, 2, 0, 2], [2, 0, 2, 1], [2, 1, 2, 2], [1, 0, 1, 1]],
        "entrance": 1,
        "exit": 3,
    }
    assert solve(stored).positions == [[0, 0], [1, 0], [1, 1], [0, 1]]
    assert b'id="route"' in key_of(solve(stored))
    stored["passages"].append([1, 3])
    assert refusal(stored) == "json_walls_disagree"
    stored["walls"].pop()
    assert solve(stored).positions == [[0, 0], [0, 1]]


@pytest.mark.parametrize("options", [{"size": 5}, SMOOTH], ids=str)
def test_a_wall_that_was_added_across_the_route_is_refused(options):
    stored = json_of(**options)
    centres = np.array(stored["cells"])[stored["route"]]
    step = next(n for n, way in enumerate(np.diff(centres, axis=0)) if way.tolist() == [0, 1])
    x, y = centres[step].tolist()
    stored["walls"].append([x - 0.5, y + 0.5, x + 0.5, y + 0.5])
    assert refusal(stored) == "json_walls_disagree"


@pytest.mark.parametrize("options", [{"size": 5, "grid": "circle"}, SMOOTH], ids=str)
def test_the_ends_may_be_any_two_cells(options):
    stored = json_of(**options)
    stored["entrance"], stored["exit"] = stored["route"][2], stored["route"][5]
    solution = solve(stored)
    assert len(solution.positions) == 4
    assert b'id="route"' in key_of(solution)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"grid": "hex"}, "json_off_grid"),
        ({"cells": [[9e6 + n, 9e6] for n in range(25)]}, "json_off_grid"),
        ({"walls": [[0, 0, 1, 1]]}, "json_stray_walls"),
        ({"entrance": 3, "exit": 3}, "ends_same_place"),
        ({"exit": 25}, "json_unknown_cell"),
        ({"format": 2}, "json_invalid_field"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_json_is_refused(change, code):
    assert refusal(json_of(size=5) | change) == code


def test_a_weave_is_drawn_with_both_ends_inside():
    solution = solve(json_of(size=7, weave=100), start="2,2", finish="4,4")
    assert solution.finish == [4, 4]
    walls, line, _ = inks(raster(mazeprint.worksheet(solution, wall_color=BLUE).to_bytes(), 1))
    assert pieces(line) == 1 and not touch(walls, line)


def test_a_kind_of_puzzle_with_a_rule_is_refused_by_its_name_or_its_fields():
    lesson = json_of(lesson="find:b", level=1)
    assert refusal(json_of(size=5) | {"puzzle": lesson.pop("puzzle")}) == "solve_has_a_rule"
    assert refusal(lesson) == "solve_has_a_rule"  # as the first release wrote it
    for name, absent in FIELDS.items():
        assert solve(json_of(size=5) | {"puzzle": "maze", name: absent}).positions
        assert refusal(json_of(size=5) | {name: ["x"]}) == "solve_has_a_rule"


@pytest.mark.parametrize("puzzle", ["one-way", None, ["maze"]], ids=str)
def test_an_unknown_kind_of_puzzle_is_refused_whatever_else_it_holds(puzzle):
    assert refusal(json_of(size=5) | {"puzzle": puzzle}) == "json_unknown_puzzle"
    assert refusal({"format": 1, "puzzle": puzzle}) == "json_unknown_puzzle"


def test_a_page_whose_id_is_of_a_kind_with_a_rule_is_refused():
    page = mazeprint.worksheet(mazeprint.generate(lesson="find:b", level=1, seed=1)).to_bytes()
    with pytest.raises(mazeprint.InputError, match="of the lesson kind"):
        mazeprint.solve(page, dpi=72)
