"""Measuring ink, with SciPy."""

from collections.abc import Sequence

import numpy as np
from PIL import Image
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints

EIGHT_WAYS = np.ones((3, 3), bool)
STRIDE = 0.5  # pixels, between the points at which a line is looked at


def opaque(picture: Image.Image) -> Image.Image:
    """On white; or on black, if all that it shows is light."""
    if picture.mode != "RGBA":
        return picture
    alpha = picture.getchannel("A")
    darkest = next((light for light, n in enumerate(picture.convert("L").histogram(alpha)) if n), 0)
    ground = Image.new("RGB", picture.size, "black" if darkest > 160 else "white")
    ground.paste(picture, mask=alpha)
    return ground


def lightness(channels: Sequence[Ints] | Floats) -> Floats:
    weights = np.array((0.3, 0.59, 0.11) if len(channels) == 3 else (1,), np.float32)
    return np.asarray(
        sum(weight * channel for weight, channel in zip(weights, channels, strict=True))
    )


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


def grown(pixels: Flags, by: int) -> Flags:
    """By so many pixels every way. Doubled shifts are ten times as quick as a maximum filter."""
    more, done = pixels.copy(), 0
    while (shift := min(done + 1, by - done)) > 0:
        more[shift:] |= more[:-shift]
        more[:-shift] |= more[shift:]
        more[:, shift:] |= more[:, :-shift]
        more[:, :-shift] |= more[:, shift:]
        done += shift
    return more


def reduced(ink: Flags, step: int) -> Flags:
    """Each block of pixels becomes one. It is ink if any of them is, so that no wall breaks."""
    padded = np.pad(ink, [(0, -side % step) for side in ink.shape])
    rows = np.asarray(padded.reshape(-1, step, padded.shape[1]).any(axis=1))
    return np.asarray(rows.reshape(len(rows), -1, step).any(axis=2))


def distance_to(pixels: Flags) -> Floats:
    if not pixels.any():
        return np.full(pixels.shape, sum(pixels.shape), np.float32)
    return np.asarray(ndimage.distance_transform_edt(~pixels), np.float32)


def ridge(distance: Floats) -> Flags:
    """The pixels midway between two walls."""
    top = (distance >= ndimage.maximum_filter(distance, 3) - 0.3) & (distance > 1)
    top[[0, -1], :] = top[:, [0, -1]] = False
    return np.asarray(top)


def perimeter(pixels: Flags) -> int:
    down, across = pixels[1:] != pixels[:-1], pixels[:, 1:] != pixels[:, :-1]
    return int(np.count_nonzero(down) + np.count_nonzero(across))


def rim_of(pixels: np.ndarray) -> np.ndarray:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def count_pieces(pixels: Flags) -> int:
    return int(ndimage.label(pixels, EIGHT_WAYS)[1])


def pieces_touching(pixels: Flags, other: Flags) -> Flags:
    labels, count = ndimage.label(pixels, EIGHT_WAYS)
    touching = np.bincount(labels[other & pixels], minlength=count + 1) > 0
    return np.asarray(touching[labels])


def longer_pieces(pixels: Flags, length: float) -> Flags:
    labels, _ = ndimage.label(pixels, EIGHT_WAYS)
    boxes = boxes_of(labels)
    return np.asarray(((boxes[:, 2:] - boxes[:, :2]).max(axis=1) > length)[labels])


def boxes_of(labels: Ints) -> Ints:
    """Top, left, bottom and right of each piece, after an empty one for the paper."""
    boxes = [(r.start, c.start, r.stop, c.stop) for r, c in ndimage.find_objects(labels)]
    return np.array([(0, 0, 0, 0), *boxes])


def plumpness(points: Ints) -> float:
    """Their breadth over their length, whichever way they lie: 0 for a line, 1 for a disc."""
    within_a_pixel = 1 / 12  # the variance of a unit square
    across, along = np.linalg.eigvalsh(np.cov(points.T, bias=True)) + within_a_pixel
    return float(np.sqrt(across / along))


def nearest_pixels(points: Floats, shape: tuple[int, ...]) -> Ints:
    return np.asarray(np.rint(points).astype(int).clip(0, np.array(shape) - 1))


def lie_on(points: Floats, pixels: Flags) -> Flags:
    """Which of the points lie on these pixels."""
    rows, cols = nearest_pixels(points, pixels.shape).T
    return np.asarray(pixels[rows, cols])


def under(line: Floats, pixels: Flags) -> Flags:
    """For each stride along a line, whether it lies on these pixels."""
    return lie_on(_walked(line), pixels)


def _walked(line: Floats) -> Floats:
    """Points at even steps along it."""
    along = np.r_[0, np.hypot(*np.diff(line, axis=0).T).cumsum()]
    steps = np.arange(0, along[-1] + STRIDE, STRIDE)
    return np.column_stack([np.interp(steps, along, axis) for axis in line.T])


def times_entered(met: Flags) -> int:
    """How often a line passes onto the pixels that it meets, from what `under` gives."""
    return int(np.count_nonzero(met[1:] & ~met[:-1]))
