"""The built-in shapes as art."""

from functools import cache

import numpy as np

from mazeprint.frozen.build import stencil_of
from mazeprint.frozen.recipe import Recipe
from mazeprint.frozen.shapes import ROUND_HEART, Stencil
from mazeprint.frozen.smooth.art import Art, plain

_SIDE = 1000  # pixels


def art_of_shape(recipe: Recipe) -> Art:
    stencil = ROUND_HEART if recipe.shape == "heart" else stencil_of(recipe, None)
    assert stencil, "a whole grid has no art"
    return _art(stencil)


@cache
def _art(stencil: Stencil) -> Art:
    longest = max(stencil.width, stencil.height)
    x, y = (
        np.arange(1 - pixels, pixels, 2) * longest // _SIDE
        for pixels in (_SIDE * stencil.width // longest, _SIDE * stencil.height // longest)
    )
    return plain(stencil.covers(*np.broadcast_arrays(x, y[:, None]))).cropped()
