"""Text as Type 3 fonts, whose glyphs are the same outlines that an SVG has.

A PDF maps each glyph to the text that it copies as. Joined and stacked letters have no such map, so
the glyphs that together stand for some characters become one glyph here: a cluster.
"""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from mazeprint.boxes import Box, around
from mazeprint.frozen.silhouettes.fonts import Font
from mazeprint.layout.items import Path, Text
from mazeprint.render.numbers import number
from mazeprint.render.pdf.objects import Objects
from mazeprint.render.pdf.paths import path_operators
from mazeprint.typeset.shaping import Glyph, Line, outline_of

UNITS = 1000  # to the em
_ROUGHNESS = 0.25  # of a merged glyph, whose curves become short lines
_CODES = range(1, 256)  # a font holds no more glyphs
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange
<00> <ff>
endcodespacerange
{}endcmap CMapName currentdict /CMap defineresource pop end end
"""


class Cluster(NamedTuple):
    glyphs: tuple[Glyph, ...]  # from its own origin
    text: str  # from left to right, which is how readers expect to find it
    advance: float  # in ems, with no kerning

    def path(self) -> Path | None:
        """Its outline in `UNITS`, y downwards, or None for a space."""
        verbs, points = outline_of(self.glyphs)
        return Path(verbs, points * UNITS) if verbs else None


@lru_cache(maxsize=512)
def clusters_of(line: Line) -> list[tuple[float, Cluster]]:
    """The line's clusters, each after its distance along the baseline in ems."""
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


class Fonts:
    """Gathers the glyphs of all pages, to be written once after the last."""

    def __init__(self, merged: bool) -> None:
        """With `merged`, the contours of a glyph that overlap become one."""
        self._merged = merged
        self._numbers: dict[Cluster, int] = {}

    def show(self, text: Text) -> str:
        """The operators that show the text, on a page whose y runs downwards."""
        em = text.em
        matrix = " ".join(map(number, (em.real, em.imag, em.imag, -em.real, text.x, text.y)))
        runs = groupby(self._coded(text), lambda coded: coded[0])
        shown = (f"/F{font} 1 Tf [{''.join(code for _, code in run)}] TJ" for font, run in runs)
        return f"BT {matrix} Tm {' '.join(shown)} ET\n".replace("><", "")

    def _coded(self, text: Text) -> Iterator[tuple[int, str]]:
        """Each cluster's font, and its code after any kerning."""
        pen = 0
        for x, cluster in clusters_of(text.line):
            font, place = divmod(self._numbers.setdefault(cluster, len(self._numbers)), len(_CODES))
            start = round(x * UNITS)
            yield font, f"{pen - start or ''}<{_CODES[place]:02x}>"
            pen = start + _width(cluster)

    def write(self, objects: Objects, reserved: str) -> None:
        clusters = list(self._numbers)
        fonts = (
            f"/F{font} {_write_font(clusters[start : start + len(_CODES)], self._merged, objects)}"
            for font, start in enumerate(range(0, len(clusters), len(_CODES)))
        )
        objects.add("".join(fonts), reserved)


def _write_font(clusters: list[Cluster], merged: bool, objects: Objects) -> str:
    coded = list(zip(_CODES, clusters, strict=False))
    drawn = (
        f"/g{code} {objects.add('', stream=_glyph(cluster, merged)[1])}" for code, cluster in coded
    )
    texts = "".join(
        f"1 beginbfchar\n<{code:02x}> <{cluster.text.encode('utf-16-be').hex()}>\nendbfchar\n"
        for code, cluster in coded
    )
    box = around(_glyph(cluster, merged)[0] for cluster in clusters)
    return objects.add(
        f"/Type/Font/Subtype/Type3/FontMatrix[{1 / UNITS} 0 0 {1 / UNITS} 0 0]"
        f"/FontBBox[{_corners(box)}]/Resources<<>>/CharProcs<<{''.join(drawn)}>>"
        f"/Encoding<</Differences[{_CODES[0]}{''.join(f'/g{code}' for code, _ in coded)}]>>"
        f"/FirstChar {_CODES[0]}/LastChar {coded[-1][0]}"
        f"/Widths[{' '.join(str(_width(cluster)) for cluster in clusters)}]"
        f"/ToUnicode {objects.add('', stream=_TO_UNICODE.format(texts).encode())}"
    )


def _width(cluster: Cluster) -> int:
    return round(cluster.advance * UNITS)


@lru_cache(maxsize=1024)
def _glyph(cluster: Cluster, merged: bool) -> tuple[Box, bytes]:
    """The glyph's bounds and its operators, y upwards."""
    if not (path := cluster.path()):
        return Box(0, 0, 0, 0), f"{_width(cluster)} 0 0 0 0 0 d1\n".encode()
    path = Path(path.verbs, path.points * (1, -1))
    box = path.bounds.grown(1)
    if merged:
        from mazeprint.layout.outlines import without_overlaps  # late, for Shapely

        path = without_overlaps(path, _ROUGHNESS)
    operators = path_operators(path, 1 if merged else 0)
    return box, f"{_width(cluster)} 0 {_corners(box)} d1\n{operators}f\n".encode()


def _corners(box: Box) -> str:
    return " ".join(str(round(edge)) for edge in box)
