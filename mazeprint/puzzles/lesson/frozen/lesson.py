"""A lesson, and the boxes that it is written in."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

FINGERPRINTS = 2**15
LAST_FACTOR = 12  # of a times table
SUM_KINDS = (
    *("add", "subtract", "times", "divide"),
    *("integers", "fractions", "decimals", "percent", "equations", "time"),
)
QUESTION_KINDS = (*SUM_KINDS, "mixed", "quiz")
BOARD = 1  # the newest, which a recipe has as its variant. See docs/maintainers/lessons.md

ACROSS_AND_DOWN = ((1, 0), (0, 1), (-1, 0), (0, -1))
DIAGONALS = ((1, 1), (-1, 1), (-1, -1), (1, -1))


class Question(NamedTuple):
    text: str
    right: str
    wrong: tuple[str, ...]  # if none are given, the other questions' answers serve


@dataclass(frozen=True)
class Lesson:
    """An ID holds its fingerprint, so it has one spelling here, however it was typed."""

    kind: str
    items: tuple[str, ...] = ()  # to find; in order, for alphabet and spell
    # The tables, or the one number. A count has its start, its step, and a 1 if it passes nought.
    numbers: tuple[int, ...] = ()
    wrong: tuple[str, ...] = ()  # of a teacher's list
    questions: tuple[Question, ...] = ()  # of a teacher's quiz
    parts: tuple["Lesson", ...] = ()  # of mixed sums
    # These are only for what a page shows or a message says.
    shown: str = field(default="", compare=False)
    words: tuple[tuple[str, ...], ...] = field(default=(), compare=False)  # to spell, as letters
    pictures: Mapping[str, Path] = field(default_factory=dict, compare=False)  # by their labels
    lines: Mapping[str, int] = field(default_factory=dict, compare=False)  # of each text, in a file

    @property
    def has_questions(self) -> bool:
        return self.kind in QUESTION_KINDS

    @property
    def is_built_in_sums(self) -> bool:
        return self.has_questions and not self.questions

    @property
    def has_fixed_length(self) -> bool:
        """Whether its route shows each of its items once, in order."""
        return self.kind in ("alphabet", "spell")

    @cached_property
    def fingerprint(self) -> int:
        parts = [(part.kind, part.numbers) for part in self.parts]
        whole = json.dumps(
            [self.kind, self.items, self.numbers, self.wrong, self.questions, *parts]
        )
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
