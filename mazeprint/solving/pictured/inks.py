"""How deep a picture's ink is: bold, firm, or so faint that it only stands out as a line."""

import math
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured.imaging import (
    grown,
    is_flat,
    lightness,
    longer_pieces,
    perimeter,
    pieces_touching,
    threshold,
)

# Shares of the way from the paper to the usual ink. A wall that faded out would open a short cut.
_FIRM, _BOLD = 0.28, 0.62
_FAINTEST = 7  # of 255
_HALO = 2  # pixels, within which a line's blur and a JPEG's ripples lie

_AMPLE_PIXELS = 1_000_000  # a picture is not reduced to fewer
_MOST_ENLARGED = 1_500_000  # pixels; a picture with more is not enlarged
_MOST_SOFT = 2_400_000  # pixels that a photograph keeps, unless its walls need more
_AMPLE_PITCH, _LEAST_PITCH = 32, 11  # pixels
_COARSE_SIDE = 400  # the paper's brightness is measured in about so many pixels a side
# What is darker than this share of the paper beside it is no shadow. A drawing has none.
_TABLE, _DRAWN_TABLE = 0.35, 0.62


class Evened(NamedTuple):
    depths: list[Ints]  # per channel and pixel: how much darker than the paper, of 255
    table: Flags  # the edge of what the paper lies on, or of a large blot
    dimness: Floats  # per pixel: how much its grain has been magnified
    tint: Floats  # per channel: the paper's share of its brightest one
    is_drawn: bool  # by a program, so that it has no grain and no shadows
    zoom: float  # its pixels to one of the picture's
    pitch: float  # in its pixels


def evened(picture: Image.Image, tone: str, pitch: float) -> Evened:
    """Light walls are inverted, so that ink is always darker than its paper."""
    zoom = _zoom_for(picture, pitch)
    if zoom != 1:
        size = (round(picture.width * zoom), round(picture.height * zoom))
        method = Image.Resampling.BICUBIC if zoom > 1 else Image.Resampling.BOX
        picture = picture.resize(size, method)
    if tone == "light":
        picture = ImageChops.invert(picture)
    is_drawn = is_flat(picture)
    paper, table = _paper_under(picture, pitch * zoom, is_drawn)
    # Coloured paper has a channel that is nearly black, and tells little.
    full = np.maximum(paper, np.maximum(0.4 * paper.max(axis=0), 30))

    def enlarged(coarse: Floats | Flags) -> Floats:
        small = Image.fromarray(coarse.astype(np.float32))
        return np.asarray(small.resize(picture.size, Image.Resampling.BILINEAR))

    depths = [
        ((enlarged(own) - np.asarray(channel)) * enlarged(255 / scale))
        .clip(0, 255)
        .astype(np.uint8)
        for channel, own, scale in zip(picture.split(), paper, full, strict=True)
    ]
    brightest = full.max(axis=0)
    tint = np.average(full / brightest, (1, 2), np.broadcast_to(brightest**4, full.shape))
    return Evened(
        depths,
        enlarged(table) > 0,
        enlarged(255 / full.mean(axis=0)),
        tint,
        is_drawn,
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


def _paper_under(picture: Image.Image, pitch: float, is_drawn: bool) -> tuple[Floats, Flags]:
    """The paper's brightness in each channel, and where the table is. Both are reduced.

    A closing wipes out the walls, but leaves the outline of a shadow where it is.
    """
    coarse, step = _coarse(picture, pitch)
    reach = int(max(2.5 * pitch, max(picture.size) / 12) / step) | 1
    padded = _padded(coarse, reach, 0 if is_drawn else 0.6 * pitch / step)
    within = np.s_[:, reach:-reach, reach:-reach]
    brightest = ndimage.maximum_filter(padded, (1, reach, reach))
    paper = ndimage.minimum_filter(brightest, (1, reach + 2, reach + 2))[within]

    own, beside = lightness(paper), lightness(brightest[within])
    is_dark = own < (_DRAWN_TABLE if is_drawn else _TABLE) * beside
    is_bare = own - ndimage.uniform_filter(lightness(coarse), reach // 2 + 1) < 0.08 * beside
    table = is_dark & is_bare
    return np.where(ndimage.maximum_filter(table, 3), brightest[within], paper), table


def _coarse(picture: Image.Image, pitch: float) -> tuple[Floats, int]:
    """Its channels reduced, and by what factor.

    Pixels are averaged as far as corridors stay clear. Beyond that, the lightest are kept.
    """
    step = max(1, round(max(picture.size) / _COARSE_SIDE))
    averaged = max(1, min(step, int(pitch / 6)))
    kept = max(1, step // averaged)
    channels = np.array([np.asarray(c) for c in picture.reduce(averaged).split()], np.float32)
    return ndimage.maximum_filter(channels, (1, kept, kept))[:, ::kept, ::kept], averaged * kept


def _padded(coarse: Floats, reach: int, margin: float) -> Floats:
    """A photograph is extended from inside this margin, or its dark rim would pass for ink."""
    if not (inset := min(math.ceil(margin), min(coarse.shape[1:]) // 8)):
        return np.pad(coarse, [(0, 0), (reach, reach), (reach, reach)], "symmetric")
    rim = (reach + inset, reach + inset)
    return np.pad(coarse[:, inset:-inset, inset:-inset], [(0, 0), rim, rim], "edge")


class Inks:
    def __init__(self, evened: Evened) -> None:
        self.evened, self.pitch = evened, evened.pitch
        self.depth: Ints = reduce(np.maximum, evened.depths)  # so yellow is as much a wall as black
        self.blackness: Ints = reduce(np.minimum, evened.depths)
        is_paper = ~evened.table[::2, ::2]
        sample, dimness = self.depth[::2, ::2][is_paper], evened.dimness[::2, ::2][is_paper]
        is_ink = sample > threshold(sample[None])
        self._paper = float(np.median(np.append(sample[~is_ink], 0)))
        self.usual = float(np.percentile(np.append(sample[is_ink], 255), 70))
        middling, high = np.percentile(np.append((sample / dimness)[~is_ink], 0), (50, 80))
        self._above_grain = self.depth > (middling + 4 * (high - middling)) * evened.dimness
        self.bold = self._deeper_than(_BOLD)
        self.firm = self._mended(self._deeper_than(_FIRM))
        self.table = self._with_what_is_solid(evened.table)

    def _deeper_than(self, share: float) -> Flags:
        least = self._paper + share * (self.usual - self._paper)
        return np.asarray((self.depth > least) & (self._above_grain | (self.depth > 2 * least)))

    def _mended(self, firm: Flags) -> Flags:
        """A thin line that is only just firm breaks into dashes, with its crest between them."""
        is_crest = self.depth > ndimage.maximum_filter(self.depth, 5) // 5 * 3
        weak = self._deeper_than(_FIRM / 2)
        mended = pieces_touching(firm | weak & is_crest, firm)
        # Beside black ink a grey wall is no crest, and would stop short of it.
        return mended | weak & grown(mended & ~grown(self.bold, 2 * _HALO), 2 * _HALO)

    def _with_what_is_solid(self, table: Flags) -> Flags:
        """Between bright things that lie on it, the table passes for ink."""
        if not table.any():
            return table
        reach = int(0.375 * self.pitch)
        is_black = self.firm & (self.blackness > _FIRM * self.usual)
        return pieces_touching(grown(~grown(~is_black, reach), reach) | table, table)

    @cached_property
    def prominence(self) -> Floats:
        """Per pixel. The grain of wood has less than a wall on bright paper."""
        return self.bold / self.evened.dimness

    @cached_property
    def pale(self) -> Flags:
        """The lines that are neither bold nor the soft edge of what is."""
        pale = self.firm & ~grown(self.bold | self.table, _HALO)
        return longer_pieces(pale, 0.3 * self.pitch)

    def _relief(self) -> Floats:
        """The depth of what is no wider than a wall. Lightness has fewer ripples than colour."""
        ink = self.firm & ~self.table
        stroke = 2 * np.count_nonzero(ink) / max(perimeter(ink), 1)
        width = int(min(2 * stroke + 5, max(9, self.pitch))) | 1
        soft = ndimage.uniform_filter(lightness(self.evened.depths), 3)
        ground = ndimage.uniform_filter(ndimage.grey_opening(soft, (width, width)), 3)
        return np.asarray(soft - ground)

    @cached_property
    def faint(self) -> Flags:
        """Lines that stand out from the grain of the paper, however little."""
        relief, dimness = self._relief(), self.evened.dimness
        clear = ~grown(self.firm, _HALO)
        near_walls = clear & grown(self.bold & ~self.table, int(self.pitch / 2) + 4)
        # A camera's grain grows as the light fails. The paper's own does not.
        camera, paper = (_highest_grain(own[near_walls]) for own in (relief / dimness, relief))
        stands_out = relief > np.maximum(max(_FAINTEST, paper), camera * dimness)
        shortest = max(3, 0.1 * self.pitch) if self.evened.is_drawn else max(6, 0.25 * self.pitch)
        lines = longer_pieces(stands_out & clear, shortest)
        # Each keeps its own width, and reaches the firm ink at its ends.
        peak = ndimage.maximum_filter(np.where(lines, relief, 0), 2 * _HALO + 3)
        return np.asarray((peak > 0) & (relief > 0.5 * peak) & ~self.firm)


def _highest_grain(relief: Floats) -> float:
    """Judged from its lower half, which no line disturbs."""
    low, middling = np.percentile(np.append(relief, 0), (20, 50))
    return float(middling + 6 * (middling - low))
