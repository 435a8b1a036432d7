"""A question maze. Every box, on the route or off it, has one right way out and some wrong ones."""

from collections.abc import Callable, Sequence
from itertools import chain, islice, pairwise, zip_longest

from mazeprint.frozen.build import NoPuzzleError
from mazeprint.puzzles.lesson.frozen.chance import LessonRandom
from mazeprint.puzzles.lesson.frozen.facts import FACTS, any_facts, facts_at_level
from mazeprint.puzzles.lesson.frozen.lesson import Answer, Board, Boxes, Lesson, Question
from mazeprint.puzzles.lesson.frozen.meanings import with_wrong_answers
from mazeprint.puzzles.lesson.frozen.sums import sums_at_level

# Where a wrong answer leads, from the best. No child would believe one that leads straight back.
_ASTRAY, _TO_A_PASSED_BOX, _STRAIGHT_BACK, _AHEAD = range(4)

Onward = dict[int, int]  # the box that each box's right answer leads to


def checking_board(lesson: Lesson, boxes: Boxes, route: list[int], random: LessonRandom) -> Board:
    """Board 1. After a wrong answer on the route, right ones lead back to a box already passed."""
    others = [cell for cell in boxes.cells if cell not in route]
    dealt = islice(random.dealt(questions_of(lesson, len(boxes.cells), random)), len(boxes.cells))
    questions = _placed(list(dealt), [*route, *others], boxes)
    onward, progress = dict(pairwise(route)), {cell: place for place, cell in enumerate(route)}
    for first in route:  # so a patch of other boxes drains into the earliest box beside it
        patch = [first]
        for cell in patch:
            for other in random.shuffled(one for one in boxes.beside(cell) if one not in progress):
                onward[other], progress[other] = cell, progress[first]
                patch.append(other)

    def harm(cell: int, target: int) -> int:
        if progress[target] > progress[cell]:
            return _AHEAD + progress[target]
        if cell in others or target in others:
            return _ASTRAY
        return _STRAIGHT_BACK if onward.get(target) == cell else _TO_A_PASSED_BOX

    if all(cell in route for cell in boxes.beside(route[0])):
        raise NoPuzzleError
    return _board(questions, boxes, route, onward, harm, random)


def questions_of(lesson: Lesson, wanted: int, random: LessonRandom) -> list[Question]:
    """Up to so many different ones, at the level. Mixed sums have equal shares."""
    if lesson.parts:
        shares = zip_longest(*[questions_of(part, wanted, random) for part in lesson.parts])
        return [one for one in chain(*shares) if one][:wanted]
    if lesson.questions:
        chosen = random.shuffled(lesson.questions)[:wanted]
        return [with_wrong_answers(one, chosen, lesson.questions, random) for one in chosen]
    return (facts_at_level if lesson.kind in FACTS else sums_at_level)(lesson, wanted, random)


def first_board(lesson: Lesson, boxes: Boxes, route: list[int], random: LessonRandom) -> Board:
    """Board 0. Right answers off the route stay off it where they can."""
    if lesson.questions:
        own = islice(random.dealt(lesson.questions), len(boxes.cells))
        questions = [one._replace(wrong=tuple(random.shuffled(one.wrong))) for one in own]
    else:
        questions = any_facts(lesson, len(boxes.cells), random)
    onward = dict(pairwise(route))
    for cell in (cell for cell in boxes.cells if cell not in route):
        others = random.shuffled(other for other in boxes.beside(cell) if other != route[-1])
        onward[cell] = min(others, key=lambda other: route.index(other) if other in route else -1)
    placed = _placed(questions, boxes.cells, boxes)
    return _board(placed, boxes, route, onward, lambda *_: _ASTRAY, random)


def _placed(questions: list[Question], order: Sequence[int], boxes: Boxes) -> list[Question]:
    """Put the questions in the boxes in that order, but keep equal answers apart if possible."""
    placed: dict[int, Question] = {}
    for cell in order:
        beside = {placed[other].right for other in boxes.beside(cell) if other in placed}
        placed[cell] = next((one for one in questions if one.right not in beside), questions[0])
        questions.remove(placed[cell])
    return [placed[cell] for cell in boxes.cells]


def _board(
    questions: list[Question],
    boxes: Boxes,
    route: list[int],
    onward: Onward,
    harm: Callable[[int, int], int],
    random: LessonRandom,
) -> Board:
    """Give each box its least harmful wrong way, and then fill the gaps that have no arrow."""
    texts = {way: questions[way[0]].right for way in onward.items()}
    wrong = [list(question.wrong) for question in questions]

    def add_wrong_way(cell: int, target: int) -> None:
        # An answer that points at a box should not be that box's own.
        fitting = (one for one in wrong[cell] if one != questions[target].right)
        texts[cell, target] = text = next(fitting, wrong[cell][0])
        wrong[cell].remove(text)

    for cell in random.shuffled(boxes.cells):
        free = random.shuffled(other for other in boxes.beside(cell) if (cell, other) not in texts)
        ranks = {to: (harm(cell, to), (to, cell) in texts, onward.get(to) == cell) for to in free}
        add_wrong_way(cell, min(free, key=ranks.__getitem__))
    for cell in random.shuffled(boxes.cells):
        for other in boxes.beside(cell):
            is_free = not texts.keys() & {(cell, other), (other, cell)}
            if wrong[cell] and is_free and harm(cell, other) < _AHEAD:
                add_wrong_way(cell, other)
    answers = tuple(Answer(*way, text) for way, text in sorted(texts.items()))
    labels, rights = [one.text for one in questions], tuple(questions[cell].right for cell in route)
    return Board(route, labels, answers, rights)
