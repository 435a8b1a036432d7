"""The connected pieces of a picture's ink, and which of them is the maze's main one."""

from functools import cached_property

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.solving.pictured.inks import Inks
from mazeprint.solving.pictured.pixels import EIGHT_WAYS, boxes_of, grown, reduced, rim_of

_MOST_BORDERS = 9
_NEAR_BONUS = 8  # a piece round the point that was given counts so many times over


class Pieces:
    """Each array has an entry for each piece, after one for the paper."""

    def __init__(self, ink: Flags, inks: Inks, near: Floats | None) -> None:
        """`near` is a point in or by the maze that is wanted."""
        self._ink, self._inks, self._near = ink, inks, near
        self.labels, _ = ndimage.label(ink, EIGHT_WAYS)
        self.boxes = boxes_of(self.labels)
        sizes = self.boxes[:, 2:] - self.boxes[:, :2]
        self.extent, self.breadth = sizes.max(axis=1), sizes.min(axis=1)
        self._area = self._count(ink)
        self.stroke = 2 * self._area / np.maximum(self.perimeters, 1)
        self.on_table = self._count(ink & grown(inks.table, 1)) > 0

    def _count(self, pixels: Flags) -> Floats:
        return np.bincount(self.labels[pixels], minlength=len(self.boxes)).astype(float)

    @cached_property
    def perimeters(self) -> Floats:
        """Each is twice the length of the piece's lines."""
        padded = np.pad(self._ink, 1)
        besides = (padded[2:, 1:-1], padded[:-2, 1:-1], padded[1:-1, 2:], padded[1:-1, :-2])
        return np.asarray(sum(self._count(self._ink & ~beside) for beside in besides))

    @cached_property
    def main(self) -> Flags:
        """True for one piece: that with the most line in it, of bold ink on bright paper."""
        weights = self._inks.prominence[self._ink]
        prominence = np.bincount(self.labels[self._ink], weights, len(self.boxes))
        merits = self.perimeters * (prominence / np.maximum(self._area, 1) + 0.02)
        merits[self._borders] = 0
        if self._near is not None:
            spare = 0.15 * self.extent[:, None]
            first, last = self.boxes[:, :2] - spare, self.boxes[:, 2:] + spare
            merits[((first <= self._near) & (self._near <= last)).all(axis=1)] *= _NEAR_BONUS
        main = np.arange(len(merits)) == merits.argmax()
        main[0] = False
        return np.asarray(main)

    @cached_property
    def _borders(self) -> Flags:
        """The page's own, and the slivers that the table's edge leaves."""
        borders = self._count(self._ink & grown(self._inks.table, 4)) > 0.6 * self._area
        for piece in np.argsort(-self.extent)[:_MOST_BORDERS].tolist():
            borders[piece] |= piece > 0 and self._is_border(piece)
        return np.asarray(borders)

    def _is_border(self, piece: int) -> bool:
        """Whether it runs round the maze, however ornately, and leaves the middle empty."""
        if self.breadth[piece] <= 0.4 * min(self.labels.shape):
            return False
        top, left, bottom, right = self.boxes[piece]
        own = reduced(self.labels[top:bottom, left:right] == piece, 1 + (bottom - top) // 300)
        middle = tuple(slice(side // 7, side - side // 7) for side in own.shape)
        return not own[middle].any() and bool(ndimage.binary_fill_holes(own)[middle].all())

    def lines_like_main(self) -> Flags:
        """The pieces that could be walls of the same maze."""
        stroke = max(self.stroke[self.main][0], 0.1)
        alike = abs(np.log(np.maximum(self.stroke, 0.1) / stroke)) < 0.7
        broad = self.breadth > self.extent[self.main][0] / 3  # even if a drawing thickens it
        broad[rim_of(self.labels)] = False  # but at the picture's edge, that is the table
        broad &= ~self.on_table | alike
        lines = alike & (self.extent > 2.5 * self.stroke) | broad
        return np.asarray(lines & ~self._borders | self.main)

    def window(self, chosen: Flags) -> tuple[slice, slice]:
        top, left = self.boxes[chosen, :2].min(axis=0)
        bottom, right = self.boxes[chosen, 2:].max(axis=0)
        return slice(top, bottom), slice(left, right)
