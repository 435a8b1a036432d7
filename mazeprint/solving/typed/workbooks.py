"""A grid in a workbook: of values, of fill colours, or of both."""

from mazeprint.readers.spreadsheets import first_sheet
from mazeprint.solving.typed.rows import Table, table_of


def read_workbook(data: bytes) -> tuple[Table, list[str]]:
    sheet = first_sheet(data, "file")
    return table_of(sheet.rows, typed=True), []
