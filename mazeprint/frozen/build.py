"""From a recipe to its maze."""

from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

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

_WORTH_KEEPING = 10_000  # cells; levels and books ask for the same small grids again and again


class Carving(NamedTuple):
    recipe: Recipe  # with its fingerprint, if it has a text or picture shape
    grid: Grid
    open: Flags  # per edge: a passage, or a gap in the outer wall
    entrance: Opening
    exit: Opening


def build(recipe: Recipe, own_shape: Stencil | None = None) -> Carving:
    """`own_shape` is the text or picture, for a recipe with such a shape."""
    grid = grid_of(recipe, own_shape)
    if recipe.shape not in SHAPES:
        recipe = _fingerprinted(recipe, grid)
    entrance, exit = choose_openings(grid, recipe.entrance, recipe.exit, recipe.seed)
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
    return Carving(recipe, grid, opened, entrance, exit)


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
    digest = sha256(grid.sites.astype("<i4").tobytes()).digest()
    fingerprint = int.from_bytes(digest[:4]) % EDITIONS[recipe.edition].fingerprints
    if recipe.fingerprint not in (None, fingerprint):
        same = "text, with the same capitals" if recipe.shape == TEXT else "picture"
        raise InputError(
            f"this is not the shape that the ID was made from; give the very same {same}",
            f"shape_{recipe.shape}",
        )
    return replace(recipe, fingerprint=fingerprint)
