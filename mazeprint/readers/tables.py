"""Reads a teacher's table as numbered rows, from CSV or another text, or from a workbook.

A lesson's ID depends on the text of the fields.
"""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.readers.files import SPREADSHEET, decode, file_type

if TYPE_CHECKING:
    from mazeprint.readers.workbooks import Sheet

MAX_ROWS, MAX_FIELDS = 10_000, 1_000_000
_SAMPLED_LINES = 200
# The error values that spreadsheets save, such as #REF!, in the languages of our pages.
ERROR_VALUE = re.compile(
    "#[¡¿]?(DIV/0|VAL(UE|EUR|OR)|WERT|REF|BEZUG|NAME|NOM(E|BRE)?|N[UÚ]M|ZAHL|NUL[LO]?|SPILL|CALC"
    "|ERROR)[!?]|#N/[AD]|#NV|(Err|Fehler) ?:5[0-9]{2}|#{5,}"
)


def folded(text: str) -> str:
    """The text's letters and digits, without case or accents. Headings are compared so."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def split_rows(text: str, separator: str) -> list[list[str]]:
    return [fields for _, fields in numbered_rows(text, separator)]


def numbered_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row of CSV, after the number of its first line. An unclosed quote is refused."""
    lines, start = text.splitlines(keepends=True), 0
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    rows = read(lines)
    try:
        for row in rows:
            if rows.line_num > start + 1:  # a cell may hold line breaks, if it is well quoted
                list(read(lines[start : rows.line_num], strict=True))
            yield start + 1, [field.strip() for field in row]
            start = rows.line_num
    except csv.Error as error:
        if '"' in lines[start]:
            raise InputError("table_unclosed_quote", line=start + 1) from None
        raise InputError("table_line_unreadable", line=start + 1, reason=error) from None


def find_separator(text: str, candidates: str = "\t;,|") -> tuple[str | None, str]:
    """The separator that most lines have, or None, and the text without Excel's `sep=` line."""
    if hint := re.match(r'"?sep=(.)"?\s*?[\r\n]', text):
        return hint[1], text[hint.end() - 1 :]
    lines = [
        re.sub('"[^"]*"', "", line) for line in text.splitlines()[:_SAMPLED_LINES] if line.strip()
    ]
    having = Counter({mark: sum(mark in line for line in lines) for mark in candidates})
    most = max(having.values())
    # Between a comma and any other mark, the comma is the one that is part of a name.
    separator = next(mark for mark in candidates if having[mark] >= 0.7 * most)
    is_usual = most > 0 and 2 * having[separator] >= len(lines)
    return (separator if is_usual else None), text


class ReadOptions(NamedTuple):
    lang: str = "en"  # decides the code page, and how a workbook writes numbers and dates
    encoding: str | None = None
    sheet: str | None = None
    sheet_is_shared: bool = False  # `sheet` may be meant for the book's other table


@dataclass(frozen=True)
class Row:
    line: int
    fields: list[str]
    # Why a column has no usable text. There may be a million, so each is put into words on demand.
    faults: Mapping[int, Callable[[], Message]] = field(default_factory=dict)
    # The columns whose cells are merged with one above, whose text they repeat, or to their left.
    merged_up: frozenset[int] = frozenset()
    merged_left: frozenset[int] = frozenset()

    @property
    def filled(self) -> list[str]:
        return [field for field in self.fields if field]

    def field(self, column: int | None) -> str:
        return self.fields[column] if column is not None and column < len(self.fields) else ""

    def check(self, columns: Iterable[int | None], option: str) -> None:
        """Refuse the row if one of these columns has a fault. Those in others do no harm."""
        for column in columns:
            if column is not None and column in self.faults:
                raise InputError(self.faults[column](), option)

    def __str__(self) -> Message:
        """The row as a message names it, which lets a row be a message's value."""
        return Message("table_row", line=self.line, text=", ".join(self.filled))


class Table(NamedTuple):
    rows: list[Row]  # none is blank
    commas: bool = False  # the separator is a comma, so a row may be one name: "Lee, Ann"
    code_page: str | None = None
    notes: tuple[Message, ...] = ()
    guesses: frozenset[str] = frozenset()  # numbers and dates that a region may write otherwise


def read_table(data: bytes, field: str, how: ReadOptions) -> Table:
    kind = file_type(data)
    if kind is None:
        text, code_page = decode(data, field, how.lang, how.encoding)
        is_idle = how.sheet and not how.sheet_is_shared
        notes = (Message("table_sheet_ignored"),) if is_idle else ()
        return parse_table(text, field)._replace(code_page=code_page, notes=notes)
    if kind is not SPREADSHEET:
        raise InputError("table_wrong_type", field, kind=kind)
    from mazeprint.readers.workbooks import read_sheet, refusing_damage

    with refusing_damage(field):
        sheet = read_sheet(data, how.sheet, only_one_will_do=how.sheet_is_shared)
        return _of_sheet(sheet, how.lang, field)


def parse_table(text: str, field: str) -> Table:
    separator, table = find_separator(text)
    if separator and table.count(separator) > MAX_FIELDS:
        raise InputError("table_too_many_fields", field, limit=MAX_FIELDS)
    return Table(_tidied(_records(table, separator or "\t", field), field), commas=separator == ",")


def _records(table: str, separator: str, field: str) -> Iterator[Row]:
    try:
        for line, fields in numbered_rows(table, separator):
            # Two stray quotes make one field of the rows between them.
            broken = (one for one in fields if len(one.splitlines()) > 1)
            if any(one.count(separator) >= len(fields) - 1 for one in broken):
                raise InputError("table_unclosed_quote", line=line)
            faults = {
                column: partial(_error_value, line, text)
                for column, text in enumerate(fields)
                if ERROR_VALUE.fullmatch(text)
            }
            yield Row(line, fields, faults)
    except InputError as error:
        raise InputError(error.cause, field) from None


def _error_value(line: int, text: str) -> Message:
    return Message("table_error_value", line=line, error=text[:20])


def _of_sheet(sheet: "Sheet", lang: str, field: str) -> Table:
    from mazeprint.readers.workbooks.stored import shown

    guesses = set()

    def english_date(row: int, column: int) -> Message:
        return Message("workbook_english_date", cell=sheet.address(row, column))

    def row_at(row: int) -> Row:
        fields, faults, up, left = [""] * len(sheet.columns), {}, set(), set()
        for column, content in enumerate(sheet.contents[row]):
            first_row, first_column = sheet.merged.get((row, column), (row, column))
            if first_column < column:
                left.add(column)
            elif content.value != "":
                fields[column], is_guess, has_english = shown(content, lang)
                if is_guess:
                    guesses.add(values.line(fields[column]))
                if first_row < row:
                    up.add(column)
                if content.is_error:
                    faults[column] = partial(sheet.fault, row, column)
                elif has_english and lang != "en":
                    faults[column] = partial(english_date, row, column)
        return Row(sheet.rows[row] + 1, fields, faults, frozenset(up), frozenset(left))

    used = (row for row, cells in enumerate(sheet.contents) if any(c.value != "" for c in cells))
    rows = _tidied(map(row_at, used), field)
    return Table(rows, notes=tuple(sheet.notes), guesses=frozenset(guesses))


def _tidied(rows: Iterable[Row], field: str) -> list[Row]:
    filled = list(islice((row for row in rows if any(row.fields)), MAX_ROWS + 1))
    if len(filled) > MAX_ROWS:
        raise InputError("table_too_many_rows", field, limit=MAX_ROWS)
    tidy = (replace(row, fields=list(map(values.line, row.fields))) for row in filled)
    return [row for row in tidy if row.filled]
