"""A first look at a picture: how far apart its walls are, and whether they are dark or light."""

from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.options import values
from mazeprint.solving.pictured.imaging import (
    border_pixels,
    is_synthetic,
    otsu_threshold,
    perimeter,
)
from mazeprint.solving.squares.grid import border_gaps, fills_border

_TILE, _MOST_TILES = 100, 8  # pixels at least, and to a side
_STRONG, _STRONGEST = 0.45, 85  # a tile with less contrast than that percentile's is table or shade
_TWO_TONES = 3.2  # standard deviations; a split of mere noise gives less
_THIN = 0.28  # lines cover less of the paper than this, and blocks more
_MOSTLY_DARK = 0.62  # blocks that cover more are likelier the floor
_RING = 0.7  # a row with less of the ring's tone is within it
_SKEWED = 0.1  # a straight frame has less of the other tone just beyond its corridors
_UNLINED = 0.8  # a frame has gaps along less of its length and breadth

_SPELLINGS = {"black": "dark", "0": "dark", "white": "light", "255": "light"}

_MOST_PIXELS = 6_000_000  # a larger picture is no screenshot, so has no hairlines
_VISIBLE = 12  # the least change that shows, of 255
_HAIRLINE, _HAIRLINE_SHARE = 7, 1 / 150  # the widest, in pixels or of the picture
_THINNER = 1 / 4  # of the pitch; anything wider is a block


class Texture(NamedTuple):
    """Measurements of the busy part of a picture, which ignore whatever lies round it."""

    dark_share: float
    pitch: float  # pixels from one wall to the next, roughly


class Unruled(NamedTuple):
    picture: Image.Image
    lines: Image.Image  # white where a hairline was removed


def texture_of(picture: Image.Image, has_a_maze: bool = False) -> Texture:
    """Threshold the picture tile by tile, and take medians weighted by each tile's edges."""
    light = np.asarray(picture.convert("L"))
    down, across = (max(1, min(_MOST_TILES, side // _TILE)) for side in light.shape)
    tiles = [t for band in np.array_split(light, down) for t in np.array_split(band, across, 1)]
    shares, outlines, contrasts, are_clear = np.array([_two_tones(tile) for tile in tiles]).T
    outlines *= are_clear if are_clear.any() else has_a_maze  # whose colours may be alike in grey
    if not outlines.any():
        raise InputError("picture_no_maze")
    is_strong = contrasts > _STRONG * np.percentile(contrasts[outlines > 0], _STRONGEST)
    weights = np.where(is_strong, outlines, 0)
    return Texture(_median(shares, weights), 2 / _median(outlines, weights))


def _two_tones(tile: Ints) -> tuple[float, float, float, bool]:
    """A tile's share of dark pixels, its edge per pixel, its contrast, and if that is clear."""
    dark = tile <= otsu_threshold(np.ascontiguousarray(tile))
    if dark.all() or not dark.any():
        return 0, 0, 0, False
    darker, lighter = tile[dark], tile[~dark]
    contrast = lighter.mean() - darker.mean()
    is_noise = contrast < _TWO_TONES * (darker if len(darker) > len(lighter) else lighter).std()
    return dark.mean(), perimeter(dark) / dark.size, contrast, not is_noise


def _median(measures: Floats, weights: Floats) -> float:
    return float(np.quantile(measures, 1 / 2, weights=weights, method="inverted_cdf"))


def asked_tone(asked: str) -> str:
    try:
        return _SPELLINGS.get(asked.lower()) or values.choice(asked, ("dark", "light"))
    except ValueError as error:
        raise InputError("picture_bad_wall_tone", "wall", problem=error.args[0]) from None


def wall_tones(picture: Image.Image, texture: Texture) -> list[str]:
    """The tones that the walls may have, the likelier first.

    Thin lines are walls. In a maze of blocks, the walls have the tone of the frame.
    """
    if texture.dark_share < _THIN:
        return ["dark"]
    if texture.dark_share > 1 - _THIN:
        return ["light", "dark"]
    light = np.asarray(picture.convert("L"))
    framing = innermost_frame(light <= otsu_threshold(light))
    if framing == "dark" or (framing and is_synthetic(picture)):  # a scan's light ring is paper
        return [framing]
    return ["light", "dark"] if texture.dark_share > _MOSTLY_DARK else ["dark", "light"]


def innermost_frame(dark: Flags) -> str | None:
    """The tone of the maze's frame, if it has a straight one.

    A ring of one tone round the picture is peeled off. If it has another ring within it, it was a
    margin. If it has corridors within it, it was the frame.
    """
    tone, ring = ("dark", dark) if fills_border(dark) else ("light", ~dark)
    rows, cols = (np.flatnonzero(ring.mean(axis=axis) < _RING) for axis in (1, 0))
    if not fills_border(ring) or min(len(rows), len(cols)) < 2:
        return None
    box = slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)
    lining = ~ring[box]
    if lining.shape == ring.shape:
        return None
    # A wall that is round at its corners leaves gaps there, and a corridor never does.
    corners = set(product(*((0, side - 1) for side in lining.shape)))
    gaps = [gap for gap in border_gaps(lining) if corners.isdisjoint(gap)]
    if fills_border(lining) and len(gaps) <= 2 and not border_gaps(ring):
        return innermost_frame(dark[box])
    is_lined = sum(map(len, gaps)) < _UNLINED * sum(lining.shape)
    beyond = np.pad(~ring, 2)[rows[0] : rows[-1] + 5, cols[0] : cols[-1] + 5]
    return tone if is_lined and border_pixels(beyond).mean() < _SKEWED else None


def without_ruling(picture: Image.Image, texture: Texture) -> Unruled | None:
    """A maze of blocks without the hairlines between them, or None if it is no such picture."""
    if not _THIN < texture.dark_share < 1 - _THIN or picture.width * picture.height > _MOST_PIXELS:
        return None
    thickest = min(_THINNER * texture.pitch, max(_HAIRLINE, _HAIRLINE_SHARE * max(picture.size)))
    width = (max(3, int(thickest)) | 1,) * 2
    channels = (
        ndimage.grey_opening(ndimage.grey_closing(np.asarray(c), width), width)
        for c in picture.split()
    )
    plain = Image.merge(picture.mode, list(map(Image.fromarray, channels)))
    difference = ImageChops.difference(picture, plain).convert("L")
    changed = difference.point(lambda by: 255 if by > _VISIBLE else 0)
    return Unruled(plain, changed) if changed.getbbox() else None
