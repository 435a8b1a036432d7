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
from mazeprint.frozen.recipe import MAX_SMOOTH_CELLS, PICTURE, TEXT, Recipe
from mazeprint.frozen.shapes import Stencil
from mazeprint.frozen.tilings import TILINGS

_FINE_AS_A_PICTURE = 500  # cells a side
MAX_SHOWING_CELLS = 12_000  # a shape that needs more is too fine for a page
_MAX_SMOOTH_SHOWING = 6_000


def sized(recipe: Recipe, silhouette: Silhouette | None, cells: float, aspect: float) -> Recipe:
    """The recipe at about that many cells: as wide for its height as its shape, or `aspect`."""
    tiling, pitch = TILINGS[recipe.grid], CORRIDORS[recipe.grid].pitch
    if pitch is None:
        rings = min(range(2, 80), key=lambda rings: abs(math.log(tiling.cells(rings, 0) / cells)))
        return replace(recipe, cols=rings, rows=rings)
    across, down = pitch
    if stencil := silhouette.stencil if silhouette else None:
        aspect, cells = stencil.width / stencil.height, cells / _fill(stencil)
    if recipe.is_smooth:
        cells = min(cells, 0.8 * MAX_SMOOTH_CELLS)  # with space for rounding up
    cols = max(2, round(math.sqrt(cells * aspect * down / across)))
    rows = max(2, round(cols * across / down / aspect))
    if stencil and recipe.grid == "triangle":  # whole rows, with the columns that they need
        cols = round(rows * down * aspect / across) - 1
    if not recipe.is_smooth and (stencil or recipe.has_room or recipe.grid != "square"):
        cols |= 1  # a middle column makes the figure symmetrical
    return replace(recipe, cols=cols, rows=rows)


def cells_in(recipe: Recipe, silhouette: Silhouette | None) -> float:
    """The number of cells for which `sized` would give this size of a shape."""
    pitch = CORRIDORS[recipe.grid].pitch
    assert silhouette and pitch
    aspect = silhouette.stencil.width / silhouette.stencil.height
    height = min(recipe.rows * pitch[1], recipe.cols * pitch[0] / aspect)
    return _fill(silhouette.stencil) * aspect * height**2 / math.prod(pitch)


def is_big_enough(recipe: Recipe, silhouette: Silhouette | None) -> bool:
    """Whether the shape shows at the recipe's size, and has space for its room."""
    return _is_big_enough(replace(recipe, seed=0), silhouette)


@lru_cache(maxsize=256)
def _is_big_enough(recipe: Recipe, silhouette: Silhouette | None) -> bool:
    recipe.check()
    if min(recipe.cols, recipe.rows) >= _FINE_AS_A_PICTURE:
        return True
    try:
        if silhouette and not shows(recipe, silhouette):
            return False
        if recipe.has_room and not recipe.is_smooth:
            grid_of(recipe, silhouette.stencil if silhouette else None)
    except TooSmallError:
        return False
    return True


def at_least(recipe: Recipe, silhouette: Silhouette | None, cells: float, aspect: float) -> Recipe:
    """As `sized`, grown until it is big enough."""
    while not is_big_enough(grown := sized(recipe, silhouette, cells, aspect), silhouette):
        cells *= 1.12 + cells / 3000 if recipe.is_smooth else 1.06  # clipping is the slower
        if cells > (_MAX_SMOOTH_SHOWING if recipe.is_smooth else MAX_SHOWING_CELLS):
            raise InputError(
                "shape_too_fine",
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
        raise InputError(
            "size_too_small_for_shape" if silhouette else "size_too_small_for_room",
            "size",
            size=recipe.size,
            works=works.size,
        )


@lru_cache(maxsize=16)
def _fill(stencil: Stencil) -> float:
    """The share of its bounding box that a stencil covers."""
    x, y = np.meshgrid(np.arange(-99, 100, 2), np.arange(-99, 100, 2))
    return max(
        0.01, float(stencil.covers(x * stencil.width // 100, y * stencil.height // 100).mean())
    )
