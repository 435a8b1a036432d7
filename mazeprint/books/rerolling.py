"""Another maze in the place of one that the user did not like.

It follows from the old one's ID, so a saved plan gives the same as its options do.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

from mazeprint.books.measures import Measures, Seen, measures_of
from mazeprint.books.order import MazeRequest, Order
from mazeprint.books.searching import Choice, Found, Search, maze_of, seeds_of
from mazeprint.books.templates import Deck, Shown, Template
from mazeprint.engine.levels import with_story
from mazeprint.errors import InputError, located
from mazeprint.jobs.maker import MissedLevel, functions_for
from mazeprint.messages import Message

_TRIES = 8  # with another entry


def reroll(chosen: list[Choice], at: int, order: Order, search: Search, seen: Seen) -> Choice:
    """Of the same level, and between its neighbours in effort, or else the nearest found."""
    request, old = chosen[at]
    efforts = [0, *(found.measures.effort for _, found in chosen), math.inf]
    easier, effort, harder = efforts[at : at + 3]
    # Where a new section or child begins, the effort does not climb anyway.
    least, most = easier if easier <= effort else 0, harder if harder >= effort else math.inf

    def distance(found: Found) -> tuple[int, float]:
        new = found.measures
        beyond = max(least / new.effort, new.effort / most, 1)
        return abs(new.info.level - old.measures.info.level), math.log(beyond)

    if other := _other_entry(chosen, at, order):
        request = _asking_for(other, request, old.measures)
        finds = _of_entry(request, search)
    else:
        finds = _like(request, old, is_themed=bool(order.entries[request.section]))
    best: Found | None = None
    for found in finds:
        is_new = seen.is_new(found.measures, maze_of(request, found))
        if is_new and not seen.has_excluded_route(found.measures):
            best = min(best, found, key=distance) if best else found
            if not any(distance(best)):
                break
    if not best:
        raise InputError("reroll_found_none", "reroll")
    return request, best


def _other_entry(chosen: list[Choice], at: int, order: Order) -> Template | None:
    """One of its theme's that the reader has met less often than its own."""
    request, old = chosen[at]
    if not (entries := order.entries[request.section]):
        return None
    shown, (id, level) = Shown(order.excluded), old.measures.info
    for other, _ in chosen:
        if other.child == request.child:
            shown.add(other.template)
    own_times = shown.times(request.template)
    is_sized = entries[0].options.size and not request.has_own_level
    ((entry, times),) = Deck(entries, next(seeds_of(id))).deal([None if is_sized else level], shown)
    return entry if times < own_times and (is_sized or level in entry.levels) else None


def _asking_for(entry: Template, request: MazeRequest, old: Measures) -> MazeRequest:
    id, level = old.info
    fresh = replace(request, template=entry, id=None, level=level, is_repeat=False)
    return replace(fresh, seed_text=id, turn=next(seeds_of(id)))


def _of_entry(request: MazeRequest, search: Search) -> Iterator[Found]:
    with located(request.template.where):
        for attempt in range(_TRIES):
            yield search.fresh(request, request.forms, request.level, attempt)


def _like(request: MazeRequest, old: Found, is_themed: bool) -> Iterator[Found]:
    """Mazes with the same shape and story."""
    maze, (id, level) = maze_of(request, old)(), old.measures.info
    blank = replace(maze.recipe, pairing=0, fingerprint=None, check_bits=None)
    recipes = (replace(blank, seed=with_story(seed, blank.seed)) for seed in seeds_of(id))
    notes = (Message("reroll_keeps_entry", level=level),) if is_themed else ()
    for new in functions_for(maze).alternatives(maze, recipes):
        missed = MissedLevel(level, new.stats.level, False) if new.stats.level != level else None
        measures = measures_of(new, request.template.options.style)
        yield old._replace(measures=measures, figure=None, notes=notes, missed=missed)
