"""Evens out a picture's lighting, and finds the table, which is whatever the paper lies on."""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageOps
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured import imaging

_AMPLE_PIXELS = 1_000_000  # a picture is not reduced to fewer
_MOST_ENLARGED = 1_500_000  # pixels; a picture with more is not enlarged
_MOST_SOFT = 2_400_000  # pixels that a photograph keeps, unless its walls need more
_AMPLE_PITCH, _LEAST_PITCH = 32, 11  # pixels
_COARSE_SIDE = 400  # the paper's brightness is measured in about so many pixels a side
# An area darker than this share of the paper beside it is table, and not shadow.
_TABLE, _FLAT_TABLE = 0.35, 0.62
_PAPERS_EDGE = 0.15  # no shadow dims by this share in three of those pixels
_LAMP = 5  # a lamp's light dims no faster than by this power of e, across the picture
_LINED = 0.005  # of an area; with more in lines, it may be the maze in a hard shadow
_BARE = 0.08  # of the paper's brightness; a maze in shadow has more contrast than a table
_DIMMEST, _DIMMEST_SHARE = 30, 0.4  # coloured paper has a channel that is darker, and tells little
_WORTH_REDUCING = 0.8  # a slighter reduction would blur more than it saves
_WIDEST_RIM = 1 / 8  # of the picture
_PURE_TONES = 8  # a picture with no more colours has hard edges, which enlarging would not mend

# In pitches.
_WIDEST_INK, _WIDEST_SHARE = 2.5, 1 / 12  # or of the picture; anything wider is paper or table
_RIM = 0.6  # a lens darkens this much of a photograph's edge, and a wall may lie there
_CLEAR = 1 / 6  # this much can be averaged, and corridors keep the paper's colour

_SAME_FLOOR, _OTHER_COLOR = 60, 100  # of 255: two points of a floor differ less, and a wall more
_LIKE_FLOOR = 28  # and its own pixels by less than this
_AROUND = np.mgrid[-2:3, -2:3].reshape(2, -1).T  # the pixels whose median is a point's colour
_LIGHT_SIDE, _SUDDEN = 600, 0.13  # at that size, no shadow dims by this share in three pixels
_NARROWEST_FLOOR = 8  # pixels; a line to follow is enlarged to this


class Normalized(NamedTuple):
    """A picture as it would be on white paper in even light, at a size that suits its walls."""

    channels: list[Ints]  # per channel and pixel: how much darker than the paper, of 255
    shade: Floats  # per pixel: the mean of the picture's own channels, which shows its drawings
    glare: Floats  # per pixel: how much lighter than the paper, as at a shadow's edge
    table: Flags  # the edge of what the paper lies on, or of a large blot
    gain: Floats  # per pixel: how much it was brightened, and its noise with it
    tint: Floats  # per channel: the paper's share of its brightest one
    is_flat: bool  # a program drew it, so it has no noise and no shadows
    pitch: float  # pixels here from one wall to the next
    full_ink: int = 255  # anything darker counts for no more


def normalize_lighting(picture: Image.Image, tone: str, pitch: float) -> Normalized:
    """Divide out the paper's brightness. Light walls are inverted, so that ink is always dark."""
    zoom = _zoom_for(picture, pitch)
    picture = _zoomed(ImageChops.invert(picture) if tone == "light" else picture, zoom)
    is_flat = imaging.is_synthetic(picture)
    paper, table = _background(picture, pitch * zoom, is_flat)
    full = np.maximum(paper, np.maximum(_DIMMEST_SHARE * paper.max(axis=0), _DIMMEST))

    def enlarged(coarse: Floats | Flags) -> Floats:
        return imaging.scaled(coarse, picture.size[::-1])

    channels, glares = [], []
    for channel, own, scale in zip(picture.split(), paper, full, strict=True):
        darkness = (enlarged(own) - np.asarray(channel)) * enlarged(255 / scale)
        channels.append(darkness.clip(0, 255).astype(np.uint8))
        glares.append((-darkness).clip(0, 255).astype(np.uint8))
    brightest = full.max(axis=0)
    tint = np.average(full / brightest, (1, 2), np.broadcast_to(brightest**4, full.shape))
    gain = enlarged(255 / full.mean(axis=0))
    shade = np.array(channels).mean(axis=0, dtype=np.float32)
    table, glare = enlarged(table) > 0, imaging.luminance(glares)
    return Normalized(channels, shade, glare, table, gain, tint, is_flat, pitch * zoom)


def unlike_floor(picture: Image.Image, points: Floats, is_flat: bool) -> Normalized | None:
    """Every colour but that at these points as ink, or None if they have different ones."""
    picture = picture if is_flat else _evenly_lit(picture, points)
    pixels = np.atleast_3d(np.asarray(picture, np.int16))
    around = points[:, None] - 1 / 2 + _AROUND * (not is_flat)  # one pixel may be a speck
    colors = np.median([imaging.sample_points(own, pixels) for own in around], axis=1)
    if np.ptp(colors, axis=0).max() > _SAME_FLOOR:
        return None
    unlike = abs(pixels - colors.mean(axis=0).astype(np.int16)).astype(np.uint8)
    ink, mean = Image.fromarray(unlike.max(axis=2)), unlike.mean(axis=2, dtype=np.float32)
    pitch = 2 * imaging.stroke(np.asarray(ink) < _LIKE_FLOOR)
    enlarging = min(2 * _NARROWEST_FLOOR / pitch, math.sqrt(_MOST_SOFT / mean.size))
    zoom = enlarging if enlarging > 1 else _zoom_for(picture, pitch)
    darkness, shade = (np.asarray(_zoomed(own, zoom)) for own in (ink, Image.fromarray(mean)))
    nowhere, is_flat = np.zeros(darkness.shape, bool), imaging.is_synthetic(ImageChops.invert(ink))
    glare, gain, tint = np.zeros_like(shade), np.ones_like(shade), np.ones(1)
    pitch *= zoom
    return Normalized([darkness], shade, glare, nowhere, gain, tint, is_flat, pitch, _OTHER_COLOR)


def _evenly_lit(picture: Image.Image, points: Floats) -> Image.Image:
    """Undo the shadows on the floor at these points. They dim it slowly, and a wall at once."""
    small = ImageOps.contain(picture.convert("L"), (_LIGHT_SIDE,) * 2)
    light = ndimage.uniform_filter(np.asarray(small, np.float32), 2)
    regions, light = _smooth_regions(light, _SUDDEN), light + _DIMMEST / 4
    nearest = imaging.spread(regions, regions > 0)
    own = imaging.sample_points(points * small.width / picture.width, nearest)
    floor = np.isin(regions, own)
    dimming = imaging.spread(light, floor) / light[floor].max() * light.max() / 255
    gain = np.asarray(Image.fromarray(1 / dimming).resize(picture.size))
    channels = (Image.fromarray(np.asarray(own) * gain).convert("L") for own in picture.split())
    return Image.merge(picture.mode, list(channels))


def _smooth_regions(light: Floats, sudden: float) -> Ints:
    """Labels of the areas in which the light changes by less than this share in three pixels."""
    change = ndimage.morphological_gradient(np.log(light + _DIMMEST / 4), (3, 3))
    return np.asarray(ndimage.label(change < sudden)[0])


def _zoomed(picture: Image.Image, zoom: float) -> Image.Image:
    size = (max(1, round(picture.width * zoom)), max(1, round(picture.height * zoom)))
    return picture.resize(size, Image.Resampling.BICUBIC if zoom > 1 else Image.Resampling.BOX)


def _zoom_for(picture: Image.Image, pitch: float) -> float:
    pixels = picture.width * picture.height
    is_soft = picture.getcolors(_PURE_TONES) is None
    if pitch < _LEAST_PITCH and is_soft and pixels < _MOST_ENLARGED:
        return 2
    zoom = max(_AMPLE_PITCH / pitch, math.sqrt(_AMPLE_PIXELS / pixels))
    if is_soft:  # a photograph's pitch may be that of the carpet
        zoom = min(zoom, max(math.sqrt(_MOST_SOFT / pixels), _LEAST_PITCH / pitch))
    return zoom if zoom < _WORTH_REDUCING else 1


def _background(picture: Image.Image, pitch: float, is_flat: bool) -> tuple[Floats, Flags]:
    """The paper's brightness in each channel, and a mask of the table, both at low resolution.

    A morphological closing wipes out the walls, but leaves the edge of a shadow where it is.
    """
    coarse, step = _downsample(picture, pitch)
    reach = int(max(_WIDEST_INK * pitch, _WIDEST_SHARE * max(picture.size)) / step) | 1
    paper, brightest = _closed(coarse, reach, rim := 0 if is_flat else _RIM * pitch / step)
    own, beside = imaging.luminance(paper), imaging.luminance(brightest)
    if not is_flat:  # where the lamp fails towards a shadow's edge, that would pass for a wall
        lamp = _lamplight(own, reach)
        paper = np.minimum(paper, lamp * _closed(coarse / lamp, reach, rim)[0])

    light = imaging.luminance(coarse)
    is_bare = own - ndimage.uniform_filter(light, reach // 2 + 1) < _BARE * beside
    table = is_bare & (own < (_FLAT_TABLE if is_flat else _TABLE) * beside)
    if table.any() and not is_flat:
        table = is_bare & _beyond_the_paper(table, own, light)
    return np.where(ndimage.maximum_filter(table, 3), brightest, paper), table


def _beyond_the_paper(dark: Flags, paper: Floats, light: Floats) -> Flags:
    """The whole of each dark area. A shadow fades into the paper, and a table has an edge."""
    cores = _smooth_regions(paper, _PAPERS_EDGE)
    regions, areas = imaging.spread(cores, cores > 0), np.bincount(cores.ravel())
    lines = paper - light > np.maximum(paper, _DIMMEST) / 2
    is_unlined = np.bincount(cores[lines], minlength=len(areas)) < _LINED * areas
    is_table = dark | np.isin(regions, cores[dark]) & is_unlined[regions]
    return np.asarray(is_table & (regions != regions.flat[paper.argmax()]))


def _closed(coarse: Floats, reach: int, rim: float) -> tuple[Floats, Floats]:
    """The channels without whatever is dark and narrower than `reach`, and the brightest near."""
    within = np.s_[:, reach:-reach, reach:-reach]
    brightest = ndimage.maximum_filter(_padded(coarse, reach, rim), (1, reach, reach))
    return ndimage.minimum_filter(brightest, (1, reach + 2, reach + 2))[within], brightest[within]


def _lamplight(paper: Floats, reach: int) -> Floats:
    """The slow change of light across a picture, from the usual slope in each row and column."""
    level = ndimage.uniform_filter(np.log1p(paper), reach // 2 + 1)
    slopes = (np.median(ndimage.convolve1d(level, (1, -1), axis), 1 - axis) for axis in (0, 1))
    down, across = (own.clip(-_LAMP / len(own), _LAMP / len(own)).cumsum() for own in slopes)
    return np.asarray(np.exp(down[:, None] + across))


def _downsample(picture: Image.Image, pitch: float) -> tuple[Floats, int]:
    """The picture's channels at low resolution, and the factor by which they were shrunk.

    Pixels are averaged as far as corridors stay clear. Beyond that, the lightest are kept.
    """
    step = max(1, round(max(picture.size) / _COARSE_SIDE))
    averaged = max(1, min(step, int(_CLEAR * pitch)))
    kept = max(1, step // averaged)
    channels = np.array([np.asarray(c) for c in picture.reduce(averaged).split()], np.float32)
    return ndimage.maximum_filter(channels, (1, kept, kept))[:, ::kept, ::kept], averaged * kept


def _padded(coarse: Floats, reach: int, margin: float) -> Floats:
    """Pad the channels. A photograph is extended from the brightest part of its `margin`."""
    if not (inset := min(math.ceil(margin), int(_WIDEST_RIM * min(coarse.shape[1:])))):
        return np.pad(coarse, [(0, 0), (reach, reach), (reach, reach)], "symmetric")
    return np.pad(coarse, [(0, 0), (reach, reach), (reach, reach)], "maximum", stat_length=inset)
