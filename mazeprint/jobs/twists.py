"""From options to a puzzle with a twist. A kind's `Functions` are put together from these."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from mazeprint import puzzles
from mazeprint.engine.effort import EFFORTS
from mazeprint.engine.items import ItemMaze, bypasses_for
from mazeprint.engine.sizing import cells_within, check_size
from mazeprint.engine.twists import Search, Twisted, TwistedMaze
from mazeprint.errors import InputError
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs.maker import Maker
from mazeprint.layout.icons import Icons, plain
from mazeprint.layout.scene.settings import setting_of
from mazeprint.options.kinds import ItemOptions

MOST_CELLS = 1000  # of a whole grid; in more, what stands in one would be too small to see on A4
_HEIGHT_LEFT = 0.92  # by the picture in the instructions, and by the row under the maze
_SEARCHES = 30


def searched(
    kind: type[Twisted],
    maker: Maker,
    recipe: Recipe,
    given: str | None,
    level: int,
    aspect: float,
    least_cells: float = 0,
    most_cells: float = MOST_CELLS,
) -> Twisted:
    """A fair puzzle at the size asked for, if one was, and otherwise at the level."""
    # Its long wrong turnings leave space for items, and go a long way round.
    recipe = replace(recipe, algorithm=maker.spec.algorithm or "backtracker")
    search, puzzle = Search(kind, maker.silhouette(recipe), given), maker.spec.kind.name
    if maker.spec.size is None:
        most_cells = min(most_cells, cells_within(maker.context.most_cells, recipe, None))
        if found := search.at_level(recipe, level, aspect / _HEIGHT_LEFT, least_cells, most_cells):
            return found
        raise InputError("puzzle_does_not_fit_shape", puzzle=puzzle)
    recipe.check()
    check_size(recipe, search.silhouette)
    if found := search.of_size(recipe):
        return found
    raise InputError("puzzle_does_not_fit_size", "size", puzzle=puzzle, size=recipe.size)


def alternatives(old: Twisted, recipes: Iterator[Recipe]) -> Iterator[Twisted]:
    """Fair puzzles of the same size."""
    search = Search(type(old), old.silhouette, old.given)
    return filter(None, map(search.of_size, islice(recipes, _SEARCHES)))


def with_items(
    kind: type[ItemMaze], maker: Maker, seed: int, level: int, aspect: float
) -> ItemMaze:
    recipe = maker.recipe(seed)
    cells = recipe.cells if maker.spec.size else kind.scale.cells_for(EFFORTS[level - 1])
    recipe = replace(recipe, variant=bypasses_for(cells))
    return searched(kind, maker, recipe, maker.options(ItemOptions).item, level, aspect)


def items_again(kind: type[ItemMaze], maker: Maker, recipe: Recipe) -> ItemMaze:
    return kind.of(recipe, maker.silhouette(recipe), maker.options(ItemOptions).item)


def item_of(maze: TwistedMaze, usual: Sequence[str], icons: Icons) -> str:
    """The user's item, or else the seed's among the scene's or the usual, that is not at an end."""
    scene, listed = maze.recipe.scene, puzzles.kind_numbered(maze.recipe.kind).scene_items
    offered: Sequence[str] = getattr(setting_of(scene), listed) if scene and listed else usual
    free = [one for one in offered if one not in (plain(icons.start), plain(icons.finish))]
    return maze.given or free[maze.recipe.seed % len(free)]
