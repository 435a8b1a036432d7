"""A user's text or picture as a silhouette."""

from functools import lru_cache

import numpy as np
from PIL.Image import Image

from mazeprint.engine.showing import Silhouette
from mazeprint.frozen.arrays import Flags
from mazeprint.frozen.shapes import from_bitmap
from mazeprint.frozen.silhouettes import bitmaps, pictures, text
from mazeprint.frozen.silhouettes.fonts import CJK, EMOJI

# Letters can be read through much more blur than drawings or Chinese characters can.
_DRAWING_BLUR, _DENSE_BLUR, _LETTER_BLUR = 0.055, 0.085, 0.11


@lru_cache(maxsize=8)
def of_text(words: str, edition: int) -> Silhouette:
    fonts = {glyph.font.path for glyph in text.glyphs_of(words, edition)}
    blur = _DRAWING_BLUR if fonts == {EMOJI} else _DENSE_BLUR if CJK in fonts else _LETTER_BLUR
    return _silhouette(text.bitmap(words, edition), blur)


def of_picture(picture: Image) -> Silhouette:
    return _silhouette(pictures.bitmap(picture), _DRAWING_BLUR)


def _silhouette(bitmap: Flags, blur: float) -> Silhouette:
    holes = bitmaps.labels(bitmaps.holes_in(np.pad(bitmap, 1))).max()
    return Silhouette(from_bitmap(bitmap), blur, int(holes))
