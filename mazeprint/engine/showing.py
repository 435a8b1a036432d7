"""Whether a grid is fine enough for a shape to be recognised."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazeprint.frozen.build import clipping_of, stencil_of
from mazeprint.frozen.cutting import SAMPLES, coverage, cut
from mazeprint.frozen.recipe import Recipe
from mazeprint.frozen.shapes import LYING_HEXAGON, Stencil
from mazeprint.frozen.tilings import TILINGS

if TYPE_CHECKING:
    from mazeprint.frozen.smooth.art import Art

_BLURS = {
    "circle": 0.075,
    "triangle": 0.16,
    "diamond": 0.16,
    "hexagon": 0.065,
    "heart": 0.075,
    "star": 0.1,
}
_LYING_HEXAGON_BLUR = 0.12


class Silhouette(NamedTuple):
    """A shape, and how faithful its cells have to be."""

    stencil: Stencil
    blur: float  # the share of its area that cells may get wrong or leave out, and still show it
    holes: int = 0
    art: "Art | None" = None  # for a smooth outline; the stencil is then its free space
    largest_loss: float = 1  # the share of that space which may be left out in one piece


def built_in_silhouette(recipe: Recipe) -> Silhouette | None:
    """None for a whole grid."""
    if not (stencil := stencil_of(recipe, None)):
        return None
    if recipe.is_smooth:
        from mazeprint.engine import silhouettes  # late, because SciPy is slow to import

        return silhouettes.of_smooth_shape(recipe)
    blur = _LYING_HEXAGON_BLUR if stencil is LYING_HEXAGON else _BLURS[recipe.shape]
    return Silhouette(stencil, blur)


def is_framed(silhouette: Silhouette) -> bool:
    """Whether a smooth shape runs along nearly all the edge of its box."""
    if not silhouette.art:
        return False
    figure, inset = silhouette.art.figure, min(silhouette.art.figure.shape) // 50
    edges = figure[inset], figure[-1 - inset], figure[:, inset], figure[:, -1 - inset]
    return all(edge[inset : len(edge) - inset].mean() > 0.97 for edge in edges)


def shows(recipe: Recipe, silhouette: Silhouette) -> bool:
    if silhouette.art:
        from mazeprint.engine import silhouettes

        return silhouettes.is_filled(clipping_of(recipe, silhouette.art), silhouette)
    grid = TILINGS[recipe.grid].grid(recipe.cols, recipe.rows)
    covered = coverage(grid, silhouette.stencil)
    wrong = np.minimum(covered, len(SAMPLES) - covered).sum()
    if wrong >= silhouette.blur * covered.sum():
        return False
    cells = cut(grid, silhouette.stencil)
    holes = 1 - (cells.corners.max() + 1) + len(cells.pairs) - len(cells)  # Euler's formula
    return bool(holes >= silhouette.holes)
