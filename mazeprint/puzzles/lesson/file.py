"""A teacher's own lesson: questions with their answers, or right and wrong items to find."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.options.values import quoted
from mazeprint.puzzles.lesson.aims import FEWEST_QUESTIONS
from mazeprint.puzzles.lesson.frozen.lesson import Lesson, Question
from mazeprint.readers.listings import Listing, ReadOptions, Row, from_file
from mazeprint.readers.names.headings import folded
from mazeprint.readers.text import guess_note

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


@lru_cache(maxsize=4)
def read_lesson_file(data: bytes, how: ReadOptions) -> tuple[Lesson, tuple[str, ...]]:
    """With notes on how it was read. The order of its rows does not change the lesson."""
    listing = from_file(data, _FIELD, how)
    columns = _columns(listing.rows)
    below = (row for row in listing.rows if row.line > columns.header.line)
    body = [row for row in below if not _is_more_header(row, columns.header)]
    totals = {row.line: row for row in body if _is_total(row, columns, row is body[-1])}
    body = [row for row in body if row.line not in totals]
    if len(body) > MAX_ROWS:
        raise InputError(f"it has {len(body):,} rows, and the limit is {MAX_ROWS:,}", _FIELD)
    if not columns.question:
        _check_no_questions(body, columns)
    lines = _lines_of_labels(body, columns)
    lesson = _quiz(body, columns, lines) if columns.question else _list(body, columns, lines)
    return lesson, tuple(_notes(lesson, listing, columns, [*totals.values()]))


def _kind(heading: str) -> str | None:
    """As in "Wrong 2" or "Wrong answers"."""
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
                raise InputError(f"{row} has two columns of questions or of right answers", _FIELD)
            return _Columns(row, question, right, wrong)
    raise InputError(
        "no line has the headings right and wrong; put question, right and wrong above your "
        "questions, or right and wrong above items to find",
        _FIELD,
    )


def _is_more_header(row: Row, header: Row) -> bool:
    """The headings again, a rule under them, or the second line of a heading that is merged."""
    return (
        row.fields == header.fields
        or all(re.fullmatch("[-=_`]{3,}", text) for text in row.filled)
        or any(row.field(column) == header.field(column) for column in row.merged_up)
    )


def _is_total(row: Row, columns: _Columns, is_last: bool) -> bool:
    """As "Total" with numbers is. Above the last row, a whole question is taken for one."""
    if not _TOTAL.fullmatch(text := " ".join(row.filled)):
        return False
    if columns.question and not all(_cells(row, some) for some in columns[1:]):
        return True
    return is_last and any(map(str.isdigit, text))


def _check_no_questions(body: list[Row], columns: _Columns) -> None:
    """Under another heading they would be dropped, and their answers taken for items to find."""
    for column in sorted({*range(len(columns.header.fields))} - {*columns.right, *columns.wrong}):
        texts = {row.field(column).rstrip(".)") for row in body}
        if len(texts) > 1 and all(text and not text.isdigit() for text in texts):
            cause = f"column {column + 1} may hold questions; head it question, or delete it"
            raise InputError(cause, _FIELD)


def _lines_of_labels(body: list[Row], columns: _Columns) -> dict[str, int]:
    """The line on which each text first stands."""
    lines: dict[str, int] = {}
    used = columns.question + columns.right + columns.wrong
    headed = [column for column, heading in enumerate(columns.header.fields) if heading]
    width = max(*used, *headed, *columns.header.merged_left) + 1
    for row in body:
        row.check(used, _FIELD)
        if any(row.fields[width:]):
            raise InputError(
                f"{row} has more cells than there are headings; head each column, and put "
                "quotation marks round a cell that holds a comma",
                _FIELD,
            )
        for text in _cells(row, used):
            if len(text) > LONGEST_LABEL:
                cause = f"line {row.line} has a cell of over {LONGEST_LABEL} characters"
                raise InputError(cause, _FIELD)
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
            raise InputError(f"there is nothing under {name}", _FIELD)
    if both := [text for text in right if text in wrong]:
        text = both[0]
        cause = f"{quoted(text)} is right on line {right[text]} and wrong on line {wrong[text]}"
        raise InputError(f"{cause}; it can only be one", _FIELD)
    shown = ", ".join(list(right)[:_SHOWN])
    return Lesson(
        "list", tuple(sorted(right)), wrong=tuple(sorted(wrong)), shown=shown, lines=lines
    )


def _quiz(body: list[Row], columns: _Columns, lines: dict[str, int]) -> Lesson:
    asked: dict[str, Question] = {}
    for row in body:
        cells = {kind: _cells(row, getattr(columns, kind)) for kind in _HEADINGS}
        if empty := [kind for kind, texts in cells.items() if not texts]:
            raise InputError(
                f"{row} has nothing under {empty[0]}; fill it in, or delete the line", _FIELD
            )
        (text,), (right,), wrong = cells.values()
        earlier = asked.get(text, Question(text, right, ()))
        if right in wrong:
            raise InputError(f"{row} has {quoted(right)} as both right and wrong", _FIELD)
        if earlier.right != right:
            cause = f"{row} has another right answer than the same question on line {lines[text]}"
            raise InputError(cause, _FIELD)
        asked[text] = Question(text, right, tuple(sorted({*earlier.wrong, *wrong})))
    if len(asked) < FEWEST_QUESTIONS:
        raise InputError(
            f"too few questions: it has {len(asked)}, and a grid needs {FEWEST_QUESTIONS}",
            _FIELD,
        )
    return Lesson("quiz", questions=tuple(sorted(asked.values())), lines=lines)


def _notes(lesson: Lesson, listing: Listing, columns: _Columns, totals: list[Row]) -> Iterator[str]:
    header = columns.header
    items = f"{len(lesson.items)} right and {len(lesson.wrong)} wrong items"
    read = f"{len(lesson.questions)} questions" if lesson.questions else items
    yield f"the lesson has {read}, under the headings on line {header.line}"
    yield from listing.notes
    for row in totals:
        yield f"left out {row} as a total; if it belongs to the lesson, move it up"
    if guess := next((text for text in lesson.lines if text in listing.guesses), None):
        yield (
            f"line {lesson.lines[guess]} is printed as {quoted(guess)}; a workbook does not store "
            "how its region writes that, so for another way save it as CSV"
        )
    if unused := [quoted(heading) for heading in header.filled if not _kind(heading)]:
        yield f"the lesson does not use the column {', '.join(unused)}"
    if listing.code_page and (accented := [text for text in lesson.lines if not text.isascii()]):
        yield guess_note("the lesson", listing.code_page, quoted(accented[0]), "give --encoding")
    if _is_told_by_length(lesson):
        yield "the right answers can be told from the wrong ones by their length alone"


def _is_told_by_length(lesson: Lesson) -> bool:
    rights = [len(text) for text in (*lesson.items, *(one.right for one in lesson.questions))]
    wrongs = [len(text) for text in chain(lesson.wrong, *(one.wrong for one in lesson.questions))]
    return max(rights) < min(wrongs) or max(wrongs) < min(rights)
