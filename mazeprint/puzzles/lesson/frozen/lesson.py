"""A lesson, the boxes that it is written in, and the random choices that fill them."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from operator import itemgetter
from typing import NamedTuple, TypeVar

from mazeprint.frozen.chance import Purpose, stream

FINGERPRINTS = 2**15
LAST_FACTOR = 12  # of a times table
QUESTION_KINDS = ("add", "subtract", "times", "divide", "quiz")


ACROSS_AND_DOWN = ((1, 0), (0, 1), (-1, 0), (0, -1))
DIAGONALS = ((1, 1), (-1, 1), (-1, -1), (1, -1))


T = TypeVar("T")


class Question(NamedTuple):
    text: str
    right: str
    wrong: tuple[str, ...]


@dataclass(frozen=True)
class Lesson:
    """An ID holds its fingerprint, so it has one spelling here, however it was typed."""

    kind: str
    items: tuple[str, ...] = ()  # to find; in order, for alphabet and spell
    # The tables, or the one number. A count has its start, its step, and a 1 if it passes nought.
    numbers: tuple[int, ...] = ()
    wrong: tuple[str, ...] = ()  # of a teacher's list
    questions: tuple[Question, ...] = ()  # of a teacher's quiz
    # These are only for what a page or a message says.
    shown: str = field(default="", compare=False)
    lines: Mapping[str, int] = field(default_factory=dict, compare=False)  # of each text, in a file

    @property
    def has_questions(self) -> bool:
        return self.kind in QUESTION_KINDS

    @property
    def has_fixed_length(self) -> bool:
        """Whether its route shows each of its items once, in order."""
        return self.kind in ("alphabet", "spell")

    @cached_property
    def fingerprint(self) -> int:
        whole = json.dumps([self.kind, self.items, self.numbers, self.wrong, self.questions])
        return int.from_bytes(sha256(whole.encode()).digest()[:4]) % FINGERPRINTS


class Answer(NamedTuple):
    """What is written on a way out of a box."""

    source: int
    target: int
    text: str


class Board(NamedTuple):
    route: list[int]
    labels: list[str]
    answers: tuple[Answer, ...] = ()
    rights: tuple[str, ...] = ()  # the answer to each question on the route


class Boxes(NamedTuple):
    """A whole square grid, numbered row by row."""

    cols: int
    rows: int

    @property
    def cells(self) -> range:
        return range(self.cols * self.rows)

    def ray(self, cell: int, way: tuple[int, int]) -> Iterator[int]:
        """The cells after this one, as far as the edge."""
        row, col = divmod(cell, self.cols)
        while 0 <= (col := col + way[0]) < self.cols and 0 <= (row := row + way[1]) < self.rows:
            yield row * self.cols + col

    def beside(self, cell: int) -> list[int]:
        return self._next_to(cell, ACROSS_AND_DOWN)

    def around(self, cell: int) -> list[int]:
        return self._next_to(cell, ACROSS_AND_DOWN + DIAGONALS)

    def _next_to(self, cell: int, ways: tuple[tuple[int, int], ...]) -> list[int]:
        row, col = divmod(cell, self.cols)
        inside = ((x, y) for x, y in ways if 0 <= col + x < self.cols and 0 <= row + y < self.rows)
        return [cell + y * self.cols + x for x, y in inside]


class LessonRandom:
    """The seeded choices of one sheet, one after another."""

    def __init__(self, seed: int, closeness: int) -> None:
        self._draws, self._closeness = stream(seed, Purpose.LABEL), closeness

    def between(self, least: int, most: int) -> int:
        return least + next(self._draws) % (most - least + 1)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        # Not drawn in the sort's key, since Python does not promise the order of those calls.
        drawn = [(next(self._draws), option) for option in options]
        return [option for _, option in sorted(drawn, key=itemgetter(0))]

    def dealt(self, options: Sequence[T]) -> Iterator[T]:
        """Yield the options without end, each once before any comes again."""
        while True:
            yield from self.shuffled(options)

    def is_tricky(self) -> bool:
        """Whether the next decoy is one of the usual mistakes: never at 1, mostly at 10."""
        return self.between(1, 11) < self._closeness
