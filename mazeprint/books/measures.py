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
    puzzle_hash: bytes
    way: bytes | None  # through a lesson, whatever its labels


class MeasuresCache(Protocol):
    """As a dict is. It may forget anything at any time."""

    def get(self, label: str, /) -> Measures | None: ...

    def __setitem__(self, label: str, measures: Measures, /) -> None: ...


def measures_of(maze: CarvedMaze, style: str | None) -> Measures:
    imprint = Imprint(maze.id, maze.stats.level)
    footprint = footprint_of(maze, style)
    return Measures(maze.recipe, imprint, footprint, maze.effort, maze.puzzle_hash, way_of(maze))


def way_of(maze: CarvedMaze) -> bytes | None:
    if maze.recipe.lesson is None:
        return None
    return maze.recipe.size.encode() + maze.route.tobytes()
