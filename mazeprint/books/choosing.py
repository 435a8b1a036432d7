"""Choosing the mazes of a book: all different, and climbing in effort.

Each request has seeds of its own, so any process can search for its first maze. This process then
judges them in order, and searches again for any repeat. So a book is the same on any number of
cores.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import count
from typing import NamedTuple

from mazeprint.books.checks import named
from mazeprint.books.measures import MeasuresCache, Seen
from mazeprint.books.order import MazeRequest, Order
from mazeprint.books.rerolling import reroll
from mazeprint.books.searching import Choice, Found, Search, maze_of
from mazeprint.books.templates import Template
from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import InputError, located
from mazeprint.frozen.ids import from_id
from mazeprint.jobs.captions import captioned
from mazeprint.jobs.designs import captions_of
from mazeprint.jobs.document import Progress
from mazeprint.jobs.maker import MissedLevel, figure_for
from mazeprint.jobs.name_mazes import (
    FIRST_NAME,
    INITIAL,
    NameForm,
    name_forms,
)
from mazeprint.jobs.theming import is_themes_story
from mazeprint.layout.book.design import BookDesign
from mazeprint.layout.book.puzzles import Puzzle, maze_name
from mazeprint.layout.maze.figure import Figure
from mazeprint.messages import Message
from mazeprint.options.book import BookOptions

# How often a request is tried again, before it settles for less.
_TWIN_TRIES = 6  # to keep two mazes of a theme's entry from following one another
_ROUTE_TRIES = 16  # a small grid has fewer routes than a class has children
_EXCLUDED_ROUTE_TRIES = 200  # and a tiny one fewer than two volumes have pages
_CHOOSY_TRIES, _LEVEL_TRIES = 8, 20
_LAST_TRIES = 500  # after that there is almost surely no other maze of the kind


class Chosen(NamedTuple):
    choices: list[Choice]  # in the order of the book
    order: Order

    def puzzles(self, design: BookDesign) -> dict[Puzzle, MazeRequest]:
        """With their pictures and colours as that design prints them."""
        puzzles = _puzzles(self.choices, self.order, design)
        return {one: request for one, (request, _) in zip(puzzles, self.choices, strict=True)}


def choose(
    order: Order,
    options: BookOptions,
    design: BookDesign,
    cache: MeasuresCache,
    progress: Progress,
    workers: int,
) -> tuple[Chosen, dict[Puzzle, MazeRequest], list[Message]]:
    """The book's mazes, those as puzzles with their requests, and the notes on choosing them."""
    seen = Seen(from_id(pin.id) for pin in order.excluded)
    rerolls, done = options.reroll or [], count(1)
    # New mazes give way to those that are pinned, in any section and for any child.
    requests = sorted(order.requests, key=lambda request: not request.id)
    search = Search(design.look.words, seen.excluded, requests)
    chooser = _Chooser(order, search, seen, cache)

    def advance() -> None:
        progress("Choosing mazes", next(done), len(requests) + len(rerolls))

    chosen = chooser.choices(workers, advance)
    for number in rerolls:
        with located(maze_name(number, chosen[number - 1][0].name)):
            chosen[number - 1] = reroll(chosen, number - 1, order, search, seen)
        chooser.accept(*chosen[number - 1])
        advance()
    mazes = Chosen(chosen, order)
    puzzles = mazes.puzzles(design)
    notes = [*chooser.notes, *_about_names(chosen), *_about_levels(chosen, [*puzzles])]
    if repeats := [puzzle for puzzle, request in puzzles.items() if request.is_repeat]:
        code = "entries_of_other_volume" if order.excluded else "entries_repeat"
        notes.append(Message(code, mazes=named(repeats)))
    return mazes, puzzles, notes


@dataclass
class _Chooser:
    """Judges the mazes that are found, and puts each in its place."""

    order: Order
    search: Search
    seen: Seen
    cache: MeasuresCache
    notes: dict[Message, None] = field(default_factory=dict)  # in order, each once
    _used_up: set[tuple[Template, str | None, int]] = field(default_factory=set)

    def choices(self, workers: int, advance: Callable[[], None]) -> list[Choice]:
        """In the order of the book: child by child, then by section, then by effort."""
        waiting = dict(self._cached())
        cached = set(waiting)
        runs: dict[tuple[int, int], list[Choice]] = defaultdict(list)
        with closing(self.search.first_finds(cached, workers)) as finds:
            for request in self.search.requests:
                while request not in waiting:
                    waiting.update([next(finds)])
                    advance()
                run, found = runs[request.child, request.section], waiting.pop(request)
                with located(*request.where):
                    found = (
                        self._pinned(request, found)
                        if request.id
                        else self._fresh(request, found, run)
                    )
                run.insert(len(run) if request.id else _place_in(run, found), (request, found))
                self.accept(request, found, is_cached=request in cached)
        return [choice for place in sorted(runs) for choice in runs[place]]

    def _cached(self) -> Iterator[Choice]:
        for request in self.search.requests:
            with located(*request.where):
                if request.id and (measures := self.cache.get(_cache_key(request, request.id))):
                    yield request, Found(measures)

    def accept(self, request: MazeRequest, found: Found, is_cached: bool = False) -> None:
        measures, captions = found.measures, found.captions
        self.seen.add(measures)
        self.notes |= dict.fromkeys(found.notes)
        if captions and captions.advice and request.template.options.instructions is None:
            self.notes[captions.advice] = None
        if objection := captions and captions.objects_to(request.template.options.instructions):
            if not (self.order.is_stored or request.template.entry):  # those always open
                raise InputError(objection, "instructions", request.where)
            self.notes[objection] = None
        if not (is_cached or captions or measures.footprint.needs):  # which may be a user's words
            self.cache[_cache_key(request, measures.info.id)] = measures

    def _pinned(self, request: MazeRequest, found: Found) -> Found:
        id = found.measures.info.id
        if found.measures.recipe in self.seen.excluded:
            raise InputError("maze_pinned_and_excluded", "exclude", id=id)
        if not self.seen.is_new(found.measures, maze_of(request, found)):
            raise InputError("maze_pinned_twice", "ids", id=id)
        return found

    def _fresh(self, request: MazeRequest, first: Found, run: list[Choice]) -> Found:
        """The first maze that was found for it, or else another that is no repeat."""
        theme = self.order.themes.get(request.template.options.theme or "")
        for attempt, (forms, level) in enumerate(self._attempts(request)):
            is_first = (attempt, level) == (0, request.level)
            found = first if is_first else self.search.fresh(request, forms, level, attempt)
            is_copy = attempt < _ROUTE_TRIES and self.seen.has_route_of(found.measures)
            place = _place_in(run, found)
            beside = [other.template for other, _ in run[max(0, place - 1) : place + 1]]
            can_differ = theme is not None and len(theme.entries) > 2 and attempt < _TWIN_TRIES
            is_twin = can_differ and request.template in beside
            if is_copy or is_twin or not self.seen.is_new(found.measures, maze_of(request, found)):
                continue
            if not self.seen.has_excluded_route(found.measures):
                return found
            if attempt >= _EXCLUDED_ROUTE_TRIES:
                self.notes[Message("routes_run_out", size=found.measures.recipe.size)] = None
                return found
        needed = [other for other in self.order.requests if other.section == request.section]
        raise InputError("mazes_run_out", "count", found=needed.index(request), needed=len(needed))

    def _attempts(self, request: MazeRequest) -> Iterator[tuple[list[NameForm], int]]:
        """The forms and the level of each try at a new maze. A small grid soon runs out of them."""
        maker, forms, level = request.maker, request.forms, request.level
        if less_choosy := maker.functions.less_choosy(maker):
            yield from [(forms, level)] * _CHOOSY_TRIES
            forms = name_forms(less_choosy, request.called)
        while not maker.spec.size and level < maker.spec.possible_levels[-1]:
            case = (request.template, forms[0].maker.spec.shape_text, level)
            if case not in self._used_up:
                yield from [(forms, level)] * _LEVEL_TRIES
                self._used_up.add(case)
            self.notes[Message("mazes_run_out_at_level", level=level)] = None
            level += 1
        yield from [(forms, level)] * _LAST_TRIES


def _place_in(run: list[Choice], found: Found) -> int:
    return bisect(run, found.measures.effort, key=lambda choice: choice[1].measures.effort)


def _cache_key(request: MazeRequest, id: str) -> str:
    return f"{id} {request.template.options.style} {request.template.shape_hash(request.called)}"


def _puzzles(chosen: list[Choice], order: Order, design: BookDesign) -> Iterator[Puzzle]:
    is_kdp = design.binding.kind == "kdp"
    captions_for = cache(lambda template: captions_of(template.options, design.look.mono, is_kdp))
    met: set[tuple[int, int]] = set()  # the rules that each child has met
    for number, (request, found) in enumerate(chosen, 1):
        template, measures = request.template, found.measures
        with located(*request.where):
            captions = captions_for(template)
        if design.look.accent_gives_way or not design.look.accent:
            captions = captions._replace(accent=template.own.color)
        maze, section = maze_of(request, found), order.sections[request.section]
        is_first = (rule := (request.child, measures.recipe.kind)) not in met
        met.add(rule)
        is_story = is_themes_story(template.options, section)
        is_themes_weave = measures.recipe.weave and not section.weave
        yield Puzzle(
            number=number,
            section=request.section,
            heading=section.title,
            child=request.child,
            called=request.called,
            captions=captioned(
                captions,
                found.captions,
                measures.recipe,
                design.look,
                is_story,
                request.titled,
                is_first,
            ),
            featured=template.own.featured,
            style=template.options.style,
            per_page=template.options.per_page,
            info=measures.info,
            footprint=measures.footprint,
            recipe=measures.recipe,
            shape=(measures.recipe.shape, template.shape_hash(request.called)),
            maze=maze,
            figure=partial(_figure, found.figure, maze, template.options.style),
            has_own_rule=bool(found.captions or measures.recipe.scene or is_themes_weave),
        )


def _figure(kept: Figure | None, maze: Callable[[], CarvedMaze], style: str | None) -> Figure:
    return kept or figure_for(maze(), style)


def _about_names(chosen: list[Choice]) -> Iterator[Message]:
    """Whose maze fills only a part of their name."""
    parts = {(one.name, one.forms[found.form].part): None for one, found in chosen if not one.id}
    for part, code in ((FIRST_NAME, "class_fills_first_name"), (INITIAL, "class_fills_initial")):
        if names := [name for name, own in parts if own == part]:
            yield Message(code, names=names)


def _about_levels(chosen: list[Choice], puzzles: list[Puzzle]) -> Iterator[Message]:
    """One note for each cause of a missed level, however many mazes it concerns."""
    missing: dict[MissedLevel, list[Puzzle]] = defaultdict(list)
    for (_, found), puzzle in zip(chosen, puzzles, strict=True):
        if found.missed:
            missing[found.missed].append(puzzle)
    yield from (missed.cause.at(named(some)) for missed, some in missing.items() if missed.cause)
    for cause, code in ((True, "levels_enlarged"), (False, "levels_missed")):
        details = [
            Message("mazes_at_level", mazes=named(some), got=got)
            if got == asked
            else Message("mazes_at_other_level", mazes=named(some), got=got, asked=asked)
            for (asked, got, outgrown, own_cause), some in missing.items()
            if outgrown == cause and not own_cause
        ]
        if details:
            yield Message(code, details=details)
