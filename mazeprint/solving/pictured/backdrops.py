"""A picture as it is shown under its key."""

import math
from io import BytesIO

from PIL import Image
from PIL.ImageChops import invert

from mazeprint.layout.items import Box, Picture
from mazeprint.solving.pictured.tones import is_flat

_SHOWN_SIDE = 3600  # the most pixels of the original that a key carries, to a side
_PAGE_ASPECTS = (1.25, 1.55)  # letter, A4 and a camera's
_LEAST_PAGE = 550  # pixels across


def is_page(picture: Image.Image) -> bool:
    """Whether it has the size and the proportions of a sheet of paper."""
    short, long = sorted(picture.size)
    return short >= _LEAST_PAGE and _PAGE_ASPECTS[0] < long / short < _PAGE_ASPECTS[1]


def shown(picture: Image.Image, grey: bool) -> Picture:
    bounds = Box(0, 0, *picture.size)
    side = max(picture.size)
    if side > _SHOWN_SIDE:
        picture = picture.reduce(math.ceil(side / _SHOWN_SIDE))
    elif side < _SHOWN_SIDE // 6:  # or a viewer would blur it
        zoom = _SHOWN_SIDE // 3 // side
        picture = picture.resize(
            (picture.width * zoom, picture.height * zoom), Image.Resampling.NEAREST
        )
    if grey:  # a colour profile does not fit a grey picture
        picture = picture.convert("L")
        picture.info.pop("icc_profile", None)
    kind = "png" if side < _LEAST_PAGE or is_flat(picture) or is_flat(invert(picture)) else "jpeg"
    picture.save(file := BytesIO(), kind, compress_level=3, quality=90, subsampling=0)
    return Picture(file.getvalue(), f"image/{kind}", bounds)
