"""A line of text as glyphs: fonts chosen, directions resolved, letters joined."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as hb

from mazeprint.errors import InputError
from mazeprint.frozen.characters import STAND_INS, clusters
from mazeprint.frozen.silhouettes.fonts import EMOJI, Font

_ASKS_FOR_EMOJI = {"\ufe0f", "\u20e3"}

Features = Callable[[Font], dict[str, bool]]  # OpenType features; only a page's text uses any


class Shaped(NamedTuple):
    """A glyph and its position, in its font's units with y upwards."""

    font: Font
    id: int
    advance: int
    dx: int
    dy: int
    text: str  # the characters that it shows; empty if the glyph before it has them


class _Run(NamedTuple):
    level: int  # Unicode's embedding level: odd ones run from right to left
    font: Font
    text: str


class NoFontError(InputError):
    """No font has a character."""


def shaped(
    text: str,
    fonts: tuple[Font, ...],
    lang: str,
    features: Features | None = None,
    stand_ins: Mapping[int, str] = STAND_INS,
) -> list[Shaped]:
    """The text's glyphs from left to right, each from the first of the fonts that has it."""
    parts = clusters(text, stand_ins)
    levels = _embedding_levels([part.translate(stand_ins) for part in parts])
    kinds = zip(levels, (_font_for(part, fonts) for part in parts), strict=True)
    runs = [
        _Run(level, font, "".join(part for _, part in group))
        for (level, font), group in groupby(zip(kinds, parts, strict=True), lambda pair: pair[0])
    ]
    return [glyph for run in _left_to_right(runs) for glyph in _glyphs(run, lang, features)]


def _glyphs(run: _Run, lang: str, features: Features | None) -> Iterator[Shaped]:
    buffer = hb.Buffer()
    buffer.add_codepoints(list(map(ord, run.text)))
    buffer.direction, buffer.language = "rtl" if run.level % 2 else "ltr", lang
    buffer.guess_segment_properties()
    hb.shape(run.font.shaper, buffer, features(run.font) if features else None)
    infos = buffer.glyph_infos
    starts = sorted({info.cluster for info in infos})
    texts = {a: run.text[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)}
    for info, at in zip(infos, buffer.glyph_positions, strict=True):
        text = texts.pop(info.cluster, "")
        yield Shaped(run.font, info.codepoint, at.x_advance, at.x_offset, at.y_offset, text)


@lru_cache(maxsize=4096)
def _font_for(cluster: str, fonts: tuple[Font, ...]) -> Font:
    inked = [
        character
        for character in cluster
        if unicodedata.category(character) not in ("Cf", "Zs")
        and not "\ufe00" <= character <= "\ufe0f"
    ]
    emoji = [font for font in fonts if font.path == EMOJI]
    for font in emoji if _ASKS_FOR_EMOJI & set(cluster) else []:
        if all(map(font.has, inked)):
            return font
    for font in fonts:
        if all(map(font.has, inked)) and (inked or font not in emoji):
            return font
    codes = " ".join(f"U+{ord(character):04X}" for character in inked)
    raise NoFontError("font_lacks_character", character=cluster, code_points=codes)


def _embedding_levels(parts: list[str]) -> list[int]:
    text = "".join(parts)
    if not any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in text):
        return [0] * len(parts)
    # python-bidi would change some IDs of edition 1: see docs/maintainers/dependencies.md.
    from fpdf.bidi import BidiParagraph

    paragraph = BidiParagraph("".join(part[0] for part in parts))
    found = {c.character_index: c.embedding_level for c in paragraph.get_characters()}
    return [found.get(index, paragraph.base_embedding_level) for index in range(len(parts))]


def _left_to_right(runs: list[_Run]) -> list[_Run]:
    for level in range(max((run.level for run in runs), default=0), 0, -1):
        runs = _reversed_from(level, runs)
    return runs


def _reversed_from(level: int, runs: list[_Run]) -> list[_Run]:
    stretches = ((high, list(group)) for high, group in groupby(runs, lambda r: r.level >= level))
    return [run for high, group in stretches for run in (group[::-1] if high else group)]
