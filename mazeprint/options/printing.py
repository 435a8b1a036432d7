"""The options that say how a maze is printed."""

import os
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import field_validator, model_validator

from mazeprint.errors import InputError
from mazeprint.options import values
from mazeprint.options.fields import (
    Color,
    Icon,
    Length,
    Line,
    NameOrFile,
    OneOf,
    Options,
    Paper,
    Poster,
    Wording,
    option,
)
from mazeprint.options.scenes import MAX_SCENERY, Scenery
from mazeprint.words import LANGUAGES

STYLES = ("walls", "rounded", "path")
THEMES = (
    *("animals", "farm", "dinosaurs", "ocean", "space", "vehicles", "food", "fairy-tale"),
    *("halloween", "christmas", "spring", "variety", "brain-teasers"),
)
# What the choice of a maze depends on.
TO_SUIT = ("paper", "poster", "landscape", "margin", "style", "lang", "large_print")
RIVAL_ICONS = (("start_icon", "start_picture"), ("finish_icon", "finish_picture"))
PAPER_VARIABLE = "MAZEPRINT_PAPER"


class _ThemesOrFile(NameOrFile):
    """Several built-in names stay text. Whatever else has commas is told apart by the reader."""

    def read(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            value = ",".join(map(str, value))
        names = values.listed(values.tidy(value)) if isinstance(value, str) else []
        is_built_in = names and set(names) <= set(self.known)
        return ",".join(dict.fromkeys(names)) if is_built_in else super().read(value)

    def __get_pydantic_json_schema__(self, _schema: Any, _handler: Any) -> dict[str, Any]:
        return {"anyOf": [{"type": "string", "enum": list(self.known)}, {"type": "string"}]}


class Themed(Options):
    theme: Annotated[str | Path, _ThemesOrFile(THEMES)] | None = option(
        None,
        "NAMES",
        f"{', '.join(THEMES)}; a theme file, or a folder of pictures. Several with commas.",
    )


class CaptionOptions(Options):
    """What each section of a book may print differently."""

    title: Line | None = option(None, "TEXT", 'The heading; "" leaves it out.', max_length=200)
    instructions: Line | None = option(
        None, "TEXT", 'The line under the heading; "" leaves it out.', max_length=500
    )
    start_icon: Icon | None = option(None, "EMOJI", "An emoji at the entrance.", max_length=16)
    finish_icon: Icon | None = option(None, "EMOJI", "An emoji at the exit.", max_length=16)
    start_picture: Path | bytes | None = option(None, "FILE", "A picture or SVG at the entrance.")
    finish_picture: Path | bytes | None = option(None, "FILE", "A picture or SVG at the exit.")
    scenery: Scenery | None = option(
        None,
        "THINGS",
        "Emoji, or picture files with commas, to stand beside a scene's roads.",
        max_length=MAX_SCENERY,
    )
    style: Annotated[str, OneOf(STYLES)] | None = option(
        None, "NAME", "walls, rounded, or path for roads. Default: walls; path for a weave."
    )

    @field_validator("start_picture", "finish_picture")
    @classmethod
    def _picture_is_no_emoji(cls, file: Path | bytes | None) -> Path | bytes | None:
        if isinstance(file, Path) and values.is_emoji(str(file)):
            raise InputError("icon_picture_is_emoji")
        return file

    @model_validator(mode="after")
    def _one_icon_at_each_end(self) -> Self:
        self.refuse_rivals(RIVAL_ICONS)
        return self

    @property
    def has_icons(self) -> bool:
        return all(any(getattr(self, name) for name in rivals) for rivals in RIVAL_ICONS)


class PrintOptions(CaptionOptions, Themed):
    key: Annotated[str, OneOf(("page", "file", "only", "none"))] | None = option(
        None,
        "WHERE",
        "The answer key: page (in the same PDF), file (NAME-key), only or none. "
        "Default: page for a PDF, else file.",
    )
    paper: Paper = option(
        "a4",
        "PAPER",
        "a0 to a5, letter, legal, tabloid, or a size such as 6x9in. "
        f"Default: {PAPER_VARIABLE}, else a4.",
    )
    poster: Poster | None = option(
        None, "COLSxROWS", "Print it large, on so many sheets to paste together, such as 2x2."
    )
    landscape: bool | None = option(None, "", "Turn the paper. Default: to suit the maze.")
    margin: Length | None = option(None, "LENGTH", "The blank edge, such as 15mm or 0.5in.")
    wall_width: Length | None = option(None, "LENGTH", "The walls' weight, such as 1mm or 2pt.")
    lang: Annotated[str, OneOf(LANGUAGES)] = option(
        "en", "LANG", "The page's own words: en, fr, de, es, pt, ja, zh-TW or zh-CN."
    )
    name_line: bool | None = option(
        None, "", "The Name and Date line. Default: on, but off in booklets."
    )
    footer: bool = option(True, "", "The level and ID at the foot. Default: on.")
    footer_text: Line | None = option(
        None, "TEXT", "Your own footer, in which {level} and {id} are filled in.", max_length=200
    )
    words: Wording | None = option(
        None, "NAME=TEXT", "Replace one of the page's own words, as in start=Go. Repeatable."
    )
    large_print: bool = option(False, "", "Bold text of 18 pt or more, large arrows, heavy walls.")
    single_sided: bool = option(False, "", "Leave the back of every puzzle blank.")
    bare: bool = option(False, "", "Only the maze and its marks, on a page cut to fit.")
    color: Color | None = option(
        None, "COLOR", "An accent for the title, outline and icons, such as seagreen or #1f3a93."
    )
    wall_color: Color | None = option(None, "COLOR", "A name or hex, such as navy. Default: black.")
    route_color: Color | None = option(None, "COLOR", "The route on the key. Default: red.")
    mono: bool = option(False, "", "Print everything in black and grey.")
    font: Path | None = option(None, "FILE", "A TTF or OTF font to try before the built-in ones.")
    dpi: int = option(300, "DPI", "The resolution of a PNG.", ge=10, le=2400)
    transparent: bool = option(False, "", "A PNG with no paper behind it.")

    @model_validator(mode="before")
    @classmethod
    def _paper_from_environment(cls, given: Any) -> Any:
        if not isinstance(given, dict) or "paper" in given or not os.environ.get(PAPER_VARIABLE):
            return given
        paper = values.tidy(os.environ[PAPER_VARIABLE])
        try:
            values.paper(paper)
        except InputError as error:
            raise InputError(
                "paper_variable_invalid", "paper", variable=PAPER_VARIABLE, cause=error.cause
            ) from None
        return {**given, "paper": paper}

    @field_validator("wall_width")
    @classmethod
    def _visible(cls, width: str | None) -> str | None:
        if width and values.length(width) < 0.01:
            raise InputError("walls_too_thin")
        return width
