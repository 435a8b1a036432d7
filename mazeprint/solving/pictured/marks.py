"""Dots, squares and rings of colour, which may be a maze's ends."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.colors import color_name
from mazeprint.solving.pictured.imaging import EIGHT_WAYS, grown, plumpness
from mazeprint.solving.pictured.inks import Inks

_STEPS = 8  # of each channel, in the table of colours' names

_COLORFUL = 36  # of 255, between the channels
_COLOR_GRAIN = 14  # the same, before a dim picture is brightened


class Pens(NamedTuple):
    colored: Flags  # with the soft edges
    are_walls_black: bool


class Patch(NamedTuple):
    points: Ints
    color: str

    @property
    def centre(self) -> Floats:
        return np.asarray(self.points.mean(axis=0))

    @property
    def extent(self) -> int:
        return int(np.ptp(self.points, axis=0).max()) + 1


def pens_in(inks: Inks) -> Pens:
    wall = _wall_color(inks)
    is_black = bool(np.ptp(wall) < (0.25 + np.ptp(inks.evened.tint)) * wall.max())
    least = np.maximum(_COLORFUL, _COLOR_GRAIN * inks.evened.dimness)
    colored = (inks.depth - inks.blackness > least) & ~inks.table
    depths = np.array([depth[colored] for depth in inks.evened.depths], np.float32)
    colored[colored] = _is_no_tint(depths, inks.evened.tint) & _is_unlike(depths, wall, is_black)
    if colored.any():
        colored = _whole_marks(_without_walls(colored, inks), inks)
    return Pens(colored, is_black)


def _wall_color(inks: Inks) -> Floats:
    """As depths. Edges are counted, not areas, so that a blot does not outweigh the lines."""
    edge = inks.bold[:, 2:] & ~inks.firm[:, :-2] & ~inks.table[:, 2:]
    depths = [np.append(depth[:, 2:][edge], 255) for depth in inks.evened.depths]
    return np.asarray(np.median(depths, axis=1))


def _is_no_tint(depths: Floats, tint: Floats) -> Flags:
    """A JPEG spreads the paper's tint over thin lines, which then dim all its channels alike."""
    least = 0.8 * _COLORFUL + 0.2 * np.ptp(tint) * depths.max(axis=0)
    return np.asarray(
        np.minimum(np.ptp(depths, axis=0), np.ptp(depths * tint[:, None], axis=0)) > least
    )


def _is_unlike(depths: Floats, wall: Floats, is_black: bool) -> Flags:
    """Even black walls have a cast in a photograph."""
    if np.ptp(wall) < _COLORFUL / 4:
        return np.ones(depths.shape[1], bool)
    hues, usual = depths - depths.mean(axis=0), wall - wall.mean()
    is_other_hue = usual @ hues < 0.7 * np.linalg.norm(usual) * np.linalg.norm(hues, axis=0)
    return np.asarray(is_other_hue | is_black & (np.ptp(depths, axis=0) > 2.5 * _COLORFUL))


def _without_walls(colored: Flags, inks: Inks) -> Flags:
    """Blur tints a wall that touches a mark, but leaves it blacker than the mark."""
    labels, count = ndimage.label(near := grown(colored, 1), EIGHT_WAYS)
    sizes = np.bincount(labels[colored], minlength=count + 1)
    means = np.bincount(labels[colored], inks.blackness[colored], count + 1) / np.maximum(sizes, 1)
    near[near] = inks.blackness[near] < (means + 0.14 * inks.usual)[labels[near]]
    return np.asarray(near & (colored | ~inks.bold))


def _whole_marks(colored: Flags, inks: Inks) -> Flags:
    """A small piece of ink that is mostly coloured is so all over, whatever the light did to it."""
    labels, count = ndimage.label(inks.firm, EIGHT_WAYS)
    sizes, shares = (
        np.bincount(labels[own], minlength=count + 1) for own in (inks.firm, inks.firm & colored)
    )
    return np.asarray(colored | ((2 * shares > sizes) & (sizes < 2 * inks.pitch**2))[labels])


def evenly_colored(colored: Flags, channels: list[Ints], most: float) -> list[Ints]:
    """Each piece of up to so many pixels in its mean colour, so that no sheen splits it in two."""
    labels = ndimage.label(colored, EIGHT_WAYS)[0][colored]
    sizes, evened = np.bincount(labels)[labels], [channel.copy() for channel in channels]
    for channel in evened:
        own = channel[colored]
        channel[colored] = np.where(sizes <= most, np.bincount(labels, own)[labels] / sizes, own)
    return evened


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
