"""Each kind of rule maze: what its route shows, and what may stand beside it."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

from mazeprint.puzzles.lesson.frozen.decoys import Decoys, like, like_number, number_text
from mazeprint.puzzles.lesson.frozen.lesson import LAST_FACTOR, Lesson
from mazeprint.puzzles.lesson.frozen.luck import LessonRandom

_ALIKE_IN_LENGTH = 8  # of a teacher's wrong items, to choose among


class Rule(NamedTuple):
    steps: list[str]  # along the route; a count has one more, which must not stand by its end
    decoys: Callable[[str], Decoys]
    is_right: Callable[[str], bool] | None  # None if it depends on the step before


def _find(lesson: Lesson, length: int, luck: LessonRandom) -> Rule:
    right = {item.casefold() for item in lesson.items}  # B is no wrong answer for b
    steps = list(islice(luck.dealt(lesson.items), length))
    return Rule(steps, like, lambda label: label.casefold() in right)


def _list(lesson: Lesson, length: int, luck: LessonRandom) -> Rule:
    wrong = luck.shuffled(lesson.wrong)

    def decoys(label: str) -> Decoys:
        by_length = sorted(wrong, key=lambda other: abs(len(other) - len(label)))
        as_near = abs(len(by_length[:_ALIKE_IN_LENGTH][-1]) - len(label))
        alike = [other for other in by_length if abs(len(other) - len(label)) <= as_near]
        exact = [other for other in alike if len(other) == len(label)]
        return Decoys(tuple(exact if len(exact) > 2 else alike), ())

    return Rule(list(islice(luck.dealt(lesson.items), length)), decoys, lesson.items.__contains__)


def _in_order(lesson: Lesson, _length: int, _luck: LessonRandom) -> Rule:
    own = tuple(dict.fromkeys(lesson.items))

    def decoys(label: str) -> Decoys:
        """The lesson's own letters are among them, so that knowing those is not enough."""
        plain, tricky = like(label)
        alike = tuple(item for item in own if item.isupper() == label.isupper())
        if lesson.kind == "alphabet" and len(own) > 9:
            plain = ()
        return Decoys(plain + alike * (1 + len(plain) // (2 * len(alike))), tricky)

    return Rule(list(lesson.items), decoys, None)


def _count(lesson: Lesson, length: int, _luck: LessonRandom) -> Rule:
    first, step = lesson.numbers[:2]
    numbers = [first + turn * step for turn in range(length + 1)]
    least, most = sorted((first, numbers[-2]))
    by_text = {number_text(number): number for number in numbers}

    def decoys(label: str) -> Decoys:
        plain, tricky = like_number(by_text[label], least, most, abs(step))
        # Some belong to the count, but not there.
        misplaced = tuple(text for text in list(by_text)[:-1] if len(text) == len(label))
        return Decoys(plain + misplaced * (len(plain) // (2 * len(misplaced) + 1)), tricky)

    return Rule(list(by_text), decoys, None)


def _multiples(lesson: Lesson, length: int, luck: LessonRandom) -> Rule:
    (table,) = lesson.numbers
    factors = islice(luck.dealt(range(1, LAST_FACTOR + 1)), length)
    steps = [str(table * factor) for factor in factors]
    around = partial(like_number, least=1, most=table * LAST_FACTOR + 2, step=table)
    return Rule(steps, lambda label: around(int(label)), lambda label: int(label) % table == 0)


RULES: dict[str, Callable[[Lesson, int, LessonRandom], Rule]] = {
    "find": _find,
    "list": _list,
    "alphabet": _in_order,
    "spell": _in_order,
    "count": _count,
    "multiples": _multiples,
}
