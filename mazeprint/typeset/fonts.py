"""The fonts, and the outlines of their glyphs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import uharfbuzz as hb

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Floats

MAX_FONT_BYTES = 100_000_000
_OTHER_SCRIPTS = (
    *("Arabic", "Hebrew", "Devanagari", "Bengali", "Thai", "Tamil", "Telugu", "Gujarati"),
    *("Gurmukhi", "Kannada", "Malayalam", "Oriya", "Sinhala", "Khmer", "Lao", "Myanmar"),
    *("Armenian", "Georgian", "Ethiopic", "Symbols"),
)
_SIMPLIFIED, _TRADITIONAL = 2, 3  # faces of the Noto Sans CJK collection


class Outline(NamedTuple):
    """A glyph in font units, y upwards. There is one verb to a point, as in `layout.page.Path`."""

    verbs: str
    points: Floats


@dataclass(frozen=True, eq=False)
class Font:
    shaper: Any  # the HarfBuzz font
    units: int  # to the em

    def has(self, character: str) -> bool:
        return bool(self.shaper.get_nominal_glyph(ord(character)))


@dataclass(frozen=True)
class Style:
    weight: int = 500
    lang: str = "en"
    own_font: Path | None = None
    rounded: bool = True  # start with Nunito, where it has the letters
    emoji_first: bool = False

    def fonts(self) -> Iterator[Font]:
        """In the order to try them. Each is opened only when reached."""
        if self.own_font:
            yield _open(self.own_font, self.weight)
        if self.emoji_first:
            yield self.emoji_font()
        if self.rounded:
            yield _open(rounded_font_file(), self.weight)
        yield self._noto("Sans")
        yield self.emoji_font()
        face = _SIMPLIFIED if self.lang == "zh-CN" else _TRADITIONAL
        # Dense characters clog at the weights that suit Latin letters.
        weight = self.weight - 100
        yield _open(_installed("manimgx_fonts_cjk", "NotoSansCJK-VF.otf.ttc"), weight, face)
        for script in _OTHER_SCRIPTS:
            yield self._noto(f"Sans{script}")

    def emoji_font(self) -> Font:
        return self._noto("Emoji", min(self.weight, 500))  # any bolder and the drawings clog

    def _noto(self, family: str, weight: int | None = None) -> Font:
        return _open(_installed("manimgx_fonts", f"Noto{family}[wght].ttf"), weight or self.weight)


def rounded_font_file() -> Path:
    return _installed("fontpkg_nunito", "files/Nunito[wght].ttf")


@cache
def _installed(package: str, name: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin, f"{package} is a dependency"
    return Path(spec.origin).parent / name


@cache
def _open(path: Path, weight: int, index: int = 0) -> Font:
    if not path.is_file():
        raise InputError(f"there is no file {path}", "font")
    if not 0 < path.stat().st_size <= MAX_FONT_BYTES:
        raise InputError(f"{path} is empty, or over the limit of 100 MB", "font")
    face = hb.Face(hb.Blob.from_file_path(str(path)), index)
    if not {"glyf", "CFF ", "CFF2"} & set(face.table_tags):
        raise InputError(f"{path} is not a TrueType or OpenType font with outlines", "font")
    shaper = hb.Font(face)
    shaper.set_variations({"wght": weight})
    return Font(shaper, face.upem)


@lru_cache(maxsize=4096)
def outline(font: Font, glyph: int) -> Outline:
    verbs: list[str] = []
    points: list[tuple[float, float]] = []

    class Pen:
        def trace(self, verb: str, *through: tuple[float, float]) -> None:
            verbs.append(verb.ljust(len(through)))
            points.extend(through)

        def moveTo(self, start: tuple[float, float]) -> None:  # noqa: N802
            self.start = start
            self.trace("M", start)

        def lineTo(self, end: tuple[float, float]) -> None:  # noqa: N802
            self.trace("L", end)

        def qCurveTo(self, *through: tuple[float, float]) -> None:  # noqa: N802
            self.trace("Q", *through)

        def curveTo(self, *through: tuple[float, float]) -> None:  # noqa: N802
            self.trace("C", *through)

        def closePath(self) -> None:  # noqa: N802
            self.trace("Z", self.start)

    font.shaper.draw_glyph_with_pen(glyph, Pen())
    return Outline("".join(verbs), np.array(points).reshape(-1, 2))


@lru_cache(maxsize=4096)
def ink_box(font: Font, glyph: int) -> tuple[float, ...]:
    """Left, top, right and bottom in ems, y downwards; or nothing, for a space."""
    points = outline(font, glyph).points / (font.units, -font.units)
    return (*points.min(axis=0).tolist(), *points.max(axis=0).tolist()) if len(points) else ()
