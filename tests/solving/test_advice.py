"""Each kind of refusal is met, and its advice is followed to a route."""

import json
import random
import re

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import mazeprint
from benchmarks.pictures import KINDS, attempt, pictured
from tests import published_mazes
from tests.pictured_mazes import Look, drawn, follows, ours
from tests.pictures import encoded
from tests.scans import spoiled

pytestmark = pytest.mark.slow


def refusal(source, code, advice, **options):
    source = encoded(source) if isinstance(source, Image.Image) else source
    with pytest.raises(mazeprint.MazeprintError) as raised:
        mazeprint.solve(source, **options)
    assert raised.value.code == code and advice in str(raised.value)
    return str(raised.value)


def is_solved(puzzle, **options):
    return follows(mazeprint.solve(encoded(puzzle.picture), **options).positions, puzzle)


def ends_of(puzzle):
    return dict(zip(("start", "finish"), puzzle.route[[0, -1]].astype(int).tolist(), strict=True))


def place_in(said):
    return np.array(re.search(r"at (\d+),(\d+)", said).groups(), int)


def small(**look):
    puzzle = drawn(Look(**look), 7, 8, 8)
    return puzzle, ImageDraw.Draw(puzzle.picture)


def closed():
    return small(ends="dots", colors=("white", "white"))[0]


def with_a_third_opening():
    puzzle, pen = small()
    pen.rectangle([40, 133, 42, 159], "white")
    return puzzle


def with_marks_and_openings():
    puzzle, pen = small()
    for (y, x), color in zip(puzzle.route[[5, 11]], ("blue", "orange"), strict=True):
        pen.circle((x, y), 7, color)
    return puzzle


def with_one_opening():
    puzzle, pen = small()
    y, x = puzzle.route[-1]
    pen.line([x - 15, y, x + 15, y], "black", 3)
    return puzzle._replace(route=puzzle.route[:-1])


NEED_ENDS = {
    "ends_no_opening": closed,
    "ends_unclear_openings": with_a_third_opening,
    "ends_unclear_marks": with_marks_and_openings,
    "no_route_from_found_end": with_one_opening,
    "ends_outer_wall_broken": lambda: published_mazes.lines_to_follow(random.Random(1)),
    "picture_no_plain_maze": lambda: drawn(Look(), 1, 2, 2),
    "picture_illustrated": lambda: ours(mazeprint.generate(scene="farm", level=2, seed=1)),
}


@pytest.mark.parametrize("code", NEED_ENDS)
def test_giving_the_ends(code):
    puzzle = NEED_ENDS[code]()
    refusal(puzzle.picture, code, "give --start and --finish")
    assert is_solved(puzzle, **ends_of(puzzle))


def test_giving_the_ends_of_a_poor_photograph():
    puzzle = KINDS["emoji and names, some in colour"](random.Random(seed := 2301163))
    photograph = spoiled(puzzle, "bad light", seed)
    refusal(photograph.file, "ends_unclear_openings", "give --start and --finish")
    solution = mazeprint.solve(photograph.file, **photograph.ends(puzzle))
    assert photograph.is_right(solution.positions, puzzle)


def test_ends_that_were_given_are_not_asked_for():
    puzzle, photograph = pictured(1400057, "lines to follow", "angled")
    with pytest.raises(mazeprint.InputError, match="show its walls clearly") as raised:
        mazeprint.solve(photograph.file, **photograph.ends(puzzle))
    assert "--start" not in str(raised.value)


def test_giving_the_other_end():
    puzzle = closed()
    refusal(puzzle.picture, "no_route_from_given_end", "give --finish", start=(56, 56))
    assert is_solved(puzzle, **ends_of(puzzle))


@pytest.mark.parametrize(
    ("code", "start", "advice"),
    [
        ("end_in_wall_pixel", (82, 72), "choose a point in the corridor"),
        ("end_not_in_corridor", (160, 2), "choose a point between its walls"),
        ("end_off_maze", (900, 5), "runs from 0,0 to 244,244"),
        ("ends_same_place", None, "give two different places"),
    ],
)
def test_moving_an_end(code, start, advice):
    puzzle, _ = small(wall=5, floor=15)
    ends = ends_of(puzzle)
    refusal(puzzle.picture, code, advice, **ends | {"start": start or ends["finish"]})
    assert is_solved(puzzle, **ends)


def test_showing_the_whole_maze():
    puzzle = drawn(Look(), 2)
    refusal(puzzle.picture.crop((0, 0, 300, 443)), "ends_outer_wall_broken", "show the whole maze")
    assert is_solved(puzzle)


def test_cropping_to_the_maze():
    puzzle = drawn(Look(2, 14, 10), 1, 8, 8)
    page = ImageOps.expand(puzzle.picture, 900, "white")
    refusal(page, "picture_no_maze", "crop it to the maze")
    assert is_solved(puzzle._replace(picture=page.crop((900, 900, 1050, 1050))))


def test_painting_out_a_line_across_a_corridor():
    puzzle, pen = small()
    y, x = puzzle.route[10]
    pen.rectangle([x - 13, y - 13, x + 13, y + 13], "black")
    refusal(puzzle.picture, "no_route_in_picture", "paint out any line", **ends_of(puzzle))
    pen.rectangle([x - 13, y - 13, x + 13, y + 13], "white")
    assert is_solved(puzzle._replace(has_loops=None), **ends_of(puzzle))


def test_painting_out_copies_of_a_thing():
    puzzle, pen = small()
    heart = np.array([(0, 8), (-8, -2), (-4, -7), (0, -2), (4, -7), (8, -2)])
    places = puzzle.route[[3, 9, 15], ::-1]
    for place in places:
        pen.polygon((heart + place).ravel().tolist(), "orchid")
    refusal(puzzle.picture, "picture_has_a_rule", "paint them out")
    for place in places:
        pen.circle(place.tolist(), 11, "white")
    assert is_solved(puzzle)


def short_cut(puzzle):
    """The middle of a wall that the route passes on both sides, far apart."""
    cells = puzzle.route[1::2]
    sides = [(a, b) for a in range(len(cells)) for b in range(a + 6, len(cells))]
    a, b = next((a, b) for a, b in sides if np.hypot(*(cells[a] - cells[b])) == 30)
    return (cells[a] + cells[b]) / 2


@pytest.mark.parametrize("are_ends_given", [False, True])
def test_mending_the_wall_that_is_named(are_ends_given):
    puzzle = drawn(Look(), 2)
    y, x = crack = short_cut(puzzle)
    cracked = puzzle._replace(picture=puzzle.picture.copy())
    ImageDraw.Draw(cracked.picture).rectangle([x - 7, y - 7, x + 7, y + 7], "white")
    scan = spoiled(cracked, "scan")
    ends = scan.ends(puzzle) if are_ends_given else {}
    row, col = place_in(refusal(scan.file, "picture_doubtful_gap", "with a black pen", **ends))
    assert np.hypot(*((scan.back @ (col, row, 1))[1::-1] - crack)) < 15
    assert scan.is_right(mazeprint.solve(spoiled(puzzle, "scan").file, **ends).positions, puzzle)


def test_widening_a_door():
    puzzle = drawn(Look(loops=0.1), 2)
    (y, x), narrowed = puzzle.route[12], puzzle._replace(picture=puzzle.picture.copy())
    along = (puzzle.route[13] - puzzle.route[11]) / 30
    ends = [(x - side * along[0], y - side * along[1]) for side in (-15, -7, 7, 15)]
    for jamb in (ends[:2], ends[2:]):
        ImageDraw.Draw(narrowed.picture).line(jamb, "black", 3)
    refusal(spoiled(narrowed, "scan").file, "picture_doubtful_gap", "paint the gap wider")
    ImageDraw.Draw(narrowed.picture).circle((x, y), 12, "white")
    scan = spoiled(narrowed, "scan")
    assert scan.is_right(mazeprint.solve(scan.file).positions, puzzle)


def test_mending_a_streak():
    puzzle = drawn(Look(ends="dots"), 1)
    streaked = puzzle.picture.copy()
    ImageDraw.Draw(streaked).line([0, 221, 999, 221], "white", 9)
    assert abs(place_in(refusal(streaked, "picture_blank_streak", "black pen"))[0] - 221) < 25
    streaked.paste("black", mask=Image.fromarray(puzzle.walls))
    assert is_solved(puzzle._replace(picture=streaked))


@pytest.mark.parametrize(
    ("code", "options"),
    [("solve_is_a_lesson", {"lesson": "find:b"}), ("picture_has_a_rule", {"puzzle": "arrows"})],
)
def test_using_the_id(code, options):
    maze = mazeprint.generate(level=4, seed=1, **options)
    sheet = mazeprint.worksheet(maze, key="none", dpi=100)
    refusal(sheet.to_bytes("png"), code, "use key with its ID")
    refusal(sheet.to_bytes("pdf"), "solve_has_a_rule", "use key with its ID", dpi=72)
    assert mazeprint.generate(id=maze.id, lesson=options.get("lesson")).route == maze.route


def test_using_the_id_of_a_weave_with_loops():
    maze = mazeprint.generate(level=6, weave=100, loops=10, seed=1)
    sheet = mazeprint.worksheet(maze, key="none", dpi=100)
    refusal(sheet.to_bytes("png"), "picture_unclear_bridges", "use key with its ID")
    assert mazeprint.generate(id=maze.id).route == maze.route


GRID = ["#####", "#S  #", "### #", "#E  #", "#####"]
BARE = [row.replace("S", " ").replace("E", " ") for row in GRID]
ENDS = {"start": "1,1", "finish": "3,1"}


def changed(grid, **rows):
    return [rows.get(f"row{number}", row) for number, row in enumerate(grid)]


TYPED = [  # the code, its advice, a maze with its options, and the options or the maze as advised
    (
        "start_unmarked_open_edge",
        "give --start and",
        changed(BARE, row0="# # #", row2="###  "),
        {},
        ENDS,
    ),
    ("ends_several_starts", "choose one with --start", changed(GRID, row1="#S S#"), {}, ENDS),
    ("ends_unknown_marks", "give --start and", changed(BARE, row1="#@  #", row3="#$  #"), {}, ENDS),
    ("end_in_wall_square", "choose an open square", GRID, {"start": "0,0"}, ENDS),
    ("no_route_in_grid", "check the maze", changed(GRID, row2="#####"), {}, GRID),
    ("grid_wall_not_found", "it has", GRID, {"wall": "x"}, {"wall": "#"}),
    (
        "grid_ragged_row",
        "make them alike",
        ["1,1,1,1", "1,0,0,1", "1,0,0,0,0,1", "1,0,0,1", "1,1,1,1"],
        {},
        GRID,
    ),
    ("grid_all_alike", "the right file", ["###"] * 3, {}, GRID),
    ("grid_empty", "write a grid of walls", ["Dear parents,"], {}, GRID),
    (
        "grid_ragged_indents",
        "under the one above",
        [" " * number + row for number, row in enumerate(GRID)],
        {},
        GRID,
    ),
    ("solve_page_without_pdf", "leave it out", GRID, {"page": 2}, {}),
    ("solve_sheet_without_workbook", "leave it out", GRID, {"sheet": "2"}, {}),
]


@pytest.mark.parametrize(
    ("code", "advice", "grid", "options", "cure"), TYPED, ids=[t[0] for t in TYPED]
)
def test_typed_mazes(code, advice, grid, options, cure):
    refusal("\n".join(grid).encode(), code, advice, **options)
    grid, options = (cure, {}) if isinstance(cure, list) else (grid, cure)
    positions = mazeprint.solve("\n".join(grid).encode(), **options).positions
    assert positions == [[1, 1], [1, 2], [1, 3], [2, 3], [3, 3], [3, 2], [3, 1]]


def test_naming_the_wall_of_a_grid():
    rows = b"p,p,q\nq,p,q\nq,p,p"
    ends = {"start": "0,0", "finish": "2,2"}
    refusal(rows, "grid_wall_unclear", "say which with --wall", **ends)
    assert len(mazeprint.solve(rows, wall="q", **ends).positions) == 5


DRAWING = ["+  +--+", "|     |", "+--+  +", "|     |", "+  +--+"]


@pytest.mark.parametrize(
    ("code", "advice", "line", "typed"),
    [
        ("drawing_ragged_posts", "check its spaces", 3, "+--+   +"),
        ("drawing_ragged_wall", "check its spaces", 2, "|    |"),
        ("drawing_stray_text", "take the rest out", 3, "+--+  + my maze"),
    ],
)
def test_mending_the_line_of_a_drawing_that_is_named(code, advice, line, typed):
    lines = changed(DRAWING, **{f"row{line - 1}": typed})
    named = int(re.search(r"line (\d+)", refusal("\n".join(lines).encode(), code, advice))[1])
    lines[named - 1] = DRAWING[named - 1]
    assert mazeprint.solve("\n".join(lines).encode()).positions == [[0, 0], [0, 1], [1, 1], [1, 0]]


@pytest.mark.parametrize(
    ("code", "change"),
    [
        ("json_unknown_cell", {"exit": 99}),
        ("json_off_grid", {"grid": "hex"}),
        ("json_stray_walls", {"walls": [[0, 0, 1, 1]]}),
        ("json_invalid_field", {"cells": "none"}),
        ("json_walls_disagree", {"passages": [[cell, cell + 1] for cell in range(24)]}),
    ],
)
def test_making_damaged_json_again_from_its_id(code, change):
    stored = json.loads(mazeprint.worksheet(mazeprint.generate(size=5, seed=1)).to_bytes("json"))
    refusal(json.dumps(stored | change).encode(), code, "make it again from its ID")
    again = mazeprint.worksheet(mazeprint.generate(id=stored["id"])).to_bytes("json")
    assert len(mazeprint.solve(again).positions) == len(stored["route"])


def test_saving_a_fine_maze_with_a_pixel_to_a_square(monkeypatch):
    monkeypatch.setattr("mazeprint.solving.pictured.cropping._MAX_WORKING_PIXELS", 1000)
    refusal(drawn(Look(4, 4), 1).picture, "picture_maze_too_fine", "one pixel to a square")
    assert is_solved(drawn(Look(1, 1, 0), 1))


def test_giving_the_ends_of_light_walls_on_a_dark_card():
    puzzle = drawn(Look(16, 16, 40, "white", "black", loops=0.1), 1)
    scan = spoiled(puzzle, "scan")
    refusal(scan.file, "ends_no_opening", "give --start and --finish")
    assert scan.is_right(mazeprint.solve(scan.file, **scan.ends(puzzle)).positions, puzzle)


@pytest.mark.parametrize("seed", [4600463, 4601423])
def test_a_mark_that_fading_has_cut_off_is_blamed_on_the_fading(seed):
    case = seed, "other code: coloured ends", "faded"
    assert attempt(case, has_ends=False) == ("refused", "picture_doubtful_gap")


def test_giving_the_ends_that_a_shadow_hides():
    case = 4602699, "other code: coloured ends", "bad light"
    assert attempt(case, has_ends=False) == ("refused", "no_route_from_found_end")
    assert attempt(case, has_ends=True)[0] == "right"


def test_stains_by_a_line_of_pen_are_no_start_and_finish():
    case = 5001595, "other code: grey walls, ruling or pen", "bad light"
    assert attempt(case, has_ends=False)[0] == "refused"
