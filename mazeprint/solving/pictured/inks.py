"""The kinds of ink in a picture: firm, bold and faint, and a colour that is not the walls'."""

from functools import cached_property, reduce

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured.lighting import Evened
from mazeprint.solving.pictured.pixels import EIGHT_WAYS, longer_pieces, pieces_touching
from mazeprint.solving.pictured.tones import threshold

# Shares of the way from the paper to the usual ink. A wall that faded out would open a short cut.
_FIRM, _BOLD = 0.28, 0.62
_COLORFUL = 36  # of 255, between the channels
_COLOR_GRAIN = 14  # the same, before a dim picture is brightened
_FAINTEST = 7  # of 255
_HALO = 5  # pixels, within which a line's blur and a JPEG's ripples lie


class Inks:
    def __init__(self, evened: Evened, pitch: float) -> None:
        self.depths, self.pitch, self._dimness = evened.depths, pitch * evened.zoom, evened.dimness
        self._tint = evened.tint
        self.depth: Ints = reduce(np.maximum, self.depths)  # so yellow is as much a wall as black
        on_paper = self.depth[::2, ::2][~evened.table[::2, ::2]]
        is_ink = on_paper > threshold(on_paper[None])
        self._paper = float(np.median(np.append(on_paper[~is_ink], 0)))
        self._full = float(np.percentile(np.append(on_paper[is_ink], 255), 70))
        self.firm, self.bold = self._mended(self._deeper_than(_FIRM)), self._deeper_than(_BOLD)
        self.table = self._with_what_is_solid(evened.table)

    def _mended(self, firm: Flags) -> Flags:
        """A thin line that is only just firm breaks into dashes, with its crest between them."""
        crests = self._deeper_than(_FIRM / 2) & (self.depth > ndimage.maximum_filter(self.depth, 5) // 5 * 3)
        return pieces_touching(firm | crests, firm)

    def _with_what_is_solid(self, table: Flags) -> Flags:
        """Between bright things that lie on it, the table passes for ink."""
        if not table.any():
            return table
        width = int(0.75 * self.pitch) | 1
        solid = ndimage.maximum_filter(ndimage.minimum_filter(self.firm, width), width)
        return pieces_touching(solid | table, table)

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
        return bool(np.ptp(self.wall_color) < (0.25 + self._tint) * self.wall_color.max())

    @cached_property
    def colored(self) -> Flags:
        """What has a colour of its own, with its soft edge."""
        lightest = reduce(np.minimum, self.depths)
        # A JPEG spreads the paper's tint over thin lines, where it then stands out.
        least = np.maximum(_COLORFUL, _COLOR_GRAIN * self._dimness) + np.float32(self._tint) * self.depth
        colored = (self.depth - lightest > least) & ~self.table
        if np.ptp(self.wall_color) > _COLORFUL / 4:
            own = np.array([depth[colored] for depth in self.depths], np.float32)
            hues, usual = own - own.mean(axis=0), self.wall_color - self.wall_color.mean()
            is_unlike = usual @ hues < 0.7 * np.linalg.norm(usual) * np.linalg.norm(hues, axis=0)
            colored[colored] = is_unlike | (self.is_black & (np.ptp(own, axis=0) > 2.5 * _COLORFUL))
        if not colored.any():
            return np.asarray(colored)
        # Blur tints a wall that touches a mark, but leaves it dark in the mark's brightest channel.
        labels, _ = ndimage.label(ndimage.maximum_filter(colored, 3), EIGHT_WAYS)
        sizes = np.bincount(labels[colored], minlength=labels.max() + 1)
        means = np.bincount(labels[colored], lightest[colored], len(sizes)) / np.maximum(sizes, 1)
        near = labels > 0
        near[near] = lightest[near] < (means + 0.14 * self._full)[labels[near]]
        return np.asarray(near & (colored | ~self.bold))

    @property
    def _stroke(self) -> float:
        ink = self.firm & ~self.table
        faces = np.count_nonzero(ink[1:] != ink[:-1]) + np.count_nonzero(ink[:, 1:] != ink[:, :-1])
        return 2 * np.count_nonzero(ink) / max(faces, 1)

    @cached_property
    def has_pale_lines(self) -> bool:
        """Whether some firm ink is neither bold nor the soft edge of what is."""
        pale = self.firm & ~ndimage.maximum_filter(self.bold | self.table, _HALO)
        return bool(longer_pieces(pale, 0.3 * self.pitch).any())

    @cached_property
    def _relief(self) -> Floats:
        """The depth of what is no wider than a wall."""
        soft = ndimage.uniform_filter(self.depth, 3, np.float32)
        width = int(min(2 * self._stroke + 5, max(9, self.pitch))) | 1
        return np.asarray(soft - ndimage.uniform_filter(ndimage.grey_opening(soft, (width, width)), 3))

    @property
    def relief_of_paper(self) -> Floats:
        """With the same grain everywhere, and none of the ink."""
        relief = self._relief / self._dimness
        return np.where(ndimage.maximum_filter(self.firm | self.colored, 3), 0, relief)

    @cached_property
    def faint(self) -> Flags:
        """Lines that stand out from the grain of the paper, however little."""
        relief = self._relief
        clear = ~ndimage.maximum_filter(self.firm | self.colored, _HALO)
        near_walls = clear & ndimage.maximum_filter(self.bold & ~self.table, int(self.pitch) + 9)
        low, usual = np.percentile(np.append((relief / self._dimness)[near_walls], 0), (20, 50))
        stands_out = relief > np.maximum(_FAINTEST, (usual + 6 * (usual - low)) * self._dimness)
        lines = longer_pieces(stands_out & clear, max(6, 0.3 * self.pitch))
        # Each keeps its own width, and reaches the firm ink at its ends.
        peak = ndimage.maximum_filter(np.where(lines, relief, 0), _HALO + 2)
        return np.asarray((peak > 0) & (relief > 0.5 * peak) & ~self.firm)
