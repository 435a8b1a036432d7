"""The shape in a picture: what is dark or coloured, or on a transparent ground what is opaque."""

import numpy as np
from PIL.Image import Image
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.silhouettes import bitmaps

_SIDE = 500  # the most pixels that a picture keeps


def bitmap(picture: Image) -> Flags:
    """The shape in a picture that `decoding.shape_picture` has returned."""
    ink = _dark_part(_reduced(_lightness(picture)))
    if not ink.any():
        raise InputError("shape_picture_blank", "shape_file")
    ink = bitmaps.cropped(bitmaps.without_specks(ink, max(1, bitmaps.largest_part(ink) // 50)))
    zoom = max(1, _SIDE // max(ink.shape))
    ink = ink.repeat(zoom, axis=0).repeat(zoom, axis=1)
    side = max(ink.shape)
    if 3 * ndimage.binary_erosion(ink, bitmaps.disc(side // 45)).sum() < ink.sum():  # line art
        ink = bitmaps.solid(ink, side // 50)
    return bitmaps.tidied(ink, speck=side**2 // 400)


def _lightness(picture: Image) -> Ints:
    pixels = np.atleast_3d(np.asarray(picture))
    # The darkest channel, so that yellow on white counts.
    light = np.minimum.reduce([pixels[..., channel] for channel in range(min(3, pixels.shape[2]))])
    if picture.mode == "RGBA":
        clear = pixels[..., 3] < 128
        rim = np.concatenate([clear[0], clear[-1], clear[:, 0], clear[:, -1]])
        light = np.where(clear, np.uint8(255), np.uint8(0) if 2 * rim.sum() > len(rim) else light)
    return np.asarray(light)


def _reduced(light: Ints) -> Ints:
    """Scale down. A block is halfway from its mean to its darkest, so lines outlast grain."""
    step = -(-max(light.shape) // _SIDE)
    light = np.pad(light, [(0, -side % step) for side in light.shape], mode="edge")
    blocks = light.reshape(light.shape[0] // step, step, -1, step)
    mean = blocks.sum(axis=(1, 3), dtype=np.int64) // step**2
    return np.asarray((mean + blocks.min(axis=1).min(axis=2)) // 2)


def _dark_part(light: Ints) -> Flags:
    ordered = np.sort(light, axis=None)
    darkest, paper = int(ordered[len(ordered) // 1000]), int(ordered[-1 - len(ordered) // 20])
    return np.asarray((paper - darkest > 40) & (light < paper - 2 * (paper - darkest) // 5))
