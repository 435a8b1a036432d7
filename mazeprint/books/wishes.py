"""Each place in a book that wants a maze."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from mazeprint.books.kinds import Kind
from mazeprint.books.order import Order, Packet, SectionOrder, deciding
from mazeprint.errors import located
from mazeprint.jobs import name_mazes
from mazeprint.jobs.maker import Maker

_KEPT_CELLS = 1_000_000  # about 20 MB of figures


@dataclass(frozen=True, eq=False)
class Wish:
    section: int
    order: SectionOrder
    packet: Packet
    turn: int  # its place in the packet
    source: str  # of its seeds
    keeps_figure: bool  # or else its maze is carved again for each page that shows it

    @property
    def kind(self) -> Kind:
        return self.packet.kinds[self.turn]

    @property
    def id(self) -> str | None:
        """Of its maze, if that is pinned."""
        return self.packet.ids[self.turn] if self.turn < len(self.packet.ids) else None

    @property
    def level(self) -> int:
        """Of its maze, unless that is pinned."""
        return self.packet.levels[self.turn]

    @property
    def maker(self) -> Maker:
        return (
            self.kind.maker_by_level if self.packet.own_level and not self.id else self.kind.maker
        )

    @cached_property
    def forms(self) -> list[name_mazes.Form]:
        return name_mazes.forms_of(self.maker, self.packet.name)

    @contextmanager
    def located(self) -> Iterator[None]:
        child = f"the maze for {self.packet.name}" if self.packet.name else None
        with (
            located(self.order.where),
            located(child),
            located(f"ID {self.id}" if self.id else self.kind.where),
        ):
            yield


def wishes_of(order: Order, seed: int) -> Iterator[Wish]:
    """Pinned mazes go first, so that it is the others that give way to them."""
    alike: Counter[str] = Counter()
    cells = 0
    for index, section in sorted(enumerate(order.sections), key=lambda s: not s[1].section.ids):
        places = ((packet, turn) for packet in section.packets for turn in range(len(packet.kinds)))
        for (packet, turn), own_cells in zip(places, section.cells, strict=True):
            source = "" if section.section.ids else _source(section, packet, turn, seed)
            alike[source] += 1
            cells += own_cells
            yield Wish(
                index, section, packet, turn, f"{source} {alike[source]}", cells <= _KEPT_CELLS
            )


def _source(section: SectionOrder, packet: Packet, turn: int, book_seed: int) -> str:
    """Each kind, child and level has seeds of its own, so that others can come and go."""
    options = packet.kinds[turn].options
    seed = book_seed if options.seed is None else None
    theme = options.theme if isinstance(options.theme, str) else None  # files move
    level = None if options.size and not packet.own_level else packet.levels[turn]
    return repr((seed, theme, deciding(options), section.twin, packet.name, level))
