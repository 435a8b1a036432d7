from io import BytesIO
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image, ImageDraw
from pypdf import PdfWriter

import mazeprint
from tests.ink import inks, pieces, raster
from tests.pictured_mazes import follows, ours
from tests.pictures import encoded, ring_picture
from tests.scans import spoiled

KINDS = {  # of levels 3 to 6
    "square rectangle": "23ZZ-MNWW-YDGT-B50Q",
    "hex circle": "26YW-EHA7-CARG-TBTH",
    "triangle triangle": "2XMK-TC7Q-JH04-23ND",
    "square diamond": "2QN5-95X6-ZEMB-FDY0",
    "hex hexagon": "203V-VWKW-VYVV-51K0",
    "triangle heart": "279T-GAFQ-FPAP-C7GA",
    "square star": "2W0F-P2E1-0XFH-J3KB",
    "rings, level 6": "2SFP-35VF-GFP4-E3EY",
    "rings, level 3": "2QFP-756H-FRMQ-F5NJ",
    "rings, level 4": "2GEB-E4W0-3Z93-H143",
    "centre room": "27B7-7JD6-58D5-X9RY",
    "text": "21Q0-0C8T-2RKZ-D9V8-N1DJ",
}
MAZE = mazeprint.generate(size="15x12", seed=1, paper="a4")


def as_blocks(maze, wall=1, floor=1):
    """White floor and black walls of these widths, and the route through the middle of it."""
    squares = np.zeros((2 * np.max(maze.cells, axis=0)[::-1] + 2).astype(int), np.uint8)
    centres = (2 * np.array(maze.cells)[:, ::-1]).astype(int)
    gaps = [[y1 + y2, x1 + x2] for x1, y1, x2, y2 in maze.gaps]
    squares[tuple(np.vstack([centres, centres[maze.passages].sum(axis=1) // 2, gaps]).T)] = 255
    widths = [np.where(np.arange(side) % 2, floor, wall) for side in squares.shape]
    return squares.repeat(widths[0], 0).repeat(widths[1], 1)


def cells_visited(positions, wall, floor, margin=0):
    corners = np.array(positions, float) - margin
    line = np.vstack([np.linspace(a, b, 20) for a, b in pairwise(corners)])
    cells = np.clip((line + 0.5 - wall / 2) // (wall + floor), 0, (11, 14)) @ (15, 1)
    return list(dict.fromkeys(cells.astype(int).tolist()))


@pytest.mark.slow
@pytest.mark.parametrize(("number", "kind"), list(enumerate(KINDS)))
def test_every_kind_from_its_picture_alone(number, kind):
    maze = mazeprint.generate(id=KINDS[kind], shape_text="Do" if kind == "text" else None)
    style = ("walls", "walls", "rounded")[number % 3]
    puzzle = ours(maze, start_icon="🐭", style=style, paper="a5")
    picture = spoiled(puzzle, ("clean", "light on dark", "screenshot", "scan")[number % 4], number)
    positions = mazeprint.solve(picture.file).positions
    assert picture.is_right(positions, puzzle)
    assert not picture.is_right(positions[: len(positions) // 2], puzzle)


@pytest.mark.parametrize(
    ("wall", "floor"), [(1, 1), (2, 2), (1, 3), (3, 3), (2, 14), (10, 10), (12, 6)]
)
@pytest.mark.parametrize(("margin", "inverted"), [(0, False), (0, True), (25, False), (25, True)])
def test_block_pictures_at_any_scale(wall, floor, margin, inverted):
    pixels = np.pad(as_blocks(MAZE, wall, floor), margin, constant_values=255)
    positions = mazeprint.solve(encoded(255 - pixels if inverted else pixels)).positions
    assert cells_visited(positions, wall, floor, margin) == MAZE.route


def test_one_pixel_a_square_gives_every_pixel_of_a_shortest_route():
    maze = mazeprint.generate(size=60, loops=60, seed=2)
    assert len(mazeprint.solve(encoded(as_blocks(maze))).positions) == 2 * len(maze.route) + 1


@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "circle"])
def test_line_art_with_loops_gets_a_short_route_through_no_wall(grid):
    maze = mazeprint.generate(grid=grid, size=8 if grid == "circle" else 16, loops=60, seed=3)
    puzzle = ours(maze, paper="a5")
    assert follows(mazeprint.solve(encoded(puzzle.picture)).positions, puzzle)


def test_a_border_round_the_page_is_not_the_maze():
    puzzle = ours(MAZE, paper="a5")
    framed = puzzle.picture
    ImageDraw.Draw(framed).rectangle(
        [30, 30, framed.width - 30, framed.height - 30], outline=0, width=7
    )
    assert follows(mazeprint.solve(encoded(framed)).positions, puzzle)


def test_given_ends_in_pixels():
    pixels = as_blocks(MAZE, 2, 14)
    start, finish = ([int(16 * n) for n in MAZE.cells[MAZE.route[at]][::-1]] for at in (-4, 3))
    solution = mazeprint.solve(encoded(pixels), start=start, finish=finish)
    assert (solution.start, solution.finish) == (start, finish)
    assert cells_visited(solution.positions, 2, 14) == MAZE.route[-4:2:-1]


@pytest.mark.parametrize("at", [1, 2, 10, -2])
@pytest.mark.parametrize("widths", [(1, 1), (2, 14)])
def test_a_blocked_maze_is_not_solved_round_the_outside(at, widths):
    pixels, pitch = as_blocks(MAZE, *widths), sum(widths)
    x, y = (int(pitch * (n - 0.5)) for n in MAZE.cells[MAZE.route[at]])
    pixels[y : y + pitch + 1, x : x + pitch + 1] = 0
    with pytest.raises(mazeprint.MazeprintError, match=r"no route|no opening|no maze"):
        mazeprint.solve(encoded(np.pad(pixels, 30, constant_values=255)))


def locked_pdf():
    writer = PdfWriter(clone_from=BytesIO(mazeprint.worksheet(MAZE).to_bytes()))
    writer.encrypt("secret", algorithm="RC4-128")
    writer.write(file := BytesIO())
    return file.getvalue()


def words_only():
    return mazeprint.book(count=1, size=4, title_page=False, intro="No maze here. " * 90).to_bytes()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: encoded(np.full((300, 300), 255)), "no maze"),
        (lambda: ring_picture("outline"), "no maze"),
        (lambda: encoded(np.random.default_rng(1).integers(0, 256, (200, 200))), "no maze"),
        (words_only, "no maze"),
        (lambda: encoded(as_blocks(MAZE, 2, 14))[:200], "damaged"),
        (lambda: b"%PDF-1.4 and no more", "damaged"),
        (locked_pdf, "encrypted"),
    ],
    ids=range(7),
)
def test_what_is_no_maze_is_named(make, cause):
    with pytest.raises(mazeprint.InputError, match=cause):
        mazeprint.solve(make(), dpi=100)


def drawn(colours=("black",)):
    """The maze in another publisher's style: 40 pixels a cell, 150 from the edge."""
    picture = Image.new("RGB", (900, 780), "white")
    pen = ImageDraw.Draw(picture)
    for number, wall in enumerate(MAZE.walls):
        pen.line([150 + 40 * n for n in wall], colours[number % len(colours)], 4)
    return picture, pen


def visited(picture, **options):
    return cells_visited(mazeprint.solve(encoded(picture), **options).positions, 4, 36, 148)


def test_pale_walls_beside_dark_ones():
    assert visited(drawn(("black", "yellow", "khaki", "navy"))[0]) == MAZE.route


def test_an_ornate_border():
    picture, pen = drawn()
    for along in range(30, 871, 12):
        for x, y in ((along, 30), (along, 750), (30, min(along, 750)), (870, min(along, 750))):
            pen.ellipse([x - 22, y - 22, x + 22, y + 22], outline="blue", width=3)
    assert visited(picture) == MAZE.route


def test_ends_given_on_their_dots():
    picture, pen = drawn()
    ends = [[int(150 + 40 * n) for n in MAZE.cells[MAZE.route[at]]] for at in (2, -3)]
    for x, y in ends:
        pen.ellipse([x - 11, y - 11, x + 11, y + 11], "red")
    assert visited(picture, start=ends[0][::-1], finish=ends[1][::-1]) == MAZE.route[2:-2]


def test_a_drawing_across_the_route_is_refused():
    picture, pen = drawn()
    x, y = (150 + 40 * n for n in MAZE.cells[MAZE.route[len(MAZE.route) // 2]])
    pen.ellipse([x - 80, y - 80, x + 80, y + 80], "orange")
    with pytest.raises(mazeprint.NoRouteError):
        visited(picture)


def test_each_maze_of_a_picture_gets_its_route():
    solution = mazeprint.solve(encoded(np.hstack([drawn()[0]] * 2)))
    assert "several mazes, and 2 were solved" in solution.notes[-1]
    assert cells_visited(solution.positions, 4, 36, 148) == MAZE.route
    assert pieces(inks(raster(mazeprint.worksheet(solution, key="only").to_bytes()))[1]) == 2


def test_given_ends_choose_their_maze():
    ends = [[int(150 + 40 * n) for n in MAZE.cells[MAZE.route[at]]] for at in (2, -3)]
    start, finish = ([y, x + 900] for x, y in ends)
    found = mazeprint.solve(encoded(np.hstack([drawn()[0]] * 2)), start=start, finish=finish)
    assert cells_visited(np.subtract(found.positions, (0, 900)), 4, 36, 148) == MAZE.route[2:-2]
