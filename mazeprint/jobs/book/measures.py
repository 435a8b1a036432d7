"""What laying out a book needs of a maze. Kept on a shelf, it saves carving the maze again."""

from typing import NamedTuple, Protocol

from mazeprint.engine.maze import CarvedMaze
from mazeprint.frozen.recipe import Recipe
from mazeprint.layout.maze.figure import Footprint
from mazeprint.layout.maze.styles import footprint_of
from mazeprint.layout.page.composer import Imprint


class Measures(NamedTuple):
    recipe: Recipe
    imprint: Imprint
    footprint: Footprint
    effort: float
    likeness: bytes


class Shelf(Protocol):
    """As a dict is. It may forget anything at any time."""

    def get(self, label: str, /) -> Measures | None: ...

    def __setitem__(self, label: str, measures: Measures, /) -> None: ...


def measures_of(maze: CarvedMaze, style: str | None) -> Measures:
    imprint = Imprint(maze.id, maze.stats.level)
    return Measures(maze.recipe, imprint, footprint_of(maze, style), maze.effort, maze.likeness)
