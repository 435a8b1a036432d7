"""The built-in questions, each with the slips that children make in it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from mazeprint.puzzles.lesson.frozen.lesson import LAST_FACTOR
from mazeprint.puzzles.lesson.frozen.luck import LessonRandom

_FACTORS = range(1, LAST_FACTOR + 1)


class Sum(NamedTuple):
    text: str
    right: int
    slips: tuple[int, ...]  # besides being one or two off


def _total_within(most: int, luck: LessonRandom) -> int:
    """More often a large one, which can be split in more ways."""
    return max(luck.between(2, most), luck.between(2, most))


def _additions(numbers: tuple[int, ...], luck: LessonRandom) -> Iterator[Sum]:
    while True:
        total = _total_within(numbers[0], luck)
        a = luck.between(1, total - 1)
        yield Sum(f"{a}+{total - a}", total, (total - 10, total + 10, abs(2 * a - total)))


def _subtractions(numbers: tuple[int, ...], luck: LessonRandom) -> Iterator[Sum]:
    while True:
        whole = _total_within(numbers[0], luck)
        taken = luck.between(1, whole - 1)
        left = whole - taken
        yield Sum(f"{whole}−{taken}", left, (left - 10, left + 10, whole + taken))


def _products(tables: tuple[int, ...], luck: LessonRandom) -> Iterator[Sum]:
    facts = [(table, factor) for table in tables for factor in _FACTORS]
    for a, b in luck.dealt(list(dict.fromkeys(facts + [fact[::-1] for fact in facts]))):
        yield Sum(f"{a}×{b}", a * b, (a * b - a, a * b + a, a * b - b, a * b + b))


def _quotients(tables: tuple[int, ...], luck: LessonRandom) -> Iterator[Sum]:
    for table, factor in luck.dealt([(table, factor) for table in tables for factor in _FACTORS]):
        yield Sum(f"{table * factor}÷{table}", factor, ())


SUMS: dict[str, Callable[[tuple[int, ...], LessonRandom], Iterator[Sum]]] = {
    "add": _additions,
    "subtract": _subtractions,
    "times": _products,
    "divide": _quotients,
}
