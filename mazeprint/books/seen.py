"""The mazes that a book may not have: those that it has already, and those of other volumes."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from mazeprint.books.measures import Measures, way_of
from mazeprint.engine.maze import CarvedMaze
from mazeprint.frozen.recipe import Recipe


class Seen:
    def __init__(self, excluded: Iterable[Recipe]) -> None:
        self.excluded = frozenset(excluded)
        self._hashes: set[bytes] = set()
        self._ways: set[bytes | None] = set()
        # Each is carved only when a maze on the same cells comes up, which brings its shape along.
        self._uncarved: dict[object, list[Recipe]] = defaultdict(list)
        for recipe in self.excluded:
            self._uncarved[_cells_of(recipe)].append(recipe)

    def is_new(self, recipe: Recipe, puzzle_hash: bytes, maze: Callable[[], CarvedMaze]) -> bool:
        """By its walls, whatever its ID."""
        if others := self._uncarved.pop(_cells_of(recipe), []):
            for other in map(maze().sibling, others):
                self._hashes.add(other.puzzle_hash)
                self._ways.add(way_of(other))
        return puzzle_hash not in self._hashes

    def add(self, measures: Measures) -> None:
        self._hashes.add(measures.puzzle_hash)
        self._ways.add(measures.way)

    def could_be_copied(self, measures: Measures) -> bool:
        """Whether it is a lesson with the way through of another, whatever its labels."""
        return measures.way is not None and measures.way in self._ways


def _cells_of(recipe: Recipe) -> object:
    own_shape = None if recipe.fingerprint is None else (recipe.fingerprint, recipe.edition)
    return recipe.grid, recipe.size, recipe.shape, recipe.outline, own_shape, recipe.lesson
