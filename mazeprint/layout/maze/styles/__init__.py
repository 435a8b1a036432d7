"""One of our mazes as a figure, in each style."""

from collections.abc import Callable
from typing import NamedTuple

from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import InputError
from mazeprint.frozen.recipe import Recipe
from mazeprint.layout.maze.figure import Figure, Footprint, footprint_from
from mazeprint.layout.maze.styles import path, rounded, walls
from mazeprint.layout.maze.styles.frame import bounds_of, ends_of


class Style(NamedTuple):
    figure: Callable[[CarvedMaze], Figure]
    corridor: Callable[[Recipe], float]
    has_roads: bool = False


STYLES = {
    "walls": Style(walls.figure, walls.corridor),
    "rounded": Style(rounded.figure, walls.corridor),
    "path": Style(path.figure, path.corridor, has_roads=True),
}


def style_for(asked: str | None, is_woven: bool) -> Style:
    style = STYLES[asked or ("path" if is_woven else "walls")]
    if is_woven and not style.has_roads:
        raise InputError(f"the {asked} style cannot show a weave's bridges; use path", "style")
    return style


def figure_of(maze: CarvedMaze, style: str | None = None) -> Figure:
    return style_for(style, bool(maze.recipe.weave)).figure(maze)


def footprint_of(maze: CarvedMaze, style: str | None) -> Footprint:
    _, corridor, has_roads = style_for(style, bool(maze.recipe.weave))
    bounds, ends, recipe = bounds_of(maze), ends_of(maze), maze.recipe
    return footprint_from(bounds, corridor(recipe), ends, recipe.is_smooth, has_roads)
