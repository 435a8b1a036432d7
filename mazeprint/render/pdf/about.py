"""What a PDF says of itself."""

from typing import NamedTuple

from mazeprint.layout.items import Bookmark


class About(NamedTuple):
    lang: str = "en"
    title: str = ""
    author: str = ""
    bookmarks: tuple[Bookmark, ...] = ()
    for_press: bool = False  # black is one ink, and no glyph overlaps itself
