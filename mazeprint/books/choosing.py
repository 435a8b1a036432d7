"""Choosing the mazes of a book: all different, and climbing in effort.

Each request has seeds of its own, so any process can search for its first maze. This process then
judges them in order, and searches again for any repeat. So a book is the same on any number of
cores.
"""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cache, partial
from hashlib import sha256
from itertools import accumulate, count
from typing import NamedTuple

from mazeprint.books.checks import named
from mazeprint.books.measures import Measures, MeasuresCache, Seen, measures_of
from mazeprint.books.order import MazeRequest, Order, Template
from mazeprint.engine.levels import STORIES, with_story
from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import InputError, located
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs.captions import UsualCaptions, captioned
from mazeprint.jobs.designs import captions_of, typed_icons
from mazeprint.jobs.document import Progress
from mazeprint.jobs.maker import MissedLevel, figure_for, functions_for
from mazeprint.jobs.name_mazes import (
    FIRST_NAME,
    INITIAL,
    NameForm,
    fullest_maze,
    name_forms,
    pinned_maze,
)
from mazeprint.layout.book.binding import Binding
from mazeprint.layout.book.design import BookDesign
from mazeprint.layout.book.puzzles import Puzzle, maze_name
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.page import proportions
from mazeprint.messages import Message
from mazeprint.options.book import BookOptions
from mazeprint.readers.book_file import read_pinned
from mazeprint.words import Words
from mazeprint.workers import shared_out

_BATCH = 3  # requests that go to a worker together
_KEPT_CELLS = 1_000_000  # about 20 MB of figures; later mazes are carved again for each page
# How often a request is tried again, before it settles for less.
_TWIN_TRIES = 6  # to keep two mazes of a theme's entry from following one another
_ROUTE_TRIES = 16  # a small grid has fewer routes than a class has children
_CHOOSY_TRIES, _LEVEL_TRIES = 8, 20
_LAST_TRIES = 500  # after that there is almost surely no other maze of the kind


class Found(NamedTuple):
    """What a book needs of a maze. It is far smaller than the maze."""

    measures: Measures
    figure: Figure | None = None
    captions: UsualCaptions | None = None
    form: int = 0  # which of the request's forms it fills
    notes: tuple[Message, ...] = ()
    missed: MissedLevel | None = None


Choice = tuple[MazeRequest, Found]


def choose(
    order: Order,
    options: BookOptions,
    design: BookDesign,
    cache: MeasuresCache,
    progress: Progress,
    workers: int,
) -> tuple[dict[Puzzle, MazeRequest], list[Message]]:
    """The book's puzzles in their order, each with its request, and the notes on choosing them."""
    seen = Seen(recipe for plan in options.exclude or () for recipe in read_pinned(plan))
    rerolls, done = options.reroll or [], count(1)
    # New mazes give way to those that are pinned, in any section and for any child.
    requests = sorted(order.requests, key=lambda request: not request.id)
    search = _Search(design.binding, design.look.words, seen.excluded, requests)
    chooser = _Chooser(order, search, seen, cache)

    def advance() -> None:
        progress("Choosing mazes", next(done), len(requests) + len(rerolls))

    chosen = chooser.choices(workers, advance)
    for number in rerolls:
        chooser.reroll(chosen, number)
        advance()
    puzzles = list(_puzzles(chosen, order, design))
    notes = [*chooser.notes, *_about_names(chosen), *_about_levels(chosen, puzzles)]
    return {puzzle: request for puzzle, (request, _) in zip(puzzles, chosen, strict=True)}, notes


class _Search:
    """Finds a maze for a request. That is the slow part of choosing, and any process can do it."""

    def __init__(
        self,
        binding: Binding,
        words: Words,
        excluded: frozenset[Recipe],
        requests: list[MazeRequest],
    ) -> None:
        self.requests, self._excluded = requests, excluded
        self._binding, self._words = binding, words
        so_far = zip(requests, accumulate(request.cells for request in requests), strict=True)
        self._keeps_figure = {request for request, cells in so_far if cells <= _KEPT_CELLS}

    def first_finds(self, known: set[MazeRequest], workers: int) -> Generator[Choice]:
        """A maze for each other request. Those of a template go together, to share its shape."""
        groups: dict[Template, list[int]] = defaultdict(list)
        for place, request in enumerate(self.requests):
            if request not in known:
                groups[request.template].append(place)
        batches = [
            group[at : at + _BATCH]
            for group in groups.values()
            for at in range(0, len(group), _BATCH)
        ]
        with closing(shared_out(self._first_for, batches, workers)) as results:
            for batch, finds in zip(batches, results, strict=True):
                yield from zip((self.requests[place] for place in batch), finds, strict=True)

    def _first_for(self, places: list[int]) -> list[Found]:
        finds = []
        for request in (self.requests[place] for place in places):
            with located(*request.where):
                if request.id:
                    finds.append(self._found(request, _remade(request, 0, request.id)))
                else:
                    finds.append(self.fresh(request, request.forms, request.level, attempt=0))
        return finds

    def fresh(self, request: MazeRequest, forms: list[NameForm], level: int, attempt: int) -> Found:
        seeds, aspect = _seeds(f"{request.seed_text} {attempt}"), self._aspect(request.template)
        if request.maker.spec.tells_a_story:
            seeds = (with_story(seed, self._story(request)) for seed in seeds)
        level = request.maker.spec.nearest_level(level) if request.has_own_level else level
        made = (fullest_maze(forms, seed, level, aspect) for seed in seeds)
        # A second volume with the first one's seed meets all its mazes, which are no repeats.
        form, maze = next(found for found in made if found[1].recipe not in self._excluded)
        notes = tuple(forms[form].maker.notes_on(maze))
        missed = request.maker.missed_level(maze, request.level)
        return self._found(request, maze)._replace(form=form, notes=notes, missed=missed)

    def _story(self, request: MazeRequest) -> int:
        """A twist's riddles and items are taken in turn, but not those of another volume."""
        number = request.maker.spec.kind.number
        told = {one.seed % STORIES for one in self._excluded if one.puzzle and one.puzzle == number}
        stories = [story for story in range(STORIES) if story not in told] or range(STORIES)
        return stories[request.turn % len(stories)]

    def _found(self, request: MazeRequest, maze: CarvedMaze) -> Found:
        style = request.template.options.style
        figure = figure_for(maze, style) if request in self._keeps_figure else None
        icons = typed_icons(request.template.options)
        captions = functions_for(maze).captions(maze, self._words, icons)
        return Found(measures_of(maze, style), figure, captions)

    def _aspect(self, template: Template) -> float:
        paper, content = self._binding.setup.paper, self._binding.content_box(1, 1)
        space = proportions.book_space(paper, content, per_page := template.options.per_page)
        if template.has_themes_icons and not template.options.scene:
            space = proportions.between_icons(space, paper, per_page)
        return proportions.aspect(space)


def _seeds(text: str) -> Iterator[int]:
    return (int.from_bytes(sha256(f"{text} {n}".encode()).digest()[:4]) for n in count())


def _remade(request: MazeRequest, first_form: int, id: str) -> CarvedMaze:
    return pinned_maze(request.forms[first_form:], request.maker, id)


@dataclass
class _Chooser:
    """Judges the mazes that are found, and puts each in its place."""

    order: Order
    search: _Search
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
                self._accept(request, found, is_cached=request in cached)
        return [choice for place in sorted(runs) for choice in runs[place]]

    def _cached(self) -> Iterator[Choice]:
        for request in self.search.requests:
            with located(*request.where):
                if request.id and (measures := self.cache.get(_cache_key(request, request.id))):
                    yield request, Found(measures)

    def _accept(self, request: MazeRequest, found: Found, is_cached: bool = False) -> None:
        measures, captions = found.measures, found.captions
        self.seen.add(measures)
        self.notes |= dict.fromkeys(found.notes)
        if captions and captions.advice and request.template.options.instructions is None:
            self.notes[captions.advice] = None
        if not (is_cached or captions or measures.footprint.needs):  # which may be a user's words
            self.cache[_cache_key(request, measures.info.id)] = measures

    def _pinned(self, request: MazeRequest, found: Found) -> Found:
        id = found.measures.info.id
        if found.measures.recipe in self.seen.excluded:
            raise InputError("maze_pinned_and_excluded", "exclude", id=id)
        if not self._is_new(request, found):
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
            can_differ = theme is not None and len(theme.theme.maze) > 2 and attempt < _TWIN_TRIES
            is_twin = can_differ and request.template in beside
            if self._is_new(request, found) and not (is_copy or is_twin):
                return found
        needed = [other for other in self.order.requests if other.section == request.section]
        raise InputError("mazes_run_out", "count", found=needed.index(request), needed=len(needed))

    def _attempts(self, request: MazeRequest) -> Iterator[tuple[list[NameForm], int]]:
        """The forms and the level of each try at a new maze. A small grid soon runs out of them."""
        maker, forms, level = request.maker, request.forms, request.level
        if less_choosy := maker.functions.less_choosy(maker):
            yield from [(forms, level)] * _CHOOSY_TRIES
            forms = name_forms(less_choosy, request.name)
        while not maker.spec.size and level < maker.spec.possible_levels[-1]:
            case = (request.template, forms[0].maker.spec.shape_text, level)
            if case not in self._used_up:
                yield from [(forms, level)] * _LEVEL_TRIES
                self._used_up.add(case)
            self.notes[Message("mazes_run_out_at_level", level=level)] = None
            level += 1
        yield from [(forms, level)] * _LAST_TRIES

    def _is_new(self, request: MazeRequest, found: Found) -> bool:
        measures = found.measures
        maze = partial(_remade, request, found.form, measures.info.id)
        return self.seen.is_new(measures.recipe, measures.puzzle_hash, maze)

    def reroll(self, chosen: list[Choice], number: int) -> None:
        """Put another maze in this one's place, so that no other changes its number."""
        request, old = chosen[number - 1]
        efforts = [0, *(found.measures.effort for _, found in chosen), math.inf]
        easier, effort, harder = efforts[number - 1 : number + 2]
        # Where a new section or child begins, the effort does not climb anyway.
        between = (easier if easier <= effort else 0, harder if harder >= effort else math.inf)
        id, level = old.measures.info
        with located(maze_name(number, request.name)):
            maze = self._replacement(_remade(request, old.form, id), *between)
        missed = MissedLevel(level, maze.stats.level, False) if maze.stats.level != level else None
        measures = measures_of(maze, request.template.options.style)
        chosen[number - 1] = request, old._replace(measures=measures, figure=None, missed=missed)
        self._accept(*chosen[number - 1])

    def _replacement(self, old: CarvedMaze, least: float, most: float) -> CarvedMaze:
        """A new maze of the same level with an effort in that range, or else the nearest found.

        It follows from the old one's ID alone, so a saved plan gives the same as its options do.
        """

        def distance(maze: CarvedMaze) -> tuple[int, float]:
            beyond = max(least / maze.effort, maze.effort / most, 1)
            return abs(maze.stats.level - old.stats.level), math.log(beyond)

        def is_new(maze: CarvedMaze) -> bool:
            return self.seen.is_new(maze.recipe, maze.puzzle_hash, lambda: maze)

        best: CarvedMaze | None = None
        blank = replace(old.recipe, pairing=0, fingerprint=None, check_bits=None)
        seeds = (with_story(seed, blank.seed) for seed in _seeds(old.id))
        recipes = (replace(blank, seed=seed) for seed in seeds)
        for maze in filter(is_new, functions_for(old).alternatives(old, recipes)):
            best = min(best, maze, key=distance) if best else maze
            if not any(distance(best)):
                break
        if not best:
            raise InputError("reroll_found_none", "reroll")
        return best


def _place_in(run: list[Choice], found: Found) -> int:
    return bisect(run, found.measures.effort, key=lambda choice: choice[1].measures.effort)


def _cache_key(request: MazeRequest, id: str) -> str:
    return f"{id} {request.template.options.style} {request.template.shape_hash(request.name)}"


def _puzzles(chosen: list[Choice], order: Order, design: BookDesign) -> Iterator[Puzzle]:
    is_kdp = design.binding.kind == "kdp"
    captions_for = cache(lambda template: captions_of(template.options, design.look.mono, is_kdp))
    met: set[tuple[int, int]] = set()  # the rules that each child has met
    for number, (request, found) in enumerate(chosen, 1):
        template, measures = request.template, found.measures
        with located(*request.where):
            captions = captions_for(template)
        maze = partial(_remade, request, found.form, measures.info.id)
        is_first = (rule := (request.child, measures.recipe.kind)) not in met
        met.add(rule)
        is_themes_weave = measures.recipe.weave and not order.sections[request.section].weave
        yield Puzzle(
            number=number,
            section=request.section,
            heading=order.sections[request.section].title,
            child=request.child,
            name=request.name,
            captions=captioned(
                captions, found.captions, measures.recipe, design.look, request.titled, is_first
            ),
            featured=template.featured,
            style=template.options.style,
            per_page=template.options.per_page,
            info=measures.info,
            footprint=measures.footprint,
            recipe=measures.recipe,
            shape=(measures.recipe.shape, template.shape_hash(request.name)),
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
