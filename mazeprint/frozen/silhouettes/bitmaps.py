"""Filling and tidying bitmaps, in whole numbers."""

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Ints, bounding_box


def tidied(ink: Flags, speck: int) -> Flags:
    """The ink cropped, and without parts and holes of under `speck` pixels."""
    ink = np.pad(cropped(without_specks(ink, min(speck, largest_part(ink)))), 1)
    holes = holes_in(ink)
    return np.asarray(ink | holes & ~without_specks(holes, speck))[1:-1, 1:-1]


def holes_in(ink: Flags) -> Flags:
    return np.asarray(ndimage.binary_fill_holes(ink) & ~ink)


def largest_part(ink: Flags) -> int:
    """The area of the largest connected part, in pixels."""
    return int(np.bincount(labels(ink)[ink]).max())


def solid(ink: Flags, reach: int) -> Flags:
    """Line art filled in, across breaks of up to twice `reach` pixels."""
    rim = reach + 1
    dilated = ndimage.binary_fill_holes(ndimage.binary_dilation(np.pad(ink, rim), disc(reach)))
    return np.asarray(ndimage.binary_erosion(dilated, disc(reach))[rim:-rim, rim:-rim])


def disc(radius: int) -> Flags:
    y, x = np.indices((2 * radius + 1,) * 2) - radius
    return np.asarray(x * x + y * y <= radius * radius)


def labels(ink: Flags) -> Ints:
    return np.asarray(ndimage.label(ink, np.ones((3, 3)))[0])


def without_specks(ink: Flags, speck: int) -> Flags:
    parts = labels(ink)
    return np.asarray(ink & (np.bincount(parts.ravel()) >= speck)[parts])


def cropped(ink: Flags) -> Flags:
    return ink[bounding_box(ink)]
