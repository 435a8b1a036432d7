"""A line of text as placed glyphs, in ems from the start of its baseline, y downwards."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box, around
from mazeprint.errors import InputError
from mazeprint.frozen.silhouettes.fonts import Font, Outline, outline
from mazeprint.frozen.silhouettes.runs import NoFontError, shaped
from mazeprint.typeset.fonts import Style, fonts_of, school_features

_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_SELECTORS_AND_TONES = dict.fromkeys([0xFE0E, 0xFE0F, *range(0x1F3FB, 0x1F400)])
_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"


class Glyph(NamedTuple):
    font: Font
    id: int
    x: float
    y: float
    advance: float
    text: str  # the characters that it shows; empty if the glyph before it has them


@dataclass(frozen=True, eq=False)
class Line:
    text: str
    glyphs: tuple[Glyph, ...]  # from left to right
    width: float

    @cached_property
    def ink(self) -> Box:
        """How far its ink reaches. The top is negative, being above the baseline."""
        boxes = [
            box.moved(one.x, one.y) for one in self.glyphs if (box := _ink_box(one.font, one.id))
        ]
        return around(boxes or [Box(0, 0, 0, 0)])


@lru_cache(maxsize=512)
def shape(text: str, style: Style) -> Line:
    if _KANA.search(text):  # it is Japanese, whatever the page's language
        style = style._replace(lang="ja")
    try:
        found = shaped(text, fonts_of(style), style.lang, school_features if style.school else None)
    except NoFontError as error:
        raise InputError("font_needed", **error.cause.values) from None
    glyphs, pen = [], 0.0
    for font, id, advance, dx, dy, own_text in found:
        em = font.units
        # The set with the single-storey a also changes the 1, to one that is too like an l.
        if style.school and own_text == "1":
            id = font.shaper.get_nominal_glyph(ord("1"))
        glyphs.append(Glyph(font, id, pen + dx / em, -dy / em, advance / em, own_text))
        pen += advance / em
    return Line(text, tuple(glyphs), pen)


def outline_of(glyphs: Iterable[Glyph]) -> Outline:
    verbs, points = "", [np.empty((0, 2))]
    for glyph in glyphs:
        own = _in_ems(glyph.font, glyph.id)
        verbs += own.verbs
        points.append(np.add(own.points, (glyph.x, glyph.y)))
    return Outline(verbs, np.concatenate(points))


def _in_ems(font: Font, glyph: int) -> Outline:
    verbs, points = outline(font, glyph)
    return Outline(verbs, points / (font.units, -font.units))


@lru_cache(maxsize=4096)
def _ink_box(font: Font, glyph: int) -> Box | None:
    """None for a space."""
    points = _in_ems(font, glyph).points
    return Box(*points.min(axis=0).tolist(), *points.max(axis=0).tolist()) if len(points) else None


def plain_emoji(emoji: str) -> str:
    """One spelling for an emoji, without what its line art does not show."""
    return emoji.translate(_SELECTORS_AND_TONES)


def is_right_to_left(text: str) -> bool:
    """Whether its first letter is of a right-to-left script."""
    directions = (way for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL"))
    return next(directions, "L") != "L"


def filled_in(template: str, blank: re.Pattern[str], words: Callable[[re.Match[str]], str]) -> str:
    """Put the words into the template's blanks. The line keeps the template's direction."""
    own, line = blank.sub("", template), blank.sub(words, template)
    if any(map(str.isalpha, own)) and is_right_to_left(own) != is_right_to_left(line):
        return (_RIGHT_TO_LEFT_MARK if is_right_to_left(own) else _LEFT_TO_RIGHT_MARK) + line
    return line
