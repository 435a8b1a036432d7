"""Ends that are marked or given, and colours that are no walls."""

import numpy as np
import pytest
from PIL import ImageDraw

import mazeprint
from tests.pictured_mazes import Look, drawn, follows
from tests.pictures import encoded


def solved(puzzle, **options):
    return mazeprint.solve(encoded(puzzle.picture), **options)


@pytest.mark.parametrize("ends", ["dots", "squares", "painted"])
@pytest.mark.parametrize(
    "look",
    [
        Look(),
        Look(wall=16, floor=16, margin=0, loops=0.1),
        Look(ink="white", paper="black", colors=("red", "blue")),
        Look(ink="navy", paper="ivory"),
    ],
    ids=["lines", "blocks", "light on dark", "navy"],
)
def test_from_the_green_mark_to_the_red(look, ends):
    puzzle = drawn(look._replace(ends=ends), 1, 8, 10)
    assert puzzle.route[0, 0] > puzzle.route[-1, 0]  # so reading order would be wrong
    assert follows(solved(puzzle).positions, puzzle)


@pytest.mark.parametrize("ends", ["squares", "painted"])
def test_marks_of_one_pixel(ends):
    puzzle = drawn(Look(1, 1, 0, ends=ends), 2)
    assert solved(puzzle).positions == puzzle.route.tolist()


@pytest.mark.parametrize(("wall", "floor"), [(2, 4), (3, 3), (6, 4)])
def test_a_dense_closed_maze_is_not_read_inverted(wall, floor):
    puzzle = drawn(Look(wall, floor, 0, ends="squares"), 3, 40, 40)
    solution = solved(puzzle)
    assert "dark pixels as wall" in solution.notes[0] and follows(solution.positions, puzzle)


@pytest.mark.parametrize("loops", [0, 0.1])
@pytest.mark.parametrize("pen", ["red", "blue", "#909090"])
def test_a_line_that_solves_it_is_no_wall(pen, loops):
    puzzle = drawn(Look(pen=pen, loops=loops), 4, 8, 10)
    try:
        assert follows(solved(puzzle).positions, puzzle)
    except mazeprint.InputError:
        assert loops and pen == "#909090"  # among loops, grey may as well be wall


def test_a_ring_of_pen_across_the_corridor():
    puzzle = drawn(Look(), 5)
    y, x = puzzle.route[11]
    ImageDraw.Draw(puzzle.picture).ellipse([x - 14, y - 14, x + 14, y + 14], outline="red", width=3)
    assert follows(solved(puzzle).positions, puzzle)


def test_black_dots_are_ends_only_in_a_closed_maze():
    puzzle = drawn(Look(ends="dots", colors=("black", "black")), 6)._replace(has_direction=False)
    assert follows(solved(puzzle).positions, puzzle)
    open_one = drawn(Look(), 6)
    for y, x in open_one.route[[9, 21]]:
        ImageDraw.Draw(open_one.picture).ellipse([x - 7, y - 7, x + 7, y + 7], "black")
    assert follows(solved(open_one).positions, open_one)


@pytest.mark.parametrize("colors", [("blue", "orange"), ("green", "red")])
def test_two_marks_beside_two_openings_are_asked_about(colors):
    puzzle = drawn(Look(), 7)
    for (y, x), color in zip(puzzle.route[[9, 21]], colors, strict=True):
        ImageDraw.Draw(puzzle.picture).ellipse([x - 7, y - 7, x + 7, y + 7], color)
    with pytest.raises(mazeprint.InputError, match="may be the ends; give --start and --finish"):
        solved(puzzle)


def test_a_point_just_inside_a_wall_goes_to_the_floor_beside_it():
    puzzle = drawn(Look(wall=9, floor=27, ends="dots"), 8)
    start, finish = puzzle.route[[0, -1]].astype(int)
    solution = solved(puzzle, start=tuple(start + np.array([15, 0])), finish=tuple(finish))
    assert "beside the point asked" in solution.notes[-1] and follows(solution.positions, puzzle)


def test_a_point_in_the_middle_of_a_wall_is_asked_about():
    puzzle = drawn(Look(wall=5, floor=15), 8)
    middles = np.argwhere(puzzle.walls[62:-62:20, 72:-62:20]) * 20 + (62, 72)
    with pytest.raises(mazeprint.InputError, match="inside a wall; choose"):
        solved(puzzle, start=tuple(middles[0]))


def test_a_point_outside_stands_for_the_opening_near_it():
    puzzle = drawn(Look(margin=90), 9)._replace(has_direction=True)
    start = puzzle.route[0].astype(int) + np.array([70, 20])
    assert follows(solved(puzzle, start=tuple(start)).positions, puzzle)


@pytest.mark.parametrize("loops", [0, 0.15])
@pytest.mark.parametrize("tiled", ["black", "#c8c8c8"])
def test_squares_with_hairlines_between_them(tiled, loops):
    puzzle = drawn(Look(22, 22, 0, ends="squares", tiled=tiled, loops=loops), 1, 7, 9)
    assert follows(solved(puzzle).positions, puzzle)


def test_the_frame_of_a_plot_does_not_shut_the_gaps():
    puzzle = drawn(Look(18, 18), 2, 7, 9)
    width, height = puzzle.picture.size
    ImageDraw.Draw(puzzle.picture).rectangle([39, 39, width - 40, height - 40], outline="black")
    assert follows(solved(puzzle).positions, puzzle)


def test_a_coin_is_no_finish():
    puzzle = drawn(Look(), 3)
    pen, (gap, coin) = ImageDraw.Draw(puzzle.picture), puzzle.route[[0, 15], ::-1]
    pen.line([*(gap - (15, 0)), *(gap + np.array([15, 0]))], "black", 3)
    pen.ellipse([*(coin - 8), *(coin + 8)], "gold")
    with pytest.raises(mazeprint.NoRouteError, match="give --start and --finish"):
        solved(puzzle)


def test_a_green_arrow_outside_a_gap_is_the_start():
    puzzle = drawn(Look(margin=60), 4)._replace(has_direction=True)
    y, x = puzzle.route[0]
    ImageDraw.Draw(puzzle.picture).polygon([x, y + 15, x - 12, y + 40, x + 12, y + 40], "green")
    assert follows(solved(puzzle).positions, puzzle)


def test_a_green_fleck_by_the_finish_does_not_turn_the_route_round():
    puzzle = drawn(Look(margin=60), 4)._replace(has_direction=True)
    pen, (start, finish) = ImageDraw.Draw(puzzle.picture), puzzle.route[[0, -1], ::-1]
    pen.circle((start[0], start[1] + 20), 12, "green")
    pen.circle((finish[0], finish[1] - 14), 9, "red")
    pen.circle((finish[0] + 18, finish[1] - 14), 4, "green")
    assert follows(solved(puzzle).positions, puzzle)
