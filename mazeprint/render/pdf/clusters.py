"""Text as the glyphs of a PDF's font.

A PDF maps each glyph to the text that it copies as. Joined and stacked letters have no such map, so
the glyphs that together stand for some characters become one glyph here.
"""

import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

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
        placed.append((pen, _cluster(glyphs, pen)))
        pen += sum(glyph.advance for glyph in glyphs)
    return placed


def _cluster(glyphs: tuple[Glyph, ...], origin: float) -> Cluster:
    text = glyphs[0].text
    if unicodedata.bidirectional(text[0]) in ("R", "AL"):
        text = text[::-1]
    # Without its kerning, a letter is the same cluster wherever it stands.
    own = tuple(g._replace(x=round(g.x - origin, 4), advance=0) for g in glyphs)
    widths = (g.font.shaper.get_glyph_h_advance(g.id) / g.font.units for g in glyphs if g.advance)
    return Cluster(own, text, sum(widths))
