"""Making and drawing a maze with coins."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from mazeprint.engine.levels import maze_at_level
from mazeprint.engine.maze import CarvedMaze, carving_of
from mazeprint.frozen.arrays import Floats
from mazeprint.frozen.build import checked
from mazeprint.jobs.captions import UsualCaptions
from mazeprint.jobs.maker import Functions
from mazeprint.layout import paths
from mazeprint.layout.items import Group, Ink
from mazeprint.layout.maze.styles import figure_of

from . import CoinOptions


@dataclass(frozen=True, eq=False)
class CoinMaze(CarvedMaze):
    coin_value: int

    def __reduce__(self):
        return with_coins, (self.recipe, self.silhouette, self.coin_value)

    def sibling(self, recipe):
        return with_coins(recipe, self.silhouette, self.coin_value)

    @property
    def fields(self):
        return {"coins": list(range(self.recipe.seed % 3, len(self.grid), 3))}


def with_coins(recipe, silhouette, coin_value):
    """An ID depends on this and on `fields`, so a real kind keeps both in its frozen/ folder."""
    return CoinMaze(*checked(carving_of(recipe, silhouette)), silhouette, coin_value)


def make(maker, seed, level, aspect):
    recipe = maker.recipe(seed)
    if maker.spec.size is None:
        recipe = maze_at_level(recipe, maker.silhouette(recipe), level, aspect).recipe
    return rebuild(maker, recipe)


def rebuild(maker, recipe):
    return with_coins(recipe, maker.silhouette(recipe), maker.options(CoinOptions).coin_value or 1)


def alternatives(old, recipes):
    return map(old.sibling, islice(recipes, 100))


class Coins(NamedTuple):
    centres: Floats
    needs: None = None

    def on_puzzle(self, drawing):
        coins = paths.joined(*(paths.circle(x, y, 0.15) for x, y in self.centres))
        return [Group("coins", (Ink(coins.placed(*drawing.placement), "#e0a800"),))]

    def key(self, drawing):
        return (*drawing.solved(), *self.on_puzzle(drawing))


def figure(maze, style):
    return replace(figure_of(maze, style), additions=Coins(maze.grid.centres(maze.fields["coins"])))


def captions(maze, words, icons):
    return UsualCaptions(words.maze, words.about("coins_rule", str(maze.coin_value)))


FUNCTIONS = Functions(make, rebuild, alternatives, figure, captions=captions)
