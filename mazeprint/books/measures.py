"""What a book keeps of a maze, to lay out its pages and to tell a repeat."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple, Protocol

from mazeprint.engine.maze import CarvedMaze
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs.maker import figure_for, functions_for
from mazeprint.layout.maze.figure import Footprint
from mazeprint.layout.page.text import MazeInfo


class Measures(NamedTuple):
    recipe: Recipe
    info: MazeInfo
    footprint: Footprint
    effort: float
    puzzle_hash: bytes
    route_hash: bytes | None


class MeasuresCache(Protocol):
    """Used as a dict is, to save carving a maze again. It may forget anything at any time."""

    def get(self, key: str, /) -> Measures | None: ...

    def __setitem__(self, key: str, measures: Measures, /) -> None: ...


def measures_of(maze: CarvedMaze, style: str | None) -> Measures:
    quickly, info = functions_for(maze).footprint, MazeInfo(maze.id, maze.stats.level)
    footprint = quickly(maze, style) if quickly else figure_for(maze, style).footprint
    return Measures(maze.recipe, info, footprint, maze.effort, maze.puzzle_hash, _route_hash(maze))


def _route_hash(maze: CarvedMaze) -> bytes | None:
    """Puzzles that differ only in what their kind adds can still be copied, by their route."""
    return maze.recipe.size.encode() + maze.route.tobytes() if maze.fields else None


class Seen:
    """The puzzles that a book may not have: those that it has, and those of other volumes."""

    def __init__(self, excluded: Iterable[Recipe]) -> None:
        self.excluded = frozenset(excluded)
        self._puzzles: set[bytes] = set()
        self._routes: set[bytes | None] = set()
        # Each is carved only when a sibling comes up, which brings along what no ID holds.
        self._uncarved: dict[Recipe, list[Recipe]] = defaultdict(list)
        for recipe in self.excluded:
            self._uncarved[_family(recipe)].append(recipe)

    def is_new(self, recipe: Recipe, puzzle_hash: bytes, maze: Callable[[], CarvedMaze]) -> bool:
        """Whether no other puzzle looks the same, whatever its ID."""
        if others := self._uncarved.pop(_family(recipe), []):
            for other in map(maze().sibling, others):
                self._puzzles.add(other.puzzle_hash)
                self._routes.add(_route_hash(other))
        return puzzle_hash not in self._puzzles

    def has_route_of(self, measures: Measures) -> bool:
        return measures.route_hash is not None and measures.route_hash in self._routes

    def add(self, measures: Measures) -> None:
        self._puzzles.add(measures.puzzle_hash)
        self._routes.add(measures.route_hash)


def _family(recipe: Recipe) -> Recipe:
    """The recipe without the choices that can differ between two puzzles that look the same."""
    edition = 0 if recipe.fingerprint is None else recipe.edition
    bare = replace(recipe, seed=0, pairing=0, loops=0, weave=0, closeness=0, edition=edition)
    return replace(bare, algorithm="", entrance="", exit="", check_bits=None)
