"""A name, a digit or an emoji as art: fat letters on bridges, and drawings with their details."""

import re
from math import isqrt
from typing import NamedTuple

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.characters import clusters
from mazeprint.frozen.silhouettes.fonts import CJK, EMOJI
from mazeprint.frozen.silhouettes.glyphs import exact_curves, light_curves, pixels
from mazeprint.frozen.silhouettes.runs import Shaped
from mazeprint.frozen.silhouettes.text import glyphs_of, is_joined
from mazeprint.frozen.smooth.art import Art, bridged, drawn, plain
from mazeprint.frozen.smooth.morphology import dilate, erode, fill_holes

_EDITION = 2  # the first with smooth outlines
_LONGEST_LINE = 8  # characters; a longer text is broken at spaces and after hyphens
# In thousandths of an em.
_STROKE = 17  # of the light emoji
_FATTER, _FATTER_CJK = 28, 8
_TRACKING, _LEADING = 50, 110
# Half a bridge's width, and the side of a square as large as the smallest part that is worth one.
_BRIDGES, _BRIDGES_CJK = (90, 290), (55, 200)  # a wider bridge would pass for a stroke


class _Placed(NamedTuple):
    art: Art
    left: int
    top: int


def art_of_text(text: str) -> Art:
    em = max(300, 760 // isqrt(max(1, len(clusters(text)))))
    lines = [_line(line, em) for line in lines_of(text)]
    if not lines or not all(lines):
        raise InputError("shape_text_blank", "shape_text", text=text)
    placed, top = [], 0
    for line in map(_together, lines):
        height, width = line.figure.shape
        placed.append(_Placed(line, -width // 2, top))
        top += height + em * _LEADING // 1000
    has_cjk = any(glyph.font.path == CJK for glyph in glyphs_of(text, _EDITION))
    half_width, least = (em * size // 1000 for size in (_BRIDGES_CJK if has_cjk else _BRIDGES))
    return bridged(_together(placed), half_width, least**2)


def lines_of(text: str) -> list[str]:
    lines: list[str] = []
    for word in re.findall(r"\s*(?:[^\s\-\u2010]+[\-\u2010]*|\S)", text):
        if lines and len(lines[-1] + word) <= _LONGEST_LINE:
            lines[-1] += word
        else:
            lines.append(word.lstrip())
    return lines


def _line(text: str, em: int) -> list[_Placed]:
    glyphs, placed, pen = glyphs_of(text, _EDITION), [], 0
    tracking = 0 if is_joined(glyphs) else em * _TRACKING // 1000
    for glyph in glyphs:
        units = glyph.font.units
        pen += tracking if glyph.text else 0
        if own := _glyph(glyph, em):
            left, top = pen + glyph.dx * em // units, -glyph.dy * em // units
            placed.append(_Placed(own.art, own.left + left, own.top + top))
        pen += glyph.advance * em // units
    return placed


def _glyph(glyph: Shaped, em: int) -> _Placed | None:
    font = glyph.font
    if not (curves := (light_curves if font.path == EMOJI else exact_curves)(font, glyph.id)):
        return None
    ink, (left, top) = pixels(curves, em, font.units)
    if not ink.any():
        return None
    if font.path == EMOJI:
        return _Placed(drawn(ink, em * _STROKE // 1000), left, top)
    more = em * (_FATTER_CJK if font.path == CJK else _FATTER) // 1000
    ink = np.pad(ink, more)
    # The hole in an e or an a gives up less, or it would close up.
    fat = dilate(ink, more) & ~erode(fill_holes(ink) & ~ink, more // 2)
    return _Placed(plain(fat), left - more, top - more)


def _together(placed: list[_Placed]) -> Art:
    starts = np.array([(top, left) for _, left, top in placed])
    starts -= starts.min(axis=0)
    stops = starts + [art.figure.shape for art, _, _ in placed]
    figure, free, ink = np.zeros((3, *stops.max(axis=0)), bool)
    for (art, _, _), start, stop in zip(placed, starts, stops, strict=True):
        place = tuple(map(slice, start, stop))
        figure[place] |= art.figure
        free[place] |= art.free
        ink[place] |= art.ink
    return Art(figure, free, ink, max(art.stroke for art, _, _ in placed)).cropped()
