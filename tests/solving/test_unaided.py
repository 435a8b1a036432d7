"""Pictures whose maze and ends are found with no help."""

import random
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import mazeprint
from tests import published_mazes
from tests.ink import inks, pieces, raster
from tests.pictured_mazes import Look, drawn, follows, ours
from tests.pictures import encoded
from tests.scans import spoiled

CLOSED = Look(2, 38, 20, ends="dots", colors=("white", "white"))


def is_solved(puzzle, condition="clean"):
    picture = spoiled(puzzle, condition)
    return picture.is_right(mazeprint.solve(picture.file).positions, puzzle)


@pytest.mark.parametrize("style", [published_mazes.clip_art, published_mazes.round_rooms])
def test_clip_art_is_no_maze_and_round_rooms_are_no_lesson(style):
    assert is_solved(style(random.Random(2))._replace(has_direction=False))


def test_a_maze_among_many_coloured_pictures():
    puzzle, rng = drawn(Look(margin=150), 1, 8, 8), random.Random(1)
    for x, y in product(range(40, 540, 60), (40, 95, 450, 505)):
        color = rng.choice(["red", "green", "gold", "blue", "violet"])
        ImageDraw.Draw(puzzle.picture).regular_polygon((x, y, 24), rng.randint(4, 8), x, color)
    assert is_solved(puzzle)


@pytest.mark.parametrize("radius", [7, 14])
@pytest.mark.parametrize("seed", range(2))
def test_black_dots_of_any_size(radius, seed):
    puzzle = drawn(CLOSED, seed, 6, 6)._replace(has_direction=False)
    for y, x in puzzle.route[[0, -1]]:
        ImageDraw.Draw(puzzle.picture).circle((x, y), radius, "black")
    assert is_solved(puzzle)


def test_red_and_blue_dots_in_rooms_much_wider_than_the_corridors():
    puzzle = drawn(Look(2, 10, 110), 1, 8, 20)._replace(has_direction=True)
    pen, middles = ImageDraw.Draw(puzzle.picture), puzzle.route[[0, -1]] + [(46, 0), (-46, 0)]
    for (y, x), (gap, _), color in zip(
        middles, puzzle.route[[0, -1]], ("red", "blue"), strict=True
    ):
        pen.rectangle([x - 45, y - 46, x + 45, y + 46], outline="black", width=2)
        pen.rectangle([x - 4, gap - 3, x + 4, gap + 3], "white")
        pen.circle((x, y), 7, color)
    puzzle = puzzle._replace(route=np.vstack([middles[0], puzzle.route, middles[1]]))
    assert is_solved(puzzle)


@pytest.mark.parametrize("margin", range(14, 34, 4))
def test_an_outer_wall_near_the_edge_of_a_photograph(margin):
    puzzle = drawn(Look(4, 36, margin), 1, 8, 8)
    noise = np.random.default_rng(margin).normal(0, 3, (*puzzle.walls.shape, 1))
    dim = (45 + 0.6 * np.asarray(puzzle.picture) + noise).astype(np.uint8)
    assert follows(mazeprint.solve(encoded(dim)).positions, puzzle)


def test_the_other_side_of_the_paper_shows_through():
    puzzle, behind = drawn(Look(loops=0.1), 1), drawn(Look(margin=55), 2)
    back = np.asarray(behind.picture.crop((0, 0, *puzzle.picture.size))) / 255
    shown = np.asarray(puzzle.picture) * (0.95 + 0.05 * back)
    assert is_solved(puzzle._replace(picture=Image.fromarray(shown.astype(np.uint8))), "angled")


def test_thick_walls_in_a_skewed_scan_are_not_taken_for_the_floor():
    puzzle = drawn(Look(16, 16, 40, ends="squares"), 1, 14, 14)
    for seed in (3, 4):  # which skew it most
        picture = spoiled(puzzle, "scan", seed)
        assert picture.is_right(mazeprint.solve(picture.file).positions, puzzle)


def test_roads_on_a_grey_ground():
    assert is_solved(ours(mazeprint.generate(level=3, seed=1), style="path", paper="a5"))


@pytest.mark.slow
@pytest.mark.parametrize(("cells", "floor"), [(14, 27), (8, 52), (5, 87)])
@pytest.mark.parametrize("condition", ["clean", "scan"])
def test_four_mazes_18_mm_apart(cells, floor, condition):
    puzzles = [drawn(Look(3, floor, 53), seed, cells, cells) for seed in range(4)]  # at 150 dpi
    one, two, three, four = (np.asarray(puzzle.picture) for puzzle in puzzles)
    page = Image.fromarray(np.vstack([np.hstack([one, two]), np.hstack([three, four])]))
    picture = spoiled(puzzles[0]._replace(picture=page), condition)
    solution = mazeprint.solve(picture.file)
    assert solution.notes[-1] == "the picture holds several mazes, and 4 were solved"
    assert picture.is_right(solution.positions, puzzles[0])
    assert pieces(inks(raster(mazeprint.worksheet(solution, key="only").to_bytes()))[1]) == 4


def solid_arrow(pen, x, y):
    outline = [(-4, 18), (-4, 0), (-12, 0), (0, -18), (12, 0), (4, 0), (4, 18)]
    pen.polygon([(x + across, y + down) for across, down in outline], "black")


def thin_arrow(pen, x, y):
    pen.line([x, y + 20, x, y - 18], "blue", 3)
    pen.line([x - 10, y - 4, x, y - 18, x + 10, y - 4], "blue", 3)


def triangle(pen, x, y):
    pen.polygon([x - 11, y + 10, x, y - 12, x + 11, y + 10], "black")


@pytest.mark.parametrize("arrow", [solid_arrow, thin_arrow, triangle])
@pytest.mark.parametrize("at", [[0], [-1], [0, -1]], ids=["start", "finish", "both"])
def test_the_route_runs_the_way_of_the_arrows(arrow, at):
    puzzle = drawn(Look(margin=70), 1, 8, 8)._replace(has_direction=True)  # from the bottom up
    for end in at:
        y, x = puzzle.route[end]
        arrow(ImageDraw.Draw(puzzle.picture), x, y + (30 if end == 0 else -30))
    assert is_solved(puzzle)


@pytest.mark.parametrize(("entrance", "exit"), [("bottom", "top"), ("right", "left")])
def test_our_own_arrows_in_a_photograph(entrance, exit):
    maze = mazeprint.generate(size=10, entrance=entrance, exit=exit, seed=1)
    assert is_solved(ours(maze, paper="a5")._replace(has_direction=True), "angled")


@pytest.mark.parametrize("letter", "AEST")
def test_a_letter_is_no_arrow(letter):
    puzzle = drawn(Look(margin=70), 1, 8, 8)
    y, x = puzzle.route[-1]
    ImageDraw.Draw(puzzle.picture).text((x, y - 25), letter, 0, ImageFont.load_default(30), "mm")
    assert is_solved(puzzle._replace(route=puzzle.route[::-1], has_direction=True))


def test_a_closed_maze_beside_an_open_one_is_not_left_out_in_silence():
    looks = Look(), Look(ends="dots", colors=("white", "white"))
    page = np.hstack([drawn(look, 1, 8, 8).picture for look in looks])
    assert "seems to hold several mazes" in mazeprint.solve(encoded(page)).notes[-1]
