"""Telling a picture's ink from its paper."""

from functools import reduce

import numpy as np
from PIL import Image, ImageChops
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Ints, bounding_box
from mazeprint.options import values
from mazeprint.solving.squares import border_gaps, fills_border

_TILES = 12  # the paper's brightness is measured in this many patches to a side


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


def wall_tone(dark: Flags, asked: str | None) -> str:
    if asked:
        try:
            name = {"black": "dark", "0": "dark", "white": "light", "255": "light"}.get(
                asked.lower()
            )
            return name or values.choice(asked, ("dark", "light"))
        except ValueError as error:
            raise InputError(f"for a picture, {error}", "wall") from None
    share = dark.mean()
    if 0.3 < share < 0.7:  # walls as wide as corridors, so the edge has to tell
        for tone, other, edge in (("dark", "light", dark), ("light", "dark", ~dark)):
            if fills_border(edge):
                framed = border_gaps(edge) or not _has_margin(edge)
                return tone if framed else other
    return "dark" if share < 0.5 else "light"


def _has_margin(edge: Flags) -> bool:
    """Whether a tone that runs all round the picture has a frame of the other just inside it."""
    rows, cols = bounding_box(~edge)
    inner = ~edge[rows, cols]
    return rows.start > 1 or (fills_border(inner) and 0 < len(border_gaps(inner)) <= 2)


def ink_of(original: Image.Image, tone: str) -> Flags:
    """What stands out clearly from the paper around it, however grey or uneven that is."""
    on_white = original if tone == "dark" else ImageChops.invert(original)
    picture = reduce(
        ImageChops.darker, on_white.split()
    )  # so that yellow is as much a wall as black
    light = np.asarray(picture)
    coarse = np.asarray(picture.reduce(max(1, min(light.shape) // 400)))
    patches = ndimage.maximum_filter(
        ndimage.median_filter(coarse, 3), max(coarse.shape) // _TILES + 1
    )
    paper = Image.fromarray(ndimage.uniform_filter(patches, max(coarse.shape) // _TILES + 1))
    even = light.astype(np.uint16) * 255
    even //= np.maximum(np.asarray(paper.resize(picture.size, Image.Resampling.BILINEAR)), 1)
    flat = np.minimum(even, 255, out=even).astype(np.uint8)
    sample = flat[::3, ::3]
    is_dark = sample <= threshold(flat)
    ground = np.median(np.append(sample[~is_dark], 255))
    inked = np.percentile(np.append(sample[is_dark], 0), 30)
    # Lean towards the paper: a wall that fades out would open a short cut.
    return np.asarray(flat <= ground - 0.28 * (ground - inked))
