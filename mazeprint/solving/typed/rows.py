"""The values of a block grid, however it was typed: as code, as a table, or as characters."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Ints, bounding_box
from mazeprint.readers.tables import find_separator, split_rows
from mazeprint.solving.solved import check_size
from mazeprint.solving.squares import fills_border
from mazeprint.solving.typed.size_lines import without_size_lines

BLANK = ""
START_MARKS, FINISH_MARKS = ("S", "A"), ("E", "F", "G", "B")
MARKS = (*START_MARKS, *FINISH_MARKS)
OPEN_VALUES = (BLANK, "0", ".", "·")

NO_GRID = "this is no maze that can be read: use a few values, such as # and space, or +--+ and |"

Row = Sequence[str]
_STRING = r"""(?:"[^"\n]*"|'[^'\n]*')"""
_COMMENT = re.compile(rf"({_STRING})|(?:#|//)[^\n]*|/\*[^*]*\*/")
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_SAME_AS = {"FALSE": "0", "TRUE": "1", "NONE": BLANK, "NULL": BLANK}
_SAME_AS |= {"START": "S", "END": "E", "EXIT": "E", "FINISH": "F", "GOAL": "G"}


class Table(NamedTuple):
    values: list[str]  # each once, in capitals
    codes: Ints  # per square: its place in `values`
    may_name_ends: bool = False  # in numbers beside the grid, whose meaning is not known

    def where(self, wanted: Iterable[str]) -> np.ndarray:
        return np.isin(self.values, list(wanted))[self.codes]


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
    if rows := _bracketed(text):
        return table_of(rows)
    lines = text.splitlines()
    check_size(sum(map(bool, lines)) - 10)  # early, less some lines of title
    if separator and any(separator in line.strip() for line in lines):
        check_size(max(line.count(separator) for line in lines) - 10)
        return table_of_cells(split_rows(text, separator))
    check_size(max(map(len, lines), default=0) // 4)
    return _of_characters([line.expandtabs() for line in lines])


def _of_characters(lines: list[str]) -> Table:
    """Blanks round a frame are a margin. Without a frame, they are floor if all rows have them."""
    rows = _characters(_without_titles([line.rstrip() for line in lines]))
    width = max(map(len, lines), default=0)
    filled = [line for line in lines if line.strip() or len(line) == width > 0]
    is_padded = len(set(map(len, filled))) == 1 and any(line != line.strip() for line in filled)
    is_spaced_out = not any(line[1::2].strip() for line in filled)
    if is_padded and not is_spaced_out and all(isinstance(row, str) for row in rows):
        whole = table_of(filled)
        drawn = whole.codes[bounding_box(whole.codes > 0)] if whole.codes.any() else whole.codes
        if not any(fills_border(drawn == code) for code in range(1, len(whole.values))):
            return whole
    return table_of(rows, typed=True)


def table_of_cells(rows: list[list[str]]) -> Table:
    return table_of(_without_labels(rows), typed=True)


def _bracketed(text: str) -> list[Row]:
    """The longest list of rows in a piece of Python, JSON, C or Java. Nothing is executed."""
    code = _COMMENT.sub(lambda found: found[1] or "", text) if re.search(r"[\[({]", text) else ""
    runs: list[list[str]] = []
    end = 0
    for found in _INNERMOST.finditer(code):
        if not runs or code[end : found.start()].strip(", \t\r\n") not in ("", "list"):
            runs.append([])
        runs[-1].append(found[1])
        check_size(len(runs[-1]))
        end = found.end()
    run = max(runs, key=lambda run: sum(map(len, run)), default=[])
    if all(re.fullmatch(rf"\s*(?:{_STRING}[\s,]*+)+", part) for part in run):
        strings = [string[1:-1] for part in run for string in re.findall(_STRING, part)]
        if len(strings) > 1 and (len(run) == 1 or len(strings) == len(run)):
            return list(strings)  # a string to a row
    if len(run) < 2 and not re.search(r"\[\s*\[", code):
        return []
    return [part.strip(", \t\r\n").split("," if "," in part else None) for part in run]


def _characters(lines: list[str]) -> list[Row]:
    kinds = set("".join(lines))
    if " " in kinds and sum(map(str.isdigit, kinds)) > 1:  # numbers, with spaces between
        return [line.split() for line in lines]
    indent = min((len(line) - len(line.lstrip()) for line in lines if line), default=0)
    lines = [line[indent:] for line in lines]
    spaced_out = not any(line[1::2].strip() for line in lines)
    return [line[::2] if spaced_out else line for line in lines]


def _without_labels(rows: list[list[str]]) -> list[Row]:
    """Less any title, and any row or column of headings such as A, B, C or 0, 1, 2."""

    def is_headings(fields: Sequence[str]) -> bool:
        return len(fields) > 3 and len(set(fields)) == len(fields)

    def is_words(row: list[str]) -> bool:
        words = sum(len(f) > 2 and value_of(f) not in usual and not f.isdigit() for f in row)
        return words > 0 and 2 * words >= sum(map(bool, row))

    counts = Counter(chain.from_iterable(rows[:200]))
    usual = {value_of(value) for value, times in counts.most_common(3) if times > 2}
    while rows and (is_words(rows[0]) or is_headings(rows[0]) or not any(rows[0])):
        rows = rows[1:]
    while rows and (is_words(rows[-1]) or not any(rows[-1])):
        rows = rows[:-1]
    first = int(is_headings([row[0] for row in rows if any(row)]))
    return [row[first:] for row in rows]


def _without_titles(lines: list[str]) -> list[str]:
    common = {value for value, _ in Counter("".join(lines[:200]).upper()).most_common(2)}
    known = {*common, *START_MARKS, *FINISH_MARKS, *OPEN_VALUES, " "}

    def is_title(line: str) -> bool:
        strange = set(line.upper()) - known
        return not line or (len(strange) > 1 and any(map(str.isalpha, strange)))

    kept = [number for number, line in enumerate(lines) if not is_title(line)]
    return lines[kept[0] : kept[-1] + 1] if kept else []


def value_of(typed: object) -> str:
    value = unicodedata.normalize("NFKC", str(typed)).strip().strip("\"'").strip().upper()
    return _SAME_AS.get(value, re.sub(r"(?<=\d)[.,]0*$", "", value))


def table_of(rows: Sequence[Sequence[object]], typed: bool = False) -> Table:
    """In `typed` rows, blanks at the ends may be trimmed, and blank rows may have crept in."""
    longest = max(map(len, rows), default=0)
    if typed:  # early, with an allowance for the blanks
        check_size(len(rows) // 2, longest - 10)
    else:
        check_size(len(rows), longest)
    spellings = {spelling: value_of(spelling) for spelling in set(chain.from_iterable(rows))}
    values = [BLANK, *sorted(set(spellings.values()) - {BLANK})]
    if len(values) > 30:
        raise InputError(NO_GRID)
    code_of = {spelling: values.index(value) for spelling, value in spellings.items()}
    coded = [bytes(map(code_of.__getitem__, row)) for row in rows]
    blanks_are_squares = any(0 in row.strip(b"\0") for row in coded)
    if typed:
        coded = [row.rstrip(b"\0") for row in coded if any(row) or (row and blanks_are_squares)]
        indent = min((len(row) - len(row.lstrip(b"\0")) for row in coded if row), default=0)
        coded = [row[indent:] for row in coded]
    if not any(map(any, coded)):
        raise InputError("there is no maze here: write a grid of walls and open squares")

    width = Counter(map(len, coded)).most_common(1)[0][0]
    if typed and blanks_are_squares:  # short rows end in gaps; but a row cannot outgrow the frame
        width = max(width, len(coded[0]), len(coded[-1]))
        coded = [row.ljust(width, b"\0") for row in coded]
    for number, row in enumerate(coded):
        if len(row) != width:
            raise InputError(
                f"the rows are ragged: row {number} (counting from 0) has {len(row)} squares, "
                f"and the others have {width}; make them alike"
            )
    check_size(len(coded), width)
    return Table(values, np.frombuffer(b"".join(coded), np.uint8).reshape(len(coded), width))
