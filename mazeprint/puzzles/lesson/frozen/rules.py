"""A rule maze: the labels of its rule along the route, and decoys in every other box."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import chain, islice, takewhile
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.frozen.alphabets import RUDE
from mazeprint.puzzles.lesson.frozen.chance import LessonRandom
from mazeprint.puzzles.lesson.frozen.decoys import (
    Decoys,
    like,
    like_number,
    number_text,
    with_other_numbers,
)
from mazeprint.puzzles.lesson.frozen.lesson import LAST_FACTOR, Board, Boxes, Lesson
from mazeprint.puzzles.lesson.frozen.meanings import value_of

_ALIKE_IN_LENGTH = 8  # of a teacher's wrong items, to choose among


_LINES = ((1, 0), (0, 1), (1, 1), (1, -1))
_LONGEST_RUDE = max(map(len, RUDE))
_RUDE = {*RUDE, *(word[::-1] for word in RUDE)}
_TRIES = 12  # from one pool, before the next is tried


class Rule(NamedTuple):
    steps: list[str]  # along the route; a count has one more, which must not stand by its end
    decoys: Callable[[str], Decoys]
    is_right: Callable[[str], bool] | None  # None if it depends on the step before


def rule_board(
    lesson: Lesson, boxes: Boxes, route: list[int], random: LessonRandom, board: int
) -> Board:
    rule = _find_by_value if board and lesson.kind == "find" else RULES[lesson.kind]
    steps, decoys_for, is_right = rule(lesson, len(route), random)
    decoys, labels = cache(decoys_for), dict(zip(route, steps, strict=False))
    places, shown = {cell: place for place, cell in enumerate(route)}, steps[: len(route)]
    # Decoys take after the route's labels in turn, so the two come in the same lengths.
    models = random.dealt(shown)

    def candidates(near: list[int]) -> Iterator[str]:
        """A usual mistake is one for the step that is due there. At last, any decoy will do."""
        model = next(models)
        due = shown[min(random.pick(near) + 1, len(shown) - 1)] if near else model
        pools = [decoys(due).tricky] if random.is_tricky() else []
        for pool in filter(None, (*pools, decoys(model).plain)):
            yield from (random.pick(pool) for _ in range(_TRIES))
        for step in shown:
            yield from chain(*decoys(step))

    def decoy_for(cell: int) -> str:
        near = [places[other] for other in boxes.around(cell) if other in places]
        due = {step.casefold() for place in near for step in steps[place : place + 2]}
        for label in candidates(near):
            fits_the_rule = is_right(label) if is_right else label.casefold() in due
            if not fits_the_rule and not _is_rude(label, cell, labels, boxes):
                return label
        raise InputError("lesson_too_few_decoys", "lesson")

    for cell in random.shuffled(cell for cell in boxes.cells if cell not in places):
        labels[cell] = decoy_for(cell)
    return Board(route, [labels[cell] for cell in boxes.cells])


def _is_rude(label: str, cell: int, labels: dict[int, str], boxes: Boxes) -> bool:
    """Whether this letter would complete a rude word, along any line and either way round."""
    if len(label) > 1 or not label.isalpha():
        return False

    def letters(way: tuple[int, int]) -> str:
        along = (labels.get(other, "") for other in islice(boxes.ray(cell, way), _LONGEST_RUDE - 1))
        return "".join(takewhile(lambda letter: len(letter) == 1, along))

    for x, y in _LINES:
        before, after = letters((-x, -y))[::-1], letters((x, y))
        for start in range(len(before) + 1):
            head = (before[start:] + label).lower()
            if any(head + after[:stop].lower() in _RUDE for stop in range(len(after) + 1)):
                return True
    return False


def _find(lesson: Lesson, length: int, random: LessonRandom) -> Rule:
    right = {item.casefold() for item in lesson.items}  # B is no wrong answer for b
    steps = list(islice(random.dealt(lesson.items), length))
    return Rule(steps, like, lambda label: label.casefold() in right)


def _find_by_value(lesson: Lesson, length: int, random: LessonRandom) -> Rule:
    """The decoys of 1/2 are fractions too, and 3/6 is not among them."""
    steps, _, is_item = _find(lesson, length, random)
    values = set(map(value_of, lesson.items)) - {None}

    def is_right(label: str) -> bool:
        return bool(is_item and is_item(label)) or value_of(label) in values

    return Rule(steps, lambda label: with_other_numbers(label) or like(label), is_right)


def _list(lesson: Lesson, length: int, random: LessonRandom) -> Rule:
    wrong = random.shuffled(lesson.wrong)

    def decoys(label: str) -> Decoys:
        by_length = sorted(wrong, key=lambda other: abs(len(other) - len(label)))
        as_near = abs(len(by_length[:_ALIKE_IN_LENGTH][-1]) - len(label))
        alike = [other for other in by_length if abs(len(other) - len(label)) <= as_near]
        exact = [other for other in alike if len(other) == len(label)]
        return Decoys(tuple(exact if len(exact) > 2 else alike), ())

    return Rule(list(islice(random.dealt(lesson.items), length)), decoys, lesson.items.__contains__)


def _in_order(lesson: Lesson, _length: int, _random: LessonRandom) -> Rule:
    own = tuple(dict.fromkeys(lesson.items))

    def decoys(label: str) -> Decoys:
        """The lesson's own letters are among them, so that knowing those is not enough."""
        plain, tricky = like(label)
        alike = tuple(item for item in own if item.isupper() == label.isupper())
        if lesson.kind == "spell" and not label[0].isalnum():
            return Decoys((label, *own), ())
        if lesson.kind == "alphabet" and len(own) > 9:
            plain = ()
        return Decoys(plain + alike * (1 + len(plain) // (2 * len(alike))), tricky)

    return Rule(list(lesson.items), decoys, None)


def _count(lesson: Lesson, length: int, _random: LessonRandom) -> Rule:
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


def _multiples(lesson: Lesson, length: int, random: LessonRandom) -> Rule:
    (table,) = lesson.numbers
    factors = islice(random.dealt(range(1, LAST_FACTOR + 1)), length)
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
