"""Divides a cropped picture into the maze's walls, its floor and the outside.

Distances are in corridor radii, a radius being half a corridor's width. In a photograph taken at
an angle, the radius differs from place to place.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Floats, Ints, bounding_box
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.bridges import Weave, woven
from mazeprint.solving.pictured.cropping import Crop
from mazeprint.solving.pictured.imaging import dilate, touching

MIN_CLEARANCE = 0.38  # how near a wall the route may come; a crack in a wall is narrower than this
_PIXEL = 1.01  # and a crack of one pixel is never a door
_DISC, _WIDE_DISC = 1.75, 2.7  # too big to roll into a maze, and into a wide opening
_DEEP = 3.6  # no arrow reaches this far into a maze
_SPECK, _DUST = 0.9, 0.12  # anything shorter is no wall, and no crumb of one
_POST = 1.4  # a post that loops have set free stands further from the walls
_MARKING = 0.25  # of the walls' stroke; a short line that is finer is a road marking
_BLOT = 1.6  # a patch of colour with this radius hides walls
_SHORE = 4  # at an opening, floor runs by the table for less
_FREE_WALL = 3  # loose ink that is longer is a wall, and no letter
_NARROW, _WIDE = 0.55, 2.1  # the clearance down the middle of a corridor; a room has more
# A letter stands in a corridor, so its clearance from the long walls runs from and to these.
_LETTER_NEAR, _LETTER_FAR = 0.25, (0.75, 1.25)
_ROUND, _DOT = 0.35, 2  # the least roundness of a letter, and the width of a dot in strokes

# In square radii; a cell has 4.
_SMALLEST_FLOOR, _SLIVER, _SMALLEST_POCKETS = 12, 3, 16
_MOST_POCKETS = 0.05  # of the floor; a shape has some between its limbs

# A maze has at least this length of corridor, which is most of its floor, and much of all floors.
_LEAST_CORRIDOR, _MOSTLY_CORRIDOR, _LEAST_SHARE = 15, 0.6, 0.3
_MOST_WALL = 0.85  # of a maze's area; a blot, a letter or a photograph has more

_ENOUGH_TO_FIT, _FITS = 60, 4  # radii of corridor, and rounds in which rooms count less each time
_SCATTER = 0.1  # of corridors' widths about the fit
_TILTED, _NARROWEST = 1.15, 0.4  # a smaller ratio of widths is noise, and a narrower fit is false


class Leeway(NamedTuple):
    """Where a route may go."""

    disc: float | None  # what it sweeps is outside. None: all beyond the walls' convex hull
    clearance: float = MIN_CLEARANCE


# The strictest first. The last three need two known ends: they allow any outer wall, and any door.
LEEWAYS = (Leeway(_DISC), Leeway(_WIDE_DISC), Leeway(None), Leeway(_DISC, 0), Leeway(None, 0))


@dataclass(frozen=True, eq=False)
class FloorPlan:
    """The parts of a maze, as masks in its crop's pixels."""

    crop: Crop
    leeway: Leeway
    radii: Floats  # per pixel: the radius of a corridor there, in pixels
    long_walls: Flags  # including the outer wall
    loose: Flags  # the walls that loops set free, and any drawing that stands among them
    specks: Flags  # too small to be in the way, though the route goes round them
    symbol_ink: Flags  # dots and letters that stand in a corridor, and are passed over
    outside: Flags
    far_outside: Flags  # where the centre of the disc can be, as it rolls round the maze

    @property
    def radius(self) -> float:
        return self.crop.radius

    @property
    def walls(self) -> Flags:
        return self.long_walls | self.loose

    @property
    def symbols(self) -> list[Floats]:
        return [points.mean(axis=0) for points in imaging.pixels_of_each(self.symbol_ink)]

    @cached_property
    def clearance(self) -> Floats:
        """Each pixel's distance to the nearest wall."""
        distance = imaging.distance_to(self.walls)
        thickening = (1 - 1 / self.crop.step) / 2  # of the walls, when they were reduced
        return np.where(distance > 0, distance + thickening, 0) / self.radii

    @cached_property
    def weave(self) -> Weave:
        least = self.leeway.clearance and np.maximum(self.leeway.clearance, _PIXEL / self.radii)
        pieces, _ = ndimage.label((self.clearance > least) & ~self.outside)
        return woven(pieces, self.walls, self.radii, self.leeway.clearance)

    @cached_property
    def floors(self) -> Ints:
        """Labels of the separate floors, from 1 for the largest. Walls and slivers are 0."""
        labels = self.weave.floors
        areas = np.bincount(labels.ravel()) / self.radius**2
        areas[0] = 0
        if areas.max() < _SMALLEST_FLOOR:
            raise InputError("picture_no_plain_maze")
        ranks = np.argsort(np.argsort(-areas)).astype(np.int32) + 1
        return np.where(areas > _SLIVER, ranks, 0)[labels]

    @property
    def main_floor(self) -> Flags:
        return np.asarray(self.floors == 1)

    def floor_at(self, pixel: Ints) -> Flags:
        return np.asarray(self.floors == self.floors[tuple(pixel)])

    @property
    def is_maze_like(self) -> bool:
        middles = imaging.ridge(self.clearance * self.radii) & (self.floors > 0)
        own = self.clearance[middles & self.main_floor]
        corridor = np.count_nonzero((own > _NARROW) & (own < _WIDE))
        least = max(_MOSTLY_CORRIDOR * len(own), _LEAST_CORRIDOR * self.radius)
        return bool(corridor > least and len(own) > _LEAST_SHARE * np.count_nonzero(middles))

    def is_in_the_open(self, line: Floats) -> bool:
        """Whether most of the line is far from any wall, as round a maze that is read as a blot."""
        return bool(
            np.median(imaging.sample_points(imaging.resample(line), self.clearance)) > _WIDE
        )

    def crosses_left_out_wall(self, line: Floats) -> bool:
        """Whether the line runs over long ink that was taken for no wall, and is no end's mark."""
        left_out = self.crop.drawn(self.crop.longer_than(_FREE_WALL)) & ~self.walls
        left_out &= ~touching(left_out, self.crop.by_ends(_WIDE).max(axis=0))
        return bool(imaging.sample_line(line, left_out).any())

    def has_rolled_in_to(self, pixel: Ints) -> bool:
        """Whether the usual disc came here along a wide corridor, so that this is no opening."""
        if self.leeway.disc != _DISC:
            return False
        near = imaging.apart_from(pixel, self.outside.shape) < 2 * _WIDE_DISC * self.radius
        labels, _ = ndimage.label(near & ~self.long_walls)
        return bool(self.clearance[labels == labels[tuple(pixel)]].max() < _WIDE_DISC)

    def are_in_tunnels(self, points: Floats) -> Flags:
        tunnels = shapely.MultiLineString(self.weave.tunnels.tolist()).buffer(self.radius / 2)
        return np.asarray(shapely.contains_xy(tunnels, points))

    def has_loops(self, floor: Flags) -> bool:
        """A free-standing wall counts as a loop, even with no way round it."""
        free = self.walls & ~touching(self.walls, self.outside, 2)
        by_floor = dilate(floor, int(self.radius))
        has_free_wall = (imaging.longer_components(free, _FREE_WALL * self.radius) & by_floor).any()
        return bool(has_free_wall or count_loops(floor) > 0)

    def has_pockets(self, floor: Flags) -> bool:
        """Whether other corridors lie open to the outside, as where there is no outer wall."""
        others = touching((self.floors > 0) & ~floor, self.outside, 1)
        most = max(_MOST_POCKETS * floor.sum(), _SMALLEST_POCKETS * self.radius**2)
        return bool(others.sum() > most)

    def runs_by_the_table(self, floor: Flags) -> bool:
        """Where a shadow joins thin walls to the table, the page's margin passes for a corridor."""
        crop = self.crop
        if crop.inks.normalized.is_flat or not crop.solid.any() or crop.stroke > self.radius:
            return False
        by_the_table = imaging.spread(dilate(crop.cut(crop.solid), 1), self.long_walls) & floor
        return bool(imaging.longer_components(by_the_table, _SHORE * self.radius).any())


def count_loops(floor: Flags) -> int:
    return imaging.count_components(~floor) - 1


def floor_plan(crop: Crop, colored: Flags, leeway: Leeway) -> FloorPlan:
    long_walls, pen = crop.drawn(crop.long) | crop.cut(crop.solid), crop.cut(colored)
    long_walls |= _blots(pen, long_walls, crop.radius)
    radii = _radii(to_long_walls := imaging.distance_to(long_walls), crop.radius)
    to_long_walls /= radii
    far_outside = beyond = ~imaging.filled(imaging.convex_hull(long_walls), long_walls.shape)
    by_ends = list(crop.by_ends(_DEEP))
    if leeway.disc:
        far_outside = _round_the_maze(to_long_walls > leeway.disc + 1 / (2 * radii), by_ends)
    depth = (imaging.distance_to(far_outside) - 1) / radii - (leeway.disc or 0)
    outside = np.pad(depth[1:-1, 1:-1] <= 0, 1, constant_values=True)

    others = crop.drawn(crop.longer_than(_DUST)) & ~long_walls
    is_fine = crop.components.stroke < _MARKING * crop.stroke * crop.step
    loose = crop.drawn(crop.longer_than(np.where(is_fine, _FREE_WALL / 2, _SPECK))) & ~long_walls
    if leeway.disc:  # an arrow that pokes into a gap is no wall
        loose &= touching(loose, depth > _DEEP) | ~touching(loose, outside)
        if np.count_nonzero(long_walls | loose) > _MOST_WALL * np.count_nonzero(~outside):
            raise InputError("picture_no_plain_maze")
    by_pen = dilate(pen, 1) & (to_long_walls < _POST)  # whose bits JPEG blackens
    specks = others & ~loose & ~touching(others, outside | by_pen)
    symbols = np.zeros_like(loose)
    for points in imaging.pixels_of_each(loose | specks):
        symbols[tuple(points.T)] = _is_symbol(points, to_long_walls[tuple(points.T)], crop)
    loose, specks = loose & ~symbols, specks & ~symbols
    # The disc sinks into a wide opening, but all that a given one leads to is floor.
    if by_ends[1:]:
        outside &= beyond | ~(by_ends[0] | by_ends[1])
    return FloorPlan(crop, leeway, radii, long_walls, loose, specks, symbols, outside, far_outside)


def _round_the_maze(fits: Flags, by_ends: list[Flags]) -> Flags:
    """Where a disc can roll: from the corner, or from one given end to the other within a frame."""
    labels, _ = ndimage.label(fits, imaging.EIGHT_CONNECTED)
    by = [set(labels[fits & near].tolist()) for near in by_ends]
    return np.isin(labels, [labels[0, 0], *(by[0] & by[1] if by[1:] else ())])


def _blots(colored: Flags, long_walls: Flags, radius: float) -> Flags:
    """The wide patches of colour that meet the walls, and so may hide some."""
    within = np.zeros_like(long_walls)
    within[bounding_box(long_walls)] = True
    colored = touching(colored & within, long_walls, 1)
    if np.count_nonzero(colored) < np.pi * (_BLOT * radius) ** 2:
        return np.zeros_like(colored)
    cores = imaging.distance_to(~colored) > _BLOT * radius + 1
    return np.asarray(colored & (imaging.distance_to(cores) <= 2 * _BLOT * radius))


def _radii(distance: Floats, radius: float) -> Floats:
    """Each pixel's corridor radius: a fitted plane if it narrows to one side, or a constant."""
    middles = np.argwhere(imaging.ridge(distance) & (distance < _WIDE * radius))
    even = np.broadcast_to(np.float32(radius), distance.shape)
    if len(middles) < _ENOUGH_TO_FIT * radius:
        return even
    places, widths = np.c_[middles, np.ones(len(middles))], distance[tuple(middles.T)]
    fitted = np.full(len(widths), radius)
    for _ in range(_FITS):
        weights = 1 / np.hypot(1, (widths / np.maximum(fitted, 1) - 1) / _SCATTER)
        plane = np.linalg.lstsq(places * weights[:, None], widths * weights)[0]
        fitted = places @ plane
    least, most = np.percentile(fitted, (1, 99))
    if most < _TILTED * least or least < _NARROWEST * radius:
        return even
    rows, cols = np.ogrid[: distance.shape[0], : distance.shape[1]]
    return np.asarray((plane[0] * rows + plane[1] * cols + plane[2]).clip(least, most), np.float32)


def _is_symbol(points: Ints, away: Floats, crop: Crop) -> bool:
    """Whether this ink is a dot or a letter. A broken wall is thin, or all but meets the others."""
    extent = np.ptp(points, axis=0).max() + 1
    if not _SPECK / 2 < extent / crop.radius < _FREE_WALL or imaging.roundness(points) < _ROUND:
        return False
    if len(points) > extent**2 / 2 and extent > _DOT * (crop.stroke + 1):
        return True
    stands_clear = away.min() > _LETTER_NEAR and _LETTER_FAR[0] < away.max() < _LETTER_FAR[1]
    return bool(stands_clear and extent > _SPECK * crop.radius)
