"""From the rows of a class list to a child each."""

import re

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.book import Child
from mazeprint.readers.listings import Row
from mazeprint.readers.names.columns import HAN, says_no_level
from mazeprint.readers.names.labels import is_label
from mazeprint.readers.names.rows import is_wordy, unnumbered

_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_SEVERAL = re.compile(r"[;、]| (and|&) | \d+[.)] ?[^\W\d]", re.IGNORECASE)


def named_rows(body: list[Row], names: list[int]) -> list[Row]:
    """Less labels, spare numbered lines and further headings. Any other row must have its name."""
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
    """Not as a gradebook's "Date" is, beside its dates."""
    first, *rest = row.filled
    return any(map(is_wordy, rest if is_label(Row(row.line, [first])) else row.filled))


def child_in(row: Row, names: list[int], level: int | None) -> Child:
    row.check([level], "names")
    parts = [unnumbered(part) for part in map(row.field, names) if part]
    if len(parts) == 1:
        parts = _given_name_first(parts[0])
    elif _SUFFIX.fullmatch(parts[0]):  # "Martin King, Jr." is not "Last, First"
        parts.reverse()
    # Chinese names run together, the family name first.
    name = "".join(parts[::-1]) if all(map(HAN.fullmatch, parts)) else " ".join(parts)
    own_level = "" if says_no_level(row.field(level)) else values.tidy(row.field(level))
    try:
        return Child.read({"name": name, "level": own_level.replace(",", ".") or None})
    except InputError as error:
        where = Message("names_in_line", line=row.line, option=error.field)
        raise InputError(error.cause.at(where), "names") from None


def is_turned_round(row: Row, names: list[int]) -> bool:
    """Whether its name is one field, which `child_in` takes for "Last, First"."""
    parts = [part for part in map(row.field, names) if part]
    return len(parts) == 1 and len(_between_commas(parts[0])[0]) > 1


def _given_name_first(name: str) -> list[str]:
    parts, suffixes = _between_commas(name)
    return parts[1:] + parts[:1] + suffixes


def _between_commas(name: str) -> tuple[list[str], list[str]]:
    """A name's parts, and apart from them any such as "Jr."."""
    parts = [part for part in map(str.strip, re.split("[,，]", name)) if part]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    return [part for part in parts if part not in suffixes], suffixes


def check_one_each(rows: list[Row], names: list[int]) -> None:
    """With no headings, a line may as well hold several children as one "Last, First"."""
    typed = [unnumbered(row.field(names[0])) for row in rows]
    are_given_names = sum(" " not in name and "," not in name for name in typed) > len(rows) / 2
    for row, name in zip(rows, typed, strict=True):
        parts, _ = _between_commas(name)
        is_pair = len(parts) == 2 and (are_given_names or all(" " in part for part in parts))
        if _SEVERAL.search(name) or (len(row.filled) == 1 and (is_pair or len(parts) > 2)):
            raise InputError("names_several_in_row", "names", row=row)
