"""A shape with its drawing, and the space that the drawing leaves for corridors."""

from dataclasses import dataclass

import numpy as np

from mazeprint.frozen.arrays import Flags, bounding_box
from mazeprint.frozen.smooth.details import kept_of
from mazeprint.frozen.smooth.discs import opened, shrunk, swollen
from mazeprint.frozen.smooth.parts import area, filled

_BREAKS = (15, 30, 60, 100)  # half the widths of the breaks to close, in thousandths of the drawing


@dataclass(frozen=True, eq=False)
class Art:
    """Three bitmaps of one size."""

    figure: Flags  # the shape itself
    free: Flags  # where corridors may run: most of the figure, and bridges between its parts
    ink: Flags  # what it draws wherever they do not; nothing, for a plain shape
    stroke: int = 0  # the width of its outline, if the ink has one

    def cropped(self) -> "Art":
        box = bounding_box(self.figure)
        return Art(self.figure[box], self.free[box], self.ink[box], self.stroke)


def plain(figure: Flags) -> Art:
    return Art(figure, figure, np.zeros_like(figure))


def drawn(ink: Flags, stroke: int, figure: Flags | None = None) -> Art:
    """Line art whose strokes are that many pixels wide. Its figure is what they enclose."""
    figure = _figure(ink, stroke) if figure is None else figure
    inside = shrunk(figure, stroke)
    free = inside & ~kept_of(ink, figure, stroke)
    return Art(figure, free, ink | figure & ~inside, stroke)


def _figure(ink: Flags, stroke: int) -> Flags:
    """The drawing filled in, across the narrowest breaks that leave most of it a body."""
    tries = [filled(ink), *(_closed(ink, max(ink.shape) * half // 1000) for half in _BREAKS)]
    bodies = [area(opened(figure, 3 * stroke)) for figure in tries]
    enough = max(7 * bodies[1] // 10, 3 * bodies[-1] // 10)
    return next(figure for figure, body in zip(tries, bodies, strict=True) if body >= enough)


def _closed(ink: Flags, reach: int) -> Flags:
    return shrunk(filled(swollen(np.pad(ink, reach), reach)), reach)[reach:-reach, reach:-reach]
