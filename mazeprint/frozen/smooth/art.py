"""A shape with its drawing, and the space that the drawing leaves for corridors."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from mazeprint.frozen.arrays import Flags, bounding_box
from mazeprint.frozen.smooth.details import kept_of
from mazeprint.frozen.smooth.discs import dilate, erode, opened
from mazeprint.frozen.smooth.parts import area, filled

# Half the widths of the breaks to close, in thousandths of the drawing.
_BREAKS = (0, 15, 30, 60, 100)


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
    inside = erode(figure, stroke)
    free = inside & ~kept_of(ink, figure, stroke)
    return Art(figure, free, ink | figure & ~inside, stroke)


def _figure(ink: Flags, stroke: int) -> Flags:
    """The drawing filled in, across the narrowest breaks that leave most of it a body."""

    @cache
    def closed(half: int) -> tuple[Flags, int]:
        figure = _closed(ink, max(ink.shape) * half // 1000) if half else filled(ink)
        return figure, area(opened(figure, 3 * stroke))

    def is_enough(body: int) -> bool:
        if 100 * body < 85 * closed(_BREAKS[1])[1]:
            return False
        # The widest breaks are slow to close, and could not give more than the whole picture.
        return 10 * body >= 3 * ink.size or 10 * body >= 3 * closed(_BREAKS[-1])[1]

    return next(figure for figure, body in map(closed, _BREAKS) if is_enough(body))


def _closed(ink: Flags, reach: int) -> Flags:
    return erode(filled(dilate(np.pad(ink, reach), reach)), reach)[reach:-reach, reach:-reach]
