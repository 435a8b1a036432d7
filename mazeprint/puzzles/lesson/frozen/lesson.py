"""A lesson. An ID holds its fingerprint, so it has one spelling here, however it was typed."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

FINGERPRINTS = 2**15
LAST_FACTOR = 12  # of a times table
QUESTION_KINDS = ("add", "subtract", "times", "divide", "quiz")


class Question(NamedTuple):
    text: str
    right: str
    wrong: tuple[str, ...]


@dataclass(frozen=True)
class Lesson:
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
