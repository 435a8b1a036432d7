"""Picking out a maze's walls from the rest of the ink on a page."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.solving.pictured.inks import Inks
from mazeprint.solving.pictured.pixels import (
    EIGHT_WAYS,
    boxes_of,
    distance_to,
    grown,
    pieces_touching,
    reduced,
    ridge,
)
from mazeprint.solving.pictured.tones import NO_MAZE

_WORKING_RADIUS = 5  # pixels; the picture is reduced until its corridors are about twice this wide
_MAX_WORKING_PIXELS = 16_000_000
_WIDEST_GAP = 3.6  # corridor radii
_RIM = 5  # corridor radii of paper round the maze


class Pieces:
    """The connected pieces of ink. Each array has an entry for each, after one for the paper."""

    def __init__(self, ink: Flags, inks: Inks, near: Floats | None) -> None:
        """The main piece has the most line in it; with `near`, of those round that point."""
        table = inks.table
        self.labels, _ = ndimage.label(ink, EIGHT_WAYS)
        self.boxes = boxes_of(self.labels)
        sizes = self.boxes[:, 2:] - self.boxes[:, :2]
        self.extent, self.breadth = sizes.max(axis=1), sizes.min(axis=1)
        padded = np.pad(ink, 1)
        self.faces: Floats = np.add.reduce(
            [
                self._count(ink & ~beside)
                for beside in (
                    padded[2:, 1:-1],
                    padded[:-2, 1:-1],
                    padded[1:-1, 2:],
                    padded[1:-1, :-2],
                )
            ]
        )
        self.stroke = 2 * self._count(ink) / np.maximum(self.faces, 1)
        self.on_table = self._count(ink & grown(table, 1)) > 0
        self.borders = np.zeros(len(sizes), bool)
        for piece in np.argsort(-self.extent)[:9].tolist():
            self.borders[piece] = piece and self._is_border(piece)
        # The table's own edge leaves slivers of ink.
        self.borders |= self._count(ink & grown(table, 4)) > 0.6 * self._count(ink)
        prominence = np.bincount(self.labels[ink], inks.prominence[ink], len(sizes)) / np.maximum(
            self._count(ink), 1
        )
        merits = np.where(self.borders, 0, self.faces * (prominence + 0.02))
        if near is not None:
            spare = 0.15 * self.extent[:, None]
            holds = (self.boxes[:, :2] - spare <= near) & (near <= self.boxes[:, 2:] + spare)
            merits = np.where(holds.all(axis=1), 8 * merits, merits)
        self.main = np.arange(len(sizes)) == merits.argmax()
        self.main[0] = False

    def _count(self, pixels: Flags) -> Floats:
        return np.bincount(self.labels[pixels], minlength=len(self.boxes)).astype(float)

    def _is_border(self, piece: int) -> bool:
        """Whether it runs round the maze, however ornately, and leaves the middle empty."""
        top, left, bottom, right = self.boxes[piece]
        own = reduced(self.labels[top:bottom, left:right] == piece, 1 + (bottom - top) // 300)
        middle = tuple(slice(side // 7, side - side // 7) for side in own.shape)
        is_large = self.breadth[piece] > 0.4 * min(self.labels.shape)
        return bool(
            is_large and not own[middle].any() and ndimage.binary_fill_holes(own)[middle].all()
        )

    def lines_like_main(self) -> Flags:
        """The pieces that could be walls of the same maze."""
        stroke = max(self.stroke[self.main][0], 0.1)
        alike = abs(np.log(np.maximum(self.stroke, 0.1) / stroke)) < 0.7
        broad = self.breadth > self.extent[self.main][0] / 3  # even if a drawing thickens it
        broad[_rim_of(self.labels)] = False  # but at the picture's edge, that is the table
        broad &= ~self.on_table | alike
        lines = alike & (self.extent > 2.5 * self.stroke) | broad
        return np.asarray(lines & ~self.borders | self.main)

    def window(self, chosen: Flags) -> tuple[slice, slice]:
        (top, left), (bottom, right) = (
            self.boxes[chosen, :2].min(0),
            self.boxes[chosen, 2:].max(0),
        )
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
        """With what lies in the rim."""
        rim = self._rim * self.step
        rows, cols = (slice(side.start, side.stop + 2 * rim) for side in self.window)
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
        raise InputError(NO_MAZE)
    lines = pieces.lines_like_main()
    radius = _corridor_radius(lines[pieces.labels[pieces.window(main)]], pieces.stroke[main][0])
    # Each opening parts the outer wall. Its parts are longer than letters, arrows and icons.
    long = main | lines & (pieces.extent > max(2.5 * radius, pieces.extent[main][0] / 6))
    own = _linked_to_main(pieces, _without_rules(pieces, long, radius), _WIDEST_GAP * radius)
    window, step = pieces.window(own), max(1, int(radius // _WORKING_RADIUS))
    if pieces.labels[window].size > _MAX_WORKING_PIXELS * step**2:
        raise InputError("the maze is too fine to trace; save it with one pixel to a square")
    has_company = 2 * pieces.faces[long & ~own & ~pieces.on_table].sum() > pieces.faces[own].sum()
    solid = _solid(pieces, own, inks.table, int(radius))
    return Cutting(pieces, own, window, step, radius / step, bool(has_company), solid)


def _solid(pieces: Pieces, own: Flags, table: Flags, radius: int) -> Flags:
    """A table that closely surrounds the walls is their outer wall."""
    solid, window = np.zeros_like(table), pieces.window(own)
    if pieces.on_table[own].any():
        wider = tuple(slice(max(0, side.start - radius), side.stop + radius) for side in window)
        within = wider if _rim_of(table[wider]).mean() > 0.7 else window
        walls = grown(own[pieces.labels[within]], 1)
        solid[within] = pieces_touching(table[within], walls)
    return solid


def _rim_of(pixels: np.ndarray) -> np.ndarray:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def _without_rules(pieces: Pieces, long: Flags, radius: float) -> Flags:
    """A straight line that lies beyond all the bent ones is for a name, or under a title."""
    bent = pieces.main | long & (pieces.faces > 3.3 * pieces.extent)
    first, last = np.array(
        [(side.start - radius, side.stop + radius) for side in pieces.window(bent)]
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
        raise InputError(NO_MAZE)
    return float(np.percentile(middles, 45)) * step + (step - 1) / 2
