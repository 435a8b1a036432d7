"""Saying how a class list was read."""

from collections import Counter
from collections.abc import Iterator

from mazeprint.messages import Message
from mazeprint.options.book import Child
from mazeprint.readers.listings import Listing, Row
from mazeprint.readers.names.children import child_in, is_turned_round
from mazeprint.readers.names.columns import ClassList
from mazeprint.readers.names.labels import hints_at_label
from mazeprint.readers.text import guess_note, one_of


def roll_call(children: list[Child]) -> Message:
    first, last = children[0].name, children[-1].name
    if len(children) == 1:
        return Message("names_one_child", name=first)
    if len(children) == 2:
        return Message("names_two_children", first=first, last=last)
    return Message("names_many_children", count=len(children), first=first, last=last)


def columns_used(
    children: Message, table: ClassList, names: list[int], level: int | None
) -> Message:
    columns = " + ".join(map(table.label, names))
    if not table.header:
        if table.width == 1:
            return children
        return Message("names_read_without_headings", children=children, columns=columns)
    line = table.header.line
    if level is None:
        return Message("names_read_with_headings", children=children, columns=columns, line=line)
    levels = table.label(level)
    return Message(
        "names_read_with_levels", children=children, columns=columns, levels=levels, line=line
    )


def turned_round(
    table: ClassList, rows: list[Row], names: list[int], is_asked: bool
) -> list[Message]:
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
    typed = Row(turned[0].line, [turned[0].field(column) for column in sorted(names)])
    name = child_in(turned[0], names, None).name
    if more := len(turned) - 1:
        return [Message("names_surname_first_several", row=typed, name=name, more=more)]
    return [Message("names_surname_first", row=typed, name=name)]


def doubts(children: list[Child], listing: Listing) -> Iterator[Message]:
    names = [child.name for child in children]
    if repeated := [name for name, times in Counter(names).items() if times > 1]:
        yield Message("names_repeated", names=_quoted(repeated))
    if doubtful := [name for name in dict.fromkeys(names) if hints_at_label(name)]:
        yield Message("names_doubtful", names=_quoted(doubtful))
    if listing.code_page and (accented := [name for name in names if not name.isascii()]):
        subject, cure = Message("names_encoding_subject"), Message("names_encoding_cure")
        yield guess_note(subject, listing.code_page, one_of(_quoted(accented[:3])), cure)


def _quoted(names: list[str]) -> list[Message]:
    return [Message("names_child", name=name) for name in names]
