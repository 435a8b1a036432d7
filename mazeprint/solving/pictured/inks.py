"""Evens out a picture's lighting, and then sorts its ink by darkness.

Bold ink is dark. Medium ink is all that is clearly darker than the paper, and includes the bold.
Pale ink is medium but not bold. Faint ink is lighter still, and only stands out as a line. The
table is whatever the paper lies on.
"""

import math
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured.imaging import (
    components_touching,
    dilate,
    erode,
    is_synthetic,
    longer_components,
    luminance,
    otsu_threshold,
    perimeter,
)

# Shares of the way from the paper to the usual ink. A wall that faded out would open a short cut.
_MEDIUM, _BOLD = 0.28, 0.62
_FAINTEST = 7  # of 255
_HALO = 2  # pixels; a line's blur and JPEG ringing reach this far

_AMPLE_PIXELS = 1_000_000  # a picture is not reduced to fewer
_MOST_ENLARGED = 1_500_000  # pixels; a picture with more is not enlarged
_MOST_SOFT = 2_400_000  # pixels that a photograph keeps, unless its walls need more
_AMPLE_PITCH, _LEAST_PITCH = 32, 11  # pixels
_COARSE_SIDE = 400  # the paper's brightness is measured in about so many pixels a side
# An area darker than this share of the paper beside it is table, and not shadow.
_TABLE, _FLAT_TABLE = 0.35, 0.62


class Normalized(NamedTuple):
    """A picture as it would be on white paper in even light, at a size that suits its walls."""

    channels: list[Ints]  # per channel and pixel: how much darker than the paper, of 255
    table: Flags  # the edge of what the paper lies on, or of a large blot
    gain: Floats  # per pixel: how much it was brightened, and its noise with it
    tint: Floats  # per channel: the paper's share of its brightest one
    is_flat: bool  # a program drew it, so it has no noise and no shadows
    zoom: float  # pixels here to one of the original picture
    pitch: float  # pixels here from one wall to the next


def normalize_lighting(picture: Image.Image, tone: str, pitch: float) -> Normalized:
    """Divide out the paper's brightness. Light walls are inverted, so that ink is always dark."""
    zoom = _zoom_for(picture, pitch)
    if zoom != 1:
        size = (round(picture.width * zoom), round(picture.height * zoom))
        method = Image.Resampling.BICUBIC if zoom > 1 else Image.Resampling.BOX
        picture = picture.resize(size, method)
    if tone == "light":
        picture = ImageChops.invert(picture)
    is_flat = is_synthetic(picture)
    paper, table = _background(picture, pitch * zoom, is_flat)
    # Coloured paper has a channel that is nearly black, and tells little.
    full = np.maximum(paper, np.maximum(0.4 * paper.max(axis=0), 30))

    def enlarged(coarse: Floats | Flags) -> Floats:
        small = Image.fromarray(coarse.astype(np.float32))
        return np.asarray(small.resize(picture.size, Image.Resampling.BILINEAR))

    channels = [
        ((enlarged(own) - np.asarray(channel)) * enlarged(255 / scale))
        .clip(0, 255)
        .astype(np.uint8)
        for channel, own, scale in zip(picture.split(), paper, full, strict=True)
    ]
    brightest = full.max(axis=0)
    tint = np.average(full / brightest, (1, 2), np.broadcast_to(brightest**4, full.shape))
    return Normalized(
        channels,
        enlarged(table) > 0,
        enlarged(255 / full.mean(axis=0)),
        tint,
        is_flat,
        zoom,
        pitch * zoom,
    )


def _zoom_for(picture: Image.Image, pitch: float) -> float:
    pixels = picture.width * picture.height
    is_soft = picture.getcolors(8) is None
    if pitch < _LEAST_PITCH and is_soft and pixels < _MOST_ENLARGED:
        return 2
    zoom = max(_AMPLE_PITCH / pitch, math.sqrt(_AMPLE_PIXELS / pixels))
    if is_soft:  # a photograph's pitch may be that of the carpet
        zoom = min(zoom, max(math.sqrt(_MOST_SOFT / pixels), _LEAST_PITCH / pitch))
    return zoom if zoom < 0.8 else 1


def _background(picture: Image.Image, pitch: float, is_flat: bool) -> tuple[Floats, Flags]:
    """The paper's brightness in each channel, and a mask of the table, both at low resolution.

    A morphological closing wipes out the walls, but leaves the edge of a shadow where it is.
    """
    coarse, step = _downsample(picture, pitch)
    reach = int(max(2.5 * pitch, max(picture.size) / 12) / step) | 1
    padded = _padded(coarse, reach, 0 if is_flat else 0.6 * pitch / step)
    within = np.s_[:, reach:-reach, reach:-reach]
    brightest = ndimage.maximum_filter(padded, (1, reach, reach))
    paper = ndimage.minimum_filter(brightest, (1, reach + 2, reach + 2))[within]

    own, beside = luminance(paper), luminance(brightest[within])
    is_dark = own < (_FLAT_TABLE if is_flat else _TABLE) * beside
    is_bare = own - ndimage.uniform_filter(luminance(coarse), reach // 2 + 1) < 0.08 * beside
    table = is_dark & is_bare
    return np.where(ndimage.maximum_filter(table, 3), brightest[within], paper), table


def _downsample(picture: Image.Image, pitch: float) -> tuple[Floats, int]:
    """The picture's channels at low resolution, and the factor by which they were shrunk.

    Pixels are averaged as far as corridors stay clear. Beyond that, the lightest are kept.
    """
    step = max(1, round(max(picture.size) / _COARSE_SIDE))
    averaged = max(1, min(step, int(pitch / 6)))
    kept = max(1, step // averaged)
    channels = np.array([np.asarray(c) for c in picture.reduce(averaged).split()], np.float32)
    return ndimage.maximum_filter(channels, (1, kept, kept))[:, ::kept, ::kept], averaged * kept


def _padded(coarse: Floats, reach: int, margin: float) -> Floats:
    """Pad the channels. A photograph is extended from inside `margin`, as its rim may be dark."""
    if not (inset := min(math.ceil(margin), min(coarse.shape[1:]) // 8)):
        return np.pad(coarse, [(0, 0), (reach, reach), (reach, reach)], "symmetric")
    rim = (reach + inset, reach + inset)
    return np.pad(coarse[:, inset:-inset, inset:-inset], [(0, 0), rim, rim], "edge")


class Inks:
    def __init__(self, normalized: Normalized) -> None:
        self.normalized, self.pitch = normalized, normalized.pitch
        # The darkest channel counts, so that yellow is as much a wall as black.
        self.darkness: Ints = reduce(np.maximum, normalized.channels)
        self.blackness: Ints = reduce(np.minimum, normalized.channels)
        is_paper = ~normalized.table[::2, ::2]
        sample, gain = self.darkness[::2, ::2][is_paper], normalized.gain[::2, ::2][is_paper]
        is_ink = sample > otsu_threshold(sample[None])
        self._paper = float(np.median(np.append(sample[~is_ink], 0)))
        self.usual = float(np.percentile(np.append(sample[is_ink], 255), 70))
        middling, high = np.percentile(np.append((sample / gain)[~is_ink], 0), (50, 80))
        self._above_noise = self.darkness > (middling + 4 * (high - middling)) * normalized.gain
        self.bold = self._darker_than(_BOLD)
        self.medium = self._reconnect(self._darker_than(_MEDIUM))
        self.table = _without_islands(self._with_solid_areas(normalized.table))

    def _darker_than(self, share: float) -> Flags:
        least = self._paper + share * (self.usual - self._paper)
        is_not_noise = self._above_noise | (self.darkness > 2 * least)
        return np.asarray((self.darkness > least) & is_not_noise)

    def _reconnect(self, medium: Flags) -> Flags:
        """Join up thin lines that the threshold broke into dashes, by hysteresis along ridges."""
        is_ridge = self.darkness > ndimage.maximum_filter(self.darkness, 5) // 5 * 3
        weak = self._darker_than(_MEDIUM / 2)
        mended = components_touching(medium | weak & is_ridge, medium)
        # Beside black ink a grey wall is no ridge, and would stop short of it.
        return mended | weak & dilate(mended & ~dilate(self.bold, 2 * _HALO), 2 * _HALO)

    def _with_solid_areas(self, table: Flags) -> Flags:
        """Add solid black areas to the table, which passes for ink between bright objects."""
        if not table.any():
            return table
        reach = int(0.375 * self.pitch)
        is_black = self.medium & (self.blackness > _MEDIUM * self.usual)
        return components_touching(dilate(erode(is_black, reach), reach) | table, table)

    @cached_property
    def prominence(self) -> Floats:
        """A weight for each pixel, which is higher for bold ink on bright paper than on wood."""
        return self.bold / self.normalized.gain

    @cached_property
    def pale(self) -> Flags:
        """The lines that are neither bold nor the soft edge of what is."""
        pale = self.medium & ~dilate(self.bold | self.table, _HALO)
        return longer_components(pale, 0.3 * self.pitch)

    def _top_hat(self) -> Floats:
        """The darkness of whatever is no wider than a wall. Luminance has the least JPEG noise."""
        ink = self.medium & ~self.table
        stroke = 2 * np.count_nonzero(ink) / max(perimeter(ink), 1)
        width = int(min(2 * stroke + 5, max(9, self.pitch))) | 1
        soft = ndimage.uniform_filter(luminance(self.normalized.channels), 3)
        ground = ndimage.uniform_filter(ndimage.grey_opening(soft, (width, width)), 3)
        return np.asarray(soft - ground)

    @cached_property
    def faint(self) -> Flags:
        """The lines that stand out from the noise of the paper, however little."""
        top_hat, gain = self._top_hat(), self.normalized.gain
        clear = ~dilate(self.medium, _HALO)
        near_walls = clear & dilate(self.bold & ~self.table, int(self.pitch / 2) + 4)
        # A camera's noise grows as the light fails. The paper's grain does not.
        camera, paper = (_noise_ceiling(own[near_walls]) for own in (top_hat / gain, top_hat))
        stands_out = top_hat > np.maximum(max(_FAINTEST, paper), camera * gain)
        shortest = (
            max(3, 0.1 * self.pitch) if self.normalized.is_flat else max(6, 0.25 * self.pitch)
        )
        lines = longer_components(stands_out & clear, shortest)
        # Each keeps its own width, and reaches the medium ink at its ends.
        peak = ndimage.maximum_filter(np.where(lines, top_hat, 0), 2 * _HALO + 3)
        return np.asarray((peak > 0) & (top_hat > 0.5 * peak) & ~self.medium)


def _without_islands(table: Flags) -> Flags:
    """The table, less any small part that lies within the picture. That belongs to a drawing."""
    if not table.any():
        return table
    rim = np.pad(np.zeros(np.subtract(table.shape, 2), bool), 1, constant_values=True)
    return components_touching(table, rim) | longer_components(table, max(table.shape) / 3)


def _noise_ceiling(top_hat: Floats) -> float:
    """The highest value that noise reaches, judged from the lower half, where no line is."""
    low, middling = np.percentile(np.append(top_hat, 0), (20, 50))
    return float(middling + 6 * (middling - low))
