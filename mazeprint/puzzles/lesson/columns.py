"""Which rows and columns of a teacher's table hold the lesson, whatever their headings."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.readers.name_rows import looks_like_title, unnumbered, words
from mazeprint.readers.tables import Row, Table, folded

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
# Over a list of pairs, one of these makes a row the headings.
_PAIR_HEADINGS = {
    *words("term definition meaning translation vocabulary vocab keyword synonym antonym opposite"),
    *words("plural singular infinitive symbol formula abbreviation clue prompt description"),
    *words("terme signification traduction vocabulaire begriff bedeutung übersetzung vokabel"),
    *words("término definición significado traducción vocabulario termo definição tradução"),
    *words("english spanish french german italian portuguese latin chinese japanese russian welsh"),
    *words(
        "arabic dutch polish irish anglais français espagnol allemand englisch deutsch spanisch"
    ),
    *words("französisch latein inglés español francés alemán português espanhol italiano"),
    *words("単語 意味 英語 日本語 用語 單字 单词 意思 英文 中文 詞語 词语 釋義 释义"),
}
# These may as well be words to learn, so they count only if the whole row is of them.
_VAGUE_HEADINGS = {
    *words("word phrase sentence example front back side q a b picture image name number match"),
    *words("country state capital city animal baby sound young home element event date year"),
    *words("person author book present past tense verb noun adjective spelling list my our the"),
    *words("mot wort palabra palavra pays land país capitale hauptstadt column item value sum"),
}
_CHOICE = re.compile(r"(?:(?:answer|option|choice) ?)?([1-6a-f])(?: *[-(].*)?", re.IGNORECASE)
_BETWEEN = (
    " = ",
    " - ",
    " – ",
    " — ",
    ": ",
    "=",
    "：",
    " → ",
)  # a word and its meaning, in one cell
_LEAST_PAIRS = 3  # above a row "right, wrong", for that to be one more pair
_MOST_ABOVE = 10  # rows of title


class Columns(NamedTuple):
    header: Row | None
    body: list[Row]
    question: list[int]  # with nothing else, it holds words to spell
    right: list[int]
    wrong: list[int]
    unused: tuple[str, ...] = ()  # headings


def columns_of(table: Table, board: int) -> Columns:
    headed = _right_and_wrong(table.rows)
    if headed and not (board and _is_one_more_pair(headed, table.rows)):
        return headed
    rows = [row for row in table.rows if not _is_ruled(row)]
    rows = _parted(rows, table.commas) or rows
    return _multiple_choice(rows) or _question_and_answer(rows) or _two_columns(rows)


def _kind(heading: str) -> str | None:
    """Match headings such as "Wrong 2" or "Wrong answers"."""
    word = folded(re.sub(r"\d+|\b[a-fA-F]$", "", heading))
    return _KINDS.get(word) or _KINDS.get(word.removesuffix("s"))


def _below(header: Row, rows: list[Row]) -> list[Row]:
    """Without the headings again, a rule under them, or the second line of one that is merged."""
    return [
        row
        for row in rows
        if row.line > header.line
        and row.fields != header.fields
        and not _is_ruled(row)
        and not any(row.field(column) == header.field(column) for column in row.merged_up)
    ]


def _is_ruled(row: Row) -> bool:
    return all(re.fullmatch("[-=_`]{3,}", text) for text in row.filled)


def _right_and_wrong(rows: list[Row]) -> Columns | None:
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
                raise InputError("lesson_headings_twice", FIELD, row=row)
            unused = tuple(heading for heading in row.filled if not _kind(heading))
            return Columns(row, _below(row, rows), question, right, wrong, unused)
    return None


def _is_one_more_pair(headed: Columns, rows: list[Row]) -> bool:
    """As in a list of opposites."""
    above = [row for row in takewhile(lambda row: row is not headed.header, rows) if row.filled[1:]]
    pairs = sum(not looks_like_title(row) for row in above)
    return pairs >= _LEAST_PAIRS and all(len(row.filled) <= 2 for row in rows)


def _multiple_choice(rows: list[Row]) -> Columns | None:
    """A quiz site's table: a question, some choices, and the number or letter of the right one."""
    for header in rows[:_MOST_ABOVE]:
        choices = [at for at, heading in enumerate(header.fields) if _CHOICE.fullmatch(heading)]
        others = [
            (at, words(one)) for at, one in enumerate(header.fields) if one and at not in choices
        ]
        asked, told = (
            [at for at, heading in others if _kind("".join(heading[:1])) == kind]
            for kind in ("question", "right")
        )
        if len(choices) > 1 and asked and told:
            body = _below(header, rows)
            question = max(
                asked, key=lambda at: len({row.field(at).strip("0123456789") for row in body})
            )
            answered = [
                _answered(row, question, choices, told[0]) for row in body if row.field(question)
            ]
            wrong = list(range(2, 2 + len(choices)))
            return Columns(Row(header.line, []), answered, [0], [1], wrong)
    return None


def _answered(row: Row, question: int, choices: list[int], told: int) -> Row:
    """As its question, its right answer and its wrong ones. Of several right ones, the first."""
    row.check([question, *choices, told], FIELD)
    texts, said = [row.field(column) for column in choices], row.field(told)
    marks = re.split("[,; ]+", said.lower().translate(str.maketrans("abcdef", "123456")))
    numbered = {str(number): text for number, text in enumerate(texts, 1) if text}
    rights = [numbered[mark] for mark in marks] if set(marks) <= numbered.keys() else [said]
    if not said or rights[0] not in texts:
        raise InputError("lesson_choice_unknown", FIELD, line=row.line, text=said)
    return Row(
        row.line, [row.field(question), rights[0], *(one for one in texts if one not in rights)]
    )


def _parted(rows: list[Row], has_commas: bool) -> list[Row] | None:
    """Lines such as "perro - dog" as two cells. A comma in one is then part of its meaning."""
    for mark in _BETWEEN:
        marked = [row for row in rows if mark in row.filled[0]]
        is_text = all(len(row.filled) == 1 for row in rows) or (
            has_commas
            and all(re.search(r"[^\W\d]{2}", row.filled[0].split(mark)[0]) for row in marked)
        )
        if is_text and len(marked) > max(1, len(rows) - _LEAST_PAIRS):
            cells = (", ".join(row.filled).split(mark, 1) for row in rows)
            return [
                replace(row, fields=[*map(str.strip, two)])
                for row, two in zip(rows, cells, strict=True)
            ]
    return None


def _question_and_answer(rows: list[Row]) -> Columns | None:
    for header in rows[:_MOST_ABOVE]:
        kinds = list(map(_kind, header.fields))
        if kinds.count("question") == kinds.count("right") == 1:
            unused = tuple(heading for heading in header.filled if not _kind(heading))
            question, right = [kinds.index("question")], [kinds.index("right")]
            if all(
                len(row.filled) < 2 or looks_like_title(row) for row in rows[: rows.index(header)]
            ):
                return Columns(header, _below(header, rows), question, right, [], unused)
    return None


def _two_columns(rows: list[Row]) -> Columns:
    """Questions and their answers, or else one column of words to spell."""
    used = _filled_columns(rows)
    if len(used) > 2:
        headed = (
            [at for at in used if _has_known_headings(row, [at])] for row in rows[:_LEAST_PAIRS]
        )
        used = next((some for some in headed if len(some) == 2), used)
    if len(used) not in (1, 2):
        raise InputError("lesson_no_headings", FIELD)
    while rows[1:] and _is_title(rows, used):
        rows = rows[1:]
    header = rows[0] if _is_header(rows, used) else None
    body = _below(header, rows) if header else rows
    if all(unnumbered(row.field(used[0])) != row.field(used[0]) for row in body) and _counts(
        body, used[0]
    ):
        body = [
            replace(
                row,
                fields=[
                    unnumbered(one) if at == used[0] else one for at, one in enumerate(row.fields)
                ],
            )
            for row in body
        ]
    unused = (
        one for at, one in enumerate(header.fields if header else ()) if one and at > used[-1]
    )
    return Columns(header, body, used[:1], used[1:], [], tuple(unused))


def _filled_columns(rows: list[Row]) -> list[int]:
    """Those that most rows have something in, but for a first one that only numbers the rows."""
    width = max((len(row.fields) for row in rows), default=0)
    used = [at for at in range(width) if 2 * sum(bool(row.field(at)) for row in rows) >= len(rows)]
    if len(used) == 1 and sum(len(row.filled) > 1 for row in rows) > 1:  # most lack their answers
        return [used[0], used[0] + 1]
    numbers = [row for row in rows if used and re.fullmatch("[0-9]+[.)]?", row.field(used[0]))]
    return used[1:] if len(used) == 3 and numbers[1:] and _counts(numbers, used[0]) else used


def _counts(rows: list[Row], column: int) -> bool:
    numbers = [
        int(found[0]) for row in rows if (found := re.match("[0-9]{1,4}", row.field(column)))
    ]
    return numbers == list(range(1, len(rows) + 1)) or not numbers


def _is_title(rows: list[Row], used: list[int]) -> bool:
    first = rows[0]
    if len(used) == 1:
        is_phrase = " " in first.filled[0] and not any(
            " " in unnumbered(row.filled[0]) for row in rows[_LEAST_PAIRS:]
        )
        return is_phrase or first.filled[0].endswith(":")
    if not all(map(first.field, used)):
        return True
    is_named = looks_like_title(first) or re.search("[0-9]", first.filled[0])
    return bool(is_named) and any(_has_known_headings(row, used) for row in rows[1:_LEAST_PAIRS])


def _has_known_headings(row: Row, used: list[int]) -> bool:
    found = {word for at in used for word in words(row.field(at)) if not word.isdigit()}
    found = {word if word in _PAIR_HEADINGS else word.removesuffix("s") for word in found}
    known = found & (_PAIR_HEADINGS | _VAGUE_HEADINGS | _KINDS.keys())
    is_short = all(len(row.field(at).split()) <= 2 for at in used)
    return bool(found) and (
        known == found or (is_short and len(used) > 1 and bool(found & _PAIR_HEADINGS))
    )


# What every cell of a column may be, and its heading is not.
_TRAITS: tuple[Callable[[str], object], ...] = (
    re.compile("[0-9]").search,
    re.compile("[?？]$").search,
    PICTURE.fullmatch,
    lambda text: max(text, default="") > "\u036f",  # of another script, or an emoji
)


def _is_header(rows: list[Row], used: list[int]) -> bool:
    """Whether the first row is of words that head columns, or is unlike all the rest."""
    first, *rest = rows
    if _has_known_headings(first, used):
        return True
    is_capitalised = not any(first.field(at)[:1].islower() for at in used)
    for at in used if len(rest) >= _LEAST_PAIRS and len(used) > 1 else ():
        heading, cells = first.field(at), [row.field(at) for row in rest if row.field(at)]
        if (
            any(all(map(has, cells)) and not has(heading) for has in _TRAITS)
            or (
                is_capitalised and heading[0].isupper() and all(cell[0].islower() for cell in cells)
            )
            or 2 * len(heading.split()) < min(len(cell.split()) for cell in cells) - 1
        ):
            return True
    return False
