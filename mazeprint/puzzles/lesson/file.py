"""A teacher's own lesson: questions and answers, right and wrong items, or words to spell."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from pathlib import Path

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.puzzles.lesson import typed
from mazeprint.puzzles.lesson.columns import FIELD, PICTURE, Columns, headed_columns
from mazeprint.puzzles.lesson.frozen.lesson import BOARD, Lesson, Question
from mazeprint.puzzles.lesson.two_columns import plain_list
from mazeprint.readers.files import is_within
from mazeprint.readers.tables import ReadOptions, Row, Table, read_table

MAX_ROWS, LONGEST_LABEL, FEWEST_QUESTIONS = 2000, 200, 6
_RULE = re.compile("[-=_`]{3,}")  # as under a heading
_TOTAL = re.compile(
    r"((grand )?totals?|sum|summe|gesamt|somme|suma|soma|合計|合计|總計|总计)[\W\d]*", re.IGNORECASE
)


@lru_cache(maxsize=16)
def read_lesson_file(
    data: bytes, how: ReadOptions, board: int = BOARD
) -> tuple[Lesson, tuple[Message, ...]]:
    """The lesson, and notes on how it was read. Only a spelling list depends on the rows' order."""
    table = read_table(data, FIELD, how)
    columns = _columns(table, board)
    totals = {row.line: row for row in columns.body if _is_total(row, columns)}
    columns = columns._replace(body=[row for row in columns.body if row.line not in totals])
    if len(columns.body) > MAX_ROWS:
        raise InputError("lesson_too_many_rows", FIELD, rows=len(columns.body), limit=MAX_ROWS)
    if not columns.question:
        _check_no_questions(columns)
    lines = _lines_of_labels(columns)
    read = _list if not columns.question else _quiz if columns.right else _spelling
    lesson = replace(read(columns), lines=lines)
    return lesson, tuple(_notes(lesson, table, columns, [*totals.values()]))


def questions_in(data: bytes) -> list[list[str]]:
    """Each with its right answer and any wrong ones. Empty if the columns are unclear."""
    try:
        columns = _columns(read_table(data, FIELD, ReadOptions()), BOARD)
    except InputError as error:
        if error.code == "lesson_no_headings":
            return []
        raise
    asked = columns.question + columns.right
    rows = columns.body if columns.question and columns.right else []
    return [[*map(row.field, asked), *_cells(row, columns.wrong)] for row in rows]


def with_pictures(lesson: Lesson, file: Path | bytes | None) -> Lesson:
    """With the pictures that its cells name. It may come from anyone, so they lie in its folder."""
    pictures = {}
    for text in filter(PICTURE.fullmatch, lesson.lines if lesson.kind != "spell" else ()):
        where = {"line": lesson.lines[text], "text": text}
        if not isinstance(file, Path):
            raise InputError("lesson_pictures_need_folder", FIELD, **where)
        path = file.parent / text.replace("\\", "/")
        if not is_within(path, file.parent):
            raise InputError("lesson_picture_outside", FIELD, **where)
        if not os.path.isfile(path):
            raise InputError("lesson_picture_missing", FIELD, **where)
        pictures[text] = path
    return replace(lesson, pictures=pictures)


def _columns(table: Table, board: int) -> Columns:
    rows = [row for row in table.rows if not all(map(_RULE.fullmatch, row.filled))]
    return headed_columns(rows, board) or plain_list(rows, table.commas)


def _is_total(row: Row, columns: Columns) -> bool:
    """Whether a row is "Total" with numbers. Above the last row, a whole question is kept."""
    if not _TOTAL.fullmatch(text := " ".join(row.filled)):
        return False
    parts = (columns.question, columns.right, columns.wrong)
    if columns.question and not all(_cells(row, some) for some in parts if some):
        return True
    return row is columns.body[-1] and any(map(str.isdigit, text))


def _check_no_questions(columns: Columns) -> None:
    """Refuse questions under another heading: their answers would pass for items to find."""
    headed = range(len(columns.header.fields) if columns.header else 0)
    for column in sorted({*headed} - {*columns.right, *columns.wrong}):
        texts = {row.field(column).rstrip(".)") for row in columns.body}
        if len(texts) > 1 and all(text and not text.isdigit() for text in texts):
            raise InputError("lesson_column_unheaded", FIELD, column=column + 1)


def _lines_of_labels(columns: Columns) -> dict[str, int]:
    """The line on which each text first stands."""
    lines: dict[str, int] = {}
    used = columns.question + columns.right + columns.wrong
    header = columns.header or Row(0, [])
    headed = [column for column, heading in enumerate(header.fields) if heading]
    width = max([*used, *headed, *header.merged_left]) + 1
    for row in columns.body:
        row.check(used, FIELD)
        if any(row.fields[width:]):
            raise InputError("lesson_row_too_wide", FIELD, row=row)
        for text in _cells(row, used):
            if len(text) > LONGEST_LABEL:
                raise InputError("lesson_cell_too_long", FIELD, line=row.line, limit=LONGEST_LABEL)
            lines.setdefault(text, row.line)
    return lines


def _cells(row: Row, columns: list[int]) -> list[str]:
    return [" ".join(text.split()) for text in map(row.field, columns) if text]


def _list(columns: Columns) -> Lesson:
    right, wrong = (
        {text: row.line for row in columns.body for text in _cells(row, some)}
        for some in (columns.right, columns.wrong)
    )
    for name, items in (("right", right), ("wrong", wrong)):
        if not items:
            raise InputError("lesson_column_empty", FIELD, heading=name)
    if both := [text for text in right if text in wrong]:
        where = {"right_line": right[both[0]], "wrong_line": wrong[both[0]]}
        raise InputError("lesson_item_right_and_wrong", FIELD, text=both[0], **where)
    return typed.of_list([*right], wrong)


def _quiz(columns: Columns) -> Lesson:
    """Where wrong answers come from the other rows, a question may have several right ones."""
    asked: dict[tuple[str, str], Question] = {}
    first_rows: dict[str, tuple[int, str]] = {}
    for row in columns.body:
        for heading, some in (("question", columns.question), ("right", columns.right)):
            if not _cells(row, some):
                code = "lesson_cell_empty" if columns.wrong else "lesson_pair_incomplete"
                raise InputError(code, FIELD, row=row, heading=heading)
        text, right, *wrong = _cells(row, columns.question + columns.right + columns.wrong)
        if right in wrong:
            raise InputError("lesson_answer_right_and_wrong", FIELD, row=row, text=right)
        line, first_right = first_rows.setdefault(text, (row.line, right))
        if columns.wrong and first_right != right:
            raise InputError("lesson_two_right_answers", FIELD, row=row, line=line)
        earlier = asked.get((text, right), Question(text, right, ()))
        asked[text, right] = Question(text, right, tuple(sorted({*earlier.wrong, *wrong})))
    if len(asked) < FEWEST_QUESTIONS:
        raise InputError(
            "lesson_too_few_questions", FIELD, questions=len(asked), least=FEWEST_QUESTIONS
        )
    return Lesson("quiz", questions=tuple(sorted(asked.values())))


def _spelling(columns: Columns) -> Lesson:
    try:
        return typed.of_spelling(
            [text for row in columns.body for text in _cells(row, columns.question)]
        )
    except InputError as error:
        raise InputError(error.cause.at(Message("lesson_as_spelling_list")), FIELD) from None


def _notes(lesson: Lesson, table: Table, columns: Columns, totals: list[Row]) -> Iterator[Message]:
    header, first = columns.header, columns.body[0]
    if lesson.words:
        yield Message("lesson_read_words", words=len(columns.body), row=first)
    elif not header:
        yield Message("lesson_read_pairs", questions=len(lesson.questions), row=first)
    elif lesson.questions:
        yield Message("lesson_read_questions", questions=len(lesson.questions), line=header.line)
    else:
        counts = {"right": len(lesson.items), "wrong": len(lesson.wrong)}
        yield Message("lesson_read_items", line=header.line, **counts)
    yield from table.notes
    yield from (Message("lesson_total_left_out", row=row) for row in totals)
    if guess := next((text for text in lesson.lines if text in table.guesses), None):
        yield Message("lesson_region_guessed", line=lesson.lines[guess], text=guess)
    if columns.unused:
        yield Message("lesson_columns_unused", headings=columns.unused)
    if table.code_page and (accented := [text for text in lesson.lines if not text.isascii()]):
        yield Message("lesson_encoding_guessed", encoding=table.code_page, text=accented[0])
    if _is_told_by_length(lesson):
        yield Message("lesson_told_by_length")


def _is_told_by_length(lesson: Lesson) -> bool:
    rights = [len(text) for text in (*lesson.items, *(one.right for one in lesson.questions))]
    wrongs = [len(text) for text in chain(lesson.wrong, *(one.wrong for one in lesson.questions))]
    return bool(wrongs) and (max(rights) < min(wrongs) or max(wrongs) < min(rights))
