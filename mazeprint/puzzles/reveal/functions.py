"""From a shape, or one of our emoji, to the maze that hides it and to what its page says."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from mazeprint.errors import InputError
from mazeprint.frozen.build import NoPuzzleError
from mazeprint.frozen.recipe import PICTURE, SMOOTH, TEXT, Recipe
from mazeprint.frozen.shapes import Stencil
from mazeprint.frozen.silhouettes.emoji import number_of
from mazeprint.jobs.captions import UsualCaptions
from mazeprint.jobs.maker import Functions, Maker
from mazeprint.layout.icons import Icons, plain
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.maze.styles import figure_of
from mazeprint.messages import Message
from mazeprint.options.maze import SHAPE_OPTIONS
from mazeprint.puzzles.reveal.drawing import Hidden, squares_at
from mazeprint.puzzles.reveal.frozen.pictures import stencil_of
from mazeprint.puzzles.reveal.maze import (
    CELLS,
    OURS,
    PLAIN,
    RevealMaze,
    best_of_size,
    framed,
    reveal_of,
)
from mazeprint.words import Words

_WIDE = 1.25  # a picture this much wider than high is crossed from the left
_ALTERNATIVES = 6


def make(maker: Maker, seed: int, level: int, aspect: float) -> RevealMaze:
    recipe, size = maker.recipe(seed), maker.spec.size
    if size:
        level = max((own for own in CELLS if CELLS[own] <= recipe.cells), default=min(CELLS))
    if is_ours := recipe.shape == "rectangle":
        recipe = replace(recipe, shape=TEXT, emoji=number_of(_our_emoji(seed, level)))
    picture, answer = _picture(maker, recipe)
    if not (maker.spec.entrance or maker.spec.exit):
        recipe = _crossed(recipe, picture, recipe.cols / recipe.rows if size else _WIDE)
    if size and (maze := best_of_size(recipe, picture, answer)):
        return maze
    levels = range(max(level, OURS.get(str(plain(answer)), 0)), max(CELLS) + 1)
    found = (best_of_size(framed(recipe, picture, own, aspect), picture, answer) for own in levels)
    if maze := next(filter(None, found), None):
        if size:
            raise InputError("reveal_size", "size", size=recipe.size, works=maze.recipe.size)
        return maze
    if maker.context.shape_is_themes and not is_ours:
        return make(maker.changed(**dict.fromkeys(SHAPE_OPTIONS)), seed, level, aspect)
    is_own = recipe.shape in (TEXT, PICTURE)
    raise InputError("reveal_too_thin", f"shape_{recipe.shape}" if is_own else "shape")


def _crossed(recipe: Recipe, picture: Stencil, frame: float) -> Recipe:
    """From left to right, if the picture is wider than a frame of that aspect."""
    is_wide = picture.width > frame * picture.height
    entrance, exit = ("left", "right") if is_wide else ("top", "bottom")
    return replace(recipe, entrance=entrance, exit=exit)


def _our_emoji(seed: int, level: int) -> str:
    """A book takes them in turn."""
    emoji = list(OURS)[seed % len(OURS)]
    return emoji if OURS[emoji] <= level else PLAIN[seed % len(PLAIN)]


def _picture(maker: Maker, recipe: Recipe) -> tuple[Stencil, str | None]:
    """From the drawing that a smooth outline would have. And its text, if it has one."""
    shape = maker.silhouette(replace(recipe, outline=SMOOTH))
    if not (shape and shape.art):
        raise NoPuzzleError
    return stencil_of(shape.art), maker.text_of(recipe) if recipe.shape == TEXT else None


def rebuild(maker: Maker, recipe: Recipe) -> RevealMaze:
    return reveal_of(recipe, *_picture(maker, recipe))


def alternatives(old: RevealMaze, recipes: Iterator[Recipe]) -> Iterator[RevealMaze]:
    found = (best_of_size(one, old.picture, old.answer) for one in islice(recipes, _ALTERNATIVES))
    return filter(None, found)


def outgrown(maze: RevealMaze, level: int) -> Message | None:
    got = maze.stats.level
    is_raised = level in CELLS and got > level
    return Message("reveal_needs_level", asked=level, got=got) if is_raised else None


def captions(_maze: RevealMaze, words: Words, _icons: Icons) -> UsualCaptions:
    title, rule, explanation = map(words.about, ("reveal", "reveal_rule", "reveal_explained"))
    return UsualCaptions(title, rule, explanation=explanation)


def figure(maze: RevealMaze, style: str | None) -> Figure:
    hidden = Hidden(squares_at(maze.grid.centres(maze.route)), maze.answer)
    return replace(figure_of(maze, style), additions=hidden)


FUNCTIONS = Functions(make, rebuild, alternatives, figure, captions=captions, outgrown=outgrown)
