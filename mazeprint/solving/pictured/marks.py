"""Dots, squares and rings of colour, which may be a maze's ends."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.colors import color_name
from mazeprint.solving.pictured.pixels import EIGHT_WAYS, plumpness

_STEPS = 8  # of each channel, in the table of colours' names


class Patch(NamedTuple):
    points: Ints
    color: str

    @property
    def centre(self) -> Floats:
        return np.asarray(self.points.mean(axis=0))

    @property
    def extent(self) -> int:
        return int(np.ptp(self.points, axis=0).max()) + 1


def patches(colored: Flags, channels: list[Ints], least: float) -> Iterator[Patch]:
    """The pieces of one colour that have at least so many pixels."""
    shades = np.array([channel[colored] // (256 // _STEPS) for channel in channels])
    if len(shades) < 3 or not colored.any():
        return
    seen, kinds = np.unique(np.ravel_multi_index(tuple(shades), (_STEPS,) * 3), return_inverse=True)
    names = np.array(
        [color_name(rgb + 0.5) for rgb in np.transpose(np.unravel_index(seen, (_STEPS,) * 3))]
    )
    for color in sorted(set(names.tolist()) - {"grey"}):
        own = np.zeros_like(colored)
        own[colored] = (names == color)[kinds]
        labels, _ = ndimage.label(own, EIGHT_WAYS)
        boxes = ndimage.find_objects(labels)
        for index in np.flatnonzero(np.bincount(labels[own])[1:] >= least).tolist():
            corner = [span.start for span in boxes[index]]
            yield Patch(np.argwhere(labels[boxes[index]] == index + 1) + corner, color)


def evenly_colored(colored: Flags, channels: list[Ints], most: float) -> list[Ints]:
    """Each piece of up to so many pixels in its mean colour, so that no sheen splits it in two."""
    labels = ndimage.label(colored, EIGHT_WAYS)[0][colored]
    sizes, evened = np.bincount(labels)[labels], [channel.copy() for channel in channels]
    for channel in evened:
        own = channel[colored]
        channel[colored] = np.where(sizes <= most, np.bincount(labels, own)[labels] / sizes, own)
    return evened


def is_mark(patch: Patch, corridor: float) -> bool:
    """Compact; or a bar across a gap, which is no longer than that is wide."""
    if not 0.2 * corridor <= patch.extent <= 5 * corridor:
        return False
    return plumpness(patch.points) > 0.4 or 0.7 * corridor < patch.extent < 1.6 * corridor


def chosen_pair(colors: list[str]) -> list[int]:
    """The places of the start and the finish among marks of these colours, if two stand out."""
    if colors.count("green") == colors.count("red") == 1:
        return [colors.index("green"), colors.index("red")]
    if len(colors) != 2:
        return []
    is_reversed = colors[1] == "green" or colors[0] == "red"
    if set(colors) == {"red", "blue"}:  # as maze bitmaps have long been marked
        is_reversed = colors[0] == "blue"
    return [1, 0] if is_reversed and colors[0] != colors[1] else [0, 1]
