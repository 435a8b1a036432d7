"""Whether a grid is fine enough for a shape to be recognised."""

from typing import NamedTuple

import numpy as np

from mazeprint.frozen.build import stencil_of
from mazeprint.frozen.cutting import SAMPLES, coverage, cut
from mazeprint.frozen.grid import Grid
from mazeprint.frozen.recipe import Recipe
from mazeprint.frozen.shapes import LYING_HEXAGON, Stencil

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
    blur: float  # the share of its area that cells may get wrong, and still show it
    holes: int = 0


def built_in_silhouette(recipe: Recipe) -> Silhouette | None:
    """None for a whole grid."""
    if not (stencil := stencil_of(recipe, None)):
        return None
    blur = _LYING_HEXAGON_BLUR if stencil is LYING_HEXAGON else _BLURS[recipe.shape]
    return Silhouette(stencil, blur)


def shows(grid: Grid, silhouette: Silhouette) -> bool:
    covered = coverage(grid, silhouette.stencil)
    wrong = np.minimum(covered, len(SAMPLES) - covered).sum()
    if wrong >= silhouette.blur * covered.sum():
        return False
    cells = cut(grid, silhouette.stencil)
    holes = 1 - (cells.corners.max() + 1) + len(cells.pairs) - len(cells)  # Euler's formula
    return bool(holes >= silhouette.holes)
