"""A question maze. Every box, on the route or off it, has one right way out and some wrong ones."""

from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from mazeprint.puzzles.lesson.frozen.chance import LessonRandom
from mazeprint.puzzles.lesson.frozen.lesson import (
    LAST_FACTOR,
    Answer,
    Board,
    Boxes,
    Lesson,
    Question,
)

_DRAWN = 120  # sums, for the questions and for their wrong answers
_FACTORS = range(1, LAST_FACTOR + 1)


class Sum(NamedTuple):
    """A built-in question, with the slips that children make in it."""

    text: str
    right: int
    slips: tuple[int, ...]  # besides being one or two off


def question_board(lesson: Lesson, boxes: Boxes, route: list[int], random: LessonRandom) -> Board:
    questions = _placed(_questions(lesson, len(boxes.cells), random), boxes)
    onward = _right_ways(boxes, route, random)
    texts = {way: questions[way[0]].right for way in onward.items()}
    wrong = [list(question.wrong) for question in questions]

    def add_wrong_way(cell: int, target: int) -> None:
        # An answer that points at a box should not be that box's own.
        fitting = (one for one in wrong[cell] if one != questions[target].right)
        texts[cell, target] = text = next(fitting, wrong[cell][0])
        wrong[cell].remove(text)

    for cell in random.shuffled(boxes.cells):
        # Best where there is no arrow yet, and worst straight back, which no child would believe.
        free = random.shuffled(other for other in boxes.beside(cell) if (cell, other) not in texts)
        crowding = {other: ((other, cell) in texts, onward.get(other) == cell) for other in free}
        add_wrong_way(cell, min(free, key=crowding.__getitem__))
    for cell in random.shuffled(boxes.cells):
        for other in boxes.beside(cell):
            if wrong[cell] and not texts.keys() & {(cell, other), (other, cell)}:
                add_wrong_way(cell, other)
    answers = tuple(Answer(*way, text) for way, text in sorted(texts.items()))
    labels, rights = [one.text for one in questions], tuple(questions[cell].right for cell in route)
    return Board(route, labels, answers, rights)


def _right_ways(boxes: Boxes, route: list[int], random: LessonRandom) -> dict[int, int]:
    """Return the box that each right answer leads to.

    Off the route they stay off it where they can, so that a slip does not go unnoticed.
    """
    onward = dict(pairwise(route))
    for cell in (cell for cell in boxes.cells if cell not in route):
        others = random.shuffled(other for other in boxes.beside(cell) if other != route[-1])
        onward[cell] = min(others, key=lambda other: route.index(other) if other in route else -1)
    return onward


def _placed(questions: list[Question], boxes: Boxes) -> list[Question]:
    """Put the questions in the boxes in order, but keep equal answers apart if possible."""
    placed: list[Question] = []
    for cell in boxes.cells:
        beside = {placed[other].right for other in boxes.beside(cell) if other < cell}
        placed.append(next((one for one in questions if one.right not in beside), questions[0]))
        questions.remove(placed[-1])
    return placed


def _questions(lesson: Lesson, wanted: int, random: LessonRandom) -> list[Question]:
    if lesson.questions:
        own = islice(random.dealt(lesson.questions), wanted)
        return [one._replace(wrong=tuple(random.shuffled(one.wrong))) for one in own]
    drawn = list(islice(SUMS[lesson.kind](lesson.numbers, random), _DRAWN))
    rights, distinct = [one.right for one in drawn], list(dict.fromkeys(drawn))
    return [
        Question(one.text, str(one.right), tuple(map(str, islice(_wrong(one, rights, random), 4))))
        for one in islice(random.dealt(distinct), wanted)
    ]


def _wrong(asked: Sum, rights: list[int], random: LessonRandom) -> Iterator[int]:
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


def _additions(numbers: tuple[int, ...], random: LessonRandom) -> Iterator[Sum]:
    while True:
        total = _total_within(numbers[0], random)
        a = random.between(1, total - 1)
        yield Sum(f"{a}+{total - a}", total, (total - 10, total + 10, abs(2 * a - total)))


def _subtractions(numbers: tuple[int, ...], random: LessonRandom) -> Iterator[Sum]:
    while True:
        whole = _total_within(numbers[0], random)
        taken = random.between(1, whole - 1)
        left = whole - taken
        yield Sum(f"{whole}−{taken}", left, (left - 10, left + 10, whole + taken))


def _products(tables: tuple[int, ...], random: LessonRandom) -> Iterator[Sum]:
    facts = [(table, factor) for table in tables for factor in _FACTORS]
    for a, b in random.dealt(list(dict.fromkeys(facts + [fact[::-1] for fact in facts]))):
        yield Sum(f"{a}×{b}", a * b, (a * b - a, a * b + a, a * b - b, a * b + b))


def _quotients(tables: tuple[int, ...], random: LessonRandom) -> Iterator[Sum]:
    for table, factor in random.dealt([(table, factor) for table in tables for factor in _FACTORS]):
        yield Sum(f"{table * factor}÷{table}", factor, ())


SUMS: dict[str, Callable[[tuple[int, ...], LessonRandom], Iterator[Sum]]] = {
    "add": _additions,
    "subtract": _subtractions,
    "times": _products,
    "divide": _quotients,
}
