"""The marks of entrance and exit: an arrow, a word and an icon, clear of walls and each other."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

from mazeprint.boxes import Box, around
from mazeprint.frozen.openings import OUTWARD
from mazeprint.layout import paths
from mazeprint.layout.icons import Icon, Icons, Sign, centred, icon_sign, moved
from mazeprint.layout.items import BLACK, Ink, Item, Text
from mazeprint.layout.look import FINEST_LINE, LABEL, MIDDLE, Look
from mazeprint.layout.maze.figure import Gap, Spot
from mazeprint.layout.paths import Point

# In millimetres on A4.
_STANDOFF = 3.0  # from the wall to the arrow; the route's end shows in between
_ARROW, _LARGE_ARROW = 7.0, 12.0
_ARROW_STROKE = 0.6  # rounds the arrow's corners
_SPACING = 2.0
_SHORT = 0.63  # of the standoff, the arrow and the spacing, by an icon or on a small key
_STEEP = 0.9  # the sine of a way out that counts as up or down
_ARROW_OUTLINE = ((0, 0.1), (0.5, 0.1), (0.5, 0.32), (1, 0))  # one half, from tail to tip


def is_upright(side: str) -> bool:
    return side in ("left", "right")


@dataclass(frozen=True)
class Mark:
    look: Look
    word: str
    icon: Icon | None
    icon_extent: float
    is_entrance: bool
    is_in_open: bool = False  # by a smooth outline, whose icon stands too far off for a short arrow

    @property
    def _zoom(self) -> float:
        """For all but the icon and the word."""
        is_short = self.look.is_small_key or (self.icon and not self.is_in_open)
        return self.look.zoom * (_SHORT if is_short else 1)

    @property
    def standoff(self) -> float:
        return _STANDOFF * self._zoom

    @property
    def _arrow_length(self) -> float:
        return (_LARGE_ARROW if self.look.large_print else _ARROW) * self._zoom

    @property
    def stem(self) -> float:
        """From the wall to the icon."""
        return self.standoff + self._arrow_length + _SPACING * self._zoom

    @cached_property
    def _words(self) -> list[Text]:
        """The word, if there is one, not yet in its place."""
        return [self.look.text(self.word, LABEL, 0, 0)] if self.word else []

    def _icon(self, extent: float) -> Sign:
        return icon_sign(self.icon or "", extent, self.look)

    def ever_smaller(self) -> list["Mark"]:
        """This mark, and then smaller ones to try where the other mark is near."""
        small = replace(self, icon_extent=0.6 * self.icon_extent)
        return [self, small, replace(small, word="")] if self.icon else [self]

    def depth(self, side: str) -> float:
        """How much space the arrow and the word need beyond a straight wall."""
        arrow = self._arrow_length + _ARROW_STROKE * self.look.zoom + FINEST_LINE
        words = [w.bounds.width if is_upright(side) else w.bounds.height for w in self._words]
        return self.standoff + max([arrow, *words])

    def overhang(self, side: str) -> float:
        """How far the arrow may reach along the wall. To the left and right it can be slanted."""
        if is_upright(side):
            return 0.5 * self.standoff + 0.85 * self._arrow_length
        return 0.4 * self._arrow_length

    def reach(self, gap: Gap, is_smooth: bool) -> Box:
        """All that the mark may cover, from its gap."""
        gap = gap._replace(at=(0, 0))
        if is_smooth:
            return around(item.bounds for item in self.in_open_paper(gap, math.inf))
        x, y = (self.depth(gap.side) * way for way in OUTWARD[gap.side])
        in_line = [self._arrow(gap, math.inf), *self._icon_in_line(gap, OUTWARD[gap.side])]
        return around([Box(x, y, x, y), *(item.bounds for item in in_line)])

    def arrangements(self, gap: Gap, maze: Box, crowding: float) -> list[list[Item]]:
        """Two ways to mark a gap in a straight wall: the word after the arrow, or before it.

        `crowding` is the distance to the other opening.
        """
        in_line = [self._arrow(gap, crowding), *self._icon_in_line(gap, OUTWARD[gap.side])]
        return [[*in_line, *self._word_beside(in_line, gap.side, maze, way)] for way in (1, -1)]

    def in_open_paper(self, gap: Gap, crowding: float) -> list[Item]:
        """Mark a gap in a smooth outline, where only the paper within 45 degrees is clear."""
        mark, outward = replace(self, is_in_open=True), complex(*gap.outward)
        facings = [outward * cmath.rect(1, way * math.pi / 4) for way in (1, -1)]
        choices = (mark._led_out(signs, gap, facings) for signs in self._captioned(gap.outward))
        arrow = mark._arrow(gap, crowding)
        return min(([arrow, *signs] for signs in choices), key=_height)

    def _captioned(self, outward: Point) -> Iterator[list[Sign]]:
        """The icon on the origin, with the word over or under it, or else beside its far end."""
        words: list[Sign] = [centred(word, 0, 0) for word in self._words]
        if not self.icon:
            yield words
            return
        icon = centred(self._icon(self.icon_extent * self.look.zoom), 0, 0)
        (_, _, x, y), spacing = icon.bounds, _SPACING * self._zoom
        away = -1 if outward[1] < -0.5 else 1
        yield [icon, *(moved(w, 0, away * (y + spacing + w.bounds.bottom)) for w in words)]
        if abs(outward[1]) > _STEEP:
            side = math.copysign(1, outward[0])
            beside = (
                moved(w, side * (x + spacing + w.bounds.right), away * (y - w.bounds.bottom))
                for w in words
            )
            yield [icon, *beside]

    def _icon_in_line(self, gap: Gap, facing: tuple[int, int]) -> list[Sign]:
        if not self.icon:
            return []
        icon = centred(self._icon(self.icon_extent * self.look.zoom), 0, 0)
        return self._led_out([icon], gap, [complex(*facing)])

    def _led_out(self, signs: list[Sign], gap: Gap, clear_of: list[complex]) -> list[Sign]:
        """Move signs that are centred on the origin out from the gap, to beyond the arrow.

        They go further if they must, to keep in front of some lines through the gap. Each of
        `clear_of` is the direction that such a line faces.
        """
        outward, zoom = complex(*gap.outward), self._zoom
        corners = [
            complex(x, y) for sign in signs for x, y in product(sign.bounds[::2], sign.bounds[1::2])
        ]

        def distance(facing: complex, clearance: float) -> float:
            nearest = min(((corner / facing).real for corner in corners), default=0)
            return (clearance - nearest) / max((outward / facing).real, 0.3)

        # Diagonally, the corner of a box says little of where the ink is.
        closer = 0 if min(abs(outward.real), abs(outward.imag)) < 0.3 else _SPACING / 1.5
        beyond_arrow = distance(outward, self.stem - closer * zoom)
        at = complex(*gap.at) + outward * max(
            [beyond_arrow, *(distance(facing, _SPACING * zoom) for facing in clear_of)]
        )
        return [moved(sign, at.real, at.imag) for sign in signs]

    def _arrow(self, gap: Gap, crowding: float) -> Ink:
        length = self._arrow_length
        slim = min(1, crowding / length)
        outward = complex(*gap.outward)
        near = complex(*gap.at) + outward * self.standoff
        tail, heading = (near + outward * length, -outward) if self.is_entrance else (near, outward)
        half = [complex(along, across * slim) for along, across in _ARROW_OUTLINE]
        mirrored = [corner.conjugate() for corner in reversed(half[:-1])]
        corners = [tail + heading * length * corner for corner in half + mirrored]
        outline = paths.polygon([(corner.real, corner.imag) for corner in corners])
        return Ink(outline, BLACK, BLACK, max(FINEST_LINE, _ARROW_STROKE * self.look.zoom))

    def _word_beside(self, in_line: Sequence[Item], side: str, maze: Box, way: int) -> list[Text]:
        """Put the word beside the arrow: right or below if `way` is 1, else left or above."""
        if not self._words:
            return []
        (word,), arrow, spacing = self._words, in_line[0].bounds, _SPACING * self.look.zoom
        out, along = (0, 1) if is_upright(side) else (1, 0)  # the axes, as indexes of a point
        outward = OUTWARD[side][out]
        wall = _furthest(maze, out, outward)
        extent, centre = (word.bounds.width, word.bounds.height), [0.0, 0.0]
        beside_arrow = outward * (arrow.centre[out] - wall)
        centre[out] = wall + outward * max(beside_arrow, self.standoff * 0.8 + extent[out] / 2)
        for passed in (item.bounds for item in in_line):  # the icon too, if it is in the way
            if passed == arrow or passed.grown(spacing / 4).overlaps(word.bounds):
                centre[along] = _furthest(passed, along, way) + way * (spacing + extent[along] / 2)
                word = centred(word, centre[0], centre[1])
        return [word]

    def inside(self, spot: Spot) -> list[Item]:
        """Mark an end inside the maze with its icon, or a star or dot and the word if it fits."""
        x, y = spot.at
        if self.icon:
            icon = self._icon(min(self.icon_extent * self.look.zoom * 1.2, spot.radius * 1.2))
            if math.hypot(icon.bounds.width, icon.bounds.height) < 1.8 * spot.radius:
                return [centred(icon, x, y)]
        words: list[Item] = []
        radius = min(0.55 * spot.radius, 6 * self.look.zoom)
        word = self.look.text(self.word, LABEL, x, y, MIDDLE)
        size = min(word.size, word.size * 1.2 * spot.radius / max(word.bounds.width, 0.01))
        if self.word and size >= self.look.smallest:
            radius = min(radius, 0.36 * spot.radius)
            words = [centred(replace(word, size=size), x, y + 0.4 * radius + 0.55 * size)]
            y -= 0.6 * radius + 0.1 * size
        symbol = paths.circle(x, y, 0.7 * radius) if self.is_entrance else paths.star(x, y, radius)
        return [Ink(symbol, BLACK), *words]


def _height(items: Sequence[Item]) -> float:
    return around(item.bounds for item in items).height


def _furthest(box: Box, axis: int, way: int) -> float:
    """The box's greatest x or y if `way` is positive, and else its least."""
    least, greatest = box[axis::2]
    return greatest if way > 0 else least


class Marks(NamedTuple):
    entrance: Mark
    exit: Mark


def marks_of(look: Look, icons: Icons, worded: bool = True) -> Marks:
    return Marks(
        Mark(look, look.words.start if worded else "", icons.start, icons.extent, True),
        Mark(look, look.words.finish if worded else "", icons.finish, icons.extent, False),
    )


def settle(choices: list[list[list[Item]]], within: Box) -> list[list[Item]]:
    """One arrangement for each mark, such that all is inside the box and nothing touches.

    Each mark's choices come best first. Where none will do, as between two openings in a tiny
    space, the arrows stand alone.
    """
    ranked = product(*map(enumerate, choices))
    for pair in sorted(ranked, key=lambda pair: max(rank for rank, _ in pair)):
        chosen = [items for _, items in pair]
        one, other = ([item.bounds for item in items] for items in chosen)
        touch = any(a.grown(0.5).overlaps(b) for a, b in product(one, other))
        if all(map(within.holds, one + other)) and not touch:
            return chosen
    return [arrangements[0][:1] for arrangements in choices]
