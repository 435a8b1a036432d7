"""Reads one sheet of a workbook as it looks: with nothing hidden, and merged cells joined."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import filterfalse, islice, product
from typing import NamedTuple, TypeVar

from xlrd import colname

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.readers.workbooks import ods, xls, xlsx
from mazeprint.readers.workbooks.archive import Archive
from mazeprint.readers.workbooks.stored import (
    EMPTY,
    LAST_COLUMN,
    NO_LINE,
    UNCALCULATED,
    UNPAINTED,
    Area,
    Content,
    Paint,
    Sheets,
    StoredSheet,
)

MAX_CELLS = 1_000_000  # from A1 to the last one in use
MAX_TEXT = 20_000_000  # characters
_MOST_LAYERS = 5  # a cell's content, its merge, and its own, its row's and its column's paint
_OLD_LAST_ROW, _OLD_LAST_COLUMN = 65_536, 1024  # where the sheets of older programs end
_MOST_NAMED = 10

Position = tuple[int, int]
Layer = TypeVar("Layer", Content, Paint)


class Sheet(NamedTuple):
    """A sheet's visible rows and columns. Every cell of a merged area has that area's content."""

    name: str
    rows: list[int]  # their places in the sheet, from 0
    columns: list[int]
    contents: list[list[Content]]
    paints: list[list[Paint]]
    merged: dict[Position, Position]  # for each cell of a merge but its first, that first cell
    notes: list[Message]

    def address(self, row: int, column: int) -> str:
        return f"{colname(self.columns[column])}{self.rows[row] + 1}"

    def fault(self, row: int, column: int) -> Message:
        """What to say of a cell whose content is an error."""
        cell, value = self.address(row, column), self.contents[row][column].value
        if value == UNCALCULATED:
            return Message("workbook_uncalculated", cell=cell)
        return Message("workbook_error_value", cell=cell, error=str(value)[:20])


def read_sheet(
    data: bytes, wanted: str | None, *, painted: bool = False, only_one_will_do: bool = False
) -> Sheet:
    """The sheet of this name or number, or else the first that shows anything.

    Fills and borders are read only if `painted`.
    """
    sheets = _sheets_in(data)
    if only_one_will_do and len(sheets) == 1:
        wanted = None
    names = [_chosen(wanted, list(sheets))] if wanted else list(sheets)
    for place, name in enumerate(names):
        stored = sheets[name]()
        if not painted:
            stored.paints.clear()
        if sheet := _visible_sheet(name, stored):
            if others := names[place + 1 :]:
                named = _first_few(
                    (Message("workbook_sheet", sheet=one) for one in others), len(others)
                )
                sheet.notes.insert(0, Message("workbook_other_sheets", sheet=name, others=named))
            return sheet
    if wanted:
        raise InputError("workbook_sheet_empty", "sheet", sheet=names[0])
    raise InputError("workbook_empty")


def sheet_names(data: bytes) -> list[str]:
    with refusing_damage("file"):
        return list(_sheets_in(data))


@contextmanager
def refusing_damage(field: str | None) -> Iterator[None]:
    """Turn any failure in the block into a refusal of the workbook that option `field` gave."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, error.field or field) from None
    except MemoryError:
        raise
    except Exception as error:  # a damaged file can cause any, here or in a library
        reason = str(error)[:100] or type(error).__name__
        raise InputError("workbook_damaged", field, reason=reason) from None


def _sheets_in(data: bytes) -> Sheets:
    if not data.startswith(b"PK"):
        return xls.sheets_in(data)
    archive = Archive(data)
    if "xl/workbook.bin" in archive.members:
        raise InputError("workbook_binary_format")
    is_excel = "xl/workbook.xml" in archive.members
    return xlsx.sheets_in(archive) if is_excel else ods.sheets_in(archive)


def _chosen(wanted: str, names: list[str]) -> str:
    known = {str(number): name for number, name in enumerate(names, 1)}
    known |= {values.line(name).casefold(): name for name in names}
    if wanted.casefold() not in known:
        sheets = (
            Message("workbook_numbered_sheet", number=number, sheet=name)
            for number, name in enumerate(names, 1)
        )
        raise InputError(
            "workbook_no_such_sheet", "sheet", sheet=wanted, sheets=_first_few(sheets, len(names))
        )
    return known[wanted.casefold()]


def _first_few(items: Iterable[object], count: int) -> list[object] | Message:
    """The first few of `count` items, as a value for a message."""
    first = list(islice(items, _MOST_NAMED))
    if count > _MOST_NAMED:
        return Message("workbook_list_cut_short", items=first, more=count - _MOST_NAMED)
    return first


def _visible_sheet(name: str, stored: StoredSheet) -> Sheet | None:
    """The visible part of a stored sheet, or None if it shows nothing."""
    height, width = _extent(stored)
    if not height * width:
        return None
    _check_cells(stored, height, width)
    contents = _grid(stored.contents, EMPTY, height, width)
    paints = _grid(stored.paints, UNPAINTED, height, width)
    rows, columns = _showing(height, stored.hidden_rows), _showing(width, stored.hidden_columns)

    def any_used(rows: Iterable[int], columns: Iterable[int]) -> bool:
        cells = product(rows, columns)
        return any(contents[r][c] != EMPTY or paints[r][c] != UNPAINTED for r, c in cells)

    hidden_rows = [r for r in sorted({*range(height)} - {*rows}) if any_used([r], range(width))]
    hidden_columns = [
        c for c in sorted({*range(width)} - {*columns}) if any_used(range(height), [c])
    ]
    notes = _hidden_notes(hidden_rows, hidden_columns)
    shown_contents = [[contents[row][column] for column in columns] for row in rows]
    shown_paints = [[paints[row][column] for column in columns] for row in rows]
    sheet = Sheet(name, rows, columns, shown_contents, shown_paints, {}, notes)
    for area in stored.merged:
        if area.top < height and area.left < width:
            _merge(sheet, area, contents[area.top][area.left], paints[area.top][area.left].fill)
    if sum(len(str(content.value)) for row in sheet.contents for content in row) > MAX_TEXT:
        raise InputError("workbook_too_much_text", limit=MAX_TEXT)
    return sheet if any_used(rows, columns) else None


def _hidden_notes(rows: list[int], columns: list[int]) -> list[Message]:
    notes = []
    if count := len(rows):
        numbers = _first_few((row + 1 for row in rows), count)
        notes.append(Message("workbook_hidden_rows", count=count, rows=numbers))
    if count := len(columns):
        letters = _first_few(map(colname, columns), count)
        notes.append(Message("workbook_hidden_columns", count=count, columns=letters))
    return notes


def _extent(stored: StoredSheet) -> tuple[int, int]:
    """How many rows and columns are in use. Painting a whole row or column does not add to them."""
    filled = [area for area, _ in stored.contents]
    painted = [area for area, paint in stored.paints if paint != UNPAINTED]
    if any(map(_is_whole_column, filter(_is_whole_row, painted))):
        painted = [area for area, _ in stored.paints]  # on a background, a bare cell shows too
    if stored.merged:
        corners = {area[:2] for area in painted + filled}
        painted += [area for area in stored.merged if area[:2] in corners]
    bottoms = (area.bottom for area in filled + list(filterfalse(_is_whole_column, painted)))
    rights = (area.right for area in filled + list(filterfalse(_is_whole_row, painted)))
    return max(bottoms, default=0), max(rights, default=0)


def _is_whole_column(area: Area) -> bool:
    return area.bottom >= _OLD_LAST_ROW


def _is_whole_row(area: Area) -> bool:
    return area.right >= LAST_COLUMN or area.right == _OLD_LAST_COLUMN > area.left + 1


def _check_cells(stored: StoredSheet, height: int, width: int) -> None:
    """Refuse too many cells before any is made, since a few bytes can stand for any number."""
    if height * width > MAX_CELLS:
        raise InputError("workbook_too_many_cells", rows=height, columns=width, limit=MAX_CELLS)
    areas = [area for area, _ in (*stored.contents, *stored.paints)] + stored.merged
    clipped = (_clipped(area, height, width) for area in areas)
    if sum(len(rows) * len(columns) for rows, columns in clipped) > _MOST_LAYERS * MAX_CELLS:
        raise InputError("workbook_cells_overlap")


def _clipped(area: Area, height: int, width: int) -> tuple[range, range]:
    return range(height)[area.top : area.bottom], range(width)[area.left : area.right]


def _grid(
    layers: list[tuple[Area, Layer]], blank: Layer, height: int, width: int
) -> list[list[Layer]]:
    grid = [[blank] * width for _ in range(height)]
    for area, layer in layers:
        rows, columns = _clipped(area, height, width)
        for row in rows if columns else ():
            grid[row][columns.start : columns.stop] = [layer] * len(columns)
    return grid


def _showing(count: int, hidden: Iterable[range]) -> list[int]:
    showing, start = list[int](), 0
    for span in sorted(hidden, key=lambda span: span.start):
        showing += range(start, min(span.start, count))
        start = max(start, span.stop)
    return [*showing, *range(start, count)]


def _merge(sheet: Sheet, area: Area, content: Content, fill: str | None) -> None:
    """The first cell fills the whole area, and the borders inside it do not show."""
    rows = range(bisect_left(sheet.rows, area.top), bisect_left(sheet.rows, area.bottom))
    columns = range(bisect_left(sheet.columns, area.left), bisect_left(sheet.columns, area.right))
    for row, column in product(rows, columns) if rows and columns else ():
        is_outer = (row == rows[0], column == columns[-1], row == rows[-1], column == columns[0])
        lines = zip(sheet.paints[row][column].borders, is_outer, strict=True)
        borders = tuple(line if shows else NO_LINE for line, shows in lines)
        sheet.contents[row][column], sheet.paints[row][column] = content, Paint(fill, borders)
        if (row, column) != (rows[0], columns[0]):
            sheet.merged[row, column] = rows[0], columns[0]
