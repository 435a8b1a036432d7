"""Books and their sections."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator

from mazeprint import puzzles
from mazeprint.errors import InputError, located
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.fields import (
    Color,
    Counts,
    Encoding,
    Levels,
    Line,
    Listed,
    NameOrFile,
    OneOf,
    Options,
    Paragraphs,
    SheetName,
    option,
)
from mazeprint.options.maze import (
    BY_AGE,
    DEFAULT_LEVEL,
    LONGEST_TEXT,
    RIVALS,
    KindOptions,
    MazeSpec,
)
from mazeprint.options.printing import RIVAL_ICONS, CaptionOptions, PrintOptions, Themed
from mazeprint.options.scenes import scene_refuses
from mazeprint.words import ChildName, first_word

FORMAT = 1
MAX_MAZES = 2000
MAX_BOOK_CELLS = 20_000_000
DEFAULT_COUNT, DEFAULT_LEVELS = 20, "2-8"
MAX_EXTRAS = 50  # names and files, at each end of a book
STOCKS = ("white", "cream", "color", "premium-color")
KDP_TRIMS = (  # its standard ones; it also takes others within their range
    *("5x8in", "5.06x7.81in", "5.25x8in", "5.5x8.5in", "6x9in", "6.14x9.21in", "6.69x9.61in"),
    *("7x10in", "7.44x9.69in", "7.5x9.25in", "8x10in", "8.25x6in", "8.25x8.25in", "8.5x8.5in"),
    *("8.5x11in", "a4"),
)
COVER_STYLES = ("playful", "classic")
EXTRA_PAGES = ("belongs-to", "contents", "certificate")

Pages = Annotated[list[Annotated[str | Path, NameOrFile(EXTRA_PAGES)]], Listed]
_ONE_OR_MORE = BeforeValidator(lambda one: one if isinstance(one, list | tuple) else [one])


class Child(KindOptions):
    """A name exactly as it is to be printed, with any level or puzzle that is the child's own."""

    name: Line = Field(min_length=1, max_length=100)
    level: int | None = Field(None, ge=1, le=values.TOP_LEVEL)
    first: Line | None = Field(None, min_length=1, max_length=100)  # if not the name's first word

    @property
    def called(self) -> ChildName:
        return ChildName(self.name, self.first or first_word(self.name))

    @property
    def own_puzzle(self) -> dict[str, Any]:
        return KindOptions.among(self.given())


class OfOneMaze(Options):
    """What a theme's entry can set, and a plan keeps, but a section cannot."""

    featured: bool = option(False, "", "Show it on the title page, or a scene's hero on the cover.")
    color: Color | None = option(None, "", "Its accent, in place of the theme's.")


class Pin(KindOptions, CaptionOptions, OfOneMaze):
    """An ID, with the options in which its maze differs from its section."""

    id: str = Field(max_length=200)
    shape_text: Line | None = Field(None, max_length=LONGEST_TEXT)
    shape_file: Path | bytes | None = None
    sheet: SheetName | None = None


class Kept(Pin):
    """A maze that stays while others are chosen around it."""

    level: int = Field(DEFAULT_LEVEL, ge=1, le=values.TOP_LEVEL)
    child: int = Field(1, ge=1)  # whose it is, by their place in the class


class Series(MazeSpec, CaptionOptions, Themed):
    """What the top level of a book sets for all sections, and each may set for itself."""

    level: Levels | None = option(
        None, "1-10", f"A level, or a range to climb. {BY_AGE} Default: 2-8; scenes 1-7; a class 5."
    )
    count: int | None = option(
        None, "NUMBER", "Mazes in a section. Default: 20; 1 for each child.", ge=1
    )
    per_page: Annotated[int, Counts(1, 2, 4, 6)] = option(
        1, "1|2|4|6", "Puzzles to a page. Default: 1."
    )


# The options of a section that still count once its mazes are pinned.
OF_PINNED = tuple(name for name in Series.model_fields if name in (*Pin.model_fields, "per_page"))
RECORDED = Series.model_fields.keys() - {*OF_PINNED, "count"}  # in a plan's `asked`


class Section(Series):
    ids: list[Pin] | None = option(None, "", "These very mazes, in this order.", min_length=1)
    keep: list[Kept] | None = option(
        None, "", "Mazes that count among those to be chosen.", max_length=MAX_MAZES
    )
    asked: dict[str, int | Line] | None = option(
        None, "", "A plan's record of the options that chose these IDs. It changes no page."
    )

    @field_validator("ids", mode="before")
    @classmethod
    def _pins_by_place(cls, ids: Any) -> Any:
        if not isinstance(ids, list | tuple):
            return ids
        if len(ids) > MAX_MAZES:
            raise too_many_mazes(len(ids), MAX_MAZES)
        return [_pin(*numbered) for numbered in enumerate(ids, 1)]

    @property
    def pins(self) -> Sequence[Pin]:
        return self.ids or self.keep or ()


def _pin(number: int, given: Any) -> Pin:
    if isinstance(given, Pin):
        return given
    with located(Message("at_id_number", number=number)):
        return Pin.read(given if isinstance(given, Mapping) else {"id": given})


class BookOptions(Series, PrintOptions):
    keys_per_page: Annotated[int, Counts(1, 2, 4, 6, 9)] = option(
        4, "1|2|4|6|9", "Keys to a page. Default: 4. Very fine ones show no walls."
    )
    binding: Annotated[str, OneOf(("none", "fold", "kdp"))] = option(
        "none", "KIND", "none, fold (to fold and staple at home) or kdp (a paperback's interior)."
    )
    stock: Annotated[str, OneOf(STOCKS)] = option(
        "white", "PAPER", "KDP's paper: white, cream, color or premium-color. Default: white."
    )
    title: Paragraphs | None = option(
        None, "TEXT", "Of the book. Press Enter inside the quotes for a new line.", max_length=200
    )
    subtitle: Paragraphs | None = option(
        None, "TEXT", "For the title page and the front cover.", max_length=200
    )
    author: Line | None = option(None, "TEXT", "Printed on the title page.", max_length=200)
    title_page: bool | None = option(None, "", "Default: on, but off for a class set.")
    copyright: Paragraphs | None = option(
        None,
        "TEXT",
        "A copyright page. Press Enter inside the quotes for a new line.",
        max_length=3000,
    )
    intro: Paragraphs | None = option(None, "TEXT", "A page of introduction.", max_length=5000)
    front: Pages | None = option(
        None,
        "PAGES",
        "Before the puzzles, with commas: belongs-to, contents, certificate, or a PDF or picture.",
        max_length=MAX_EXTRAS,
    )
    back: Pages | None = option(None, "PAGES", "The same, after the keys.", max_length=MAX_EXTRAS)
    section_pages: bool = option(False, "", "An opening page for each titled section.")
    cover: Path | None = option(
        None, "FILE", "Also write the wrap-around cover. Needs --binding kdp."
    )
    cover_style: Annotated[str, OneOf(COVER_STYLES)] | None = option(
        None, "NAME", "playful or classic. Default: playful for a children's theme, else classic."
    )
    cover_picture: Path | bytes | None = option(
        None, "FILE", "The front's art. One of the front's proportions fills it."
    )
    cover_color: Color | None = option(
        None, "COLOR", "The cover's colour alone. Default: that of --color or the theme."
    )
    blurb: Paragraphs | None = option(None, "TEXT", "For the back cover.", max_length=1500)
    exclude: Annotated[list[Path], _ONE_OR_MORE] | None = option(
        None,
        "PLAN",
        "Another volume's saved plan: avoid its pages and routes. Repeatable.",
        max_length=100,
    )
    reroll: Annotated[list[int], Listed] | None = option(
        None,
        "NUMBERS",
        "New mazes in place of these, such as 7,12. In a theme, of other entries.",
        max_length=MAX_MAZES,
    )
    names: Path | list[Child | str] | None = option(
        None, "FILE", "A class list, as text or CSV: each child gets a maze of their own."
    )
    name_column: Line | None = option(None, "COLUMN", "The column of names, by heading or number.")
    encoding: Encoding | None = option(
        None, "NAME", "The encoding of a class list or lesson file, such as cp1251."
    )
    save_plan: Path | None = option(
        None, "FILE", "Also write a .toml file that makes this very book again."
    )
    from_theme: dict[str, str] | None = option(
        None, "", "A plan's record of the options that a theme filled in."
    )
    section: list[Section] | None = option(None, "", "The sections.")
    format: int = option(FORMAT, "", "The version of the book file format.")

    @field_validator("section", mode="before")
    @classmethod
    def _sections_by_name(cls, sections: Any) -> Any:
        sections = tables_of(sections, "section")
        if len(sections) > MAX_MAZES:
            raise too_many_mazes(len(sections), MAX_MAZES)
        read = []
        for number, section in enumerate(sections, 1):
            with located(table_name("section", number, section.get("title"))):
                if misplaced := sorted(
                    section.keys() & cls.model_fields - Section.model_fields.keys()
                ):
                    raise InputError("option_for_whole_book", misplaced[0])
                read.append(Section.read(section))
        return read

    @field_validator("names", mode="before")
    @classmethod
    def _children_by_name(cls, names: Any) -> Any:
        if isinstance(names, list | tuple):
            with located(Message("in_option", option="names")):
                return [Child.read(name) if isinstance(name, Mapping) else name for name in names]
        return names

    @field_validator("format")
    @classmethod
    def _known_format(cls, format: int) -> int:
        return values.known_format(format, FORMAT)

    def sections(self) -> list[Section]:
        """The sections with all that they inherit, which is not the book's title or seed."""
        shared = {k: v for k, v in Series.among(self.given()).items() if k not in ("title", "seed")}
        return [
            Section.read(overridden(shared, own.given())) for own in self.section or [Section()]
        ]


def overridden(farther: Mapping[str, Any], nearer: Mapping[str, Any]) -> dict[str, Any]:
    """Two sets of options as one. The nearer replace any farther ones that they rule out."""
    nearer = {name: value for name, value in nearer.items() if value is not None}
    replaced = {name for group in RIVALS + RIVAL_ICONS if nearer.keys() & group for name in group}
    if kind := puzzles.kind_asked(nearer):
        is_same = puzzles.kind_asked(farther) in (kind, None)
        replaced |= {"puzzle", *puzzles.OPTIONS} - {*(kind.options.model_fields if is_same else ())}
        replaced |= {name for name, value in farther.items() if kind.refuses(name, value)}
    if nearer.get("scene"):
        replaced |= {name for name, value in farther.items() if scene_refuses(name, value)}
        if (kind := puzzles.kind_asked(farther)) and kind.refuses("scene", nearer["scene"]):
            replaced |= {"puzzle", *kind.options.model_fields}
    elif any(scene_refuses(name, value) for name, value in nearer.items()):
        replaced.add("scene")
    if "words" in farther and "words" in nearer:  # each word is an option of its own
        nearer["words"] = _words_of(farther) | _words_of(nearer)
    return {name: value for name, value in farther.items() if name not in replaced} | nearer


def _words_of(given: Mapping[str, Any]) -> dict[str, str]:
    return PrintOptions.read({"words": given["words"]}).words or {}


def too_many_mazes(mazes: int, most: int) -> InputError:
    return InputError("book_too_many_mazes", "count", mazes=mazes, limit=most)


def tables_of(given: Any, name: str) -> Sequence[Mapping[str, Any]]:
    tables = [given] if isinstance(given, Mapping) else given  # [section] typed for [[section]]
    if not isinstance(tables, list | tuple) or not all(isinstance(t, Mapping) for t in tables):
        raise InputError("value_not_tables", name=name)
    return tables


def table_name(table: str, number: int, title: object) -> Message:
    """What a message calls a book's section or a theme's entry."""
    if table == "section":
        plain, titled = "in_section", "in_titled_section"
    else:
        plain, titled = "in_entry", "in_titled_entry"
    return (
        Message(titled, number=number, title=str(title)) if title else Message(plain, number=number)
    )
