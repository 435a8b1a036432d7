"""Which maze."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import BeforeValidator, field_validator, model_validator

from mazeprint.errors import InputError
from mazeprint.options import values
from mazeprint.options.fields import (
    Encoding,
    Line,
    OneOf,
    Options,
    SheetName,
    Size,
    flag_of,
    option,
)
from mazeprint.options.printing import Themed
from mazeprint.puzzles.lesson import typed

# The tables behind these names load NumPy, which --help does not wait for. A test ties the two.
GRIDS = ("square", "hex", "triangle", "circle")
SHAPES = ("rectangle", "circle", "triangle", "diamond", "hexagon", "heart", "star")
OUTLINES = ("smooth", "stepped")
ALGORITHMS = (
    *("division", "division-classic", "division-ragged"),
    *("backtracker", "kruskal", "prim", "wilson"),
)
SIDES = ("top", "right", "bottom", "left", "center")
SEEDS = 2**32

DEFAULT_LEVEL = 5
BY_AGE = "Roughly: 1 at age 3, 3 at 5, 5 at 7, 7 at 10, and 10 for adults."
LONGEST_TEXT = 24
SHAPE_OPTIONS = ("shape", "shape_text", "shape_file")
LESSON_OPTIONS = ("lesson", "lesson_file")
# At most one of each group may be given, and a nearer one replaces a farther one.
RIVALS = (("level", "size"), SHAPE_OPTIONS + LESSON_OPTIONS)
# What a maze with no walls has no use for, each with the value that asks for nothing.
ABOUT_WALLS = {"grid": "square", "outline": None, "algorithm": None, "loops": 0, "weave": 0}
GIVEN_AGAIN = ("shape_text", "shape_file", *LESSON_OPTIONS, "sheet", "encoding")  # with an ID

Side = Annotated[str, OneOf(SIDES)]


class MazeSpec(Options):
    """What a single maze and a section of a book have in common."""

    size: Size | None = option(
        None, "COLSxROWS", "An exact size in place of a level: 20x30, or rings on the circle grid."
    )
    seed: int | None = option(
        None, "NUMBER", "The same seed makes the same maze. Default: a new one.", ge=0, le=SEEDS - 1
    )
    grid: Annotated[str, OneOf(GRIDS)] = option(
        "square", "NAME", "The cells: square, hex, triangle or circle."
    )
    shape: Annotated[str, OneOf(SHAPES)] | None = option(
        None, "NAME", "The outline: rectangle, circle, triangle, diamond, hexagon, heart or star."
    )
    shape_text: Line | None = option(
        None,
        "TEXT",
        "A name, a digit or an emoji for the maze to fill. In a class set, also {name}.",
        max_length=LONGEST_TEXT,
    )
    shape_file: Path | bytes | None = option(
        None, "FILE", "A picture for the maze to fill: a silhouette or a line drawing."
    )
    outline: Annotated[str, OneOf(OUTLINES)] | None = option(
        None,
        "NAME",
        "A shape's edge: smooth, the true one, or stepped, in whole cells. Default: smooth.",
    )
    lesson: Annotated[str, BeforeValidator(typed.checked)] | None = option(
        None,
        "LESSON",
        "Boxes to read in place of walls: find:b, alphabet, count:3,6,9, multiples:7, "
        "spell:cat,dog, add:20, subtract:20, times:7 or divide:7.",
        max_length=500,
    )
    lesson_file: Path | bytes | None = option(
        None,
        "FILE",
        "Your own lesson: a table with the columns right and wrong, and maybe question.",
    )
    sheet: SheetName | None = option(
        None, "NAME", "A workbook's sheet, by name or number. Default: the first."
    )
    algorithm: Annotated[str, OneOf(ALGORITHMS)] | None = option(
        None,
        "NAME",
        "division, division-ragged, division-classic, backtracker, kruskal, prim or wilson. "
        "Default: division, and from level 7 division-ragged.",
    )
    entrance: Side | None = option(
        None, "SIDE", "top, bottom, left, right or center. Default: top, or to suit a shape."
    )
    exit: Side | None = option(
        None, "SIDE", "Default: opposite the entrance; center on the circle grid."
    )
    loops: int = option(
        0, "PERCENT", "Open this share of the dead ends, for more than one way.", ge=0, le=100
    )
    weave: int = option(
        0, "PERCENT", "Make this share of the possible bridges. Square grid only.", ge=0, le=100
    )

    @field_validator("shape", mode="before")
    @classmethod
    def _other_shapes_go_elsewhere(cls, shape: object) -> object:
        if isinstance(shape, str) and values.is_emoji(shape):
            raise ValueError("an emoji goes in --shape-text")
        if isinstance(shape, str) and not values.suggestion(values.tidy(shape), SHAPES):
            raise ValueError(
                f"{values.quoted(shape)} is not one of {', '.join(SHAPES)}. For any other shape, "
                "give a word or an emoji to --shape-text"
            )
        return shape

    @model_validator(mode="after")
    def _no_rivals(self) -> Self:
        if self.has_lesson:
            self._refuse_walls()
        self.refuse_rivals(RIVALS)
        return self

    @property
    def has_lesson(self) -> bool:
        return self.lesson is not None or self.lesson_file is not None

    def _refuse_walls(self) -> None:
        for name, usual in (ABOUT_WALLS | dict.fromkeys(SHAPE_OPTIONS)).items():
            if getattr(self, name) != usual:
                cause = "a lesson is a plain grid of boxes with no walls"
                raise InputError(f"{cause}, so leave out --{flag_of(name)}", name)
        for end in ("entrance", "exit"):
            if getattr(self, end) == "center":
                raise InputError("a lesson has no room in its centre; choose a side", end)


class MazeOptions(MazeSpec, Themed):
    level: int | None = option(
        None,
        "1-10",
        f"{BY_AGE} Default: 5.",
        ge=1,
        le=values.TOP_LEVEL,
    )
    id: str | None = option(None, "ID", "Make the maze of a printed sheet again.", max_length=200)
    encoding: Encoding | None = option(None, "NAME", "The lesson file's encoding, such as cp1251.")

    @model_validator(mode="after")
    def _id_stands_alone(self) -> Self:
        others = sorted(self.model_fields_set - {"id", *GIVEN_AGAIN, "theme"})
        if self.id is not None and others:
            raise InputError(f"an ID fixes the whole maze, so leave out --{others[0]}", others[0])
        return self
