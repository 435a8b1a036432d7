"""A maze in a workbook: a grid of values or of fill colours, or walls drawn as cell borders."""

from collections import Counter

import numpy as np

from mazeprint.frozen.arrays import Flags, bounding_box
from mazeprint.frozen.openings import OUTWARD
from mazeprint.readers.painted_cells import Cell, painted_cells
from mazeprint.readers.spreadsheets import first_sheet
from mazeprint.solving.colors import color_name
from mazeprint.solving.positions import Position
from mazeprint.solving.squares.maze import Squares
from mazeprint.solving.typed.rows import table_of_cells
from mazeprint.solving.typed.values import (
    BLANK,
    FINISH_MARKS,
    MARKS,
    START_MARKS,
    Table,
    table_of,
    value_of,
)

_COLOR_MARKS = {"green": "S", "red": "E"}
_LEAST_CELLS = 4
_THIN_STYLES = ("thin", "hair", "dotted")


def read_workbook(data: bytes) -> tuple[Table | Squares, str]:
    """With a note of what was read."""
    if b"xl/workbook.xml" not in data:  # the older and the open format give only their values
        sheet = first_sheet(data, None)
        return table_of_cells(sheet.rows), f"read the values of the sheet {sheet.name!r}"
    name, cells = painted_cells(data)
    filled = [cell for cell in cells if cell.fill]
    ruled = [cell for cell in cells if any(cell.borders)]
    # A heading, a caption or the numbers of the rows make no grid.
    commonest = max(Counter(cell.text for cell in cells if cell.text).values(), default=0)
    least = max(_LEAST_CELLS, 3 * commonest)
    if len(filled) >= least:
        return _of_fills(_within(cells, filled)), f"read the fill colours of the sheet {name!r}"
    if len(ruled) >= least:
        return _of_borders(_within(cells, ruled)), f"read the cell borders of the sheet {name!r}"
    rows = _rows({(cell.row, cell.col): cell.text for cell in cells})
    return table_of_cells(rows), f"read the values of the sheet {name!r}"


def _within(cells: list[Cell], maze: list[Cell]) -> list[Cell]:
    """Those in the box round the maze's, counted from its corner."""
    rows = range(min(cell.row for cell in maze), max(cell.row for cell in maze) + 1)
    cols = range(min(cell.col for cell in maze), max(cell.col for cell in maze) + 1)
    inside = (cell for cell in cells if cell.row in rows and cell.col in cols)
    return [cell._replace(row=cell.row - rows[0], col=cell.col - cols[0]) for cell in inside]


def _rows(values: dict[Position, str]) -> list[list[str]]:
    height, width = (max(axis) + 1 for axis in zip(*values, strict=True))
    return [[values.get((row, col), BLANK) for col in range(width)] for row in range(height)]


def _meanings(cells: list[Cell]) -> dict[Position, str]:
    """A mark if the cell has one, in letters or in colour, and otherwise its fill."""
    counts = Counter(cell.fill for cell in cells)

    def meaning(cell: Cell) -> str:
        if value_of(cell.text) in MARKS:
            return value_of(cell.text)
        if cell.fill and counts[cell.fill] == 1:
            return _COLOR_MARKS.get(color_name(bytes.fromhex(cell.fill[1:])), "?")
        return cell.fill or BLANK

    return {(cell.row, cell.col): meaning(cell) for cell in cells}


def _of_fills(cells: list[Cell]) -> Table:
    return table_of(_rows(_meanings(cells)))


def _of_borders(cells: list[Cell]) -> Squares:
    wall, meanings = _border_walls(cells), _meanings(cells)
    rows, cols = bounding_box(wall)

    def square_for(row: int, col: int) -> Position:
        """For a cell beyond the outer wall, the square of that wall beside it."""
        return (
            min(max(2 * row + 1, rows.start), rows.stop - 1),
            min(max(2 * col + 1, cols.start), cols.stop - 1),
        )

    def marked(marks: tuple[str, ...]) -> tuple[Position, ...]:
        squares = (square_for(*cell) for cell, value in meanings.items() if value in marks)
        return tuple(square for square in squares if not wall[square])

    return Squares(wall, marked(START_MARKS), marked(FINISH_MARKS), marked(("?",)), has_cells=True)


def _border_walls(cells: list[Cell]) -> Flags:
    """Where every cell is boxed in, the thin lines only rule the paper."""
    lines = {
        (2 * cell.row + 1 + down, 2 * cell.col + 1 + across, style in _THIN_STYLES)
        for cell in cells
        for style, (across, down) in zip(cell.borders, OUTWARD.values(), strict=True)
        if style
    }
    rows, cols, is_thin = np.array(list(lines)).T
    # The outer wall may be the border of the cells outside it, which are no part of the maze.
    top, left = rows.min() // 2 * 2, cols.min() // 2 * 2
    bottom, right = (rows.max() + 1) // 2 * 2, (cols.max() + 1) // 2 * 2
    wall = np.zeros((bottom + 1, right + 1), bool)
    wall[rows, cols] = True
    maze = wall[top:, left:]
    maze[::2, ::2] = True
    if maze[1:-1:2, 2:-1:2].all() and maze[2:-1:2, 1:-1:2].all():
        wall[rows, cols] = False
        wall[rows[is_thin == 0], cols[is_thin == 0]] = True
    return wall
