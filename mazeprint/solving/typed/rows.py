"""Finding the rows of a block grid in text, among titles, headings and margins."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import bounding_box
from mazeprint.readers.tables import find_separator, split_rows
from mazeprint.solving.squares.borders import fills_border
from mazeprint.solving.squares.maze import check_size
from mazeprint.solving.typed.code import Row, rows_in_code
from mazeprint.solving.typed.size_lines import without_size_lines
from mazeprint.solving.typed.values import (
    FINISH_MARKS,
    OPEN_VALUES,
    SPARE,
    START_MARKS,
    WIDEST_SQUARE,
    Table,
    table_of,
    value_of,
)

_SAMPLED_ROWS = 200


def parse_table(text: str) -> Table:
    text = text.replace("\u00a0", " ").translate(str.maketrans("“”‘’", "\"\"''"))
    if re.search("[┌╔]|\\|_", text):
        raise InputError("drawing_misaligned")
    lines = _without_blank_lines(re.sub(r"(?m)^[ \t]*+```\w*+[ \t]*+", "", text).splitlines())
    # A tab that indents the rows does not part their squares.
    separator, unindented = find_separator("\n".join(map(str.strip, lines)), "\t;,")
    text = unindented if separator in (";", ",") else "\n".join(lines)
    text, has_more = without_size_lines(text)
    return _table_in(text, separator)._replace(may_name_ends=has_more)


def _without_blank_lines(lines: list[str]) -> list[str]:
    """But for one that is just as long as all the others, which may be a row of floor."""
    widths = {len(line) for line in lines if line.strip()}
    return [line for line in lines if line.strip() or {len(line)} == widths]


def _table_in(text: str, separator: str | None) -> Table:
    if rows := rows_in_code(text):
        return table_of(rows)
    lines = text.splitlines()
    check_size(sum(map(bool, lines)) - SPARE)
    if separator and any(separator in line.strip() for line in lines):
        check_size(max(line.count(separator) for line in lines) - SPARE)
        return table_of_cells(split_rows(text, separator))
    check_size(max(map(len, lines), default=0) // WIDEST_SQUARE)
    return _of_characters([line.expandtabs() for line in lines])


def _of_characters(lines: list[str]) -> Table:
    """Without a frame, the blanks that end the rows are floor, if all rows are equally long."""
    lines = _without_titles(lines)
    if numbers := _numbers_in(lines):
        return table_of(numbers, is_loose=True)
    if len(set(map(len, lines))) == 1 and any(line != line.strip() for line in lines):
        indent = min(len(line) - len(line.lstrip()) for line in lines)
        whole = table_of([line[indent:] for line in lines])
        drawn = whole.codes[bounding_box(whole.codes > 0)]
        if not any(fills_border(drawn == code) for code in range(1, len(whole.values))):
            return whole
    return table_of([line.rstrip() for line in lines], is_loose=True)


def _numbers_in(lines: list[str]) -> list[list[str]] | None:
    """Where a square may take several digits, with spaces between the squares."""
    if sum(map(str.isdigit, set("".join(lines)))) < 2:
        return None
    rows = [row for line in lines if (row := line.split())]
    lengths = set(map(len, set(chain.from_iterable(rows))))
    are_grouped_digits = len(lengths) > 1 and len({sum(map(len, row)) for row in rows}) == 1
    return None if max(map(len, rows)) == 1 or lengths == {1} or are_grouped_digits else rows


def table_of_cells(rows: list[list[str]]) -> Table:
    return table_of(_without_labels(rows), is_loose=True)


def _without_labels(rows: list[list[str]]) -> list[Row]:
    """Less any title, and any row or column of headings such as A, B, C or 0, 1, 2."""

    def is_headings(fields: Sequence[str]) -> bool:
        return len(fields) > 3 and len(set(fields)) == len(fields)

    def is_words(row: list[str]) -> bool:
        words = sum(len(f) > 2 and value_of(f) not in usual and not f.isdigit() for f in row)
        return words > 0 and 2 * words >= sum(map(bool, row))

    counts = Counter(chain.from_iterable(rows[:_SAMPLED_ROWS]))
    usual = {value_of(value) for value, times in counts.most_common(3) if times > 2}
    while rows and (is_words(rows[0]) or is_headings(rows[0]) or not any(rows[0])):
        rows = rows[1:]
    while rows and (is_words(rows[-1]) or not any(rows[-1])):
        rows = rows[:-1]
    if is_headings([row[0] for row in rows if any(row)]):
        return [row[1:] for row in rows]
    return list(rows)


def _without_titles(lines: list[str]) -> list[str]:
    counts = Counter("".join(lines[:_SAMPLED_ROWS]).upper().replace(" ", "")).most_common(2)
    common = {value for value, times in counts if 5 * times >= counts[0][1]}
    known = {*common, *START_MARKS, *FINISH_MARKS, *OPEN_VALUES, " "}

    def is_title(line: str) -> bool:
        strange = set(line.upper()) - known
        return not line or (len(strange) > 1 and any(map(str.isalpha, strange)))

    kept = [number for number, line in enumerate(lines) if not is_title(line)]
    return lines[kept[0] : kept[-1] + 1] if kept else []
