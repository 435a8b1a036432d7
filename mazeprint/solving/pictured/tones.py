"""The lightness of a picture's pixels, and parting them into dark and light."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from mazeprint.frozen.arrays import Floats, Ints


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
    above = below[-1] - below
    imbalance = moment[-1] * below / max(1, below[-1]) - moment
    spread = imbalance**2 / np.maximum(below * above, 1)  # the variance between the two tones
    best = np.flatnonzero(spread >= spread.max() * (1 - 1e-9))
    return int(best[len(best) // 2])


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
