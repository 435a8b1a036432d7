"""An emoji or a user's picture, at any size and place."""

from dataclasses import replace
from typing import NamedTuple, TypeVar

from mazeprint.layout import paths
from mazeprint.layout.items import Box, Ink, Picture, Text
from mazeprint.layout.look import SMALLEST_TEXT, Look
from mazeprint.typeset.fonts import Style
from mazeprint.typeset.shaping import shape

_TINT = 0.22


class Artwork(NamedTuple):
    """A user's picture, in place of an emoji."""

    content: bytes
    media_type: str
    columns: int  # of pixels
    rows: int

    @property
    def aspect(self) -> float:
        return self.columns / self.rows

    def within(self, box: Box) -> Picture:
        return Picture(self.content, self.media_type, box.fitted(self.aspect))


Icon = str | Artwork
Sign = Text | Picture  # an icon or a word, with a size and a place
_Sign = TypeVar("_Sign", bound=Sign)


class Icons(NamedTuple):
    start: Icon | None = None
    finish: Icon | None = None
    extent: float = 20.0  # in millimetres on A4

    def smaller(self) -> "Icons":
        """The same icons, for a small maze or for one whose labels need the space."""
        return self._replace(extent=12.0)


def icon_sign(icon: Icon, extent: float, look: Look) -> Sign:
    """The icon at the origin, `extent` long on its longer side."""
    if isinstance(icon, Artwork):
        return icon.within(Box(0, 0, extent, extent))
    line = shape(icon, Style(400, look.lang, look.font, emoji_first=True))
    ink = Box(*line.ink)
    size = max(SMALLEST_TEXT, extent / max(ink.width, ink.height, 0.5))
    return Text(line, 0, 0, size, look.colored)


def backing(icon: Sign, color: str) -> list[Ink]:
    """An emoji's whole shape in one colour, to go under its lines. A picture has none."""
    if not (isinstance(icon, Text) and icon.bounds.width):
        return []
    return [Ink(paths.outer_contours(icon.outlined().path), color)]


def colouring(icon: Sign, look: Look) -> list[Ink]:
    """The tint under an emoji, if the page has an accent colour."""
    return backing(icon, look.tint(_TINT)) if look.accent else []


def moved(sign: _Sign, x: float, y: float) -> _Sign:
    if isinstance(sign, Picture):
        return replace(sign, bounds=sign.bounds.moved(x, y))
    return replace(sign, x=sign.x + x, y=sign.y + y)


def centred(sign: _Sign, x: float, y: float) -> _Sign:
    now_x, now_y = sign.bounds.centre
    return moved(sign, x - now_x, y - now_y)
