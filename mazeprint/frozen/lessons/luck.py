"""The choices of one sheet, one after another."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from mazeprint.frozen.chance import Purpose, stream

T = TypeVar("T")


class Luck:
    def __init__(self, seed: int, closeness: int) -> None:
        self._draws, self._closeness = stream(seed, Purpose.LABEL), closeness

    def between(self, least: int, most: int) -> int:
        return least + next(self._draws) % (most - least + 1)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return sorted(options, key=lambda _: next(self._draws))

    def dealt(self, options: Sequence[T]) -> Iterator[T]:
        """Without end, and each once before any comes again."""
        while True:
            yield from self.shuffled(options)

    def is_tricky(self) -> bool:
        """Whether the next decoy is one of the usual mistakes: never at 1, mostly at 10."""
        return self.between(1, 11) < self._closeness
