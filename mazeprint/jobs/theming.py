"""Themes: merging an entry with the user's options, and finding the entry of a printed ID."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from mazeprint import puzzles
from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import InputError, located
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs.maker import Context, Maker
from mazeprint.layout.look import BODY, Look
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.book import overridden
from mazeprint.options.kinds import Kind
from mazeprint.options.maze import GIVEN_AGAIN, SHAPE_OPTIONS, MazeSpec
from mazeprint.options.printing import RIVAL_ICONS, CaptionOptions, PrintOptions
from mazeprint.options.theme import Entry, Theme
from mazeprint.readers.themes import ReadTheme, read_theme

Given = Mapping[str, Any]
_WORDS = {"title", "subtitle", "blurb", "instructions"}
_CONTENTS = {*SHAPE_OPTIONS, "puzzle", *puzzles.OPTIONS}
_WHAT_IT_IS = {"grid", "weave", "scene", *_CONTENTS}  # what a title may speak of
_ICONS = {name for rivals in RIVAL_ICONS for name in rivals}
_IN_AN_ID = {"algorithm", "entrance", "exit", "loops"}  # these tell similar entries apart


def checked_theme(source: str | Path, font: Path | None = None) -> ReadTheme:
    """Read a theme and check every entry, also those that a short book does not reach."""
    read = read_theme(source)
    if not isinstance(source, Path):  # a built-in one is known to be sound
        return read
    for place, entry in enumerate(read.theme.maze):
        with located(read.where(place)):
            Maker(entry).recipe(seed=0).check()
            for text in (entry.title, entry.instructions, entry.start_icon, entry.finish_icon):
                Look(font=font).line(text or "", BODY)
    return read


def in_language(given: Given, theme: Theme, lang: str) -> dict[str, Any]:
    """Drop the theme's words if they are in another language than the page."""
    is_foreign = theme.lang not in (None, lang)
    return {name: value for name, value in given.items() if not (is_foreign and name in _WORDS)}


def places_for(spec: MazeSpec, theme: Theme) -> list[int]:
    """The entries that can be used. To hide a theme's pictures, those that have one."""
    places = range(len(theme.maze))
    pictures = [at for at in places if theme.maze[at].shape_text or theme.maze[at].shape_file]
    return pictures if spec.kind.hides_shape and pictures else list(places)


def compatible_part(entry: Given, own: Given) -> dict[str, Any]:
    """The part of an entry that can stand beside the user's options, and is still true."""
    if own.get("scene") and values.is_emoji(entry.get("shape_text", "")):
        entry = _with_shape_as_hero(entry)
    clashing = set(_clashes(entry, own))
    merged = overridden({k: v for k, v in entry.items() if k not in clashing}, own)
    left = {name: value for name, value in entry.items() if merged.get(name) == value}
    lost, gained = entry.keys() - left.keys(), own.keys() - left.keys()
    kind = puzzles.kind_asked(own)
    if kind and kind.hides_shape and kind is not puzzles.kind_asked(entry):
        lost |= {"title", "instructions", *_ICONS}
    elif kind and kind.has_twist and not (lost or gained & set(SHAPE_OPTIONS)):
        lost.add("instructions")  # for its rule. It is still the entry's maze, with that title
    elif lost & _WHAT_IT_IS or gained & _CONTENTS:
        lost |= {"title", "instructions"}
    if any(lost & set(rivals) for rivals in RIVAL_ICONS):
        lost.add("instructions")
    return {name: value for name, value in left.items() if name not in lost}


def _with_shape_as_hero(entry: Given) -> Given:
    """The title of a picture maze is still true of a scene in which that picture is the hero."""
    gone = ("shape_text", "instructions", *RIVAL_ICONS[0])
    return {k: v for k, v in entry.items() if k not in gone} | {"start_icon": entry["shape_text"]}


def _clashes(entry: Given, own: Given) -> Iterator[str]:
    """The entry's options that would make the user's an error."""
    for name in ("start_icon", "finish_icon"):  # which could be the very thing to avoid
        if entry.get(name) in filter(None, map(own.get, puzzles.OPTIONS)):
            yield name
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
    if own.keys() & {"entrance", "exit", *puzzles.OPTIONS}:
        yield from ("entrance", "exit")
    if (kind := puzzles.kind_asked(entry)) and any(kind.refuses(*item) for item in own.items()):
        yield from ("puzzle", *kind.options.model_fields)


class ThemeChoice(NamedTuple):
    """The theme and the entry that a single maze was made from."""

    read: ReadTheme
    entry: Given  # as much of it as the user's options left


def suited_to(kind: Kind, choice: ThemeChoice) -> ThemeChoice:
    """An entry of another kind loses its words, which would take the place of this one's rule."""
    if (puzzles.kind_asked(choice.entry) or puzzles.KINDS[0]) is kind:
        return choice
    return choice._replace(entry=compatible_part(choice.entry, {"puzzle": kind.name}))


def with_theme(options: PrintOptions, choice: ThemeChoice) -> PrintOptions:
    """Add the entry's colour, title and icons to a worksheet's options."""
    theme, own = choice.read.theme, options.given()
    entry = compatible_part(
        in_language(choice.entry, theme, options.lang), CaptionOptions.among(own)
    )
    return PrintOptions.read({"color": theme.color} | CaptionOptions.among(entry) | own)


def likeliest_entry(recipe: Recipe | None, read: ReadTheme) -> ThemeChoice:
    """Choose the entry most like a maze that is not known to come from the theme.

    If no entry could have made it, it gets only the theme's first icons.
    """
    plain = [entry for entry in read.theme.maze if entry.given().keys().isdisjoint(GIVEN_AGAIN)]
    if fitting := [entry for entry in plain if recipe and _allows(entry, recipe)]:
        most = max(len(_id_options(entry)) for entry in fitting)
        return _agreed(read, [entry for entry in fitting if len(_id_options(entry)) == most])
    first = (plain or read.theme.maze)[0].given()
    return ThemeChoice(read, {name: value for name, value in first.items() if name in _ICONS})


def _id_options(entry: Entry) -> set[str]:
    return entry.given().keys() & _IN_AN_ID


def _allows(entry: Entry, recipe: Recipe) -> bool:
    shape = entry.shape or ("circle" if entry.grid == "circle" else "rectangle")
    is_alike = (entry.grid, shape, entry.weave) == (recipe.grid, recipe.shape, recipe.weave)
    agrees = all(getattr(entry, name) == getattr(recipe, name) for name in _id_options(entry))
    return (
        (entry.kind.number, entry.scene or None) == (recipe.kind, recipe.scene)
        and is_alike
        and agrees
    )


def _agreed(read: ReadTheme, entries: list[Entry]) -> ThemeChoice:
    """Keep what the entries agree on, since an ID does not tell which of them it was."""
    first, *others = (entry.given() for entry in entries)
    shared = {k: v for k, v in first.items() if all(other.get(k) == v for other in others)}
    captions = CaptionOptions.among(shared)
    if any(CaptionOptions.among(given) != captions for given in (first, *others)):
        read = read._replace(notes=[*read.notes, Message("id_entry_unknown")])
    return ThemeChoice(read, shared)


def entries_dressing(recipe: Recipe, read: ReadTheme) -> ReadTheme:
    """The theme with only the entries that could have given this maze its items or its message."""
    dressing = (entry for entry in read.theme.maze if entry.given().keys() & set(puzzles.OPTIONS))
    entries = [entry for entry in dressing if _allows(entry, recipe)]
    return read._replace(theme=read.theme.model_copy(update={"maze": entries}))


def maze_from_theme(
    read: ReadTheme, id: str, context: Context, own: Given
) -> tuple[CarvedMaze, ThemeChoice]:
    """The maze of an ID that needs something of an entry's, besides the user's own options."""
    found: dict[int, CarvedMaze] = {}
    for place, entry in enumerate(read.theme.maze):
        with suppress(InputError):
            found[place] = Maker(entry, context).changed(**own).from_id(id)
    if not found:
        raise InputError("id_not_in_theme", "theme")
    if len({maze.puzzle_hash for maze in found.values()}) > 1:  # their fingerprints happen to agree
        raise InputError("id_twice_in_theme", "theme")
    return found[min(found)], _agreed(read, [read.theme.maze[place] for place in found])
