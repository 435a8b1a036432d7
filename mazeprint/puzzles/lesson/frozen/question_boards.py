"""A question maze. Every box, on the route or off it, has one right way out and some wrong ones."""

from collections.abc import Iterator
from itertools import islice, pairwise

from mazeprint.puzzles.lesson.frozen.boxes import Answer, Board, Boxes
from mazeprint.puzzles.lesson.frozen.lesson import Lesson, Question
from mazeprint.puzzles.lesson.frozen.luck import LessonRandom
from mazeprint.puzzles.lesson.frozen.sums import SUMS, Sum

_DRAWN = 120  # sums, for the questions and for their wrong answers


def question_board(lesson: Lesson, boxes: Boxes, route: list[int], luck: LessonRandom) -> Board:
    questions = _placed(_questions(lesson, len(boxes.cells), luck), boxes)
    onward = _right_ways(boxes, route, luck)
    texts = {way: questions[way[0]].right for way in onward.items()}
    wrong = [list(question.wrong) for question in questions]

    def add_wrong_way(cell: int, target: int) -> None:
        # An answer that points at a box should not be that box's own.
        fitting = (one for one in wrong[cell] if one != questions[target].right)
        texts[cell, target] = text = next(fitting, wrong[cell][0])
        wrong[cell].remove(text)

    for cell in luck.shuffled(boxes.cells):
        # Best where there is no arrow yet, and worst straight back, which no child would believe.
        free = luck.shuffled(other for other in boxes.beside(cell) if (cell, other) not in texts)
        crowding = {other: ((other, cell) in texts, onward.get(other) == cell) for other in free}
        add_wrong_way(cell, min(free, key=crowding.__getitem__))
    for cell in luck.shuffled(boxes.cells):
        for other in boxes.beside(cell):
            if wrong[cell] and not texts.keys() & {(cell, other), (other, cell)}:
                add_wrong_way(cell, other)
    answers = tuple(Answer(*way, text) for way, text in sorted(texts.items()))
    labels, rights = [one.text for one in questions], tuple(questions[cell].right for cell in route)
    return Board(route, labels, answers, rights)


def _right_ways(boxes: Boxes, route: list[int], luck: LessonRandom) -> dict[int, int]:
    """Off the route they stay off it where they can, so that a slip does not go unnoticed."""
    onward = dict(pairwise(route))
    for cell in (cell for cell in boxes.cells if cell not in route):
        others = luck.shuffled(other for other in boxes.beside(cell) if other != route[-1])
        onward[cell] = min(others, key=lambda other: route.index(other) if other in route else -1)
    return onward


def _placed(questions: list[Question], boxes: Boxes) -> list[Question]:
    """In their order, except that neighbours get different answers where that can be."""
    placed: list[Question] = []
    for cell in boxes.cells:
        beside = {placed[other].right for other in boxes.beside(cell) if other < cell}
        placed.append(next((one for one in questions if one.right not in beside), questions[0]))
        questions.remove(placed[-1])
    return placed


def _questions(lesson: Lesson, wanted: int, luck: LessonRandom) -> list[Question]:
    if lesson.questions:
        own = islice(luck.dealt(lesson.questions), wanted)
        return [one._replace(wrong=tuple(luck.shuffled(one.wrong))) for one in own]
    drawn = list(islice(SUMS[lesson.kind](lesson.numbers, luck), _DRAWN))
    rights, distinct = [one.right for one in drawn], list(dict.fromkeys(drawn))
    return [
        Question(one.text, str(one.right), tuple(map(str, islice(_wrong(one, rights, luck), 4))))
        for one in islice(luck.dealt(distinct), wanted)
    ]


def _wrong(asked: Sum, rights: list[int], luck: LessonRandom) -> Iterator[int]:
    """In the range of the lesson's answers, and as long as the right one while there are such."""
    right, span = asked.right, range(min(rights), max(rights) + 1)

    def alike(numbers: list[int]) -> list[int]:
        others = luck.shuffled(n for n in dict.fromkeys(numbers) if n != right and n in span)
        return [n for n in others if len(str(n)) == len(str(right))]

    near = [right + off for off in (-2, -1, 1, 2)]
    tricky, plain = alike([*near, *asked.slips]), alike([n for n in rights if n not in near])
    spare = sorted(set(rights) - {right}, key=lambda n: (abs(n - right), n))
    given: set[int] = set()
    while True:
        best_first = (tricky + plain if luck.is_tricky() else plain + tricky) + spare
        if (wrong := next((n for n in best_first if n not in given), None)) is None:
            return
        given.add(wrong)
        yield wrong
