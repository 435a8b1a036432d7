"""The line that a key draws along the route."""

import math
from itertools import takewhile

import numpy as np

from mazeprint.frozen.arrays import Floats
from mazeprint.layout import paths
from mazeprint.layout.items import Box, Path
from mazeprint.layout.maze.figure import Spot

ROUNDING, SMOOTH_ROUNDING = 0.42, 0.28  # of a corridor; clipped cells leave less space to cut


def route_path(points: Floats, corridor: float, rounding: float = ROUNDING) -> Path:
    return paths.joined(*(paths.rounded(seen, rounding * corridor) for seen in _seen(points)))


def _seen(points: Floats) -> list[Floats]:
    """The stretches of a line between the bridges that it passes under."""
    is_hidden = np.isnan(points[:, 0])
    changes = np.flatnonzero(np.diff(is_hidden)) + 1
    return np.split(points, changes)[::2]  # seen and hidden stretches take turns


def led_towards(points: Floats, spot: Spot, keep_off: list[Box]) -> Floats:
    """Lead the start of a line towards a spot, to stop just short of the mark there."""

    def is_clear(point: Floats) -> bool:
        return not any(box.holds(Box(*point, *point)) for box in keep_off)

    while len(points) > 2 and math.dist(points[0], spot.at) < 0.9 * spot.radius:
        points = points[1:]
    way = list(takewhile(is_clear, np.linspace(points[0], spot.at, 40)))
    return np.vstack([*way[-1:], points])
