"""From a recipe to its maze."""

from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.algorithms import ALGORITHMS
from mazeprint.frozen.arrays import Flags
from mazeprint.frozen.cutting import cut
from mazeprint.frozen.grid import Grid
from mazeprint.frozen.ids import EDITIONS
from mazeprint.frozen.loops import open_loops
from mazeprint.frozen.openings import Opening, choose_openings, room_door, with_room
from mazeprint.frozen.recipe import TEXT, Recipe
from mazeprint.frozen.shapes import LYING_HEXAGON, SHAPES, Stencil
from mazeprint.frozen.tilings import TILINGS

if TYPE_CHECKING:
    from mazeprint.frozen.smooth.art import Art
    from mazeprint.frozen.smooth.clipping import Clipping

_WORTH_KEEPING = 10_000  # cells; levels and books ask for the same small grids again and again


class Carving(NamedTuple):
    recipe: Recipe  # with its fingerprint, if it has a text or picture shape
    grid: Grid
    open: Flags  # per edge: a passage, or a gap in the outer wall
    entrance: Opening
    exit: Opening
    clipping: "Clipping | None"  # of a smooth outline


def build(recipe: Recipe, own_shape: Stencil | None = None) -> Carving:
    """A whole grid or a stepped shape. `own_shape` is the recipe's text or picture, if any."""
    grid = grid_of(recipe, own_shape)
    recipe = _fingerprinted(recipe, grid)
    ends = choose_openings(grid, recipe.entrance, recipe.exit, recipe.seed)
    return Carving(recipe, grid, _carved(recipe, grid, *ends), *ends, None)


def build_smooth(recipe: Recipe, art: "Art") -> Carving:
    from mazeprint.frozen.smooth.ends import choose_gates

    clipping = clipping_of(recipe, art)
    grid, recipe = clipping.grid, _fingerprinted(recipe, clipping.grid)
    ends = choose_gates(clipping, recipe.entrance, recipe.exit, recipe.seed)
    return Carving(recipe, grid, _carved(recipe, grid, *ends), *ends, clipping)


def clipping_of(recipe: Recipe, art: "Art") -> "Clipping":
    from mazeprint.frozen.smooth.clipping import clip  # late, because SciPy is slow to import

    recipe.check()
    return clip(art, recipe.grid, recipe.cols, recipe.rows, recipe.has_room)


def _carved(recipe: Recipe, grid: Grid, entrance: Opening, exit: Opening) -> Flags:
    passages = ALGORITHMS[recipe.algorithm](grid, recipe.seed)
    doors = [entrance.edge, exit.edge]
    if grid.has_room:
        doors.append(room_door(grid, recipe.seed))
    if recipe.loops:
        spared = [cell for cell in grid.pairs[doors].ravel().tolist() if cell >= 0]
        passages = open_loops(grid, passages, spared, recipe.loops, recipe.seed)
    opened = np.zeros(len(grid.pairs), bool)
    opened[grid.inner] = passages
    opened[doors] = True
    return opened


def stencil_of(recipe: Recipe, own_shape: Stencil | None) -> Stencil | None:
    """What is cut from the recipe's grid, if anything."""
    if recipe.grid == "circle":
        return None
    if (recipe.grid, recipe.shape) == ("triangle", "hexagon"):
        return LYING_HEXAGON
    return SHAPES.get(recipe.shape, own_shape)


def grid_of(recipe: Recipe, own_shape: Stencil | None) -> Grid:
    recipe.check()
    make = _grid if recipe.cells <= _WORTH_KEEPING else _grid.__wrapped__
    return make(
        recipe.grid, recipe.cols, recipe.rows, stencil_of(recipe, own_shape), recipe.has_room
    )


@lru_cache(maxsize=16)
def _grid(tiling: str, cols: int, rows: int, stencil: Stencil | None, has_room: bool) -> Grid:
    grid = TILINGS[tiling].grid(cols, rows)
    if stencil:
        grid = cut(grid, stencil)
    return with_room(grid) if has_room and not grid.has_room else grid


def _fingerprinted(recipe: Recipe, grid: Grid) -> Recipe:
    if recipe.shape in SHAPES:
        return recipe
    digest = sha256(grid.sites.astype("<i4").tobytes()).digest()
    fingerprint = int.from_bytes(digest[:4]) % EDITIONS[recipe.edition].fingerprints
    if recipe.fingerprint not in (None, fingerprint):
        same = "text, with the same capitals" if recipe.shape == TEXT else "picture"
        raise InputError(
            f"this is not the shape that the ID was made from; give the very same {same}",
            f"shape_{recipe.shape}",
        )
    return replace(recipe, fingerprint=fingerprint)
