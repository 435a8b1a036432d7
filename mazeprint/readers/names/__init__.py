"""Class lists, as schools export them and teachers type them."""

import re
from itertools import zip_longest
from pathlib import Path
from string import punctuation
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.options import values
from mazeprint.options.book import BookOptions, Child
from mazeprint.readers.files import decode, read_bytes
from mazeprint.readers.names.headings import FIRST, FULL, LAST, LEVEL, folded, kind_of
from mazeprint.readers.tables import find_separator, split_rows

_TITLE = re.compile(
    r"\d|:$|^#|['’]s\b|\b(class|classe|klasse|clase|list|liste|lista|roster|grade|room|year|school"
    r"|report|export(ed)?|students|pupils)\b|[班級级]|名[單单]",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"(grand )?totals?\b|end of\b|(generated|exported|printed) (on|by|at)\b", re.I)
_NAME = re.compile(r"[^\d@]*[^\W\d_][^\d@]*")
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_HAN = re.compile("[\u3400-\u9fff]+")


class Row(NamedTuple):
    line: int
    fields: list[str]

    @property
    def filled(self) -> list[str]:
        return [field for field in self.fields if field]

    def field(self, column: int | None) -> str:
        return self.fields[column] if column is not None and column < len(self.fields) else ""


def read_children(options: BookOptions) -> tuple[list[Child], list[str]]:
    """The children of a class set, and notes on how their list was read."""
    names = options.names
    if names is None:
        return [], []
    if isinstance(names, Path):
        text = decode(read_bytes(names, "names"), "names", options.lang, options.encoding)
    elif any(isinstance(name, Child) for name in names):
        return [n if isinstance(n, Child) else Child.read({"name": n}) for n in names], []
    else:
        text = "\n".join(map(str, names))

    separator, text = find_separator(text)
    rows = [
        Row(line, list(map(values.line, fields)))
        for line, fields in enumerate(split_rows(text, separator or "\t"), 1)
    ]
    rows = [row for row in rows if "".join(row.filled).strip(punctuation)]  # not blank, nor a rule
    lone = rows[0].filled if len(rows) == 1 else []
    if len(lone) > 2 and all(_NAME.fullmatch(name) and not kind_of(name) for name in lone):
        rows = [Row(line, [name]) for line, name in enumerate(lone, 1)]  # Ann, Bo, Cy
    header, body = _header_and_body(rows, options.name_column)
    if not body:
        raise InputError("the list has no names", "names")
    columns = _name_columns(header, body, options.name_column, separator)
    level = _column_of(LEVEL, header)
    children = [_child(row, columns, level) for row in body]
    used = {row.line for row in (header, *body) if row}
    skipped = [values.quoted(" ".join(row.filled)) for row in rows if row.line not in used]
    return children, [f"left out {', '.join(skipped[:5])}: not a name"] * bool(skipped)


def _header_and_body(rows: list[Row], wanted: str | None) -> tuple[Row | None, list[Row]]:
    """Without titles above the list, or totals below it."""
    while rows and _TOTAL.match(rows[-1].filled[0]):
        rows = rows[:-1]
    widest = max((len(row.filled) for row in rows), default=0)
    for index, row in enumerate(rows[:10]):
        named = wanted and not wanted.isdigit() and folded(wanted) in map(folded, row.filled)
        if (named or any(map(kind_of, row.filled))) and len(row.filled) >= min(2, widest):
            return row, [below for below in rows[index + 1 :] if below.filled != row.filled]
    # With no header to go by, a title is what differs from the rest: in its words or its place.
    while len(rows) > 1:
        first, rest = rows[0], rows[1:]
        plain = sum(not _TITLE.search(row.filled[0]) for row in rest) > len(rest) / 2
        worded = _TITLE.search(first.filled[0]) and (plain or widest > 1)
        apart = rest[0].line > first.line + 1 and rest[-1].line - rest[0].line == len(rest) - 1 > 1
        if len(first.filled) > 1 or not (worded or (apart and widest > 1)):
            break
        rows = rest
    return None, rows


def _column_of(kind: str, header: Row | None) -> int | None:
    found = [
        at for at, field in enumerate(header.fields if header else []) if kind_of(field) == kind
    ]
    return found[0] if found else None


def _name_columns(
    header: Row | None, body: list[Row], wanted: str | None, separator: str | None
) -> list[int]:
    """The columns that make up a name, given name first."""
    columns = list(zip_longest(*(row.fields for row in body), fillvalue=""))
    headings = header.fields if header else []
    if wanted:
        return [_asked_column(part, headings, len(columns)) for part in _split(wanted, headings)]
    first, last = _column_of(FIRST, header), _column_of(LAST, header)
    whole = [at for at, heading in enumerate(headings) if kind_of(heading) == FULL]
    if first is not None and last is not None:
        return [first, last]
    if len(whole) == 1 and (part := last if first is None else first) is not None:
        # Beside "Vorname", "Name" is the surname; beside "Apellido", "Nombre" is the given name.
        if all(folded(row.field(part)) in folded(row.field(whole[0])) for row in body):
            return whole
        return [part, *whole] if part == first else [*whole, part]
    if len(whole) == 1 or (not whole and first is not None):
        return whole or [first or 0]

    wordy = [at for at, column in enumerate(columns) if any(map(_NAME.fullmatch, column))]
    filled = [at for at, column in enumerate(columns) if any(column)]
    if len(filled) == 1 or len(wordy) == 1:
        return wordy or filled
    if not header and separator == "," and filled == wordy == [0, 1]:  # Last, First
        return [1, 0]
    listed = ", ".join(f"{at + 1} ({(header or body[0]).field(at)})" for at in wordy or filled)
    raise InputError(
        f"the names could be in column {listed}; choose with --name-column, "
        "or join two with +, the given name first",
        "name_column",
    )


def _split(wanted: str, headings: list[str]) -> list[str]:
    return [wanted] if folded(wanted) in map(folded, headings) else wanted.split("+")


def _asked_column(wanted: str, headings: list[str], columns: int) -> int:
    if folded(wanted) in (known := list(map(folded, headings))):
        return known.index(folded(wanted))
    if wanted.strip() in (numbers := [str(number) for number in range(1, columns + 1)]):
        return numbers.index(wanted.strip())
    there = ", ".join(filter(None, headings)) or f"numbered 1 to {columns}"
    raise InputError(f"there is no column {values.quoted(wanted)}; they are {there}", "name_column")


def _child(row: Row, columns: list[int], level: int | None) -> Child:
    parts = [part for part in map(row.field, columns) if part]
    if len(parts) == 1:
        parts = _given_name_first(re.sub(r"^(\d+[.)]|[-*•]) +", "", parts[0]))
    # Chinese names run together, the family name first.
    name = "".join(parts[::-1]) if all(map(_HAN.fullmatch, parts)) else " ".join(parts)
    if not name:
        raise InputError(f"line {row.line} has no name", "names")
    try:
        return Child.read({"name": name, "level": row.field(level).replace(",", ".") or None})
    except InputError as error:
        raise InputError(f"line {row.line}: {error}", "names") from None


def _given_name_first(name: str) -> list[str]:
    last, *rest = (part.strip() for part in name.split(","))
    suffixes = [part for part in rest if _SUFFIX.fullmatch(part)]
    return [part for part in rest if part and part not in suffixes] + [last, *suffixes]
