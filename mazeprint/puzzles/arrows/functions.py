"""From options to a maze with one-way streets, and to what its page says."""

from mazeprint.engine.effort import EFFORTS
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs import twists
from mazeprint.jobs.captions import UsualCaptions
from mazeprint.jobs.maker import Functions, Maker
from mazeprint.layout.icons import Icons
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.maze.styles import figure_of
from mazeprint.puzzles.arrows import KIND
from mazeprint.puzzles.arrows.drawing import with_arrows
from mazeprint.puzzles.arrows.maze import ArrowMaze
from mazeprint.words import Words

_LEEWAY = 1.15  # times the usual cells of a level: the most that it may have
_FOR_A_SCENE = 1.15  # whose dead ends are pruned


def make(maker: Maker, seed: int, level: int, aspect: float) -> ArrowMaze:
    """Its size keeps near the level's. It is to be hard by its turnings, and not by fine roads."""
    recipe = maker.recipe(seed)
    usual = ArrowMaze.scale.cells_for(EFFORTS[level - 1]) * (_FOR_A_SCENE if recipe.scene else 1)
    most = _LEEWAY * usual if recipe.shape == "rectangle" else twists.MOST_CELLS
    least = min(usual, maker.context.most_cells / 2)
    return twists.searched(ArrowMaze, maker, recipe, None, level, aspect, least, most)


def rebuild(maker: Maker, recipe: Recipe) -> ArrowMaze:
    return ArrowMaze.of(recipe, maker.silhouette(recipe), None)


def captions(_maze: ArrowMaze, words: Words, _icons: Icons) -> UsualCaptions:
    title, rule, explanation = map(words.about, ("arrows", "arrows_rule", "arrows_explained"))
    return UsualCaptions(title, rule, follows_story=True, explanation=explanation)


def figure(maze: ArrowMaze, style: str | None) -> Figure:
    usual = "path" if maze.recipe.grid in KIND.roads_on else None
    return with_arrows(figure_of(maze, style or usual), maze)


FUNCTIONS = Functions(make, rebuild, twists.alternatives, figure, captions=captions)
