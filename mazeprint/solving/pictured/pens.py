"""The colours in a picture that are not those of its walls."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.solving.pictured.inks import Inks
from mazeprint.solving.pictured.pixels import EIGHT_WAYS, grown

_COLORFUL = 36  # of 255, between the channels
_COLOR_GRAIN = 14  # the same, before a dim picture is brightened


class Pens(NamedTuple):
    colored: Flags  # with the soft edges
    are_walls_black: bool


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
