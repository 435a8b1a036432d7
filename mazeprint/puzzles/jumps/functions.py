"""From options to a board of jumps, and to what its page says."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from mazeprint.engine.points import as_points
from mazeprint.errors import InputError
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs.captions import UsualCaptions
from mazeprint.jobs.maker import Functions, Maker
from mazeprint.layout.icons import Icons
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.maze.styles.walls import bounds_of, ends_of
from mazeprint.puzzles.jumps.drawing import Board, JumpNeeds
from mazeprint.puzzles.jumps.frozen.board import SIDES
from mazeprint.puzzles.jumps.maze import SIZES, JumpMaze, board_at_level, board_of, boards
from mazeprint.words import Words

_ALTERNATIVES = 12


def make(maker: Maker, seed: int, level: int, _aspect: float) -> JumpMaze:
    recipe = maker.recipe(seed)
    if maker.spec.size is None:
        return board_at_level(recipe, level)
    if recipe.cols not in SIDES or recipe.rows not in SIDES:
        raise InputError("jumps_size", "size", least=SIDES[0], most=SIDES[-1], size=recipe.size)
    *_, jumps = (size.jumps for size in SIZES.values() if size.cols * size.rows <= recipe.cells)
    return next(boards(replace(recipe, variant=jumps)))


def rebuild(_maker: Maker, recipe: Recipe) -> JumpMaze:
    return board_of(recipe)


def alternatives(_old: JumpMaze, recipes: Iterator[Recipe]) -> Iterator[JumpMaze]:
    return islice(boards(next(recipes)), _ALTERNATIVES)


def captions(maze: JumpMaze, words: Words, _icons: Icons) -> UsualCaptions:
    aim = words.about("jumps_aim", str(len(maze.route) - 1))
    rule = f"{aim}\n{words.about('jumps_rule')}"
    return UsualCaptions(words.about("jumps"), rule, explanation=words.about("jumps_explained"))


def figure(maze: JumpMaze, _style: str | None) -> Figure:
    centres = maze.grid.centres(slice(None))
    middles = as_points(centres).tolist()
    route = [middles[cell] for cell in maze.route]
    board = Board(dict(zip(middles, maze.numbers, strict=True)), route, JumpNeeds(len(route) - 1))
    return Figure(bounds_of(maze), 1, centres[maze.route], ends_of(maze), additions=board)


FUNCTIONS = Functions(make, rebuild, alternatives, figure, captions=captions)
