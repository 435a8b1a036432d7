"""What each maze of a section is made from: the section with a theme's entry, or with a pin."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from mazeprint.errors import located
from mazeprint.jobs.lessons import Classroom, maker_for
from mazeprint.jobs.maker import Maker
from mazeprint.jobs.theming import in_language, left_of
from mazeprint.options.book import Section, overridden
from mazeprint.readers.files import read_bytes
from mazeprint.readers.themes import ReadTheme
from mazeprint.words import NAME

_NOT_INHERITED = ("title", "ids", "keep", "asked")  # a maze's title stands under its section's


@dataclass(frozen=True, eq=False)
class Kind:
    options: Section  # whose title, if any, is the maze's own
    classroom: Classroom
    featured: bool = False
    where: str | None = None
    has_themes_icons: bool = False

    @cached_property
    def maker(self) -> Maker:
        return maker_for(self.options, self.classroom)

    @cached_property
    def maker_by_level(self) -> Maker:
        """For a child whose own level replaces even a size."""
        return maker_for(self.options.model_copy(update={"size": None}), self.classroom)

    @property
    def looks(self) -> tuple[str | None, ...]:
        """What tells one entry of a theme from another."""
        own = self.options
        return own.title, own.shape_text, own.start_icon, own.finish_icon

    def filling(self, name: str | None) -> str:
        """A digest of the text or the picture that its maze for this child fills."""
        text = self.options.shape_text or ""
        source = (text, name if NAME.search(text) else None, self._picture_digest)
        return sha256(ascii(source).encode()).hexdigest()

    @cached_property
    def _picture_digest(self) -> bytes | None:
        file = self.options.shape_file
        return None if file is None else sha256(read_bytes(file, "shape_file")).digest()


def _inherited(section: Section) -> dict[str, object]:
    return {name: value for name, value in section.given().items() if name not in _NOT_INHERITED}


def fresh_kinds(
    section: Section, read: ReadTheme | None, classroom: Classroom, titled: bool
) -> list[Kind]:
    """One for each of the theme's entries, whose titles are kept if `titled`."""
    own = _inherited(section)
    if not read:
        return [Kind(Section.read(own), classroom)]
    kinds = []
    for place, entry in enumerate(read.theme.maze):
        left = left_of(in_language(entry.given(), read.theme, classroom.lang), own)
        with located(where := read.where(place)):
            options = Section.read(Section.among(left) | own | ({} if titled else {"title": None}))
        kinds.append(Kind(options, classroom, entry.featured, where, entry.has_icons))
    return kinds


def pinned_kinds(section: Section, classroom: Classroom) -> list[Kind]:
    """One for each ID. Those that are alike are one object, so that its pictures are read once."""
    own, known = _inherited(section), dict[object, Kind]()
    kinds = []
    for pin in section.pins:
        nearer = Section.among(pin.given())
        if (alike := (pin.featured, *nearer.items())) not in known:
            known[alike] = Kind(Section.read(overridden(own, nearer)), classroom, pin.featured)
        kinds.append(known[alike])
    return kinds
