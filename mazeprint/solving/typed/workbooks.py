"""Reads a maze in a workbook: a grid of values or of fill colours, or walls drawn as borders."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, bounding_box
from mazeprint.frozen.openings import OUTWARD
from mazeprint.messages import Message
from mazeprint.readers.workbooks import Sheet, read_sheet, refusing_damage
from mazeprint.readers.workbooks.stored import EMPTY, THIN, UNPAINTED, unformatted
from mazeprint.solving.positions import Position, color_name
from mazeprint.solving.squares.grid import Squares
from mazeprint.solving.typed.rows import table_of_fields
from mazeprint.solving.typed.tables import (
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


class Cell(NamedTuple):
    row: int
    col: int
    text: str  # without its format, which often hides a maze's numbers behind their colours
    fill: str | None
    borders: tuple[int, ...]  # in the order of `OUTWARD`
    is_merged: bool  # with an earlier cell
    fault: Message | None


def read_workbook(data: bytes, wanted: str | None) -> tuple[Table | Squares, list[Message]]:
    """The sheet's grid, and notes on how it was read."""
    with refusing_damage(None):
        sheet = read_sheet(data, wanted, painted=True)
    grid, reading = _grid_in(list(_cells(sheet)), sheet.name)
    return grid, [reading, *sheet.notes]


def _cells(sheet: Sheet) -> Iterator[Cell]:
    """The cells that have any content, fill or border."""
    for row, (contents, paints) in enumerate(zip(sheet.contents, sheet.paints, strict=True)):
        for col, (content, paint) in enumerate(zip(contents, paints, strict=True)):
            if content != EMPTY or paint != UNPAINTED:
                fault = sheet.fault(row, col) if content.is_error else None
                yield Cell(
                    row, col, unformatted(content), *paint, (row, col) in sheet.merged, fault
                )


def _grid_in(cells: list[Cell], sheet: str) -> tuple[Table | Squares, Message]:
    # A merged wall is wall all over, but a title or a mark stands only once.
    texts = Counter(cell.text for cell in cells if cell.text and not cell.is_merged)
    cells = [c._replace(text=BLANK) if c.is_merged and texts[c.text] == 1 else c for c in cells]
    filled = [cell for cell in cells if cell.fill]
    ruled = [cell for cell in cells if any(cell.borders)]
    # A heading, a caption or the numbers of the rows make no grid.
    least = max(_LEAST_CELLS, 3 * max(texts.values(), default=0))
    if len(filled) >= least:
        return _of_fills(_checked(_within(cells, filled))), Message("read_sheet_fills", sheet=sheet)
    if len(ruled) >= least:
        return _of_borders(_checked(_within(cells, ruled))), Message(
            "read_sheet_borders", sheet=sheet
        )
    rows = _rows({cell[:2]: cell.text for cell in _checked(cells)})
    return table_of_fields(rows), Message("read_sheet_values", sheet=sheet)


def _checked(cells: list[Cell]) -> list[Cell]:
    if fault := next((cell.fault for cell in cells if cell.fault), None):
        raise InputError(fault)
    return cells


def _within(cells: list[Cell], maze: list[Cell]) -> list[Cell]:
    """The cells inside the bounding box of `maze`, numbered from that box's corner."""
    rows = range(min(cell.row for cell in maze), max(cell.row for cell in maze) + 1)
    cols = range(min(cell.col for cell in maze), max(cell.col for cell in maze) + 1)
    inside = (cell for cell in cells if cell.row in rows and cell.col in cols)
    return [cell._replace(row=cell.row - rows[0], col=cell.col - cols[0]) for cell in inside]


def _rows(values: dict[Position, str]) -> list[list[str]]:
    height, width = (max(axis) + 1 for axis in zip(*values, strict=True))
    return [[values.get((row, col), BLANK) for col in range(width)] for row in range(height)]


def _meanings(cells: list[Cell]) -> dict[Position, str]:
    """Each cell's value in the grid: its mark, in letters or in colour, or else its fill."""
    counts = Counter(cell.fill for cell in cells if not cell.is_merged)

    def meaning(cell: Cell) -> str:
        if value_of(cell.text) in MARKS:
            return value_of(cell.text)
        if cell.fill and counts[cell.fill] == 1:
            if cell.is_merged:
                return BLANK
            return _COLOR_MARKS.get(color_name(bytes.fromhex(cell.fill[1:])), "?")
        return cell.fill or BLANK

    return {(cell.row, cell.col): meaning(cell) for cell in cells}


def _of_fills(cells: list[Cell]) -> Table:
    return table_of(_rows(_meanings(cells)))


def _of_borders(cells: list[Cell]) -> Squares:
    wall, meanings = _border_walls(cells), _meanings(cells)
    rows, cols = bounding_box(wall)

    def square_for(row: int, col: int) -> Position:
        """The cell's square. For a cell beyond the outer wall, it is that wall's nearest."""
        return (
            min(max(2 * row + 1, rows.start), rows.stop - 1),
            min(max(2 * col + 1, cols.start), cols.stop - 1),
        )

    def marked(marks: tuple[str, ...]) -> tuple[Position, ...]:
        squares = (square_for(*cell) for cell, value in meanings.items() if value in marks)
        return tuple(square for square in squares if not wall[square])

    return Squares(wall, marked(START_MARKS), marked(FINISH_MARKS), marked(("?",)), has_cells=True)


def _border_walls(cells: list[Cell]) -> Flags:
    """The squares of wall. If every cell has all its borders, the thin ones are not walls."""
    lines = {
        (2 * cell.row + 1 + down, 2 * cell.col + 1 + across, style == THIN)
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
