"""How an ID names an emoji: by its glyph's number in the pinned font.

emoji.txt has a text for each number in turn, or a dash. Emoji that the font draws alike, as it does
in all skin tones, are one shape.
"""

from functools import cache
from pathlib import Path

from mazeprint.errors import InputError
from mazeprint.frozen.characters import clusters
from mazeprint.frozen.silhouettes.fonts import EMOJI

_EDITION = 2
_SPACE = 3  # the glyph that follows an emoji in place of its variation selector


def number_of(text: str) -> int | None:
    """None unless the text is one emoji."""
    if text.isascii() or len(clusters(text)) != 1:
        return None
    from mazeprint.frozen.silhouettes.text import glyphs_of  # late, for SciPy

    first, *rest = glyphs_of(text, _EDITION)
    is_one = first.font.path == EMOJI and all(glyph.id == _SPACE for glyph in rest)
    return first.id if is_one and first.id in _texts() else None


def emoji_numbered(number: int) -> str:
    if number not in _texts():
        raise InputError("id_check_failed", "id")
    return _texts()[number]


@cache
def _texts() -> dict[int, str]:
    listed = Path(__file__).with_suffix(".txt").read_text("utf-8").split()
    return {number: text for number, text in enumerate(listed) if text != "-"}
