"""A line of text as placed glyphs: fonts chosen, directions resolved, letters joined."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
import uharfbuzz as hb

from mazeprint.errors import InputError
from mazeprint.typeset.fonts import Font, Outline, Style, ink_box, outline

_JOINER = "\u200d"
_ASKS_FOR_EMOJI = {"\ufe0f", "\u20e3"}


class Glyph(NamedTuple):
    font: Font
    id: int
    x: float  # in ems from the start of the baseline, y downwards
    y: float
    text: str  # what it stands for; empty if an earlier glyph already does


@dataclass(frozen=True, eq=False)
class Line:
    text: str
    glyphs: tuple[Glyph, ...]  # from left to right
    width: float

    def outline(self) -> Outline:
        """In ems, y downwards."""
        verbs, points = "", [np.empty((0, 2))]
        for font, glyph, x, y, _ in self.glyphs:
            own = outline(font, glyph)
            verbs += own.verbs
            points.append(own.points / (font.units, -font.units) + (x, y))
        return Outline(verbs, np.concatenate(points))

    @cached_property
    def ink(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom, in ems."""
        boxes = [
            (x + box[0], y + box[1], x + box[2], y + box[3])
            for font, glyph, x, y, _ in self.glyphs
            if (box := ink_box(font, glyph))
        ]
        lefts, tops, rights, bottoms = zip(*boxes or [(0, 0, 0, 0)], strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)


@lru_cache(maxsize=512)
def shape(text: str, style: Style) -> Line:
    parts = clusters(text)
    kinds = zip(_levels(text, parts), (_font_for(part, style) for part in parts), strict=True)
    runs = [
        (level, font, "".join(part for _, part in group))
        for (level, font), group in groupby(zip(kinds, parts, strict=True), lambda pair: pair[0])
    ]
    glyphs: list[Glyph] = []
    x = 0.0
    for level, font, run in _left_to_right(runs):
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, run)))
        buffer.direction, buffer.language = "rtl" if level % 2 else "ltr", style.lang
        buffer.guess_segment_properties()
        hb.shape(font.shaper, buffer)
        infos = buffer.glyph_infos
        starts = sorted({info.cluster for info in infos})
        texts = {a: run[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)}
        for info, place in zip(infos, buffer.glyph_positions, strict=True):
            left, down = x + place.x_offset / font.units, -place.y_offset / font.units
            glyphs.append(Glyph(font, info.codepoint, left, down, texts.pop(info.cluster, "")))
            x += place.x_advance / font.units
    return Line(text, tuple(glyphs), x)


def clusters(text: str) -> list[str]:
    """What a reader takes for single characters: a letter with its accents, a composed emoji."""
    if text.isascii():
        return list(text)
    parts: list[str] = []
    for character in text:
        last = parts[-1] if parts else ""
        if last and (
            unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
            or "\U0001f3fb" <= character <= "\U0001f3ff"  # a skin tone
            or last.endswith(_JOINER)
            or (len(last) == 1 and _is_flag_letter(last) and _is_flag_letter(character))
        ):
            parts[-1] += character
        else:
            parts.append(character)
    return parts


def _is_flag_letter(character: str) -> bool:
    return "\U0001f1e6" <= character <= "\U0001f1ff"


@lru_cache(maxsize=4096)
def _font_for(cluster: str, style: Style) -> Font:
    inked = [
        character
        for character in cluster
        if unicodedata.category(character) not in ("Cf", "Zs")
        and not "\ufe00" <= character <= "\ufe0f"
    ]
    if _ASKS_FOR_EMOJI & set(cluster) and all(map(style.emoji_font().has, inked)):
        return style.emoji_font()
    for font in style.fonts():
        if all(map(font.has, inked)) and (inked or font is not style.emoji_font()):
            return font
    codes = " ".join(f"U+{ord(character):04X}" for character in inked)
    raise InputError(f"no font has {cluster!r} ({codes}); give one that does with --font")


def _levels(text: str, parts: list[str]) -> list[int]:
    """The Unicode embedding level of each cluster: odd ones run from right to left."""
    if not any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in text):
        return [0] * len(parts)
    from fpdf.bidi import BidiParagraph

    paragraph = BidiParagraph("".join(part[0] for part in parts))
    found = {c.character_index: c.embedding_level for c in paragraph.get_characters()}
    return [found.get(index, paragraph.base_embedding_level) for index in range(len(parts))]


def _left_to_right(runs: list[tuple[int, Font, str]]) -> list[tuple[int, Font, str]]:
    for level in range(max((run[0] for run in runs), default=0), 0, -1):
        stretches = [(deep, list(group)) for deep, group in groupby(runs, lambda r: r[0] >= level)]  # noqa: B023
        runs = [run for deep, group in stretches for run in (group[::-1] if deep else group)]
    return runs
