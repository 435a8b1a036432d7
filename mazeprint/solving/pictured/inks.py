"""The kinds of ink in a picture: firm, bold and faint, and a colour that is not the walls'."""

from functools import cached_property, reduce

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured.lighting import Evened
from mazeprint.solving.pictured.pixels import EIGHT_WAYS, longer_pieces
from mazeprint.solving.pictured.tones import threshold

# Shares of the way from the paper to the usual ink. A wall that faded out would open a short cut.
_FIRM, _BOLD = 0.28, 0.62
_COLORFUL = 36  # of 255, between the channels
_FAINTEST = 7  # of 255
_HALO = 5  # pixels, within which a line's blur and a JPEG's ripples lie


class Inks:
    def __init__(self, evened: Evened, pitch: float) -> None:
        self.depths, self.table, self.pitch = evened.depths, evened.table, pitch * evened.zoom
        self.depth: Ints = reduce(np.maximum, self.depths)  # so yellow is as much a wall as black
        on_paper = self.depth[::2, ::2][~self.table[::2, ::2]]
        is_ink = on_paper > threshold(on_paper[None])
        self._paper = float(np.median(np.append(on_paper[~is_ink], 0)))
        self._full = float(np.percentile(np.append(on_paper[is_ink], 255), 70))
        self.firm, self.bold = self._deeper_than(_FIRM), self._deeper_than(_BOLD)

    def _deeper_than(self, share: float) -> Flags:
        return np.asarray(self.depth > self._paper + share * (self._full - self._paper))

    @cached_property
    def wall_color(self) -> Floats:
        """As depths. Edges are counted, not areas, so that a blot does not outweigh the lines."""
        edge = self.bold[:, 2:] & ~self.firm[:, :-2] & ~self.table[:, 2:]
        own = [np.append(depth[:, 2:][edge], 255) for depth in self.depths]
        return np.asarray(np.median(own, axis=1))

    @property
    def is_black(self) -> bool:
        return bool(np.ptp(self.wall_color) < 0.25 * self.wall_color.max())

    @cached_property
    def colored(self) -> Flags:
        """What has a colour of its own, with its soft edge."""
        lightest = reduce(np.minimum, self.depths)
        colored = self.depth - lightest > _COLORFUL
        colored &= ~self.table
        own = np.array([depth[colored] for depth in self.depths], np.float32)
        usual = self.wall_color / np.linalg.norm(self.wall_color)
        aside = np.linalg.norm(own - np.outer(usual, usual @ own), axis=0)
        colored[colored] = aside > 0.75 * _COLORFUL
        if not colored.any():
            return np.asarray(colored)
        # Blur tints a wall that touches a mark, but leaves it dark in the mark's brightest channel.
        labels, _ = ndimage.label(ndimage.maximum_filter(colored, 3), EIGHT_WAYS)
        sizes = np.bincount(labels[colored], minlength=labels.max() + 1)
        means = np.bincount(labels[colored], lightest[colored], len(sizes)) / np.maximum(sizes, 1)
        near = labels > 0
        near[near] = lightest[near] < (means + 0.14 * self._full)[labels[near]]
        return np.asarray(near & (colored | ~self.bold))

    @cached_property
    def faint(self) -> Flags:
        """Lines that stand out from the grain of the paper, however little."""
        soft = ndimage.uniform_filter(self.depth, 3, np.float32)
        width = max(9, int(0.7 * self.pitch)) | 1
        relief = soft - ndimage.uniform_filter(ndimage.grey_opening(soft, (width, width)), 3)
        clear = ~ndimage.maximum_filter(self.firm | self.colored, _HALO)
        grain = np.percentile(np.append(relief[::3, ::3][clear[::3, ::3]], 0), (20, 50))
        stands_out = relief > grain[1] + max(_FAINTEST, 5 * (grain[1] - grain[0]))
        lines = longer_pieces(stands_out & clear, max(6, 0.3 * self.pitch))
        # Each keeps its own width, and reaches the firm ink at its ends.
        peak = ndimage.maximum_filter(np.where(lines, relief, 0), _HALO + 2)
        return np.asarray((peak > 0) & (relief > 0.5 * peak) & ~self.firm)
