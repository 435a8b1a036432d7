"""Finds the colours that are not the walls' own: lines of pen, and marks that may be the ends."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured.imaging import EIGHT_CONNECTED, dilate, roundness
from mazeprint.solving.pictured.inks import Inks
from mazeprint.solving.positions import color_name

_STEPS = 8  # levels of each channel, when colours are named

_COLORFUL = 36  # the least difference between a colour's channels, of 255
_COLOR_NOISE = 14  # the same, before a dim picture is brightened


class Pens(NamedTuple):
    colored: Flags  # with the soft edges
    are_walls_black: bool


class Patch(NamedTuple):
    """A connected area of one colour."""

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
    is_black = bool(np.ptp(wall) < (0.25 + np.ptp(inks.normalized.tint)) * wall.max())
    least = np.maximum(_COLORFUL, _COLOR_NOISE * inks.normalized.gain)
    colored = (inks.darkness - inks.blackness > least) & ~inks.table
    channels = np.array([darkness[colored] for darkness in inks.normalized.channels], np.float32)
    has_own_color = _is_no_tint(channels, inks.normalized.tint)
    colored[colored] = has_own_color & _is_unlike(channels, wall, is_black)
    if colored.any():
        colored = _whole_marks(_without_walls(colored, inks), inks)
    return Pens(colored, is_black)


def _wall_color(inks: Inks) -> Floats:
    """The walls' darkness in each channel. It is sampled at edges, so that blots count little."""
    edge = inks.bold[:, 2:] & ~inks.medium[:, :-2] & ~inks.table[:, 2:]
    channels = [np.append(darkness[:, 2:][edge], 255) for darkness in inks.normalized.channels]
    return np.asarray(np.median(channels, axis=1))


def _is_no_tint(channels: Floats, tint: Floats) -> Flags:
    """Which pixels have a colour of their own, and not the paper's tint, which JPEG spreads."""
    least = 0.8 * _COLORFUL + 0.2 * np.ptp(tint) * channels.max(axis=0)
    return np.asarray(
        np.minimum(np.ptp(channels, axis=0), np.ptp(channels * tint[:, None], axis=0)) > least
    )


def _is_unlike(channels: Floats, wall: Floats, is_black: bool) -> Flags:
    """Which pixels differ in hue from the walls. In a photograph even black walls have a hue."""
    if np.ptp(wall) < _COLORFUL / 4:
        return np.ones(channels.shape[1], bool)
    hues, usual = channels - channels.mean(axis=0), wall - wall.mean()
    is_other_hue = usual @ hues < 0.7 * np.linalg.norm(usual) * np.linalg.norm(hues, axis=0)
    return np.asarray(is_other_hue | is_black & (np.ptp(channels, axis=0) > 2.5 * _COLORFUL))


def _without_walls(colored: Flags, inks: Inks) -> Flags:
    """The coloured pixels, less any wall that blur has tinted. That is blacker than the mark."""
    labels, count = ndimage.label(near := dilate(colored, 1), EIGHT_CONNECTED)
    sizes = np.bincount(labels[colored], minlength=count + 1)
    means = np.bincount(labels[colored], inks.blackness[colored], count + 1) / np.maximum(sizes, 1)
    near[near] = inks.blackness[near] < (means + 0.14 * inks.usual)[labels[near]]
    return np.asarray(near & (colored | ~inks.bold))


def _whole_marks(colored: Flags, inks: Inks) -> Flags:
    """The coloured pixels, and the whole of each small component that is mostly coloured."""
    labels, count = ndimage.label(inks.medium, EIGHT_CONNECTED)
    sizes, shares = (
        np.bincount(labels[own], minlength=count + 1)
        for own in (inks.medium, inks.medium & colored)
    )
    return np.asarray(colored | ((2 * shares > sizes) & (sizes < 2 * inks.pitch**2))[labels])


def with_mean_colors(colored: Flags, channels: list[Ints], most: float) -> list[Ints]:
    """Give each component of up to `most` pixels its mean colour, so that no sheen splits it."""
    labels = ndimage.label(colored, EIGHT_CONNECTED)[0][colored]
    sizes, means = np.bincount(labels)[labels], [channel.copy() for channel in channels]
    for channel in means:
        own = channel[colored]
        channel[colored] = np.where(sizes <= most, np.bincount(labels, own)[labels] / sizes, own)
    return means


def patches(colored: Flags, channels: list[Ints], least: float) -> Iterator[Patch]:
    """The patches of one colour that have at least `least` pixels."""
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
        labels, _ = ndimage.label(own, EIGHT_CONNECTED)
        boxes = ndimage.find_objects(labels)
        for index in np.flatnonzero(np.bincount(labels[own])[1:] >= least).tolist():
            corner = [span.start for span in boxes[index]]
            yield Patch(np.argwhere(labels[boxes[index]] == index + 1) + corner, color)


def is_mark(patch: Patch, corridor: float) -> bool:
    """Whether the patch is compact, or is a bar about as long as a gap is wide."""
    if not 0.2 * corridor <= patch.extent <= 5 * corridor:
        return False
    return roundness(patch.points) > 0.4 or 0.7 * corridor < patch.extent < 1.6 * corridor


def chosen_pair(colors: list[str]) -> list[int]:
    """The indexes of the start and the finish among marks of these colours, or [] if unclear."""
    if colors.count("green") == colors.count("red") == 1:
        return [colors.index("green"), colors.index("red")]
    if len(colors) != 2:
        return []
    is_reversed = colors[1] == "green" or colors[0] == "red"
    if set(colors) == {"red", "blue"}:  # as maze bitmaps have long been marked
        is_reversed = colors[0] == "blue"
    return [1, 0] if is_reversed and colors[0] != colors[1] else [0, 1]
