"""What lies under a scene's roads: the horizon, and the ground with its texture."""

import math
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box
from mazeprint.frozen.arrays import Floats
from mazeprint.layout import paths
from mazeprint.layout.colors import mixed
from mazeprint.layout.items import WHITE, Ink, Path
from mazeprint.layout.scene.settings import Colors

_PATCHES = 9


class Stage(NamedTuple):
    """A scene's frame on its page."""

    box: Box
    horizon: float  # the y of the line that far things stand on
    line: float  # the weight of its finest lines

    @property
    def unit(self) -> float:
        """What the sizes of things are measured in."""
        return math.sqrt(self.box.width * self.box.height)

    @property
    def sky(self) -> Box:
        return self.box._replace(bottom=self.horizon)

    def ground_at(self, x: Floats) -> Floats:
        """The ground goes on a little beyond the horizon, where things stand."""
        return np.asarray(self.horizon - 0.006 * self.unit * (2.6 + np.sin(7 * x / self.unit)))


def landscape(stage: Stage, horizon: str | None, colors: Colors, random: Random) -> list[Ink]:
    """All that stands in front of the sky."""
    box, outline = stage.box, (colors.outline, stage.line if colors.outline else 0)
    xs = np.linspace(box.left, box.right, 60)
    ground = _down_to(box.bottom, np.column_stack([xs, stage.ground_at(xs)]))
    land = [*HORIZONS[horizon](stage, colors, random), (ground, colors.ground)] if horizon else []
    return [
        *(Ink(shape, fill, *outline) for shape, fill in land),
        Ink(paths.joined(*(_patch(stage, random) for _ in range(_PATCHES))), colors.patch),
    ]


def _down_to(bottom: float, skyline: Floats) -> Path:
    return paths.polygon([*skyline.tolist(), (skyline[-1, 0], bottom), (skyline[0, 0], bottom)])


def _patch(stage: Stage, random: Random) -> Path:
    """A soft blot, which keeps the ground from looking flat."""
    radius, angles = random.uniform(0.07, 0.14) * stage.unit, np.linspace(0, math.tau, 49)[:-1]
    wobble = sum(0.1 * np.sin(n * angles + random.uniform(0, math.tau)) for n in (2, 3, 5))
    x = random.uniform(stage.box.left, stage.box.right)
    y = random.uniform(stage.horizon + 1.2 * radius, stage.box.bottom)
    around = radius * (1 + wobble) * np.exp(1j * angles)
    return paths.polygon(np.column_stack([x + 1.4 * around.real, y + 0.8 * around.imag]).tolist())


Shapes = Iterator[tuple[Path, str]]  # each with its fill


def _ranges(
    profile: Callable[[Floats], Floats], *ranges: tuple[float, float, float]
) -> Callable[[Stage, Colors, Random], Shapes]:
    """A horizon of rows, from the furthest. The profile goes from 0 to 1 and repeats every 1.

    A row has the heights of its dips and its tops, as shares of the sky's, and their spacing.
    """

    def shapes(stage: Stage, colors: Colors, random: Random) -> Shapes:
        xs = np.linspace(stage.box.left, stage.box.right, 400)
        for rows_behind, (low, high, spacing) in enumerate(ranges):
            at = xs / (spacing * stage.unit) + random.random()
            heights = low + (high - low) * profile(at) * (0.85 + 0.15 * np.sin(2.3 * at))
            skyline = np.column_stack([xs, stage.horizon - stage.sky.height * heights])
            haze = 0.45 * (rows_behind < len(ranges) - 1)
            yield _down_to(stage.horizon, skyline), mixed(colors.far, colors.sky, haze)

    return shapes


def _peaks(stage: Stage, colors: Colors, random: Random) -> Shapes:
    """Mountains with snow on their tops."""
    places = list(np.arange(stage.box.left, stage.box.right + 1, 0.15 * stage.unit))
    for x in random.sample(places, len(places)):
        height = random.uniform(0.4, 0.68) * stage.sky.height
        top = np.array([x + random.uniform(-0.04, 0.04) * stage.unit, stage.horizon - height])
        slopes = np.array([(-1.3, 1), (0, 0), (1.3, 1)])
        cap = np.array([(0, 0), (1.3, 1), (0.55, 0.8), (0.1, 1.2), (-0.4, 0.8), (-1.3, 1)])
        color = mixed(colors.far, colors.sky, random.uniform(0, 0.4))
        yield paths.polygon((top + height * slopes).tolist()), color
        yield paths.polygon((top + 0.33 * height * cap).tolist()), WHITE


def _rooftops(stage: Stage, colors: Colors, random: Random) -> Shapes:
    """Blocks of flats in the distance."""
    left, pitch = stage.box.left, 0.02 * stage.unit  # from window to window
    while left < stage.box.right:
        cols = random.randint(2, 4)
        rows = math.ceil(random.uniform(0.15, 0.5) * stage.sky.height / pitch)
        top = stage.horizon - (rows + 0.5) * pitch
        block = Box(left, top, left + (cols + 0.5) * pitch, stage.horizon)
        yield paths.rounded_box(block), mixed(colors.far, colors.sky, random.uniform(0, 0.45))
        panes = (np.indices((cols, rows)).reshape(2, -1).T + 0.5) * pitch + block[:2]
        yield paths.rectangles(np.hstack([panes, panes + pitch / 2])), colors.sky
        left = block.right + random.choice((0, 1, 2)) * pitch


def _swell(at: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.sin(math.tau * at))


def _crowns(at: Floats) -> Floats:
    return np.asarray(abs(np.sin(math.pi * at)) ** 0.7)


def _crests(at: Floats) -> Floats:
    return np.asarray(1 - abs(np.sin(math.pi * at)))


HORIZONS: dict[str, Callable[[Stage, Colors, Random], Shapes]] = {
    "hills": _ranges(_swell, (0.15, 0.46, 0.62), (0.06, 0.3, 0.45)),
    "woods": _ranges(_crowns, (0.25, 0.46, 0.085), (0.1, 0.3, 0.065)),
    "dunes": _ranges(_crests, (0.18, 0.5, 0.55), (0.08, 0.34, 0.4)),
    "waves": _ranges(_crests, (0.27, 0.35, 0.045), (0.13, 0.23, 0.06)),
    "peaks": _peaks,
    "rooftops": _rooftops,
}

_RING = [(math.cos(step * math.pi / 6) / 2, math.sin(step * math.pi / 6) / 2) for step in range(13)]
# The strokes of one small mark on the ground, within a circle of radius 1.
TEXTURES: dict[str, list[list[paths.Point]]] = {
    "tufts": [[(-0.3, 0.5), (-0.7, -0.3)], [(0, 0.5), (0, -0.7)], [(0.3, 0.5), (0.7, -0.3)]],
    "grains": [[(-0.6, 0.3), (-0.5, 0.3)], [(0, -0.4), (0.1, -0.4)], [(0.5, 0.4), (0.6, 0.4)]],
    "ripples": [[(step / 8, 0.2 * math.sin(step * 0.7)) for step in range(-8, 9)]],
    "bubbles": [_RING],
    "sparkles": [[(-0.5, 0), (0.5, 0)], [(0, -0.6), (0, 0.6)]],
    "sprinkles": [[(-0.8, 0.2), (-0.4, -0.4)], [(0.2, 0.5), (0.8, 0.2)]],
}


def texture(name: str, places: Floats, radius: float) -> Path | None:
    strokes = [radius * np.array(stroke) for stroke in TEXTURES[name]]
    return paths.lines([stroke + place for place in places for stroke in strokes])
