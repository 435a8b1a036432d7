"""Which fonts a page's text is set in."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.frozen.silhouettes import fonts as noto
from mazeprint.frozen.silhouettes.fonts import Font

MAX_FONT_BYTES = 100_000_000
ROUNDED = noto.installed("fontpkg_nunito", "files/Nunito[wght].ttf")
_CJK_FACES = {"ja": 0, "zh-CN": noto.SIMPLIFIED}


class Style(NamedTuple):
    weight: int = 500
    lang: str = "en"
    own_font: Path | None = None
    emoji_first: bool = False
    school: bool = False  # letters as children are taught them


def school_features(font: Font) -> dict[str, bool]:
    """The OpenType features for school letters: no ligatures, and in Nunito a single-storey a."""
    return {"liga": False, "ss01": font.path == ROUNDED}


@cache
def fonts_of(style: Style) -> tuple[Font, ...]:
    """The fonts for a style, in the order to try them."""
    weight = style.weight
    emoji = Font(noto.EMOJI, min(weight, 500))  # any bolder and the drawings clog
    face = _CJK_FACES.get(style.lang, noto.TRADITIONAL)
    dense = Font(noto.CJK, weight - 100, face)  # these clog at the weights that suit Latin letters
    letters = Font(ROUNDED, weight), Font(noto.SANS, weight)
    return (
        *([_own_font(style.own_font, weight)] if style.own_font else []),
        *((emoji, *letters) if style.emoji_first else (*letters, emoji)),
        dense,
        *(Font(path, weight) for path in noto.OTHER_SCRIPTS),
    )


def _own_font(path: Path, weight: int) -> Font:
    if not path.is_file():
        raise InputError("file_missing", "font", path=path)
    if not 0 < path.stat().st_size <= MAX_FONT_BYTES:
        megabytes = MAX_FONT_BYTES // 10**6
        raise InputError("font_empty_or_too_large", "font", path=path, megabytes=megabytes)
    font = Font(str(path), weight)
    if not {"glyf", "CFF ", "CFF2"} & set(font.shaper.face.table_tags):
        raise InputError("font_without_outlines", "font", path=path)
    return font
