"""Class lists, as schools export them and teachers type them.

No child is dropped or merged on a guess. What was read is said, and every row left out.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from mazeprint.errors import InputError
from mazeprint.options import values
from mazeprint.options.book import BookOptions, Child
from mazeprint.readers.files import read_bytes
from mazeprint.readers.listings import Listing, Reading, Row, from_file, from_text
from mazeprint.readers.names.body import header_and_body
from mazeprint.readers.names.columns import HAN, Table, level_column, name_columns
from mazeprint.readers.names.labels import hints_at_label, is_label
from mazeprint.readers.names.rows import is_wordy, name_rows, unnumbered

_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_SEVERAL = re.compile(r"[;、]| (and|&) | \d+[.)] ?[^\W\d]", re.IGNORECASE)


def read_children(options: BookOptions) -> tuple[list[Child], list[str]]:
    """The children of a class set, and notes on how their list was read."""
    names = options.names
    if names is None:
        return [], []
    if not isinstance(names, Path) and any(isinstance(name, Child) for name in names):
        children = [n if isinstance(n, Child) else Child.read({"name": n}) for n in names]
        return children, [_count(children)]
    return _read(_listing(options), options.name_column)


def read_columns(options: BookOptions) -> tuple[list[Row], list[int]]:
    """The list from its headings down, and its columns of names unless the user has to say."""
    rows, wanted = (listing := _listing(options)).rows, options.name_column
    with suppress(InputError):
        header, body = header_and_body(rows, wanted)
        rows = [header, *body] if header else body
        if body:
            return rows, name_columns(Table(header, body, listing.commas), wanted)[0]
    return rows, []


def _listing(options: BookOptions) -> Listing:
    if isinstance(options.names, Path):
        reading = Reading(options.lang, options.encoding)
        listing = from_file(read_bytes(options.names, "names"), "names", reading)
    else:
        lines = (name.name if isinstance(name, Child) else name for name in options.names or ())
        listing = from_text("\n".join(lines), "names")
    return listing._replace(rows=name_rows(listing.rows))


def _read(listing: Listing, wanted: str | None) -> tuple[list[Child], list[str]]:
    header, body = header_and_body(listing.rows, wanted)
    if not body:
        raise InputError("the list has no names", "names")
    table = Table(header, body, listing.commas)
    names, about_names = name_columns(table, wanted)
    level, about_levels = level_column(table, names)
    named = _named_rows(body, names)
    if not header:
        _check_one_each(named, names)
    children = [_child(row, names, level) for row in named]

    notes = [_count(children) + _sources(table, names, level), *listing.notes]
    used = {row.line for row in (header, *named) if row}
    if left_out := [str(row) for row in listing.rows if row.line not in used]:
        notes.append(f"left out, as no child's name: {', '.join(left_out)}")
    if wanted and not header and not re.fullmatch(r"[\d+ ]+", wanted):
        notes.append(f"took {named[0]} for a child; if it is headings, delete it")
    return children, [*notes, *about_names, *about_levels, *_doubts(children, listing)]


def _named_rows(body: list[Row], names: list[int]) -> list[Row]:
    """Less labels, spare numbered lines and further headings. Any other row must have its name."""
    named: list[Row] = []
    for row in body:
        if name := [field for field in map(row.field, names) if field]:
            if not is_label(Row(row.line, name)):  # whatever the other columns hold
                named.append(row)
        elif (named or row.field(0)) and any(map(is_wordy, row.filled)):
            raise InputError(f"{row} has no name; fill it in, or delete the line", "names")
    if not named:
        raise InputError("the list has no names", "names")
    return named


def _child(row: Row, names: list[int], level: int | None) -> Child:
    parts = [unnumbered(part) for part in map(row.field, names) if part]
    if len(parts) == 1:
        parts = _given_name_first(parts[0])
    elif _SUFFIX.fullmatch(parts[0]):  # "Martin King, Jr." is not "Last, First"
        parts.reverse()
    # Chinese names run together, the family name first.
    name = "".join(parts[::-1]) if all(map(HAN.fullmatch, parts)) else " ".join(parts)
    own_level = values.tidy(row.field(level)).replace(",", ".")
    try:
        return Child.read({"name": name, "level": own_level or None})
    except InputError as error:
        raise InputError(f"line {row.line}: {error}", "names") from None


def _given_name_first(name: str) -> list[str]:
    parts, suffixes = _between_commas(name)
    return parts[1:] + parts[:1] + suffixes


def _between_commas(name: str) -> tuple[list[str], list[str]]:
    """A name's parts, and apart from them any such as "Jr."."""
    parts = [part for part in map(str.strip, re.split("[,，]", name)) if part]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    return [part for part in parts if part not in suffixes], suffixes


def _check_one_each(rows: list[Row], names: list[int]) -> None:
    """With no headings, a line may as well hold several children as one "Last, First"."""
    typed = [unnumbered(row.field(names[0])) for row in rows]
    are_given_names = sum(" " not in name and "," not in name for name in typed) > len(rows) / 2
    for row, name in zip(rows, typed, strict=True):
        parts, _ = _between_commas(name)
        is_pair = len(parts) == 2 and (are_given_names or all(" " in part for part in parts))
        if _SEVERAL.search(name) or (len(row.filled) == 1 and (is_pair or len(parts) > 2)):
            raise InputError(
                f"{row} may be several children; give each a line, or if it is one name put a "
                "line with the heading Name above the list",
                "names",
            )


def _count(children: list[Child]) -> str:
    first, last = children[0].name, children[-1].name
    if len(children) == 1:
        return f"1 child: {first}"
    return f"{len(children)} children: {first}{', ' if len(children) == 2 else ' … '}{last}"


def _sources(table: Table, names: list[int], level: int | None) -> str:
    if table.width == 1 and not table.header:
        return ""
    sources = f"; names from column {' + '.join(map(table.label, names))}"
    if level is not None:
        sources += f", levels from column {table.label(level)}"
    return f"{sources}, with line {table.header.line} as headings" if table.header else sources


def _doubts(children: list[Child], listing: Listing) -> Iterator[str]:
    names = [child.name for child in children]
    if twins := [name for name, times in Counter(names).items() if times > 1]:
        yield (
            f"more than one child is called {', '.join(map(values.quoted, twins))}; --name-column "
            "can join two columns, as in 1+2"
        )
    if odd := [values.quoted(name) for name in dict.fromkeys(names) if hints_at_label(name)]:
        yield f"check that these are children, as each gets a maze: {', '.join(odd)}"
    if listing.code_page and (accented := [name for name in names if not name.isascii()]):
        yield (
            f"the list is not Unicode, and was read as {listing.code_page}; if "
            f"{' or '.join(map(values.quoted, accented[:3]))} is misspelled, give --encoding, such "
            "as cp1250 or mac_roman"
        )
