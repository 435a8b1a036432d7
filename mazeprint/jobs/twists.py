"""From options to a puzzle with a twist. A kind's `Functions` are put together from these."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from mazeprint.engine.effort import EFFORTS
from mazeprint.engine.items import ItemMaze, bypasses_for
from mazeprint.engine.sizing import check_size
from mazeprint.engine.twists import (
    Twisted,
    TwistedMaze,
    cells_for,
    puzzle_at_level,
    puzzle_of_size,
)
from mazeprint.errors import InputError
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs.maker import Maker
from mazeprint.layout.icons import Icons, plain
from mazeprint.options.kinds import ItemOptions

MOST_CELLS = 1000  # of a whole grid; in more, what stands in one would be too small to see on A4
_SEARCHES = 30


def searched(
    kind: type[Twisted],
    maker: Maker,
    recipe: Recipe,
    given: str | None,
    level: int,
    aspect: float,
    cell_range: tuple[float, float] = (0, MOST_CELLS),
) -> Twisted:
    """A fair puzzle at the size asked for, if one was, and otherwise at the level."""
    # Its long wrong turnings leave space for items, and go a long way round.
    recipe = replace(recipe, algorithm=maker.spec.algorithm or "backtracker")
    silhouette, puzzle = maker.silhouette(recipe), maker.spec.kind.name
    build = partial(kind.of, silhouette=silhouette, given=given)
    if maker.spec.size is not None:
        check_size(recipe, silhouette)
        if not (found := puzzle_of_size(build, recipe)):
            raise InputError("puzzle_does_not_fit_size", "size", puzzle=puzzle, size=recipe.size)
    elif not (found := puzzle_at_level(build, recipe, silhouette, level, aspect, cell_range)):
        raise InputError("puzzle_does_not_fit_shape", puzzle=puzzle)
    return found


def alternatives(old: Twisted, recipes: Iterator[Recipe]) -> Iterator[Twisted]:
    """Fair puzzles of the same size."""
    found = (puzzle_of_size(old.sibling, recipe) for recipe in islice(recipes, _SEARCHES))
    return filter(None, found)


def with_items(
    kind: type[ItemMaze], maker: Maker, seed: int, level: int, aspect: float
) -> ItemMaze:
    recipe = maker.recipe(seed)
    cells = recipe.cells if maker.spec.size else cells_for(EFFORTS[level - 1])
    recipe = replace(recipe, variant=bypasses_for(cells))
    return searched(kind, maker, recipe, maker.options(ItemOptions).item, level, aspect)


def items_again(kind: type[ItemMaze], maker: Maker, recipe: Recipe) -> ItemMaze:
    return kind.of(recipe, maker.silhouette(recipe), maker.options(ItemOptions).item)


def item_of(maze: TwistedMaze, offered: Sequence[str], icons: Icons) -> str:
    """The user's item, or else the seed's among those offered that is not at an end."""
    free = [one for one in offered if one not in (plain(icons.start), plain(icons.finish))]
    return maze.given or free[maze.recipe.seed % len(free)]
