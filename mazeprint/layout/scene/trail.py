"""A panorama's maze: roads that wind away from a large hero, and narrow with the distance.

It has no ID and is no puzzle of a book, so it is carved here, in whatever ground is free.
Points are complex numbers: a cell's column, and its row from the far end.
"""

import math
from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mazeprint.boxes import Box
from mazeprint.engine.points import Points, as_points
from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.layout import paths
from mazeprint.layout.items import Path
from mazeprint.layout.scene.roads import MARKINGS, along, as_xy, winding

Tree = dict[complex, complex]  # from each cell to the one before it

_NEARER = 1.4  # how much larger the nearest row is than the furthest
_SQUASH = 0.9  # a cell's height, for its width
_ROAD, _SWAY = 0.58, 0.6  # its width in cells, and how much of a scene's winding it has
_TRIES = 60
_STEPS = (1, -1, 1j, -1j)
_CLOSELY = np.linspace(0, 1, 11)


class Trail(NamedTuple):
    area: BaseGeometry
    markings: Path | None
    arrow: Path
    width: float  # of the nearest road


class _View(NamedTuple):
    origin: complex  # on the page: the furthest cell, which is below the goal
    cell: float  # its width
    growth: float  # from row to row, as a logarithm
    seed: int

    def place(self, points: Points) -> Points:
        points = points + _SWAY * (winding(self.seed)(points) - points)
        scale = np.exp(self.growth * points.imag)
        down = _SQUASH * (scale - 1) / self.growth
        return np.asarray(self.origin + self.cell * (points.real * scale + 1j * down))


def trail(
    field: Box,
    rows: int,
    ends: tuple[complex, complex],
    taken: BaseGeometry,
    marking: str,
    seed: int,
) -> Trail:
    """From the hero's feet on the field's bottom to the goal's, which are just beyond its top."""
    hero, goal = ends
    nearer = min(
        _NEARER, 1 + 0.7 * field.height / field.width
    )  # or a wide field's sides would lean
    growth, random = math.log(nearer) / (rows - 1), Random(seed)
    cell = field.height * growth / (_SQUASH * (nearer - 1))
    view = _View(complex(goal.real, field.top), cell, growth, seed)
    feet = complex((hero.real - goal.real) / (cell * nearer), rows - 1)
    back = math.copysign(1, feet.real)

    cells = _free_cells(view, field, rows, taken)
    nearest = (one for one in cells if one.imag == rows - 1 and back * (feet - one).real > 0)
    start = max(nearest, key=lambda one: back * one.real)
    first = start - back
    cells.remove(start)  # it has the arrow, and no fork
    trees = (_pruned(_carved(cells, first, start, random)) for _ in range(_TRIES))
    tree = max(trees, key=_interest) | {start: start + back, -1j: 0}

    curves, is_fork = _curves(tree)
    lead = np.asarray(np.linspace(start + back / 2, feet, 12), complex)
    lines = [shapely.LineString(as_xy(line)) for line in (*along(curves, _CLOSELY), lead)]
    flat = shapely.union_all(shapely.buffer(lines, _ROAD / 2, quad_segs=6))
    flat = flat.buffer(0.06, quad_segs=4).buffer(-0.06, quad_segs=4).segmentize(0.15)

    def placed(points: Floats) -> Floats:
        return as_xy(view.place(as_points(points)))

    is_marked = abs(curves.mean(axis=1)[:, None] - (start, -1j)).min(axis=1) > 0.4
    marks = MARKINGS[marking](curves[is_marked], is_fork[is_marked], random)
    tail, tip = view.place(start + back * np.array([0.35, -0.5]))
    return Trail(
        shapely.transform(flat, placed),
        paths.lines(list(as_xy(view.place(marks)))),
        paths.arrow(tail, tip - tail),
        _ROAD * cell * nearer,
    )


def _free_cells(view: _View, field: Box, rows: int, taken: BaseGeometry) -> set[complex]:
    reach = math.ceil(field.width / view.cell)
    cells = (np.arange(-reach, reach + 1) + 1j * np.arange(rows)[:, None]).ravel()
    at, half = view.place(cells), view.cell * np.exp(view.growth * cells.imag) / 2
    is_inside = (at.real - 0.6 * half > field.left) & (at.real + 0.6 * half < field.right)
    is_clear = shapely.distance(shapely.points(as_xy(at)), taken) > 0.9 * half
    return {0j, *cells[is_inside & is_clear].tolist()}


def _carved(cells: set[complex], first: complex, before: complex, random: Random) -> Tree:
    """Mostly a backtracker, which now and then goes on from an older cell, for more forks."""
    tree, growing = {first: before}, [first]
    while growing:
        cell = growing[-1] if random.random() < 0.88 else random.choice(growing)
        if ways := [cell + s for s in _STEPS if cell + s in cells and cell + s not in tree]:
            tree[way := random.choice(ways)] = cell
            growing.append(way)
        else:
            growing.remove(cell)
    return tree


def _pruned(tree: Tree) -> Tree:
    """Without the dead ends of one cell, which would look like faults."""
    parents = list(tree.values())
    return {
        cell: before
        for cell, before in tree.items()
        if cell == 0 or cell in parents or parents.count(before) + (before == 0) == 1
    }


def _interest(tree: Tree) -> float:
    """A full field, and a long route with many wrong turnings."""
    route, parents = list(_back_from_goal(tree)), list(tree.values())
    forks = sum(parents.count(cell) > 1 for cell in route)
    turns = sum(a - b != b - c for a, b, c in zip(route, route[1:], route[2:], strict=False))
    is_good = bool(route) and 0 not in parents  # it reaches the goal, and no other road seems to
    return 100 * is_good + len(tree) + min(len(route), len(tree) / 2) / 2 + 2 * forks + turns / 3


def _back_from_goal(tree: Tree) -> Iterator[complex]:
    cell = 0j
    while cell in tree:
        yield cell
        cell = tree[cell]


def _curves(tree: Tree) -> tuple[Points, Flags]:
    """A cubic for each way through each cell, and whether that cell is a fork."""
    curves, forks = [], []
    for cell, before in tree.items():
        onward = [(cell + to) / 2 for to, behind in tree.items() if behind == cell]
        sides = [(cell + before) / 2, *(onward or [cell + (cell - before) / 10])]
        for one, other in combinations(sides, 2):
            curves.append((one, one + 0.55 * (cell - one), other + 0.55 * (cell - other), other))
            forks.append(len(sides) > 2)
    return np.array(curves), np.array(forks)
