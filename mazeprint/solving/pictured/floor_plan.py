"""A maze's walls, its floor and the outside."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Floats, Ints, bounding_box
from mazeprint.solving.pictured.cropping import Cutting
from mazeprint.solving.pictured.imaging import (
    EIGHT_WAYS,
    distance_to,
    grown,
    pieces_touching,
    plumpness,
    ridge,
)

# These are in corridor radii.
BERTH = 0.38  # how near a wall the route may come; a crack in a wall is narrower than this
DISCS = (1.75, 2.7)  # one so big rolls round the maze but not into it; the larger, past wide gaps
_DEEP = 3.6  # no arrow pokes in so far
_SPECK = 0.9  # what is shorter is no wall
_BLOT = 1.6  # a patch of colour with this radius hides walls

_MOST_WALL = 0.85  # of a maze's area


@dataclass(frozen=True, eq=False)
class FloorPlan:
    """In a cutting's pixels. Distances are in corridor radii, which shrink into a photograph."""

    cutting: Cutting
    radii: Floats  # per pixel: the radius of a corridor there, in pixels
    long_walls: Flags  # among them the outer one
    loose: Flags  # the walls that loops set free, and any drawing that stands among them
    specks: Flags  # too small to be in the way, though the route goes round them
    tokens: list[Floats]  # the centres of dots and letters that stand in a corridor
    outside: Flags
    away: Flags  # where the centre of the disc that sweeps the outside can be

    @property
    def radius(self) -> float:
        return self.cutting.radius

    @property
    def walls(self) -> Flags:
        return self.long_walls | self.loose

    @cached_property
    def clearance(self) -> Floats:
        distance = distance_to(self.walls)
        thickening = 0.5 * (1 - 1 / self.cutting.step)  # of the walls, when they were reduced
        return np.where(distance > 0, distance + thickening, 0) / self.radii

    @cached_property
    def sealed(self) -> Flags:
        """The walls, with their berth."""
        return np.asarray(self.clearance <= np.maximum(BERTH, 1.01 / self.radii))

    @cached_property
    def floors(self) -> Ints:
        """Numbered by size, from 1 for the largest. Slivers are 0, as walls are."""
        is_clear = ~self.sealed & ~self.outside
        labels, _ = ndimage.label(is_clear, EIGHT_WAYS)
        areas = np.bincount(labels.ravel())
        areas[0] = 0
        if areas.max() < 12 * self.radius**2:
            raise InputError("picture_no_maze")
        ranks = np.argsort(np.argsort(-areas)).astype(np.int32) + 1
        largest_sliver = min(areas.max() / 8, 3 * self.radius**2)
        return np.where(areas > largest_sliver, ranks, 0)[labels]

    @property
    def main_floor(self) -> Flags:
        return np.asarray(self.floors == 1)


def floor_plan(cutting: Cutting, colored: Flags, disc: float) -> FloorPlan:
    long_walls = cutting.drawn(cutting.long) | cutting.cut(cutting.solid)
    pen = cutting.cut(colored)
    long_walls |= _blots(pen, long_walls, cutting.radius)
    to_long_walls, loose = (
        distance_to(long_walls),
        cutting.drawn(cutting.longer_than(_SPECK)) & ~long_walls,
    )
    radii = _radii(to_long_walls, cutting.radius)
    to_long_walls /= radii
    away, depth = _rolled_round(to_long_walls, radii, disc)
    outside = depth <= disc + 1 / radii
    outside[[0, -1], :] = outside[:, [0, -1]] = True

    others = cutting.drawn(cutting.longer_than(0)) & ~long_walls
    # An arrow that pokes into a gap is no wall.
    deep = pieces_touching(loose, depth > disc + _DEEP)
    loose &= deep | ~pieces_touching(loose, outside)
    if np.count_nonzero(long_walls | loose) > _MOST_WALL * np.count_nonzero(~outside):
        raise InputError("picture_no_maze")  # a blot, a letter or a photograph
    standing, tokens = _tokens(loose, to_long_walls)
    specks = others & ~loose & ~pieces_touching(others, outside | grown(pen, 1))
    return FloorPlan(cutting, radii, long_walls, loose & ~standing, specks, tokens, outside, away)


def _rolled_round(to_walls: Floats, radii: Floats, disc: float) -> tuple[Flags, Floats]:
    """Where a disc's centre can get to from the corner, and how far each pixel is from there."""
    corner = np.zeros(to_walls.shape, bool)
    corner[0, 0] = True
    away = pieces_touching(to_walls > disc + 0.5 / radii, corner)
    return away, distance_to(away) / radii


def _blots(colored: Flags, long_walls: Flags, radius: float) -> Flags:
    """Wide patches that meet the walls, and so may lie over some."""
    within = np.zeros_like(long_walls)
    within[bounding_box(long_walls)] = True
    colored = pieces_touching(colored & within, grown(long_walls, 1))
    if np.count_nonzero(colored) < 3 * (_BLOT * radius) ** 2:
        return np.zeros_like(colored)
    cores = distance_to(~colored) > _BLOT * radius + 1
    return np.asarray(colored & (distance_to(cores) <= 2 * _BLOT * radius))


def _radii(distance: Floats, radius: float) -> Floats:
    """Per pixel: a plane fitted to the corridors' radii, if they narrow towards one side."""
    middles = np.argwhere(ridge(distance) & (distance < 2.2 * radius))
    even = np.broadcast_to(np.float32(radius), distance.shape)
    if len(middles) < 60 * radius:
        return even
    places, widths = np.c_[middles, np.ones(len(middles))], distance[tuple(middles.T)]
    fitted = np.full(len(widths), radius)
    for _ in range(4):  # rooms and junctions count less each time
        weights = 1 / np.hypot(1, (widths / np.maximum(fitted, 1) - 1) / 0.1)
        plane = np.linalg.lstsq(places * weights[:, None], widths * weights)[0]
        fitted = places @ plane
    least, most = np.percentile(fitted, (1, 99))
    if most < 1.15 * least or least < 0.4 * radius:
        return even
    rows, cols = np.ogrid[: distance.shape[0], : distance.shape[1]]
    return np.asarray((plane[0] * rows + plane[1] * cols + plane[2]).clip(least, most), np.float32)


def _tokens(loose: Flags, to_long_walls: Floats) -> tuple[Flags, list[Floats]]:
    """The pixels and the centres of the dots and letters that stand in a corridor.

    A loose wall reaches further from the long ones. A broken one is thin, or all but meets them.
    """
    labels, _ = ndimage.label(loose & ~pieces_touching(loose, to_long_walls > 1.25), EIGHT_WAYS)
    standing, centres = np.zeros_like(loose), []
    for number, box in enumerate(ndimage.find_objects(labels), 1):
        points = np.argwhere(labels[box] == number) + [span.start for span in box]
        away = to_long_walls[tuple(points.T)]
        if plumpness(points) > 0.35 and away.min() > 0.25 and away.max() > 0.75:
            standing[tuple(points.T)] = True
            centres.append(points.mean(axis=0))
    return standing, centres
