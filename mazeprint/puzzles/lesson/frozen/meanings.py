"""When two labels mean the same, so that neither can be the wrong answer to the other."""

import operator
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from mazeprint.errors import InputError
from mazeprint.puzzles.lesson.frozen.chance import LessonRandom
from mazeprint.puzzles.lesson.frozen.lesson import Question

_NUMBER = re.compile(
    r"(-?)(?:([0-9]{1,9}) )?([0-9]{0,9}\.?[0-9]{1,9})(?:/([1-9][0-9]{0,8})|\^([0-9]))? ?(%?)"
)
_SUM = re.compile(r"(.+?) ?([-+×÷]) ?\(?(.+?)\)?")
_OPERATORS = {"+": operator.add, "-": operator.sub, "×": operator.mul, "÷": operator.truediv}
_PLAIN = str.maketrans(
    {"−": "-", "–": "-", "*": "×", "x": "×", ",": "."}
    | {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3", "²": "^2", "³": "^3"}
)
_BETWEEN_MEANINGS = re.compile("[,;/、，；]| (?:or|ou|oder|o) ")
_NO_MEANING = re.compile(r"\(.*?\)|^ *(?:an?|the|to) |[.!?¡¿]")
_WRONG = 4  # for each question

Meanings = frozenset[str | Fraction]


@lru_cache(maxsize=8192)
def value_of(label: str) -> Fraction | None:
    """Of a number, such as 0.5, 50% or 1 1/2, or of a sum of two."""
    text = " ".join(label.translate(_PLAIN).split())
    if (value := _number(text)) is None and (parts := _SUM.fullmatch(text)):
        a, b = _number(parts[1]), _number(parts[3])
        if a is not None and b is not None and (b or parts[2] != "÷"):
            return Fraction(_OPERATORS[parts[2]](a, b))
    return value


def _number(text: str) -> Fraction | None:
    if not (found := _NUMBER.fullmatch(text)):
        return None
    minus, whole, number, denominator, power, percent = found.groups()
    value = int(whole or 0) + Fraction(number) ** int(power or 1) / int(denominator or 1)
    return (-value if minus else value) / (100 if percent else 1)


@lru_cache(maxsize=8192)
def meanings_of(label: str) -> Meanings:
    """Its value, or else each of the meanings in a cell such as "big, large"."""
    if (value := value_of(label)) is not None:
        return frozenset([value])
    is_wordy = not re.search("[0-9]", label) or re.search(r"[^\W\d]{4}", label)
    parts = _BETWEEN_MEANINGS.split(label.lower()) if is_wordy else [label.lower()]
    bare = (_NO_MEANING.sub("", part).strip() for part in parts)
    return frozenset([part for part in bare if part] or [label])


def with_wrong_answers(
    asked: Question, sheet: list[Question], rows: Sequence[Question], random: LessonRandom
) -> Question:
    """Its own, or else other rows' answers: first those that are like its own, and on its sheet."""
    if asked.wrong:
        return asked._replace(wrong=tuple(random.shuffled(asked.wrong)))
    own = (row for row in rows if _are_same(row.text, asked.text))
    rights, shown = [row.right for row in own], {one.right for one in sheet}
    answers = {meanings_of(row.right): row.right for row in [*rows, *sheet]}.values()
    wrong = [text for text in answers if not any(_are_same(text, right) for right in rights)]
    if not wrong:
        raise InputError("lesson_no_wrong_answer", "lesson_file", text=asked.text)
    akin = meanings_of(asked.text) | meanings_of(asked.right)
    for _ in range(2):  # a word that shares one meaning with it may share its others too
        both = (meanings_of(row.text) | meanings_of(row.right) for row in rows)
        akin = akin.union(*[meanings for meanings in both if meanings & akin])
    wrong = [text for text in wrong if not meanings_of(text) & akin] or wrong

    def rank(answer: str) -> tuple[bool, bool]:
        return (value_of(answer) is None) != (value_of(asked.right) is None), answer not in shown

    return asked._replace(wrong=tuple(sorted(random.shuffled(wrong), key=rank)[:_WRONG]))


def _are_same(one: str, other: str) -> bool:
    """Whether all the meanings of either are among the other's."""
    return meanings_of(one) <= meanings_of(other) or meanings_of(other) <= meanings_of(one)
