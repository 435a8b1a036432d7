"""The route through clipped cells: down the middle, without zigzags that no wall calls for."""

import numpy as np
import shapely

from mazeprint.engine.segments import segments_of
from mazeprint.engine.tracing.contours import geometries_of
from mazeprint.frozen.arrays import Floats

# In corridors.
_STRAIGHT_PAST = 0.37  # a little more than a short cut past a post would have
_AMPLE, _NUDGE = 0.42, 0.07
_MOVES = np.array(
    [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (0.7, 0.7), (-0.7, 0.7), (0.7, -0.7), (-0.7, -0.7)]
)


def eased(thread: Floats, walls: list[Floats], corridor: float) -> Floats:
    """The first two points and the last two stay, so that it leaves as the arrows point."""
    obstacles = shapely.STRtree(geometries_of(segments_of(walls)))

    def clearance(*points: Floats) -> Floats:
        lines = shapely.linestrings(np.stack(points, axis=1))
        _, distances = obstacles.query_nearest(lines, return_distance=True, all_matches=False)
        return np.asarray(distances / corridor)

    thread = thread.copy()
    for turn in range(6):
        # Every second point at a time, so that its neighbours stand still for it.
        own = np.arange(2 + turn % 2, len(thread) - 2, 2)
        if not len(own):
            continue
        before, here, after = thread[own - 1], thread[own], thread[own + 1]
        if (tight := clearance(before, here, after) < _STRAIGHT_PAST).any():
            tried = here[tight] + _MOVES[:, None] * _NUDGE * corridor
            clearances = np.array(
                [clearance(before[tight], moved, after[tight]) for moved in tried]
            )
            clearances[0] += _NUDGE / 4  # a point does not move for a trifle
            best = clearances.clip(max=_AMPLE).argmax(axis=0)
            thread[own[tight]] = tried[best, np.arange(len(best))]
        is_needless = clearance(before, after) > _STRAIGHT_PAST
        thread = np.delete(thread, own[is_needless], axis=0)
    return thread
