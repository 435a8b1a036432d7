"""A theme's entries under the user's own options, which override them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import InputError, located
from mazeprint.frozen.openings import CENTER
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs.lessons import Classroom, maker_for
from mazeprint.jobs.maker import Maker
from mazeprint.layout.look import BODY, Look
from mazeprint.options.book import overridden
from mazeprint.options.maze import ABOUT_WALLS, GIVEN_AGAIN, LESSON_OPTIONS, SHAPE_OPTIONS
from mazeprint.options.printing import RIVAL_ICONS, CaptionOptions, PrintOptions
from mazeprint.options.theme import Entry, Theme
from mazeprint.readers.themes import ReadTheme, read_theme

Given = Mapping[str, Any]
_WORDS = {"title", "subtitle", "blurb", "instructions"}
_FILLINGS = {*SHAPE_OPTIONS, *LESSON_OPTIONS}
_WHAT_IT_IS = {"grid", "weave", *_FILLINGS}  # what a title may speak of
_TELLING = {"algorithm", "entrance", "exit", "loops"}  # what tells like entries apart in an ID


class Dress(NamedTuple):
    """The entry that a single maze was made from."""

    read: ReadTheme
    entry: Given  # as much of it as the user's options left


def checked_theme(source: str | Path, font: Path | None = None) -> ReadTheme:
    """Every entry is checked, also those that a short book does not reach."""
    read = read_theme(source)
    if not isinstance(source, Path):  # a built-in one is known to be sound
        return read
    for place, entry in enumerate(read.theme.maze):
        with located(read.where(place)):
            Maker(entry).check()
            for text in (entry.title, entry.instructions, entry.start_icon, entry.finish_icon):
                Look(font=font).line(text or "", BODY)
    return read


def in_language(given: Given, theme: Theme, lang: str) -> dict[str, Any]:
    """Without the theme's words, if they are in another language than the page."""
    is_foreign = theme.lang not in (None, lang)
    return {name: value for name, value in given.items() if not (is_foreign and name in _WORDS)}


def left_of(entry: Given, own: Given) -> dict[str, Any]:
    """The part of an entry that can stand beside the user's options, and is still true."""
    clashing = set(_clashes(entry, own))
    merged = overridden({k: v for k, v in entry.items() if k not in clashing}, own)
    left = {name: value for name, value in entry.items() if merged.get(name) == value}
    lost, gained = entry.keys() - left.keys(), own.keys() - left.keys()
    if lost & _WHAT_IT_IS or gained & _FILLINGS:
        lost |= {"title", "instructions"}
    if any(lost & set(rivals) for rivals in RIVAL_ICONS):
        lost.add("instructions")
    return {name: value for name, value in left.items() if name not in lost}


def _clashes(entry: Given, own: Given) -> Iterator[str]:
    """The entry's options that would make the user's an error."""
    if own.get("grid") == "circle":
        yield from SHAPE_OPTIONS
    if own.get("grid", "square") != "square":
        yield "weave"
        if entry.get("algorithm") == "division-classic":
            yield "algorithm"
    if own.get("style", "path") != "path":
        yield "weave"
    if own.get("weave"):
        yield from ("grid", "style")
    if own.get("algorithm") == "division-classic":
        yield "grid"
    needs_rows = own.keys() & set(SHAPE_OPTIONS) or "x" in own.get("size", "")
    if entry.get("grid") == "circle" and needs_rows:
        yield "grid"
    if own.keys() & {"entrance", "exit", *LESSON_OPTIONS}:
        yield from ("entrance", "exit")
    if _needs_walls(own):
        yield from LESSON_OPTIONS


def _needs_walls(own: Given) -> bool:
    plain = ABOUT_WALLS | {"style": "walls"}
    has_room = CENTER in (own.get("entrance"), own.get("exit"))
    return has_room or any(own.get(name, value) != value for name, value in plain.items())


def dressed(options: PrintOptions, dress: Dress) -> PrintOptions:
    """For a worksheet."""
    theme, own = dress.read.theme, options.given()
    entry = left_of(in_language(dress.entry, theme, options.lang), CaptionOptions.among(own))
    return PrintOptions.read({"color": theme.color} | CaptionOptions.among(entry) | own)


def dress_for(recipe: Recipe | None, read: ReadTheme) -> Dress:
    """For a maze that is not known to be an entry's: that of the entry most like it.

    If no entry could have made it, it gets only the theme's first icons.
    """
    plain = [entry for entry in read.theme.maze if entry.given().keys().isdisjoint(GIVEN_AGAIN)]
    if fitting := [entry for entry in plain if recipe and _allows(entry, recipe)]:
        most = max(len(_told(entry)) for entry in fitting)
        return _agreed(read, [entry for entry in fitting if len(_told(entry)) == most])
    icons = {name for rivals in RIVAL_ICONS for name in rivals}
    first = (plain or read.theme.maze)[0].given()
    return Dress(read, {name: value for name, value in first.items() if name in icons})


def _told(entry: Entry) -> set[str]:
    return entry.given().keys() & _TELLING


def _allows(entry: Entry, recipe: Recipe) -> bool:
    shape = entry.shape or ("circle" if entry.grid == "circle" else "rectangle")
    is_alike = (entry.grid, shape, entry.weave) == (recipe.grid, recipe.shape, recipe.weave)
    agrees = all(getattr(entry, name) == getattr(recipe, name) for name in _told(entry))
    return recipe.lesson is None and is_alike and agrees


def _agreed(read: ReadTheme, entries: list[Entry]) -> Dress:
    """What they all say, since an ID does not tell which of them it was."""
    first, *others = (entry.given() for entry in entries)
    shared = {k: v for k, v in first.items() if all(other.get(k) == v for other in others)}
    captions = CaptionOptions.among(shared)
    if any(CaptionOptions.among(given) != captions for given in (first, *others)):
        note = (
            "several of the theme's entries could be this maze, so it lacks their words and icons"
        )
        read = read._replace(notes=[*read.notes, note])
    return Dress(read, shared)


def printed_from(read: ReadTheme, id: str) -> tuple[CarvedMaze, Dress]:
    """The maze of an ID whose text, picture or lesson is one of the theme's."""
    found: dict[int, CarvedMaze] = {}
    for place, entry in enumerate(read.theme.maze):
        with suppress(InputError):
            found[place] = maker_for(entry, Classroom()).from_id(id)
    if not found:
        cause = "this maze has none of the theme's shapes or lessons; give its own again"
        raise InputError(cause, "theme")
    if len({maze.likeness for maze in found.values()}) > 1:  # their fingerprints happen to agree
        cause = "this ID fits several of the theme's shapes or lessons; give its own again"
        raise InputError(cause, "theme")
    return found[min(found)], _agreed(read, [read.theme.maze[place] for place in found])
