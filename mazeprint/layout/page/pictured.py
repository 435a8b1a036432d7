"""Instructions whose emoji are shown as large pictures, for a child who cannot read the rest."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np

from mazeprint.boxes import Box
from mazeprint.frozen.characters import clusters
from mazeprint.layout import paths
from mazeprint.layout.colors import RED
from mazeprint.layout.icons import BOLD, Paint, is_all_emoji, stamp_in
from mazeprint.layout.items import BLACK, WHITE, Ink, Item, Text
from mazeprint.layout.lettering import text_block
from mazeprint.layout.look import Look, Role
from mazeprint.typeset.shaping import Line, is_right_to_left

FORBIDDEN = "🚫"  # it is drawn over the emoji that follows it
_PAD = "\u00a0" * 3  # on each side of an emoji, which makes space for its picture
# In ems.
_PICTURE, _SIGN, _SIGN_LINE = 1.4, 1.8, 0.2  # the first two are radii
_MIDDLE = 0.33  # from the baseline up to the middle of a picture
_FIRST_EMOJI = "\u2190"


def pictured_block(
    text: str, role: Role, box: Box, look: Look, lines: int
) -> tuple[list[Item], float]:
    """As `text_block`, for each paragraph. A line with a picture is as tall as that needs."""
    items, height = list[Item](), 0.0
    for paragraph in text.split("\n"):
        placed, own = _paragraph(paragraph, role, box.inset(top=height), look, lines)
        items, height = items + placed, height + own
    return items, height


def _paragraph(text: str, role: Role, box: Box, look: Look, lines: int) -> tuple[list[Item], float]:
    padded, pictures = _padded(text, role, look)
    placed, height = text_block(padded, role, box, look, lines)
    items: list[Item] = []
    lower = 0.0
    for line in placed:
        shown = [glyph for glyph in line.line.glyphs if glyph.text in pictures]
        radii = (_SIGN if pictures[glyph.text] else _PICTURE for glyph in shown)
        spare = line.size * max((radius - 0.55 for radius in radii), default=0)
        line = replace(line, y=line.y + lower + spare)
        lower += 2 * spare
        items += _with_pictures(line, pictures, look) if shown else [line]
    return items, height + lower


def _padded(text: str, role: Role, look: Look) -> tuple[str, dict[str, bool]]:
    """The text with space round each emoji, and for each of those whether it is forbidden."""
    parts, pictures = list[str](), dict[str, bool]()
    for part in clusters(text):
        if part >= _FIRST_EMOJI and not part.isalpha() and is_all_emoji(look.line(part, role)):
            pictures[part] = is_forbidden = bool(parts) and parts[-1].strip() == FORBIDDEN
            pad = _PAD + _PAD[: 2 * is_forbidden]
            parts[len(parts) - is_forbidden :] = [pad + part + pad]
        else:
            parts.append(part)
    return "".join(parts), pictures


def _with_pictures(text: Text, pictures: dict[str, bool], look: Look) -> Iterator[Item]:
    """From left to right: the runs of words, and the pictures between them."""
    for is_picture, run in groupby(text.line.glyphs, lambda glyph: glyph.text in pictures):
        glyphs = tuple(run)
        if is_picture:
            x = text.x + text.size * (glyphs[0].x + glyphs[0].advance / 2)
            at, emoji = (x, text.y - _MIDDLE * text.size), glyphs[0].text
            yield from _picture(emoji, pictures[emoji], at, text.size, look)
        else:
            read = glyphs[:: -1 if is_right_to_left(text.line.text) else 1]
            words = "".join(glyph.text for glyph in read).strip()
            yield replace(text, line=Line(words, glyphs, text.line.width))


def _picture(
    emoji: str, is_forbidden: bool, at: tuple[float, float], em: float, look: Look
) -> list[Item]:
    paint = Paint(look.accent, weight=BOLD)
    if not is_forbidden:
        return [stamp_in(at, _PICTURE * em, emoji, paint, look)]
    radius, width = (_SIGN - _SIGN_LINE / 2) * em, _SIGN_LINE * em
    reach = radius / math.sqrt(2)
    bar = paths.segments(np.array([[*np.subtract(at, reach), *np.add(at, reach)]]))
    sign = paths.joined(paths.circle(*at, radius), bar)
    thing = stamp_in(at, radius - width / 2, emoji, paint, look)
    halo = Ink(bar, None, WHITE, 1.8 * width, flat_ends=True)
    return [thing, halo, Ink(sign, None, RED if look.accent else BLACK, width)]
