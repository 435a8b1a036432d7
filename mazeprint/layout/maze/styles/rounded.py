"""Walls with no sharp corner: two that meet bend, and where more meet the angles are filled.

An arm is one end of a wall, seen from the corner where it stands.
"""

import math
from dataclasses import replace

import numpy as np

from mazeprint.engine.maze import CarvedMaze
from mazeprint.engine.segments import corners_of, merged, segments_of
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.frozen.grid import OUTSIDE, Lattice
from mazeprint.layout import paths
from mazeprint.layout.items import Path
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.maze.styles import walls

_BEND, _FILLET = 0.46, 0.26  # how far from a corner each begins, in cell widths
_WIDEST_ANGLE = math.radians(160)  # a wider one is as good as straight
_PLANE = Lattice((1, 1))


class _Arms:
    """Wall n has the arms 2n and 2n + 1."""

    def __init__(self, lattice: Lattice, segments: Floats) -> None:
        self._lattice = lattice
        self._roots = segments.reshape(-1, 2)
        other_roots = segments[:, [2, 3, 0, 1]].reshape(-1, 2)
        self._spans = other_roots - self._roots
        self.roots = lattice.place(self._roots)
        self.corner = corners_of(self.roots.reshape(-1, 4)).ravel()
        self.company = np.bincount(self.corner)[self.corner]  # the arms at its corner, with itself
        # From a short step, because a wall may be an arc.
        dx, dy = 1000 * (lattice.place(self._roots + self._spans / 1000) - self.roots).T
        self._lengths, self._angles = np.hypot(dx, dy), np.arctan2(dy, dx)

    def wedges(self) -> Ints:
        """The pairs of arms that are next to each other at a corner, and not in line."""
        order = np.lexsort((self._angles, self.corner))
        is_last = np.diff(self.corner[order], append=-1) != 0
        # Round each corner, the last arm is followed by the first.
        following = np.arange(len(order)) + np.where(is_last, 1 - self.company[order], 1)
        pairs = np.column_stack([order, order[following]])
        angle = np.diff(self._angles[pairs]).ravel() % math.tau
        return np.asarray(pairs[(angle > 0) & (angle < _WIDEST_ANGLE)])

    def along(self, distances: Floats | float) -> Floats:
        """On the lattice: the point that far out on each arm, or half way if that is nearer."""
        shares = np.minimum(distances / np.maximum(self._lengths, 1e-9), 0.5)
        return np.asarray(self._roots + self._spans * shares[:, None])

    def curves(self, wedges: Ints, tips: Floats) -> Floats:
        one, other = self._lattice.place(tips[wedges.T])
        return np.stack([one, self.roots[wedges[:, 0]], other], axis=1)


def figure(maze: CarvedMaze) -> Figure:
    if maze.clipping:
        lattice, segments = _PLANE, segments_of(maze.tracing.walls)
        on_rim = np.zeros(len(segments), bool)
    else:
        lattice, segments = maze.grid.lattice, maze.grid.segments[~maze.open].astype(float)
        on_rim = maze.grid.pairs[~maze.open, 1] == OUTSIDE
    if not len(segments):
        return walls.without_walls(maze)
    arms = _Arms(lattice, segments)
    wedges = arms.wedges()
    is_bend = arms.company[wedges[:, 0]] == 2
    bends, cuts = wedges[is_bend], np.zeros(len(arms.roots))
    cuts[bends] = _free_length(arms, maze.tracing.floor)[bends] if maze.clipping else _BEND
    tips = arms.along(cuts)

    def lines(some: Flags) -> Path:
        straight = walls.path_of(lattice, merged(tips.reshape(-1, 4)[some]))
        bent = arms.curves(bends[some[bends // 2].all(axis=1)], tips)
        return paths.joined(straight, paths.curves(bent))

    fillets = arms.curves(wedges[~is_bend], arms.along(_FILLET))
    return replace(
        walls.without_walls(maze),
        walls=lines(np.ones(len(segments), bool)),
        rim=lines(on_rim) if on_rim.any() else None,
        fillets=_filled(fillets) if len(fillets) else None,
    )


def _free_length(arms: _Arms, shore: list[Floats]) -> Floats:
    """In a smooth shape, a corner must not bend away from the shore or from another wall's end."""
    import shapely

    from mazeprint.engine.areas import geometries_of

    tips = shapely.points(arms.roots[arms.company == 1])
    others = shapely.STRtree([*tips, *geometries_of(segments_of(shore))])
    _, distances = others.query_nearest(
        shapely.points(arms.roots), return_distance=True, all_matches=False
    )
    return np.asarray(distances.clip(max=_BEND))


def _filled(curves: Floats) -> Path:
    """The areas between the curves and the corners that they cut."""
    points = np.hstack([paths.as_cubics(curves), curves[:, [1, 0]]])
    return Path("MC  LZ" * len(curves), points.reshape(-1, 2))
