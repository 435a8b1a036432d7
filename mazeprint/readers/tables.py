"""Separated values, as spreadsheets save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from mazeprint.errors import InputError

_SAMPLED_LINES = 200
# As spreadsheets write them in text, in the languages of our pages.
ERROR_VALUE = re.compile(
    "#[¡¿]?(DIV/0|VAL(UE|EUR|OR)|WERT|REF|BEZUG|NAME|NOM(E|BRE)?|N[UÚ]M|ZAHL|NUL[LO]?|SPILL|CALC"
    "|ERROR)[!?]|#N/[AD]|#NV|(Err|Fehler) ?:5[0-9]{2}|#{5,}"
)


def split_rows(text: str, separator: str) -> list[list[str]]:
    return [fields for _, fields in numbered_rows(text, separator)]


def numbered_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each with the line that it starts on. A quote that swallows further lines is refused."""
    lines, start = text.splitlines(keepends=True), 0
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    rows = read(lines)
    try:
        for row in rows:
            if rows.line_num > start + 1:  # a cell may hold line breaks, if it is well quoted
                list(read(lines[start : rows.line_num], strict=True))
            yield start + 1, [field.strip() for field in row]
            start = rows.line_num
    except csv.Error as error:
        if '"' in lines[start]:
            raise InputError("table_unclosed_quote", line=start + 1) from None
        raise InputError("table_line_unreadable", line=start + 1, reason=error) from None


def find_separator(text: str, candidates: str = "\t;,|") -> tuple[str | None, str]:
    """The separator that most lines have, if most have one, and the text without Excel's hint."""
    if hint := re.match(r'"?sep=(.)"?\s*?[\r\n]', text):
        return hint[1], text[hint.end() - 1 :]
    lines = [
        re.sub('"[^"]*"', "", line) for line in text.splitlines()[:_SAMPLED_LINES] if line.strip()
    ]
    having = Counter({mark: sum(mark in line for line in lines) for mark in candidates})
    most = max(having.values())
    # Between a comma and any other mark, the comma is the one that is part of a name.
    separator = next(mark for mark in candidates if having[mark] >= 0.7 * most)
    is_usual = most > 0 and 2 * having[separator] >= len(lines)
    return (separator if is_usual else None), text
