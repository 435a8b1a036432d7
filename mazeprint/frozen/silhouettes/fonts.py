"""The pinned Noto fonts, and the outlines of their glyphs as HarfBuzz draws them."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple

import numpy as np
import uharfbuzz as hb

from mazeprint.frozen.arrays import Floats


def installed(package: str, name: str) -> str:
    spec = find_spec(package)
    assert spec and spec.origin, f"{package} is a dependency"
    return str(Path(spec.origin).parent / name)


SANS = installed("manimgx_fonts", "NotoSans[wght].ttf")
EMOJI = installed("manimgx_fonts", "NotoEmoji[wght].ttf")
CJK = installed("manimgx_fonts_cjk", "NotoSansCJK-VF.otf.ttc")
SIMPLIFIED, TRADITIONAL = 2, 3  # faces of the CJK collection
OTHER_SCRIPTS = tuple(
    installed("manimgx_fonts", f"NotoSans{script}[wght].ttf")
    for script in (
        *("Arabic", "Hebrew", "Devanagari", "Bengali", "Thai", "Tamil", "Telugu", "Gujarati"),
        *("Gurmukhi", "Kannada", "Malayalam", "Oriya", "Sinhala", "Khmer", "Lao", "Myanmar"),
        *("Armenian", "Georgian", "Ethiopic", "Symbols"),
    )
)


class Font(NamedTuple):
    """A font at one weight. Its file is opened when it is first used."""

    path: str  # a Path is slow to hash, and fonts are the keys of several caches
    weight: int
    face: int = 0

    @property
    def shaper(self) -> Any:
        return _open(self)

    @property
    def units(self) -> int:
        """Font units to the em."""
        return _units(self)

    def has(self, character: str) -> bool:
        return bool(self.shaper.get_nominal_glyph(ord(character)))


class Outline(NamedTuple):
    """One verb to a point: M, L, Q, C or Z, or a space for a curve's further points."""

    verbs: str
    points: Floats


@cache
def _open(font: Font) -> Any:
    shaper = hb.Font(hb.Face(hb.Blob.from_file_path(font.path), font.face))
    shaper.set_variations({"wght": font.weight})
    return shaper


@cache
def _units(font: Font) -> int:
    return int(font.shaper.face.upem)


class _Pen:
    def __init__(self) -> None:
        self.verbs = ""
        self.points: list[tuple[float, float]] = []

    def _trace(self, verb: str, *through: tuple[float, float]) -> None:
        self.verbs += verb.ljust(len(through))
        self.points += through

    def moveTo(self, start: tuple[float, float]) -> None:  # noqa: N802
        self._start = start
        self._trace("M", start)

    def lineTo(self, end: tuple[float, float]) -> None:  # noqa: N802
        self._trace("L", end)

    def qCurveTo(self, *through: tuple[float, float]) -> None:  # noqa: N802
        self._trace("Q", *through)

    def curveTo(self, *through: tuple[float, float]) -> None:  # noqa: N802
        self._trace("C", *through)

    def closePath(self) -> None:  # noqa: N802
        self._trace("Z", self._start)


@lru_cache(maxsize=4096)
def outline(font: Font, glyph: int) -> Outline:
    """The glyph's outline in font units, y upwards."""
    pen = _Pen()
    # HarfBuzz swallows what its callbacks raise, but Ctrl-C is only raised in the main thread.
    drawing = Thread(target=font.shaper.draw_glyph_with_pen, args=(glyph, pen))
    drawing.start()
    drawing.join()
    return Outline(pen.verbs, np.array(pen.points).reshape(-1, 2))
