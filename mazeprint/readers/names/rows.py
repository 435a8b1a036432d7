"""A class list's rows, from text or from a spreadsheet."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from string import punctuation
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.options import values
from mazeprint.readers.files import decode
from mazeprint.readers.kinds import SPREADSHEET, kind_of_file
from mazeprint.readers.names.headings import kind_of
from mazeprint.readers.tables import UNCLOSED_QUOTE, find_separator, numbered_rows

MAX_ROWS, MAX_FIELDS = 10_000, 1_000_000
# As in "1.Ann", "2 Bo", "3 - Cy", "(4) Di" or "• Ed".
_NUMBERING = re.compile(r"^(?:[(#]?\d{1,3}[\s.):、．–—-]+|[-*•·–]\s*)(?=[^\W\d_])")
_NAME = re.compile(r"[^\d@]*[^\W\d_][^\d@]*")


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


def unnumbered(field: str) -> str:
    return _NUMBERING.sub("", field)


def is_wordy(field: str) -> bool:
    """Whether it has letters, and is neither a code nor an address."""
    return bool(_NAME.fullmatch(unnumbered(field)))


def from_file(data: bytes, lang: str, encoding: str | None) -> Listing:
    kind = kind_of_file(data)
    if kind is None:
        text, code_page = decode(data, "names", lang, encoding)
        return from_text(text)._replace(code_page=code_page)
    if kind != SPREADSHEET:
        raise InputError(
            f"the file is {kind}, and not text; save the list as CSV, plain text, .xlsx or .ods",
            "names",
        )
    from mazeprint.readers.spreadsheets import first_sheet

    sheet = first_sheet(data, "names")
    others = ", ".join(map(values.quoted, sheet.others))
    note = f"read the sheet {values.quoted(sheet.name)}, and not {others}; the first is always read"
    return Listing(_tidied(enumerate(sheet.rows, 1)), notes=(note,) if others else ())


def from_text(text: str) -> Listing:
    separator, table = find_separator(text)
    if separator and table.count(separator) > MAX_FIELDS:
        raise InputError(f"the list is over the limit of {MAX_FIELDS:,} fields", "names")
    return Listing(_tidied(_records(table, separator or "\t")), commas=separator == ",")


def _records(table: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    try:
        for line, fields in numbered_rows(table, separator):
            # Two stray quotes make one field of the rows between them.
            broken = (field for field in fields if len(field.splitlines()) > 1)
            if any(field.count(separator) >= len(fields) - 1 for field in broken):
                raise InputError(f"line {line} {UNCLOSED_QUOTE}")
            yield line, fields
    except InputError as error:
        raise InputError(error.cause, "names") from None


def _tidied(numbered: Iterable[tuple[int, list[str]]]) -> list[Row]:
    """Without blank rows and rules. One row of several names becomes a row for each."""
    filled = list(islice((row for row in numbered if any(row[1])), MAX_ROWS + 1))
    if len(filled) > MAX_ROWS:
        raise InputError(f"the list is over the limit of {MAX_ROWS:,} rows", "names")
    rows = [Row(line, list(map(values.line, fields))) for line, fields in filled]
    rows = [row for row in rows if "".join(row.fields).strip(punctuation)]
    lone = rows[0].filled if len(rows) == 1 else []
    if len(lone) > 2 and all(is_wordy(name) and not kind_of(name) for name in lone):
        return [Row(rows[0].line, [name]) for name in lone]
    return rows
