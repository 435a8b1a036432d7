"""Which rows and columns of a teacher's table hold the lesson, by their headings."""

import re
from itertools import takewhile
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.readers.name_rows import looks_like_title, words
from mazeprint.readers.tables import Row, folded

FIELD = "lesson_file"
PICTURE = re.compile(r".*[^\s.]\.(png|jpe?g|gif|webp|bmp|tiff?|heic|svg)", re.IGNORECASE)
_HEADINGS = {
    "question": "question questions problem frage aufgabe pregunta pergunta 問題 问题 もんだい",
    "right": "right correct answer rightanswer correctanswer juste vrai bonnereponse reponse "
    "richtig antwort correcto correcta respuesta certo certa correto correta resposta "
    "正解 答え こたえ 正確 正确 答案",
    "wrong": "wrong incorrect wronganswer incorrectanswer distractor decoy faux mauvaisereponse "
    "falsch incorrecto incorrecta errado errada 不正解 誤答 まちがい 錯誤 错误",
}
_KINDS = {folded(word): kind for kind, words in _HEADINGS.items() for word in words.split()}
_CHOICE = re.compile(r"(?:(?:answer|option|choice) ?)?([1-6a-f])(?: *[-(].*)?", re.IGNORECASE)
_NUMBERS_OF_LETTERS = str.maketrans("abcdef", "123456")
_LEAST_PAIRS = 3  # above a row "right, wrong", for that to be one more pair
_MOST_ABOVE = 10  # rows of title


class Columns(NamedTuple):
    header: Row | None
    body: list[Row]
    question: list[int]  # with nothing else, it holds words to spell
    right: list[int]
    wrong: list[int]
    unused: tuple[str, ...] = ()  # headings


def headed_columns(rows: list[Row], board: int) -> Columns | None:
    """None if no row has headings that say which column is which."""
    headed = _right_and_wrong(rows)
    if headed and not (board and _is_one_more_pair(headed, rows)):
        return headed
    return _multiple_choice(rows) or _question_and_answer(rows)


def heading_kind(heading: str) -> str | None:
    """Match headings such as "Wrong 2" or "Wrong answers"."""
    word = folded(re.sub(r"\d+|\b[a-fA-F]$", "", heading))
    return _KINDS.get(word) or _KINDS.get(word.removesuffix("s"))


def below(header: Row, rows: list[Row]) -> list[Row]:
    """Without the headings again, or the second line of one that is merged."""
    return [
        row
        for row in rows[rows.index(header) + 1 :]
        if row.fields != header.fields
        and not any(row.field(column) == header.field(column) for column in row.merged_up)
    ]


def _right_and_wrong(rows: list[Row]) -> Columns | None:
    for row in rows:
        kinds = list(map(heading_kind, row.fields))
        for column in sorted(row.merged_left):  # one heading may span several columns of answers
            if kinds[column - 1] == "wrong" or "question" not in kinds:
                kinds[column] = kinds[column - 1]
        question, right, wrong = (
            [column for column, kind in enumerate(kinds) if kind == wanted] for wanted in _HEADINGS
        )
        if right and wrong:
            if question and len(question + right) > 2:
                raise InputError("lesson_headings_twice", FIELD, row=row)
            unused = tuple(heading for heading in row.filled if not heading_kind(heading))
            return Columns(row, below(row, rows), question, right, wrong, unused)
    return None


def _is_one_more_pair(headed: Columns, rows: list[Row]) -> bool:
    """As in a list of opposites."""
    above = [row for row in takewhile(lambda row: row is not headed.header, rows) if row.filled[1:]]
    pairs = sum(not looks_like_title(row) for row in above)
    return pairs >= _LEAST_PAIRS and all(len(row.filled) <= 2 for row in rows)


def _multiple_choice(rows: list[Row]) -> Columns | None:
    """A quiz site's table: a question, some choices, and which of them is right."""
    for header in rows[:_MOST_ABOVE]:
        choices = [at for at, heading in enumerate(header.fields) if _CHOICE.fullmatch(heading)]
        kinds = [heading_kind("".join(words(heading)[:1])) for heading in header.fields]
        asked, told = (
            [at for at, own in enumerate(kinds) if own == kind and at not in choices]
            for kind in ("question", "right")
        )
        if len(choices) > 1 and asked and told:
            body = below(header, rows)
            # Others may hold its number or its type.
            question = max(
                asked,
                key=lambda at: len({row.field(at) for row in body if not row.field(at).isdigit()}),
            )
            body = _answered(
                [row for row in body if row.field(question)], question, choices, told[0]
            )
            return Columns(Row(header.line, []), body, [0], [1], list(range(2, 2 + len(choices))))
    return None


def _answered(rows: list[Row], question: int, choices: list[int], told: int) -> list[Row]:
    """Each as its question, its first right answer and its wrong ones."""

    def by_mark(row: Row) -> list[str]:
        marks = re.split("[,; ]+", row.field(told).lower().translate(_NUMBERS_OF_LETTERS))
        marked = {str(number): row.field(column) for number, column in enumerate(choices, 1)}
        return [marked[mark] for mark in marks] if all(map(marked.get, marks)) else []

    def by_text(row: Row) -> list[str]:
        return [text for text in map(row.field, choices) if text and text == row.field(told)]

    readings = [list(map(read, rows)) for read in (by_mark, by_text)]
    if all(map(all, readings)) and readings[0] != readings[1]:
        raise InputError("lesson_choices_ambiguous", FIELD)
    answered = []
    for row, rights in zip(rows, max(readings, key=lambda some: sum(map(bool, some))), strict=True):
        row.check([question, *choices, told], FIELD)
        if not rights:
            raise InputError("lesson_choice_unknown", FIELD, line=row.line, text=row.field(told))
        wrong = (text for text in map(row.field, choices) if text not in rights)
        answered.append(Row(row.line, [row.field(question), rights[0], *wrong]))
    return answered


def _question_and_answer(rows: list[Row]) -> Columns | None:
    for header in rows[:_MOST_ABOVE]:
        kinds = list(map(heading_kind, header.fields))
        if kinds.count("question") == kinds.count("right") == 1:
            unused = tuple(heading for heading in header.filled if not heading_kind(heading))
            question, right = [kinds.index("question")], [kinds.index("right")]
            above = rows[: rows.index(header)]
            if all(len(row.filled) < 2 or looks_like_title(row) for row in above):
                return Columns(header, below(header, rows), question, right, [], unused)
    return None
