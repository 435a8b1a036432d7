"""What a book keeps of a maze, to lay out its pages and to tell a repeat."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import blake2b
from typing import NamedTuple, Protocol

from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import InputError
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
    route_hash: bytes


class MeasuresCache(Protocol):
    """Used as a dict is, to save carving a maze again. It may forget anything at any time."""

    def get(self, key: str, /) -> Measures | None: ...

    def __setitem__(self, key: str, measures: Measures, /) -> None: ...


def measures_of(maze: CarvedMaze, style: str | None) -> Measures:
    quickly, info = functions_for(maze).footprint, MazeInfo(maze.id, maze.stats.level)
    footprint = quickly(maze, style) if quickly else figure_for(maze, style).footprint
    return Measures(maze.recipe, info, footprint, maze.effort, maze.puzzle_hash, _route_hash(maze))


def _route_hash(maze: CarvedMaze) -> bytes:
    """Equal for two mazes of one size whose keys have the same line, from either end."""
    sites = maze.grid.sites[maze.route]
    line = min(sites.tobytes(), sites[::-1].tobytes())
    return blake2b(
        f"{maze.recipe.grid} {maze.recipe.size}".encode() + line, digest_size=12
    ).digest()


class Seen:
    """The puzzles that a book may not have: those that it has, and those of other volumes."""

    def __init__(self, excluded: Iterable[Recipe]) -> None:
        self.excluded = frozenset(excluded)
        self._puzzles: set[bytes] = set()
        self._routes: set[bytes] = set()
        self._excluded_routes: set[bytes] = set()
        # Each is carved only when a sibling comes up, which brings along what no ID holds.
        self._families: dict[object, list[Recipe]] = defaultdict(list)
        self._carved: set[object] = set()
        for recipe in self.excluded:
            self._families[_family(recipe)].append(recipe)

    def is_new(self, measures: Measures, maze: Callable[[], CarvedMaze]) -> bool:
        """Whether no other puzzle looks the same, whatever its ID."""
        recipe = measures.recipe
        family = _family(recipe)
        alike = (family, recipe.emoji, recipe.fingerprint, recipe.variant)
        if family in self._families and alike not in self._carved:
            self._carved.add(alike)
            self._carve(self._families[family], maze())
        return measures.puzzle_hash not in self._puzzles

    def has_excluded_route(self, measures: Measures) -> bool:
        """Of a maze that `is_new`: whether one in another volume is solved by the same line."""
        return measures.route_hash in self._excluded_routes

    def _carve(self, recipes: list[Recipe], sibling: CarvedMaze) -> None:
        for recipe in recipes:
            with suppress(InputError):  # it has another text or picture
                other = sibling.sibling(recipe)
                self._excluded_routes.add(_route_hash(other))
                if recipe.variant == sibling.recipe.variant:
                    self._puzzles.add(other.puzzle_hash)

    def has_route_of(self, measures: Measures) -> bool:
        """Puzzles that differ only in what their kind adds can still be copied, by their route."""
        return bool(measures.recipe.kind) and measures.route_hash in self._routes

    def add(self, measures: Measures) -> None:
        self._puzzles.add(measures.puzzle_hash)
        self._routes.add(measures.route_hash)


def _family(recipe: Recipe) -> tuple[object, ...]:
    """What two puzzles with the same route have in common."""
    return recipe.grid, recipe.size, recipe.shape, recipe.outline, recipe.kind, recipe.lesson
