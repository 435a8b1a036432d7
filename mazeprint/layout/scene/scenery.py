"""Where scenery stands: in the largest empty circle, again and again, the big things first."""

import math
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box
from mazeprint.frozen.arrays import Floats
from mazeprint.layout.icons import Icon
from mazeprint.layout.scene.backdrop import Stage

# The least and the greatest radius, in the stage's units. So a tree always dwarfs a flower.
SIZES = {"large": (0.046, 0.08), "medium": (0.028, 0.045), "small": (0.018, 0.028)}
_SMALLEST = 2.5  # millimetres, as a radius; anything less would print as a blot
_STEPS = 190  # across the map of free ground
_SLACK = 1.5  # steps: for rounding to the map, and a little ground
_APART = 0.075  # of the unit: between the small things, or they would clutter every gap


class Placed(NamedTuple):
    icon: Icon
    x: float  # of the circle that it fills
    y: float
    radius: float
    place: str = "ground"  # or the horizon, or the sky


class FreeGround:
    """A map of how far each place is from anything that is drawn."""

    def __init__(self, box: Box, unit: float, middles: Floats, half_width: float) -> None:
        """`middles` are close points along the roads."""
        step = unit / _STEPS
        self._x, self._y = (np.arange(low, high, step) for low, high in (box[::2], box[1::2]))
        cols, rows = np.rint((middles - box[:2]) / step).astype(int).T
        squares = np.full((len(self._y), len(self._x)), np.inf, np.float32)
        squares[rows.clip(0, len(self._y) - 1), cols.clip(0, len(self._x) - 1)] = 0
        reach = math.ceil((SIZES["large"][1] * unit + half_width) / step) + 1
        to_road = (
            step * (np.sqrt(_spread(_spread(squares, reach).T, reach).T) - _SLACK) - half_width
        )
        x, y = self._x, self._y[:, None]
        to_frame = np.minimum(
            np.minimum(x - box.left, box.right - x), np.minimum(y - box.top, box.bottom - y)
        )
        self.clear = np.minimum(to_road, to_frame)

    def distances(self, x: float, y: float) -> Floats:
        return np.asarray(np.sqrt((self._x - x) ** 2 + (self._y[:, None] - y) ** 2))

    def take(self, x: float, y: float, radius: float) -> None:
        self.clear = np.minimum(self.clear, self.distances(x, y) - radius)

    def best(self, scores: Floats) -> tuple[float, float, float]:
        """The place with the highest score, and the radius that is clear there."""
        row, col = np.unravel_index(scores.argmax(), scores.shape)
        return float(self._x[col]), float(self._y[row]), float(self.clear[row, col])

    def scattered(self, radius: float, pitch: int, random: Random) -> Floats:
        """Places with that much clear round them, at most one to a square of `pitch` steps."""
        places = []
        for top in range(0, len(self._y), pitch):
            for left in range(0, len(self._x), pitch):
                free = np.argwhere(
                    self.clear[top : top + pitch - 4, left : left + pitch - 4] > radius
                )
                if len(free):
                    row, col = free[random.randrange(len(free))]
                    places.append((self._x[left + col], self._y[top + row]))
        return np.array(places).reshape(-1, 2)


def _spread(squares: Floats, reach: int) -> Floats:
    """One pass of a distance transform, down the columns."""
    nearest = squares.copy()
    for shift in range(1, min(reach, len(squares))):
        np.minimum(nearest[shift:], squares[:-shift] + shift**2, out=nearest[shift:])
        np.minimum(nearest[:-shift], squares[shift:] + shift**2, out=nearest[:-shift])
    return nearest


def on_the_ground(
    ground: FreeGround, scenery: Mapping[str, Sequence[Icon]], unit: float, random: Random
) -> Iterator[Placed]:
    """Each thing that is listed, for as long as there is space. Those of a size spread out."""
    for size, (least, most) in SIZES.items():
        apart = np.full_like(ground.clear, 0.4 * unit)
        for icon in random.sample(scenery[size], len(scenery[size])):
            is_free = (ground.clear >= max(least * unit, _SMALLEST)) & (apart > _APART * unit)
            if not is_free.any():
                break
            room = np.minimum(ground.clear, most * unit) + apart / 20
            x, y, clear = ground.best(np.where(is_free, room, 0))
            radius = min(clear, max(most * unit * random.uniform(0.82, 1), _SMALLEST))
            ground.take(x, y, radius + 0.006 * unit)
            apart = np.minimum(apart, ground.distances(x, y))
            yield Placed(icon, x, y, radius)


def along_the_horizon(
    stage: Stage, standing: Sequence[Icon], flying: Sequence[Icon], random: Random
) -> Iterator[Placed]:
    """Things that stand on the horizon and things in the sky, in any order and unevenly spaced."""
    sky = stage.sky.inset(left=0.015 * stage.unit, right=0.015 * stage.unit)
    height = min(sky.height, 0.17 * stage.unit)
    things = [(icon, False) for icon in flying] + [(icon, True) for icon in standing]
    things = [things[0], *random.sample(things[1:], len(things) - 1)] if things else []
    things = things[: int(sky.width / height)]  # which keeps the first, such as the sun
    random.shuffle(things)
    radii = [height * random.uniform(0.3, 0.44) for _ in things]
    gaps = [random.random() ** 2 + 0.05 for _ in range(len(things) + 1)]
    spare, x = (sky.width - 2 * sum(radii)) / sum(gaps), sky.left
    for (icon, stands), radius, gap in zip(things, radii, gaps, strict=False):
        x += spare * gap + radius
        if stands:
            yield Placed(icon, x, stage.horizon - radius, radius, "horizon")
        else:
            yield Placed(
                icon, x, sky.top + radius * random.uniform(0.95, 1.1), 0.85 * radius, "sky"
            )
        x += radius
