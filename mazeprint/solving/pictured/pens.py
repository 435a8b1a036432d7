"""Finds the colours that are not the walls' own, and tells a line of pen from a coloured wall."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.imaging import EIGHT_CONNECTED, dilate
from mazeprint.solving.pictured.inks import HALO, Inks
from mazeprint.solving.pictured.marks import SHORTEST_LINE, Patch, patches
from mazeprint.solving.positions import USUAL_COLORS

_COLORFUL = 36  # the least difference between a colour's channels, of 255
_COLOR_NOISE = 14  # the same, before a dim picture is brightened
_VIVID, _MORE_VIVID = 90, 4  # no black wall has more, nor so many times its usual
_OFF_BLACK = 0.25  # black walls differ from channel to channel by less of their darkness
_TINT_SPREAD = 0.2  # how much of the paper's tint JPEG spreads into the ink
_SAME_HUE = 0.7  # a cosine
_GROUND = 0.1  # of a picture; with more in colour, its long patches are ground and no lines
_FEWEST = 4  # pixels; a smaller patch is noise
_BLACKER = 0.14  # of the usual ink; a wall that blur has tinted is this much blacker than a mark
_FRINGE = 0.4  # and blacker than the edge that JPEG gives a mark
_ALL = 0.95  # of the walls within an outline; an arrow or a word may meet it from outside
_WIDEST_PEN = 0.4  # corridor widths; a road is wider


@dataclass(frozen=True, eq=False)
class Pens:
    inks: Inks
    colored: Flags  # with the soft edges
    are_walls_black: bool
    patches: list[Patch]
    marks: Flags  # the compact patches that are no bits of a line

    @cached_property
    def lines(self) -> Flags:
        return self.colored & self.inks.medium & ~self.marks

    @cached_property
    def long_lines(self) -> Flags:
        """With their blur, which joins the bits that JPEG leaves."""
        lines = dilate(self.lines, HALO)
        return imaging.longer_components(lines, SHORTEST_LINE * self.inks.corridor)

    @cached_property
    def _other_ink(self) -> Flags:
        return self.inks.medium & ~self.inks.table & ~self.long_lines

    @cached_property
    def has_outline(self) -> bool:
        """Whether coloured lines go round the walls that they meet, as no line of pen does."""
        if not self.lines.any():
            return False
        walls = imaging.longer_components(self._other_ink, self.inks.pitch)
        if not (outline := imaging.touching(self.long_lines, walls, 1)).any():
            return False
        within = imaging.filled(imaging.convex_hull(outline), walls.shape)
        return bool(within[imaging.touching(walls, outline, 1)].mean() > _ALL)

    @property
    def are_lines_fine(self) -> bool:
        """Whether the long lines are as fine as a pen's, and shorter in all than the walls."""
        is_fine = imaging.stroke(self.long_lines) - 2 * HALO < _WIDEST_PEN * self.inks.corridor
        return is_fine and imaging.perimeter(self.long_lines) < imaging.perimeter(self._other_ink)

    def possible_ends(self, pen: Flags, corridor: float) -> list[Patch]:
        """The largest first. Beside a long line of pen, only green and red marks count."""
        marks = [p for p in self.patches if pen[tuple(p.points[0])] and p.is_mark(corridor)]
        marks.sort(key=lambda mark: -len(mark.points))
        has_line = any(patch.is_line(corridor) for patch in self.patches)
        return [mark for mark in marks if not has_line or mark.color in USUAL_COLORS]


def pens_in(inks: Inks, is_inverted: bool) -> Pens:
    wall = _wall_color(inks)
    tinge = _own_tinge(wall, inks.normalized.tint)
    is_black = bool(tinge < _OFF_BLACK * wall.max())
    vivid = max(min(_VIVID, _MORE_VIVID * float(np.ptp(wall))), _MORE_VIVID * tinge)
    colored = in_color(inks)
    channels = np.array([darkness[colored] for darkness in inks.normalized.channels], np.float32)
    has_own_color = _is_no_tint(channels, inks.normalized.tint)
    is_vivid = is_black & (np.ptp(channels, axis=0) > vivid)
    colored[colored] = has_own_color & (_is_other_hue(channels, wall) | is_vivid)
    if not colored.any():
        return Pens(inks, colored, is_black, [], colored)
    colored = _whole_marks(_without_walls(colored, inks), inks)
    shown = [darkness if is_inverted else 255 - darkness for darkness in inks.normalized.channels]
    shown = _with_mean_colors(colored, shown, inks.corridor * inks.pitch)
    found = list(patches(colored, shown, max(_FEWEST, inks.pitch / 2)))
    return Pens(inks, colored, is_black, found, _marks_among(found, colored, inks.corridor))


def _marks_among(found: list[Patch], colored: Flags, corridor: float) -> Flags:
    """A long line breaks into bits of its own colour, and its soft edge may pass for another."""
    lines = [patch for patch in found if patch.is_line(corridor)]
    of_lines, edges = {line.color for line in lines}, _with_halo(lines, colored)
    edges &= colored.mean() < _GROUND
    marks = (patch for patch in found if patch.is_mark(corridor) and patch.color not in of_lines)
    return _with_halo((m for m in marks if edges[tuple(m.points.T)].mean() < 1 / 2), colored)


def _with_halo(chosen: Iterable[Patch], colored: Flags) -> Flags:
    pixels = np.zeros_like(colored)
    for patch in chosen:
        pixels[tuple(patch.points.T)] = True
    return dilate(pixels, HALO) & colored


def in_color(inks: Inks) -> Flags:
    least = np.maximum(_COLORFUL, _COLOR_NOISE * inks.normalized.gain)
    return np.asarray((inks.darkness - inks.blackness > least) & ~inks.table)


def _wall_color(inks: Inks) -> Floats:
    """The walls' darkness in each channel. It is sampled at edges, so that blots count little."""
    edge = inks.bold[:, 2:] & ~inks.medium[:, :-2] & ~inks.table[:, 2:]
    channels = [np.append(darkness[:, 2:][edge], 255) for darkness in inks.normalized.channels]
    return np.asarray(np.median(channels, axis=1))


def _own_tinge(wall: Floats, tint: Floats) -> float:
    """How far the walls' channels differ, beyond any share of the paper's tint that is in them."""
    return float(min(np.ptp(wall * tint**share) for share in np.linspace(0, 1, 11)))


def _is_no_tint(channels: Floats, tint: Floats) -> Flags:
    """Which pixels have a colour of their own, and not the paper's tint, which JPEG spreads."""
    least = _COLORFUL + _TINT_SPREAD * (np.ptp(tint) * channels.max(axis=0) - _COLORFUL)
    return np.asarray(
        np.minimum(np.ptp(channels, axis=0), np.ptp(channels * tint[:, None], axis=0)) > least
    )


def _is_other_hue(channels: Floats, wall: Floats) -> Flags:
    """Which pixels differ in hue from the walls. In a photograph even black walls have a hue."""
    hues, usual = channels - channels.mean(axis=0), wall - wall.mean()
    lengths = np.linalg.norm(usual) * np.linalg.norm(hues, axis=0)
    return np.asarray(usual @ hues < _SAME_HUE * lengths)


def _without_walls(colored: Flags, inks: Inks) -> Flags:
    """The coloured pixels, less any wall that blur has tinted."""
    labels, count = ndimage.label(near := dilate(colored, 1), EIGHT_CONNECTED)
    sizes = np.bincount(labels[colored], minlength=count + 1)
    means = np.bincount(labels[colored], inks.blackness[colored], count + 1) / np.maximum(sizes, 1)
    least = np.maximum(means + _BLACKER * inks.usual, _FRINGE * inks.usual)
    near[near] = inks.blackness[near] < least[labels[near]]
    return np.asarray(near & (colored | ~inks.bold))


def _whole_marks(colored: Flags, inks: Inks) -> Flags:
    """The coloured pixels, and the whole of each small component that is mostly coloured."""
    labels, count = ndimage.label(inks.medium, EIGHT_CONNECTED)
    sizes, shares = (
        np.bincount(labels[own], minlength=count + 1)
        for own in (inks.medium, inks.medium & colored)
    )
    return np.asarray(colored | ((2 * shares > sizes) & (sizes < 2 * inks.pitch**2))[labels])


def _with_mean_colors(colored: Flags, channels: list[Ints], most: float) -> list[Ints]:
    """Give each component of up to `most` pixels its mean colour, so that no sheen splits it."""
    labels = ndimage.label(colored, EIGHT_CONNECTED)[0][colored]
    sizes, means = np.bincount(labels)[labels], [channel.copy() for channel in channels]
    for channel in means:
        own = channel[colored]
        channel[colored] = np.where(sizes <= most, np.bincount(labels, own)[labels] / sizes, own)
    return means
