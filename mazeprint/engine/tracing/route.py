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


def eased(route_line: Floats, walls: list[Floats], corridor: float) -> Floats:
    """The first two points and the last two stay, so that it leaves as the arrows point."""
    obstacles = shapely.STRtree(geometries_of(segments_of(walls)))

    def clearance(*points: Floats) -> Floats:
        lines = shapely.linestrings(np.stack(points, axis=1))
        _, distances = obstacles.query_nearest(lines, return_distance=True, all_matches=False)
        return np.asarray(distances / corridor)

    route_line = route_line.copy()
    for turn in range(6):
        # Every second point at a time, so that its neighbours stand still for it.
        own = np.arange(2 + turn % 2, len(route_line) - 2, 2)
        if not len(own):
            continue
        before, here, after = route_line[own - 1], route_line[own], route_line[own + 1]
        if (tight := clearance(before, here, after) < _STRAIGHT_PAST).any():
            tried = here[tight] + _MOVES[:, None] * _NUDGE * corridor
            clearances = np.array(
                [clearance(before[tight], moved, after[tight]) for moved in tried]
            )
            clearances[0] += _NUDGE / 4  # a point does not move for a trifle
            best = clearances.clip(max=_AMPLE).argmax(axis=0)
            route_line[own[tight]] = tried[best, np.arange(len(best))]
        is_needless = clearance(before, after) > _STRAIGHT_PAST
        route_line = np.delete(route_line, own[is_needless], axis=0)
    return route_line
