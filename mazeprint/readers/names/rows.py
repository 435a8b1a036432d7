"""The rows of a class list that may hold a name."""

import re
from string import punctuation

from mazeprint.readers.listings import Row
from mazeprint.readers.names.headings import kind_of

# As in "1.Ann", "2 Bo", "3 - Cy", "(4) Di" or "• Ed".
_NUMBERING = re.compile(r"^(?:[(#]?\d{1,3}[\s.):、．–—-]+|[-*•·–]\s*)(?=[^\W\d_])")
_NAME = re.compile(r"[^\d@]*[^\W\d_][^\d@]*")


def unnumbered(field: str) -> str:
    return _NUMBERING.sub("", field)


def is_wordy(field: str) -> bool:
    """Whether it has letters, and is neither a code nor an address."""
    return bool(_NAME.fullmatch(unnumbered(field)))


def name_rows(rows: list[Row]) -> list[Row]:
    """Without rules. One row of several names becomes a row for each."""
    rows = [row for row in rows if row.faults or "".join(row.fields).strip(punctuation)]
    lone = rows[0].filled if len(rows) == 1 else []
    if len(lone) > 2 and all(is_wordy(name) and not kind_of(name) for name in lone):
        rows[0].check(rows[0].faults, "names")
        return [Row(rows[0].line, [name]) for name in lone]
    return rows
