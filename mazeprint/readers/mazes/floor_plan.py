"""Finding a maze among the ink of a page: its walls, its floor, and the outside."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from mazeprint.engine.arrays import Flags, Floats, Ints
from mazeprint.errors import InputError

NO_MAZE = "no maze was found in the picture; it needs clear walls on a plain ground"
EIGHT_WAYS = np.ones((3, 3), bool)

_WORKING_RADIUS = 6  # pixels; the picture is reduced until its corridors are about twice this wide
_MAX_WORKING_PIXELS = 16_000_000
_OUTSIDE_RADIUS = 1.75  # in corridor radii: a disc this big rolls round the maze, but not into it
_ROOM_RADIUS = 1.7


def distance_to(pixels: Flags) -> Floats:
    return np.asarray(ndimage.distance_transform_edt(~pixels), np.float32)


def reduced(ink: Flags, step: int) -> Flags:
    """Any ink in a block inks it, so that no wall breaks."""
    padded = np.pad(ink, [(0, -side % step) for side in ink.shape])
    return np.asarray(
        padded.reshape(-1, step, padded.shape[1])
        .any(axis=1)
        .reshape(-1, padded.shape[1] // step, step)
        .any(axis=2)
    )


class Pieces:
    """The connected pieces of ink. Each array has an entry for each, after one for the paper."""

    def __init__(self, ink: Flags) -> None:
        self.labels, _ = ndimage.label(ink, EIGHT_WAYS)
        boxes = [(r.start, c.start, r.stop, c.stop) for r, c in ndimage.find_objects(self.labels)]
        self.boxes = np.array([(0, 0, 0, 0), *boxes])
        sides = self.boxes[:, 2:] - self.boxes[:, :2]
        self.extent, self.girth = sides.max(axis=1), 2 * sides.sum(axis=1)
        inner = (
            ink
            & np.roll(ink, 1, 0)
            & np.roll(ink, -1, 0)
            & np.roll(ink, 1, 1)
            & np.roll(ink, -1, 1)
        )
        area = np.bincount(self.labels[ink], minlength=len(self.boxes))
        self.outline = np.bincount(self.labels[ink & ~inner], minlength=len(self.boxes))
        self.stroke = 2 * area / np.maximum(self.outline, 1)

    @cached_property
    def main(self) -> int:
        """The piece with the most line in it. A border round the page has little for its size."""
        return int((self.outline - 1.2 * self.girth * (self.stroke > 2.01)).argmax())

    def like_main(self) -> Flags:
        return np.asarray(abs(np.log(np.maximum(self.stroke, 1) / self.stroke[self.main])) < 0.7)

    def window(self, chosen: Flags) -> tuple[slice, slice]:
        (top, left), (bottom, right) = self.boxes[chosen, :2].min(0), self.boxes[chosen, 2:].max(0)
        return slice(top, bottom), slice(left, right)


@dataclass(frozen=True, eq=False)
class FloorPlan:
    """A maze cut out of its picture and reduced. Distances are in these smaller pixels."""

    step: int  # pixels of the picture to one here
    origin: Floats  # where pixel 0, 0 is in the picture
    radius: float  # half the usual width of a corridor
    clearance: Floats  # per pixel: the distance to a wall
    outside: Flags
    away: Flags  # where the centre of the disc that sweeps the outside can be
    room: Ints | None  # the centre of a room near the middle


def find_maze(ink: Flags) -> FloorPlan:
    pieces = Pieces(ink)
    main = pieces.main
    if pieces.extent[main] < max(9, min(ink.shape) / 9):
        raise InputError(NO_MAZE)
    is_main = np.arange(len(pieces.extent)) == main
    long = pieces.like_main() & (pieces.extent > pieces.extent[main] / 8)
    window = pieces.window(is_main)
    radius = _corridor_radius(long[pieces.labels[window]], pieces.stroke[main])

    large = long & (pieces.extent > max(2.5 * radius, pieces.extent[main] / 6))
    large &= ~_surround(pieces, main) | is_main
    window = pieces.window(large | is_main)
    step = max(1, int(radius // _WORKING_RADIUS))
    rim = int(2 * _OUTSIDE_RADIUS * radius / step) + 4
    labels = pieces.labels[window]
    if labels.size > _MAX_WORKING_PIXELS * step**2:
        raise InputError("the maze is too fine to trace; save it with one pixel to a square")

    def drawn(chosen: Flags) -> Flags:
        return np.pad(reduced(chosen[labels], step), rim)

    radius /= step
    frame = _adjoining(drawn(is_main), drawn(large | is_main), 3.6 * radius)
    to_frame = distance_to(frame)
    away = _piece_at(to_frame > _OUTSIDE_RADIUS * radius + 0.5, (0, 0))
    outside = distance_to(away) <= _OUTSIDE_RADIUS * radius + 1

    # Loops leave loose walls inside. Specks, and the marks in a room, are not in the way.
    loose = drawn(pieces.extent > 0.9 * radius * step) & ~frame
    loose &= ~_pieces_touching(loose, outside)
    lines = drawn(pieces.like_main() & (pieces.extent > 3 * radius * step)) & loose
    has_loops = np.count_nonzero(lines) > np.count_nonzero(frame) / 8
    room, reach = _room(distance_to(frame | lines) if has_loops else to_frame, outside, radius)
    if room is not None:
        rows, cols = np.ogrid[: frame.shape[0], : frame.shape[1]]
        loose &= _pieces_touching(loose, np.hypot(rows - room[0], cols - room[1]) > 0.97 * reach)
    if pieces.outline[np.unique(labels)[1:]].sum() < 2.3 * 2 * sum(labels.shape) * min(
        1, pieces.stroke[main] / 4
    ):
        raise InputError(NO_MAZE)
    origin = np.array([window[0].start, window[1].start]) - rim * step + (step - 1) / 2
    clearance = distance_to(frame | loose) if loose.any() else to_frame
    return FloorPlan(step, origin, radius, clearance, outside, away, room)


def _surround(pieces: Pieces, main: int) -> Flags:
    """Plain borders that run round the main piece."""
    boxes = pieces.boxes
    around = (boxes[:, :2] < boxes[main, :2]).all(axis=1) & (boxes[:, 2:] > boxes[main, 2:]).all(
        axis=1
    )
    closed = abs(pieces.outline / np.maximum(2 * pieces.girth, 1) - 1) < 0.06
    return np.asarray(around & closed)


def _corridor_radius(walls: Flags, stroke: float) -> float:
    """The usual distance from the middle of a corridor to its walls."""
    step = max(1, int(min(stroke / 2, max(walls.shape) / 700)))
    distance = distance_to(reduced(walls, step))
    ridge = (distance >= ndimage.maximum_filter(distance, 3) - 0.3) & (distance > 1)
    ridge[[0, -1], :] = ridge[:, [0, -1]] = False
    if not ridge.any():
        raise InputError(NO_MAZE)
    return float(np.percentile(distance[ridge], 45)) * step + (step - 1) / 2


def _adjoining(main: Flags, candidates: Flags, reach: float) -> Flags:
    """The main piece and those that come within reach of it: each opening parts the outer wall."""
    return _pieces_touching(candidates, distance_to(main) <= reach)


def _pieces_touching(pixels: Flags, other: Flags) -> Flags:
    labels, count = ndimage.label(pixels, EIGHT_WAYS)
    touching = np.bincount(labels[other & pixels], minlength=count + 1) > 0
    return np.asarray(touching[labels])


def _piece_at(pixels: Flags, position: tuple[int, int]) -> Flags:
    labels, _ = ndimage.label(pixels)
    return np.asarray(labels == labels[position])


def _room(clearance: Floats, outside: Flags, radius: float) -> tuple[Ints | None, float]:
    middle = np.zeros_like(outside)
    middle[tuple(slice(int(0.3 * side), int(0.7 * side)) for side in outside.shape)] = True
    inside = np.where(middle & ~outside, clearance, 0)
    reach = float(inside.max())
    if reach < _ROOM_RADIUS * radius:
        return None, 0
    return np.argwhere(inside >= reach)[0], reach
