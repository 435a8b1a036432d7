"""A first look at a picture: how far apart its walls are, and whether they are dark or light."""

from collections.abc import Collection
from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.options import values
from mazeprint.solving.pictured.imaging import nearest_pixels, otsu_threshold, perimeter
from mazeprint.solving.squares.grid import border_gaps, fills_border

_TILE = 100  # pixels, at least
THIN = 0.28  # lines cover less of the paper than this, and blocks more

_SPELLINGS = {"black": "dark", "0": "dark", "white": "light", "255": "light"}
_LARGEST_MARK = 1.5  # times the pitch of the walls

_MOST_PIXELS = 6_000_000  # a larger picture is no screenshot, so has no hairlines
_VISIBLE = 12  # the least change that shows, of 255


class Texture(NamedTuple):
    """Measurements of the busy part of a picture, which ignore whatever lies round it."""

    dark_share: float
    pitch: float  # pixels from one wall to the next, roughly


class Unruled(NamedTuple):
    picture: Image.Image
    lines: Image.Image  # white where a hairline was removed


def texture_of(picture: Image.Image) -> Texture:
    """Threshold the picture tile by tile, and take medians weighted by each tile's edges."""
    light = np.asarray(picture.convert("L"))
    down, across = (max(1, min(8, side // _TILE)) for side in light.shape)
    tiles = [t for band in np.array_split(light, down) for t in np.array_split(band, across, 1)]
    shares, outlines, contrasts = np.array([_two_tones(tile) for tile in tiles]).T
    if not outlines.any():
        raise InputError("picture_no_maze")
    is_strong = contrasts > 0.45 * np.percentile(contrasts[outlines > 0], 85)
    weights = np.where(is_strong, outlines, 0)
    return Texture(_median(shares, weights), 2 / _median(outlines, weights))


def _two_tones(tile: Ints) -> tuple[float, float, float]:
    """A tile's share of dark pixels, its length of edge per pixel, and its contrast."""
    dark = tile <= otsu_threshold(np.ascontiguousarray(tile))
    if dark.all() or not dark.any():
        return 0, 0, 0
    darker, lighter = tile[dark], tile[~dark]
    contrast = lighter.mean() - darker.mean()
    is_noise = contrast < 3.2 * (darker if len(darker) > len(lighter) else lighter).std()
    return dark.mean(), 0 if is_noise else perimeter(dark) / dark.size, contrast


def _median(measures: Floats, weights: Floats) -> float:
    return float(np.quantile(measures, 0.5, weights=weights, method="inverted_cdf"))


def asked_tone(asked: str) -> str:
    try:
        return _SPELLINGS.get(asked.lower()) or values.choice(asked, ("dark", "light"))
    except ValueError as error:
        raise InputError("picture_bad_wall_tone", "wall", problem=error.args[0]) from None


def wall_tones(picture: Image.Image, texture: Texture) -> list[str]:
    """The tones that the walls may have, the likelier first.

    Thin lines are walls. In a maze of blocks, the walls have the tone of the frame.
    """
    if texture.dark_share < THIN:
        return ["dark"]
    if texture.dark_share > 1 - THIN:
        return ["light", "dark"]
    light = np.asarray(picture.convert("L"))
    if framing := innermost_frame(light <= otsu_threshold(light)):
        return [framing]
    return ["light", "dark"] if texture.dark_share > 0.62 else ["dark", "light"]


def innermost_frame(dark: Flags) -> str | None:
    """The tone of the maze's frame, if it has a straight one.

    A ring of one tone round the picture is peeled off. If it has another ring within it, it was a
    margin. If it has corridors within it, it was the frame.
    """
    tone, ring = ("dark", dark) if fills_border(dark) else ("light", ~dark)
    rows, cols = (np.flatnonzero(ring.mean(axis=axis) < 0.7) for axis in (1, 0))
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
    is_lined = sum(map(len, gaps)) < 0.8 * sum(lining.shape)
    return tone if is_lined else None


def are_on_long_components(points: Collection[Floats], ink: Flags, pitch: float) -> bool:
    """Whether all the points lie on components of ink too large to be dots or arrows."""
    components, _ = ndimage.label(ink)
    boxes = ndimage.find_objects(components)
    sample_line = (components[tuple(nearest_pixels(point, ink.shape))] for point in points)
    return all(
        component and min(ink[boxes[component - 1]].shape) > _LARGEST_MARK * pitch
        for component in sample_line
    )


def without_ruling(picture: Image.Image, texture: Texture) -> Unruled | None:
    """A maze of blocks without the hairlines between them, or None if it is no such picture."""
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
