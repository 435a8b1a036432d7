"""A teacher's own lesson: questions with their answers, or right and wrong items to find."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.puzzles.lesson.frozen.lesson import Lesson, Question
from mazeprint.puzzles.lesson.search import FEWEST_QUESTIONS
from mazeprint.readers.tables import ReadOptions, Row, Table, folded, read_table

MAX_ROWS, LONGEST_LABEL = 2000, 200
_FIELD = "lesson_file"
_SHOWN = 3  # right items, as examples
_TOTAL = re.compile(
    r"((grand )?totals?|sum|summe|gesamt|somme|suma|soma|合計|合计|總計|总计)[\W\d]*", re.IGNORECASE
)
_HEADINGS = {
    "question": "question questions problem frage aufgabe pregunta pergunta 問題 问题 もんだい",
    "right": "right correct answer rightanswer correctanswer juste vrai bonnereponse reponse "
    "richtig antwort correcto correcta respuesta certo certa correto correta resposta "
    "正解 答え こたえ 正確 正确 答案",
    "wrong": "wrong incorrect wronganswer incorrectanswer distractor decoy faux mauvaisereponse "
    "falsch incorrecto incorrecta errado errada 不正解 誤答 まちがい 錯誤 错误",
}
_KINDS = {folded(word): kind for kind, words in _HEADINGS.items() for word in words.split()}


class _Columns(NamedTuple):
    header: Row
    question: list[int]
    right: list[int]
    wrong: list[int]


@lru_cache(maxsize=16)
def read_lesson_file(data: bytes, how: ReadOptions) -> tuple[Lesson, tuple[Message, ...]]:
    """The lesson, which the order of the rows does not change, and notes on how it was read."""
    table = read_table(data, _FIELD, how)
    columns = _columns(table.rows)
    below = (row for row in table.rows if row.line > columns.header.line)
    body = [row for row in below if not _is_more_header(row, columns.header)]
    totals = {row.line: row for row in body if _is_total(row, columns, row is body[-1])}
    body = [row for row in body if row.line not in totals]
    if len(body) > MAX_ROWS:
        raise InputError("lesson_too_many_rows", _FIELD, rows=len(body), limit=MAX_ROWS)
    if not columns.question:
        _check_no_questions(body, columns)
    lines = _lines_of_labels(body, columns)
    lesson = _quiz(body, columns, lines) if columns.question else _list(body, columns, lines)
    return lesson, tuple(_notes(lesson, table, columns.header, [*totals.values()]))


def _kind(heading: str) -> str | None:
    """Match headings such as "Wrong 2" or "Wrong answers"."""
    word = folded(re.sub(r"\d+|\b[a-fA-F]$", "", heading))
    return _KINDS.get(word) or _KINDS.get(word.removesuffix("s"))


def _columns(rows: list[Row]) -> _Columns:
    for row in rows:
        kinds = list(map(_kind, row.fields))
        for column in sorted(row.merged_left):  # one heading may span several columns of answers
            if kinds[column - 1] == "wrong" or "question" not in kinds:
                kinds[column] = kinds[column - 1]
        question, right, wrong = (
            [column for column, kind in enumerate(kinds) if kind == wanted] for wanted in _HEADINGS
        )
        if right and wrong:
            if question and len(question + right) > 2:
                raise InputError("lesson_headings_twice", _FIELD, row=row)
            return _Columns(row, question, right, wrong)
    raise InputError("lesson_no_headings", _FIELD)


def _is_more_header(row: Row, header: Row) -> bool:
    """The headings again, a rule under them, or the second line of a heading that is merged."""
    return (
        row.fields == header.fields
        or all(re.fullmatch("[-=_`]{3,}", text) for text in row.filled)
        or any(row.field(column) == header.field(column) for column in row.merged_up)
    )


def _is_total(row: Row, columns: _Columns, is_last: bool) -> bool:
    """Whether a row is "Total" with numbers. Above the last row, a whole question is kept."""
    if not _TOTAL.fullmatch(text := " ".join(row.filled)):
        return False
    if columns.question and not all(_cells(row, some) for some in columns[1:]):
        return True
    return is_last and any(map(str.isdigit, text))


def _check_no_questions(body: list[Row], columns: _Columns) -> None:
    """Refuse questions under another heading: their answers would pass for items to find."""
    for column in sorted({*range(len(columns.header.fields))} - {*columns.right, *columns.wrong}):
        texts = {row.field(column).rstrip(".)") for row in body}
        if len(texts) > 1 and all(text and not text.isdigit() for text in texts):
            raise InputError("lesson_column_unheaded", _FIELD, column=column + 1)


def _lines_of_labels(body: list[Row], columns: _Columns) -> dict[str, int]:
    """The line on which each text first stands."""
    lines: dict[str, int] = {}
    used = columns.question + columns.right + columns.wrong
    headed = [column for column, heading in enumerate(columns.header.fields) if heading]
    width = max(*used, *headed, *columns.header.merged_left) + 1
    for row in body:
        row.check(used, _FIELD)
        if any(row.fields[width:]):
            raise InputError("lesson_row_too_wide", _FIELD, row=row)
        for text in _cells(row, used):
            if len(text) > LONGEST_LABEL:
                raise InputError("lesson_cell_too_long", _FIELD, line=row.line, limit=LONGEST_LABEL)
            lines.setdefault(text, row.line)
    return lines


def _cells(row: Row, columns: list[int]) -> list[str]:
    return [" ".join(text.split()) for text in map(row.field, columns) if text]


def _list(body: list[Row], columns: _Columns, lines: dict[str, int]) -> Lesson:
    right, wrong = (
        {text: row.line for row in body for text in _cells(row, some)}
        for some in (columns.right, columns.wrong)
    )
    for name, items in (("right", right), ("wrong", wrong)):
        if not items:
            raise InputError("lesson_column_empty", _FIELD, heading=name)
    if both := [text for text in right if text in wrong]:
        where = {"right_line": right[both[0]], "wrong_line": wrong[both[0]]}
        raise InputError("lesson_item_right_and_wrong", _FIELD, text=both[0], **where)
    shown = ", ".join(list(right)[:_SHOWN])
    return Lesson(
        "list", tuple(sorted(right)), wrong=tuple(sorted(wrong)), shown=shown, lines=lines
    )


def _quiz(body: list[Row], columns: _Columns, lines: dict[str, int]) -> Lesson:
    asked: dict[str, Question] = {}
    for row in body:
        cells = {kind: _cells(row, getattr(columns, kind)) for kind in _HEADINGS}
        if empty := [kind for kind, texts in cells.items() if not texts]:
            raise InputError("lesson_cell_empty", _FIELD, row=row, heading=empty[0])
        (text,), (right,), wrong = cells.values()
        earlier = asked.get(text, Question(text, right, ()))
        if right in wrong:
            raise InputError("lesson_answer_right_and_wrong", _FIELD, row=row, text=right)
        if earlier.right != right:
            raise InputError("lesson_two_right_answers", _FIELD, row=row, line=lines[text])
        asked[text] = Question(text, right, tuple(sorted({*earlier.wrong, *wrong})))
    if len(asked) < FEWEST_QUESTIONS:
        raise InputError(
            "lesson_too_few_questions", _FIELD, questions=len(asked), least=FEWEST_QUESTIONS
        )
    return Lesson("quiz", questions=tuple(sorted(asked.values())), lines=lines)


def _notes(lesson: Lesson, table: Table, header: Row, totals: list[Row]) -> Iterator[Message]:
    if lesson.questions:
        yield Message("lesson_read_questions", questions=len(lesson.questions), line=header.line)
    else:
        counts = {"right": len(lesson.items), "wrong": len(lesson.wrong)}
        yield Message("lesson_read_items", line=header.line, **counts)
    yield from table.notes
    yield from (Message("lesson_total_left_out", row=row) for row in totals)
    if guess := next((text for text in lesson.lines if text in table.guesses), None):
        yield Message("lesson_region_guessed", line=lesson.lines[guess], text=guess)
    if unused := [heading for heading in header.filled if not _kind(heading)]:
        yield Message("lesson_columns_unused", headings=unused)
    if table.code_page and (accented := [text for text in lesson.lines if not text.isascii()]):
        yield Message("lesson_encoding_guessed", encoding=table.code_page, text=accented[0])
    if _is_told_by_length(lesson):
        yield Message("lesson_told_by_length")


def _is_told_by_length(lesson: Lesson) -> bool:
    rights = [len(text) for text in (*lesson.items, *(one.right for one in lesson.questions))]
    wrongs = [len(text) for text in chain(lesson.wrong, *(one.wrong for one in lesson.questions))]
    return max(rights) < min(wrongs) or max(wrongs) < min(rights)
