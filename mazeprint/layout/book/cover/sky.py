"""The playful cover's sky, whose time of day changes from volume to volume."""

import cmath
import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from mazeprint.boxes import Box
from mazeprint.layout import paths
from mazeprint.layout.colors import mixed
from mazeprint.layout.items import WHITE, Group, Ink, Item, Path

_RAYS = 14
_STRIPS = 48
_CLOUD_TRIES = 60


class Sky(NamedTuple):
    top: str
    low: str  # at the horizon
    is_dark: bool = False  # it has stars, in place of clouds


DAYS = (
    Sky("#1e9bf0", "#c8efff"),
    Sky("#ff8a3d", "#fff0a8"),
    Sky("#12b8c9", "#dcfbe6"),
    Sky("#9a7bf0", "#ffdbe8"),
    Sky("#ffc421", "#fff9d6"),
    Sky("#ff6f91", "#ffe6c2"),
    Sky("#2f6fe4", "#b5f0f5"),
)
NIGHTS = (
    Sky("#141a55", "#4b57b8", True),
    Sky("#2b1055", "#b0508f", True),
    Sky("#06283f", "#1f7f9e", True),
)


def gradient(box: Box, top: str, bottom: str, strips: int) -> Iterator[Ink]:
    """Strips that overlap, so that no seam shows between them."""
    for strip in range(strips):
        shape = paths.rounded_box(box.band(strip / strips, min(1, (strip + 2) / strips)))
        yield Ink(shape, mixed(top, bottom, strip / (strips - 1)))


def painted(
    sky: Sky, box: Box, source: complex, unit: float, taken: Sequence[Box], random: Random
) -> list[Item]:
    """With rays that spread from the source. Clouds keep clear of what is taken."""
    glow = 0.06 if sky.is_dark else 0.2
    lit = gradient(box, mixed(sky.top, WHITE, glow), mixed(sky.low, WHITE, 1.5 * glow), _STRIPS)
    return [
        *gradient(box, sky.top, sky.low, _STRIPS),
        Group("rays", tuple(lit), clip=_rays(source, 2 * (box.width + box.height))),
        *([_stars(box, unit, random)] if sky.is_dark else _clouds(sky, box, unit, taken, random)),
    ]


def _rays(source: complex, length: float) -> Path:
    def ray(turn: int) -> Path:
        tips = (source + cmath.rect(length, (turn + end) * math.tau / _RAYS) for end in (0, 0.5))
        return paths.polygon([(point.real, point.imag) for point in (source, *tips)])

    return paths.joined(*map(ray, range(_RAYS)))


def _clouds(sky: Sky, box: Box, unit: float, taken: Sequence[Box], random: Random) -> Iterator[Ink]:
    taken = list(taken)
    for _ in range(_CLOUD_TRIES):
        x, y = random.uniform(box.left, box.right), box.top + random.uniform(0.1, 0.72) * box.height
        size, way = random.uniform(0.02, 0.04) * unit, random.choice((-1, 1))
        own = Box(x - 2.3 * size, y - 2.3 * size, x + 2.3 * size, y + 0.4 * size)
        if any(map(own.overlaps, taken)):
            continue
        taken.append(own.grown(0.05 * unit))
        puffs = ((-1.55, 0.55), (-0.55, 1.05), (0.6, 0.8), (1.55, 0.5))
        body = paths.joined(
            paths.rounded_box(Box(x - 1.55 * size, y - 0.7 * size, x + 1.55 * size, y)),
            *(paths.circle(x + way * at * size, y - r * size, r * size) for at, r in puffs),
        )
        yield Ink(body.placed(1, 0, 0.14 * size), mixed(sky.top, WHITE, 0.72))
        yield Ink(body, WHITE)


def _stars(box: Box, unit: float, random: Random) -> Ink:
    stars = (
        paths.star(
            random.uniform(box.left, box.right),
            random.uniform(box.top, box.bottom),
            unit * (0.004 + 0.012 * random.random() ** 3),
            4,
            0.36,
        )
        for _ in range(round(110 * box.width * box.height / unit**2))
    )
    return Ink(paths.joined(*stars), "#fff3b0")
