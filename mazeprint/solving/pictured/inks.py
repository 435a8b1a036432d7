"""How deep a picture's ink is: bold, firm, or so faint that it only stands out as a line."""

from functools import cached_property, reduce

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured.lighting import Evened
from mazeprint.solving.pictured.pixels import grown, longer_pieces, perimeter, pieces_touching
from mazeprint.solving.pictured.tones import lightness, threshold

# Shares of the way from the paper to the usual ink. A wall that faded out would open a short cut.
_FIRM, _BOLD = 0.28, 0.62
_FAINTEST = 7  # of 255
_HALO = 2  # pixels, within which a line's blur and a JPEG's ripples lie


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
