"""The options that say which maze."""

from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import create_model, field_validator, model_validator

from mazeprint import puzzles
from mazeprint.errors import InputError
from mazeprint.options import values
from mazeprint.options.fields import Encoding, Line, OneOf, Options, SheetName, Size, option
from mazeprint.options.kinds import Kind
from mazeprint.options.printing import Themed
from mazeprint.options.scenes import SCENES, SceneName, scene_refuses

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
# At most one of each group may be given, and a nearer one replaces a farther one.
RIVALS = (("level", "size"), SHAPE_OPTIONS, *(kind.rivals for kind in puzzles.KINDS))
GIVEN_AGAIN = ("shape_text", "shape_file", *puzzles.OPTIONS, "sheet", "encoding")  # with an ID

Side = Annotated[str, OneOf(SIDES)]

if TYPE_CHECKING:

    class KindOptions(Options): ...
else:
    _MODELS = dict.fromkeys(kind.options for kind in puzzles.KINDS if kind.options is not Options)
    KindOptions = create_model("KindOptions", __base__=tuple(_MODELS))  # those of all the kinds


def new_seed() -> int:
    return SystemRandom().randrange(SEEDS)


class MazeSpec(KindOptions):
    """What a single maze and a section of a book have in common."""

    puzzle: Annotated[str, OneOf(tuple(puzzles.PUZZLES))] | None = option(
        None, "NAME", f"The kind of puzzle: {', '.join(puzzles.PUZZLES)}. Default: maze."
    )
    scene: SceneName | None = option(None, "NAME", f"An illustrated page: {', '.join(SCENES)}.")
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
    sheet: SheetName | None = option(
        None, "NAME", "A workbook's sheet, by name or number. Default: the first."
    )
    algorithm: Annotated[str, OneOf(ALGORITHMS)] | None = option(
        None,
        "NAME",
        "division, division-ragged, division-classic, backtracker, kruskal, prim or wilson. "
        "Default: division; from level 7 division-ragged; in a scene backtracker.",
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
            raise InputError("shape_is_emoji")
        if isinstance(shape, str) and not values.nearest(values.tidy(shape), SHAPES):
            raise InputError("shape_unknown", value=shape, known=SHAPES)
        return shape

    @model_validator(mode="after")
    def _suits_its_kind(self) -> Self:
        # An option of several kinds may get its kind later, from a book or from an ID.
        kind, is_settled = self.kind, puzzles.kind_asked(vars(self))
        for name, value in self.given().items():
            if is_settled and name in puzzles.OPTIONS and name not in kind.options.model_fields:
                raise InputError("option_of_other_puzzle", name, puzzle=kind.name)
            if refusal := kind.refuses(name, value) or (self.scene and scene_refuses(name, value)):
                raise InputError(refusal, name)
        self.refuse_rivals(RIVALS)
        return self

    @property
    def kind(self) -> Kind:
        return puzzles.kind_asked(vars(self)) or puzzles.KINDS[0]

    @property
    def possible_levels(self) -> range:
        """Those that its kind has."""
        return self.kind.levels_in_scene if self.scene else self.kind.levels

    def nearest_level(self, level: int = DEFAULT_LEVEL) -> int:
        return min(max(level, self.possible_levels[0]), self.possible_levels[-1])

    @property
    def tells_a_story(self) -> bool:
        """Whether its seed picks what the page shows, which a book takes in turn."""
        return bool(self.scene) or self.kind.has_twist

    @property
    def reads_a_table(self) -> bool:
        """Whether --sheet and --encoding have a file of its own to apply to."""
        return any(getattr(self, name) is not None for name in puzzles.TABLES)


class MazeOptions(MazeSpec, Themed):
    level: int | None = option(None, "1-10", f"{BY_AGE} Default: 5.", ge=1, le=values.TOP_LEVEL)
    id: str | None = option(None, "ID", "Make the maze of a printed sheet again.", max_length=200)
    encoding: Encoding | None = option(None, "NAME", "The lesson file's encoding, such as cp1251.")

    @model_validator(mode="after")
    def _id_stands_alone(self) -> Self:
        others = sorted(self.model_fields_set - {"id", *GIVEN_AGAIN, "theme"})
        if self.id is not None and others:
            raise InputError("option_beside_id", others[0], option=others[0])
        return self
