"""What a book asks for, as one request for each maze. It is held to the limits before any work."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from mazeprint import puzzles
from mazeprint.books.templates import (
    Deck,
    Shown,
    Template,
    entries_asked,
    fresh_templates,
    pinned_templates,
)
from mazeprint.engine.levels import CELLS
from mazeprint.errors import InputError, Places, located
from mazeprint.frozen.ids import from_id
from mazeprint.frozen.tilings import TILINGS
from mazeprint.jobs.designs import binding_of
from mazeprint.jobs.maker import Context, Maker
from mazeprint.jobs.name_mazes import NameForm, name_forms
from mazeprint.jobs.theming import checked_theme
from mazeprint.layout.page.proportions import Place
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
    Pin,
    Section,
    overridden,
    table_name,
    too_many_mazes,
)
from mazeprint.options.maze import SHAPE_OPTIONS, new_seed
from mazeprint.readers.book_file import read_pinned
from mazeprint.readers.names import read_children
from mazeprint.readers.themes import ReadTheme
from mazeprint.words import ChildName

_GOLDEN = 0.382  # steps of this share of a theme's entries land far from one another
_FULL_LEVEL = 4  # from here a picture looks like a maze at a glance
_KINDS_APART = 3  # stories, so that two sections in one setting do not start with the same
_ASKING = {"puzzle", "scene", *SHAPE_OPTIONS, *puzzles.OPTIONS}
_DECIDING = (
    *("seed", "level", "size", "grid", "shape", "shape_text", "algorithm"),
    *("entrance", "exit", "loops", "weave"),
)


@dataclass(frozen=True, eq=False)
class MazeRequest:
    """One place in the book, and the maze that it asks for."""

    template: Template
    child: int  # from 0, by their place in the class; 0 if there is none
    level: int  # unless it is pinned
    id: str | None = None  # the pinned ID
    called: ChildName | None = None
    has_own_level: bool = False  # the child's, which replaces even a size
    section: int = 0  # from 0
    titled: bool = True  # its maze may have a title of its own
    where: Places = ()
    seed_text: str = ""  # which its seeds are hashed from
    turn: int = 0  # which story it tells, if it is of those that have some
    is_repeat: bool = False  # its theme had no entry left that the reader has not met

    @property
    def name(self) -> str | None:
        return self.called and self.called.whole

    @property
    def maker(self) -> Maker:
        by_level = self.has_own_level and not self.id
        return self.template.maker_by_level if by_level else self.template.maker

    @cached_property
    def forms(self) -> list[NameForm]:
        return name_forms(self.maker, self.called)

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
    entries: dict[int, list[Template]]  # by section: those of its theme, for a reroll to take
    excluded: list[Pin]  # the mazes of other volumes
    seed: int
    notes: list[Message]
    is_stored: bool  # in a book file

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
            (from_id(one.id) if one.id else one.template.options).scene
            or any(
                getattr(one.template.options, name) != getattr(self.sections[one.section], name)
                for name in ("start_icon", "start_picture", "shape_text", "shape_file")
            )
            for one in self.requests
        )


def take_order(
    options: BookOptions,
    most_mazes: int = MAX_MAZES,
    most_cells: int = MAX_BOOK_CELLS,
    folder: Path | None = None,
) -> Order:
    """`folder` is the book file's. Without one, no theme file that a plan names is read."""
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
    excluded = [pin for plan in options.exclude or () for pin in read_pinned(plan)]
    order = Order(
        [], sections, children, themes, defaultdict(list), excluded, seed, notes, bool(folder)
    )
    order.requests.extend(_requests(order, options, folder))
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


def _requests(order: Order, options: BookOptions, folder: Path | None) -> Iterator[MazeRequest]:
    children = order.children
    binding = binding_of(options)
    place = Place(binding.setup.paper, binding.content_box(1, 1), options.large_print)
    context = Context(options.lang, options.encoding, place, has_class_list=bool(children))
    twins: Counter[str] = Counter()  # how many sections so far ask for the same mazes
    alike: Counter[str] = Counter()  # and how many requests
    turns: Counter[str | None] = Counter()  # and how many have each twist, or else each setting
    pinned = _pins_by_section(order, options, context)
    shown = _shown_by_pins(order, pinned)
    for index, section in enumerate(order.sections):
        where = _section_name(options, index, section)
        # A child's page has one title, and the user's comes before a theme's.
        titled = not children or (options.title is None and section.title is None)
        twin = twins[_deciding(section)]
        with located(where):
            if section.ids:
                requests = _pinned_requests(section, pinned[index], len(children) or 1)
                if options.reroll:
                    order.entries[index] = entries_asked(section, folder, context, titled)
            else:
                read = order.themes[section.theme] if section.theme else None
                own_puzzles = [_own_puzzle(child, options, index) for child in children] or [()]
                decks = {}  # children with the same puzzle share one
                for puzzle in dict.fromkeys(own_puzzles):
                    asked = Section.read(overridden(section.given(), dict(puzzle)))
                    templates = fresh_templates(asked, read, context, titled)
                    first = _first_entry(section, len(templates), twin, order.seed, not where)
                    decks[puzzle] = Deck(templates, first)
                order.entries[index] = templates if read and not any(own_puzzles) else []
                each = [decks[puzzle] for puzzle in own_puzzles]
                requests = _fresh_requests(section, each, pinned[index], children, shown)
                twins[_deciding(section)] += 1
        for request in requests:
            request = _placed(request, index, children, where)
            alike[source := _seed_source(request, twin, order.seed)] += not section.ids
            own = request.template.options
            turns[stories := own.kind.name if own.kind.has_twist else own.scene] += 1
            turn = order.seed + turns[stories] + _KINDS_APART * own.kind.number
            seed_text = f"{source} {alike[source]}"
            yield replace(request, titled=titled, seed_text=seed_text, turn=turn)


def _section_name(options: BookOptions, index: int, section: Section) -> Message | None:
    return table_name("section", index + 1, section.title) if options.section else None


def _pins_by_section(order: Order, options: BookOptions, context: Context) -> list[list[Template]]:
    templates = []
    for index, section in enumerate(order.sections):
        with located(_section_name(options, index, section)):
            templates.append(pinned_templates(section, context))
    return templates


def _shown_by_pins(order: Order, pinned: list[list[Template]]) -> Mapping[int, Shown]:
    """By child: what the other volumes show, and the mazes that are pinned in any section."""
    shown, children = defaultdict[int, Shown](lambda: Shown(order.excluded)), len(order.children)
    for section, templates in zip(order.sections, pinned, strict=True):
        for at, (pin, template) in enumerate(zip(section.pins, templates, strict=True)):
            child = pin.child - 1 if isinstance(pin, Kept) else at * children // len(templates)
            shown[child].add(template)
    return shown


def _pinned_requests(section: Section, pinned: list[Template], children: int) -> list[MazeRequest]:
    share, odd = divmod(len(pinned), children)
    if odd:
        raise InputError("ids_not_shared_evenly", "ids", ids=len(pinned), children=children)
    pins = enumerate(zip(section.pins, pinned, strict=True))
    return [MazeRequest(template, at // share, 0, pin.id) for at, (pin, template) in pins]


def _own_puzzle(child: Child, options: BookOptions, index: int) -> tuple[tuple[str, Any], ...]:
    """The child's options, unless the section is one of several and asks for its own puzzle."""
    sections = options.section or []
    asks = len(sections) > 1 and sections[index].model_fields_set & _ASKING
    return () if asks else tuple(child.own_puzzle.items())


def _first_entry(section: Section, entries: int, twin: int, seed: int, is_alone: bool) -> int:
    """Sections start far apart in a theme. The user's own is in their order, and ours in none."""
    steps = 0 if is_alone else values.levels(section.level or "1")[0] - 1 + len(CELLS) * twin
    return round(steps * _GOLDEN * entries) + (seed if isinstance(section.theme, str) else 0)


def _fresh_requests(
    section: Section,
    decks: list[Deck],
    pinned: list[Template],
    children: list[Child],
    shown: Mapping[int, Shown],
) -> list[MazeRequest]:
    """For each child in turn: the mazes that are kept, and new ones while the levels climb."""
    count, kept = _count(section, children), list(zip(section.keep or [], pinned, strict=True))
    own_levels = [child.level for child in children] or [None]
    if any(maze.child > len(own_levels) for maze, _ in kept):
        raise InputError("kept_for_no_child", "keep", children=len(own_levels))
    requests = []
    for child, (own_level, deck) in enumerate(zip(own_levels, decks, strict=True)):
        span = values.levels(str(own_level or level_range(section, children)))
        if children and count == 1 and len(span) > 1:
            raise InputError("class_needs_one_level", "level")
        own = [(maze, template) for maze, template in kept if maze.child == child + 1]
        requests += [MazeRequest(template, child, maze.level, maze.id) for maze, template in own]
        levels = _left_over(_spread(span, count), [maze.level for maze, _ in own])
        if children:  # so that a child who is added gets the next story, and not the first
            deck.deal([maze.level for maze, _ in own], Shown())
        dealt = deck.deal(levels, shown[child])
        if not (children or section.size):
            _fit_for_a_cover(dealt, levels)
        for (template, times), level in zip(dealt, levels, strict=True):
            if set(span) <= set(section.possible_levels):  # an entry's scene or kind may have fewer
                level = template.options.nearest_level(level)
            is_repeat = bool(times and template.entry)
            requests.append(MazeRequest(template, child, level, is_repeat=is_repeat))
    return requests


def _spread(span: range, count: int) -> list[int]:
    """So many levels, evenly from the first of the span to the last."""
    if count >= len(span):
        return [span[place * len(span) // count] for place in range(count)]
    return [span[round(place * (len(span) - 1) / max(count - 1, 1))] for place in range(count)]


def _left_over(levels: list[int], kept: list[int]) -> list[int]:
    """A kept maze takes the place of the nearest level."""
    if len(kept) > len(levels):
        raise InputError("kept_over_count", "keep", kept=len(kept), count=len(levels))
    for own in kept:
        levels.remove(min(levels, key=lambda level: abs(level - own)))
    return levels


def _fit_for_a_cover(dealt: list[tuple[Template, int]], levels: list[int]) -> None:
    """A theme's featured picture trades places with another, if it would have too few walls."""
    featured = [place for place, (template, _) in enumerate(dealt) if template.own.featured]
    if not featured:
        return
    last, full = featured[-1], bisect_left(levels, min(_FULL_LEVEL, levels[-1]))
    if (
        last < full
        and levels[full] in dealt[last][0].levels
        and levels[last] in dealt[full][0].levels
    ):
        dealt[last], dealt[full] = dealt[full], dealt[last]


def _placed(
    request: MazeRequest, section: int, children: list[Child], where: Message | None
) -> MazeRequest:
    """The request with its section and its child, and what an error about it should name."""
    child = children[request.child] if children else None
    own = Message("at_id", id=request.id) if request.id else request.template.where
    places = tuple(
        filter(None, (where, Message("at_child", name=child.name) if child else None, own))
    )
    called, has_own_level = (child.called, bool(child.level)) if child else (None, False)
    return replace(
        request, section=section, called=called, has_own_level=has_own_level, where=places
    )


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
