"""Rectangles on a page, whose y runs downwards."""

from collections.abc import Iterable
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def moved(self, x: float, y: float) -> "Box":
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def scaled(self, factor: float) -> "Box":
        """Scale it about the origin."""
        return Box(*(factor * coordinate for coordinate in self))

    def grown(self, by: float) -> "Box":
        return self.inset(-by, -by, -by, -by)

    def band(self, start: float, stop: float) -> "Box":
        """The strip between two shares of its height, counted from the top."""
        return self.inset(top=start * self.height, bottom=(1 - stop) * self.height)

    def narrowed(self, share: float) -> "Box":
        """Keep that share of its width, in the middle."""
        side = (1 - share) * self.width / 2
        return self.inset(left=side, right=side)

    def fitted(self, aspect: float) -> "Box":
        """The largest box of that aspect (width over height) that fits, in the middle."""
        width = min(self.width, self.height * aspect)
        return centred_box(*self.centre, width, width / aspect)

    def intersection(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, other: "Box") -> bool:
        spare = (
            other.left - self.left,
            other.top - self.top,
            self.right - other.right,
            self.bottom - other.bottom,
        )
        return min(spare) > -1e-6


def centred_box(x: float, y: float, width: float, height: float) -> Box:
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))
