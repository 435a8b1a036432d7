"""What each grid's corridors are like."""

import math
from collections.abc import Callable
from typing import NamedTuple

from mazeprint.engine import route_lines
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.frozen.grid import Grid

_SIN_60 = math.sqrt(3) / 2


class Corridors(NamedTuple):
    route_line: Callable[[Grid, Ints, Ints], Floats]  # see `route_lines`
    width: float  # the usual one, in cell widths
    road: float  # the widest that keeps roads apart, from the middle of one edge to the other's
    pitch: tuple[float, float] | None  # from column to column and row to row; rings have none


CORRIDORS = {
    "square": Corridors(route_lines.through_centres, 1, 0.7, (1, 1)),
    "hex": Corridors(route_lines.through_centres, 0.8, 0.64, (_SIN_60, 1)),
    "triangle": Corridors(route_lines.through_doors, 0.8, 0.6, (0.5, _SIN_60)),
    "circle": Corridors(route_lines.along_rings, 0.9, 0.68, None),
}
