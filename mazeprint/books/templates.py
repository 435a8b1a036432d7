"""What a book's mazes are made from, and the order in which it takes a theme's entries."""

from collections import Counter
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from mazeprint import puzzles
from mazeprint.errors import InputError, located
from mazeprint.jobs.maker import Context, Maker
from mazeprint.jobs.theming import (
    compatible_part,
    context_for,
    entries_for,
    in_language,
    story_of,
    suited_levels,
)
from mazeprint.messages import Message
from mazeprint.options.book import RECORDED, OfOneMaze, Pin, Section, overridden
from mazeprint.options.printing import THEMES
from mazeprint.options.theme import Entry
from mazeprint.readers.settings import from_folder
from mazeprint.readers.themes import ReadEntry, ReadTheme, read_theme
from mazeprint.typeset.shaping import plain_emoji
from mazeprint.words import NAME, ChildName

_NOT_INHERITED = ("title", "ids", "keep", "asked")  # a maze's title stands under its section's
_CAST = ("start_icon", "finish_icon", *filter(None, (k.items_option for k in puzzles.KINDS)))


class Marks(NamedTuple):
    """What a reader knows a page by."""

    title: str | None = None
    picture: tuple[str | Path] | None = None  # in a tuple, so that it equals no title
    cast: frozenset[str] = frozenset()  # its hero and goal

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Marks":
        title, text, file = map(given.get, ("title", "shape_text", "shape_file"))
        picture = file.resolve() if isinstance(file, Path) else text and plain_emoji(text)
        cast = [plain_emoji(given[name]) for name in _CAST if given.get(name)][:2]
        title = title and title.casefold().replace("’", "'")
        return cls(title, (picture,) if picture else None, frozenset(cast))


@dataclass(frozen=True, eq=False)
class Template:
    """What some of a section's mazes share: its options, with a theme's entry or a pin's own."""

    options: Section  # whose title, if any, is the maze's own
    context: Context
    own: OfOneMaze = field(default_factory=OfOneMaze)
    marks: Marks = field(default_factory=Marks)
    entry: ReadEntry | None = None

    @cached_property
    def maker(self) -> Maker:
        place = self.context.place._replace(per_page=self.options.per_page)
        return Maker(self.options, self.context._replace(place=place, style=self.options.style))

    @cached_property
    def maker_by_level(self) -> Maker:
        """The maker for a child whose own level replaces even a size."""
        return self.maker.changed(size=None)

    @cached_property
    def levels(self) -> Container[int]:
        """Those that it suits."""
        if not self.entry:
            return self.options.possible_levels
        return suited_levels(self.entry.options, self.maker)

    @property
    def where(self) -> Message | None:
        return self.entry.where if self.entry else None

    @property
    def story(self) -> int | None:
        return story_of(self.entry) if self.entry else None

    @property
    def is_untitled_by_user(self) -> bool:
        """Whether the user's options made its entry's title untrue."""
        return bool(self.entry and self.entry.options.title and not self.options.title)

    def shape_hash(self, name: ChildName | None) -> str:
        """A hash of the text or the picture that its maze for this child fills."""
        text = self.options.shape_text or ""
        source = (text, name if NAME.search(text) else None, self._picture_hash)
        return sha256(ascii(source).encode()).hexdigest()

    @cached_property
    def _picture_hash(self) -> bytes | None:
        has_picture = self.options.shape_file is not None
        return sha256(self.maker.file("shape_file")).digest() if has_picture else None


def _inherited(section: Section) -> dict[str, Any]:
    return {name: value for name, value in section.given().items() if name not in _NOT_INHERITED}


def pinned_templates(section: Section, context: Context) -> list[Template]:
    """One for each ID. Those that are alike are one object, so that its pictures are read once."""
    inherited, known, templates = _inherited(section), dict[object, Template](), []
    for pin in section.pins:
        given = {name: value for name, value in pin.given().items() if name != "id"}
        alike = tuple((given | {"scenery": tuple(pin.scenery or ())}).items())
        if alike not in known:
            options = Section.read(overridden(inherited, Section.among(given)))
            known[alike] = Template(options, context, pin, Marks.of(given))
        templates.append(known[alike])
    return templates


def fresh_templates(
    section: Section, read: ReadTheme | None, context: Context, titled: bool
) -> list[Template]:
    """One for each of the theme's entries, whose titles are kept if `titled`."""
    own = _inherited(section)
    if not read:
        return [Template(Section.read(own), context)]
    templates = []
    for entry in entries_for(section, read):
        left = compatible_part(in_language(entry.options.given(), entry.theme, context.lang), own)
        left = left if titled else left | {"title": None}
        with located(entry.where):
            options = Section.read(Section.among(left) | own)
        color = entry.options.color
        if entry.theme.color != read.theme.color and not options.scene:  # of combined themes
            color = color or entry.theme.color
        one = OfOneMaze.read({"featured": entry.options.featured, "color": color})
        offered = context_for(entry.options, left, options, context)
        templates.append(Template(options, offered, one, Marks.of(left), entry))
    return templates


def entries_asked(
    section: Section, folder: Path | None, context: Context, titled: bool
) -> list[Template]:
    """Those of the theme that chose a section's IDs, if it is still to be had."""
    recorded: Mapping[str, Any] = section.asked or {"theme": theme_of(section.pins)}
    with suppress(InputError):
        asked = Section.read({name: value for name, value in recorded.items() if name in RECORDED})
        if asked.files() and not folder:
            return []
        given = overridden(from_folder(folder or Path(), asked), _inherited(section))
        if theme := (merged := Section.read(given)).theme:
            return fresh_templates(merged, read_theme(theme), context, titled)
    return []


class Shown:
    """How often a reader has met each title, picture and cast, in this volume and in others."""

    def __init__(self, pins: Iterable[Pin] = ()) -> None:
        self._times = Counter[Hashable](mark for pin in pins for mark in Marks.of(pin.given()))

    def add(self, template: Template) -> None:
        self._times.update([template, *template.marks])

    def times(self, template: Template) -> int:
        """A hero and a goal may come again under another title, or on another picture."""
        title, picture, cast = template.marks
        marks = (title, picture) if title or picture else (cast,)
        return max(self._times[mark] for mark in (template, *marks) if mark)


class Deck:
    """A section's templates, dealt round and round. Combined themes take turns."""

    def __init__(self, templates: Sequence[Template], first: int) -> None:
        self._templates, self._dealt = templates, Counter[int]()
        self._themes = [id(one.entry.theme) if one.entry else 0 for one in templates]
        self._next = dict.fromkeys(self._themes, first)

    def deal(self, levels: Sequence[int], shown: Shown) -> list[tuple[Template, int]]:
        """For each level a template, and how often it has been shown.

        The levels that the fewest suit go first, or others could use theirs up.
        """
        suiting = {level: self._suiting(level) for level in set(levels)}
        turns = sorted(range(len(levels)), key=lambda at: len(suiting[levels[at]]))
        dealt = {}
        for done, at in enumerate(turns, 1):
            times = list(map(shown.times, self._templates))
            later = {levels[other] for other in turns[done:]}
            needed = {place for level in later for place in suiting[level] if not times[place]}
            spared = needed if len(needed) <= len(turns) - done else set()
            place = self._take(suiting[levels[at]], times, spared)
            dealt[at] = self._templates[place], times[place]
            shown.add(self._templates[place])
        return [dealt[at] for at in range(len(levels))]

    def _suiting(self, level: int) -> list[int]:
        """If none does, those that can be made at it. If none can, all."""
        placed = list(enumerate(self._templates))
        return (
            [place for place, one in placed if level in one.levels]
            or [place for place, one in placed if level in one.options.possible_levels]
            or [place for place, _ in placed]
        )

    def _take(self, places: list[int], times: list[int], spared: set[int]) -> int:
        """The next of those that were shown least, but none that other levels cannot do without."""

        def rank(place: int) -> tuple[int, ...]:
            one, theme = self._templates[place], self._themes[place]
            wait = (place - self._next[theme]) % len(self._templates)
            return times[place], place in spared, one.is_untitled_by_user, self._dealt[theme], wait

        theme = self._themes[place := min(places, key=rank)]
        self._next[theme] = place + 1
        self._dealt[theme] += 1
        return place


def theme_of(pins: Sequence[Pin]) -> str | None:
    """The built-in theme that has most of these mazes' pictures or titles."""
    shares = {name: sum(bool(entry_for(pin, name)) for pin in pins) for name in THEMES}
    likeliest = max(shares, key=shares.__getitem__)
    return likeliest if 2 * shares[likeliest] > len(pins) else None


def entry_for(pin: Pin, theme: str) -> Entry | None:
    """By its picture, or else by its hero and goal, or else by its title."""
    title, picture, cast = Marks.of(pin.given())
    wanted = picture or cast or title
    entries = read_theme(theme).theme.maze if wanted else []
    return next((entry for entry in entries if wanted in Marks.of(entry.given())), None)
