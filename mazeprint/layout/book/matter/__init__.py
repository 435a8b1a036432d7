"""A book's pages that hold no puzzle."""

from collections.abc import Callable, Sequence

from mazeprint.layout.book.matter import contents, keepsakes, openings, own, texts
from mazeprint.layout.book.matter.leaf import Leaf
from mazeprint.layout.items import Item

PAGES: dict[str, Callable[[Leaf], Sequence[Item]]] = {
    "title": openings.title_page,
    "section": openings.section_page,
    "copyright": texts.copyright_page,
    "intro": texts.intro_page,
    "back-cover": texts.back_cover,
    "belongs-to": keepsakes.belongs_to,
    "certificate": keepsakes.certificate,
    "contents": contents.page,
    "own": own.page,
    "blank": lambda _: [],
}
