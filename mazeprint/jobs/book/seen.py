"""The mazes that a book may not have: those that it has already, and those of other volumes."""

from collections import defaultdict
from collections.abc import Iterable

from mazeprint.engine.maze import CarvedMaze
from mazeprint.frozen.recipe import Recipe


class Seen:
    def __init__(self, excluded: Iterable[Recipe]) -> None:
        self._excluded = set(excluded)
        self._likenesses: set[bytes] = set()
        self._ways: set[object] = set()
        # Each is carved only when a maze on the same cells comes up, which brings its shape along.
        self._uncarved: dict[object, list[Recipe]] = defaultdict(list)
        for recipe in self._excluded:
            self._uncarved[_cells_of(recipe)].append(recipe)

    def is_excluded(self, maze: CarvedMaze) -> bool:
        """By its very ID."""
        return maze.recipe in self._excluded

    def is_new(self, maze: CarvedMaze) -> bool:
        """By its walls, whatever its ID."""
        for recipe in self._uncarved.pop(_cells_of(maze.recipe), []):
            self.add(maze.sibling(recipe))
        return maze.likeness not in self._likenesses

    def admit(self, likeness: bytes) -> bool:
        """Add a maze that has not been carved, if that is enough to tell that it is new."""
        if self._excluded or likeness in self._likenesses:
            return False
        self._likenesses.add(likeness)
        return True

    def add(self, maze: CarvedMaze) -> None:
        self._likenesses.add(maze.likeness)
        if maze.recipe.lesson is not None:
            self._ways.add(_way_of(maze))

    def could_be_copied(self, maze: CarvedMaze) -> bool:
        """Whether it is a lesson with the way through of another, whatever its labels."""
        return maze.recipe.lesson is not None and _way_of(maze) in self._ways


def _way_of(maze: CarvedMaze) -> object:
    return maze.recipe.size, maze.route.tobytes()


def _cells_of(recipe: Recipe) -> object:
    own_shape = None if recipe.fingerprint is None else (recipe.fingerprint, recipe.edition)
    return recipe.grid, recipe.size, recipe.shape, recipe.outline, own_shape, recipe.lesson
