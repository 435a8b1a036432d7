"""Which of a list's rows are its headings, and which are children. In doubt, it asks."""

import re
from itertools import zip_longest

from mazeprint.errors import InputError
from mazeprint.readers.listings import Row
from mazeprint.readers.names.headings import (
    FIRST,
    FULL,
    LAST,
    OTHER,
    could_be_a_name,
    folded,
    kind_of,
)
from mazeprint.readers.names.labels import hints_at_label, is_label, says_title
from mazeprint.readers.names.rows import is_wordy, unnumbered

_MOST_ABOVE = 10  # rows of title
_MOST_UNEXPLAINED = 1  # of them that could be names, above the heading of a single column


def header_and_body(rows: list[Row], wanted: str | None) -> tuple[Row | None, list[Row]]:
    """`wanted` is the column that the user has chosen, if any."""
    # "Students" is a label, unless it turns out to be the heading.
    kept = [row for row in rows if not is_label(row) or kind_of(row.filled[0]) == FULL]
    header, body = _split(kept, wanted)
    return header, [row for row in body if not is_label(row)]


def _split(rows: list[Row], wanted: str | None) -> tuple[Row | None, list[Row]]:
    widest = max((len(row.filled) for row in rows), default=0)
    for index, row in enumerate(rows[: _MOST_ABOVE + 1]):
        above, below = rows[:index], rows[index + 1 :]
        if len(row.filled) >= min(2, widest) and _is_header(row, above, below, wanted):
            if below and _continues_header(below[0], row):
                row, below = _both_rows(row, below[0]), below[1:]
            return row, [other for other in below if other.filled != row.filled]
    rows = _below_lone_heading(rows)
    for _ in range(_MOST_ABOVE):
        if len(rows) > 1 and _is_title(rows[0], rows[1:]):
            rows = rows[1:]
    return None, rows


def _continues_header(row: Row, header: Row) -> bool:
    """As "First, Last" does, under a "Name" that spans both."""
    return row.filled != header.filled and {FIRST, LAST} <= set(map(kind_of, row.filled))


def _both_rows(upper: Row, lower: Row) -> Row:
    pairs = zip_longest(upper.fields, lower.fields, fillvalue="")
    return Row(lower.line, [below or above for above, below in pairs])


def _below_lone_heading(rows: list[Row]) -> list[Row]:
    """One heading may stand over two columns, as "Name" does over "Lee, Ann"."""
    for index, row in enumerate(rows[: _MOST_ABOVE + 1]):
        is_lone = len(row.filled) == 1 and not could_be_a_name(row.filled[0])
        if is_lone and _is_header(row, rows[:index], [], None):
            return rows[index + 1 :]
    return rows


def _is_header(row: Row, above: list[Row], below: list[Row], wanted: str | None) -> bool:
    known = _headings_in(row, above + below[:_MOST_ABOVE])
    asked = bool(wanted) and {*map(folded, str(wanted).split("+"))} <= {*map(folded, row.filled)}
    beneath = _beneath_words(row, below)
    is_over_numbers = any(map(_are_numbers, beneath))
    is_over_counting = len(below) > 1 and [str(n + 1) for n in range(len(below))] in beneath
    if not (known or is_over_counting or (asked and is_over_numbers)) or _is_preface(row, below):
        return False
    unexplained = [r for r in above if len(r.filled) >= len(row.filled) and not says_title(r)]
    if all(map(could_be_a_name, known)) and not is_over_numbers:
        if unexplained:
            return False
        if len(known) < min(2, len(row.filled)) and not asked:
            if wanted:  # chosen by number, so the user does not take this row for headings
                return False
            raise InputError("names_headings_or_child", "name_column", row=row)
    if len(unexplained) > (_MOST_UNEXPLAINED if len(row.filled) == 1 else 0):
        raise InputError("names_child_above_headings", "names", row=row, child=unexplained[0])
    return True


def _beneath_words(row: Row, below: list[Row]) -> list[list[str]]:
    """The columns under those of its fields that are words."""
    wordy = (column for column, field in enumerate(row.fields) if is_wordy(field))
    return [[other.field(column) for other in below] for column in wordy]


def _headings_in(row: Row, nearby: list[Row]) -> list[str]:
    """Not "Student" in a column of roles, where such words are the values."""
    others = [other for other in nearby if other.filled != row.filled]
    return [
        field
        for column, field in enumerate(row.fields)
        if kind_of(field) and not (others and all(kind_of(r.field(column)) for r in others))
    ]


def _is_preface(row: Row, below: list[Row]) -> bool:
    """As "Teacher, Mrs Fox" is, above a row that is more like headings."""

    def headings(some: Row) -> int:
        return sum(kind_of(field) not in (None, OTHER) for field in some.filled)

    return not headings(row) and any(
        headings(other) and not all(map(could_be_a_name, filter(kind_of, other.filled)))
        for other in below[:_MOST_ABOVE]
    )


def _are_numbers(column: list[str]) -> bool:
    return any(column) and all(re.fullmatch(r"[\d.,/:% -]*", field) for field in column)


def _is_title(row: Row, rest: list[Row]) -> bool:
    """Of a list with no headings."""
    first = row.filled[0]
    if len(row.filled) > 1:
        return first.endswith(":")
    is_table = sum(len(other.filled) > 1 for other in rest) > len(rest) / 2
    if not is_table and says_title(rest[-1]) and sum(map(says_title, rest)) > len(rest) / 2:
        return False  # so that is what the names are like
    is_code = not re.search(r"[^\W\d_]{2}", first) and not is_wordy(first)
    if says_title(row) or (is_code and is_wordy(rest[0].filled[0])):
        return True
    if rest[0].filled[0].startswith("1") and all(map(_is_numbered, rest)) and not _is_numbered(row):
        return True
    stands_apart = rest[0].line > row.line + 1 or len(row.fields) > 1
    if hints_at_label(first) or (is_table and stands_apart):
        raise InputError("names_title_or_child", "names", row=row)
    return False


def _is_numbered(row: Row) -> bool:
    return unnumbered(row.filled[0]) != row.filled[0]
