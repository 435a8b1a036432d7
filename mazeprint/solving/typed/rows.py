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
    _SAME_AS,
    FINISH_MARKS,
    OPEN_VALUES,
    SPARE,
    START_MARKS,
    Table,
    table_of,
    value_of,
)

_SAME_AS |= {"START": "S", "END": "E", "EXIT": "E", "FINISH": "F", "GOAL": "G"}

_WIDEST_SQUARE = 4  # characters, for refusing a huge grid early
_SAMPLED_ROWS = 200


def parse_table(text: str) -> Table:
    text = text.replace("\u00a0", " ").translate(str.maketrans("“”‘’", "\"\"''"))
    if re.search("[┌╔]|\\|_", text):
        raise InputError(
            "the drawing's walls do not line up; check its spaces, or use a picture of it"
        )
    separator, text = find_separator(re.sub(r"(?m)^```\w*\s*\n?", "", text), "\t;,")
    text, has_more = without_size_lines(text)
    return _table_in(text, separator)._replace(may_name_ends=has_more)


def _table_in(text: str, separator: str | None) -> Table:
    if rows := rows_in_code(text):
        return table_of(rows)
    lines = text.splitlines()
    check_size(sum(map(bool, lines)) - SPARE)
    if separator and any(separator in line.strip() for line in lines):
        check_size(max(line.count(separator) for line in lines) - SPARE)
        return table_of_cells(split_rows(text, separator))
    check_size(max(map(len, lines), default=0) // _WIDEST_SQUARE)
    return _of_characters([line.expandtabs() for line in lines])


def _of_characters(lines: list[str]) -> Table:
    """Blanks round a frame are a margin. Without a frame, they are floor if all rows have them."""
    rows = _characters(_without_titles([line.rstrip() for line in lines]))
    width = max(map(len, lines), default=0)
    filled = [line for line in lines if line.strip() or len(line) == width > 0]
    is_padded = len(set(map(len, filled))) == 1 and any(line != line.strip() for line in filled)
    if is_padded and not _is_spaced_out(filled) and all(isinstance(row, str) for row in rows):
        whole = table_of(filled)
        drawn = whole.codes[bounding_box(whole.codes > 0)] if whole.codes.any() else whole.codes
        if not any(fills_border(drawn == code) for code in range(1, len(whole.values))):
            return whole
    return table_of(rows, is_loose=True)


def table_of_cells(rows: list[list[str]]) -> Table:
    return table_of(_without_labels(rows), is_loose=True)


def _characters(lines: list[str]) -> list[Row]:
    kinds = set("".join(lines))
    if " " in kinds and sum(map(str.isdigit, kinds)) > 1:  # numbers, with spaces between
        return [line.split() for line in lines]
    indent = min((len(line) - len(line.lstrip()) for line in lines if line), default=0)
    lines = [line[indent:] for line in lines]
    return [line[::2] for line in lines] if _is_spaced_out(lines) else list(lines)


def _is_spaced_out(lines: list[str]) -> bool:
    """Whether every second character is a space."""
    return not any(line[1::2].strip() for line in lines)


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
    common = {value for value, _ in Counter("".join(lines[:_SAMPLED_ROWS]).upper()).most_common(2)}
    known = {*common, *START_MARKS, *FINISH_MARKS, *OPEN_VALUES, " "}

    def is_title(line: str) -> bool:
        strange = set(line.upper()) - known
        return not line or (len(strange) > 1 and any(map(str.isalpha, strange)))

    kept = [number for number, line in enumerate(lines) if not is_title(line)]
    return lines[kept[0] : kept[-1] + 1] if kept else []
