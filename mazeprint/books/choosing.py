"""Choosing the mazes of a book: all different, and climbing in effort."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial

from mazeprint.books.checks import named
from mazeprint.books.finding import Finder, Found, first_finds
from mazeprint.books.kinds import Kind
from mazeprint.books.measures import measures_of
from mazeprint.books.puzzles import Choice, Remake, Setter, with_other_maze
from mazeprint.books.rerolling import replacement
from mazeprint.books.seen import Seen
from mazeprint.books.wishes import Wish
from mazeprint.engine.levels import CELLS
from mazeprint.errors import InputError, located
from mazeprint.jobs import name_mazes
from mazeprint.jobs.lessons import unstated_rule
from mazeprint.jobs.maker import Maker, Miss
from mazeprint.layout.book.design import Puzzle

NEW_VOLUME = "for a new volume, give the book's options again, and its plan only to --exclude"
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
    setter: Setter
    seen: Seen
    advance: Callable[[], None]
    _notes: dict[str, None] = field(default_factory=dict)  # in order, each once
    _misses: dict[str, Miss] = field(default_factory=dict)  # by ID
    _shortened: dict[str, dict[str, None]] = field(default_factory=dict)  # see `name_mazes`
    _used_up: set[tuple[Kind, str | None, int]] = field(default_factory=set)

    @property
    def _finder(self) -> Finder:
        return Finder(self.setter.design.binding, self.seen.excluded)

    def choices(self, wishes: list[Wish], workers: int) -> list[Choice]:
        """Any process may find each wish's first maze. This one judges them, in order."""
        shelved = {wish: found for wish in wishes if (found := self.setter.shelved(wish))}
        unknown, waiting = [wish for wish in wishes if wish not in shelved], dict(shelved)
        packets: dict[tuple[int, int], list[Choice]] = defaultdict(list)
        with closing(first_finds(self._finder, unknown, workers)) as finds:
            for wish in wishes:
                while wish not in waiting:
                    waiting.update([next(finds)])
                    self.advance()
                packet = packets[wish.packet.child, wish.section]
                with wish.located():
                    found = self._grant(wish, waiting.pop(wish), packet)
                if wish not in shelved:
                    self.setter.shelve(found.measures, wish.kind, wish.packet.name)
        chosen = [choice for place in sorted(packets) for choice in packets[place]]
        return [
            choice._replace(puzzle=replace(choice.puzzle, number=number))
            for number, choice in enumerate(chosen, 1)
        ]

    def reroll(self, chosen: list[Choice], number: int) -> None:
        """The new maze takes the old one's place, so that no other changes its number."""
        old, kind, effort, _ = chosen[number - 1]
        easier = chosen[number - 2].effort if number > 1 else 0
        harder = chosen[number].effort if number < len(chosen) else math.inf
        # Where a new section or child begins, the effort does not climb anyway.
        between = (easier if easier <= effort else 0, harder if harder >= effort else math.inf)
        with located(old.where):
            maze = replacement(old.maze(), between, self.seen)
        measures = measures_of(maze, old.style)
        self.seen.add(measures)
        self.setter.shelve(measures, kind, old.name)
        if maze.stats.level != old.imprint.level:
            self._misses[maze.id] = Miss(old.imprint.level, maze.stats.level, False)
        chosen[number - 1] = with_other_maze(chosen[number - 1], measures)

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

    def _grant(self, wish: Wish, first: Found, chosen: list[Choice]) -> Found:
        """Add the first maze, or else another, to those of its packet."""
        self._notes |= dict.fromkeys(wish.kind.maker.notes())
        found, remake = self._pinned(wish, first) if wish.id else self._fresh(wish, first, chosen)
        self.seen.add(found.measures)
        self._notes |= dict.fromkeys(unstated_rule(found.lesson, wish.kind.options.instructions))
        place = len(chosen) if wish.id else _place_of(found, chosen)
        chosen.insert(place, self.setter.choice(wish, found, remake))
        return found

    def _pinned(self, wish: Wish, found: Found) -> tuple[Found, Remake]:
        id, remake = found.measures.imprint.id, _remake(wish.forms, wish)
        if found.measures.recipe in self.seen.excluded:
            cause = f"the maze {id} is pinned here, and excluded too; {NEW_VOLUME}"
            raise InputError(cause, "exclude")
        if not self._is_new(found, remake):
            raise InputError(f"the maze {id} is in the book twice", "ids")
        return found, remake

    def _fresh(self, wish: Wish, first: Found, chosen: list[Choice]) -> tuple[Found, Remake]:
        order, packet = wish.order, wish.packet
        for attempt, (forms, level) in enumerate(self._attempts(wish)):
            is_first = (attempt, level) == (0, wish.level)
            found = first if is_first else self._finder.fresh(wish, forms, level, attempt)
            form = forms[found.form]
            is_copy = attempt < _WAY_REPEATS and self.seen.could_be_copied(found.measures)
            is_twin = (
                attempt < _TWIN_REPEATS
                and len(order.kinds) > 2
                and wish.kind in _beside(found, chosen)
            )
            if self._is_new(found, _remake([form], wish)) and not (is_copy or is_twin):
                break
        else:
            raise InputError(
                f"only {packet.child * len(packet.levels) + wish.turn} different mazes of this "
                f"kind were found, and {order.mazes} are needed; "
                "use a larger size or a lower count",
                "count",
            )
        if form.kind and packet.name:
            self._shortened.setdefault(form.kind, {})[packet.name] = None
        self._notes |= dict.fromkeys(found.notes)
        if found.miss:
            self._misses[found.measures.imprint.id] = found.miss
        return found, _remake([form], wish)

    def _is_new(self, found: Found, remake: Remake) -> bool:
        measures = found.measures
        maze = partial(remake, measures.imprint.id)
        return self.seen.is_new(measures.recipe, measures.puzzle_hash, maze)

    def _attempts(self, wish: Wish) -> Iterator[tuple[list[name_mazes.Form], int]]:
        """The forms and level of each try at a new maze. A small kind soon runs out of them."""
        maker, forms, level = wish.maker, wish.forms, wish.level
        if maker.is_pencil_practice:  # after the winding roads, any maze will do
            yield from [(forms, level)] * _PRACTICE_REPEATS
            plain = Maker(maker.kind.model_copy(update={"algorithm": "division"}))
            forms = name_mazes.forms_of(plain, None)
        while not maker.kind.size and level < len(CELLS):
            if (case := (wish.kind, forms[0].maker.kind.shape_text, level)) not in self._used_up:
                yield from [(forms, level)] * _LEVEL_REPEATS
                self._used_up.add(case)
            self._notes[f"this shape has too few different mazes at level {level}"] = None
            level += 1
        yield from [(forms, level)] * _MAX_REPEATS


def _remake(forms: list[name_mazes.Form], wish: Wish) -> Remake:
    return partial(name_mazes.pinned_maze, forms, wish.maker)


def _place_of(found: Found, chosen: list[Choice]) -> int:
    return bisect(chosen, found.measures.effort, key=lambda choice: choice.effort)


def _beside(found: Found, chosen: list[Choice]) -> list[Kind]:
    place = _place_of(found, chosen)
    return [choice.kind for choice in chosen[max(0, place - 1) : place + 1]]
