"""Books and their sections."""

import codecs
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, field_validator

from mazeprint.errors import InputError, located
from mazeprint.options import values
from mazeprint.options.fields import Levels, Line, OneOf, Options, Paragraphs, counts, option
from mazeprint.options.maze import RIVALS, MazeKind
from mazeprint.options.printing import RIVAL_ICONS, CaptionOptions, PrintOptions

FORMAT = 1
MAX_MAZES = 2000
MAX_BOOK_CELLS = 20_000_000
DEFAULT_COUNT, DEFAULT_LEVELS = 20, "2-8"


class Child(Options):
    """A name exactly as it is to be printed, with the child's own level if there is one."""

    name: Line = Field(min_length=1, max_length=100)
    level: int | None = Field(None, ge=1, le=10)


class Series(MazeKind, CaptionOptions):
    """What the top level of a book sets for all sections, and each may set for itself."""

    level: Levels | None = option(
        None, "1-10", "A level, or a range to climb. Default: 2-8; 5 for a class set."
    )
    count: int | None = option(
        None, "NUMBER", "Mazes in a section. Default: 20; 1 for each child.", ge=1
    )
    per_page: Annotated[int, counts(1, 2, 4, 6)] = option(
        1, "1|2|4|6", "Puzzles to a page. Default: 1."
    )


class Section(Series):
    ids: list[str] | None = option(None, "", "These very mazes, in this order.", min_length=1)


class BookOptions(Series, PrintOptions):
    keys_per_page: Annotated[int, counts(1, 2, 4, 6, 9)] = option(
        4, "1|2|4|6|9", "Keys to a page. Default: 4, and fewer for fine mazes."
    )
    binding: Annotated[str, OneOf(("none", "fold", "kdp"))] = option(
        "none", "KIND", "none, fold (to fold and staple at home) or kdp (a paperback's interior)."
    )
    author: Line | None = option(None, "TEXT", "Printed on the title page.", max_length=200)
    title_page: bool | None = option(None, "", "Default: on, but off for a class set.")
    copyright: Paragraphs | None = option(None, "TEXT", "A copyright page.", max_length=3000)
    intro: Paragraphs | None = option(None, "TEXT", "A page of introduction.", max_length=5000)
    names: Path | list[Child | str] | None = option(
        None, "FILE", "A class list, as text or CSV: each child gets a maze of their own."
    )
    name_column: Line | None = option(None, "COLUMN", "The column of names, by heading or number.")
    encoding: str | None = option(None, "NAME", "The class list's encoding, such as cp1251.")
    save_plan: Path | None = option(None, "FILE", "Also write a book file that pins every maze.")
    section: list[Section] | None = option(None, "", "The sections.")
    format: int = option(FORMAT, "", "The version of the book file format.")

    @field_validator("section", mode="before")
    @classmethod
    def _sections_by_name(cls, sections: Any) -> Any:
        if isinstance(sections, Mapping):  # [section] typed for [[section]]
            sections = [sections]
        if not isinstance(sections, list | tuple) or not all(
            isinstance(s, Mapping) for s in sections
        ):
            raise ValueError("must be a list of tables, each written [[section]] in a book file")
        if len(sections) > MAX_MAZES:
            raise too_many_mazes(len(sections), MAX_MAZES)
        read = []
        for number, section in enumerate(sections, 1):
            with located(section_name(number, section.get("title"))):
                if misplaced := sorted(
                    section.keys() & cls.model_fields - Section.model_fields.keys()
                ):
                    raise InputError(
                        "is for the whole book; move it above the sections", misplaced[0]
                    )
                read.append(Section.read(section))
        return read

    @field_validator("names", mode="before")
    @classmethod
    def _children_by_name(cls, names: Any) -> Any:
        if isinstance(names, list | tuple):
            with located("names"):
                return [Child.read(name) if isinstance(name, Mapping) else name for name in names]
        return names

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        try:
            return name and codecs.lookup(name).name
        except LookupError:
            raise ValueError(f"{values.quoted(name)} is unknown; try utf-8 or cp1252") from None

    @field_validator("format")
    @classmethod
    def _known_format(cls, format: int) -> int:
        if format != FORMAT:
            raise ValueError(
                f"this release reads format {FORMAT}; format {format} needs a newer one"
            )
        return format

    def sections(self) -> list[Section]:
        """Each with all that it inherits. The book's title and seed are not a section's."""
        shared = {k: v for k, v in Series.among(self.given()).items() if k not in ("title", "seed")}
        return [
            Section.read(overridden(shared, own.given())) for own in self.section or [Section()]
        ]


def overridden(farther: Mapping[str, Any], nearer: Mapping[str, Any]) -> dict[str, Any]:
    nearer = {name: value for name, value in nearer.items() if value is not None}
    replaced = {name for group in RIVALS + RIVAL_ICONS if nearer.keys() & group for name in group}
    if "words" in farther and "words" in nearer:  # each word is an option of its own
        nearer["words"] = _words_of(farther) | _words_of(nearer)
    return {name: value for name, value in farther.items() if name not in replaced} | nearer


def _words_of(given: Mapping[str, Any]) -> dict[str, str]:
    return PrintOptions.read({"words": given["words"]}).words or {}


def too_many_mazes(mazes: int, most: int) -> InputError:
    return InputError(f"the book has {mazes:,} mazes, and the limit is {most:,}", "count")


def section_name(number: int, title: object) -> str:
    return f"section {number}" + (f" ({values.quoted(title)})" if title else "")
