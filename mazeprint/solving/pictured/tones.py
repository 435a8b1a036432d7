"""A first look at a picture: which tone its walls have, and how far apart they are."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.options import values
from mazeprint.solving.pictured.pixels import edge_length
from mazeprint.solving.squares import border_gaps, fills_border

NO_MAZE = "no maze was found in the picture; show its walls clearly, or crop it to the maze"
_TILE = 100  # pixels, at least
THIN = 0.28  # lines cover less of the paper than this, and blocks more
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
    spread = (moment[-1] * below / max(1, below[-1]) - moment) ** 2 / np.maximum(
        below * (below[-1] - below), 1
    )
    best = np.flatnonzero(spread >= spread.max() * (1 - 1e-9))
    return int(best[len(best) // 2])


def grain_of(picture: Image.Image) -> Grain:
    """Each tile is parted into two tones of its own, and counts by how much edge it has."""
    light = np.asarray(picture.convert("L"))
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
    is_noise = contrast < 3.2 * (darker if len(darker) > len(lighter) else lighter).std()
    return dark.mean(), 0 if is_noise else edge_length(dark) / dark.size, contrast


def _median(measures: Floats, weights: Floats) -> float:
    return float(np.quantile(measures, 0.5, weights=weights, method="inverted_cdf"))


def asked_tone(asked: str) -> str:
    try:
        return _SPELLINGS.get(asked.lower()) or values.choice(asked, ("dark", "light"))
    except ValueError as error:
        raise InputError(f"for a picture, {error}", "wall") from None


def wall_tones(picture: Image.Image, grain: Grain) -> list[str]:
    """The likelier first. Thin lines are walls; between blocks, the frame tells."""
    if grain.dark_share < THIN:
        return ["dark"]
    if grain.dark_share > 1 - THIN:
        return ["light", "dark"]
    light = np.asarray(picture.convert("L"))
    if framing := innermost_frame(light <= threshold(light)):
        return [framing]
    return ["light", "dark"] if grain.dark_share > 0.62 else ["dark", "light"]


def innermost_frame(dark: Flags) -> str | None:
    """The tone of the last straight ring round the picture. Corridors line a frame."""
    tone, ring = ("dark", dark) if fills_border(dark) else ("light", ~dark)
    rows, cols = (np.flatnonzero(ring.mean(axis=axis) < 0.7) for axis in (1, 0))
    if not fills_border(ring) or min(len(rows), len(cols)) < 2:
        return None
    box = slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)
    lining = ~ring[box]
    if lining.shape == ring.shape:
        return None
    gaps = border_gaps(lining)
    if fills_border(lining) and len(gaps) <= 2 and not border_gaps(ring):
        return innermost_frame(dark[box])
    is_lined = sum(map(len, gaps)) < 0.8 * sum(lining.shape)
    return tone if is_lined else None


def is_flat(picture: Image.Image) -> bool:
    """Whether a program drew it, as against a camera or a scanner."""
    light = np.asarray(picture.convert("L"))
    paper = np.bincount(light[light > threshold(light)], minlength=1)
    return bool(paper.max() > 0.6 * paper.sum())


def lightness(channels: Sequence[Ints] | Floats) -> Floats:
    weights = np.array((0.3, 0.59, 0.11) if len(channels) == 3 else (1,), np.float32)
    return np.asarray(
        sum(weight * channel for weight, channel in zip(weights, channels, strict=True))
    )
