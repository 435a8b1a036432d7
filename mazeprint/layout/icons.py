"""An emoji or a user's picture, at any size and place."""

import math
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple, TypeVar

import numpy as np

from mazeprint.boxes import Box
from mazeprint.frozen.characters import clusters
from mazeprint.frozen.silhouettes.fonts import EMOJI
from mazeprint.layout.colors import mixed
from mazeprint.layout.items import BLACK, WHITE, Ink, Motif, Picture, Stamp, Text
from mazeprint.layout.look import SMALLEST_TEXT, Look
from mazeprint.typeset.fonts import Style
from mazeprint.typeset.shaping import Line, plain_emoji, shape

_TINT, _MASS_TINT = 0.25, 0.6  # of the accent, for an emoji that has no colours of its own
BOLD = 500  # the heaviest weight at which the drawings do not clog
_SCENE_TINT = "#f0a030"  # in place of the accent. It suits a face, as green would not


class Artwork(NamedTuple):
    """A user's picture, in place of an emoji."""

    content: bytes
    media_type: str
    columns: int  # of pixels
    rows: int
    for_cover: "Artwork | None" = None  # a paperback's hero or goal, large and in its colours

    @property
    def aspect(self) -> float:
        return self.columns / self.rows

    def within(self, box: Box) -> Picture:
        return Picture(self.content, self.media_type, box.fitted(self.aspect))


Icon = str | Artwork
Sign = Text | Picture | Stamp  # an icon or a word, with a size and a place
_Sign = TypeVar("_Sign", bound=Sign)


class Icons(NamedTuple):
    start: Icon | None = None
    finish: Icon | None = None
    extent: float = 20.0  # in millimetres on A4
    scenery: tuple[Icon, ...] = ()  # in place of a scene's own
    items: tuple[str, ...] = ()  # the emoji that a kind of puzzle puts in its maze

    def smaller(self) -> "Icons":
        """The same icons, for a small maze or for one whose labels need the space."""
        return self._replace(extent=12.0)


class Paint(NamedTuple):
    """How emoji are coloured in."""

    tint: str | None  # for those that have no colours of their own; None leaves them all white
    paleness: float = 0  # the share of white in every colour, that of the lines too
    weight: int = 300  # of the lines; a small picture needs more

    def of(self, color: str | None, is_mass: bool) -> str:
        """What a region of that colour is filled with. Black stays, for the eyes."""
        if not color or not (self.tint or color == BLACK):
            color = mixed(WHITE, self.tint or WHITE, _MASS_TINT if is_mass else _TINT)
        return mixed(color, WHITE, self.paleness)


def scene_paint(look: Look) -> Paint:
    return Paint(None if look.mono else _SCENE_TINT)


def plain(icon: Icon | None) -> Icon | None:
    """In the one form in which icons are compared."""
    return plain_emoji(icon) if isinstance(icon, str) else icon


def icon_sign(icon: Icon, extent: float, look: Look) -> Sign:
    """The icon, `extent` long on its longer side and not yet in its place."""
    if isinstance(icon, Artwork):
        return icon.within(Box(0, 0, extent, extent))
    line = shape(icon, Style(400, look.lang, look.font, emoji_first=True))
    if is_all_emoji(line):
        motif = motif_of(icon, Paint(look.accent), look)
        return Stamp(motif, 0, 0, extent / max(motif.bounds.width, motif.bounds.height))
    ink = line.ink
    size = max(SMALLEST_TEXT, extent / max(ink.width, ink.height, 0.5))
    return Text(line, 0, 0, size, look.colored)


def is_all_emoji(line: Line) -> bool:
    return line.ink.width > 0 and all(glyph.font.path == EMOJI for glyph in line.glyphs)


def stamp_in(at: tuple[float, float], radius: float, icon: Icon, paint: Paint, look: Look) -> Stamp:
    """The icon, as large as that circle allows."""
    motif = motif_of(icon, paint, look)
    return Stamp(motif, *at, radius / motif.radius)


def motif_of(icon: Icon, paint: Paint, look: Look) -> Motif:
    if isinstance(icon, Artwork):
        picture = icon.within(Box(0, 0, 100, 100))
        box, name = picture.bounds, blake2b(icon.content).hexdigest()
        return Motif(name, (picture,), box, math.hypot(box.width, box.height) / 2)
    return _lettered(icon, paint, Style(paint.weight, look.lang, look.font, emoji_first=True))


@lru_cache(maxsize=256)
def _lettered(text: str, paint: Paint, style: Style) -> Motif:
    from mazeprint.layout import emoji  # late, for Shapely

    line = shape(text, style)
    em, x, y = emoji.placement(line)
    ink = emoji.line_color(text) if paint.tint else BLACK
    lines = Text(line, x, y, em, mixed(ink, WHITE, paint.paleness))
    under, over = list[Ink](), list[Ink]()
    for one, glyph in zip(clusters(text), line.glyphs, strict=False) if is_all_emoji(line) else ():
        own_em, own_x, own_y = emoji.placement(shape(one, emoji.STYLE))
        scale = em / own_em
        shift = x + em * glyph.x - scale * own_x, y - scale * own_y
        for path, is_mass, color in emoji.fills_of(one):
            fill = Ink(path.placed(scale, *shift), paint.of(color, is_mass))
            (over if is_mass else under).append(fill)
    spokes = lines.outlined().path.points - lines.bounds.centre
    radius = float(np.hypot(*spokes.T).max(initial=1))
    name = repr((text, paint.weight, lines.color, [fill.fill for fill in under + over]))
    return Motif(name, (*under, lines, *over), lines.bounds, radius)


def moved(sign: _Sign, x: float, y: float) -> _Sign:
    if isinstance(sign, Picture):
        return replace(sign, bounds=sign.bounds.moved(x, y))
    return replace(sign, x=sign.x + x, y=sign.y + y)


def centred(sign: _Sign, x: float, y: float) -> _Sign:
    now_x, now_y = sign.bounds.centre
    return moved(sign, x - now_x, y - now_y)
