"""Sizes in columns and rows, for a number of cells and for a shape to show."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from mazeprint.engine.corridors import CORRIDORS
from mazeprint.engine.showing import Silhouette, shows
from mazeprint.errors import InputError
from mazeprint.frozen.build import grid_of
from mazeprint.frozen.openings import TooSmallError
from mazeprint.frozen.recipe import PICTURE, TEXT, Recipe
from mazeprint.frozen.shapes import Stencil
from mazeprint.frozen.tilings import TILINGS

_FINE_AS_A_PICTURE = 500  # cells a side
MAX_SHOWING_CELLS = 12_000  # a shape that needs more is too fine for a page


def sized(recipe: Recipe, silhouette: Silhouette | None, cells: float, aspect: float) -> Recipe:
    """The recipe at about that many cells: as wide for its height as its shape, or `aspect`."""
    tiling, pitch = TILINGS[recipe.grid], CORRIDORS[recipe.grid].pitch
    if pitch is None:
        rings = min(range(2, 80), key=lambda rings: abs(math.log(tiling.cells(rings, 0) / cells)))
        return replace(recipe, cols=rings, rows=rings)
    across, down = pitch
    if stencil := silhouette.stencil if silhouette else None:
        aspect, cells = stencil.width / stencil.height, cells / _fill(stencil)
    cols = max(2, round(math.sqrt(cells * aspect * down / across)))
    rows = max(2, round(cols * across / down / aspect))
    if stencil and recipe.grid == "triangle":  # whole rows, with the columns that they need
        cols = round(rows * down * aspect / across) - 1
    if stencil or recipe.has_room or recipe.grid != "square":
        cols |= 1  # a middle column makes the figure symmetrical
    return replace(recipe, cols=cols, rows=rows)


def is_big_enough(recipe: Recipe, silhouette: Silhouette | None) -> bool:
    """Whether the shape shows at the recipe's size, and has space for its room."""
    return _is_big_enough(replace(recipe, seed=0), silhouette)


@lru_cache(maxsize=256)
def _is_big_enough(recipe: Recipe, silhouette: Silhouette | None) -> bool:
    recipe.check()
    if min(recipe.cols, recipe.rows) >= _FINE_AS_A_PICTURE:
        return True
    try:
        if silhouette and not shows(
            TILINGS[recipe.grid].grid(recipe.cols, recipe.rows), silhouette
        ):
            return False
        if recipe.has_room:
            grid_of(recipe, silhouette.stencil if silhouette else None)
    except TooSmallError:
        return False
    return True


def at_least(recipe: Recipe, silhouette: Silhouette | None, cells: float, aspect: float) -> Recipe:
    """As `sized`, grown until it is big enough."""
    while not is_big_enough(grown := sized(recipe, silhouette, cells, aspect), silhouette):
        cells *= 1.06
        if cells > MAX_SHOWING_CELLS:
            raise InputError(
                "this shape is too fine to be made of corridors; use a bolder or simpler one",
                f"shape_{recipe.shape}" if recipe.shape in (TEXT, PICTURE) else "shape",
            )
    return grown


def check_size(recipe: Recipe, silhouette: Silhouette | None) -> None:
    """Refuse a size that is too small, and name one that works."""
    if not is_big_enough(recipe, silhouette):
        start = min(recipe.cols, recipe.rows) ** 2 * (
            _fill(silhouette.stencil) / 2 if silhouette else 1
        )
        works = at_least(recipe, silhouette, start, 1)
        aim = "to show this shape" if silhouette else "for a room in the centre"
        raise InputError(f"{recipe.size} is too small {aim}; {works.size} works", "size")


@lru_cache(maxsize=16)
def _fill(stencil: Stencil) -> float:
    """The share of its bounding box that a stencil covers."""
    x, y = np.meshgrid(np.arange(-99, 100, 2), np.arange(-99, 100, 2))
    return max(
        0.01, float(stencil.covers(x * stencil.width // 100, y * stencil.height // 100).mean())
    )
