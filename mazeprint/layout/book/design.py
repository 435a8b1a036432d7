"""The choices that hold for a whole book."""

from typing import NamedTuple

from mazeprint.boxes import Box
from mazeprint.layout.book.binding import Binding
from mazeprint.layout.icons import Artwork
from mazeprint.layout.items import Imported
from mazeprint.layout.look import Look
from mazeprint.layout.page.paper import Paper
from mazeprint.layout.page.text import Footer

ROOMY_KEY, _FINEST_WALLED_KEY = 2.0, 1.15  # millimetres of corridor


class OwnPage(NamedTuple):
    """A page that the user made."""

    file: str
    art: Imported | Artwork
    ink: Box | None  # in shares of its width and height; None if it is blank
    size: Paper | None  # a picture has none


Extra = str | OwnPage  # a row of `matter.PAGES`, or the user's own


class Matter(NamedTuple):
    """The front and back matter: what the pages without puzzles hold. Empty text gets no page."""

    title: str  # with the line breaks that the user gave it, as has the subtitle
    heading: str  # the title as the puzzles' pages have it, where it may name a child
    subtitle: str
    title_page: bool
    author: str
    copyright: str
    intro: str
    blurb: str
    section_pages: bool
    seed: int
    front: tuple[Extra, ...] = ()
    back: tuple[Extra, ...] = ()

    @property
    def own_pages(self) -> list[OwnPage]:
        return [page for page in self.front + self.back if isinstance(page, OwnPage)]


class BookDesign(NamedTuple):
    binding: Binding
    look: Look
    matter: Matter
    name_line: bool
    footer: Footer
    single_sided: bool
    key: str  # where the keys go: page, file, only or none
    keys_per_page: int
    keys_are_told: bool  # the user said how many go on a page
    sections_share_pages: bool = True
    hides_keys: bool = True  # a folded booklet has none on its back cover
    is_tight: bool = False  # some of its mazes are short of space, so all its pages have less air

    @property
    def legible_key(self) -> float:
        """The narrowest corridor at which a small key has walls."""
        return ROOMY_KEY if self.look.large_print else _FINEST_WALLED_KEY
