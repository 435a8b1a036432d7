"""Which of a list's columns hold the names, and which the levels."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.readers.listings import Row
from mazeprint.readers.names.headings import FIRST, FULL, LAST, LEVEL, folded, kind_of, words
from mazeprint.readers.names.rows import is_wordy

HAN = re.compile("[\u3400-\u9fff]+")
_GENDERS = {*words("f m x w d b g female male boy girl")}
_LONGEST_SHOWN = 40  # characters of a field
_LEVEL = re.compile(r"0?([1-9]|10)([.,]0*)?")
_NO_LEVEL = {
    "",
    *["na", "none", "tbd", "tba", "unknown", "nd", "nc", "ka", "so", "無", "无", "なし"],
}  # folded, as n/a and - are


@dataclass(frozen=True)
class ClassList:
    header: Row | None
    body: list[Row]
    commas: bool

    @property
    def width(self) -> int:
        return max(len(row.fields) for row in self.body)

    def column(self, column: int) -> list[str]:
        """Less its blanks."""
        return [field for row in self.body if (field := row.field(column))]

    def headed(self, kind: str) -> list[int]:
        headings = self.header.fields if self.header else []
        return [column for column, heading in enumerate(headings) if kind_of(heading) == kind]

    def label(self, column: int) -> str:
        heading = self.header.field(column) if self.header else ""
        return f"{column + 1} ({heading[:_LONGEST_SHOWN]})" if heading else str(column + 1)


def name_columns(table: ClassList, wanted: str | None) -> tuple[list[int], list[Message]]:
    """The columns that make up a name, given name first, and notes on any guess."""
    if wanted:
        return list(_asked_columns(table, wanted)), []
    if columns := _by_headings(table):
        return columns, []
    filled = [column for column in range(table.width) if table.column(column)]
    wordy = [column for column in filled if any(map(is_wordy, table.column(column)))]
    if len(filled) == 1 or len(wordy) == 1:
        return wordy or filled, []
    if not table.header and table.commas and filled == wordy == [0, 1] and (pair := _pair(table)):
        return pair
    raise _which_column(table, wordy or filled)


def _which_column(table: ClassList, columns: list[int]) -> InputError:
    """With commas and no headings it may be no table at all, but several children to a line."""
    rows = [table.header, *table.body] if table.header else table.body
    labels = [_with_first_field(column, rows) for column in columns]
    if table.header or not table.commas:
        return InputError("names_which_column", "name_column", columns=labels)
    fullest = max(rows, key=lambda row: len(row.filled))
    return InputError("names_one_per_line", "name_column", row=fullest, columns=labels)


def _with_first_field(column: int, rows: list[Row]) -> str:
    first = next(field for row in rows if (field := row.field(column)))
    return f"{column + 1} ({first[:_LONGEST_SHOWN]})"


def _by_headings(table: ClassList) -> list[int]:
    first, last, whole = (table.headed(kind) for kind in (FIRST, LAST, FULL))
    headings = [folded(table.header.field(c)) for c in first + last + whole if table.header]
    if len(set(headings)) < len(headings):
        raise InputError("names_headings_twice", "name_column")
    first, last = first[:1], last[:1]
    if first and last:
        return first + last
    if len(whole) != 1:
        return [] if whole else first
    # Beside "Vorname", "Name" is the surname; beside "Apellido", "Nombre" is the given name.
    for part in first + last:
        if not all(_is_part(row.field(part), row.field(whole[0])) for row in table.body):
            return first + whole + last
    return whole


def _is_part(part: str, name: str) -> bool:
    return part in name if HAN.fullmatch(part) else set(words(part)) <= set(words(name))


def _pair(table: ClassList) -> tuple[list[int], list[Message]] | None:
    """Two columns with no headings. None, where that is too unclear to guess at."""
    firsts, seconds = table.column(0), table.column(1)
    are_whole_names = all(" " in first for first in firsts)
    if set(map(folded, seconds)) <= _GENDERS:
        return ([0], []) if are_whole_names else None
    if all(len(folded(second)) == 1 and not HAN.match(second) for second in seconds):
        return None if are_whole_names else ([0, 1], [])  # initials
    is_a_group = len(seconds) > 3 and 2 * len(set(seconds)) <= len(seconds)
    two_children = any(" " in row.field(0) and " " in row.field(1) for row in table.body)
    lone_words = any(len(row.filled) == 1 and " " not in row.filled[0] for row in table.body)
    if (
        is_a_group
        or (lone_words and len(firsts) > 2)
        or (two_children and (are_whole_names or len(seconds) < len(firsts)))
    ):
        return None
    return [1, 0], [Message("names_last_first_columns")]


def _asked_columns(table: ClassList, wanted: str) -> Iterator[int]:
    # With no headings, a column is known by its number or by a name in it.
    rows = [table.header] if table.header else table.body
    known = {str(column + 1): column for column in range(table.width)}
    for row in rows:
        for column, field in enumerate(row.fields):
            if folded(field):
                known.setdefault(folded(field), column)
    is_one = "+" not in wanted or any(wanted in row.fields for row in rows)
    for part in [wanted] if is_one else wanted.split("+"):
        if folded(part) in known:
            yield known[folded(part)]
        elif table.header:
            raise InputError(
                "names_no_such_heading", "name_column", column=part, headings=table.header.filled
            )
        else:
            raise InputError("names_no_such_column", "name_column", column=part, count=table.width)


def _is_level(field: str) -> bool:
    return bool(_LEVEL.fullmatch(values.tidy(field)))


def says_no_level(field: str) -> bool:
    return folded(field) in _NO_LEVEL


def level_column(table: ClassList, names: list[int]) -> tuple[int | None, list[Message]]:
    """With a note on any column that was passed over.

    One value that is no level is a slip, and is refused later. More mean another scale.
    """
    if headed := table.headed(LEVEL):
        column = headed[0]
        sound = [row.field(column) for row in table.body if column not in row.faults]
        given = [field for field in sound if not says_no_level(field)]
        wrong = [field for field in given if not _is_level(field)]
        if len(wrong) > 1 or (wrong and wrong == given):
            return None, [
                Message("names_levels_other_scale", column=table.label(column), value=wrong[0])
            ]
        if without := [field for field in sound if field and says_no_level(field)]:
            return column, [Message("names_level_missing", value=without[0])]
        return column, []
    for column in range(max(names) + 1, table.width):
        fields, heading = table.column(column), table.header and table.header.field(column)
        if fields and all(map(_is_level, fields)) and not (heading and kind_of(heading)):
            return None, [Message("names_levels_without_heading", column=table.label(column))]
    return None, []
