"""Divides a cropped picture into the maze's walls, its floor and the outside."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Floats, Ints, bounding_box
from mazeprint.solving.pictured.cropping import Crop
from mazeprint.solving.pictured.imaging import (
    EIGHT_CONNECTED,
    components_touching,
    dilate,
    distance_to,
    ridge,
    roundness,
)

# These are in corridor radii.
MIN_CLEARANCE = 0.38  # how near a wall the route may come; a crack in a wall is narrower than this
DISCS = (1.75, 2.7)  # too big to roll into a maze; the second is for wide openings
_DEEP = 3.6  # no arrow reaches this far into a maze
_SPECK = 0.9  # anything shorter is no wall
_BLOT = 1.6  # a patch of colour with this radius hides walls

_MOST_WALL = 0.85  # of a maze's area


@dataclass(frozen=True, eq=False)
class FloorPlan:
    """The parts of a maze, as masks in its crop's pixels.

    Distances are in corridor radii, a radius being half a corridor's width. In a photograph taken
    at an angle, the radius differs from place to place.
    """

    crop: Crop
    radii: Floats  # per pixel: the radius of a corridor there, in pixels
    long_walls: Flags  # including the outer wall
    loose: Flags  # the walls that loops set free, and any drawing that stands among them
    specks: Flags  # too small to be in the way, though the route goes round them
    symbols: list[Floats]  # the centres of dots and letters that stand in a corridor
    outside: Flags
    disc_centres: Flags  # where the centre of the disc can be, as it rolls round the maze

    @property
    def radius(self) -> float:
        return self.crop.radius

    @property
    def walls(self) -> Flags:
        return self.long_walls | self.loose

    @cached_property
    def clearance(self) -> Floats:
        """Each pixel's distance to the nearest wall."""
        distance = distance_to(self.walls)
        thickening = 0.5 * (1 - 1 / self.crop.step)  # of the walls, when they were reduced
        return np.where(distance > 0, distance + thickening, 0) / self.radii

    @cached_property
    def sealed(self) -> Flags:
        """The walls, thickened by the least clearance, which closes their cracks."""
        return np.asarray(self.clearance <= np.maximum(MIN_CLEARANCE, 1.01 / self.radii))

    @cached_property
    def floors(self) -> Ints:
        """Labels of the separate floors, from 1 for the largest. Walls and slivers are 0."""
        is_clear = ~self.sealed & ~self.outside
        labels, _ = ndimage.label(is_clear, EIGHT_CONNECTED)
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


def floor_plan(crop: Crop, colored: Flags, disc: float) -> FloorPlan:
    """The plan of a crop. The outside is all that a disc of this radius can sweep from a corner."""
    long_walls = crop.drawn(crop.long) | crop.cut(crop.solid)
    pen = crop.cut(colored)
    long_walls |= _blots(pen, long_walls, crop.radius)
    to_long_walls, loose = (
        distance_to(long_walls),
        crop.drawn(crop.longer_than(_SPECK)) & ~long_walls,
    )
    radii = _radii(to_long_walls, crop.radius)
    to_long_walls /= radii
    centres, depth = _roll_disc(to_long_walls, radii, disc)
    outside = depth <= disc + 1 / radii
    outside[[0, -1], :] = outside[:, [0, -1]] = True

    others = crop.drawn(crop.longer_than(0)) & ~long_walls
    # An arrow that pokes into a gap is no wall.
    deep = components_touching(loose, depth > disc + _DEEP)
    loose &= deep | ~components_touching(loose, outside)
    if np.count_nonzero(long_walls | loose) > _MOST_WALL * np.count_nonzero(~outside):
        raise InputError("picture_no_maze")  # a blot, a letter or a photograph
    standing, symbols = _symbols(loose, to_long_walls)
    specks = others & ~loose & ~components_touching(others, outside | dilate(pen, 1))
    return FloorPlan(crop, radii, long_walls, loose & ~standing, specks, symbols, outside, centres)


def _roll_disc(to_walls: Floats, radii: Floats, disc: float) -> tuple[Flags, Floats]:
    """Where the disc's centre can get to from the corner, and each pixel's distance from there."""
    corner = np.zeros(to_walls.shape, bool)
    corner[0, 0] = True
    centres = components_touching(to_walls > disc + 0.5 / radii, corner)
    return centres, distance_to(centres) / radii


def _blots(colored: Flags, long_walls: Flags, radius: float) -> Flags:
    """The wide patches of colour that meet the walls, and so may hide some."""
    within = np.zeros_like(long_walls)
    within[bounding_box(long_walls)] = True
    colored = components_touching(colored & within, dilate(long_walls, 1))
    if np.count_nonzero(colored) < 3 * (_BLOT * radius) ** 2:
        return np.zeros_like(colored)
    cores = distance_to(~colored) > _BLOT * radius + 1
    return np.asarray(colored & (distance_to(cores) <= 2 * _BLOT * radius))


def _radii(distance: Floats, radius: float) -> Floats:
    """Each pixel's corridor radius: a fitted plane if it narrows to one side, or a constant."""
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


def _symbols(loose: Flags, to_long_walls: Floats) -> tuple[Flags, list[Floats]]:
    """The pixels and the centres of the dots and letters that stand in a corridor.

    A loose wall reaches further from the long ones. A broken one is thin, or all but meets them.
    """
    labels, _ = ndimage.label(
        loose & ~components_touching(loose, to_long_walls > 1.25), EIGHT_CONNECTED
    )
    standing, centres = np.zeros_like(loose), []
    for number, box in enumerate(ndimage.find_objects(labels), 1):
        points = np.argwhere(labels[box] == number) + [span.start for span in box]
        away = to_long_walls[tuple(points.T)]
        if roundness(points) > 0.35 and away.min() > 0.25 and away.max() > 0.75:
            standing[tuple(points.T)] = True
            centres.append(points.mean(axis=0))
    return standing, centres
