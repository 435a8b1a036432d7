"""A first look at a picture: which tone its walls have, and how far apart they are."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Floats, Ints, bounding_box
from mazeprint.options import values
from mazeprint.solving.squares import border_gaps, fills_border

NO_MAZE = (
    "no maze was found in the picture; it needs clear walls on a plain ground, so crop it to the "
    "maze, or take it again from nearer"
)
_TILE = 100  # pixels, at least
_THIN = 0.28  # lines cover less of the paper than this, and blocks more
_SPELLINGS = {"black": "dark", "0": "dark", "white": "light", "255": "light"}


class Grain(NamedTuple):
    """Of the busy part of a picture, whatever lies round it."""

    dark_share: float
    pitch: float  # from one wall to the next, roughly


def opaque(picture: Image.Image) -> Image.Image:
    """On white; or on black, if all that it shows is light."""
    if picture.mode != "RGBA":
        return picture
    alpha = picture.getchannel("A")
    darkest = next((light for light, n in enumerate(picture.convert("L").histogram(alpha)) if n), 0)
    ground = Image.new("RGB", picture.size, "black" if darkest > 160 else "white")
    ground.paste(picture, mask=alpha)
    return ground


def threshold(light: Ints) -> int:
    """Otsu's: the lightness that best parts the pixels into two tones."""
    counts = np.array(Image.fromarray(light).histogram(), float)
    below, moment = counts.cumsum(), (counts * np.arange(256)).cumsum()
    spread = (moment[-1] * below / below[-1] - moment) ** 2 / np.maximum(
        below * (below[-1] - below), 1
    )
    best = np.flatnonzero(spread >= spread.max() * (1 - 1e-9))
    return int(best[len(best) // 2])


def grain_of(light: Ints) -> Grain:
    """Each tile is parted into two tones of its own, and counts by how much edge it has."""
    down, across = (max(1, min(8, side // _TILE)) for side in light.shape)
    tiles = [t for band in np.array_split(light, down) for t in np.array_split(band, across, 1)]
    shares, edges, contrasts = np.array([_two_tones(tile) for tile in tiles]).T
    if not edges.any():
        raise InputError(NO_MAZE)
    weights = edges * (contrasts > 0.45 * np.percentile(contrasts[edges > 0], 85))
    return Grain(_median(shares, weights), 2 / _median(edges, weights))


def _two_tones(tile: Ints) -> tuple[float, float, float]:
    """The darker one's share, the edge between them for each pixel, and their contrast."""
    dark = tile <= threshold(np.ascontiguousarray(tile))
    if dark.all() or not dark.any():
        return 0, 0, 0
    darker, lighter = tile[dark], tile[~dark]
    contrast = lighter.mean() - darker.mean()
    edge = np.count_nonzero(dark[1:] != dark[:-1]) + np.count_nonzero(dark[:, 1:] != dark[:, :-1])
    is_noise = contrast < 3.2 * (darker if len(darker) > len(lighter) else lighter).std()
    return dark.mean(), 0 if is_noise else edge / dark.size, contrast


def _median(measures: Floats, weights: Floats) -> float:
    return float(np.quantile(measures, 0.5, weights=weights, method="inverted_cdf"))


def asked_tone(asked: str) -> str:
    try:
        return _SPELLINGS.get(asked.lower()) or values.choice(asked, ("dark", "light"))
    except ValueError as error:
        raise InputError(f"for a picture, {error}", "wall") from None


def wall_tone(light: Ints, grain: Grain) -> str:
    """Thin lines are walls. Between blocks, the frame tells; failing that, the walls are dark."""
    if grain.dark_share < _THIN:
        return "dark"
    if framing := _innermost_frame(light <= threshold(light)):
        return framing
    return "light" if grain.dark_share > 0.62 else "dark"


def _innermost_frame(dark: Flags) -> str | None:
    """A margin runs right round a frame, as a frame does round the corridors."""
    rings = (("dark", "light", dark), ("light", "dark", ~dark))
    for tone, other, ring in rings:
        if fills_border(ring) and not ring.all():
            if border_gaps(ring):
                return tone
            inner = ~ring[bounding_box(~ring)]
            gaps = border_gaps(inner)
            is_frame = fills_border(inner) and len(gaps) <= 2
            if is_frame or _is_wide(ring):
                return _innermost_frame(dark[bounding_box(~ring)]) or other
            return tone
    return None


def _is_wide(ring: Flags) -> bool:
    """Whether it is much thicker than the same tone is within it."""
    rows, cols = bounding_box(~ring)
    within = ring[rows, cols]
    runs = np.count_nonzero(within[:, 1:] & ~within[:, :-1]) + 1
    return bool(min(rows.start, cols.start) > 1.5 * np.count_nonzero(within) / runs)
