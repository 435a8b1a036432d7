"""The facts of the four operations, on whole numbers."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from mazeprint.puzzles.lesson.frozen.chance import LessonRandom
from mazeprint.puzzles.lesson.frozen.lesson import LAST_FACTOR, Lesson, Question

_DRAWN, _DRAWN_FOR_A_LEVEL = 120, 300  # facts, for the questions and for their wrong answers
_FACTORS = range(1, LAST_FACTOR + 1)
_TABLES_AS_LEARNT = (1, 10, 2, 5, 3, 4, 9, 6, 8, 7, 11, 12)


class Fact(NamedTuple):
    """A built-in question, with the slips that children make in it."""

    text: str
    right: int
    slips: tuple[int, ...]  # besides being one or two off


def any_facts(lesson: Lesson, wanted: int, random: LessonRandom) -> list[Question]:
    drawn = list(islice(FACTS[lesson.kind](lesson.numbers, random), _DRAWN))
    dealt = islice(random.dealt(list(dict.fromkeys(drawn))), wanted)
    return [_asked(fact, drawn, random) for fact in dealt]


def facts_at_level(lesson: Lesson, wanted: int, random: LessonRandom) -> list[Question]:
    """Up to so many different ones. A level is a window on the facts, from easy to hard."""
    drawn = dict.fromkeys(islice(FACTS[lesson.kind](lesson.numbers, random), _DRAWN_FOR_A_LEVEL))
    facts, count = sorted(drawn, key=lambda fact: _hardness(fact, lesson)), len(drawn)
    window = max(2 * count // 5, min(2 * count // 3, 12 + random.level // 3), min(count, 8))
    first = (count - window) * (0, 0, 1, 2, 3, 4, 5, 6, 7, 7)[random.level - 1] // 7
    suited = random.shuffled(facts[first : first + window])[:wanted]
    return [_asked(fact, facts, random) for fact in suited]


def _hardness(fact: Fact, lesson: Lesson) -> int:
    a, b = map(int, re.findall("[0-9]+", fact.text))
    a = a if lesson.kind in ("add", "times") else fact.right  # as hard as the fact that it undoes
    if lesson.kind in ("times", "divide"):
        learnt = [_TABLES_AS_LEARNT.index(n) if n in _FACTORS else LAST_FACTOR for n in (a, b)]
        return 2 * min(learnt) + max(learnt)
    carries = sum(a % unit + b % unit > unit for unit in (10, 100, 1000))
    return 2 * min(a, b) + a + b + carries * lesson.numbers[0] // 2


def _asked(fact: Fact, among: list[Fact], random: LessonRandom) -> Question:
    wrong = islice(_wrong(fact, [one.right for one in among], random), 4)
    return Question(fact.text, str(fact.right), tuple(map(str, wrong)))


def _wrong(asked: Fact, rights: list[int], random: LessonRandom) -> Iterator[int]:
    """Yield wrong answers in the lesson's range, first those as long as the right one."""
    right, span = asked.right, range(min(rights), max(rights) + 1)

    def alike(numbers: list[int]) -> list[int]:
        others = random.shuffled(n for n in dict.fromkeys(numbers) if n != right and n in span)
        return [n for n in others if len(str(n)) == len(str(right))]

    near = [right + off for off in (-2, -1, 1, 2)]
    tricky, plain = alike([*near, *asked.slips]), alike([n for n in rights if n not in near])
    spare = sorted(set(rights) - {right}, key=lambda n: (abs(n - right), n))
    given: set[int] = set()
    while True:
        best_first = (tricky + plain if random.is_tricky() else plain + tricky) + spare
        if (wrong := next((n for n in best_first if n not in given), None)) is None:
            return
        given.add(wrong)
        yield wrong


def _total_within(most: int, random: LessonRandom) -> int:
    """Draw a total. Large ones come more often, since they can be split in more ways."""
    return max(random.between(2, most), random.between(2, most))


def _additions(numbers: tuple[int, ...], random: LessonRandom) -> Iterator[Fact]:
    while True:
        total = _total_within(numbers[0], random)
        a = random.between(1, total - 1)
        yield Fact(f"{a}+{total - a}", total, (total - 10, total + 10, abs(2 * a - total)))


def _subtractions(numbers: tuple[int, ...], random: LessonRandom) -> Iterator[Fact]:
    while True:
        whole = _total_within(numbers[0], random)
        taken = random.between(1, whole - 1)
        left = whole - taken
        yield Fact(f"{whole}−{taken}", left, (left - 10, left + 10, whole + taken))


def _products(tables: tuple[int, ...], random: LessonRandom) -> Iterator[Fact]:
    facts = [(table, factor) for table in tables for factor in _FACTORS]
    for a, b in random.dealt(list(dict.fromkeys(facts + [fact[::-1] for fact in facts]))):
        yield Fact(f"{a}×{b}", a * b, (a * b - a, a * b + a, a * b - b, a * b + b))


def _quotients(tables: tuple[int, ...], random: LessonRandom) -> Iterator[Fact]:
    for table, factor in random.dealt([(table, factor) for table in tables for factor in _FACTORS]):
        yield Fact(f"{table * factor}÷{table}", factor, ())


FACTS: dict[str, Callable[[tuple[int, ...], LessonRandom], Iterator[Fact]]] = {
    "add": _additions,
    "subtract": _subtractions,
    "times": _products,
    "divide": _quotients,
}
