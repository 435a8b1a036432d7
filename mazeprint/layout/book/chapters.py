"""The stretches of a book that its contents list."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from mazeprint.layout.book.design import Puzzle
from mazeprint.words import Words

ROWS_TO_A_PAGE = 20


class Chapter(NamedTuple):
    title: str
    puzzles: list[Puzzle]


def chapters_of(puzzles: Sequence[Puzzle], words: Words) -> list[Chapter]:
    """A child's mazes, a titled section, or else the mazes of one level."""

    def title(puzzle: Puzzle) -> str:
        return puzzle.name or puzzle.heading or words.level.format(puzzle.imprint.level)

    runs = groupby(puzzles, lambda puzzle: (title(puzzle), puzzle.child))
    return [Chapter(name, list(run)) for (name, _), run in runs]


def numbers_of(puzzles: Sequence[Puzzle], words: Words) -> str:
    return _span([puzzle.number for puzzle in puzzles], words.puzzle, words.puzzles)


def levels_of(puzzles: Sequence[Puzzle], words: Words) -> str:
    return _span([puzzle.imprint.level for puzzle in puzzles], words.level, words.levels)


def _span(numbers: list[int], one: str, several: str) -> str:
    least, most = min(numbers), max(numbers)
    return one.format(least) if least == most else several.format(f"{least}–{most}")
