"""Checks that a traced maze is really a maze, and that none of its walls has been lost.

A lost wall makes a loop. So if the floor has no loops and the ends are right, its one route must be
the true one.
"""

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.solving.pictured.floor_plan import MIN_CLEARANCE, FloorPlan
from mazeprint.solving.pictured.imaging import (
    components_touching,
    count_components,
    dilate,
    longer_components,
    ridge,
    sample_points,
)

_SHORTEST_ROUTE, _LABYRINTH = 8, 80  # corridor radii; a route of the second length needs no forks
_MOST_CRACKS = 3
_STREAK_ANGLES = 720
_SAMPLE = 20_000  # points of wall, which rule out most angles
_MOST_POCKETS = 0.05  # of the floor; a shape has some between its limbs


def is_maze_like(plan: FloorPlan, floor: Flags) -> bool:
    """Whether this floor is mostly corridors, and is a large share of all the floor."""
    middles = ridge(plan.clearance * plan.radii) & (plan.floors > 0)
    own = plan.clearance[middles & floor]
    is_corridor = (own > 0.55) & (own < 2.1)
    return bool(
        np.count_nonzero(is_corridor) > max(0.6 * len(own), 15 * plan.radius)
        and len(own) > 0.3 * np.count_nonzero(middles)
    )


def is_nontrivial(plan: FloorPlan, floor: Flags, length: float) -> bool:
    """Whether the floor has forks off a route of this length, or the route is very long."""
    corridors = np.count_nonzero(floor) / (2 * (1 - MIN_CLEARANCE) * plan.radius)
    has_forks = corridors > 1.25 * length and length > _SHORTEST_ROUTE * plan.radius
    return bool(has_forks or length > _LABYRINTH * plan.radius)


def has_loops(plan: FloorPlan, floor: Flags) -> bool:
    """Whether the floor has a loop. A free-standing wall counts, even with no way round it."""
    walls = plan.walls
    free = walls & ~components_touching(walls, dilate(plan.outside, 2))
    return bool(ndimage.label(~floor)[1] > 1 or longer_components(free, 3 * plan.radius).any())


def has_pockets(plan: FloorPlan, floor: Flags) -> bool:
    """Whether other corridors lie open to the outside, as where a part of the maze is lost."""
    others = components_touching((plan.floors > 0) & ~floor, dilate(plan.outside, 1))
    return bool(others.sum() > max(_MOST_POCKETS * floor.sum(), 16 * plan.radius**2))


def walls_continue(plan: FloorPlan, lines: Flags) -> bool:
    """Whether these lines continue the walls into what was taken for the outside."""
    joined = components_touching(plan.crop.cut(lines) | plan.long_walls, plan.long_walls)
    beyond = joined & ~dilate(plan.long_walls | ~plan.outside, int(1.2 * plan.radius))
    return bool(np.count_nonzero(beyond) > plan.radius * max(1, plan.crop.stroke))


def has_cracks(plan: FloorPlan) -> bool:
    walls = longer_components(plan.walls, 1.4 * plan.radius)  # and no letters
    sealed = components_touching(plan.sealed, walls)  # in which each crack joins two pieces
    return count_components(walls) - count_components(sealed) > _MOST_CRACKS


def has_streak(plan: FloorPlan, floor: Flags) -> bool:
    """Whether a straight line passes between the walls from side to side, and touches none."""
    crop = plan.crop  # in whose unreduced pixels a thin streak still shows
    ink = np.argwhere((crop.components.labels > 0) | crop.solid).astype(np.float32)
    walls = components_touching(plan.walls, dilate(floor, int(plan.radius)))
    points = ink[sample_points(crop.from_picture(ink), walls)]
    if not len(points):
        return False
    sample = points[np.random.default_rng(0).integers(len(points), size=_SAMPLE)]
    angles = np.linspace(0, np.pi, _STREAK_ANGLES, endpoint=False)
    return any(
        _has_blank_band(sample, angle) and _has_blank_band(points, angle) for angle in angles
    )


def _has_blank_band(points: Floats, angle: float) -> bool:
    """Whether a blank band at this angle splits the points in two."""
    across = points @ np.array([np.cos(angle), np.sin(angle)], np.float32)
    counts = np.bincount((across - across.min()).astype(int))
    is_blank = counts[1:] + counts[:-1] == 0  # for two pixels running
    share_before = counts.cumsum()[1:] / len(points)
    return bool((is_blank & (share_before > 0.02) & (share_before < 0.98)).any())
