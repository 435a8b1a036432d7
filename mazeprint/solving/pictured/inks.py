"""Sorts the ink of an evenly lit picture by its darkness.

Bold ink is dark. Medium ink is all that is clearly darker than the paper, and includes the bold.
Pale ink is medium but not bold. Faint ink is lighter still: a tint, or a line that just shows.
"""

from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.imaging import dilate, touching
from mazeprint.solving.pictured.lighting import Normalized

# Shares of the way from the paper to the usual ink. A wall that faded out would open a short cut.
_MEDIUM, _BOLD = 0.28, 0.62
_BOLDEST = 1.25  # where a watermark has more ink than the walls, it is the usual ink
_TINT = 0.14  # the grey between roads is darker, and an uneven light is not
SMUDGE = 0.07  # of the ink beside it; a paler line is a shadow, or shows through the paper
USUAL = 70  # the percentile of the ink that is the middle of a wall, and not its edge
_FAINTEST = 7  # of 255
_ABOVE_GRAIN, _ABOVE_NOISE = 4, 6  # how many spreads of the paper's own ink is, and a faint line
_GREY_SHOWS = 6  # walls must be this many times the noise, for a light grey one to pass it
_RIDGE = 0.6  # the middle of a line is this dark, against the darkest pixel near it
_HAIRLINE = 9  # pixels; blur widens any line to about this
HALO = 2  # pixels; a line's blur and JPEG ringing reach this far
_ISLAND = 1 / 3  # of the picture; a shorter dark area that is clear of its edge is a drawing

# In pitches.
_CORRIDOR, _BESIDE = 0.8, 2
_SOLID = 0.375  # the radius of an area that is no line
_SHORTEST_LINE, _SHORTEST_DRAWN = 0.25, 0.1  # noise makes shorter ones, but a program does not


class Walls(NamedTuple):
    """One choice of which ink is wall."""

    ink: Flags
    weak: Flags  # the palest of it, beside which a gap may be a wall that is paler still
    ignored: Flags  # pale lines that are not taken for walls, but might be
    pen: Flags  # the colours that are not
    pen_lines: Flags  # and those of them that are no marks
    is_only_bold: bool = False
    has_faint: bool = False


class Inks:
    def __init__(self, normalized: Normalized, user_width: int) -> None:
        """`user_width` is that of the picture in which the user counts pixels."""
        self.user_width, self.zoom = user_width, len(normalized.table.T) / user_width
        self.normalized, self.pitch = normalized, normalized.pitch
        self.corridor = _CORRIDOR * self.pitch
        # The darkest channel counts, so that yellow is as much a wall as black.
        self.darkness: Ints = reduce(np.maximum, normalized.channels)
        self.blackness: Ints = reduce(np.minimum, normalized.channels)
        is_paper = ~normalized.table[::2, ::2]
        sample = self.darkness[::2, ::2][is_paper].clip(max=normalized.full_ink)
        gain = normalized.gain[::2, ::2][is_paper]
        is_ink = sample > imaging.otsu_threshold(sample[None])
        self._paper = float(np.median(np.append(sample[~is_ink], 0)))
        self.usual = float(np.percentile(np.append(sample[is_ink], 255), USUAL))
        middling, high = np.percentile(np.append((sample / gain)[~is_ink], 0), (50, 80))
        grain = middling + _ABOVE_GRAIN * (high - middling)
        self._above_noise = self.darkness > grain * normalized.gain
        self.bold = self._darker_than(_BOLD)
        self.medium = self._reconnect(self._darker_than(_MEDIUM))
        self.table = self._whole_table(normalized.table)

    def to_user(self, points: Floats) -> Floats:
        return (points + 1 / 2) / self.zoom - 1 / 2

    def from_user(self, points: Floats) -> Floats:
        return (points + 1 / 2) * self.zoom - 1 / 2

    def _darker_than(self, share: float) -> Flags:
        least = self._paper + share * (self.usual - self._paper)
        is_not_noise = self._above_noise | (self.darkness > 2 * least)
        return np.asarray((self.darkness > least) & is_not_noise)

    def _reconnect(self, medium: Flags) -> Flags:
        """Join up thin lines that the threshold broke into dashes, by hysteresis along ridges."""
        darkest_near = ndimage.maximum_filter(self.darkness, 2 * HALO + 1)
        is_ridge = self.darkness > np.float32(_RIDGE) * darkest_near
        weak = self._darker_than(_TINT)
        mended = touching(medium | weak & is_ridge, medium)
        # Beside black ink a grey wall is no ridge, and would stop short of it.
        return mended | weak & dilate(mended & ~dilate(self.bold, 2 * HALO), 2 * HALO)

    def _whole_table(self, table: Flags) -> Flags:
        """With the solid black that passes for ink between bright objects, and without islands."""
        if not table.any():
            return table
        reach, is_black = int(_SOLID * self.pitch), self.blackness > _MEDIUM * self.usual
        table = touching(dilate(imaging.erode(self.medium & is_black, reach), reach) | table, table)
        rim = np.pad(np.zeros(np.subtract(table.shape, 2), bool), 1, constant_values=True)
        return touching(table, rim) | imaging.longer_components(table, _ISLAND * max(table.shape))

    @cached_property
    def boldest(self) -> Flags:
        return self._darker_than(_BOLDEST)

    @cached_property
    def pale(self) -> Flags:
        """The lines that are neither bold nor the soft edge of what is."""
        pale = self.medium & ~dilate(self.bold | self.table, HALO)
        return imaging.longer_components(pale, _SHORTEST_LINE * self.pitch)

    @cached_property
    def _prominence(self) -> Floats:
        """How far anything no wider than a wall stands out from the noise, which is at 1."""
        stroke, gain = imaging.stroke(self.medium & ~self.table), self.normalized.gain
        width = int(min(2 * (stroke + HALO) + 1, max(_HAIRLINE, self.pitch))) | 1
        soft = ndimage.uniform_filter(imaging.luminance(self.normalized.channels), 3)
        top_hat = soft - ndimage.uniform_filter(ndimage.grey_opening(soft, (width, width)), 3)
        near_walls = dilate(self.bold & ~self.table, int(self.pitch / 2) + 2 * HALO)
        near_walls &= ~dilate(self.medium, HALO)
        # A camera's noise grows as the light fails. The paper's grain does not.
        camera, paper = (_noise_ceiling(own[near_walls]) for own in (top_hat / gain, top_hat))
        smudges = SMUDGE * ndimage.maximum_filter(soft, int(_BESIDE * self.pitch))
        noise = np.maximum(max(_FAINTEST, paper), camera * gain)
        return np.asarray(top_hat / np.maximum(noise, smudges))

    @cached_property
    def faint(self) -> Flags:
        """The tints, and the lines that stand out from the noise of the paper, however little."""
        clear, is_flat = ~dilate(self.medium, HALO), self.normalized.is_flat
        shortest = (_SHORTEST_DRAWN if is_flat else _SHORTEST_LINE) * self.pitch
        shortest = max(shortest, (HALO + 1) * (1 if is_flat else 2))
        lines = imaging.longer_components((self._prominence > 1) & clear, shortest)
        # Each keeps its own width, and reaches the medium ink at its ends.
        peak = ndimage.maximum_filter(np.where(lines, self._prominence, 0), 2 * HALO + 3)
        tinted = self.darkness > self._paper + _TINT * (self.usual - self._paper)
        tints = dilate(imaging.erode(tinted, HALO) & clear, 2 * HALO) & tinted
        return np.asarray(((peak > 0) & (self._prominence > peak / 2) | tints) & ~self.medium)

    @cached_property
    def _clearest_near(self) -> Floats:
        return np.asarray(ndimage.maximum_filter(self._prominence, 4 * HALO + 1))

    @property
    def faded(self) -> Flags:
        """Where lines are so near the noise that a light grey one would not show."""
        return np.asarray(self._clearest_near < _GREY_SHOWS)

    @property
    def faintest(self) -> Flags:
        """Where they are so near it that one like them might not."""
        return np.asarray((self._clearest_near < 2) & (self.darkness < _TINT * self.usual))


def _noise_ceiling(top_hat: Floats) -> float:
    """The highest value that noise reaches, judged from the lower half, where no line is."""
    low, middling = np.percentile(np.append(top_hat, 0), (20, 50))
    return float(middling + _ABOVE_NOISE * (middling - low))
