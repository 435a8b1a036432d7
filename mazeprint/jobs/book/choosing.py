"""Choosing the mazes of a book: all different, and climbing in effort."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from mazeprint.engine.levels import CELLS
from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import InputError, located
from mazeprint.jobs import name_mazes
from mazeprint.jobs.book.checks import named
from mazeprint.jobs.book.kinds import Kind
from mazeprint.jobs.book.orders import Order, Packet, SectionOrder, deciding
from mazeprint.jobs.book.puzzles import Choice, Place, Setter
from mazeprint.jobs.book.rerolling import replacement
from mazeprint.jobs.book.seen import Seen
from mazeprint.jobs.lessons import unstated_rule
from mazeprint.jobs.maker import Maker, Miss
from mazeprint.jobs.seeds import seeds_from
from mazeprint.layout.book.design import BookDesign, Puzzle
from mazeprint.layout.page import proportions

_MAX_REPEATS = 500  # in a row; after that there is almost surely no other maze of the kind
_PRACTICE_REPEATS, _LEVEL_REPEATS = 8, 20
_WAY_REPEATS = 16  # a small lesson has fewer ways through than a class has children
_TWIN_REPEATS = 6  # to keep two mazes of a theme's entry from following one another
_CAUSES = {
    True: "where a level has too few cells to show the shape, it has the fewest that do",
    False: "these options do not reach every level, so the nearest found stand in",
}


@dataclass
class Chooser:
    design: BookDesign
    setter: Setter
    seen: Seen
    advance: Callable[[], None]
    _notes: dict[str, None] = field(default_factory=dict)  # in order, each once
    _misses: dict[str, Miss] = field(default_factory=dict)  # by ID
    _shortened: dict[str, dict[str, None]] = field(default_factory=dict)  # see `name_mazes`
    _used_up: set[tuple[Kind, str | None, int]] = field(default_factory=set)
    _streams: dict[str, Iterator[int]] = field(default_factory=dict)  # of seeds

    def choices(self, order: Order) -> list[Choice]:
        chosen: list[Choice] = []
        # Pinned mazes go first, so that it is the others that give way to them.
        for index, section in sorted(enumerate(order.sections), key=lambda s: not s[1].section.ids):
            with located(section.where):
                for packet in section.packets:
                    chosen += self._of_packet(index, section, packet)
        chosen.sort(key=lambda choice: (choice.puzzle.child, choice.puzzle.section))
        return [
            choice._replace(puzzle=replace(choice.puzzle, number=number))
            for number, choice in enumerate(chosen, 1)
        ]

    def reroll(self, chosen: list[Choice], number: int) -> None:
        """The new maze takes the old one's place, so that no other changes its number."""
        old, _, effort = chosen[number - 1]
        easier = chosen[number - 2].effort if number > 1 else 0
        harder = chosen[number].effort if number < len(chosen) else math.inf
        # Where a new section or child begins, the effort does not climb anyway.
        between = (easier if easier <= effort else 0, harder if harder >= effort else math.inf)
        with located(old.where):
            maze = replacement(old.maze(), between, self.seen)
        self.seen.add(maze)
        if maze.stats.level != old.imprint.level:
            self._misses[maze.id] = Miss(old.imprint.level, maze.stats.level, False)
        chosen[number - 1] = self.setter.in_place_of(chosen[number - 1], maze)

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

    def _of_packet(self, index: int, order: SectionOrder, packet: Packet) -> list[Choice]:
        chosen: list[Choice] = []
        for turn, kind in enumerate(packet.kinds):
            place = Place(index, order, packet, kind)
            with (
                located(f"the maze for {packet.name}" if packet.name else None),
                located(f"ID {packet.ids[turn]}" if packet.ids else kind.where),
            ):
                self._notes |= dict.fromkeys(kind.maker.notes())
                if packet.ids:
                    chosen.append(self._pinned(packet.ids[turn], place))
                else:
                    maze = self._fresh(order, packet, turn, chosen)
                    chosen.insert(_place_of(maze, chosen), self._taken(maze, place))
            self.advance()
        return chosen

    def _taken(self, maze: CarvedMaze, place: Place) -> Choice:
        self.seen.add(maze)
        self._notes |= dict.fromkeys(unstated_rule(maze, place.kind.options.instructions))
        return self.setter.from_maze(maze, place)

    def _pinned(self, id: str, place: Place) -> Choice:
        if (measures := self.setter.shelved(id, place)) and self.seen.admit(measures.likeness):
            return self.setter.from_shelf(measures, place)
        maker, name = place.kind.maker, place.packet.name
        maze = name_mazes.pinned_maze(name_mazes.forms_of(maker, name), maker, id)
        if self.seen.is_excluded(maze):
            raise InputError(f"the maze {maze.id} is pinned here, and excluded too", "exclude")
        if not self.seen.is_new(maze):
            raise InputError(f"the maze {maze.id} is in the book twice", "ids")
        return self._taken(maze, place)

    def _fresh(
        self, order: SectionOrder, packet: Packet, place: int, chosen: list[Choice]
    ) -> CarvedMaze:
        kind, level = packet.kinds[place], packet.levels[place]
        maker = kind.maker_by_level if packet.own_level else kind.maker
        seeds = self._seeds(order, kind, packet.name, None if maker.kind.size else level)
        for turn, (forms, tried) in enumerate(self._attempts(maker, kind, packet.name, level)):
            # A second volume with the first one's seed meets all its mazes, which are no repeats.
            made = (name_mazes.fullest_maze(forms, s, tried, self._aspect(kind)) for s in seeds)
            form, maze = next(found for found in made if not self.seen.is_excluded(found[1]))
            is_copy = turn < _WAY_REPEATS and self.seen.could_be_copied(maze)
            is_twin = (
                turn < _TWIN_REPEATS and len(order.kinds) > 2 and kind in _beside(maze, chosen)
            )
            if self.seen.is_new(maze) and not (is_copy or is_twin):
                break
        else:
            raise InputError(
                f"only {packet.child * len(packet.levels) + place} different mazes of this kind "
                f"were found, and {order.mazes} are needed; use a larger size or a lower count",
                "count",
            )
        if form.kind and packet.name:
            self._shortened.setdefault(form.kind, {})[packet.name] = None
        self._notes |= dict.fromkeys(form.maker.notes_on(maze))
        if miss := maker.miss(maze, level):
            self._misses[maze.id] = miss
        return maze

    def _seeds(
        self, order: SectionOrder, kind: Kind, name: str | None, level: int | None
    ) -> Iterator[int]:
        """Each kind, child and level has its own, so that others can come and go."""
        seed = self.design.matter.seed if kind.options.seed is None else None
        theme = kind.options.theme if isinstance(kind.options.theme, str) else None  # files move
        source = repr((seed, theme, deciding(kind.options), order.twin, name, level))
        return self._streams.setdefault(source, seeds_from(source))

    def _aspect(self, kind: Kind) -> float:
        binding = self.design.binding
        paper, content = binding.stationery.paper, binding.content_box(1, 1)
        space = proportions.book_space(paper, content, per_page := kind.options.per_page)
        if kind.has_themes_icons:
            space = proportions.between_icons(space, paper, per_page)
        return proportions.aspect(space)

    def _attempts(
        self, maker: Maker, kind: Kind, name: str | None, level: int
    ) -> Iterator[tuple[list[name_mazes.Form], int]]:
        """The forms and level of each try at a new maze. A small kind soon runs out of them."""
        forms = name_mazes.forms_of(maker, name)
        if maker.is_pencil_practice:  # after the winding roads, any maze will do
            yield from [(forms, level)] * _PRACTICE_REPEATS
            plain = Maker(maker.kind.model_copy(update={"algorithm": "division"}))
            forms = name_mazes.forms_of(plain, None)
        while not maker.kind.size and level < len(CELLS):
            if (case := (kind, forms[0].maker.kind.shape_text, level)) not in self._used_up:
                yield from [(forms, level)] * _LEVEL_REPEATS
                self._used_up.add(case)
            self._notes[f"this shape has too few different mazes at level {level}"] = None
            level += 1
        yield from [(forms, level)] * _MAX_REPEATS


def _place_of(maze: CarvedMaze, chosen: list[Choice]) -> int:
    return bisect(chosen, maze.effort, key=lambda choice: choice.effort)


def _beside(maze: CarvedMaze, chosen: list[Choice]) -> list[Kind]:
    place = _place_of(maze, chosen)
    return [choice.kind for choice in chosen[max(0, place - 1) : place + 1]]
