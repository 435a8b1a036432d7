"""The shape of a name, a digit or an emoji: bold letters, and drawings filled in."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from operator import truediv
from typing import Any, NamedTuple

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.characters import STAND_INS
from mazeprint.frozen.silhouettes import bitmaps
from mazeprint.frozen.silhouettes.fonts import CJK, EMOJI, OTHER_SCRIPTS, SANS, TRADITIONAL, Font
from mazeprint.frozen.silhouettes.glyphs import exact_curves, pixels, rounded_curves
from mazeprint.frozen.silhouettes.runs import NoFontError, Shaped, shaped

_EM = 300  # pixels
_TRACKING = 14  # pixels between letters, so that they stay apart
_LONGEST_LINE = 9  # characters; more words than fit go on further lines


class _Method(NamedTuple):
    fonts: tuple[Font, ...]  # in the order to try them, at the weights that place the glyphs
    curves: Callable[[Font, int], list[Ints]]
    ratio: Callable[[int, int], Any]  # a float or a Fraction
    stand_ins: Mapping[int, str]


def _fonts(emoji_weight: int, cjk_weight: int) -> tuple[Font, ...]:
    first = Font(SANS, 700), Font(EMOJI, emoji_weight), Font(CJK, cjk_weight, TRADITIONAL)
    return *first, *(Font(path, 700) for path in OTHER_SCRIPTS)


# Edition 2 places glyphs at weights that the fonts store, so that HarfBuzz interpolates nothing.
_METHODS = {
    1: _Method(_fonts(500, 700), rounded_curves, truediv, {}),
    2: _Method(_fonts(400, 900), exact_curves, Fraction, STAND_INS),
}


def bitmap(text: str, edition: int) -> Flags:
    lines = [_line(line, edition) for line in _lines(text)]
    if not lines or not all(line.any() for line in lines):
        raise InputError("shape_text_blank", "shape_text", text=text)
    width = max(line.shape[1] for line in lines)
    rows = []
    for line in lines:
        spare = width - line.shape[1]
        rows.append(np.pad(line, ((0, _EM // 8), (spare // 2, spare - spare // 2))))
    return bitmaps.tidied(np.vstack(rows), speck=_EM**2 // 500)


def glyphs_of(text: str, edition: int) -> list[Shaped]:
    method = _METHODS[edition]
    try:
        return shaped(text, method.fonts, "en", stand_ins=method.stand_ins)
    except NoFontError as error:
        raise InputError(error.cause, "shape_text") from None


def is_joined(glyphs: list[Shaped]) -> bool:
    """Whether they are of a script whose letters must touch, as Arabic and Devanagari do."""
    return any(glyph.font.has("\u0627") or glyph.font.has("\u0915") for glyph in glyphs)


def _lines(text: str) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and len(lines[-1]) + len(word) < _LONGEST_LINE:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return lines


def _line(text: str, edition: int) -> Flags:
    glyphs, method = glyphs_of(text, edition), _METHODS[edition]
    ems = sum(method.ratio(glyph.advance, glyph.font.units) for glyph in glyphs)
    canvas = np.zeros((3 * _EM, (int(ems) + 3) * _EM + _TRACKING * len(text)), bool)
    joined = is_joined(glyphs)
    pen, indent = 0, _EM  # in ems, and in pixels
    for glyph in glyphs:
        units = glyph.font.units
        if glyph.text and not joined:
            indent += _TRACKING
        ink, (left, top) = _glyph(glyph.font, method.curves(glyph.font, glyph.id))
        left += indent + round((pen + method.ratio(glyph.dx, units)) * units) * _EM // units
        top += 2 * _EM + -glyph.dy * _EM // units
        place = canvas[top : top + ink.shape[0], left : left + ink.shape[1]]
        place |= ink[: place.shape[0], : place.shape[1]]
        pen += method.ratio(glyph.advance, units)
    return bitmaps.cropped(canvas) if canvas.any() else canvas


def _glyph(font: Font, curves: list[Ints]) -> tuple[Flags, tuple[int, int]]:
    """A glyph's pixels, and the offset of their top left corner. An emoji is filled in."""
    if not curves:
        return np.zeros((0, 0), bool), (0, 0)
    ink, corner = pixels(curves, _EM, font.units)
    return bitmaps.solid(ink, _EM // 50) if font.path == EMOJI else ink, corner
