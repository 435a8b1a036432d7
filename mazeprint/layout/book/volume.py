"""The choices of design that set one volume of a series apart from the next."""

import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeVar
from zlib import crc32

from mazeprint.layout.book.design import Matter
from mazeprint.layout.book.puzzles import Puzzle
from mazeprint.typeset.wrapping import SERIES

_Option = TypeVar("_Option")
NUMBERED = re.compile(rf"(?:\b(?:{SERIES}) ?|[#第])(\d{{1,3}})(?![-–+\d])", re.IGNORECASE)


class Volume(NamedTuple):
    seed: (
        int  # from its first maze, since volumes that exclude each other may share the book's seed
    )
    number: int | None  # if its title or subtitle has one
    author: str

    def random(self, subject: str) -> Random:
        return Random(f"{self.seed} {subject}")

    def in_turn(self, subject: str, options: Sequence[_Option]) -> list[_Option]:
        """The options from this volume's own onwards. Numbered volumes take them in order."""
        first = self.random(subject).randrange(len(options))
        if self.number is not None:
            first = (crc32(f"{self.author} {subject}".encode()) + self.number) % len(options)
        return [*options[first:], *options[:first]]

    def pick(self, subject: str, options: Sequence[_Option]) -> _Option:
        return self.in_turn(subject, options)[0]


def volume_of(puzzles: Sequence[Puzzle], matter: Matter) -> Volume:
    number = NUMBERED.search(f"{matter.title} {matter.subtitle}")
    seed = crc32(puzzles[0].info.id.encode())
    return Volume(seed, int(number[1]) if number else None, matter.author)
