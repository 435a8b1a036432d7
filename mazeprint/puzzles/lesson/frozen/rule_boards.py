"""A rule maze: the rule's labels along the route, and decoys in every other box."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, islice, takewhile

from mazeprint.errors import InputError
from mazeprint.puzzles.lesson.frozen import supply
from mazeprint.puzzles.lesson.frozen.boxes import Board, Boxes
from mazeprint.puzzles.lesson.frozen.lesson import Lesson
from mazeprint.puzzles.lesson.frozen.luck import LessonRandom
from mazeprint.puzzles.lesson.frozen.rules import RULES

_LINES = ((1, 0), (0, 1), (1, 1), (1, -1))
_LONGEST_RUDE = max(map(len, supply.RUDE))
_RUDE = {*supply.RUDE, *(word[::-1] for word in supply.RUDE)}
_TRIES = 12  # from one pool, before the next is tried


def rule_board(lesson: Lesson, boxes: Boxes, route: list[int], luck: LessonRandom) -> Board:
    steps, decoys_for, is_right = RULES[lesson.kind](lesson, len(route), luck)
    decoys, labels = cache(decoys_for), dict(zip(route, steps, strict=False))
    places, shown = {cell: place for place, cell in enumerate(route)}, steps[: len(route)]
    # Decoys take after the route's labels in turn, so the two come in the same lengths.
    models = luck.dealt(shown)

    def candidates(near: list[int]) -> Iterator[str]:
        """A usual mistake is one for the step that is due there. At last, any decoy will do."""
        model = next(models)
        due = shown[min(luck.pick(near) + 1, len(shown) - 1)] if near else model
        pools = [decoys(due).tricky] if luck.is_tricky() else []
        for pool in filter(None, (*pools, decoys(model).plain)):
            yield from (luck.pick(pool) for _ in range(_TRIES))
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

    for cell in luck.shuffled(cell for cell in boxes.cells if cell not in places):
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
