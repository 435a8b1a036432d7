"""One of our mazes as a figure, in each style."""

from collections.abc import Callable
from typing import NamedTuple

from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import InputError
from mazeprint.frozen.recipe import MAX_CURVED_CELLS, Recipe
from mazeprint.layout.maze.figure import Figure, Footprint, footprint_from
from mazeprint.layout.maze.styles import path, rounded, walls
from mazeprint.layout.maze.styles.walls import bounds_of, ends_of
from mazeprint.layout.scene import roads


class Style(NamedTuple):
    figure: Callable[[CarvedMaze], Figure]
    corridor: Callable[[Recipe], float]
    has_roads: bool = False


STYLES = {
    "walls": Style(walls.figure, walls.corridor),
    "rounded": Style(rounded.figure, walls.corridor),
    "path": Style(path.figure, path.corridor, has_roads=True),
}


def _style_for(asked: str | None, recipe: Recipe) -> Style:
    name = asked or ("path" if recipe.weave else "walls")
    if recipe.weave and not STYLES[name].has_roads:
        raise InputError("style_cannot_show_weave", "style", style=name)
    if name != "walls" and recipe.cells > MAX_CURVED_CELLS:
        facts = {"size": recipe.size, "cells": recipe.cells, "limit": MAX_CURVED_CELLS}
        raise InputError("style_too_many_cells", "style", style=name, **facts)
    return STYLES[name]


def figure_of(maze: CarvedMaze, style: str | None = None) -> Figure:
    if maze.recipe.scene:
        return roads.figure(maze)
    return _style_for(style, maze.recipe).figure(maze)


def footprint_of(maze: CarvedMaze, style: str | None) -> Footprint:
    if maze.recipe.scene:
        return roads.footprint(maze.recipe)
    _, corridor, has_roads = _style_for(style, maze.recipe)
    bounds, ends, recipe = bounds_of(maze), ends_of(maze), maze.recipe
    return footprint_from(bounds, corridor(recipe), ends, recipe.is_smooth, has_roads)
