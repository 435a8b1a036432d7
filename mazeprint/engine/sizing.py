"""Choosing columns and rows: for a number of cells, and so that a shape can be recognised."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazeprint.engine.corridors import CORRIDORS
from mazeprint.errors import InputError
from mazeprint.frozen.build import clipping_of, grid_of, stencil_of
from mazeprint.frozen.openings import TooSmallError
from mazeprint.frozen.plots import end_plots
from mazeprint.frozen.recipe import MAX_SMOOTH_CELLS, PICTURE, TEXT, Recipe
from mazeprint.frozen.shapes import LYING_HEXAGON, SAMPLES, Stencil, coverage, cut
from mazeprint.frozen.tilings import TILINGS

if TYPE_CHECKING:
    from mazeprint.frozen.smooth.art import Art

_TOLERANCES = {
    "circle": 0.075,
    "triangle": 0.16,
    "diamond": 0.16,
    "hexagon": 0.065,
    "heart": 0.075,
    "star": 0.1,
}
_LYING_HEXAGON_TOLERANCE = 0.12
_SCENE_GROWTH, _SCENE_CORNERS = 1.15, 7  # for the cells that its plots take
_SCENE_WIDENING = 1.03  # for its sky
_ALWAYS_ENOUGH = 500  # cells a side
_MAX_NEEDED_CELLS = 12_000  # a shape that needs more is too fine for a page
_MAX_NEEDED_SMOOTH_CELLS = 6_000


class Silhouette(NamedTuple):
    """A shape, and how faithful its cells have to be."""

    stencil: Stencil
    tolerance: float  # the share of its area that the cells may get wrong or leave out
    holes: int = 0
    art: "Art | None" = None  # for a smooth outline; the stencil is then its free space
    largest_loss: float = 1  # the share of that space which may be left out in one piece
    emoji: str | None = None  # the one that the art draws


def built_in_silhouette(recipe: Recipe) -> Silhouette | None:
    """The silhouette of the recipe's built-in shape, or None for a whole grid."""
    if not (stencil := stencil_of(recipe, None)):
        return None
    if recipe.is_smooth:
        from mazeprint.engine import silhouettes  # late, because SciPy is slow to import

        return silhouettes.of_smooth_shape(recipe)
    tolerance = _LYING_HEXAGON_TOLERANCE if stencil is LYING_HEXAGON else _TOLERANCES[recipe.shape]
    return Silhouette(stencil, tolerance)


def is_framed(silhouette: Silhouette) -> bool:
    """Whether a smooth shape runs along nearly all the edge of its box."""
    if not silhouette.art:
        return False
    figure, inset = silhouette.art.figure, min(silhouette.art.figure.shape) // 50
    edges = figure[inset], figure[-1 - inset], figure[:, inset], figure[:, -1 - inset]
    return all(edge[inset : len(edge) - inset].mean() > 0.97 for edge in edges)


def _is_recognisable(recipe: Recipe, silhouette: Silhouette) -> bool:
    if silhouette.art:
        from mazeprint.engine import silhouettes

        return silhouettes.is_filled(clipping_of(recipe, silhouette.art), silhouette)
    grid = TILINGS[recipe.grid].grid(recipe.cols, recipe.rows)
    covered = coverage(grid, silhouette.stencil)
    wrong = np.minimum(covered, len(SAMPLES) - covered).sum()
    if wrong >= silhouette.tolerance * covered.sum():
        return False
    cells = cut(grid, silhouette.stencil)
    holes = 1 - (cells.corners.max() + 1) + len(cells.pairs) - len(cells)  # Euler's formula
    return bool(holes >= silhouette.holes)


def sized(recipe: Recipe, silhouette: Silhouette | None, cells: float, aspect: float) -> Recipe:
    """The recipe at about that many cells: as wide for its height as its shape, or `aspect`."""
    tiling, pitch = TILINGS[recipe.grid], CORRIDORS[recipe.grid].pitch
    if pitch is None:
        rings = min(range(2, 80), key=lambda rings: abs(math.log(tiling.cells(rings, 0) / cells)))
        return replace(recipe, cols=rings, rows=rings)
    across, down = pitch
    if stencil := silhouette.stencil if silhouette else None:
        aspect, cells = stencil.width / stencil.height, cells / fill_of(stencil)
    if recipe.scene:
        cells, aspect = _SCENE_GROWTH * cells + _SCENE_CORNERS, _SCENE_WIDENING * aspect
    if recipe.is_smooth:
        cells = min(cells, 0.8 * MAX_SMOOTH_CELLS)  # with space for rounding up
    cols = max(2, round(math.sqrt(cells * aspect * down / across)))
    rows = max(2, round(cols * across / down / aspect))
    if recipe.scene:
        return replace(recipe, cols=max(cols, 4), rows=max(rows, 4))
    if stencil and recipe.grid == "triangle":  # whole rows, with the columns that they need
        cols = round(rows * down * aspect / across) - 1
    if not recipe.is_smooth and (stencil or recipe.has_room or recipe.grid != "square"):
        cols |= 1  # a middle column makes the figure symmetrical
    if not stencil and recipe.grid != "square":  # rows for the width that it really has
        rows = max(2, round((cols + (recipe.grid == "triangle")) * across / down / aspect))
    return replace(recipe, cols=cols, rows=rows)


def cells_within(whole: float, recipe: Recipe, silhouette: Silhouette | None) -> float:
    """The number of cells for which `sized` would give a whole grid of so many."""
    if recipe.scene:
        return max((whole - _SCENE_CORNERS) / _SCENE_GROWTH, 1)
    return whole * (fill_of(silhouette.stencil) if silhouette else 1)


def cells_in(recipe: Recipe, silhouette: Silhouette | None) -> float:
    """The number of cells for which `sized` would give this size of a shape."""
    pitch = CORRIDORS[recipe.grid].pitch
    assert silhouette and pitch
    aspect = silhouette.stencil.width / silhouette.stencil.height
    height = min(recipe.rows * pitch[1], recipe.cols * pitch[0] / aspect)
    return fill_of(silhouette.stencil) * aspect * height**2 / math.prod(pitch)


def is_big_enough(recipe: Recipe, silhouette: Silhouette | None) -> bool:
    """Whether the shape is recognisable at the recipe's size, and has space for its room."""
    return _is_big_enough(replace(recipe, seed=0), silhouette)


@lru_cache(maxsize=256)
def _is_big_enough(recipe: Recipe, silhouette: Silhouette | None) -> bool:
    recipe.check()
    if min(recipe.cols, recipe.rows) >= _ALWAYS_ENOUGH:
        return True
    try:
        if silhouette and not _is_recognisable(recipe, silhouette):
            return False
        if recipe.scene:
            end_plots(recipe)
        if recipe.has_room and not recipe.is_smooth:
            grid_of(recipe, silhouette.stencil if silhouette else None)
    except TooSmallError:
        return False
    return True


def at_least(recipe: Recipe, silhouette: Silhouette | None, cells: float, aspect: float) -> Recipe:
    """As `sized`, grown until it is big enough."""
    while not is_big_enough(grown := sized(recipe, silhouette, cells, aspect), silhouette):
        cells *= 1.12 + cells / 3000 if recipe.is_smooth else 1.06  # clipping is the slower
        if cells > (_MAX_NEEDED_SMOOTH_CELLS if recipe.is_smooth else _MAX_NEEDED_CELLS):
            raise InputError(
                "shape_too_fine",
                f"shape_{recipe.shape}" if recipe.shape in (TEXT, PICTURE) else "shape",
            )
    return grown


def check_size(recipe: Recipe, silhouette: Silhouette | None) -> None:
    """Refuse a size that is too small, and name one that works."""
    if not recipe.scene and not is_big_enough(recipe, silhouette):  # a scene refuses for itself
        start = min(recipe.cols, recipe.rows) ** 2 * (
            fill_of(silhouette.stencil) / 2 if silhouette else 1
        )
        works = at_least(recipe, silhouette, start, 1)
        raise InputError(
            "size_too_small_for_shape" if silhouette else "size_too_small_for_room",
            "size",
            size=recipe.size,
            works=works.size,
        )


@lru_cache(maxsize=16)
def fill_of(stencil: Stencil) -> float:
    """The share of its bounding box that a stencil covers."""
    x, y = np.meshgrid(np.arange(-99, 100, 2), np.arange(-99, 100, 2))
    return max(
        0.01, float(stencil.covers(x * stencil.width // 100, y * stencil.height // 100).mean())
    )
