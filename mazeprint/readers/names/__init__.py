"""Class lists, as schools export them and teachers type them.

No child is dropped or merged on a guess. What was read is said, and every row left out.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.options.book import BookOptions, Child
from mazeprint.readers.files import read_bytes
from mazeprint.readers.listings import Listing, ReadOptions, Row, from_file, from_text
from mazeprint.readers.names.body import header_and_body
from mazeprint.readers.names.children import check_one_each, child_in, named_rows
from mazeprint.readers.names.columns import ClassList, level_column, name_columns
from mazeprint.readers.names.labels import is_label
from mazeprint.readers.names.notes import columns_used, doubts, roll_call, turned_round
from mazeprint.readers.names.rows import name_rows


def read_children(options: BookOptions) -> tuple[list[Child], list[Message]]:
    """The children of a class set, and notes on how their list was read."""
    names = options.names
    if names is None:
        return [], []
    if not isinstance(names, Path) and any(isinstance(name, Child) for name in names):
        children = [n if isinstance(n, Child) else Child.read({"name": n}) for n in names]
        return children, [roll_call(children)]
    return _read(_listing(options), options.name_column)


def read_columns(options: BookOptions) -> tuple[list[Row], list[int]]:
    """The list from its headings down, and its columns of names unless the user has to say."""
    rows, wanted = (listing := _listing(options)).rows, options.name_column
    with suppress(InputError):
        header, body = header_and_body(rows, wanted)
        rows = [header, *body] if header else body
        if body:
            return rows, name_columns(ClassList(header, body, listing.commas), wanted)[0]
    return rows, []


def _listing(options: BookOptions) -> Listing:
    if isinstance(options.names, Path):
        _check_is_no_list(options.names)
        is_shared = any(section.reads_a_table for section in options.sections())
        how = ReadOptions(options.lang, options.encoding, options.sheet, is_shared)
        listing = from_file(read_bytes(options.names, "names"), "names", how)
    else:
        lines = (name.name if isinstance(name, Child) else name for name in options.names or ())
        listing = from_text("\n".join(lines), "names")
    return listing._replace(rows=name_rows(listing.rows))


def _check_is_no_list(file: Path) -> None:
    if "," in file.name and not os.path.exists(file):
        raise InputError("names_not_a_file", "names", path=file)


def _read(listing: Listing, wanted: str | None) -> tuple[list[Child], list[Message]]:
    header, body = header_and_body(listing.rows, wanted)
    if not body:
        raise InputError("names_none", "names")
    names, about_names = name_columns(ClassList(header, body, listing.commas), wanted)
    for row in body if header else listing.rows:  # an error value may have passed for a title
        if not is_label(Row(row.line, row.filled[:1])):
            row.check(names, "names")
    table = ClassList(header, named := named_rows(body, names), listing.commas)
    level, about_levels = level_column(table, names)
    if not header:
        check_one_each(named, names)
    children = [child_in(row, names, level) for row in named]

    notes = [columns_used(roll_call(children), table, names, level), *listing.notes]
    notes += turned_round(table, named, names, is_asked=bool(wanted))
    used = {row.line for row in (header, *named) if row}
    if left_out := [row for row in listing.rows if row.line not in used]:
        notes.append(Message("names_rows_left_out", rows=left_out))
    if wanted and not header and not re.fullmatch(r"[\d+ ]+", wanted):
        notes.append(Message("names_first_row_kept", row=named[0]))
    return children, [*notes, *about_names, *about_levels, *doubts(children, listing)]
