"""Reads files that list each cell's four walls, as a hexadecimal digit or as a row of a table."""

import re

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags
from mazeprint.solving.squares.grid import Squares, bare_posts, check_size, square_of_cell

_FEWEST_KINDS = 5  # text with fewer different digits is a block grid
_DIGITS = re.compile(r"((?:[0-9A-F]{2,}\n)+)", re.IGNORECASE)
_X_AND_Y = re.compile(r"^([0-9]{1,5}),([0-9]{1,5})$", re.MULTILINE)
_HEADINGS = re.compile(r"\W*cell\W+E\W+W\W+N\W+S\b", re.IGNORECASE)
_CELL = re.compile(r"\(([0-9]{1,5}), *+([0-9]{1,5})\)" + r"\W+([01])" * 4)


def read_cell_list(text: str) -> Squares | None:
    """The maze, or None if the text is not such a file."""
    if _HEADINGS.match(text):
        return _of_table(text)
    return _of_digits(
        "\n".join(filter(None, ("".join(line.split()) for line in text.splitlines())))
    )


def _of_digits(text: str) -> Squares | None:
    """Read digits whose bits 1, 2, 4 and 8 are north, east, south and west, then ends as x,y."""
    found = _DIGITS.match(text + "\n")
    if not found:
        return None
    rows = found[1].split()
    is_rectangle = len(rows) > 1 and len(set(map(len, rows))) == 1
    if not is_rectangle or len(set("".join(rows))) < _FEWEST_KINDS:
        return None
    check_size(len(rows), len(rows[0]))
    byte_each = bytes.fromhex("0" + "0".join("".join(rows)))
    digits = np.frombuffer(byte_each, np.uint8).reshape(len(rows), -1)
    wall = _walls(*((digits & bit) > 0 for bit in (1, 2, 4, 8)))
    if wall is None:
        return None
    ends = [square_of_cell(int(y), int(x)) for x, y in _X_AND_Y.findall(text[found.end() :])]
    if len(ends) != 2 or (np.array(ends) >= wall.shape).any():
        return Squares(wall, has_cells=True)
    return Squares(wall, (ends[0],), (ends[1],), has_cells=True)


def _of_table(text: str) -> Squares:
    """Read pyamaze's CSV. A row has a cell, counted from (1, 1), and 1 for each open side."""
    cells = np.array(_CELL.findall(text), int).reshape(-1, 6)
    rows, cols = cells[:, :2].max(axis=0, initial=0).tolist()
    check_size(rows, cols)
    shut = np.ones((rows, cols, 4), bool)
    wall = None
    if len(cells) == rows * cols > 0 and cells[:, :2].all():
        shut[cells[:, 0] - 1, cells[:, 1] - 1] = cells[:, 2:] == 0
        east, west, north, south = np.moveaxis(shut, 2, 0)
        wall = _walls(north, east, south, west)
    if wall is None:
        raise InputError("cell_list_inconsistent")
    return Squares(wall, has_cells=True)


def _walls(north: Flags, east: Flags, south: Flags, west: Flags) -> Flags | None:
    """The squares of wall, or None if two neighbours disagree on the wall between them."""
    if (north[1:] != south[:-1]).any() or (west[:, 1:] != east[:, :-1]).any():
        return None
    wall = bare_posts(*north.shape)
    wall[:-1:2, 1::2], wall[-1, 1::2] = north, south[-1]
    wall[1::2, :-1:2], wall[1::2, -1] = west, east[:, -1]
    return wall
