"""Saying how a class list was read."""

from collections import Counter
from collections.abc import Iterator

from mazeprint.options import values
from mazeprint.options.book import Child
from mazeprint.readers.listings import Listing, Row
from mazeprint.readers.names.children import child_in, is_turned_round
from mazeprint.readers.names.columns import ClassList
from mazeprint.readers.names.labels import hints_at_label
from mazeprint.readers.text import guess_note


def roll_call(children: list[Child]) -> str:
    first, last = children[0].name, children[-1].name
    if len(children) == 1:
        return f"1 child: {first}"
    return f"{len(children)} children: {first}{', ' if len(children) == 2 else ' … '}{last}"


def columns_used(table: ClassList, names: list[int], level: int | None) -> str:
    if table.width == 1 and not table.header:
        return ""
    sources = f"; names from column {' + '.join(map(table.label, names))}"
    if level is not None:
        sources += f", levels from column {table.label(level)}"
    return f"{sources}, with line {table.header.line} as headings" if table.header else sources


def turned_round(table: ClassList, rows: list[Row], names: list[int], is_asked: bool) -> list[str]:
    """A note on the lines taken for "Last, First", since each may as well be two children.

    None is needed for an export, which has other columns and every name in that form.
    """
    if names == [1, 0] and not table.header and not is_asked:  # the comma parted two columns
        turned = [row for row in rows if all(map(row.field, names))]
    else:
        turned = [row for row in rows if is_turned_round(row, names)]
        if turned == rows and all(len(row.filled) > 1 for row in rows):
            return []
    if not turned:
        return []
    example, more = turned[0], len(turned) - 1
    typed = values.quoted(", ".join(filter(None, map(example.field, sorted(names)))))
    printed = values.quoted(child_in(example, names, None).name)
    others = f", and {more} more line{'s' if more > 1 else ''} likewise" if more else ""
    return [
        f'line {example.line} ({typed}) was read as "Surname, First" and is one child, {printed}'
        f"{others}; if they are two children, put one child on each line"
    ]


def doubts(children: list[Child], listing: Listing) -> Iterator[str]:
    names = [child.name for child in children]
    if twins := [name for name, times in Counter(names).items() if times > 1]:
        yield (
            f"more than one child is called {', '.join(map(values.quoted, twins))}; --name-column "
            "can join two columns, as in 1+2"
        )
    if odd := [values.quoted(name) for name in dict.fromkeys(names) if hints_at_label(name)]:
        yield f"check that these are children, as each gets a maze: {', '.join(odd)}"
    if listing.code_page and (accented := [name for name in names if not name.isascii()]):
        examples = " or ".join(map(values.quoted, accented[:3]))
        cure = "give --encoding, such as cp1250 or mac_roman"
        yield guess_note("the list", listing.code_page, examples, cure)
