"""Reads class lists, as schools export them and teachers type them.

No child is dropped or merged on a guess. Notes say what was read, and name every row left out.
"""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.book import BookOptions, Child
from mazeprint.readers.files import guess_note, read_bytes
from mazeprint.readers.name_rows import (
    FIRST,
    FULL,
    LAST,
    LEVEL,
    candidate_rows,
    header_and_body,
    heading_type,
    hints_at_label,
    is_blank,
    is_label,
    is_preferred,
    is_wordy,
    unnumbered,
    words,
)
from mazeprint.readers.own_puzzles import own_puzzles
from mazeprint.readers.tables import ReadOptions, Row, Table, folded, parse_table, read_table
from mazeprint.words import first_word

HAN = re.compile("[\u3400-\u9fff]+")
_GENDERS = {*words("f m x w d b g female male boy girl")}
_LONGEST_SHOWN = 40  # characters of a field
_LEVEL = re.compile(r"0?([1-9]|10)([.,]0*)?")


@dataclass(frozen=True)
class ClassList:
    header: Row | None
    body: list[Row]
    commas: bool

    @property
    def width(self) -> int:
        return max(len(row.fields) for row in self.body)

    def column(self, column: int) -> list[str]:
        """The column's fields, without the blank ones."""
        return [field for row in self.body if (field := row.field(column))]

    def headed(self, kind: str) -> list[int]:
        headings = self.header.fields if self.header else []
        return [column for column, heading in enumerate(headings) if heading_type(heading) == kind]

    @property
    def preferred(self) -> list[int]:
        headings = self.header.fields if self.header else []
        return [column for column, heading in enumerate(headings) if is_preferred(heading)]

    def label(self, column: int) -> str:
        heading = self.header.field(column) if self.header else ""
        return f"{column + 1} ({heading[:_LONGEST_SHOWN]})" if heading else str(column + 1)


def read_children(options: BookOptions) -> tuple[list[Child], list[Message]]:
    """The children of a class set, and notes on how their list was read."""
    names = options.names
    if names is None:
        return [], []
    if not isinstance(names, Path) and any(isinstance(name, Child) for name in names):
        children = [n if isinstance(n, Child) else Child.read({"name": n}) for n in names]
        return children, [children_note(children)]
    folder = names.parent if isinstance(names, Path) else None
    return _read(_table(options), options.name_column, folder)


def read_columns(options: BookOptions) -> tuple[list[Row], list[int]]:
    """The rows from the headings down, and the columns of names, if those are clear."""
    rows, wanted = (table := _table(options)).rows, options.name_column
    with suppress(InputError):
        header, body = header_and_body(rows, wanted)
        rows = [header, *body] if header else body
        if body:
            return rows, name_columns(ClassList(header, body, table.commas), wanted)[0]
    return rows, []


def _table(options: BookOptions) -> Table:
    if isinstance(options.names, Path):
        _check_is_no_list(options.names)
        is_shared = any(section.reads_a_table for section in options.sections())
        how = ReadOptions(options.lang, options.encoding, options.sheet, is_shared)
        table = read_table(read_bytes(options.names, "names"), "names", how)
    else:
        lines = (name.name if isinstance(name, Child) else name for name in options.names or ())
        table = parse_table("\n".join(lines), "names")
    return table._replace(rows=candidate_rows(table.rows))


def _check_is_no_list(file: Path) -> None:
    if "," in file.name and not os.path.exists(file):
        raise InputError("names_not_a_file", "names", path=file)


def _read(
    table: Table, wanted: str | None, folder: Path | None
) -> tuple[list[Child], list[Message]]:
    header, body = header_and_body(table.rows, wanted)
    if not body:
        raise InputError("names_none", "names")
    names, about_names = name_columns(ClassList(header, body, table.commas), wanted)
    for row in body if header else table.rows:  # an error value may have passed for a title
        if not is_label(Row(row.line, row.filled[:1])):
            row.check(names, "names")
    roster = ClassList(header, named := named_rows(body, names), table.commas)
    level, about_levels = level_column(roster, names)
    if not header:
        check_one_each(named, names)
    puzzles, about_puzzles = own_puzzles(header, named, folder)
    preferred = [column for column in roster.preferred if column not in names]
    children = [
        child_in(row, names, level, preferred, own) for row, own in zip(named, puzzles, strict=True)
    ]

    notes = [columns_used(children_note(children), roster, names, level), *table.notes]
    notes += surname_first_notes(roster, named, names, is_asked=bool(wanted))
    used = {row.line for row in (header, *named) if row}
    if left_out := [row for row in table.rows if row.line not in used]:
        notes.append(Message("names_rows_left_out", rows=left_out))
    if wanted and not header and not re.fullmatch(r"[\d+ ]+", wanted):
        notes.append(Message("names_first_row_kept", row=named[0]))
    return children, [*notes, *about_names, *about_levels, *about_puzzles, *doubts(children, table)]


def name_columns(roster: ClassList, wanted: str | None) -> tuple[list[int], list[Message]]:
    """The columns that make up a name, given name first, and notes on any guess."""
    if wanted:
        return list(_asked_columns(roster, wanted)), []
    if columns := _by_headings(roster):
        return columns, []
    filled = [column for column in range(roster.width) if roster.column(column)]
    wordy = [column for column in filled if any(map(is_wordy, roster.column(column)))]
    if len(filled) == 1 or len(wordy) == 1:
        return wordy or filled, []
    if (
        not roster.header
        and roster.commas
        and filled == wordy == [0, 1]
        and (pair := _pair(roster))
    ):
        return pair
    raise _which_column(roster, wordy or filled)


def _which_column(roster: ClassList, columns: list[int]) -> InputError:
    """The error that asks for the column. Without headings, commas may part several children."""
    rows = [roster.header, *roster.body] if roster.header else roster.body
    labels = [_with_first_field(column, rows) for column in columns]
    if roster.header or not roster.commas:
        return InputError("names_which_column", "name_column", columns=labels)
    fullest = max(rows, key=lambda row: len(row.filled))
    return InputError("names_one_per_line", "name_column", row=fullest, columns=labels)


def _with_first_field(column: int, rows: list[Row]) -> str:
    first = next(field for row in rows if (field := row.field(column)))
    return f"{column + 1} ({first[:_LONGEST_SHOWN]})"


def _by_headings(roster: ClassList) -> list[int]:
    first, last, whole = (roster.headed(kind) for kind in (FIRST, LAST, FULL))
    if {*first, *whole} - {*roster.preferred}:  # which is then for {first} alone
        first, whole = ([c for c in some if c not in roster.preferred] for some in (first, whole))
    headings = [folded(roster.header.field(c)) for c in first + last + whole if roster.header]
    if len(set(headings)) < len(headings):
        raise InputError("names_headings_twice", "name_column")
    first, last = first[:1], last[:1]
    if first and last:
        return first + last
    if len(whole) != 1:
        return [] if whole else first
    # Beside "Vorname", "Name" is the surname; beside "Apellido", "Nombre" is the given name.
    for part in first + last:
        if not all(_is_part(row.field(part), row.field(whole[0])) for row in roster.body):
            return first + whole + last
    return whole


def _is_part(part: str, name: str) -> bool:
    return part in name if HAN.fullmatch(part) else set(words(part)) <= set(words(name))


def _pair(roster: ClassList) -> tuple[list[int], list[Message]] | None:
    """Read two columns without headings as one name each, or return None if that is unclear."""
    firsts, seconds = roster.column(0), roster.column(1)
    are_whole_names = all(" " in first for first in firsts)
    if set(map(folded, seconds)) <= _GENDERS:
        return ([0], []) if are_whole_names else None
    if all(len(folded(second)) == 1 and not HAN.match(second) for second in seconds):
        return None if are_whole_names else ([0, 1], [])  # initials
    is_a_group = len(seconds) > 3 and 2 * len(set(seconds)) <= len(seconds)
    two_children = any(" " in row.field(0) and " " in row.field(1) for row in roster.body)
    lone_words = any(len(row.filled) == 1 and " " not in row.filled[0] for row in roster.body)
    if (
        is_a_group
        or (lone_words and len(firsts) > 2)
        or (two_children and (are_whole_names or len(seconds) < len(firsts)))
    ):
        return None
    return [1, 0], [Message("names_last_first_columns")]


def _asked_columns(roster: ClassList, wanted: str) -> Iterator[int]:
    # With no headings, a column is known by its number or by a name in it.
    rows = [roster.header] if roster.header else roster.body
    known = {str(column + 1): column for column in range(roster.width)}
    for row in rows:
        for column, field in enumerate(row.fields):
            if folded(field):
                known.setdefault(folded(field), column)
    is_one = "+" not in wanted or any(wanted in row.fields for row in rows)
    for part in [wanted] if is_one else wanted.split("+"):
        if folded(part) in known:
            yield known[folded(part)]
        elif roster.header:
            raise InputError(
                "names_no_such_heading", "name_column", column=part, headings=roster.header.filled
            )
        else:
            raise InputError("names_no_such_column", "name_column", column=part, count=roster.width)


def _is_level(field: str) -> bool:
    return bool(_LEVEL.fullmatch(values.tidy(field)))


def level_column(roster: ClassList, names: list[int]) -> tuple[int | None, list[Message]]:
    """The column of levels or None, and a note on any likely column that was passed over.

    One value that is no level is a typing error, and is refused later. More mean another scale.
    """
    if headed := roster.headed(LEVEL):
        column = headed[0]
        sound = [row.field(column) for row in roster.body if column not in row.faults]
        given = [field for field in sound if not is_blank(field)]
        wrong = [field for field in given if not _is_level(field)]
        if len(wrong) > 1 or (wrong and wrong == given):
            return None, [
                Message("names_levels_other_scale", column=roster.label(column), value=wrong[0])
            ]
        if without := [field for field in sound if field and is_blank(field)]:
            return column, [Message("names_level_missing", value=without[0])]
        return column, []
    for column in range(max(names) + 1, roster.width):
        fields, heading = roster.column(column), roster.header and roster.header.field(column)
        if fields and all(map(_is_level, fields)) and not (heading and heading_type(heading)):
            return None, [Message("names_levels_without_heading", column=roster.label(column))]
    return None, []


_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_SEVERAL = re.compile(r"[;、]| (and|&) | \d+[.)] ?[^\W\d]", re.IGNORECASE)


def named_rows(body: list[Row], names: list[int]) -> list[Row]:
    """The children's rows, without labels or spare numbered lines. A nameless child is refused."""
    named: list[Row] = []
    for row in body:
        if row.merged_up >= {*names}:
            continue  # it is more about the child above
        if name := [field for field in map(row.field, names) if field]:
            if not is_label(Row(row.line, name)):  # whatever the other columns hold
                named.append(row)
        elif (named or row.field(0)) and _may_be_a_child(row):
            raise InputError("names_row_without_name", "names", row=row)
    if not named:
        raise InputError("names_none", "names")
    return named


def _may_be_a_child(row: Row) -> bool:
    """Whether a row without a name has other words. A gradebook's row of "Date" has only dates."""
    first, *rest = row.filled
    return any(map(is_wordy, rest if is_label(Row(row.line, [first])) else row.filled))


def child_in(
    row: Row, names: list[int], level: int | None, preferred: list[int], own: Mapping[str, Any]
) -> Child:
    row.check([level, *preferred], "names")
    parts = [unnumbered(part) for part in map(row.field, names) if part]
    if len(parts) == 1:
        parts = _given_name_first(parts[0])
    elif _SUFFIX.fullmatch(parts[0]):  # "Martin King, Jr." is not "Last, First"
        parts.reverse()
    # Chinese names run together, the family name first.
    name = "".join(parts[::-1]) if all(map(HAN.fullmatch, parts)) else " ".join(parts)
    own_level = "" if is_blank(row.field(level)) else values.tidy(row.field(level))
    try:
        first = _first_name(row, names, preferred, name)
        level_given = own_level.replace(",", ".") or None
        return Child.read({"name": name, "level": level_given, "first": first, **own})
    except InputError as error:
        where = Message("names_in_line", line=row.line, option=error.field)
        raise InputError(error.cause.at(where), "names") from None


def _first_name(row: Row, names: list[int], preferred: list[int], name: str) -> str | None:
    """The preferred one, or all of a given name that has a column. None if it is the first word."""
    given = [unnumbered(part) for part in map(row.field, names) if part][:-1]
    called = [text for text in map(row.field, preferred) if not is_blank(text)]
    first = next((one for one in (*called, *given) if not _SUFFIX.fullmatch(one)), None)
    first = first and first.removesuffix(f" {name.split()[-1]}")
    return first if first and first != first_word(name) else None


def is_surname_first(row: Row, names: list[int]) -> bool:
    """Whether its name is one field, which `child_in` takes for "Last, First"."""
    parts = [part for part in map(row.field, names) if part]
    return len(parts) == 1 and len(_between_commas(parts[0])[0]) > 1


def _given_name_first(name: str) -> list[str]:
    parts, suffixes = _between_commas(name)
    return parts[1:] + parts[:1] + suffixes


def _between_commas(name: str) -> tuple[list[str], list[str]]:
    """A name split at its commas, and separately its suffixes such as "Jr."."""
    parts = [part for part in map(str.strip, re.split("[,，]", name)) if part]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    return [part for part in parts if part not in suffixes], suffixes


def check_one_each(rows: list[Row], names: list[int]) -> None:
    """Refuse a line that may hold several children. Without headings, "Ann, Bo" is ambiguous."""
    typed = [unnumbered(row.field(names[0])) for row in rows]
    are_given_names = sum(" " not in name and "," not in name for name in typed) > len(rows) / 2
    for row, name in zip(rows, typed, strict=True):
        parts, _ = _between_commas(name)
        is_pair = len(parts) == 2 and (are_given_names or all(" " in part for part in parts))
        if _SEVERAL.search(name) or (len(row.filled) == 1 and (is_pair or len(parts) > 2)):
            raise InputError("names_several_in_row", "names", row=row)


def children_note(children: list[Child]) -> Message:
    first, last = children[0].name, children[-1].name
    if len(children) == 1:
        return Message("names_one_child", name=first)
    if len(children) == 2:
        return Message("names_two_children", first=first, last=last)
    return Message("names_many_children", count=len(children), first=first, last=last)


def columns_used(
    children: Message, roster: ClassList, names: list[int], level: int | None
) -> Message:
    columns = " + ".join(map(roster.label, names))
    if not roster.header:
        if roster.width == 1:
            return children
        return Message("names_read_without_headings", children=children, columns=columns)
    line = roster.header.line
    if level is None:
        return Message("names_read_with_headings", children=children, columns=columns, line=line)
    levels = roster.label(level)
    return Message(
        "names_read_with_levels", children=children, columns=columns, levels=levels, line=line
    )


def surname_first_notes(
    roster: ClassList, rows: list[Row], names: list[int], is_asked: bool
) -> list[Message]:
    """A note on the lines taken for "Last, First", since each may as well be two children.

    None is needed for an export, which has other columns and every name in that form.
    """
    if names == [1, 0] and not roster.header and not is_asked:  # the comma parted two columns
        turned = [row for row in rows if all(map(row.field, names))]
    else:
        turned = [row for row in rows if is_surname_first(row, names)]
        if turned == rows and all(len(row.filled) > 1 for row in rows):
            return []
    if not turned:
        return []
    typed = Row(turned[0].line, [turned[0].field(column) for column in sorted(names)])
    name = child_in(turned[0], names, None, [], {}).name
    if more := len(turned) - 1:
        return [Message("names_surname_first_several", row=typed, name=name, more=more)]
    return [Message("names_surname_first", row=typed, name=name)]


def doubts(children: list[Child], table: Table) -> Iterator[Message]:
    names = [child.name for child in children]
    if repeated := [name for name, times in Counter(names).items() if times > 1]:
        yield Message("names_repeated", names=_quoted(repeated))
    if doubtful := [name for name in dict.fromkeys(names) if hints_at_label(name)]:
        yield Message("names_doubtful", names=_quoted(doubtful))
    if table.code_page and (accented := [name for name in names if not name.isascii()]):
        subject, cure = Message("names_encoding_subject"), Message("names_encoding_cure")
        yield guess_note(
            subject, table.code_page, Message("one_of", items=_quoted(accented[:3])), cure
        )


def _quoted(names: list[str]) -> list[Message]:
    return [Message("names_child", name=name) for name in names]
