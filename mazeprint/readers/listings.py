"""A teacher's table as numbered rows, from text or from a spreadsheet."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.options import values
from mazeprint.readers.kinds import SPREADSHEET, kind_of_file
from mazeprint.readers.tables import UNCLOSED_QUOTE, find_separator, numbered_rows
from mazeprint.readers.text import decode

MAX_ROWS, MAX_FIELDS = 10_000, 1_000_000


class ReadOptions(NamedTuple):
    """What tells the encoding of text that is not Unicode."""

    lang: str = "en"
    encoding: str | None = None


class Row(NamedTuple):
    line: int
    fields: list[str]

    @property
    def filled(self) -> list[str]:
        return [field for field in self.fields if field]

    def field(self, column: int | None) -> str:
        return self.fields[column] if column is not None and column < len(self.fields) else ""

    def __str__(self) -> str:
        return f"line {self.line} ({values.quoted(', '.join(self.filled))})"


class Listing(NamedTuple):
    rows: list[Row]  # none is blank
    commas: bool = False  # they part its fields, so a row may be one name, as in "Lee, Ann"
    code_page: str | None = None
    notes: tuple[str, ...] = ()
    is_workbook: bool = False  # its numbers have lost their formats


def from_file(data: bytes, field: str, how: ReadOptions) -> Listing:
    kind = kind_of_file(data)
    if kind is None:
        text, code_page = decode(data, field, *how)
        return from_text(text, field)._replace(code_page=code_page)
    if kind != SPREADSHEET:
        raise InputError(
            f"the file is {kind}, and not text; save the list as CSV, plain text, .xlsx or .ods",
            field,
        )
    from mazeprint.readers.spreadsheets import first_sheet

    sheet = first_sheet(data, field)
    others = ", ".join(map(values.quoted, sheet.others))
    note = f"read the sheet {values.quoted(sheet.name)}, and not {others}; the first is always read"
    return Listing(
        _tidied(enumerate(sheet.rows, 1), field), notes=(note,) if others else (), is_workbook=True
    )


def from_text(text: str, field: str) -> Listing:
    separator, table = find_separator(text)
    if separator and table.count(separator) > MAX_FIELDS:
        raise InputError(f"the list is over the limit of {MAX_FIELDS:,} fields", field)
    return Listing(
        _tidied(_records(table, separator or "\t", field), field), commas=separator == ","
    )


def _records(table: str, separator: str, field: str) -> Iterator[tuple[int, list[str]]]:
    try:
        for line, fields in numbered_rows(table, separator):
            # Two stray quotes make one field of the rows between them.
            broken = (one for one in fields if len(one.splitlines()) > 1)
            if any(one.count(separator) >= len(fields) - 1 for one in broken):
                raise InputError(f"line {line} {UNCLOSED_QUOTE}")
            yield line, fields
    except InputError as error:
        raise InputError(error.cause, field) from None


def _tidied(numbered: Iterable[tuple[int, list[str]]], field: str) -> list[Row]:
    filled = list(islice((row for row in numbered if any(row[1])), MAX_ROWS + 1))
    if len(filled) > MAX_ROWS:
        raise InputError(f"the list is over the limit of {MAX_ROWS:,} rows", field)
    rows = (Row(line, list(map(values.line, fields))) for line, fields in filled)
    return [row for row in rows if row.filled]
