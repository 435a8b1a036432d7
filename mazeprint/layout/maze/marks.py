"""The marks of entrance and exit: an arrow, a word and an icon, clear of walls and each other."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

from mazeprint.frozen.openings import OUTWARD
from mazeprint.layout import paths
from mazeprint.layout.items import BLACK, Box, Ink, Item, Text, around
from mazeprint.layout.look import FINEST_LINE, LABEL, MIDDLE, SMALLEST_TEXT, Look
from mazeprint.layout.maze.figure import Gap, Spot
from mazeprint.typeset.fonts import Style
from mazeprint.typeset.shaping import shape

# In millimetres on A4.
_STANDOFF = 3.0  # from the wall to the arrow; the route's end shows in between
_ARROW = 7.0
_SPACING = 2.0
_ARROW_OUTLINE = ((0, 0.1), (0.5, 0.1), (0.5, 0.32), (1, 0))  # one half, from tail to tip


@dataclass(frozen=True)
class Mark:
    look: Look
    word: str
    icon: str | None
    icon_extent: float
    is_entrance: bool

    @property
    def standoff(self) -> float:
        return _STANDOFF * self.look.zoom

    @cached_property
    def _labels(self) -> list[Text]:
        """The word and the icon, wherever they happen to be."""
        word = [self.look.text(self.word, LABEL, 0, 0)] if self.word else []
        return word + ([self._icon(self.icon_extent * self.look.zoom)] if self.icon else [])

    def _icon(self, extent: float) -> Text:
        line = shape(self.icon or "", Style(400, self.look.lang, self.look.font, emoji_first=True))
        ink = Box(*line.ink)
        return Text(line, 0, 0, max(SMALLEST_TEXT, extent / max(ink.width, ink.height, 0.5)))

    def depth(self, side: str) -> float:
        """How much space the mark needs beyond the wall."""
        spans = [
            label.bounds.width if OUTWARD[side][0] else label.bounds.height
            for label in self._labels
        ]
        return self.standoff + max([(_ARROW + 0.6) * self.look.zoom + FINEST_LINE, *spans])

    def overhang(self, side: str) -> float:
        """How far the arrow may reach along the wall. To the left and right it can be slanted."""
        return (
            0.5 * _STANDOFF + 0.85 * _ARROW if OUTWARD[side][0] else 0.4 * _ARROW
        ) * self.look.zoom

    def arrangements(self, gap: Gap, maze: Box, crowding: float) -> list[list[Item]]:
        """The ways to line the labels up beside the arrow, the best first.

        `crowding` is the distance to the other opening.
        """
        arrow = self._arrow(gap, crowding)
        # Before or after the arrow, along the wall: the word, then the icon.
        choices = product((1, -1), (-1, 1)) if self.icon and self.word else [(1,), (-1,)]
        bounds = arrow.bounds
        return [[arrow, *self._lined_up(gap.side, bounds, maze, way)] for way in choices]

    def _arrow(self, gap: Gap, crowding: float) -> Ink:
        length = _ARROW * self.look.zoom
        slim = min(1, crowding / length)
        outward = complex(*gap.outward)
        near = complex(*gap.at) + outward * self.standoff
        tail, heading = (near + outward * length, -outward) if self.is_entrance else (near, outward)
        half = [complex(along, across * slim) for along, across in _ARROW_OUTLINE]
        corners = [
            tail + heading * length * z for z in half + [z.conjugate() for z in half[-2::-1]]
        ]
        return Ink(paths.polygon([(z.real, z.imag) for z in corners]), BLACK, BLACK, self._edge)

    @property
    def _edge(self) -> float:
        return max(FINEST_LINE, 0.6 * self.look.zoom)  # rounds the corners of a filled mark

    def _lined_up(self, side: str, arrow: Box, maze: Box, ways: tuple[int, ...]) -> list[Text]:
        out = 0 if OUTWARD[side][0] else 1  # the axis that points away from the wall
        along, sign = 1 - out, sum(OUTWARD[side])
        wall = maze[out + 2] if sign > 0 else maze[out]
        reached = {-1: arrow[along], 1: arrow[along + 2]}
        placed = []
        for label, way in zip(self._labels, ways, strict=False):
            extent = (label.bounds.width, label.bounds.height)
            centre = [0.0, 0.0]
            centre[along] = reached[way] + way * (_SPACING * self.look.zoom + extent[along] / 2)
            reached[way] = centre[along] + way * extent[along] / 2
            beside_arrow = sign * (arrow.centre[out] - wall)
            centre[out] = wall + sign * max(beside_arrow, self.standoff * 0.8 + extent[out] / 2)
            placed.append(_centred(label, centre[0], centre[1]))
        return placed

    def inside(self, spot: Spot) -> list[Item]:
        """For an end within the maze: the icon, or else a star or dot, with the word if it fits."""
        x, y = spot.at
        if self.icon:
            icon = self._icon(min(self.icon_extent * self.look.zoom * 1.2, spot.radius * 1.2))
            if math.hypot(icon.bounds.width, icon.bounds.height) < 1.8 * spot.radius:
                return [_centred(icon, x, y)]
        words: list[Item] = []
        radius = min(0.55 * spot.radius, 6 * self.look.zoom)
        word = self.look.text(self.word, LABEL, x, y, MIDDLE)
        size = min(word.size, word.size * 1.2 * spot.radius / max(word.bounds.width, 0.01))
        if self.word and size >= SMALLEST_TEXT:
            radius = min(radius, 0.36 * spot.radius)
            words = [_centred(replace(word, size=size), x, y + 0.4 * radius + 0.55 * size)]
            y -= 0.6 * radius + 0.1 * size
        symbol = paths.circle(x, y, 0.7 * radius) if self.is_entrance else paths.star(x, y, radius)
        return [Ink(symbol, BLACK), *words]


class Icons(NamedTuple):
    start: str | None = None
    finish: str | None = None
    extent: float = 20.0  # in millimetres on A4


class Marks(NamedTuple):
    entrance: Mark
    exit: Mark


def marks_of(look: Look, icons: Icons, worded: bool = True) -> Marks:
    return Marks(
        Mark(look, look.words.start if worded else "", icons.start, icons.extent, True),
        Mark(look, look.words.finish if worded else "", icons.finish, icons.extent, False),
    )


def _centred(text: Text, x: float, y: float) -> Text:
    now_x, now_y = text.bounds.centre
    return replace(text, x=text.x + x - now_x, y=text.y + y - now_y)


def settle(choices: list[list[list[Item]]], within: Box) -> list[list[Item]]:
    """One arrangement for each mark, such that all is inside the box and nothing touches.

    Where none is, as between two openings in a tiny space, the arrows stand alone.
    """
    for chosen in product(*choices):
        boxes = [around(item.bounds for item in items) for items in chosen]
        if all(map(within.holds, boxes)) and not boxes[0].grown(0.5).overlaps(boxes[1]):
            return list(chosen)
    return [arrangements[0][:1] for arrangements in choices]
