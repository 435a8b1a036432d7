"""Choosing the mazes of a book: all different, and climbing in effort."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import count

from mazeprint.engine.levels import CELLS
from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import InputError, located
from mazeprint.jobs import name_mazes
from mazeprint.jobs.book.checks import named
from mazeprint.jobs.book.orders import Order, Packet, SectionOrder
from mazeprint.jobs.designs import captions_of
from mazeprint.jobs.maker import Maker, Miss
from mazeprint.layout.book.binding import Binding
from mazeprint.layout.book.design import Puzzle
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.maze.styles import figure_of, footprint_of
from mazeprint.layout.page import proportions
from mazeprint.layout.page.composer import Captions, Imprint
from mazeprint.options.book import Section

_MAX_REPEATS = 500  # in a row; after that there is almost surely no other maze of the kind
_PRACTICE_REPEATS, _LEVEL_REPEATS = 8, 20
_KEPT_CELLS = 250_000  # about 5 MB of figures
_CAUSES = {
    True: "where a level has too few cells to show the shape, it has the fewest that do",
    False: "these options do not reach every level, so the nearest found stand in",
}
_DECIDING = (
    *("title", "count", "level", "size", "grid", "shape", "shape_text", "algorithm"),
    *("entrance", "exit", "loops", "weave"),
)


@dataclass
class Chooser:
    binding: Binding
    mono: bool
    seed: int
    advance: Callable[[], None]
    _notes: dict[str, None] = field(default_factory=dict)  # in order, each once
    _misses: dict[str, Miss] = field(default_factory=dict)  # by ID
    _shortened: dict[str, dict[str, None]] = field(default_factory=dict)  # see `name_mazes`
    _seen: set[bytes] = field(default_factory=set)
    _used_up: set[tuple[str | None, str | None, int]] = field(default_factory=set)
    _cells: int = 0
    _twins: Counter[str] = field(default_factory=Counter)

    def puzzles(self, order: Order) -> list[Puzzle]:
        chosen: list[Puzzle] = []
        # Pinned mazes go first, so that it is the others that give way to them.
        for index, section in sorted(enumerate(order.sections), key=lambda s: not s[1].section.ids):
            with located(section.where):
                chosen += self._of_section(index, section)
        chosen.sort(key=lambda puzzle: (puzzle.child, puzzle.section))
        return [replace(puzzle, number=number) for number, puzzle in enumerate(chosen, 1)]

    def notes(self, puzzles: list[Puzzle]) -> Iterator[str]:
        """One for each cause, however many mazes it concerns."""
        yield from self._notes
        yield from name_mazes.notes_on(self._shortened)
        missed: dict[Miss, list[Puzzle]] = defaultdict(list)
        for puzzle in puzzles:
            if miss := self._misses.get(puzzle.imprint.id):
                missed[miss].append(puzzle)
        for outgrown, cause in _CAUSES.items():
            details = [
                f"{named(some)} at level {miss.got}"
                + ("" if miss.got == miss.asked else f" in place of {miss.asked}")
                for miss, some in missed.items()
                if miss.outgrown == outgrown
            ]
            if details:
                yield f"{cause}: {'; '.join(details)}"

    def _of_section(self, index: int, order: SectionOrder) -> Iterator[Puzzle]:
        section, seeds = order.section, self._seeds(order.section)
        maker = Maker(section)
        captions = captions_of(section, self.mono, opaque=self.binding.kind == "kdp")
        self._notes |= dict.fromkeys(maker.notes())
        by_level = Maker(section.model_copy(update={"size": None})) if section.size else maker
        for packet in order.packets:
            if packet.ids:
                mazes = self._pinned(maker, packet)
            else:
                mazes = self._fresh(by_level if packet.own_level else maker, order, packet, seeds)
            graded = []
            with located(f"the maze for {packet.name}" if packet.name else None):
                for maze in mazes:
                    puzzle = self._puzzle(maze, index, section, packet, captions)
                    graded.append((maze.stats.effort, puzzle))
                    self.advance()
            if not packet.ids:
                graded.sort(key=lambda pair: pair[0])
            yield from (puzzle for _, puzzle in graded)

    def _puzzle(
        self, maze: CarvedMaze, index: int, section: Section, packet: Packet, captions: Captions
    ) -> Puzzle:
        return Puzzle(
            number=0,  # until the book is in order
            section=index,
            child=packet.child,
            name=packet.name,
            captions=captions,
            style=section.style,
            per_page=section.per_page,
            imprint=Imprint(maze.id, maze.stats.level),
            footprint=footprint_of(maze, section.style),
            recipe=maze.recipe,
            silhouette=maze.silhouette,
            kept=self._kept(maze, section.style),
        )

    def _kept(self, maze: CarvedMaze, style: str | None) -> Figure | None:
        self._cells += len(maze.grid)
        return figure_of(maze, style) if self._cells <= _KEPT_CELLS else None

    def _seeds(self, section: Section) -> Iterator[int]:
        """They follow from the section's settings, so other sections can come and go."""
        seed = self.seed if section.seed is None else section.seed
        settings = repr([seed, *(getattr(section, name) for name in _DECIDING)])
        self._twins[settings] += 1
        prefix = f"{settings} {self._twins[settings]}"
        return (int.from_bytes(sha256(f"{prefix} {n}".encode()).digest()[:4]) for n in count())

    def _pinned(self, maker: Maker, packet: Packet) -> Iterator[CarvedMaze]:
        for id in packet.ids:
            maze = name_mazes.pinned_maze(name_mazes.forms_of(maker, packet.name), maker, id)
            if not self._is_new(maze):
                raise InputError(f"the maze {maze.id} is in the book twice", "ids")
            yield maze

    def _fresh(
        self, maker: Maker, order: SectionOrder, packet: Packet, seeds: Iterator[int]
    ) -> Iterator[CarvedMaze]:
        paper, content = self.binding.stationery.paper, self.binding.content_box(1, 1)
        aspect = proportions.aspect(proportions.book_space(paper, content, order.section.per_page))
        for done, level in enumerate(packet.levels, packet.child * len(packet.levels)):
            tries = (
                name_mazes.fullest_maze(forms, next(seeds), tried, aspect)
                for forms, tried in self._attempts(maker, order, packet, level)
            )
            if (found := next((tried for tried in tries if self._is_new(tried[1])), None)) is None:
                raise InputError(
                    f"only {done} different mazes of this kind were found, and {order.mazes} are "
                    "needed; use a larger size or a lower count",
                    "count",
                )
            form, maze = found
            if form.kind and packet.name:
                self._shortened.setdefault(form.kind, {})[packet.name] = None
            self._notes |= dict.fromkeys(form.maker.notes_on(maze))
            if miss := maker.miss(maze, level):
                self._misses[maze.id] = miss
            yield maze

    def _attempts(
        self, maker: Maker, order: SectionOrder, packet: Packet, level: int
    ) -> Iterator[tuple[list[name_mazes.Form], int]]:
        """The forms and level of each try at a new maze. A small kind soon runs out of them."""
        forms = name_mazes.forms_of(maker, packet.name)
        if maker.is_pencil_practice:  # after the winding roads, any maze will do
            yield from [(forms, level)] * _PRACTICE_REPEATS
            plain = Maker(maker.kind.model_copy(update={"algorithm": "division"}))
            forms = name_mazes.forms_of(plain, None)
        while not maker.kind.size and level < len(CELLS):
            if (kind := (order.where, forms[0].maker.kind.shape_text, level)) not in self._used_up:
                yield from [(forms, level)] * _LEVEL_REPEATS
                self._used_up.add(kind)
            self._notes[f"this shape has too few different mazes at level {level}"] = None
            level += 1
        yield from [(forms, level)] * _MAX_REPEATS

    def _is_new(self, maze: CarvedMaze) -> bool:
        before = len(self._seen)
        self._seen.add(maze.likeness)
        return len(self._seen) > before
