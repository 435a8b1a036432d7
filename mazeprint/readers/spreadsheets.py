"""Excel and OpenDocument workbooks, as rows of text."""

from io import BytesIO
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from mazeprint.errors import InputError

MAX_UNPACKED = 100_000_000  # bytes
MAX_CELLS = 1_000_000  # from A1 to the last one in use


class Spreadsheet(NamedTuple):
    name: str
    rows: list[list[str]]  # from A1
    others: list[str]  # the names of the visible sheets after it


def first_sheet(data: bytes, field: str | None) -> Spreadsheet:
    """The first that is visible and not empty."""
    try:
        check_unpacked(data, field)
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        names = [
            about.name
            for about in book.sheets_metadata
            if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        ]
        for place, sheet in enumerate(map(book.get_sheet_by_name, names)):
            if sheet.end:
                check_cells(sheet.end[0] + 1, sheet.end[1] + 1, field)
                rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
                return Spreadsheet(sheet.name, rows, names[place + 1 :])
    except (CalamineError, BadZipFile) as error:
        raise unreadable(error, field) from None
    raise InputError("the workbook is empty", field)


def unreadable(error: Exception, field: str | None) -> InputError:
    return InputError(f"the workbook cannot be read ({error}); save it as CSV", field)


def check_unpacked(data: bytes, field: str | None) -> None:
    members = ZipFile(BytesIO(data)).infolist() if data.startswith(b"PK") else []
    if sum(member.file_size for member in members) > MAX_UNPACKED:
        raise InputError(f"the workbook unpacks to over {MAX_UNPACKED // 10**6} MB", field)


def check_cells(rows: int, cols: int, field: str | None) -> None:
    if rows * cols > MAX_CELLS:
        raise InputError(
            f"the sheet reaches row {rows:,} and column {cols:,}, and the limit is {MAX_CELLS:,} "
            "cells; copy what is needed to a new one",
            field,
        )


def _text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
