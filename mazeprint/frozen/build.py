"""From a recipe to its maze."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.algorithms import ALGORITHMS
from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.grid import Grid
from mazeprint.frozen.ids import EDITIONS
from mazeprint.frozen.loops import open_loops
from mazeprint.frozen.openings import Opening, choose_openings, room_door, with_room
from mazeprint.frozen.plots import plan_of, pruned
from mazeprint.frozen.recipe import CHECKS, TEXT, Recipe
from mazeprint.frozen.shapes import LYING_HEXAGON, SHAPES, Stencil, cut
from mazeprint.frozen.tilings import TILINGS
from mazeprint.frozen.weaving import Weave, passages_of, weave

if TYPE_CHECKING:
    from mazeprint.frozen.smooth.art import Art
    from mazeprint.frozen.smooth.clipping import Clipping

_MAX_CACHED_CELLS = 10_000  # cells; levels and books ask for the same small grids again and again
_WHOLE = (90, 130)  # percent of the usual area: a cell that a smooth outline has hardly changed


class Carving(NamedTuple):
    recipe: Recipe  # with its fingerprint and its check bits, if it has them
    grid: Grid
    open: Flags  # per edge: a passage, or a gap in the outer wall
    tunnels: Ints  # rows of two cells, the cell between them, and an edge that it passes under
    entrance: Opening
    exit: Opening
    clipping: "Clipping | None"  # of a smooth outline

    @property
    def passages(self) -> Ints:
        return passages_of(self.grid, self.open, self.tunnels)


class NoPuzzleError(InputError):
    """A kind of puzzle cannot be built in this maze. A search tries another seed."""

    def __init__(self, *_: object) -> None:
        super().__init__("id_check_failed", "id")  # since the puzzle of an ID was built once


def build(recipe: Recipe, own_shape: Stencil | None = None) -> Carving:
    """Carve a whole grid or a stepped shape. `own_shape` is the recipe's text or picture."""
    grid = grid_of(recipe, own_shape)
    return _scene(recipe, grid) if recipe.scene else _carving(recipe, grid, None)


def build_smooth(recipe: Recipe, art: "Art") -> Carving:
    clipping = clipping_of(recipe, art)
    return _carving(recipe, clipping.grid, clipping)


def clipping_of(recipe: Recipe, art: "Art") -> "Clipping":
    from mazeprint.frozen.smooth.clipping import clip  # late, because SciPy is slow to import

    recipe.check()
    return clip(art, recipe.grid, recipe.cols, recipe.rows, recipe.has_room)


def openings_of(recipe: Recipe, grid: Grid, clipping: "Clipping | None") -> tuple[Opening, Opening]:
    if not clipping:
        return choose_openings(grid, recipe.entrance, recipe.exit, recipe.opening_seed)
    from mazeprint.frozen.smooth.gates import choose_gates

    return choose_gates(clipping, recipe.entrance, recipe.exit, recipe.opening_seed)


def _carving(recipe: Recipe, grid: Grid, clipping: "Clipping | None") -> Carving:
    recipe, (entrance, exit) = _fingerprinted(recipe, grid), openings_of(recipe, grid, clipping)
    opened, tunnels = _carved(recipe, grid, entrance, exit)
    return _finished(Carving(recipe, grid, opened, tunnels, entrance, exit, clipping))


@lru_cache(maxsize=1)  # a search looks at a scene before it builds a puzzle in it
def _scene(recipe: Recipe, whole: Grid) -> Carving:
    plan = plan_of(recipe, whole)
    carved = _carved(recipe, plan.grid, plan.entrance, plan.exit)
    return _finished(Carving(recipe, *pruned(plan, *carved), None))


def _finished(carving: Carving) -> Carving:
    """Any other kind than the plain maze has more to add, and takes its check bits itself."""
    recipe = carving.recipe
    return checked(carving) if recipe.has_check_bits and not recipe.kind else carving


def checked(carving: Carving, added: Sequence[int] = ()) -> Carving:
    """With its check bits, so that an ID gives an error sooner than another maze.

    `added` is whatever its kind adds to the roads.
    """
    recipe, grid, opened, tunnels, *_ = carving
    numbers = np.r_[grid.segments[opened].ravel(), tunnels.ravel(), added].astype("<i4")
    check_bits = int.from_bytes(sha256(numbers.tobytes()).digest()[:4]) % CHECKS
    if recipe.check_bits not in (None, check_bits):
        raise InputError("id_check_failed", "id")
    return carving._replace(recipe=replace(recipe, check_bits=check_bits))


def _carved(recipe: Recipe, grid: Grid, entrance: Opening, exit: Opening) -> tuple[Flags, Ints]:
    """The open edges and the tunnels."""
    doors = [entrance.edge, exit.edge]
    if grid.has_room:
        doors.append(room_door(grid, recipe.opening_seed))
    carve = _perfect if len(grid) <= _MAX_CACHED_CELLS else _perfect.__wrapped__
    woven = carve(grid, recipe.algorithm, recipe.weave, recipe.seed)
    if recipe.loops:
        spared = [cell for cell in grid.pairs[doors].ravel().tolist() if cell >= 0]
        looped = open_loops(woven.links, woven.passages, spared, recipe.loops, recipe.seed)
        woven = woven._replace(passages=looped)
    opened = woven.open_edges(grid)
    opened[doors] = True
    return opened, woven.tunnels


@lru_cache(maxsize=16)
def _perfect(grid: Grid, algorithm: str, percent_woven: int, seed: int) -> Weave:
    return weave(grid, ALGORITHMS[algorithm](grid, seed), percent_woven, seed)


def whole_cells(carving: Carving) -> Flags:
    """Which cells have their usual size, and so have space for something to stand in."""
    grid, clipping = carving.grid, carving.clipping
    is_whole = np.arange(len(grid)) < grid.corridor_cells
    if not clipping:
        return is_whole
    areas = np.bincount(clipping.cell_at[clipping.cell_at >= 0], minlength=len(grid))
    percent = 100 * areas // np.sort(areas)[len(areas) // 2]
    return np.asarray(is_whole & (percent >= _WHOLE[0]) & (percent < _WHOLE[1]))


def stencil_of(recipe: Recipe, own_shape: Stencil | None) -> Stencil | None:
    """The shape that the recipe's grid is cut to, or None."""
    if recipe.grid == "circle":
        return None
    if (recipe.grid, recipe.shape) == ("triangle", "hexagon"):
        return LYING_HEXAGON
    return SHAPES.get(recipe.shape, own_shape)


def grid_of(recipe: Recipe, own_shape: Stencil | None) -> Grid:
    recipe.check()
    make = _grid if recipe.cells <= _MAX_CACHED_CELLS else _grid.__wrapped__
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
    if not recipe.needs_its_shape:
        return recipe
    digest = sha256(grid.sites.astype("<i4").tobytes()).digest()
    fingerprint = int.from_bytes(digest[:4]) % EDITIONS[recipe.edition].fingerprints
    if recipe.fingerprint not in (None, fingerprint):
        raise wrong_shape(recipe)
    return replace(recipe, fingerprint=fingerprint)


def wrong_shape(recipe: Recipe) -> InputError:
    if recipe.shape == TEXT:
        return InputError("shape_text_not_of_id", "shape_text")
    return InputError("shape_picture_not_of_id", "shape_file")
