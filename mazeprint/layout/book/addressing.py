"""A child's name, in the text of a class set."""

from collections.abc import Iterable

from mazeprint.layout.book.design import Puzzle
from mazeprint.typeset.direction import filled_in
from mazeprint.words import NAME


def names_of(puzzles: Iterable[Puzzle]) -> set[str]:
    return {puzzle.name for puzzle in puzzles if puzzle.name}


def addressed(text: str, puzzles: Iterable[Puzzle], for_all: str = "") -> str:
    """With the name of the child whose puzzles these are. Several children get `for_all`."""
    names = names_of(puzzles)
    if not names or not NAME.search(text):
        return text
    return for_all if len(names) > 1 else filled_in(text, NAME, *names)
