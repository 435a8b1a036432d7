"""Picking out a maze's walls from the rest of the ink on a page."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.solving.pictured.imaging import (
    EIGHT_WAYS,
    boxes_of,
    distance_to,
    grown,
    pieces_touching,
    reduced,
    ridge,
    rim_of,
)
from mazeprint.solving.pictured.inks import Inks

_WORKING_RADIUS = 5  # pixels; the picture is reduced until its corridors are about twice this wide
_MAX_WORKING_PIXELS = 16_000_000
_WIDEST_GAP = 3.6  # corridor radii
_RIM = 5  # corridor radii of paper round the maze

_MOST_BORDERS = 9
_NEAR_BONUS = 8  # a piece round the point that was given counts so many times over


class Pieces:
    """Each array has an entry for each piece, after one for the paper."""

    def __init__(self, ink: Flags, inks: Inks, near: Floats | None) -> None:
        """`near` is a point in or by the maze that is wanted."""
        self._ink, self._inks, self._near = ink, inks, near
        self.labels, _ = ndimage.label(ink, EIGHT_WAYS)
        self.boxes = boxes_of(self.labels)
        sizes = self.boxes[:, 2:] - self.boxes[:, :2]
        self.extent, self.breadth = sizes.max(axis=1), sizes.min(axis=1)
        self._area = self._count(ink)
        self.stroke = 2 * self._area / np.maximum(self.perimeters, 1)
        self.on_table = self._count(ink & grown(inks.table, 1)) > 0

    def _count(self, pixels: Flags) -> Floats:
        return np.bincount(self.labels[pixels], minlength=len(self.boxes)).astype(float)

    @cached_property
    def perimeters(self) -> Floats:
        """Each is twice the length of the piece's lines."""
        padded = np.pad(self._ink, 1)
        besides = (padded[2:, 1:-1], padded[:-2, 1:-1], padded[1:-1, 2:], padded[1:-1, :-2])
        return np.asarray(sum(self._count(self._ink & ~beside) for beside in besides))

    @cached_property
    def main(self) -> Flags:
        """True for one piece: that with the most line in it, of bold ink on bright paper."""
        weights = self._inks.prominence[self._ink]
        prominence = np.bincount(self.labels[self._ink], weights, len(self.boxes))
        merits = self.perimeters * (prominence / np.maximum(self._area, 1) + 0.02)
        merits[self._borders] = 0
        if self._near is not None:
            spare = 0.15 * self.extent[:, None]
            first, last = self.boxes[:, :2] - spare, self.boxes[:, 2:] + spare
            merits[((first <= self._near) & (self._near <= last)).all(axis=1)] *= _NEAR_BONUS
        main = np.arange(len(merits)) == merits.argmax()
        main[0] = False
        return np.asarray(main)

    @cached_property
    def _borders(self) -> Flags:
        """The page's own, and the slivers that the table's edge leaves."""
        borders = self._count(self._ink & grown(self._inks.table, 4)) > 0.6 * self._area
        for piece in np.argsort(-self.extent)[:_MOST_BORDERS].tolist():
            borders[piece] |= piece > 0 and self._is_border(piece)
        return np.asarray(borders)

    def _is_border(self, piece: int) -> bool:
        """Whether it runs round the maze, however ornately, and leaves the middle empty."""
        if self.breadth[piece] <= 0.4 * min(self.labels.shape):
            return False
        top, left, bottom, right = self.boxes[piece]
        own = reduced(self.labels[top:bottom, left:right] == piece, 1 + (bottom - top) // 300)
        middle = tuple(slice(side // 7, side - side // 7) for side in own.shape)
        return not own[middle].any() and bool(ndimage.binary_fill_holes(own)[middle].all())

    def lines_like_main(self) -> Flags:
        """The pieces that could be walls of the same maze."""
        stroke = max(self.stroke[self.main][0], 0.1)
        alike = abs(np.log(np.maximum(self.stroke, 0.1) / stroke)) < 0.7
        broad = self.breadth > self.extent[self.main][0] / 3  # even if a drawing thickens it
        broad[rim_of(self.labels)] = False  # but at the picture's edge, that is the table
        broad &= ~self.on_table | alike
        lines = alike & (self.extent > 2.5 * self.stroke) | broad
        return np.asarray(lines & ~self._borders | self.main)

    def window(self, chosen: Flags) -> tuple[slice, slice]:
        top, left = self.boxes[chosen, :2].min(axis=0)
        bottom, right = self.boxes[chosen, 2:].max(axis=0)
        return slice(top, bottom), slice(left, right)


@dataclass(frozen=True, eq=False)
class Cutting:
    """The part of the picture that may be maze, reduced, with a rim of paper round it."""

    pieces: Pieces
    long: Flags  # per piece: whether it may be a part of the outer wall
    window: tuple[slice, slice]
    step: int  # pixels of the picture to one here
    radius: float  # half the usual width of a corridor, in these pixels
    has_company: bool  # there is as much line again beside it
    solid: Flags  # in the picture: the large dark areas that the walls run into

    @property
    def stroke(self) -> float:
        """The usual width of a wall."""
        return float(self.pieces.stroke[self.pieces.main][0]) / self.step

    @property
    def _rim(self) -> int:
        return int(_RIM * self.radius) + 4

    @property
    def _origin(self) -> Floats:
        corner = np.array([self.window[0].start, self.window[1].start])
        return np.asarray(corner - self._rim * self.step + (self.step - 1) / 2)

    def cut(self, pixels: Flags) -> Flags:
        """The picture's pixels as the cutting has them, with those that lie in its rim."""
        rim = self._rim * self.step
        rows, cols = (slice(span.start, span.stop + 2 * rim) for span in self.window)
        return reduced(np.pad(pixels, rim)[rows, cols], self.step)

    def drawn(self, chosen: Flags) -> Flags:
        """The pixels of these pieces."""
        return np.pad(reduced(chosen[self.pieces.labels[self.window]], self.step), self._rim)

    def longer_than(self, radii: float) -> Flags:
        return np.asarray(self.pieces.extent > radii * self.radius * self.step)

    def to_picture(self, points: Floats) -> Floats:
        return points * self.step + self._origin

    def from_picture(self, points: Floats) -> Floats:
        return (points - self._origin) / self.step


def cut_out(ink: Flags, inks: Inks, near: Floats | None) -> Cutting:
    pieces = Pieces(ink & ~inks.table, inks, near)
    main = pieces.main
    if not main.any() or pieces.extent[main] < max(9, min(ink.shape) / 12):
        raise InputError("picture_no_maze")
    lines = pieces.lines_like_main()
    radius = _corridor_radius(lines[pieces.labels[pieces.window(main)]], pieces.stroke[main][0])
    # Each opening parts the outer wall. Its parts are longer than letters, arrows and icons.
    long = main | lines & (pieces.extent > max(2.5 * radius, pieces.extent[main][0] / 6))
    own = _linked_to_main(pieces, _without_rules(pieces, long, radius), _WIDEST_GAP * radius)
    window, step = pieces.window(own), max(1, int(radius // _WORKING_RADIUS))
    if pieces.labels[window].size > _MAX_WORKING_PIXELS * step**2:
        raise InputError("picture_maze_too_fine")
    has_company = (
        2 * pieces.perimeters[long & ~own & ~pieces.on_table].sum() > pieces.perimeters[own].sum()
    )
    solid = _solid(pieces, own, inks.table, int(radius))
    return Cutting(pieces, own, window, step, radius / step, bool(has_company), solid)


def _corridor_radius(walls: Flags, stroke: float) -> float:
    """The usual distance from the middle of a corridor to its walls."""
    step = max(1, int(min(stroke / 2, max(walls.shape) / 700)))
    step = max(step, math.ceil(math.sqrt(walls.size / _MAX_WORKING_PIXELS)))
    distance = distance_to(reduced(walls, step))
    middles = distance[ridge(distance)]
    if not len(middles):
        raise InputError("picture_no_maze")
    return float(np.percentile(middles, 45)) * step + (step - 1) / 2


def _without_rules(pieces: Pieces, long: Flags, radius: float) -> Flags:
    """A straight line that lies beyond all the bent ones is for a name, or under a title."""
    # A straight line's perimeter is little over twice its extent.
    bent = pieces.main | long & (pieces.perimeters > 3.3 * pieces.extent)
    first, last = np.array(
        [(span.start - radius, span.stop + radius) for span in pieces.window(bent)]
    ).T
    is_among = ((pieces.boxes[:, 2:] > first) & (pieces.boxes[:, :2] < last)).all(axis=1)
    return np.asarray(long & is_among)


def _linked_to_main(pieces: Pieces, long: Flags, gap: float) -> Flags:
    """The long pieces that can be reached from the main one over gaps no wider than this."""
    step = max(1, int(gap / 8))
    labels = pieces.labels[pieces.window(long)]
    groups, _ = ndimage.label(distance_to(reduced(long[labels], step)) <= gap / 2 / step + 0.5)
    rows, cols = np.nonzero(long[labels])
    group_of = np.zeros(len(long), int)
    group_of[labels[rows, cols]] = groups[rows // step, cols // step]
    return np.asarray(group_of == group_of[pieces.main])


def _solid(pieces: Pieces, own: Flags, table: Flags, radius: int) -> Flags:
    """A table that closely surrounds the walls is their outer wall."""
    solid, window = np.zeros_like(table), pieces.window(own)
    if pieces.on_table[own].any():
        wider = tuple(slice(max(0, span.start - radius), span.stop + radius) for span in window)
        within = wider if rim_of(table[wider]).mean() > 0.7 else window
        walls = grown(own[pieces.labels[within]], 1)
        solid[within] = pieces_touching(table[within], walls)
    return solid
