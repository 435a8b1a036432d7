"""Tells what form a maze from elsewhere is in, and sends it to the solver for that form."""

import re
from collections.abc import Iterable

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.files import SPREADSHEET, decode, file_type
from mazeprint.readers.pictures import load_picture
from mazeprint.solving.pictured.solve import solve_picture
from mazeprint.solving.solved import Solved
from mazeprint.solving.squares.grid import Squares
from mazeprint.solving.squares.solve import solve_squares
from mazeprint.solving.typed import blocks, cell_lists, drawings, own_json, rows, workbooks
from mazeprint.solving.typed.tables import Table, table_of

# Control characters, unless it is marked as UTF-16.
_BINARY = re.compile(rb"(?!\xff\xfe|\xfe\xff).{0,4096}?[\x01-\x08\x0e-\x19]", re.DOTALL)


def solve_rows(source: Iterable[Iterable[object]], options: SolveOptions) -> Solved:
    try:
        table = table_of([row if isinstance(row, str) else list(row) for row in source])
    except TypeError:
        raise InputError("solve_bad_source") from None
    return _solve_table(table, options)


def solve_file(data: bytes, options: SolveOptions, most_pixels: int) -> Solved:
    """Solve a file of any kind but PDF."""
    if values.pages(options.page) not in ([(1, 1)], [(1, None)]):
        raise InputError("solve_page_without_pdf", "page")
    if file_type(data) == SPREADSHEET:
        grid, notes = workbooks.read_workbook(data, options.sheet)
        if isinstance(grid, Squares):
            solved = solve_squares(grid, options, notes.pop(0))
        else:
            solved = _solve_table(grid, options)
        return solved._replace(notes=[*notes, *solved.notes])
    if loaded := load_picture(data, 1, options.dpi, most_pixels):
        return solve_picture(loaded, options)
    if kind := file_type(data):
        raise InputError("solve_unread_kind", kind=kind)
    if _BINARY.match(data):
        raise InputError("solve_binary_file")
    return _solve_text(decode(data, None).text, options)


def _solve_text(text: str, options: SolveOptions) -> Solved:
    if '"passages"' in text or '"format"' in text:
        return own_json.solve_json(text, options)
    if listed := cell_lists.read_cell_list(text):
        return solve_squares(listed, options, Message("read_as_cell_list"))
    if drawing := drawings.read_drawing(text):
        return solve_squares(drawing, options, Message("read_as_drawing"))
    return _solve_table(rows.parse_table(text), options)


def _solve_table(table: Table, options: SolveOptions) -> Solved:
    squares, reading = blocks.read_blocks(table, options.wall)
    return solve_squares(squares, options, reading)
