"""Saying how a class list was read."""

from collections import Counter
from collections.abc import Iterator

from mazeprint.options import values
from mazeprint.options.book import Child
from mazeprint.readers.listings import Listing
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
