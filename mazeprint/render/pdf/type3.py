"""Text in a directly written PDF: Type 3 fonts, made of the very outlines that an SVG has."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from mazeprint.layout.items import Box, Path, Text, around
from mazeprint.render.numbers import number
from mazeprint.render.pdf.clusters import UNITS, Cluster, clusters_of
from mazeprint.render.pdf.objects import Objects
from mazeprint.render.pdf.operators import path_operators
from mazeprint.render.pdf.overlaps import without_overlaps

_CODES = range(1, 256)  # a font holds no more glyphs
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange
<00> <ff>
endcodespacerange
{}endcmap CMapName currentdict /CMap defineresource pop end end
"""


class Fonts:
    """Gathers the glyphs of all pages, to be written once after the last."""

    def __init__(self, merged: bool) -> None:
        """With `merged`, the contours of a glyph that overlap become one."""
        self._merged = merged
        self._numbers: dict[Cluster, int] = {}

    def show(self, text: Text) -> str:
        """The operators, for a page whose y runs downwards."""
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
    """Its bounds and its operators, y upwards."""
    if not (path := cluster.path()):
        return Box(0, 0, 0, 0), f"{_width(cluster)} 0 0 0 0 0 d1\n".encode()
    path = Path(path.verbs, path.points * (1, -1))
    box = path.bounds.grown(1)
    operators = path_operators(without_overlaps(path), 1) if merged else path_operators(path, 0)
    return box, f"{_width(cluster)} 0 {_corners(box)} d1\n{operators}f\n".encode()


def _corners(box: Box) -> str:
    return " ".join(str(round(edge)) for edge in box)
