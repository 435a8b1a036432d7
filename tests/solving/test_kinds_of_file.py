from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from openpyxl import Workbook
from openpyxl.styles import Border, Color, PatternFill, Side

import mazeprint
from tests.pictured_mazes import Look, drawn, follows
from tests.solving.test_typed_mazes import GRID, ROUTE

PUZZLE = drawn(Look(), 1, 6, 6)


@pytest.mark.parametrize("kind", ["GIF", "BMP", "WEBP", "TIFF"])
def test_a_picture_is_known_by_its_content(kind):
    PUZZLE.picture.save("maze.txt", kind)
    assert follows(mazeprint.solve("maze.txt").positions, PUZZLE)


def svg(more=""):
    boxes = "".join(f"M{x} {y}h1v1h-1z" for y, x in np.argwhere(PUZZLE.walls))
    head = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}">'.format(
        *PUZZLE.picture.size
    )
    return f'<?xml version="1.0"?>{head}<path d="{boxes}"/>{more}</svg>'.encode()


def test_an_svg_is_counted_in_its_own_pixels():
    start = tuple(PUZZLE.route[0].astype(int))
    assert follows(
        mazeprint.solve(svg(), start=start).positions, PUZZLE._replace(has_direction=True)
    )


def test_nothing_that_an_svg_refers_to_is_opened():
    PUZZLE.picture.save("other.png")
    with pytest.raises(mazeprint.InputError, match="links to another file"):
        mazeprint.solve(svg(f'<image href="{Path("other.png").resolve()}"/>'))


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"\0\0\0\x1cftypavif\0\0", "an AVIF picture"),
        (b"\0\0\0\x18ftypmp42\0\0", "a video"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "HEIC picture, or is damaged"),
        (b"%!PS-Adobe-3.0 EPSF", "PostScript"),
        (b"8BPS\0\1", "Photoshop"),
        (b"\x1f\x8b\x08\0", "compressed"),
        (b"PK\x03\x04..word/document.xml", "word processor"),
        (bytes([14, 10, 0, 8, 9] * 50), "binary data"),
    ],
    ids=range(8),
)
def test_what_is_not_read_is_named(data, kind):
    with pytest.raises(mazeprint.InputError, match=kind):
        mazeprint.solve(data)


def workbook(paint):
    """The grid starts at C3, under a title."""
    book = Workbook()
    book.active["A1"] = "My first maze"
    for row, line in enumerate(GRID):
        for col, square in enumerate(line):
            paint(book.active.cell(row + 3, col + 3), square == "#", [row, col])
    book.save(file := BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "color",
    ["FF000000", Color(theme=1), Color(theme=0, tint=-0.5), Color(indexed=12)],
    ids=range(4),
)
@pytest.mark.parametrize("floor", [None, "FFFFFF", "FFFFCC"])
def test_a_workbook_of_fill_colours(color, floor):
    def paint(cell, is_wall, _):
        if is_wall or floor:
            cell.fill = PatternFill("solid", color if is_wall else floor)

    assert mazeprint.solve(workbook(paint)).positions == ROUTE


def test_a_workbook_of_values():
    def paint(cell, is_wall, _):
        cell.value = int(is_wall)

    assert mazeprint.solve(workbook(paint)).positions == ROUTE


@pytest.mark.parametrize("by_color", [False, True])
def test_the_marks_of_a_workbook(by_color):
    def paint(cell, is_wall, place):
        mark = {(4, 5): ("Start", "00B050"), (1, 1): ("end", "FF0000")}.get(tuple(place))
        if mark and not by_color:
            cell.value = mark[0]
        elif mark or is_wall:
            cell.fill = PatternFill("solid", mark[1] if mark else "000000")

    assert mazeprint.solve(workbook(paint)).positions == ROUTE[:0:-1]


@pytest.mark.parametrize("is_ruled", [False, True])
def test_a_workbook_of_cell_borders(is_ruled):
    book = Workbook()
    for row, col in np.ndindex(2, 3):
        y, x = 2 * row + 1, 2 * col + 1
        beside = {
            "top": GRID[y - 1][x],
            "bottom": GRID[y + 1][x],
            "left": GRID[y][x - 1],
            "right": GRID[y][x + 1],
        }
        styles = {"#": "thick", ".": "thin" if is_ruled else None}
        book.active.cell(row + 2, col + 2).border = Border(
            **{side: Side(styles[square]) for side, square in beside.items()}
        )
    book.save(file := BytesIO())
    assert mazeprint.solve(file.getvalue()).positions == [[0, 0], [0, 1], [1, 1], [1, 2]]


def bordered(grid, sides, marks):
    """Each wall is the border on these sides of the cells beside it, outside the maze too."""
    book, squares = Workbook(), np.pad([[square == "#" for square in row] for row in grid], 2)
    steps = {"top": (-1, 0), "bottom": (1, 0), "left": (0, -1), "right": (0, 1)}
    for row, col in np.ndindex(len(squares) // 2, len(squares[0]) // 2):
        centre = np.array([2 * row + 1, 2 * col + 1])
        walled = [side for side in sides.split() if squares[tuple(centre + steps[side])]]
        cell = book.active.cell(row + 1, col + 1, marks.get((row - 1, col - 1)))
        cell.border = Border(**dict.fromkeys(walled, Side("thick")))
    book.save(file := BytesIO())
    return file.getvalue()


def test_a_mark_below_the_gap_of_a_workbooks_outer_wall():
    solution = mazeprint.solve(bordered(GRID, "top left", {(0, 0): "E", (2, 2): "S"}))
    assert solution.positions == [[1, 2], [1, 1], [0, 1], [0, 0]]


@pytest.mark.parametrize("marks", [{}, {(0, 0): "S", (0, 1): "E"}, {(-1, 0): "S", (-1, 1): "E"}])
def test_the_cells_round_a_workbooks_maze_are_no_short_cut(marks):
    hairpin = ["#.#.###", "#.#...#", "#.#.###", "#.#...#", "#.#.###", "#.....#", "#######"]
    solution = mazeprint.solve(bordered(hairpin, "top bottom left right", marks))
    assert solution.positions == [[1, 1], [2, 1], [3, 1], [3, 2], [2, 2], [1, 2]]
