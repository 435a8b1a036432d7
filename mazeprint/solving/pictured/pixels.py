"""Measuring ink, with SciPy."""

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats

EIGHT_WAYS = np.ones((3, 3), bool)


def distance_to(pixels: Flags) -> Floats:
    return np.asarray(ndimage.distance_transform_edt(~pixels), np.float32)


def ridge(distance: Floats) -> Flags:
    """The pixels midway between two walls."""
    top = (distance >= ndimage.maximum_filter(distance, 3) - 0.3) & (distance > 1)
    top[[0, -1], :] = top[:, [0, -1]] = False
    return np.asarray(top)


def reduced(ink: Flags, step: int) -> Flags:
    """Any ink in a block inks it, so that no wall breaks."""
    padded = np.pad(ink, [(0, -side % step) for side in ink.shape])
    rows = np.asarray(padded.reshape(-1, step, padded.shape[1]).any(axis=1))
    return np.asarray(rows.reshape(len(rows), -1, step).any(axis=2))


def pieces_touching(pixels: Flags, other: Flags) -> Flags:
    labels, count = ndimage.label(pixels, EIGHT_WAYS)
    touching = np.bincount(labels[other & pixels], minlength=count + 1) > 0
    return np.asarray(touching[labels])


class Pieces:
    """The connected pieces of ink. Each array has an entry for each, after one for the paper."""

    def __init__(self, ink: Flags) -> None:
        self.labels, _ = ndimage.label(ink, EIGHT_WAYS)
        boxes = [(r.start, c.start, r.stop, c.stop) for r, c in ndimage.find_objects(self.labels)]
        self._boxes = np.array([(0, 0, 0, 0), *boxes])
        sizes = self._boxes[:, 2:] - self._boxes[:, :2]
        padded = np.pad(ink, 1)
        faces = sum(
            np.bincount(self.labels[ink & ~beside], minlength=len(sizes))
            for beside in (padded[2:, 1:-1], padded[:-2, 1:-1], padded[1:-1, 2:], padded[1:-1, :-2])
        )
        self.extent = sizes.max(axis=1)
        self.stroke = 2 * np.bincount(self.labels[ink], minlength=len(sizes)) / np.maximum(faces, 1)
        self.breadth = sizes.min(axis=1)
        self.borders = np.zeros(len(sizes), bool)
        for piece in np.flatnonzero((sizes > 0.4 * np.array(ink.shape)).all(axis=1))[:9].tolist():
            self.borders[piece] = self._is_border(piece)
        self.main = np.arange(len(sizes)) == np.where(self.borders, 0, faces).argmax()
        self.main[0] = False

    def _is_border(self, piece: int) -> bool:
        """Whether it runs right round the maze, however ornately, and leaves the middle empty."""
        top, left, bottom, right = self._boxes[piece]
        own = reduced(self.labels[top:bottom, left:right] == piece, 1 + (bottom - top) // 600)
        middle = tuple(slice(side // 7, side - side // 7) for side in own.shape)
        return not own[middle].any() and bool(ndimage.binary_fill_holes(own)[middle].all())

    def lines_like_main(self) -> Flags:
        """The pieces that could be walls of the same maze."""
        alike = (
            abs(np.log(np.maximum(self.stroke, 0.1) / self.stroke[self.main].sum(initial=1e-9)))
            < 0.7
        )
        broad = self.breadth > self.extent[self.main].sum() / 3  # even if a drawing thickens it
        return np.asarray(
            (alike & (self.extent > 2.5 * self.stroke) | broad | self.main) & ~self.borders
        )

    def window(self, chosen: Flags) -> tuple[slice, slice]:
        (top, left), (bottom, right) = (
            self._boxes[chosen, :2].min(0),
            self._boxes[chosen, 2:].max(0),
        )
        return slice(top, bottom), slice(left, right)


def without_dot(ink: Flags, position: tuple[int, int]) -> Flags:
    """Less the piece at this position, if that is a small, plump mark and so no wall."""
    labels, _ = ndimage.label(ink, EIGHT_WAYS)
    piece = labels == labels[position]
    height, width = np.ptp(np.argwhere(piece), axis=0) + 1
    is_dot = max(height, width) < min(2 * min(height, width), min(ink.shape) / 8)
    return ink & ~piece if is_dot and piece.sum() > 0.3 * height * width else ink
