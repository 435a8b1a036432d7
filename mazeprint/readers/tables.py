"""Separated values, as spreadsheets save them."""

import csv
import re
from collections import Counter

from mazeprint.errors import InputError

SEPARATORS = "\t;,|"


def split_rows(text: str, separator: str) -> list[list[str]]:
    try:
        rows = csv.reader(
            text.splitlines(keepends=True), delimiter=separator, skipinitialspace=True
        )
        return [[field.strip() for field in row] for row in rows]
    except csv.Error as error:
        raise InputError(f"the table cannot be read: {error}") from None


def find_separator(text: str, candidates: str = SEPARATORS) -> tuple[str | None, str]:
    """The separator that most lines have, if most have one, and the text without Excel's hint."""
    if hint := re.match(r'"?sep=(.)"?\s*?[\r\n]', text):
        return hint[1], text[hint.end() - 1 :]
    lines = [re.sub('"[^"]*"', "", line) for line in text.splitlines()[:200] if line.strip()]
    having = Counter({mark: sum(mark in line for line in lines) for mark in candidates})
    most = max(having.values())
    # Between a comma and any other mark, the comma is the one that is part of a name.
    separator = next(mark for mark in candidates if having[mark] >= 0.7 * most)
    return separator if most and 2 * having[separator] >= len(lines) else None, text
