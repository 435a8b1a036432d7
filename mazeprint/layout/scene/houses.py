"""The little houses and trees that line a town's streets, as on a picture map."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Floats
from mazeprint.layout import paths
from mazeprint.layout.colors import GREY, mixed
from mazeprint.layout.items import WHITE, Ink, Path
from mazeprint.layout.maze.figure import Spot

_SMALLEST = 2.2  # millimetres a side
_HOUSES, _TREES = 0.6, 0.2  # shares of the lots; the others are lawn
# In a square of side 1 round the origin.
_WALL = paths.rectangles(np.array([[-0.38, -0.05, 0.38, 0.45]]))
_ROOF = paths.polygon([(-0.52, 0), (-0.22, -0.45), (0.22, -0.45), (0.52, 0)])
_DOOR = paths.rectangles(np.array([[-0.1, 0.17, 0.1, 0.45]]))
_TREE = paths.circle(0, 0, 0.36)


class Paints(NamedTuple):
    walls: tuple[str, ...]
    roofs: tuple[str, ...]
    door: str
    tree: str


COLORED = Paints(
    ("#fff6dc", "#ffe08a", "#ffd3c2"), ("#d9533f", "#a8573a", "#4f7cb8"), "#7a5238", "#3f9142"
)
GREYS = Paints((WHITE,), (GREY,), GREY, "#b0b0b0")


def on_lots(
    lots: Floats,
    side: float,
    taken: Sequence[Spot],
    paints: Paints,
    paleness: float,
    random: Random,
) -> list[Ink]:
    """Something of that size on most of the lots that are not taken. Each colour is one path."""
    painted: dict[str, list[Path]] = {color: [] for color in paints.walls}  # these go first
    is_free = np.full(len(lots), side >= _SMALLEST)
    for at, radius in taken:
        is_free &= np.hypot(*(lots - at).T) > radius + 0.7 * side
    for x, y in lots[is_free].tolist():
        wall, roof, roll = random.choice(paints.walls), random.choice(paints.roofs), random.random()
        house = [(wall, _WALL), (roof, _ROOF), (paints.door, _DOOR)]
        tree = [(paints.tree, _TREE)] if roll < _HOUSES + _TREES else []
        for color, part in house if roll < _HOUSES else tree:
            painted.setdefault(color, []).append(part.placed(side, x, y))
    used = ((mixed(color, WHITE, paleness), parts) for color, parts in painted.items() if parts)
    return [Ink(paths.joined(*parts), color) for color, parts in used]
