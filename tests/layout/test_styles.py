"""Rounded walls, roads and bridges, in the ink."""

import json
from itertools import product

import pytest
from scipy import ndimage

import mazeprint
from tests.floors import check_smooth_sheet
from tests.graphs import check_graph
from tests.ink import BLUE, assert_alike, bounds, check_sheet, darkest, inks, raster, texts, within
from tests.roads import check_road_sheet, check_roads, floor_in, road_pages
from tests.test_invariants import FLAT, name

OUTLINES = ({}, {"shape": "heart", "outline": "stepped"}, {"shape": "star"}, {"shape_text": "🐟"})
KINDS = [{"grid": grid, **outline} for grid, outline in product(FLAT, OUTLINES)]
KINDS += [{"grid": "circle"}, {"grid": "circle", "exit": "bottom"}, {"entrance": "center"}]
WEAVES = [
    {"weave": 100},
    {"weave": 30, "algorithm": "backtracker", "exit": "center"},
    {"weave": 70, "shape": "heart", "outline": "stepped"},
    {"weave": 70, "shape_text": "🐸"},
]


@pytest.mark.parametrize("options", KINDS, ids=name)
def test_each_style_on_every_grid_and_shape(options):
    maze = mazeprint.generate(level=3, seed=KINDS.index(options), **options)
    (check_smooth_sheet if maze.outline else check_sheet)(maze, style="rounded")
    check_road_sheet(maze)


def test_rounded_walls_have_no_sharp_corner():
    def sharpness(style):
        """The floor that a coin cannot reach, as a share of a cell."""
        pdf = mazeprint.worksheet(maze, style=style, wall_color=BLUE).to_bytes()
        walls = inks(raster(pdf, dpi=60))[0]
        left, top, right, bottom = bounds(walls)
        coin, floor = (right - left) / 5 / 6, ~walls[top:bottom, left:right]
        middles = ndimage.distance_transform_edt(floor) > coin
        missed = floor & (ndimage.distance_transform_edt(~middles) > coin + 1.5)
        return missed[int(3 * coin) : -int(3 * coin), int(3 * coin) : -int(3 * coin)].sum()

    maze = mazeprint.generate(size=5, seed=1)
    assert sharpness("rounded") < sharpness("walls") / 20


def test_a_style_is_not_part_of_the_id(cli):
    maze = mazeprint.generate(level=2, seed=1)
    cli("make", "--level", 2, "--seed", 1, "--style", "path", "-o", "road.pdf")
    assert maze.id in texts("road.pdf")[0]


@pytest.mark.parametrize("seed", range(3))
def test_three_by_three_is_one_wide_road(seed):
    maze = mazeprint.generate(size="3x3", seed=seed)
    assert len(maze.route) == 9
    puzzle, key = road_pages(maze)
    check_roads(maze, puzzle, key)
    edge, pixels_per_mm = ~floor_in(puzzle), puzzle.shape[1] / 210
    assert not within(edge, 30 / 2 * pixels_per_mm).all(), "it is nowhere 30 mm wide"
    assert within(edge, 45 / 2 * pixels_per_mm).all(), "it is 45 mm wide somewhere"


def test_a_book_has_more_small_mazes_than_there_are_such_roads():
    assert len(json.loads(mazeprint.book(size=3, count=16, seed=1).to_bytes("json"))["mazes"]) == 16


@pytest.mark.parametrize("options", WEAVES, ids=name)
def test_a_weave_is_perfect_and_its_json_is_solved(options):
    maze = mazeprint.generate(level=5, seed=1, **options)
    check_graph(maze)
    assert len(maze.crossings) > 3
    check_road_sheet(maze)
    stored = mazeprint.worksheet(maze).to_bytes("json")
    assert json.loads(stored)["crossings"] == maze.crossings
    solution = mazeprint.solve(stored)
    assert len(solution.positions) == len(maze.route)
    check_roads(maze, *road_pages(solution))
    again = mazeprint.generate(id=maze.id, shape_text=options.get("shape_text"))
    assert again.passages == maze.passages


@pytest.mark.parametrize("loops", [0, 100])
def test_a_tunnel_joins_the_cells_beside_a_straight_bridge(loops):
    maze = mazeprint.generate(size="12x9", weave=100, loops=loops, seed=3)
    check_graph(maze, loops=bool(loops))
    passages = {tuple(sorted(pair)) for pair in maze.passages}
    for cell in maze.crossings:
        across, down = (cell - 1, cell + 1), (cell - 12, cell + 12)
        under, over = (across, down) if across in passages else (down, across)
        assert under in passages
        assert {pair for pair in passages if cell in pair} == {(over[0], cell), (cell, over[1])}
    assert sum(b - a not in (1, 12) for a, b in passages) == len(maze.crossings)


def test_weave_is_a_share_of_the_possible_crossings():
    most, half = (len(mazeprint.generate(size=30, weave=n, seed=1).crossings) for n in (100, 50))
    assert most > 28 * 28 / 4
    assert half == pytest.approx(most / 2, abs=1)


def test_narrow_shapes_stay_in_one_piece_when_woven():
    for seed in range(25):
        options = {"shape_text": "+x", "outline": "stepped", "size": "21x10", "weave": 100}
        check_graph(mazeprint.generate(seed=seed, **options))


@pytest.mark.parametrize(
    ("style", "format", "cause"),
    [("walls", "pdf", "walls style.*path"), ("rounded", "pdf", "rounded"), (None, "txt", "txt")],
)
def test_what_cannot_show_a_weave_is_refused_by_name(style, format, cause):
    maze = mazeprint.generate(size=6, weave=50)
    with pytest.raises(mazeprint.InputError, match=cause):
        mazeprint.worksheet(maze, style=style).to_bytes(format)


def test_curves_are_limited_to_250000_cells():
    with pytest.raises(mazeprint.InputError, match="rounded style is 250,000"):
        mazeprint.worksheet(mazeprint.generate(size=501), style="rounded")


def test_a_weave_with_no_bridge_says_so():
    assert "no space for a bridge" in mazeprint.generate(size="2x9", weave=100).notes[0]


def test_a_solved_maze_keeps_its_look():
    with pytest.raises(mazeprint.InputError, match="as it was read"):
        mazeprint.worksheet(mazeprint.solve([[1, 0, 1], [1, 0, 1], [1, 0, 1]]), style="path")


def test_both_writers_draw_roads_alike(cairo, without_cairo):
    maze = mazeprint.generate(size=4, weave=100, seed=1)
    with_cairo = mazeprint.worksheet(maze).to_bytes()
    without_cairo()
    assert_alike(raster(with_cairo, 1), raster(mazeprint.worksheet(maze).to_bytes(), 1))


def test_sections_have_their_own_styles_within_kdps_rules():
    sections = [{"size": 3, "style": "path"}, {"style": "rounded"}, {"weave": 50}]
    book = mazeprint.book(section=sections, count=8, level=2, binding="kdp", paper="6x9in", seed=1)
    listed = json.loads(book.to_bytes("json"))["mazes"]
    assert ["crossings" in maze for maze in listed] == [False] * 16 + [True] * 8


@pytest.mark.parametrize(
    ("paint", "complaint"), [((0, 0, 255), "in pieces"), ((0, 255, 0), "run together|hole")]
)
def test_the_road_check_fails_on_a_spoiled_page(paint, complaint):
    maze = mazeprint.generate(size=6, seed=1)
    puzzle, key = road_pages(maze)
    left, top, right, bottom = bounds(floor_in(puzzle))
    row = top + (bottom - top) * 5 // 12
    puzzle[row : row + 4, left + 20 * paint[1] // 255 : right] = paint
    with pytest.raises(AssertionError, match=complaint):
        check_roads(maze, puzzle, key)


def test_roads_leave_a_names_outline_shut_between_its_letters():
    maze = mazeprint.generate(shape_text="EL", level=4, seed=1)
    page, _ = road_pages(maze)
    ink = within(darkest(page) <= 200, 2.5)  # which shuts the hairline beside a road's mouth
    paper_at, _ = ndimage.label(~ink)
    outside = paper_at == paper_at[0, 0]
    # Paper that gets in between the outline and the road touches far more of the road's edge.
    beside_road = ndimage.maximum_filter(floor_in(page), 21) & (paper_at > 0)
    assert (beside_road & outside).sum() < 0.15 * beside_road.sum()
