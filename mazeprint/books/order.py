"""What a book asks for, as one request for each maze. It is held to the limits before any work."""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from mazeprint import puzzles
from mazeprint.engine.levels import CELLS
from mazeprint.errors import InputError, Places, located
from mazeprint.frozen.ids import from_id
from mazeprint.frozen.tilings import TILINGS
from mazeprint.jobs.maker import Context, Maker
from mazeprint.jobs.name_mazes import NameForm, name_forms
from mazeprint.jobs.theming import checked_theme, compatible_part, in_language, places_for
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.book import (
    DEFAULT_COUNT,
    DEFAULT_LEVELS,
    MAX_BOOK_CELLS,
    MAX_MAZES,
    BookOptions,
    Child,
    Kept,
    Section,
    overridden,
    table_name,
    too_many_mazes,
)
from mazeprint.options.maze import SHAPE_OPTIONS, new_seed
from mazeprint.readers.names import read_children
from mazeprint.readers.themes import ReadTheme
from mazeprint.words import NAME

_GOLDEN = 0.382  # steps of this share of a theme's entries land far from one another
_FULL_LEVEL = 4  # from here a picture looks like a maze at a glance
_KINDS_APART = 3  # stories, so that two sections in one setting do not start with the same
_NOT_INHERITED = ("title", "ids", "keep", "asked")  # a maze's title stands under its section's
_DECIDING = (
    *("seed", "level", "size", "grid", "shape", "shape_text", "algorithm"),
    *("entrance", "exit", "loops", "weave"),
)


@dataclass(frozen=True, eq=False)
class Template:
    """What some of a section's mazes share: its options, with a theme's entry or a pin's own."""

    options: Section  # whose title, if any, is the maze's own
    context: Context
    featured: bool = False
    where: Message | None = None  # the theme's entry
    has_themes_icons: bool = False

    @cached_property
    def maker(self) -> Maker:
        return Maker(self.options, self.context)

    @cached_property
    def maker_by_level(self) -> Maker:
        """The maker for a child whose own level replaces even a size."""
        return self.maker.changed(size=None)

    @property
    def looks(self) -> tuple[str | None, ...]:
        """What tells one entry of a theme from another."""
        own = self.options
        return own.title, own.shape_text, own.start_icon, own.finish_icon

    def shape_hash(self, name: str | None) -> str:
        """A hash of the text or the picture that its maze for this child fills."""
        text = self.options.shape_text or ""
        source = (text, name if NAME.search(text) else None, self._picture_hash)
        return sha256(ascii(source).encode()).hexdigest()

    @cached_property
    def _picture_hash(self) -> bytes | None:
        has_picture = self.options.shape_file is not None
        return sha256(self.maker.file("shape_file")).digest() if has_picture else None


@dataclass(frozen=True, eq=False)
class MazeRequest:
    """One place in the book, and the maze that it asks for."""

    template: Template
    child: int  # from 0, by their place in the class; 0 if there is none
    level: int  # unless it is pinned
    id: str | None = None  # the pinned ID
    name: str | None = None  # the child's
    has_own_level: bool = False  # the child's, which replaces even a size
    section: int = 0  # from 0
    titled: bool = True  # its maze may have a title of its own
    where: Places = ()
    seed_text: str = ""  # which its seeds are hashed from
    turn: int = 0  # which story it tells, if it is of those that have some

    @property
    def maker(self) -> Maker:
        by_level = self.has_own_level and not self.id
        return self.template.maker_by_level if by_level else self.template.maker

    @cached_property
    def forms(self) -> list[NameForm]:
        return name_forms(self.maker, self.name)

    @cached_property
    def cells(self) -> int:
        if self.id:
            return from_id(self.id).cells
        return expected_cells(self.maker.spec.grid, self.maker.spec.size, self.level)


class Order(NamedTuple):
    requests: list[MazeRequest]  # section by section, and within each child by child
    sections: list[Section]
    children: list[Child]
    themes: dict[str | Path, ReadTheme]
    seed: int
    notes: list[Message]

    @property
    def largest(self) -> int:
        """The cells of the largest maze."""
        return max(request.cells for request in self.requests)

    @property
    def is_pinned(self) -> bool:
        return all(section.ids for section in self.sections)

    @property
    def is_for_children(self) -> bool:
        """Whether it has scenes, or heroes or pictures that a theme chose."""
        return any(
            getattr(one.template.options, name) != getattr(self.sections[one.section], name)
            or (from_id(one.id) if one.id else one.template.options).scene
            for one in self.requests
            for name in ("start_icon", "start_picture", "shape_text", "shape_file")
        )


def take_order(
    options: BookOptions, most_mazes: int = MAX_MAZES, most_cells: int = MAX_BOOK_CELLS
) -> Order:
    children, notes = read_children(options)
    sections = options.sections()
    sources = dict.fromkeys(series.theme for series in (options, *sections))
    themes = {source: checked_theme(source, options.font) for source in sources if source}
    sections = sections if children else [_at_themes_levels(one, themes) for one in sections]
    notes += [note for read in themes.values() for note in read.notes]
    mazes = sum(len(s.ids or ()) or _count(s, children) * (len(children) or 1) for s in sections)
    if mazes > most_mazes:
        raise too_many_mazes(mazes, most_mazes)

    seed = new_seed() if options.seed is None else options.seed
    order = Order([], sections, children, themes, seed, notes)
    order.requests.extend(_requests(order, options))
    cells = 0
    for request in order.requests:
        with located(*request.where[: bool(options.section)]):
            cells += request.cells
    if cells > most_cells:
        raise InputError("book_too_many_cells", "count", cells=cells, limit=most_cells)
    if options.reroll and options.seed is None and not order.is_pinned:
        raise InputError("reroll_needs_seed", "reroll")
    if beyond := [number for number in options.reroll or () if not 1 <= number <= mazes]:
        raise InputError("reroll_no_such_maze", "reroll", number=beyond[0], mazes=mazes)
    return order


def expected_cells(grid: str, size: str | None, level: int) -> int:
    """A level counts as its usual size."""
    return TILINGS[grid].cells(*values.size(size)) if size else CELLS[level - 1]


def level_range(section: Section, children: Sequence[Child]) -> str:
    usual = section.possible_levels if section.scene else values.levels(DEFAULT_LEVELS)
    return section.level or (str(section.nearest_level()) if children else _part_of(usual, section))


def _at_themes_levels(section: Section, themes: dict[str | Path, ReadTheme]) -> Section:
    own = themes[section.theme].theme.level if section.theme else None
    if not own or section.level or section.size or section.ids:
        return section
    return section.model_copy(update={"level": _part_of(values.levels(own), section)})


def _part_of(levels: range, section: Section) -> str:
    """As much of the range as its kind of puzzle has."""
    return f"{section.nearest_level(levels[0])}-{section.nearest_level(levels[-1])}"


def _count(section: Section, children: Sequence[Child]) -> int:
    """The mazes of a section that is not pinned: for each child, or for the whole book."""
    return section.count or (1 if children else DEFAULT_COUNT)


def _requests(order: Order, options: BookOptions) -> Iterator[MazeRequest]:
    children = order.children
    context = Context(options.lang, options.encoding, options.large_print, bool(children))
    twins: Counter[str] = Counter()  # how many sections so far ask for the same mazes
    alike: Counter[str] = Counter()  # and how many requests
    turns: Counter[str | None] = Counter()  # and how many have each twist, or else each setting
    shown: set[object] = set()  # the looks of the mazes that are pinned so far
    for index, section in enumerate(order.sections):
        where = table_name("section", index + 1, section.title) if options.section else None
        # A child's page has one title, and the user's comes before a theme's.
        titled = not children or (options.title is None and section.title is None)
        twin = twins[_deciding(section)]
        with located(where):
            pinned = _pinned_templates(section, context)
            if section.ids:
                requests = _pinned_requests(section, pinned, len(children) or 1)
                shown |= {template.looks for template in pinned}
            else:
                read = order.themes[section.theme] if section.theme else None
                templates = _fresh_templates(section, read, context, titled)
                first = _first_entry(section, templates, twin, shown) if where else 0
                requests = _fresh_requests(section, templates, first, pinned, children)
                twins[_deciding(section)] += 1
        for request in requests:
            request = _placed(request, index, children, where)
            alike[source := _seed_source(request, twin, order.seed)] += not section.ids
            own = request.template.options
            turns[stories := own.kind.name if own.kind.has_twist else own.scene] += 1
            turn = order.seed + turns[stories] + _KINDS_APART * own.kind.number
            seed_text = f"{source} {alike[source]}"
            yield replace(request, titled=titled, seed_text=seed_text, turn=turn)


def _inherited(section: Section) -> dict[str, Any]:
    return {name: value for name, value in section.given().items() if name not in _NOT_INHERITED}


def _pinned_templates(section: Section, context: Context) -> list[Template]:
    """One for each ID. Those that are alike are one object, so that its pictures are read once."""
    own, known, templates = _inherited(section), dict[object, Template](), []
    for pin in section.pins:
        nearer = Section.among(pin.given())
        hashable = nearer | {"scenery": tuple(pin.scenery or ())} if "scenery" in nearer else nearer
        if (alike := (pin.featured, *hashable.items())) not in known:
            known[alike] = Template(Section.read(overridden(own, nearer)), context, pin.featured)
        templates.append(known[alike])
    return templates


def _pinned_requests(section: Section, pinned: list[Template], children: int) -> list[MazeRequest]:
    share, odd = divmod(len(pinned), children)
    if odd:
        raise InputError("ids_not_shared_evenly", "ids", ids=len(pinned), children=children)
    pins = enumerate(zip(section.pins, pinned, strict=True))
    return [MazeRequest(template, at // share, 0, pin.id) for at, (pin, template) in pins]


def _fresh_templates(
    section: Section, read: ReadTheme | None, context: Context, titled: bool
) -> list[Template]:
    """One for each of the theme's entries, whose titles are kept if `titled`."""
    own = _inherited(section)
    if not read:
        return [Template(Section.read(own), context)]
    templates = []
    for place in places_for(section, read.theme):
        entry = read.theme.maze[place]
        left = compatible_part(in_language(entry.given(), read.theme, context.lang), own)
        with located(where := read.where(place)):
            options = Section.read(Section.among(left) | own | ({} if titled else {"title": None}))
        offered = context._replace(shape_is_themes=not left.keys().isdisjoint(SHAPE_OPTIONS))
        templates.append(Template(options, offered, entry.featured, where, entry.has_icons))
    return templates


def _first_entry(section: Section, templates: list[Template], twin: int, shown: set[object]) -> int:
    """Sections start at different entries of a theme, and none depends on another's count."""
    steps = values.levels(section.level or "1")[0] - 1 + len(CELLS) * twin
    first, count = round(steps * _GOLDEN * len(templates)), len(templates)
    turns = range(first, first + count)
    return next((turn for turn in turns if templates[turn % count].looks not in shown), first)


def _fresh_requests(
    section: Section,
    entries: list[Template],
    first: int,
    pinned: list[Template],
    children: list[Child],
) -> list[MazeRequest]:
    """The entries are taken in turn, from the first, while the levels climb."""
    count, kept = _count(section, children), list(zip(section.keep or [], pinned, strict=True))
    own_levels = [child.level for child in children] or [None]
    if any(maze.child > len(own_levels) for maze, _ in kept):
        raise InputError("kept_for_no_child", "keep", children=len(own_levels))
    waiting, requests = deque(entries), []
    waiting.rotate(-first)
    for child, own_level in enumerate(own_levels):
        span = values.levels(str(own_level or level_range(section, children)))
        if children and count == 1 and len(span) > 1:
            raise InputError("class_needs_one_level", "level")
        levels = _spread(span, count)
        templates = [_next_entry(waiting, level) for level in levels]
        if not children:
            _fit_for_a_cover(templates, levels)
        if set(span) <= set(section.possible_levels):  # an entry's own scene or kind may have fewer
            levels = [
                one.options.nearest_level(n) for one, n in zip(templates, levels, strict=True)
            ]
        own = [(maze, template) for maze, template in kept if maze.child == child + 1]
        requests += _around_kept(child, templates, levels, own)
    return requests


def _next_entry(waiting: deque[Template], level: int) -> Template:
    """It goes to the back of the queue. One that lacks the level keeps its place."""
    entry = next((one for one in waiting if level in one.options.possible_levels), waiting[0])
    waiting.remove(entry)
    waiting.append(entry)
    return entry


def _spread(span: range, count: int) -> list[int]:
    """So many levels, evenly from the first of the span to the last."""
    if count >= len(span):
        return [span[place * len(span) // count] for place in range(count)]
    return [span[round(place * (len(span) - 1) / max(count - 1, 1))] for place in range(count)]


def _fit_for_a_cover(templates: list[Template], levels: list[int]) -> None:
    """A theme's featured picture trades places with another, if it would have too few walls."""
    featured = [place for place, template in enumerate(templates) if template.featured]
    full = bisect_left(levels, min(_FULL_LEVEL, levels[-1]))  # the first place that would do
    if featured and (last := featured[-1]) < full:
        templates[last], templates[full] = templates[full], templates[last]


def _around_kept(
    child: int, templates: list[Template], levels: list[int], kept: list[tuple[Kept, Template]]
) -> list[MazeRequest]:
    """A kept maze takes the place of the nearest level, and of its own entry of the theme."""
    if len(kept) > len(levels):
        raise InputError("kept_over_count", "keep", kept=len(kept), count=len(levels))
    for maze, own in kept:
        levels.remove(min(levels, key=lambda level: abs(level - maze.level)))
        templates.remove(next((one for one in templates if one.looks == own.looks), templates[-1]))
    return [
        *(MazeRequest(template, child, maze.level, maze.id) for maze, template in kept),
        *(MazeRequest(one, child, level) for one, level in zip(templates, levels, strict=True)),
    ]


def _placed(
    request: MazeRequest, section: int, children: list[Child], where: Message | None
) -> MazeRequest:
    """The request with its section and its child, and what an error about it should name."""
    child = children[request.child] if children else None
    own = Message("at_id", id=request.id) if request.id else request.template.where
    places = tuple(
        filter(None, (where, Message("at_child", name=child.name) if child else None, own))
    )
    name, has_own_level = (child.name, bool(child.level)) if child else (None, False)
    return replace(request, section=section, name=name, has_own_level=has_own_level, where=places)


def _seed_source(request: MazeRequest, twin: int, book_seed: int) -> str:
    """Each template, child and level has seeds of its own, so that others can come and go."""
    options = request.template.options
    seed = book_seed if options.seed is None else None
    theme = options.theme if isinstance(options.theme, str) else None  # files move
    level = None if options.size and not request.has_own_level else request.level
    return repr((seed, theme, _deciding(options), twin, request.name, level))


def _deciding(section: Section) -> str:
    """The options that its mazes follow from. Its title, count and files are no part of that."""
    own = (getattr(section, name) for name in ("scene", "puzzle", *puzzles.OPTIONS))
    texts = [value for value in own if isinstance(value, str)]
    return repr([*(getattr(section, name) for name in _DECIDING), ",".join(texts) or None])
