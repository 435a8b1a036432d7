"""Excel's older .xls workbooks."""

from functools import partial
from io import StringIO
from itertools import pairwise
from typing import Any

import xlrd
from xlrd.compdoc import CompDoc

from mazeprint.errors import InputError
from mazeprint.readers.workbooks import stored
from mazeprint.readers.workbooks.stored import (
    Area,
    Content,
    Paint,
    Sheets,
    StoredSheet,
    format_numbered,
    in_script,
)

_SCRIPTS = {1: "^", 2: "_"}
_LINES = {0: stored.NO_LINE} | dict.fromkeys((1, 4, 7), stored.THIN)  # thin, dotted and hair
_WHITE = 65  # the system's colour of paper, which no palette holds


def sheets_in(data: bytes) -> Sheets:
    _check_short_sectors(data)
    book = xlrd.open_workbook(
        file_contents=data,
        logfile=StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
    )
    # The public way to ask whether a sheet is visible would load each of them.
    about = zip(book.sheet_names(), book._sheet_visibility, strict=True)
    return {name: partial(_sheet, book, name) for name, is_hidden in about if not is_hidden}


def _check_short_sectors(data: bytes) -> None:
    """Refuse a chain of sectors that loops, which xlrd would follow until memory ran out."""
    document = CompDoc(data, StringIO())
    links = [sector for sector in document.SSAT if sector >= 0]
    links += [
        entry.first_SID
        for entry in document.dirlist
        if entry.name.lower() in ("workbook", "book")
        and entry.tot_size < document.min_size_std_stream
    ]
    if len(set(links)) < len(links):
        raise InputError("workbook_sectors_loop")


def _sheet(book: Any, name: str) -> StoredSheet:
    source, sheet = book.sheet_by_name(name), StoredSheet()
    paints = [_paint(book, style) for style in book.xf_list]
    codes = {number: format.format_str for number, format in book.format_map.items()}
    sheet.merged = [
        Area(top, left, bottom, right) for top, bottom, left, right in source.merged_cells
    ]
    for column, about in source.colinfo_map.items():
        if about.hidden or not about.width:
            sheet.hidden_columns.append(range(column, column + 1))
        sheet.paints.append((Area(0, column, stored.LAST_ROW, column + 1), paints[about.xf_index]))
    for row, about in source.rowinfo_map.items():
        if about.hidden:
            sheet.hidden_rows.append(range(row, row + 1))
        if about.has_default_xf_index:
            sheet.paints.append((Area(row, 0, row + 1, stored.LAST_COLUMN), paints[about.xf_index]))
    for row in range(source.nrows):
        for column in (column for column, kind in enumerate(source.row_types(row)) if kind):
            area, cell = Area(row, column, row + 1, column + 1), source.cell(row, column)
            sheet.paints.append((area, paints[cell.xf_index]))
            if cell.value != "":
                runs = source.rich_text_runlist_map.get((row, column), [])
                sheet.contents.append((area, _content(book, cell, runs, codes)))
    book.unload_sheet(name)
    return sheet


def _content(book: Any, cell: Any, runs: list[tuple[int, int]], codes: dict[int, str]) -> Content:
    """The cell's content. `runs` says where in its text each font begins."""
    style = book.xf_list[cell.xf_index]
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return Content(xlrd.error_text_from_code[cell.value], is_error=True)
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return Content("TRUE" if cell.value else "FALSE")
    if cell.ctype != xlrd.XL_CELL_TEXT:
        format = format_numbered(style.format_key, codes)
        return Content(cell.value, format, from_1904=bool(book.datemode))
    return Content(
        "".join(
            in_script(cell.value[start:end], _SCRIPTS.get(book.font_list[font].escapement))
            for (start, font), (end, _) in pairwise([(0, style.font_index), *runs, (None, 0)])
        )
    )


def _paint(book: Any, style: Any) -> Paint:
    color, border = style.background.pattern_colour_index, style.border
    is_filled = style.background.fill_pattern and color != _WHITE
    lines = (getattr(border, f"{side}_line_style") for side in ("top", "right", "bottom", "left"))
    return Paint(
        stored.fill_of(bytes(book.colour_map.get(color) or 3)) if is_filled else None,
        tuple(_LINES.get(line, stored.THICK) for line in lines),
    )
