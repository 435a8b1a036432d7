"""What holds for every maze: over grid, shape and algorithm, in the graph and in the ink."""

from functools import cache
from itertools import cycle, product

import numpy as np
import pytest

import mazeprint
from mazeprint.frozen.ids import from_id
from tests.floors import check_floor, check_smooth_sheet, on_page, pages_of
from tests.graphs import check_graph
from tests.ink import BLUE, bounds, check_ink, check_sheet, inks, raster
from tests.pictures import DRAWINGS

FLAT = ("square", "hex", "triangle")
SHAPES = ("rectangle", "circle", "triangle", "diamond", "hexagon", "heart", "star")
ALGORITHMS = (
    "division",
    "division-classic",
    "backtracker",
    "kruskal",
    "prim",
    "wilson",
    "division-ragged",
)
OUTLINES = [*({"shape": shape} for shape in SHAPES), {"shape_text": "🐟"}, {"shape_text": "Do"}]
TABLE = [
    {"grid": grid, **outline, "algorithm": algorithm}
    for grid, outline, algorithm in [
        *product(FLAT, OUTLINES, ALGORITHMS),
        *product(["circle"], [{}], ALGORITHMS),
    ]
    if algorithm != "division-classic" or grid == "square"
]
SMOOTH_OUTLINES = [*OUTLINES[1:], {"shape_text": "🦕"}, *({"shape_file": one} for one in DRAWINGS)]
SMOOTH_TABLE = [
    {"grid": grid, **outline, "algorithm": algorithm, "level": level}
    for (grid, outline), algorithm, level in zip(
        product(FLAT, SMOOTH_OUTLINES), cycle(ALGORITHMS[:1] + ALGORITHMS[2:]), cycle((1, 3, 5, 2))
    )
]
SMOOTH_TABLE += [
    {"shape_text": "🎃", "algorithm": "division-classic", "level": 3},
    {"shape_text": "☄️", "level": 2},
    {"shape_text": "🥘", "level": 2},  # its rim is all one dark patch
    {"shape_text": "🐞", "level": 4, "loops": 50},
    {"shape": "heart", "grid": "hex", "level": 4, "exit": "center"},
    {"shape": "star", "level": 4, "entrance": "left", "exit": "left"},
]
SIDES = ("top", "bottom", "left", "right", "center")


def name(options):
    return "-".join(map(str, options.values()))


@cache
def size_at_level_4(**figure):
    return from_id(mazeprint.generate(level=4, seed=1, outline="stepped", **figure).id).size


@pytest.mark.parametrize("options", TABLE, ids=name)
def test_every_kind_of_maze(options):
    size = size_at_level_4(**options | {"algorithm": "division"})
    maze = mazeprint.generate(size=size, seed=TABLE.index(options), outline="stepped", **options)
    check_graph(maze)
    if TABLE.index(options) % 2:  # drawing knows no algorithm, and each outline has several
        check_sheet(maze, holes=2 if options.get("shape_text") == "Do" else 0)
    again = mazeprint.generate(id=maze.id, shape_text=options.get("shape_text"))
    assert (again.walls, again.route, again.stats) == (maze.walls, maze.route, maze.stats)


def outline_of(options):
    """Sorting by this keeps each outline in the cache until its grids are done."""
    return [options.get(kind, "") for kind in ("shape", "shape_text", "shape_file")]


@pytest.mark.parametrize("options", sorted(SMOOTH_TABLE, key=outline_of), ids=name)
def test_every_kind_of_smooth_maze(options):
    own = {"shape_text": options.get("shape_text")}
    if drawing := options.get("shape_file"):
        own = {"shape_file": DRAWINGS[drawing]()}
    maze = mazeprint.generate(seed=SMOOTH_TABLE.index(options), **options | own)
    assert maze.outline
    check_graph(maze, loops="loops" in options)
    check_smooth_sheet(maze, loops="loops" in options, start_icon="🐭")
    again = mazeprint.generate(id=maze.id, **own)
    assert (again.walls, again.route, again.stats) == (maze.walls, maze.route, maze.stats)


@pytest.mark.parametrize("grid", [*FLAT, "circle"])
@pytest.mark.parametrize("loops", [30, 100])
def test_loops_leave_loose_walls_and_a_shortest_route(grid, loops):
    maze = mazeprint.generate(grid=grid, size=9 if grid == "circle" else 16, loops=loops, seed=2)
    check_graph(maze, loops=True)
    check_sheet(maze, loops=True)
    assert mazeprint.generate(id=maze.id).walls == maze.walls


@pytest.mark.parametrize("grid", [*FLAT, "circle"])
@pytest.mark.parametrize("turn", range(1, 5))
def test_openings_on_any_side_with_icons(grid, turn):
    entrance, exit = SIDES[turn], SIDES[(2 * turn + 1) % 5 if turn != 4 else 0]
    maze = mazeprint.generate(grid=grid, level=4, entrance=entrance, exit=exit, seed=turn)
    check_graph(maze)
    check_sheet(maze, start_icon="🐭", finish_icon="🧀")


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"grid": "hex", "algorithm": "division-classic"}, "division-classic.*hex"),
        ({"size": 501, "weave": 30}, "weave is 250,000"),
        ({"grid": "hex", "weave": 30}, "weave.*square.*hex"),
        ({"grid": "circle", "shape": "heart"}, "circle grid.*heart"),
        ({"grid": "circle", "shape_text": "A"}, "circle grid.*text"),
        ({"grid": "circle", "size": "10x12"}, "rings"),
        ({"entrance": "center", "exit": "center"}, "both"),
        ({"size": "3x3", "exit": "center"}, "too small for a room"),
        ({"size": "1x9", "entrance": "top", "exit": "top"}, "both openings"),
        ({"size": "2x9000", "algorithm": "wilson"}, "4,000"),
        ({"size": 9, "level": 3}, "not both"),
        ({"shape": "star", "shape_text": "A"}, "not both"),
        ({"shape": "star", "size": 300, "outline": "smooth"}, "40,000.*stepped"),
    ],
)
def test_nonsense_is_refused_by_name(options, named):
    with pytest.raises(mazeprint.InputError, match=named):
        mazeprint.generate(**options)


@pytest.fixture(scope="module")
def pages():
    maze = mazeprint.generate(size="12x14", seed=5, paper="a4")
    pdf = mazeprint.worksheet(maze, wall_color=BLUE, paper="a4").to_bytes()
    puzzle, key = raster(pdf, 0), raster(pdf, 1)
    check_ink(puzzle, key)
    return puzzle, key


def spoil(pages, fault):
    puzzle, key = (page.copy() for page in pages)
    walls, route, _ = inks(key)
    left, top, right, bottom = bounds(walls)
    cell, middle = (right - left) // 12, (top + bottom) // 2
    if fault == "a hole in the outer wall":
        for page in (puzzle, key):
            page[middle + 15 : middle + 35, left - 2 : left + 12] = 255
    elif fault == "a walled-in cell":
        for page in (puzzle, key):
            page[top : top + cell, left : left + cell] = (0, 0, 255)
            page[top + 8 : top + cell - 8, left + 8 : left + cell - 8] = 255
    elif fault == "a broken route":
        key[middle : middle + 4][route[middle : middle + 4]] = 255
    elif fault == "a route through a wall":
        key[middle - cell // 2, left + 20 : right - 20] = (227, 38, 46)
    elif fault == "a route that stops short":
        key[bottom - cell :][route[bottom - cell :]] = 255
    elif fault == "a shifted key":
        key = np.roll(key, 2, axis=1)
    return puzzle, key


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ("a hole in the outer wall", "wall pieces"),
        ("a walled-in cell", "enclose|wall pieces"),
        ("a broken route", "broken"),
        ("a route through a wall", "touches a wall"),
        ("a route that stops short", "ends early"),
        ("a shifted key", "moved"),
    ],
)
def test_the_ink_check_fails_on_a_spoiled_maze(pages, fault, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_ink(*spoil(pages, fault))


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [("a wall with a crack", "second way|leaks"), ("a blot", "under half a corridor")],
)
def test_the_floor_check_fails_on_a_spoiled_maze(fault, complaint):
    maze = mazeprint.generate(shape="circle", size=8, seed=1)
    puzzle, key = pages_of(maze)
    check_floor(maze, puzzle, key)
    centres, _, scale = on_page(maze, inks(puzzle)[0])
    x, y = centres[maze.route[len(maze.route) // 2]]
    reach = int(0.4 * scale)
    if fault == "a blot":
        ink = np.argwhere(inks(puzzle)[0])
        row, col = ink[np.hypot(*(ink - (y, x)).T).argmin()]
        rows, cols = np.indices(puzzle.shape[:2])
        puzzle[np.hypot(rows - row, cols - col) < np.hypot(row - y, col - x) - 3] = (0, 0, 255)
    else:
        puzzle[y : y + 2, x - 3 * reach : x + 3 * reach] = 255
        puzzle[y - 3 * reach : y + 3 * reach, x : x + 2] = 255
    with pytest.raises(AssertionError, match=complaint):
        check_floor(maze, puzzle, key)
