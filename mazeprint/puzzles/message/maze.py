"""A perfect maze, with the message along its route and other letters as densely off it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from random import Random
from typing import Any, Self

import numpy as np

from mazeprint.engine.maze import carving_of
from mazeprint.engine.sizing import Silhouette
from mazeprint.engine.twists import TwistedMaze
from mazeprint.frozen.build import Carving, checked, whole_cells
from mazeprint.frozen.graph import breadth_first, degrees, way_to_root
from mazeprint.frozen.recipe import Recipe
from mazeprint.puzzles.message.decoys import wrong_letter
from mazeprint.puzzles.message.frozen.fingerprints import letters_of

_SPACING = 1.2  # the fewest places on the route for each letter
_MOST_ON_ROUTE = 0.62  # of the places; the rest are wrong ways, which need letters too


@dataclass(frozen=True, eq=False)
class MessageMaze(TwistedMaze):
    """`given` is its message, or None if only its ID is known."""

    has_space: list[bool]  # per cell: for a letter

    @classmethod
    def of(cls, recipe: Recipe, silhouette: Silhouette | None, given: str | None) -> Self:
        carving = checked(carving_of(recipe, silhouette))
        return cls(*carving, silhouette, given, _places(carving))

    @cached_property
    def _message(self) -> list[str]:
        return letters_of(self.given or "")

    @cached_property
    def _on_route(self) -> list[int]:
        return [cell for cell in self.route.tolist() if self.has_space[cell]]

    @property
    def holds_its_message(self) -> bool:
        return len(self._message) <= len(self._on_route)

    @property
    def is_fair(self) -> bool:
        fits = _SPACING * len(self._message) <= len(self._on_route)
        has_wrong_ways = len(self._on_route) <= _MOST_ON_ROUTE * sum(self.has_space)
        return fits and has_wrong_ways and super().is_fair

    @cached_property
    def letters(self) -> dict[int, str]:
        """By their cells, in an order that tells nothing of the route."""
        if not (message := self._message):
            return {}
        pitch = len(self._on_route) / len(message)
        letters = dict(zip(_spaced(self._on_route, pitch), message, strict=True))
        _, parent = breadth_first(len(self.grid), self.passages, self.entrance.cell)
        random = Random(self.recipe.seed)
        models = cycle(random.sample(message, len(message)))  # so no script of it stands out
        for cell in _spaced(self._off_route(parent), pitch):
            before = [letters[own] for own in way_to_root(cell, parent)[::-1] if own in letters]
            tries = (wrong_letter(before, like, random) for like in islice(models, len(message)))
            if letter := next(filter(None, tries), None):
                letters[cell] = letter
        return dict(sorted(letters.items()))

    def _off_route(self, parent: list[int]) -> list[int]:
        """The places on the wrong ways, as one who explored them all would meet them."""
        children: list[list[int]] = [[] for _ in parent]
        for cell, above in enumerate(parent):
            children[above] += [cell] * (cell != above)
        met, waiting, on_route = [], [self.entrance.cell], set(self._on_route)
        while waiting:
            met.append(cell := waiting.pop())
            waiting += children[cell]
        return [cell for cell in met if self.has_space[cell] and cell not in on_route]

    @property
    def stops(self) -> list[list[int]]:
        return [[cell] for cell in self.letters]

    @property
    def fields(self) -> dict[str, Any]:
        return {"letters": [list(one) for one in self.letters.items()]}


def _places(maze: Carving) -> list[bool]:
    """At a fork it would be unclear whether a letter was passed, and an end may have an arrow."""
    is_place = whole_cells(maze) & (degrees(len(maze.grid), maze.passages) <= 2)
    is_place[np.r_[maze.entrance.cell, maze.exit.cell, maze.tunnels[:, 2]]] = False
    return list(is_place.tolist())


def _spaced(cells: list[int], pitch: float) -> Iterator[int]:
    return (cells[int(pitch * (turn + 0.5))] for turn in range(int(len(cells) / pitch + 0.49)))
