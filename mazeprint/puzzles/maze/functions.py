"""Making a plain maze at a level or a size, and finding others like it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from mazeprint.engine.levels import RAGGED_FROM, maze_at_level
from mazeprint.engine.maze import CarvedMaze, carve
from mazeprint.engine.pairings import most_winding
from mazeprint.engine.sizing import check_size
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs.maker import Functions, Maker
from mazeprint.layout.maze.styles import figure_of, footprint_of

_PRACTICE = range(9, 13)  # cells: too few to puzzle anyone, so better as one winding road
_SEARCHES = 30
_MOST_TRIES, _CELLS_TO_TRY = 500, 1_000_000  # at one size


def make(maker: Maker, seed: int, level: int, aspect: float) -> CarvedMaze:
    recipe = maker.recipe(seed)
    silhouette = maker.silhouette(recipe)
    if maker.spec.size is None:
        if maker.spec.algorithm is None and level >= RAGGED_FROM and not recipe.scene:
            recipe = replace(recipe, algorithm="division-ragged")
        return maze_at_level(recipe, silhouette, level, aspect, None, maker.context.most_cells)
    check_size(recipe, silhouette)
    return most_winding(recipe) if _is_pencil_practice(maker) else carve(recipe, silhouette)


def rebuild(maker: Maker, recipe: Recipe) -> CarvedMaze:
    return carve(recipe, maker.silhouette(recipe))


def alternatives(old: CarvedMaze, recipes: Iterator[Recipe]) -> Iterator[CarvedMaze]:
    """A scene, or a maze with a numbered pairing, was chosen for its level or for practice."""
    tries = min(_MOST_TRIES, 3 + _CELLS_TO_TRY // len(old.grid))
    of_its_size = map(old.sibling, islice(recipes, tries))
    if not (old.recipe.pairing or old.recipe.scene):
        return of_its_size
    if _has_practice_size(old.recipe):  # there are few winding roads
        return chain(map(most_winding, islice(recipes, _SEARCHES)), of_its_size)
    left, top, right, bottom = old.grid.bounds
    aspect = (right - left) / (bottom - top)
    return (
        maze_at_level(recipe, old.silhouette, old.stats.level, aspect, old.effort)
        for recipe in islice(recipes, _SEARCHES)
    )


def less_choosy(maker: Maker) -> Maker | None:
    """After the winding roads, any maze will do."""
    return maker.changed(algorithm="division") if _is_pencil_practice(maker) else None


def _is_pencil_practice(maker: Maker) -> bool:
    spec = maker.spec
    is_plain = spec.size and not (spec.algorithm or spec.loops or spec.weave)
    return bool(is_plain) and _has_practice_size(maker.recipe(0))


def _has_practice_size(recipe: Recipe) -> bool:
    return recipe.shape == "rectangle" and recipe.cells in _PRACTICE


FUNCTIONS = Functions(make, rebuild, alternatives, figure_of, footprint_of, less_choosy=less_choosy)
