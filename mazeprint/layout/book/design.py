"""What is settled for a whole book, and what is known of each of its mazes."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple

from mazeprint.engine.maze import CarvedMaze
from mazeprint.frozen.recipe import Recipe
from mazeprint.layout.book.binding import Binding
from mazeprint.layout.icons import Artwork
from mazeprint.layout.items import Box, Imported
from mazeprint.layout.look import Look
from mazeprint.layout.maze.figure import Figure, Footprint
from mazeprint.layout.page.composer import Captions, Footer, Imprint
from mazeprint.layout.page.paper import Paper
from mazeprint.messages import Message


class OwnPage(NamedTuple):
    """One that the user made."""

    file: str
    art: Imported | Artwork
    ink: Box | None  # in shares of its width and height; None if it is blank
    size: Paper | None  # a picture has none


Extra = str | OwnPage  # a row of `matter.PAGES`, or the user's own


class Matter(NamedTuple):
    """What the pages without puzzles hold. Empty text gets no page."""

    title: str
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
    grey: bool  # pictures lose their colours
    matter: Matter
    name_line: bool
    footer: Footer
    single_sided: bool
    key: str  # where the keys go: page, file, only or none
    keys_per_page: int
    least_key_corridor: float  # finer keys go fewer to a page; 0 if the user says how many
    sections_share_pages: bool = True


@dataclass(frozen=True, eq=False)
class Puzzle:
    """One maze of a book. The maze itself is made again when needed, to keep memory flat."""

    number: int
    section: int
    heading: str | None  # its section's title
    child: int
    name: str | None
    captions: Captions  # whose title is the maze's own
    featured: bool
    style: str | None
    per_page: int
    imprint: Imprint
    footprint: Footprint
    recipe: Recipe
    shape: Hashable  # the same for all the mazes of one shape, text or picture
    maze: Callable[[], CarvedMaze]
    figure: Callable[[], Figure]
    has_own_rule: bool  # its instructions stay with it, on a page that it shares

    @property
    def where(self) -> Message:
        return maze_name(self.number, self.name)


def maze_name(number: int, child: str | None) -> Message:
    """What a message calls a maze of a book."""
    if child:
        return Message("at_childs_maze", number=number, name=child)
    return Message("at_maze", number=number)
