"""From the options of a matching maze to its mazes, and to what their pages say."""

from dataclasses import replace
from itertools import chain
from random import Random

from mazeprint.errors import InputError
from mazeprint.frozen.chance import Purpose, draw
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs import twists
from mazeprint.jobs.captions import UsualCaptions
from mazeprint.jobs.maker import Functions, Maker
from mazeprint.layout.icons import Icons
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.maze.styles import figure_of
from mazeprint.layout.scene.settings import setting_of
from mazeprint.puzzles.match import MatchOptions, pictures_in
from mazeprint.puzzles.match.drawing import Pairs
from mazeprint.puzzles.match.frozen.roads import ORDERS
from mazeprint.puzzles.match.maze import MatchMaze
from mazeprint.words import Words

_HEROES = "🐰🐶🐭🐵🐱🐸🐻🐷"  # for a maze with no scene
PRIZES = "🎁🎈⚽🍦🪁🍰"
# The level, or else the cells, from which there are three pairs, and four.
_MORE_FROM_LEVEL, _MORE_FROM_CELLS = (4, 7), (120, 400)


def make(maker: Maker, seed: int, level: int, aspect: float) -> MatchMaze:
    recipe, given = maker.recipe(seed), maker.options(MatchOptions).pairs
    size, steps = (recipe.cells, _MORE_FROM_CELLS) if maker.spec.size else (level, _MORE_FROM_LEVEL)
    pairs = len(pictures_in(given)) // 2 if given else 2 + sum(size >= step for step in steps)
    # Every order of the goals is as likely as any other, and the search keeps to it.
    orders = [variant for variant, order in enumerate(ORDERS) if len(order) == pairs]
    recipe = replace(recipe, variant=orders[draw(seed, Purpose.ROOM, len(ORDERS)) % len(orders)])
    if recipe.scene and not maker.spec.entrance:  # heroes in a row are read from the top
        recipe = replace(recipe, entrance="top", exit="bottom")
    return twists.searched(MatchMaze, maker, recipe, given, level, aspect)


def rebuild(maker: Maker, recipe: Recipe) -> MatchMaze:
    maze = MatchMaze.of(recipe, maker.silhouette(recipe), maker.options(MatchOptions).pairs)
    if len(_pictures(maze)) != len(maze.stops):
        raise InputError("pairs_not_of_id", "pairs", count=len(maze.legs))
    return maze


def _pictures(maze: MatchMaze) -> tuple[str, ...]:
    """The user's, or else goals that any of the heroes might want, so that no guess will do."""
    if maze.given:
        return pictures_in(maze.given)
    scene, random, pairs = maze.recipe.scene, Random(maze.recipe.seed), len(maze.legs)
    heroes = [story.hero for story in setting_of(scene).stories] if scene else list(_HEROES)
    prizes = [*(setting_of(scene).treats if scene else ()), *random.sample(PRIZES, len(PRIZES))]
    goals = random.sample(list(dict.fromkeys(prizes))[:pairs], pairs)
    return tuple(chain(*zip(random.sample(heroes, pairs), goals, strict=True)))


def captions(maze: MatchMaze, words: Words, _icons: Icons) -> UsualCaptions:
    return UsualCaptions(words.about("match"), words.about("match_rule"), items=_pictures(maze))


def figure(maze: MatchMaze, style: str | None) -> Figure:
    plain = figure_of(maze, style)
    return replace(plain, additions=Pairs.at(plain.stops, _pictures(maze)))


FUNCTIONS = Functions(make, rebuild, twists.alternatives, figure, captions=captions)
