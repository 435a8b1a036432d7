"""The puzzle of a recipe: a route that fills a picture, among dead ends that wind just as it does.

Okamoto and Uehara, "How to make a picturesque maze", join blocks of 2x2 cells into one route. Here
the blocks are stirred first, which fits the edge by single cells and leaves no pattern to be seen.
"""

from dataclasses import replace

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.build import Carving, NoPuzzleError, build, checked, grid_of
from mazeprint.frozen.chance import Purpose, draws
from mazeprint.frozen.graph import breadth_first, way_to_root
from mazeprint.frozen.grid import Grid
from mazeprint.frozen.openings import OUTWARD, Opening, touching_cells
from mazeprint.frozen.recipe import Recipe
from mazeprint.frozen.shapes import SAMPLES, Stencil, coverage
from mazeprint.puzzles.reveal.frozen.loops import Loops

_SWEEPS, _LOCAL_SWEEPS, _ROUNDS = 40, 3, 10
_EDGE = 12  # of a cell's samples: with more in the picture than this, it is worth shading
_DEEPEST = 6  # cells: so far in, worth still grows, which drives any hole out to the edge
_CELLS_TO_A_FORK = 22  # of the ground
_FORKS_APART = 3  # cells
_AS_KEY = (1, 2**16)


def hidden(recipe: Recipe, picture: Stencil) -> Carving:
    if (
        recipe.grid != "square"
        or recipe.shape == "rectangle"
        or recipe.has_room
        or recipe.is_smooth
        or recipe.weave
        or recipe.scene
    ):
        raise NoPuzzleError
    # The maze in the picture's own cells gives the ends, and the fingerprint of a user's shape.
    cut = build(recipe, picture)
    recipe = cut.recipe
    grid = grid_of(replace(recipe, shape="rectangle"), None)
    entrance, exit = (_on_the_frame(end, cut.grid, grid) for end in (cut.entrance, cut.exit))

    loops = Loops(grid, _first_way(cut, grid, entrance, exit), recipe.seed)
    route = _fill_picture(loops, grid, coverage(grid, picture), entrance.cell)
    loops.opened &= np.append(route, True)[grid.pairs].all(axis=1)
    loops.stir(np.ones(len(grid), int), _SWEEPS, ~route)
    loops.join(~route)
    loops.opened[grid.inner] = _with_dead_ends(loops.opened[grid.inner], grid, route, recipe.seed)
    return checked(Carving(recipe, grid, loops.opened, cut.tunnels, entrance, exit, None))


def _on_the_frame(end: Opening, cut: Grid, grid: Grid) -> Opening:
    """The gap that lies straight out from one in the picture's edge."""
    doors, outward = _doors(grid)[grid.border], OUTWARD[end.side]
    offsets = doors - cut.sites[end.cell]
    (edge,) = grid.border[(np.sign(offsets) == outward).all(axis=1)]
    return Opening(end.side, int(grid.pairs[edge, 0]), int(edge))


def _first_way(cut: Carving, grid: Grid, entrance: Opening, exit: Opening) -> Flags:
    """The edges of a shortest way through the picture, and on from its ends to the frame."""
    _, parent = breadth_first(len(cut.grid), cut.grid.pairs[cut.grid.inner], cut.exit.cell)
    doors = _doors(grid)
    sites = cut.grid.sites[way_to_root(cut.entrance.cell, parent)]
    passed = np.isin(doors @ _AS_KEY, (sites[:-1] + sites[1:]) // 2 @ _AS_KEY)
    for stem in ([sites[0], doors[entrance.edge]], [sites[-1], doors[exit.edge]]):
        passed |= ((doors >= np.min(stem, axis=0)) & (doors <= np.max(stem, axis=0))).all(axis=1)
    return passed


def _doors(grid: Grid) -> Ints:
    """The middle of each edge."""
    return (grid.segments[:, :2] + grid.segments[:, 2:]) // 2


def _fill_picture(loops: Loops, grid: Grid, covered: Ints, start: int) -> Flags:
    """Which cells are on the route. A loop that cannot be joined to it is left out."""
    worth, inner = 2 * (covered - _EDGE) - 1, covered == len(SAMPLES)
    for _ in range(_DEEPEST):
        worth += (inner := ~touching_cells(grid, ~inner))
    everywhere = np.ones(len(grid), bool)
    loops.stir(worth, _SWEEPS, everywhere)
    for turn in range(_ROUNDS):
        loops.join(everywhere)
        parts = loops.parts
        strays = (route := parts == parts[start]) != loops.covered
        if not strays.any() or turn == _ROUNDS - 1:
            break
        loops.stir(worth, _LOCAL_SWEEPS, touching_cells(grid, touching_cells(grid, strays)))
    return np.asarray(route)


def _with_dead_ends(on_loop: Flags, grid: Grid, route: Flags, seed: int) -> Flags:
    """Per inner edge. From each fork, a dead end follows its loop of the ground to the next."""
    near, route_cells = grid.neighbours, route[grid.pairs[grid.inner]].sum(axis=1)
    rolls = draws(seed, Purpose.DOOR, grid.inner)
    by_chance = rolls.argsort(kind="stable")
    forks = _forks(by_chance[route_cells[by_chance] == 1], grid, route)
    kept, taken = on_loop & (route_cells == 2), set(forks)
    for cell, edge in forks.items():
        kept[edge] = True
        while True:
            ways = (way for way in near.slots(cell) if on_loop[near.pair[way]])
            if (way := next((way for way in ways if near.cell[way] not in taken), None)) is None:
                break
            kept[near.pair[way]] = True
            taken.add(cell := near.cell[way])
    # What is left hangs from the ground if it can, as its loops run.
    return grid.open_in_order(np.lexsort((rolls, route_cells, ~on_loop, ~kept)))


def _forks(outline: Ints, grid: Grid, route: Flags) -> dict[int, int]:
    """Some of those inner edges, spread round the picture, each by its cell off the route."""
    forks, is_crowded = dict[int, int](), np.zeros(len(grid), bool)
    for edge, pair in zip(outline.tolist(), grid.pairs[grid.inner[outline]].tolist(), strict=True):
        (cell,) = (cell for cell in pair if not route[cell])
        if not is_crowded[cell] and _CELLS_TO_A_FORK * len(forks) < np.count_nonzero(~route):
            forks[cell] = edge
            is_crowded |= abs(grid.sites - grid.sites[cell]).sum(axis=1) <= 2 * _FORKS_APART
    return forks
