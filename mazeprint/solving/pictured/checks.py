"""Whether a maze is plainly whole.

A lost wall makes a loop. So where the floor has none, its one route must be the true one, as long
as its ends are.
"""

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.solving.pictured.floor_plan import BERTH, FloorPlan
from mazeprint.solving.pictured.imaging import (
    count_pieces,
    grown,
    lie_on,
    longer_pieces,
    pieces_touching,
    ridge,
)

_SHORTEST_ROUTE, _LABYRINTH = 8, 80  # corridor radii; a route of the second length needs no forks
_MOST_CRACKS = 3
_STREAK_ANGLES = 720
_SAMPLE = 20_000  # points of wall, which rule out most angles
_MOST_POCKETS = 0.05  # of the floor; a shape has some between its limbs


def is_maze_like(plan: FloorPlan, floor: Flags) -> bool:
    """Whether the floor is mostly corridors, and is much of the floor that there is."""
    middles = ridge(plan.clearance * plan.radii) & (plan.floors > 0)
    own = plan.clearance[middles & floor]
    is_corridor = (own > 0.55) & (own < 2.1)
    return bool(
        np.count_nonzero(is_corridor) > max(0.6 * len(own), 15 * plan.radius)
        and len(own) > 0.3 * np.count_nonzero(middles)
    )


def leads_astray(plan: FloorPlan, floor: Flags, length: float) -> bool:
    """Whether the floor has much besides a route of this length. A ring or a groove has not."""
    corridors = np.count_nonzero(floor) / (2 * (1 - BERTH) * plan.radius)
    has_forks = corridors > 1.25 * length and length > _SHORTEST_ROUTE * plan.radius
    return bool(has_forks or length > _LABYRINTH * plan.radius)


def has_loops(plan: FloorPlan, floor: Flags) -> bool:
    """A wall that stands free counts as one, even if the way round it is too narrow to pass."""
    walls = plan.walls
    free = walls & ~pieces_touching(walls, grown(plan.outside, 2))
    return bool(ndimage.label(~floor)[1] > 1 or longer_pieces(free, 3 * plan.radius).any())


def has_pockets(plan: FloorPlan, floor: Flags) -> bool:
    """Whether other corridors lie open to the outside, as where a part of the maze is lost."""
    others = pieces_touching((plan.floors > 0) & ~floor, grown(plan.outside, 1))
    return bool(others.sum() > max(_MOST_POCKETS * floor.sum(), 16 * plan.radius**2))


def goes_on(plan: FloorPlan, lines: Flags) -> bool:
    """Whether these lines of the picture carry the walls on into what was taken for the outside."""
    joined = pieces_touching(plan.cutting.cut(lines) | plan.long_walls, plan.long_walls)
    beyond = joined & ~grown(plan.long_walls | ~plan.outside, int(1.2 * plan.radius))
    return bool(np.count_nonzero(beyond) > plan.radius * max(1, plan.cutting.stroke))


def has_cracks(plan: FloorPlan) -> bool:
    walls = longer_pieces(plan.walls, 1.4 * plan.radius)  # and no letters
    sealed = pieces_touching(plan.sealed, walls)  # in which each crack joins two pieces
    return count_pieces(walls) - count_pieces(sealed) > _MOST_CRACKS


def has_streak(plan: FloorPlan, floor: Flags) -> bool:
    """Whether a straight line passes between the walls from side to side, and touches none."""
    cutting = plan.cutting  # in whose unreduced pixels a thin streak still shows
    ink = np.argwhere((cutting.pieces.labels > 0) | cutting.solid).astype(np.float32)
    walls = pieces_touching(plan.walls, grown(floor, int(plan.radius)))
    points = ink[lie_on(cutting.from_picture(ink), walls)]
    if not len(points):
        return False
    sample = points[np.random.default_rng(0).integers(len(points), size=_SAMPLE)]
    angles = np.linspace(0, np.pi, _STREAK_ANGLES, endpoint=False)
    return any(_is_parted(sample, angle) and _is_parted(points, angle) for angle in angles)


def _is_parted(points: Floats, angle: float) -> bool:
    across = points @ np.array([np.cos(angle), np.sin(angle)], np.float32)
    counts = np.bincount((across - across.min()).astype(int))
    is_blank = counts[1:] + counts[:-1] == 0  # for two pixels running
    share_before = counts.cumsum()[1:] / len(points)
    return bool((is_blank & (share_before > 0.02) & (share_before < 0.98)).any())
