"""What a book asks for, worked out and held to its limits before any maze is made."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mazeprint.engine.levels import CELLS
from mazeprint.errors import InputError, located
from mazeprint.frozen.ids import from_id
from mazeprint.frozen.tilings import TILINGS
from mazeprint.options import values
from mazeprint.options.book import (
    DEFAULT_COUNT,
    DEFAULT_LEVELS,
    MAX_BOOK_CELLS,
    MAX_MAZES,
    BookOptions,
    Child,
    Section,
    section_name,
    too_many_mazes,
)
from mazeprint.options.maze import DEFAULT_LEVEL
from mazeprint.readers.names import read_children


class Packet(NamedTuple):
    """The mazes of one section: for the whole book, or for one child."""

    child: int
    name: str | None
    levels: list[int]  # one for each maze; none if they are pinned
    ids: list[str]
    own_level: bool  # the child's level replaces even a size


@dataclass(frozen=True)
class SectionOrder:
    section: Section
    where: str | None
    children: list[Child]

    @property
    def mazes(self) -> int:
        return len(self.section.ids) if self.section.ids else self._each * (len(self.children) or 1)

    @property
    def _each(self) -> int:
        return self.section.count or (1 if self.children else DEFAULT_COUNT)

    @cached_property
    def packets(self) -> list[Packet]:
        ids = self.section.ids or []
        children: list[Child | None] = [*self.children] or [None]
        share, odd = divmod(len(ids), len(children))
        if odd:
            raise InputError(f"{len(ids)} IDs cannot be shared by {len(children)} children", "ids")
        return [
            Packet(
                number,
                child.name if child else None,
                [] if ids else self._levels(child.level if child else None),
                ids[number * share : (number + 1) * share],
                bool(child and child.level),
            )
            for number, child in enumerate(children)
        ]

    def _levels(self, own: int | None) -> list[int]:
        usual = DEFAULT_LEVEL if self.children else DEFAULT_LEVELS
        span, count = values.levels(str(own or self.section.level or usual)), self._each
        if count >= len(span):
            return [span[place * len(span) // count] for place in range(count)]
        if count == 1 and self.children:
            raise InputError("with one maze for each child, give one level, not a range", "level")
        return [span[round(place * (len(span) - 1) / max(count - 1, 1))] for place in range(count)]

    def cells(self) -> list[int]:
        grid, size = self.section.grid, self.section.size
        return [from_id(id).cells for id in self.section.ids or []] + [
            expected_cells(grid, None if packet.own_level else size, level)
            for packet in self.packets
            for level in packet.levels
        ]


def expected_cells(grid: str, size: str | None, level: int) -> int:
    """A level counts as its usual size."""
    return TILINGS[grid].cells(*values.size(size)) if size else CELLS[level - 1]


class Order(NamedTuple):
    sections: list[SectionOrder]
    children: list[Child]
    notes: list[str]
    largest: int  # the cells of the largest maze


def take_order(
    options: BookOptions, most_mazes: int = MAX_MAZES, most_cells: int = MAX_BOOK_CELLS
) -> Order:
    children, notes = read_children(options)
    sections = [
        SectionOrder(
            section, section_name(number, section.title) if options.section else None, children
        )
        for number, section in enumerate(options.sections(), 1)
    ]
    if (mazes := sum(section.mazes for section in sections)) > most_mazes:
        raise too_many_mazes(mazes, most_mazes)
    cells = []
    for section in sections:
        with located(section.where):
            cells += section.cells()
    if sum(cells) > most_cells:
        raise InputError(
            f"the book has {sum(cells):,} cells, and the limit is {most_cells:,}; "
            "use fewer or smaller mazes",
            "count",
        )
    return Order(sections, children, notes, max(cells))
