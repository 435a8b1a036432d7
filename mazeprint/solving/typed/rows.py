"""Finds the rows of a block grid in text or source code, among titles, headings and margins."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from statistics import mode

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import bounding_box
from mazeprint.readers.tables import find_separator, split_rows
from mazeprint.solving.squares.grid import check_size, fills_border
from mazeprint.solving.typed import tables

_SAMPLED_ROWS = 200

_NUMBERS = re.compile(r'[\s"]*[0-9]{1,5}(?:[\s,;x×"]+[0-9]{1,5}){0,5}[\s,;"]*')
# The size, then the characters for a wall, a floor, the route, the start and the finish.
_LEGEND = re.compile(r"\s*[0-9]+x[0-9]+?(\D)(.)(.)(.)(.)")
_MOST_SIZE_LINES = 5

_Row = Sequence[str]
_STRING = r"""(?:"[^"\n]*"|'[^'\n]*')"""
_COMMENT = re.compile(rf"({_STRING})|(?:#|//)[^\n]*|/\*[^*]*\*/")
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")


def parse_table(text: str) -> tables.Table:
    text = text.replace("\u00a0", " ").translate(str.maketrans("“”‘’", "\"\"''"))
    if re.search("[┌╔]|\\|_", text):
        raise InputError("drawing_misaligned")
    lines = _without_blank_lines(re.sub(r"(?m)^[ \t]*+```\w*+[ \t]*+", "", text).splitlines())
    # A tab that indents the rows does not separate their squares.
    separator, unindented = find_separator("\n".join(map(str.strip, lines)), "\t;,")
    text = unindented if separator in (";", ",") else "\n".join(lines)
    text, has_more = _without_size_lines(text)
    return _table_in(text, separator)._replace(may_name_ends=has_more)


def _without_blank_lines(lines: list[str]) -> list[str]:
    """The lines that are not blank. One as long as all the others is kept, as a row of floor."""
    widths = {len(line) for line in lines if line.strip()}
    return [line for line in lines if line.strip() or {len(line)} == widths]


def _without_size_lines(text: str) -> tuple[str, bool]:
    """The text without the lines of numbers that give the grid's size.

    Also returns whether those lines had other numbers, which may have been the ends.
    """
    lines = text.splitlines()
    if lines and (usual_text := _apply_legend(lines)) is not None:
        return usual_text, False
    filled = [line.strip() for line in lines if line.strip()]
    rows = filled[len(filled) // 2 :] or [""]
    usual = {measure: mode(map(measure, rows)) for measure in (_length, _character_count)}

    def is_numbers(line: str) -> bool:
        is_a_row = any(measure(line) == length for measure, length in usual.items())
        return bool(_NUMBERS.fullmatch(line)) and not is_a_row

    head = next(
        (
            n
            for n, line in enumerate(lines[:_MOST_SIZE_LINES])
            if not is_numbers(line) and line.strip()
        ),
        0,
    )
    tail = next(
        (n for n, line in enumerate(lines[::-1][:_MOST_SIZE_LINES]) if not is_numbers(line)), 0
    )
    grid, around = lines[head : len(lines) - tail], lines[:head] + lines[len(lines) - tail :]
    numbers = re.findall("[0-9]+", " ".join(around))
    height = sum(bool(line.strip()) for line in grid)
    # Without this test, a row of digits that was cut short would be dropped.
    if not head or not {str(height), str(height // 2)} & set(numbers):
        return text, False
    return "\n".join(grid), len(numbers) > 2


def _apply_legend(lines: list[str]) -> str | None:
    """The grid in the usual characters, or None unless its first line lists those that it uses."""
    legend = _LEGEND.fullmatch(lines[0].rstrip())
    if not legend or len(set(characters := legend.groups())) < len(characters):
        return None
    wall = "#" if legend[1].isalnum() else legend[1]  # or it might be taken for a mark
    return "\n".join(lines[1:]).translate(str.maketrans("".join(characters), f"{wall}  SE"))


def _length(line: str) -> int:
    """The line's length: in fields if it is several numbers, and otherwise in characters."""
    fields = re.findall(r'[^\s,;"]+', line)
    return len(fields) if len(fields) > 1 and all(map(str.isdigit, fields)) else len(line.strip())


def _character_count(line: str) -> int:
    return sum(map(len, line.split()))


def _table_in(text: str, separator: str | None) -> tables.Table:
    if rows := _rows_in_code(text):
        return tables.table_of(rows)
    lines = text.splitlines()
    check_size(sum(map(bool, lines)) - tables.EXTRA_LINES)
    if separator and any(separator in line.strip() for line in lines):
        check_size(max(line.count(separator) for line in lines) - tables.EXTRA_LINES)
        return table_of_fields(split_rows(text, separator))
    check_size(max(map(len, lines), default=0) // tables.WIDEST_SQUARE)
    return _table_of_characters([line.expandtabs() for line in lines])


def _rows_in_code(text: str) -> list[_Row]:
    """The longest list of rows in a piece of Python, JSON, C or Java. Nothing is executed."""
    code = _COMMENT.sub(lambda found: found[1] or "", text) if re.search(r"[\[({]", text) else ""
    run = max(_bracket_groups(code), key=lambda run: sum(map(len, run)), default=[])
    if all(re.fullmatch(rf"\s*(?:{_STRING}[\s,]*+)+", part) for part in run):
        strings = [string[1:-1] for part in run for string in re.findall(_STRING, part)]
        if len(strings) > 1 and (len(run) == 1 or len(strings) == len(run)):
            return list(strings)  # a string to a row
    if len(run) < 2 and not re.search(r"\[\s*\[", code):
        return []
    return [part.strip(", \t\r\n").split("," if "," in part else None) for part in run]


def _bracket_groups(code: str) -> list[list[str]]:
    """The contents of the innermost brackets, grouped where only commas lie between them."""
    runs: list[list[str]] = []
    read_to = 0
    for found in _INNERMOST.finditer(code):
        if not runs or code[read_to : found.start()].strip(", \t\r\n") not in ("", "list"):
            runs.append([])
        runs[-1].append(found[1])
        check_size(len(runs[-1]))
        read_to = found.end()
    return runs


def table_of_fields(rows: list[list[str]]) -> tables.Table:
    return tables.table_of(_without_labels(rows), is_loose=True)


def _without_labels(rows: list[list[str]]) -> list[_Row]:
    """The rows without any title, or any row or column of headings such as A, B, C or 0, 1, 2."""

    def is_headings(fields: Sequence[str]) -> bool:
        return len(fields) > 3 and len(set(fields)) == len(fields)

    def is_words(row: list[str]) -> bool:
        words = sum(len(f) > 2 and tables.value_of(f) not in usual and not f.isdigit() for f in row)
        return words > 0 and 2 * words >= sum(map(bool, row))

    counts = Counter(chain.from_iterable(rows[:_SAMPLED_ROWS]))
    usual = {tables.value_of(value) for value, times in counts.most_common(3) if times > 2}
    while rows and (is_words(rows[0]) or is_headings(rows[0]) or not any(rows[0])):
        rows = rows[1:]
    while rows and (is_words(rows[-1]) or not any(rows[-1])):
        rows = rows[:-1]
    if is_headings([row[0] for row in rows if any(row)]):
        return [row[1:] for row in rows]
    return list(rows)


def _table_of_characters(lines: list[str]) -> tables.Table:
    """The table of plain lines. Trailing blanks are floor if rows are alike and have no frame."""
    lines = _without_titles(lines)
    if numbers := _numbers_in(lines):
        return tables.table_of(numbers, is_loose=True)
    if len(set(map(len, lines))) == 1 and any(line != line.strip() for line in lines):
        indent = min(len(line) - len(line.lstrip()) for line in lines)
        whole = tables.table_of([line[indent:] for line in lines])
        drawn = whole.codes[bounding_box(whole.codes > 0)]
        if not any(fills_border(drawn == code) for code in range(1, len(whole.values))):
            return whole
    return tables.table_of([line.rstrip() for line in lines], is_loose=True)


def _without_titles(lines: list[str]) -> list[str]:
    counts = Counter("".join(lines[:_SAMPLED_ROWS]).upper().replace(" ", "")).most_common(2)
    common = {value for value, times in counts if 5 * times >= counts[0][1]}
    known = {*common, *tables.START_MARKS, *tables.FINISH_MARKS, *tables.OPEN_VALUES, " "}

    def is_title(line: str) -> bool:
        strange = set(line.upper()) - known
        return not line or (len(strange) > 1 and any(map(str.isalpha, strange)))

    kept = [number for number, line in enumerate(lines) if not is_title(line)]
    return lines[kept[0] : kept[-1] + 1] if kept else []


def _numbers_in(lines: list[str]) -> list[list[str]] | None:
    """The rows, if the lines are numbers of several digits with spaces between, or else None."""
    if sum(map(str.isdigit, set("".join(lines)))) < 2:
        return None
    rows = [row for line in lines if (row := line.split())]
    lengths = set(map(len, set(chain.from_iterable(rows))))
    are_grouped_digits = len(lengths) > 1 and len({sum(map(len, row)) for row in rows}) == 1
    return None if max(map(len, rows)) == 1 or lengths == {1} or are_grouped_digits else rows
