"""The puzzles of a book: what is known of each, whose it is, and the chapter that it is in."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from mazeprint.engine.maze import CarvedMaze
from mazeprint.frozen.recipe import Recipe
from mazeprint.layout.maze.figure import Figure, Footprint
from mazeprint.layout.page.text import Captions, MazeInfo
from mazeprint.messages import Message
from mazeprint.typeset.shaping import filled_in
from mazeprint.words import NAME, ChildName, Words

ROWS_TO_A_PAGE = 20  # of the contents


@dataclass(frozen=True, eq=False)
class Puzzle:
    """One maze of a book. The maze itself is made again when needed, to keep memory flat."""

    number: int
    section: int
    heading: str | None  # its section's title
    child: int
    called: ChildName | None
    captions: Captions  # whose title is the maze's own
    featured: bool
    style: str | None
    per_page: int
    info: MazeInfo
    footprint: Footprint
    recipe: Recipe
    shape: Hashable  # the same for all the mazes of one shape, text or picture
    maze: Callable[[], CarvedMaze]
    figure: Callable[[], Figure]
    has_own_rule: bool  # its instructions stay with it, on a page that it shares

    @property
    def name(self) -> str | None:
        return self.called and self.called.whole

    @property
    def where(self) -> Message:
        return maze_name(self.number, self.name)


def maze_name(number: int, child: str | None) -> Message:
    """What a message calls a maze of a book."""
    if child:
        return Message("at_childs_maze", number=number, name=child)
    return Message("at_maze", number=number)


def names_of(puzzles: Iterable[Puzzle]) -> set[str]:
    return {puzzle.name for puzzle in puzzles if puzzle.name}


def addressed(text: str, puzzles: Iterable[Puzzle], for_all: str = "") -> str:
    """Fill {name} and {first} for these puzzles' child. Several children get `for_all`."""
    names = {puzzle.called for puzzle in puzzles if puzzle.called}
    if not names or not NAME.search(text):
        return text
    return for_all if len(names) > 1 else filled_in(text, NAME, names.pop().standing_for)


class Chapter(NamedTuple):
    title: str
    puzzles: list[Puzzle]


def chapters_of(puzzles: Sequence[Puzzle], words: Words) -> list[Chapter]:
    """A chapter is one child's mazes, a titled section, or else the mazes of one level."""

    def title(puzzle: Puzzle) -> str:
        return puzzle.name or puzzle.heading or words.level.format(puzzle.info.level)

    runs = groupby(puzzles, lambda puzzle: (title(puzzle), puzzle.child))
    return [Chapter(name, list(run)) for (name, _), run in runs]


def numbers_of(puzzles: Sequence[Puzzle], words: Words) -> str:
    return _span([puzzle.number for puzzle in puzzles], words.puzzle, words.puzzles)


def levels_of(puzzles: Sequence[Puzzle], words: Words) -> str:
    """None is told in a class set, whose children see each other's pages."""
    levels = [puzzle.info.level for puzzle in puzzles if not puzzle.name]
    return _span(levels, words.level, words.levels) if levels else ""


def _span(numbers: list[int], one: str, several: str) -> str:
    least, most = min(numbers), max(numbers)
    return one.format(least) if least == most else several.format(f"{least}–{most}")
