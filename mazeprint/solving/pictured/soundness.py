"""Whether a maze is plainly whole.

A lost wall makes a loop. So where the floor has none, its one route must be the true one, and
only a floor with loops needs to be searched for damage.
"""

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags
from mazeprint.solving.pictured.floor_plan import BERTH, FloorPlan
from mazeprint.solving.pictured.pixels import count_pieces, pieces_touching, ridge

_MOST_CRACKS = 3
_STREAK_ANGLES = 720
_MOST_POINTS = 30_000


def is_maze_like(plan: FloorPlan, floor: Flags) -> bool:
    """Whether the floor is mostly corridors, and is most of what can be reached from outside."""
    middles = ridge(plan.clearance * plan.radii) & (plan.floors > 0)
    own = plan.clearance[middles & floor]
    is_corridor = (own > 0.55) & (own < 1.7)
    open_floors = pieces_touching(plan.floors > 0, ndimage.maximum_filter(plan.outside, 3)) | floor
    return bool(
        np.count_nonzero(is_corridor) > max(0.6 * len(own), 14 * plan.radius)
        and len(own) > 0.65 * np.count_nonzero(middles & open_floors)
        and len(own) > 0.3 * np.count_nonzero(middles)
    )


def has_loops(floor: Flags) -> bool:
    return bool(ndimage.label(~floor)[1] > 1)


def damage(plan: FloorPlan) -> str | None:
    """In words, a sign that walls were lost."""
    walls = plan.frame | plan.loose
    if _has_streak(walls):
        return "a blank streak crosses the maze, and may have wiped out walls"
    sealed = plan.clearance <= np.maximum(BERTH, 1.01 / plan.radii)
    if count_pieces(walls) - count_pieces(sealed) > _MOST_CRACKS:
        return "the maze's walls are broken in several places, and some may be lost"
    return None


def _has_streak(walls: Flags) -> bool:
    """Whether a straight line passes between the walls from side to side, and touches none."""
    edge = np.argwhere(walls & ~ndimage.minimum_filter(walls, 3)).astype(np.float32)
    points = np.random.default_rng(0).permutation(edge)[:_MOST_POINTS]
    for angle in np.linspace(0, np.pi, _STREAK_ANGLES, endpoint=False):
        across = points @ np.array([np.cos(angle), np.sin(angle)], np.float32)
        counts = np.bincount((across - across.min()).astype(int))
        before = counts.cumsum() / len(points)
        if ((counts[1:] + counts[:-1] == 0) & (before[1:] > 0.03) & (before[1:] < 0.97)).any():
            return True
    return False
