"""The ground plan of a scene: plots that are taken out of a whole grid, for things to stand on.

The hero and the goal each have a corner. No two plots touch, so the cells that are left stay
connected. Both the square and the hex grid number their cells row by row.
"""

from math import isqrt
from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.chance import Purpose, draw, draws
from mazeprint.frozen.graph import neighbours
from mazeprint.frozen.grid import Grid
from mazeprint.frozen.openings import OUTWARD, Opening, TooSmallError
from mazeprint.frozen.recipe import Recipe
from mazeprint.frozen.weaving import passages_of

_SCENERY_PERCENT = 13  # of the cells beyond the fewest, which are all needed for roads
_FEWEST_CELLS = 40


class Plot(NamedTuple):
    """A square of cells."""

    col: int
    row: int
    side: int

    def cells(self, rim: int = 0) -> tuple[slice, slice]:
        """Its rows and columns, with so many more all round."""
        rows, cols = (slice(max(0, at - rim), at + self.side + rim) for at in (self.row, self.col))
        return rows, cols


class Plan(NamedTuple):
    grid: Grid  # without the plots
    entrance: Opening  # each is a gap in the side of a plot
    exit: Opening
    near_goal: Flags  # per cell


def end_plots(recipe: Recipe) -> tuple[Plot, Plot]:
    """The hero's is at one end of the entrance's side, and the goal's as far from it as can be."""
    side = max(2, min((isqrt(recipe.cells) + 7) // 5, recipe.cols // 2, recipe.rows // 2))
    hero = _corners_of(recipe.entrance)[draw(recipe.seed, Purpose.OPENING, 0) % 2]
    goal = max(_corners_of(recipe.exit), key=lambda corner: sum(map(int.__ne__, corner, hero)))
    one, other = (
        Plot((recipe.cols - side) * (x > 0), (recipe.rows - side) * (y > 0), side)
        for x, y in (hero, goal)
    )
    is_apart = max(abs(one.col - other.col), abs(one.row - other.row)) > side
    if not is_apart or min(recipe.cols, recipe.rows) < side + 2:
        raise TooSmallError("scene_too_small", "size", size=recipe.size)
    return one, other


def _corners_of(side: str) -> list[tuple[int, int]]:
    x, y = OUTWARD[side]
    return [(x or way, y or way) for way in (-1, 1)]


def plan_of(recipe: Recipe, whole: Grid) -> Plan:
    hero, goal = end_plots(recipe)
    ends = np.zeros((recipe.rows, recipe.cols), bool)
    ends[hero.cells()] = ends[goal.cells()] = True
    kept = ~with_scenery_plots(recipe, ends, hero.side).ravel()
    numbers, edges = _renumbering(whole, kept)

    def opening(side: str, plot: Plot, is_level: bool) -> Opening:
        inner, outer = _gate(plot, is_level, recipe)
        (edge,) = np.flatnonzero(np.isin(whole.pairs, (inner, outer)).all(axis=1))
        return Opening(side, int(numbers[outer]), int(edges.searchsorted(edge)))

    near_goal = np.zeros((recipe.rows, recipe.cols), bool)
    near_goal[goal.cells(rim=1)] = True
    entrance = opening(recipe.entrance, hero, is_level=True)  # so that the hero can face the road
    exit = opening(recipe.exit, goal, is_level=draw(recipe.seed, Purpose.OPENING, 1) % 2 == 1)
    return Plan(whole.only(kept), entrance, exit, near_goal.ravel()[kept])


def with_scenery_plots(recipe: Recipe, ends: Flags, end_side: int) -> Flags:
    """By row and column: the cells of the ends, and smaller plots wherever they fall clear."""
    taken = ends.copy()
    left = (recipe.cells - _FEWEST_CELLS) * _SCENERY_PERCENT // 100
    rolls = draws(recipe.seed, Purpose.PLOT, np.arange(recipe.cells // 2))
    for roll in rolls.tolist():
        side = (end_side + roll % 2) // 2
        row, col = divmod((roll >> 1) % recipe.cells, recipe.cols)
        plot = Plot(min(col, recipe.cols - side), min(row, recipe.rows - side), side)
        if side**2 <= left and not taken[plot.cells(rim=1)].any():
            taken[plot.cells()] = True
            left -= side**2
    return taken


def _gate(plot: Plot, is_level: bool, recipe: Recipe) -> tuple[int, int]:
    """A cell of a corner's plot and the next one outside it, half way along an inner side."""
    across, down = (plot.side - 1, (plot.side - 1) // 2)[:: 1 if is_level else -1]

    def cell(across: int, down: int) -> int:
        col = recipe.cols - 1 - across if plot.col else across
        return (recipe.rows - 1 - down if plot.row else down) * recipe.cols + col

    return cell(across, down), cell(across + is_level, down + (not is_level))


def pruned(plan: Plan, opened: Flags, tunnels: Ints) -> tuple[Grid, Flags, Ints, Opening, Opening]:
    """The carved plan without the dead ends that would mislead, or look like faults."""
    grid, ends = plan.grid, [plan.entrance.cell, plan.exit.cell]
    kept = without_stubs(passages_of(grid, opened, tunnels), tunnels, ends, plan.near_goal)
    numbers, edges = _renumbering(grid, kept)
    opened = opened & np.append(kept, True)[grid.pairs].all(axis=1)
    entrance, exit = (
        end._replace(cell=int(numbers[end.cell]), edge=int(edges.searchsorted(end.edge)))
        for end in (plan.entrance, plan.exit)
    )
    tunnels = np.column_stack([numbers[tunnels[:, :3]], edges.searchsorted(tunnels[:, 3])])
    return grid.only(kept), opened[edges], tunnels, entrance, exit


def without_stubs(passages: Ints, tunnels: Ints, ends: list[int], near_goal: Flags) -> Flags:
    """Which cells stay. A dead end goes if it is next to a fork, or near a goal."""
    near = neighbours(len(near_goal), passages)
    ways = np.diff(near.first)
    ways[ends] += 1
    kept, bridges = ways > 0, set(tunnels[:, 2].tolist())
    tunnel_ends = set(tunnels[:, :2].ravel().tolist())
    tips = np.flatnonzero(ways == 1).tolist()
    for tip in tips:
        (behind,) = (near.cell[way] for way in near.slots(tip) if kept[near.cell[way]])
        is_needed = behind in bridges or tip in tunnel_ends  # a bridge has roads on all its sides
        if (ways[behind] > 2 or near_goal[tip]) and not is_needed:
            kept[tip] = False
            ways[behind] -= 1
            tips += [behind] if ways[behind] == 1 else []
    return kept


def _renumbering(grid: Grid, kept: Flags) -> tuple[Ints, Ints]:
    """For `grid.only(kept)`: each old cell's new number, and each new edge's old one."""
    return np.cumsum(kept) - 1, np.flatnonzero(np.append(kept, False)[grid.pairs].any(axis=1))
