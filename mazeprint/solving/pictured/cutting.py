"""Picking out a maze's walls from the rest of the ink on a page."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.solving.pictured.inks import Inks
from mazeprint.solving.pictured.pieces import Pieces
from mazeprint.solving.pictured.pixels import (
    distance_to,
    grown,
    pieces_touching,
    reduced,
    ridge,
    rim_of,
)

_WORKING_RADIUS = 5  # pixels; the picture is reduced until its corridors are about twice this wide
_MAX_WORKING_PIXELS = 16_000_000
_WIDEST_GAP = 3.6  # corridor radii
_RIM = 5  # corridor radii of paper round the maze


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


def _solid(pieces: Pieces, own: Flags, table: Flags, radius: int) -> Flags:
    """A table that closely surrounds the walls is their outer wall."""
    solid, window = np.zeros_like(table), pieces.window(own)
    if pieces.on_table[own].any():
        wider = tuple(slice(max(0, span.start - radius), span.stop + radius) for span in window)
        within = wider if rim_of(table[wider]).mean() > 0.7 else window
        walls = grown(own[pieces.labels[within]], 1)
        solid[within] = pieces_touching(table[within], walls)
    return solid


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


def _corridor_radius(walls: Flags, stroke: float) -> float:
    """The usual distance from the middle of a corridor to its walls."""
    step = max(1, int(min(stroke / 2, max(walls.shape) / 700)))
    step = max(step, math.ceil(math.sqrt(walls.size / _MAX_WORKING_PIXELS)))
    distance = distance_to(reduced(walls, step))
    middles = distance[ridge(distance)]
    if not len(middles):
        raise InputError("picture_no_maze")
    return float(np.percentile(middles, 45)) * step + (step - 1) / 2
