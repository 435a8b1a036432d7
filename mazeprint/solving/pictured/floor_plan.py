"""Finding a maze among the ink of a page: its walls, its floor, and the outside."""

import math
from dataclasses import dataclass

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured.pixels import Pieces, distance_to, pieces_touching, reduced, ridge

NO_MAZE = "no maze was found in the picture; it needs clear walls on a plain ground"

_WORKING_RADIUS = 6  # pixels; the picture is reduced until its corridors are about twice this wide
_MAX_WORKING_PIXELS = 16_000_000
# The rest are in corridor radii.
_OUTSIDE = 1.75  # a disc this big rolls round the maze, but not into it
_WIDEST_GAP = 3.6
_ROOM = 1.7  # a junction is never this roomy
_SPECK = 0.9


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
    has_company: bool  # there is as much line again beside it


@dataclass(frozen=True, eq=False)
class _Cutting:
    """The part of the picture that may be maze, reduced, with a rim of paper round it."""

    pieces: Pieces
    lines: Flags  # per piece: whether it is drawn as the walls are
    long: Flags  # per piece: whether it could be a part of the outer wall
    window: tuple[slice, slice]
    step: int
    radius: float  # in reduced pixels

    @property
    def rim(self) -> int:
        return int(2 * _OUTSIDE * self.radius) + 4

    @property
    def origin(self) -> Floats:
        corner = np.array([self.window[0].start, self.window[1].start])
        return np.asarray(corner - self.rim * self.step + (self.step - 1) / 2)

    def drawn(self, chosen: Flags) -> Flags:
        """The pixels of these pieces."""
        return np.pad(reduced(chosen[self.pieces.labels[self.window]], self.step), self.rim)

    def longer_than(self, radii: float) -> Flags:
        return np.asarray(self.pieces.extent > radii * self.radius * self.step)


def find_maze(ink: Flags) -> FloorPlan:
    cutting = _cut_out(ink)
    radius, long = cutting.radius, cutting.drawn(cutting.long)
    near_main = distance_to(cutting.drawn(cutting.pieces.main)) <= _WIDEST_GAP * radius
    frame = pieces_touching(long, near_main)
    to_frame = distance_to(frame)
    away, to_away = _sweep(to_frame, radius)
    outside = to_away <= _OUTSIDE * radius + 1

    loose = _loose_ink(cutting, frame, outside, to_away)
    if np.count_nonzero(frame | loose) > 0.8 * np.count_nonzero(~outside):
        raise InputError(NO_MAZE)  # a blot, a letter or a photograph
    room, reach = _room(_to_walls(cutting, frame, loose, to_frame), outside, radius)
    if room is not None:
        loose = _without_mark(loose, room, reach)

    clearance = distance_to(frame | loose) if loose.any() else to_frame
    has_company = bool(2 * np.count_nonzero(long & outside) > np.count_nonzero(frame))
    step, origin = cutting.step, cutting.origin
    return FloorPlan(step, origin, radius, clearance, outside, away, room, has_company)


def _cut_out(ink: Flags) -> _Cutting:
    pieces = Pieces(ink)
    main, lines = pieces.main, pieces.lines_like_main()
    if not main.any() or pieces.extent[main] < max(9, min(ink.shape) / 9):
        raise InputError(NO_MAZE)
    radius = _corridor_radius(lines[pieces.labels[pieces.window(main)]], pieces.stroke[main][0])
    # Each opening parts the outer wall. Its parts are longer than letters, arrows and icons.
    long = main | lines & (pieces.extent > max(2.5 * radius, pieces.extent[main][0] / 6))
    window, step = pieces.window(long), max(1, int(radius // _WORKING_RADIUS))
    if pieces.labels[window].size > _MAX_WORKING_PIXELS * step**2:
        raise InputError("the maze is too fine to trace; save it with one pixel to a square")
    return _Cutting(pieces, lines, long, window, step, radius / step)


def _loose_ink(cutting: _Cutting, frame: Flags, outside: Flags, to_away: Floats) -> Flags:
    """Loops leave loose walls inside. An arrow that pokes into a gap is none of them."""
    loose = cutting.drawn(cutting.longer_than(_SPECK)) & ~frame
    deep = pieces_touching(loose, to_away > (_OUTSIDE + _WIDEST_GAP) * cutting.radius)
    return loose & (deep | ~pieces_touching(loose, outside))


def _to_walls(cutting: _Cutting, frame: Flags, loose: Flags, to_frame: Floats) -> Floats:
    """The distance to the walls alone. A little loose line is a mark, and much of it is loops."""
    loose_walls = loose & cutting.drawn(cutting.lines & cutting.longer_than(1.5))
    has_loops = np.count_nonzero(loose_walls) > np.count_nonzero(frame) / 6
    return distance_to(frame | loose_walls) if has_loops else to_frame


def _without_mark(loose: Flags, room: Ints, reach: float) -> Flags:
    """What stands in the room is not in the way."""
    rows, cols = np.ogrid[: loose.shape[0], : loose.shape[1]]
    return pieces_touching(loose, np.hypot(rows - room[0], cols - room[1]) > 0.97 * reach)


def _corridor_radius(walls: Flags, stroke: float) -> float:
    """The usual distance from the middle of a corridor to its walls."""
    step = max(1, int(min(stroke / 2, max(walls.shape) / 700)))
    step = max(step, math.ceil(math.sqrt(walls.size / _MAX_WORKING_PIXELS)))
    distance = distance_to(reduced(walls, step))
    middles = distance[ridge(distance)]
    if not len(middles):
        raise InputError(NO_MAZE)
    return float(np.percentile(middles, 45)) * step + (step - 1) / 2


def _sweep(to_frame: Floats, radius: float) -> tuple[Flags, Floats]:
    """Where the disc's centre can go from the corner of the page, and the distance to there."""
    corner = np.zeros(to_frame.shape, bool)
    corner[0, 0] = True
    away = pieces_touching(to_frame > _OUTSIDE * radius + 0.5, corner)
    return away, distance_to(away)


def _room(clearance: Floats, outside: Flags, radius: float) -> tuple[Ints | None, float]:
    middle = np.zeros_like(outside)
    middle[tuple(slice(int(0.3 * side), int(0.7 * side)) for side in outside.shape)] = True
    inside = np.where(middle & ~outside, clearance, 0)
    reach = float(inside.max())
    if reach < _ROOM * radius:
        return None, 0
    return np.argwhere(inside >= reach)[0], reach
