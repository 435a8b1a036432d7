"""The seeded choices of one sheet, one after another."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import TypeVar

from mazeprint.frozen.chance import Purpose, stream

T = TypeVar("T")


class LessonRandom:
    def __init__(self, seed: int, level: int) -> None:
        self._draws, self.level = stream(seed, Purpose.LABEL), level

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
        return self.between(1, 11) < self.level
