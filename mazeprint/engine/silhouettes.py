"""A user's text or picture as a silhouette."""

from functools import lru_cache

import numpy as np
from PIL.Image import Image

from mazeprint.engine.sizing import Silhouette
from mazeprint.frozen.arrays import Flags
from mazeprint.frozen.characters import clusters
from mazeprint.frozen.recipe import Recipe
from mazeprint.frozen.shapes import from_bitmap
from mazeprint.frozen.silhouettes import bitmaps, pictures, text
from mazeprint.frozen.silhouettes.fonts import CJK, EMOJI
from mazeprint.frozen.smooth.art import Art, art_of_shape
from mazeprint.frozen.smooth.cells import NO_CELL
from mazeprint.frozen.smooth.clipping import Clipping
from mazeprint.frozen.smooth.lettering import art_of_text
from mazeprint.frozen.smooth.morphology import area, dilate, largest, opened
from mazeprint.frozen.smooth.pictures import art_of_picture

# Letters stay legible on much coarser cells than drawings or Chinese characters do.
_DRAWING_TOLERANCE, _CJK_TOLERANCE, _LETTER_TOLERANCE = 0.055, 0.085, 0.11
# The share of a smooth shape that may be too thin for corridors, and stay as drawing.
_DRAWING_LOSS, _SHAPE_LOSS, _LETTER_LOSS = 0.4, 0.12, 0.15
_STEP = 4  # pixels between those that are counted


@lru_cache(maxsize=8)
def of_text(words: str, edition: int) -> Silhouette:
    fonts = {glyph.font.path for glyph in text.glyphs_of(words, edition)}
    tolerance = (
        _DRAWING_TOLERANCE
        if fonts == {EMOJI}
        else _CJK_TOLERANCE
        if CJK in fonts
        else _LETTER_TOLERANCE
    )
    return _silhouette(text.bitmap(words, edition), tolerance)


def of_picture(picture: Image) -> Silhouette:
    return _silhouette(pictures.bitmap(picture), _DRAWING_TOLERANCE)


def of_smooth_shape(recipe: Recipe) -> Silhouette:
    return _smooth(art_of_shape(recipe), _SHAPE_LOSS)


@lru_cache(maxsize=8)
def of_smooth_text(words: str) -> Silhouette:
    art = art_of_text(words)
    characters = len(clusters("".join(words.split())))
    if characters == 1 and art.ink.any():
        return _smooth(art, _DRAWING_LOSS)._replace(emoji=words.strip())
    loss = _DRAWING_LOSS if art.ink.any() else _LETTER_LOSS
    return _smooth(art, loss)._replace(largest_loss=1.4 * loss / characters)  # never a whole letter


def of_smooth_picture(picture: Image) -> Silhouette:
    return _smooth(art_of_picture(picture), _DRAWING_LOSS)


@lru_cache(maxsize=16)
def _smooth(art: Art, loss: float) -> Silhouette:
    return Silhouette(from_bitmap(_reachable(art)), loss, art=art)


@lru_cache(maxsize=16)
def _reachable(art: Art) -> Flags:
    """The free space that corridors of any likely width could reach."""
    return largest(opened(art.free, min(art.free.shape) // 100))


def is_filled(clipping: Clipping, silhouette: Silhouette) -> bool:
    """Whether enough of a smooth shape is maze."""
    reachable, (left, top, width, height) = _reachable(clipping.art), clipping.frame
    rows, cols = (np.arange(0, side, _STEP) for side in reachable.shape)
    at = np.ix_(top + rows * height // len(reachable), left + cols * width // reachable.shape[1])
    wanted = reachable[::_STEP, ::_STEP]
    lost = wanted & ~dilate(clipping.cell_at != NO_CELL, 2)[at]
    if area(lost) > silhouette.tolerance * area(wanted):
        return False
    return area(largest(lost)) <= silhouette.largest_loss * area(wanted)


def _silhouette(bitmap: Flags, tolerance: float) -> Silhouette:
    holes = bitmaps.labels(bitmaps.holes_in(np.pad(bitmap, 1))).max()
    return Silhouette(from_bitmap(bitmap), tolerance, int(holes))
