"""The entry of a theme that a single maze wears: its words, its icons and its colour."""

from contextlib import suppress
from typing import NamedTuple

from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import InputError
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs.maker import Context, Maker
from mazeprint.jobs.theming import Given, in_language, left_of
from mazeprint.messages import Message
from mazeprint.options.maze import GIVEN_AGAIN
from mazeprint.options.printing import RIVAL_ICONS, CaptionOptions, PrintOptions
from mazeprint.options.theme import Entry
from mazeprint.readers.themes import ReadTheme

_TELLING = {"algorithm", "entrance", "exit", "loops"}  # what tells like entries apart in an ID


class Dress(NamedTuple):
    """The entry that a single maze was made from."""

    read: ReadTheme
    entry: Given  # as much of it as the user's options left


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
    return entry.kind.number == recipe.kind and is_alike and agrees


def _agreed(read: ReadTheme, entries: list[Entry]) -> Dress:
    """What they all say, since an ID does not tell which of them it was."""
    first, *others = (entry.given() for entry in entries)
    shared = {k: v for k, v in first.items() if all(other.get(k) == v for other in others)}
    captions = CaptionOptions.among(shared)
    if any(CaptionOptions.among(given) != captions for given in (first, *others)):
        read = read._replace(notes=[*read.notes, Message("id_entry_unknown")])
    return Dress(read, shared)


def printed_from(read: ReadTheme, id: str, context: Context) -> tuple[CarvedMaze, Dress]:
    """The maze of an ID whose text, picture or lesson is one of the theme's."""
    found: dict[int, CarvedMaze] = {}
    for place, entry in enumerate(read.theme.maze):
        with suppress(InputError):
            found[place] = Maker(entry, context).from_id(id)
    if not found:
        raise InputError("id_not_in_theme", "theme")
    if len({maze.puzzle_hash for maze in found.values()}) > 1:  # their fingerprints happen to agree
        raise InputError("id_twice_in_theme", "theme")
    return found[min(found)], _agreed(read, [read.theme.maze[place] for place in found])
