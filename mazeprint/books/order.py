"""What a book asks for, worked out and held to its limits before any maze is made."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from mazeprint.books.kinds import Kind, fresh_kinds, pinned_kinds
from mazeprint.engine.levels import CELLS
from mazeprint.errors import InputError, located
from mazeprint.frozen.ids import from_id
from mazeprint.frozen.tilings import TILINGS
from mazeprint.jobs.lessons import Classroom
from mazeprint.jobs.theming import checked_theme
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
    table_name,
    too_many_mazes,
)
from mazeprint.options.maze import DEFAULT_LEVEL
from mazeprint.readers.names import read_children
from mazeprint.readers.themes import ReadTheme

_GOLDEN = 0.382  # steps of this share of a theme's entries land far from one another
_FULL_LEVEL = 4  # from here a picture looks like a maze at a glance
_DECIDING = (
    *("seed", "level", "size", "grid", "shape", "shape_text", "algorithm"),
    *("entrance", "exit", "loops", "weave", "lesson"),
)


class Packet(NamedTuple):
    """The mazes of one section: for the whole book, or for one child."""

    child: int
    name: str | None
    kinds: list[Kind]  # one for each maze
    levels: list[int]  # the same, unless all are pinned
    ids: list[str]  # of the first mazes, or of all
    own_level: bool  # the child's level replaces even a size


@dataclass(frozen=True)
class SectionOrder:
    section: Section
    where: str | None
    children: list[Child]
    kinds: list[Kind]  # to be taken in turn
    kept: list[tuple[Kept, Kind]]
    titled: bool  # a maze may have a title of its own
    twin: int  # how many sections before it ask for the same mazes
    shown: frozenset[object]  # the looks of the mazes that are pinned before it

    @property
    def mazes(self) -> int:
        return len(self.section.ids) if self.section.ids else self._each * (len(self.children) or 1)

    @property
    def level(self) -> str:
        """Or a range of them."""
        return self.section.level or str(DEFAULT_LEVEL if self.children else DEFAULT_LEVELS)

    @property
    def _each(self) -> int:
        return self.section.count or (1 if self.children else DEFAULT_COUNT)

    @cached_property
    def packets(self) -> list[Packet]:
        ids = [pin.id for pin in self.section.ids or []]
        children: list[Child | None] = [*self.children] or [None]
        share, odd = divmod(self.mazes, len(children))
        if odd:
            raise InputError(f"{len(ids)} IDs cannot be shared by {len(children)} children", "ids")
        kinds = islice(cycle(self.kinds), self._first_kind, None)
        packets = [
            Packet(
                number,
                child.name if child else None,
                list(islice(kinds, share)),
                [] if ids else self._levels(child.level if child else None),
                ids[number * share : (number + 1) * share],
                bool(child and child.level),
            )
            for number, child in enumerate(children)
        ]
        if any(maze.child > len(packets) for maze, _ in self.kept):
            raise InputError(f"a maze is kept for a child beyond the {len(packets)} here", "keep")
        if not ids and not self.children:
            packets = list(map(_fit_for_a_cover, packets))
        return list(map(self._with_kept, packets)) if self.kept else packets

    def _with_kept(self, packet: Packet) -> Packet:
        """Each stands for the nearest level, and for its own entry of the theme."""
        kept = [(maze, kind) for maze, kind in self.kept if maze.child == packet.child + 1]
        kinds, levels = list(packet.kinds), list(packet.levels)
        if len(kept) > len(levels):
            raise InputError(f"{len(kept)} mazes are kept, and the count is {len(levels)}", "keep")
        for maze, own in kept:
            levels.remove(min(levels, key=lambda level: abs(level - maze.level)))
            kinds.remove(next((kind for kind in kinds if kind.looks == own.looks), kinds[-1]))
        return packet._replace(
            kinds=[kind for _, kind in kept] + kinds,
            levels=[maze.level for maze, _ in kept] + levels,
            ids=[maze.id for maze, _ in kept],
        )

    @property
    def _first_kind(self) -> int:
        """Sections start at different entries of a theme, and none depends on another's count."""
        if self.section.ids or not self.where:
            return 0
        steps = values.levels(self.section.level or "1")[0] - 1 + len(CELLS) * self.twin
        first, count = round(steps * _GOLDEN * len(self.kinds)), len(self.kinds)
        turns = range(first, first + count)
        return next((n for n in turns if self.kinds[n % count].looks not in self.shown), first)

    def _levels(self, own: int | None) -> list[int]:
        span, count = values.levels(str(own or self.level)), self._each
        if count >= len(span):
            return [span[place * len(span) // count] for place in range(count)]
        if count == 1 and self.children:
            raise InputError("with one maze for each child, give one level, not a range", "level")
        return [span[round(place * (len(span) - 1) / max(count - 1, 1))] for place in range(count)]

    @cached_property
    def cells(self) -> list[int]:
        return [cells for packet in self.packets for cells in _cells_in(packet)]


def _cells_in(packet: Packet) -> Iterator[int]:
    yield from (from_id(id).cells for id in packet.ids)
    for kind, level in list(zip(packet.kinds, packet.levels, strict=False))[len(packet.ids) :]:
        size = None if packet.own_level else kind.options.size
        yield expected_cells(kind.options.grid, size, level)


def _fit_for_a_cover(packet: Packet) -> Packet:
    """A theme's featured picture trades places with another, if it would have too few walls."""
    kinds, levels = list(packet.kinds), packet.levels
    featured = [place for place, kind in enumerate(kinds) if kind.featured]
    full = bisect_left(levels, min(_FULL_LEVEL, levels[-1]))  # the first place that would do
    if featured and (last := featured[-1]) < full:
        kinds[last], kinds[full] = kinds[full], kinds[last]
    return packet._replace(kinds=kinds)


def deciding(section: Section) -> str:
    """What its mazes follow from. Its title and count are no part of that."""
    return repr([getattr(section, name) for name in _DECIDING])


def expected_cells(grid: str, size: str | None, level: int) -> int:
    """A level counts as its usual size."""
    return TILINGS[grid].cells(*values.size(size)) if size else CELLS[level - 1]


class Order(NamedTuple):
    sections: list[SectionOrder]
    children: list[Child]
    notes: list[str]
    themes: dict[str | Path, ReadTheme]
    largest: int  # the cells of the largest maze

    @property
    def mazes(self) -> int:
        return sum(section.mazes for section in self.sections)

    @property
    def is_pinned(self) -> bool:
        return all(order.section.ids for order in self.sections)


def take_order(
    options: BookOptions, most_mazes: int = MAX_MAZES, most_cells: int = MAX_BOOK_CELLS
) -> Order:
    children, notes = read_children(options)
    sources = dict.fromkeys(series.theme for series in (options, *(options.section or ())))
    themes = {
        source: checked_theme(source, options.font) for source in sources if source is not None
    }
    sections = list(_section_orders(options, children, themes))
    if (mazes := sum(section.mazes for section in sections)) > most_mazes:
        raise too_many_mazes(mazes, most_mazes)
    cells = []
    for section in sections:
        with located(section.where):
            cells += section.cells
    if sum(cells) > most_cells:
        raise InputError(
            f"the book has {sum(cells):,} cells, and the limit is {most_cells:,}; "
            "use fewer or smaller mazes",
            "count",
        )
    notes += [note for read in themes.values() for note in read.notes]
    return Order(sections, children, notes, themes, max(cells))


def _section_orders(
    options: BookOptions, children: list[Child], themes: dict[str | Path, ReadTheme]
) -> Iterator[SectionOrder]:
    twins: Counter[str] = Counter()
    shown: frozenset[object] = frozenset()
    classroom = Classroom(options.lang, options.encoding, options.large_print, bool(children))
    for number, section in enumerate(options.sections(), 1):
        where = table_name("section", number, section.title) if options.section else None
        # A child's page has one title, and the user's comes before a theme's.
        titled = not children or (options.title is None and section.title is None)
        read = None if section.theme is None else themes[section.theme]
        with located(where):
            pinned = pinned_kinds(section, classroom)
            kinds = pinned if section.ids else fresh_kinds(section, read, classroom, titled)
        kept = [] if section.ids else list(zip(section.keep or [], pinned, strict=True))
        twin = twins[deciding(section)]
        yield SectionOrder(section, where, children, kinds, kept, titled, twin, shown)
        shown |= {kind.looks for kind in kinds if section.ids}
        twins[deciding(section)] += 0 if section.ids else 1
