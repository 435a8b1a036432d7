"""A laid-out page. It is complete before any file exists, and every writer draws the same one."""

import cmath
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from mazeprint.boxes import Box, around, centred_box
from mazeprint.frozen.arrays import Floats
from mazeprint.typeset.shaping import Line, outline_of

BLACK, WHITE = "#000000", "#ffffff"
_PIECE = 60_000  # points


@dataclass(frozen=True, eq=False)
class Path:
    """One SVG verb to each point: M, L, Q, C, A or Z, or a space for a curve's further points.

    An A is a clockwise arc, with the next of `radii`, that stays within one quadrant.
    """

    verbs: str
    points: Floats
    radii: tuple[float, ...] = ()

    def placed(self, scale: float, x: float, y: float) -> Self:
        radii = tuple(radius * scale for radius in self.radii)
        points = self.points * float(scale)
        points += (x, y)
        return type(self)(self.verbs, points, radii)

    def pieces(self) -> Iterator[Self]:
        """Cut where the pen is lifted, so that a huge path is written with little memory."""
        start = first_arc = 0
        while start < len(self.verbs):
            stop = self.verbs.find("M", start + _PIECE)
            stop = len(self.verbs) if stop < 0 else stop
            verbs = self.verbs[start:stop]
            next_arc = first_arc + verbs.count("A")
            yield type(self)(verbs, self.points[start:stop], self.radii[first_arc:next_arc])
            start, first_arc = stop, next_arc

    @cached_property
    def bounds(self) -> Box:
        x, y = self.points.T
        return Box(float(x.min()), float(y.min()), float(x.max()), float(y.max()))


@dataclass(frozen=True, eq=False)
class Ink:
    """A path that is filled, stroked with round caps and joins, or both."""

    path: Path
    fill: str | None = None
    stroke: str | None = None
    width: float = 0
    flat_ends: bool = False  # in place of round caps
    dashes: tuple[float, ...] = ()  # the lengths that are drawn and skipped in turn

    @property
    def bounds(self) -> Box:
        if not self.flat_ends:
            return self.path.bounds.grown(self.width / 2)
        # With flat ends, the stroke reaches out from each step only at right angles to it.
        points = self.path.points
        steps = np.diff(points, axis=0)
        is_drawn = (np.array(list(self.path.verbs[1:])) != "M") & (abs(steps).sum(axis=1) > 1e-6)
        starts, stops, steps = points[:-1][is_drawn], points[1:][is_drawn], steps[is_drawn]
        aside = self.width / 2 * steps[:, ::-1] / np.hypot(*steps.T)[:, None]
        corners = np.vstack([starts - aside, starts + aside, stops - aside, stops + aside])
        return Box(*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())


@dataclass(frozen=True)
class Text:
    line: Line
    x: float  # the start of the baseline
    y: float
    size: float
    color: str = BLACK
    angle: float = 0  # degrees clockwise, about the start of the baseline

    @property
    def em(self) -> complex:
        """One em along the baseline."""
        return cmath.rect(self.size, math.radians(self.angle))

    @cached_property
    def bounds(self) -> Box:
        if self.angle and self.line.ink.width > 0:
            return self.outlined().bounds
        return self.line.ink.scaled(self.size).moved(self.x, self.y)

    def outlined(self) -> Ink:
        verbs, points = outline_of(self.line.glyphs)
        along, down = (self.em.real, self.em.imag), (-self.em.imag, self.em.real)
        turned = points[:, :1] * along + points[:, 1:] * down
        return Ink(Path(verbs, turned).placed(1, self.x, self.y), fill=self.color)


@dataclass(frozen=True)
class Picture:
    content: bytes
    media_type: str
    bounds: Box


@dataclass(frozen=True)
class Imported:
    """A page of a user's PDF, which stays as sharp as it is."""

    pdf: bytes
    index: int  # from 0
    bounds: Box


@dataclass(frozen=True)
class Motif:
    """A drawing that may be stamped many times, and that a file holds once."""

    name: str  # the same for motifs that look the same
    items: tuple[Ink | Text | Picture, ...]
    bounds: Box
    radius: float  # of the circle round its middle that holds it


@dataclass(frozen=True)
class Stamp:
    motif: Motif
    x: float  # of the motif's middle
    y: float
    scale: float
    mirrored: bool = False

    @property
    def matrix(self) -> tuple[float, ...]:
        """From the motif to the page, as SVG and PDF write it."""
        (x, y), across = self.motif.bounds.centre, -self.scale if self.mirrored else self.scale
        return across, 0, 0, self.scale, self.x - across * x, self.y - self.scale * y

    @property
    def bounds(self) -> Box:
        box = self.motif.bounds
        return centred_box(self.x, self.y, self.scale * box.width, self.scale * box.height)


@dataclass(frozen=True)
class Group:
    name: str
    items: "tuple[Item, ...]"
    shift: tuple[float, float] = (0, 0)
    clip: Path | None = None  # only what is inside it is painted; it shifts with the items

    @property
    def bounds(self) -> Box:
        box = around(item.bounds for item in self.items)
        return (box.intersection(self.clip.bounds) if self.clip else box).moved(*self.shift)


Item = Ink | Text | Picture | Imported | Stamp | Group


@dataclass(frozen=True)
class Page:
    """Its items are painted in order, each over those before it."""

    width: float
    height: float
    items: tuple[Item, ...] = ()


class Bookmark(NamedTuple):
    depth: int  # from 0
    label: str
    page: int  # from 1


def leaves(items: Iterable[Item]) -> Iterator[Ink | Text | Picture | Imported | Stamp]:
    """Everything that is not a group."""
    for item in items:
        if isinstance(item, Group):
            yield from leaves(item.items)
        else:
            yield item
