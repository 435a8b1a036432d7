"""Text as the glyphs of a PDF's font.

A PDF maps each glyph to the text that it copies as. Joined and stacked letters have no such map, so
the glyphs that together stand for some characters become one glyph here.
"""

import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from mazeprint.frozen.silhouettes.fonts import Font
from mazeprint.layout.items import Path
from mazeprint.typeset.shaping import Glyph, Line, outline_of

UNITS = 1000  # to the em


class Cluster(NamedTuple):
    glyphs: tuple[Glyph, ...]  # from its own origin
    text: str  # from left to right, which is how readers expect to find it
    advance: float  # in ems, with no kerning

    def path(self) -> Path | None:
        """In `UNITS`, y downwards. A space has none."""
        verbs, points = outline_of(self.glyphs)
        return Path(verbs, points * UNITS) if verbs else None


@lru_cache(maxsize=512)
def clusters_of(line: Line) -> list[tuple[float, Cluster]]:
    """Each with its distance along the baseline, in ems."""
    starts = [place for place, glyph in enumerate(line.glyphs) if glyph.text]
    placed, pen = [], 0.0
    for start, stop in pairwise([*starts, len(line.glyphs)]):
        glyphs = line.glyphs[start:stop]
        # Without its kerning, a letter is the same cluster wherever it stands.
        placings = tuple((g.font, g.id, round(g.x - pen, 4), g.y, g.advance > 0) for g in glyphs)
        placed.append((pen, _cluster(placings, glyphs[0].text)))
        for glyph in glyphs:
            pen += glyph.advance
    return placed


@lru_cache(maxsize=4096)
def _cluster(placings: tuple[tuple[Font, int, float, float, bool], ...], text: str) -> Cluster:
    glyphs = tuple(
        Glyph(font, id, x, y, _advance(font, id) if spacing else 0, "")
        for font, id, x, y, spacing in placings
    )
    is_backwards = unicodedata.bidirectional(text[0]) in ("R", "AL")
    return Cluster(glyphs, text[::-1] if is_backwards else text, sum(g.advance for g in glyphs))


def _advance(font: Font, glyph: int) -> float:
    return float(font.shaper.get_glyph_h_advance(glyph) / font.units)
