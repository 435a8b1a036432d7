"""Themes: mazes that belong together, which a book takes in turn."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import field_validator

from mazeprint.errors import InputError, located
from mazeprint.options import values
from mazeprint.options.book import BookOptions, OfOneMaze, table_name, tables_of
from mazeprint.options.fields import Color, Levels, Line, OneOf, Options, Paragraphs, option
from mazeprint.options.maze import MazeSpec
from mazeprint.options.printing import CaptionOptions
from mazeprint.words import LANGUAGES

FORMAT = 1
MAX_ENTRIES = 2000


class Entry(MazeSpec, CaptionOptions, OfOneMaze):
    levels: Levels | None = option(None, "", "Those that it suits. Default: every level.")

    @property
    def leaves_nothing_to_its_seed(self) -> bool:
        """Whether it names its hero, goal and items itself, where the seed would pick them."""
        has_cast = not self.scene or self.has_icons or self.kind.refuses("start_icon", "any")
        has_items = all(getattr(self, name) for name in self.kind.options.model_fields)
        return self.tells_a_story and bool(has_cast) and has_items and not self.kind.hides_shape


class Theme(Options):
    format: int = option(FORMAT, "", "The version of the theme file format.")
    title: Line | None = option(None, "", "Of a book.", max_length=200)
    subtitle: Line | None = option(None, "", "Of a book.", max_length=200)
    blurb: Paragraphs | None = option(None, "", "For its back cover.", max_length=1500)
    color: Color | None = option(None, "", "The accent.")
    level: Levels | None = option(None, "", "The range that a book of it climbs by default.")
    lang: Annotated[str, OneOf(LANGUAGES)] | None = option(
        None, "", "The language of its words, which pages in any other do without."
    )
    maze: list[Entry] = option([], "", "The entries.", max_length=MAX_ENTRIES)

    @field_validator("maze", mode="before")
    @classmethod
    def _entries_by_name(cls, entries: Any) -> Any:
        return [_entry(*numbered) for numbered in enumerate(tables_of(entries, "maze"), 1)]

    @field_validator("format")
    @classmethod
    def _known_format(cls, format: int) -> int:
        return values.known_format(format, FORMAT)


def _entry(number: int, given: Mapping[str, Any]) -> Entry:
    with located(table_name("entry", number, given.get("title"))):
        for name in sorted(given.keys() - Entry.model_fields.keys()):
            if name == "level":
                raise InputError("entry_takes_levels", name)
            if name in Theme.model_fields:
                raise InputError("option_for_whole_theme", name)
            if name in BookOptions.model_fields:
                raise InputError("option_not_for_theme", name)
        return Entry.read(given)
