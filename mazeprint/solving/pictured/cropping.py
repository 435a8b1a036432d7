"""Picks out a maze's walls from the rest of the ink on a page, and crops the picture to them."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import ArrayLike
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.messages import Message
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.imaging import dilate, touching
from mazeprint.solving.pictured.inks import Inks
from mazeprint.solving.positions import format_positions

_WORKING_RADIUS = 5  # pixels; the picture is reduced until its corridors are about twice this wide
_MAX_WORKING_PIXELS = 16_000_000
_COARSE_SIDE = 700  # pixels, which are enough to measure corridors and borders in
_SMALLEST_MAZE, _FEWEST_PIXELS = 1 / 12, 9  # a share of the picture's side, and pixels
_USUAL = 45  # the percentile of widths that is a corridor's; junctions and rooms are wider

# In corridor radii.
_MARGIN = 5  # of paper round the maze, for the widest disc to roll in
_WIDEST_GAP = 3.6  # between two pieces of one maze
_APART = 1.2  # the pieces of one maze interlock, so hulls this far apart are of two
_LETTER = 2.5  # letters and arrows are shorter, in radii or in their own strokes

# Shares of the main component's extent.
_LONG = 1 / 6  # each opening splits the outer wall, but seldom into less
_BROAD = 1 / 3  # anything as broad is no letter or icon, however thick its lines
_BY_A_MAZE = 0.15  # an end may be given this far outside it
_WIDEST_STREAK = 0.015

_DENSE = 0.35  # of its box is ink, in a word
_NEAR_BONUS = 50  # multiplies the score of a component for each given end by it
_PALE_SCORE = 0.02  # of a component with no bold ink, against 1 for one that is all bold
_SAME_STROKE = 2  # the factor within which the walls of one maze agree
_MOST_BORDERS, _SMALLEST_BORDER = 9, 0.4  # how many a page has, and their share of its side
_OPEN_BORDER, _BORDER_MIDDLE = 0.5, 0.7  # of its box is hole, and of the hole has no ornament
_BROKEN_BORDER = 0.015  # of its side; half of what a flower on it hides
_TABLE_EDGE, _MOSTLY = 4, 0.65  # pixels, and the share that must lie along the table


class Components:
    """The connected components of the ink. Each array has an entry for each, after the paper's."""

    def __init__(self, ink: Flags, inks: Inks, ends: Floats) -> None:
        self._ink, self.inks, self.ends = ink, inks, ends
        self.labels, _ = ndimage.label(ink, imaging.EIGHT_CONNECTED)
        self.boxes = imaging.bounding_boxes(self.labels)
        sizes = self.boxes[:, 2:] - self.boxes[:, :2]
        self.extent, self.breadth = sizes.max(axis=1), sizes.min(axis=1)
        self._area = self._count(ink)
        padded = np.pad(ink, 1)
        besides = (padded[2:, 1:-1], padded[:-2, 1:-1], padded[1:-1, 2:], padded[1:-1, :-2])
        self.perimeters: Floats = np.sum([self._count(ink & ~beside) for beside in besides], axis=0)
        self.stroke = np.maximum(2 * self._area, 1) / np.maximum(self.perimeters, 1)
        self.on_table = self._count(ink & dilate(inks.table, 1)) > 0

    def _count(self, pixels: Flags) -> Floats:
        return np.bincount(self.labels[pixels], minlength=len(self.boxes)).astype(float)

    def share_in(self, pixels: Flags) -> Floats:
        return np.asarray(self._count(self._ink & pixels) / np.maximum(self._area, 1))

    @property
    def are_words(self) -> Flags:
        """Blur runs letters together, but unlike a piece of wall they fill their box."""
        is_dense = self._area > _DENSE * self.extent * self.breadth
        return np.asarray(is_dense & (self.breadth > _LETTER * self.stroke))

    def ends_within(self, spare: float) -> Floats:
        """How many of the given ends are in each box, grown by this share of its extent."""
        by = spare * self.extent[:, None]
        first, last = self.boxes[:, :2] - by, self.boxes[:, 2:] + by
        within = (((first <= end) & (end <= last)).all(axis=1) for end in self.ends)
        return sum(within, np.zeros(len(by)))

    @cached_property
    def main(self) -> int:
        """The component that has the most line, in bold ink on bright paper, and not on wood."""
        weights = self.inks.bold[self._ink] / self.inks.normalized.gain[self._ink]
        prominence = np.bincount(self.labels[self._ink], weights, len(self.boxes))
        scores = self.perimeters * (prominence / np.maximum(self._area, 1) + _PALE_SCORE)
        return int(np.argmax(scores * ~self.borders * _NEAR_BONUS ** self.ends_within(_BY_A_MAZE)))

    @cached_property
    def borders(self) -> Flags:
        """A mask of the page's decorative borders, and of slivers along the table's edge."""
        borders = self.share_in(dilate(self.inks.table, _TABLE_EDGE)) > _MOSTLY
        for component in np.argsort(-self.extent)[:_MOST_BORDERS].tolist():
            borders[component] |= self._is_border(component)
        return np.asarray(borders)

    def _is_border(self, component: int) -> bool:
        """Whether the component is a ring, however ornate, with no spur into what it surrounds."""
        if self.breadth[component] <= _SMALLEST_BORDER * min(self.labels.shape):
            return False
        step = 1 + 2 * self.extent[component] // _COARSE_SIDE
        own = imaging.max_pool(self.labels[self.window(component)] == component, step)
        if len(self.ends) == 2:  # they show where the maze is, so a broken frame can be mended
            own = dilate(own, int(_BROKEN_BORDER * len(own)))
        holes, _ = ndimage.label(ndimage.binary_fill_holes(own) & ~own)
        ends = (self.ends - self.boxes[component, :2]) / step
        if imaging.sample_points(ends, own).any():  # so it is an outer wall, at its opening
            return False
        if len(ends) == 2 and np.count_nonzero(imaging.sample_points(ends, holes)) == 1:
            return False  # a frame goes round both
        # A ring that is mostly ornament may be a maze with a hole, unless the ends are in that.
        wide = np.flatnonzero(np.bincount(holes.ravel()) > _OPEN_BORDER * own.size)
        for number in {*wide, *imaging.sample_points(ends, holes)} - {0}:
            hole = np.argwhere(holes == number)
            middle = hole.mean(axis=0) + _BORDER_MIDDLE * (hole - hole.mean(axis=0))
            is_large = len(hole) > _SMALLEST_BORDER**2 * own.size
            return is_large and not imaging.sample_points(middle, own).any()
        return False

    def lines_like_main(self) -> Flags:
        """A mask of the components that could be walls of the same maze as the main one."""
        alike = abs(np.log(self.stroke / self.stroke[self.main])) < np.log(_SAME_STROKE)
        broad = self.breadth > _BROAD * self.extent[self.main]
        broad[imaging.border_pixels(self.labels)] = False  # which is the table
        broad &= ~self.on_table | alike
        lines: Flags = (alike & (self.extent > _LETTER * self.stroke) | broad) & ~self.borders
        lines[self.main] = True
        return lines

    def window(self, chosen: Flags | int) -> tuple[slice, slice]:
        boxes = self.boxes[chosen].reshape(-1, 2, 2)
        (top, left), (bottom, right) = boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)
        return slice(top, bottom), slice(left, right)

    def hull(self, chosen: Flags) -> shapely.Polygon:
        rows, cols = window = self.window(chosen)
        return imaging.convex_hull(chosen[self.labels[window]], (rows.start, cols.start))


@dataclass(frozen=True, eq=False)
class Crop:
    """The part of the picture that may be maze, shrunk, with a margin of paper round it."""

    components: Components
    long: Flags  # per component: whether it may be a part of the outer wall
    window: tuple[slice, slice]
    step: int  # pixels of the picture to one here
    radius: float  # half the usual width of a corridor, in these pixels
    solid: Flags  # in the picture: the large dark areas that the walls run into

    @property
    def inks(self) -> Inks:
        return self.components.inks

    @property
    def stroke(self) -> float:
        """The usual width of a wall."""
        return float(self.components.stroke[self.components.main]) / self.step

    @cached_property
    def hull(self) -> shapely.Polygon:
        return self.components.hull(self.long)

    @property
    def margin(self) -> int:
        return math.ceil(_MARGIN * (self.radius + 1))

    @property
    def shape(self) -> tuple[int, ...]:
        sides = (span.stop - span.start for span in self.window)
        return tuple(math.ceil(side / self.step) + 2 * self.margin for side in sides)

    @property
    def line_elsewhere(self) -> float:
        """The length of the page's other long lines, over that of this maze's."""
        parts = self.components
        others = (parts.extent > _LONG * parts.extent[parts.main]) & ~parts.on_table
        others &= ~parts.borders
        others[parts.labels[self.window]] = False
        return float(parts.perimeters[others].sum() / parts.perimeters[self.long].sum())

    @property
    def _origin(self) -> Floats:
        corner = np.array([self.window[0].start, self.window[1].start])
        return np.asarray(corner - self.margin * self.step + (self.step - 1) / 2)

    def cut(self, pixels: Flags) -> Flags:
        """A mask of the whole picture, cropped and shrunk to match, with its margin."""
        margin = self.margin * self.step
        rows, cols = (slice(span.start, span.stop + 2 * margin) for span in self.window)
        return imaging.max_pool(np.pad(pixels, margin)[rows, cols], self.step)

    def drawn(self, chosen: Flags) -> Flags:
        """The pixels of the chosen components, in the crop."""
        pixels = chosen[self.components.labels[self.window]]
        return np.pad(imaging.max_pool(pixels, self.step), self.margin)

    @property
    def is_road(self) -> bool:
        """Whether two ends were given, and what is round their floor is solid ground."""
        return len(self.components.ends) == 2 and self.stroke > self.radius

    def by_ends(self, radii: float) -> Flags:
        """For each given end, a mask of the pixels within so many corridor radii."""
        ends = self.from_picture(self.components.ends)
        away = [imaging.apart_from(end, self.shape) for end in ends]
        return np.reshape(away, (-1, *self.shape)) < radii * self.radius

    def longer_than(self, radii: float | Floats) -> Flags:
        return np.asarray(self.components.extent > radii * self.radius * self.step)

    def to_picture(self, points: Floats | Ints) -> Floats:
        return points * self.step + self._origin

    def places(self, points: ArrayLike) -> Message:
        """These points of the crop, as the user counts them."""
        own = self.inks.to_user(self.to_picture(np.asarray(points)))
        return format_positions(np.rint(own).astype(int).clip(0).tolist())

    def from_picture(self, points: Floats | Ints) -> Floats:
        return (points - self._origin) / self.step


def crop_maze(ink: Flags, inks: Inks, ends: Floats) -> Crop:
    """The maze by the given `ends`, or else the one with the most line."""
    components = Components(ink & ~inks.table, inks, ends)
    main, extent = components.main, components.extent[components.main]
    if extent < max(_FEWEST_PIXELS, _SMALLEST_MAZE * min(ink.shape)):
        raise InputError("picture_no_maze")
    lines = components.lines_like_main()
    rows, cols = components.window(main)
    within = ends - (rows.start, cols.start)
    radius = _corridor_radius(lines[components.labels[rows, cols]], components.stroke[main], within)
    is_a_hero = (components.ends_within(0) == 1) & (components.extent < _BROAD * extent)
    is_a_hero &= components.ends_within(_BY_A_MAZE) == 1  # a wall runs from one end to the other
    long = lines & (components.extent > max(_LETTER * radius, _LONG * extent)) & ~is_a_hero
    long[main] = True
    near = _near_main(components, long, _WIDEST_GAP * radius)
    own = _interlocked(components, near, max(_APART * radius, _WIDEST_STREAK * extent), ends)
    window, step = components.window(own), max(1, int(radius // _WORKING_RADIUS))
    if components.labels[window].size > _MAX_WORKING_PIXELS * step**2:
        raise InputError("picture_maze_too_fine")
    solid = _solid(components, own, inks.table, int(radius))
    return Crop(components, own, window, step, radius / step, solid)


def _corridor_radius(walls: Flags, stroke: float, ends: Floats) -> float:
    """The usual distance from the middle of a corridor to its walls, on the floor of the ends."""
    step = max(1, int(min(stroke / 2, max(walls.shape) / _COARSE_SIDE)))
    step = max(step, math.ceil(math.sqrt(walls.size / _MAX_WORKING_PIXELS)))
    distance = imaging.distance_to(walls := imaging.max_pool(walls, step))
    middles, floors = (
        imaging.ridge(distance),
        ndimage.label(np.pad(~walls, 1, constant_values=True))[0],
    )
    by_ends = middles & np.isin(floors[1:-1, 1:-1], imaging.sample_points(ends / step + 1, floors))
    middles = by_ends if by_ends.sum() > _LONG * middles.sum() else middles
    if not middles.any():
        raise InputError("picture_no_maze")
    return float(np.percentile(distance[middles], _USUAL)) * step + (step - 1) / 2


def _near_main(components: Components, long: Flags, gap: float) -> Flags:
    """The long components that can be reached from the main one over gaps no wider than `gap`."""
    step = max(1, int(gap / 2 / _WORKING_RADIUS))
    labels = components.labels[components.window(long)]
    groups, _ = ndimage.label(
        imaging.distance_to(imaging.max_pool(long[labels], step)) <= (gap / step + 1) / 2
    )
    rows, cols = np.nonzero(long[labels])
    group_of = np.zeros(len(long), int)
    group_of[labels[rows, cols]] = groups[rows // step, cols // step]
    return np.asarray(group_of == group_of[components.main])


def _interlocked(components: Components, near: Flags, gap: float, ends: Floats) -> Flags:
    """Those that interlock with the main one, as a neighbouring maze or a name line does not.

    Nor does a frame, which passes round the given ends, where the outer wall would stop at them.
    """
    numbers = np.flatnonzero(near)
    hulls = np.array([components.hull(np.arange(len(near)) == number) for number in numbers])
    joined = numbers == components.main
    if len(ends) == 2:
        main = hulls[joined][0]
        surrounds = shapely.contains(hulls, shapely.MultiPoint(ends).buffer(gap).union(main))
        enters = np.isin(numbers, components.labels[imaging.filled(main, components.labels.shape)])
        hulls[surrounds & ~enters] = None
    while True:
        whole = shapely.GeometryCollection([*hulls[joined], shapely.MultiPoint(ends)]).convex_hull
        if np.array_equal(more := shapely.dwithin(hulls, whole, gap), joined):
            return np.isin(np.arange(len(near)), numbers[joined])
        joined = more


def _solid(components: Components, own: Flags, table: Flags, radius: int) -> Flags:
    """The parts of the table that closely surround the walls, and so serve as their outer wall."""
    solid, window = np.zeros_like(table), components.window(own)
    if components.on_table[own].any():
        wider = tuple(slice(max(0, span.start - radius), span.stop + radius) for span in window)
        within = wider if imaging.border_pixels(table[wider]).mean() > _MOSTLY else window
        solid[within] = touching(table[within], own[components.labels[within]], 1)
    return solid
