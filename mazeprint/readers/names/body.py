"""Which of a list's rows are its headings, and which are children. In doubt, it asks."""

import re

from mazeprint.errors import InputError
from mazeprint.readers.names.headings import OTHER, could_be_a_name, folded, kind_of, words
from mazeprint.readers.names.rows import Row, is_wordy, unnumbered

_MOST_ABOVE = 10  # rows of title
_MOST_UNEXPLAINED = 2  # of them that could be names, above a heading
_TITLE = re.compile(
    r":$|^#\D|^```|\d{4}|\d/\d|['’]s\b|^(mrs?|ms|miss|mme|frau|herr)[. ]"
    r"|.[班級级組]$|年.*[班級级組]|名[單单簿]"
    r"|\b(class|classe|clase|roster|register|report|export(ed)?|students|pupils|homeroom|teacher"
    r"|term|semester)\b",
    re.IGNORECASE,
)
# A title if there is nothing else, or a number; but Anna List is a child.
_TITLE_WORDS = {*words("list liste lista klasse grade room year school group period turma")}
_TITLE_FILLERS = {*words("my our the of name names de la der")}
_SUMMARY = re.compile(
    r"(grand |sub)?totals?\b|end of\b|(generated|exported|printed) (on|by|at)\b|page \d"
    r"|(points( possible)?|(max(imum)?|possible) (points|score)|out of|due( date)?|weight|category"
    r"|(class )?(average|median)|student, test|test student):?$",
    re.IGNORECASE,
)


def header_and_body(rows: list[Row], wanted: str | None) -> tuple[Row | None, list[Row]]:
    """`wanted` is the column that the user has chosen, if any."""
    rows = [row for row in rows if not _is_summary(row)]
    widest = max((len(row.filled) for row in rows), default=0)
    for index, row in enumerate(rows[: _MOST_ABOVE + 1]):
        above, below = rows[:index], rows[index + 1 :]
        if len(row.filled) >= min(2, widest) and _is_header(row, above, below, wanted):
            return row, [other for other in below if other.filled != row.filled]
    # One heading may stand over two columns, as "Name" does over "Lee, Ann".
    for index, row in enumerate(rows[: _MOST_ABOVE + 1]):
        is_lone = len(row.filled) == 1 and not could_be_a_name(row.filled[0])
        if is_lone and kind_of(row.filled[0]) and _is_header(row, rows[:index], [], None):
            rows = rows[index + 1 :]
            break
    while len(rows) > 1 and _is_title(rows[0], rows[1:]):
        rows = rows[1:]
    return None, rows


def _is_summary(row: Row) -> bool:
    """A total, or a gradebook's row about the marks. Date is a family name too."""
    label, *rest = row.filled
    return bool(_SUMMARY.match(label) or (folded(label) == "date" and not any(map(is_wordy, rest))))


def _is_header(row: Row, above: list[Row], below: list[Row], wanted: str | None) -> bool:
    known = [field for field in row.filled if kind_of(field)]
    asked = bool(wanted) and {*map(folded, str(wanted).split("+"))} <= {*map(folded, row.filled)}
    is_over_numbers = any(
        is_wordy(field) and _are_numbers([other.field(column) for other in below])
        for column, field in enumerate(row.fields)
    )
    if not (known or (asked and is_over_numbers)) or _is_label(row, below):
        return False
    unexplained = [r for r in above if len(r.filled) >= len(row.filled) and not _says_title(r)]
    if all(map(could_be_a_name, known)) and not is_over_numbers:
        if unexplained:
            return False
        if len(known) < len(row.filled) and len(known) < 2 and not asked:
            return _doubt(row, wanted)
    if len(unexplained) > (_MOST_UNEXPLAINED if len(row.filled) == 1 else 0):
        raise InputError(
            f"{row} looks like headings, but {unexplained[0]} above it looks like a child; put the "
            "headings first, or delete one of the two",
            "names",
        )
    return True


def _is_label(row: Row, below: list[Row]) -> bool:
    """As "Teacher, Mrs Fox" is, above a row that is more like headings."""

    def headings(some: Row) -> int:
        return sum(kind_of(field) not in (None, OTHER) for field in some.filled)

    return not headings(row) and any(
        headings(other) and not all(map(could_be_a_name, filter(kind_of, other.filled)))
        for other in below[:_MOST_ABOVE]
    )


def _are_numbers(column: list[str]) -> bool:
    return any(column) and all(re.fullmatch(r"[\d.,/:% -]*", field) for field in column)


def _doubt(row: Row, wanted: str | None) -> bool:
    if wanted:  # chosen by number, so the user does not take this row for headings
        return False
    raise InputError(
        f"{row} may be headings or a child; choose with --name-column: a heading, or if it is a "
        "child the columns' numbers, such as 1+2",
        "name_column",
    )


def _says_title(row: Row) -> bool:
    label = unnumbered(row.filled[0])
    own = set(words(label))
    is_numbered = any(character.isdigit() for character in label)
    return bool(
        _TITLE.search(label)
        or kind_of(label) == OTHER
        or (own & _TITLE_WORDS and (is_numbered or own <= _TITLE_WORDS | _TITLE_FILLERS))
    )


def _is_title(row: Row, rest: list[Row]) -> bool:
    """Of a list with no headings."""
    if len(row.filled) > 1:
        return row.filled[0].endswith(":")
    is_table = sum(len(other.filled) > 1 for other in rest) > len(rest) / 2
    if not is_table and sum(map(_says_title, rest)) > len(rest) / 2:
        return False  # so that is what the names are like
    is_apart = rest[0].line > row.line + 1
    is_code = not re.search(r"[^\W\d_]{2}", row.filled[0]) and not is_wordy(row.filled[0])
    if _says_title(row) or (is_code and is_wordy(rest[0].filled[0])):
        return True
    if set(words(row.filled[0])) & _TITLE_WORDS or (is_table and is_apart):
        raise InputError(
            f"{row} may be a title or a child; put a line with the heading Name just above the "
            "first child",
            "names",
        )
    return False
