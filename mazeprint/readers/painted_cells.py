"""What an Excel sheet shows besides its values: the fills and borders of its cells."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import Any, NamedTuple

from mazeprint.errors import InputError
from mazeprint.frozen.openings import OUTWARD
from mazeprint.readers.spreadsheets import check_cells, check_unpacked, unreadable

# The colours of Office's own theme, which a cell names by number.
_THEME = (
    "FFFFFF",
    "000000",
    "E7E6E6",
    "44546A",
    "4472C4",
    "ED7D31",
    "A5A5A5",
    "FFC000",
    "5B9BD5",
    "70AD47",
)


class Cell(NamedTuple):
    row: int  # from 0
    col: int
    text: str
    fill: str | None  # as #RRGGBB; None for white
    borders: tuple[str | None, ...]  # the style of line on each side, in the order of `OUTWARD`


def painted_cells(data: bytes) -> tuple[str, list[Cell]]:
    """The name of the first visible sheet that shows anything, and the cells that do."""
    from openpyxl import load_workbook

    try:
        check_unpacked(data, None)
        with warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets:
                if sheet.sheet_state == "visible" and (cells := list(_cells(sheet))):
                    return sheet.title, cells
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged file causes
        raise unreadable(error, None) from None
    raise InputError("the workbook is empty; check that it is the right file")


def _cells(sheet: Any) -> Iterator[Cell]:
    sheet.reset_dimensions()  # some programs state them wrongly
    widest = 0
    for row, cells in enumerate(sheet.iter_rows()):
        check_cells(row + 1, widest := max(widest, len(cells), 1), None)
        for col, cell in enumerate(cells):
            lines = (getattr(cell.border, side, None) for side in OUTWARD)
            borders = tuple(line and line.style for line in lines)
            text, fill = "" if cell.value is None else str(cell.value), _fill_of(cell.fill)
            if text or fill or any(borders):
                yield Cell(row, col, text, fill, borders)


def _fill_of(fill: Any) -> str | None:
    if getattr(fill, "patternType", None) is None:
        return None
    color = fill.fgColor
    towards = 255 if color.tint > 0 else 0
    tinted = (round(c + abs(color.tint) * (towards - c)) for c in _channels(color))
    shown = bytes(tinted).hex().upper()
    return None if shown == "FFFFFF" else f"#{shown}"


def _channels(color: Any) -> bytes:
    """Red, green and blue. A colour that is not known is black."""
    from openpyxl.styles.colors import COLOR_INDEX

    palette = {"theme": _THEME, "indexed": COLOR_INDEX}.get(color.type, ())
    if color.type == "rgb":
        return bytes.fromhex(color.value[-6:])  # after its alpha
    if isinstance(color.value, int) and color.value < len(palette):
        return bytes.fromhex(palette[color.value][-6:])
    return bytes(3)
