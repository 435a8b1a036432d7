"""The thin lines that programs draw between the squares of a maze of blocks, and round a plot."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops
from scipy import ndimage

from mazeprint.solving.pictured.texture import THIN, Texture

_MOST_PIXELS = 6_000_000  # of a screenshot
_VISIBLE = 12  # of 255


class Unruled(NamedTuple):
    picture: Image.Image
    lines: Image.Image  # white where one was taken out


def without_ruling(picture: Image.Image, texture: Texture) -> Unruled | None:
    """None unless its walls are blocks, and there are such lines."""
    if not THIN < texture.dark_share < 1 - THIN or picture.width * picture.height > _MOST_PIXELS:
        return None
    thickest = min(texture.pitch / 4, max(7, max(picture.size) / 150))
    width = (max(3, int(thickest)) | 1,) * 2
    channels = (
        ndimage.grey_opening(ndimage.grey_closing(np.asarray(c), width), width)
        for c in picture.split()
    )
    plain = Image.merge(picture.mode, list(map(Image.fromarray, channels)))
    difference = ImageChops.difference(picture, plain).convert("L")
    changed = difference.point(lambda by: 255 if by > _VISIBLE else 0)
    return Unruled(plain, changed) if changed.getbbox() else None
