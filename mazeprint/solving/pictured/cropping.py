"""Picks out a maze's walls from the rest of the ink on a page, and crops the picture to them."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.solving.pictured.imaging import (
    EIGHT_CONNECTED,
    border_pixels,
    bounding_boxes,
    components_touching,
    dilate,
    distance_to,
    max_pool,
    ridge,
)
from mazeprint.solving.pictured.inks import Inks

_WORKING_RADIUS = 5  # pixels; the picture is reduced until its corridors are about twice this wide
_MAX_WORKING_PIXELS = 16_000_000
_WIDEST_GAP = 3.6  # corridor radii
_MARGIN = 5  # corridor radii of paper round the maze

_MOST_BORDERS = 9
_NEAR_BONUS = 8  # multiplies the score of a component that surrounds a given end


class Components:
    """The connected components of the ink. Each array has an entry for each, after the paper's."""

    def __init__(self, ink: Flags, inks: Inks, near: Floats | None) -> None:
        """`near` is a point in or by the maze that is wanted."""
        self._ink, self._inks, self._near = ink, inks, near
        self.labels, _ = ndimage.label(ink, EIGHT_CONNECTED)
        self.boxes = bounding_boxes(self.labels)
        sizes = self.boxes[:, 2:] - self.boxes[:, :2]
        self.extent, self.breadth = sizes.max(axis=1), sizes.min(axis=1)
        self._area = self._count(ink)
        self.stroke = 2 * self._area / np.maximum(self.perimeters, 1)
        self.on_table = self._count(ink & dilate(inks.table, 1)) > 0

    def _count(self, pixels: Flags) -> Floats:
        return np.bincount(self.labels[pixels], minlength=len(self.boxes)).astype(float)

    @cached_property
    def perimeters(self) -> Floats:
        """Each component's perimeter, which is twice the length of its lines."""
        padded = np.pad(self._ink, 1)
        besides = (padded[2:, 1:-1], padded[:-2, 1:-1], padded[1:-1, 2:], padded[1:-1, :-2])
        return np.asarray(sum(self._count(self._ink & ~beside) for beside in besides))

    @cached_property
    def main(self) -> Flags:
        """A mask of the one component that has the most line, in bold ink on bright paper."""
        weights = self._inks.prominence[self._ink]
        prominence = np.bincount(self.labels[self._ink], weights, len(self.boxes))
        scores = self.perimeters * (prominence / np.maximum(self._area, 1) + 0.02)
        scores[self._borders] = 0
        if self._near is not None:
            spare = 0.15 * self.extent[:, None]
            first, last = self.boxes[:, :2] - spare, self.boxes[:, 2:] + spare
            scores[((first <= self._near) & (self._near <= last)).all(axis=1)] *= _NEAR_BONUS
        main = np.arange(len(scores)) == scores.argmax()
        main[0] = False
        return np.asarray(main)

    @cached_property
    def _borders(self) -> Flags:
        """A mask of the page's decorative borders, and of slivers along the table's edge."""
        borders = self._count(self._ink & dilate(self._inks.table, 4)) > 0.6 * self._area
        for component in np.argsort(-self.extent)[:_MOST_BORDERS].tolist():
            borders[component] |= component > 0 and self._is_border(component)
        return np.asarray(borders)

    def _is_border(self, component: int) -> bool:
        """Whether the component is a ring, however ornate, with nothing of it in the middle."""
        if self.breadth[component] <= 0.4 * min(self.labels.shape):
            return False
        top, left, bottom, right = self.boxes[component]
        own = max_pool(self.labels[top:bottom, left:right] == component, 1 + (bottom - top) // 300)
        middle = tuple(slice(side // 7, side - side // 7) for side in own.shape)
        return not own[middle].any() and bool(ndimage.binary_fill_holes(own)[middle].all())

    def lines_like_main(self) -> Flags:
        """A mask of the components that could be walls of the same maze as the main one."""
        stroke = max(self.stroke[self.main][0], 0.1)
        alike = abs(np.log(np.maximum(self.stroke, 0.1) / stroke)) < 0.7
        broad = self.breadth > self.extent[self.main][0] / 3  # even if a drawing thickens it
        broad[border_pixels(self.labels)] = False  # but at the picture's edge, that is the table
        broad &= ~self.on_table | alike
        lines = alike & (self.extent > 2.5 * self.stroke) | broad
        return np.asarray(lines & ~self._borders | self.main)

    def window(self, chosen: Flags) -> tuple[slice, slice]:
        top, left = self.boxes[chosen, :2].min(axis=0)
        bottom, right = self.boxes[chosen, 2:].max(axis=0)
        return slice(top, bottom), slice(left, right)


@dataclass(frozen=True, eq=False)
class Crop:
    """The part of the picture that may be maze, shrunk, with a margin of paper round it."""

    components: Components
    long: Flags  # per component: whether it may be a part of the outer wall
    window: tuple[slice, slice]
    step: int  # pixels of the picture to one here
    radius: float  # half the usual width of a corridor, in these pixels
    has_other_mazes: bool  # the page has much more line beside this maze
    solid: Flags  # in the picture: the large dark areas that the walls run into

    @property
    def stroke(self) -> float:
        """The usual width of a wall."""
        return float(self.components.stroke[self.components.main][0]) / self.step

    @property
    def margin(self) -> int:
        return int(_MARGIN * self.radius) + 4

    @property
    def _origin(self) -> Floats:
        corner = np.array([self.window[0].start, self.window[1].start])
        return np.asarray(corner - self.margin * self.step + (self.step - 1) / 2)

    def cut(self, pixels: Flags) -> Flags:
        """A mask of the whole picture, cropped and shrunk to match, with its margin."""
        margin = self.margin * self.step
        rows, cols = (slice(span.start, span.stop + 2 * margin) for span in self.window)
        return max_pool(np.pad(pixels, margin)[rows, cols], self.step)

    def drawn(self, chosen: Flags) -> Flags:
        """The pixels of the chosen components, in the crop."""
        pixels = chosen[self.components.labels[self.window]]
        return np.pad(max_pool(pixels, self.step), self.margin)

    def longer_than(self, radii: float) -> Flags:
        return np.asarray(self.components.extent > radii * self.radius * self.step)

    def to_picture(self, points: Floats) -> Floats:
        return points * self.step + self._origin

    def from_picture(self, points: Floats) -> Floats:
        return (points - self._origin) / self.step


def crop_maze(ink: Flags, inks: Inks, near: Floats | None) -> Crop:
    components = Components(ink & ~inks.table, inks, near)
    main = components.main
    if not main.any() or components.extent[main] < max(9, min(ink.shape) / 12):
        raise InputError("picture_no_maze")
    lines = components.lines_like_main()
    main_labels = components.labels[components.window(main)]
    radius = _corridor_radius(lines[main_labels], components.stroke[main][0])
    # Each opening splits the outer wall. Its parts are longer than letters, arrows and icons.
    long = main | lines & (components.extent > max(2.5 * radius, components.extent[main][0] / 6))
    walls = _without_rules(components, long, radius)
    own = _linked_to_main(components, walls, _WIDEST_GAP * radius)
    window, step = components.window(own), max(1, int(radius // _WORKING_RADIUS))
    if components.labels[window].size > _MAX_WORKING_PIXELS * step**2:
        raise InputError("picture_maze_too_fine")
    others = long & ~own & ~components.on_table
    has_other_mazes = 2 * components.perimeters[others].sum() > components.perimeters[own].sum()
    solid = _solid(components, own, inks.table, int(radius))
    return Crop(components, own, window, step, radius / step, bool(has_other_mazes), solid)


def _corridor_radius(walls: Flags, stroke: float) -> float:
    """The usual distance from the middle of a corridor to its walls."""
    step = max(1, int(min(stroke / 2, max(walls.shape) / 700)))
    step = max(step, math.ceil(math.sqrt(walls.size / _MAX_WORKING_PIXELS)))
    distance = distance_to(max_pool(walls, step))
    middles = distance[ridge(distance)]
    if not len(middles):
        raise InputError("picture_no_maze")
    return float(np.percentile(middles, 45)) * step + (step - 1) / 2


def _without_rules(components: Components, long: Flags, radius: float) -> Flags:
    """The long components, less straight lines beyond all the bent ones, such as a name line."""
    # A straight line's perimeter is little over twice its extent.
    bent = components.main | long & (components.perimeters > 3.3 * components.extent)
    first, last = np.array(
        [(span.start - radius, span.stop + radius) for span in components.window(bent)]
    ).T
    is_among = ((components.boxes[:, 2:] > first) & (components.boxes[:, :2] < last)).all(axis=1)
    return np.asarray(long & is_among)


def _linked_to_main(components: Components, long: Flags, gap: float) -> Flags:
    """The long components that can be reached from the main one over gaps no wider than `gap`."""
    step = max(1, int(gap / 8))
    labels = components.labels[components.window(long)]
    groups, _ = ndimage.label(distance_to(max_pool(long[labels], step)) <= gap / 2 / step + 0.5)
    rows, cols = np.nonzero(long[labels])
    group_of = np.zeros(len(long), int)
    group_of[labels[rows, cols]] = groups[rows // step, cols // step]
    return np.asarray(group_of == group_of[components.main])


def _solid(components: Components, own: Flags, table: Flags, radius: int) -> Flags:
    """The parts of the table that closely surround the walls, and so serve as their outer wall."""
    solid, window = np.zeros_like(table), components.window(own)
    if components.on_table[own].any():
        wider = tuple(slice(max(0, span.start - radius), span.stop + radius) for span in window)
        within = wider if border_pixels(table[wider]).mean() > 0.7 else window
        walls = dilate(own[components.labels[within]], 1)
        solid[within] = components_touching(table[within], walls)
    return solid
