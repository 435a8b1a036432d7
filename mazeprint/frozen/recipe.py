"""The values that fix one maze."""

from dataclasses import dataclass

from mazeprint.errors import InputError
from mazeprint.frozen.openings import ANYWHERE, CENTER
from mazeprint.frozen.tilings import TILINGS

NEWEST_EDITION = 2
MAX_CELLS = 4_000_000
MAX_WILSON_SIDE = 4_000  # its random walks take time by the square of the longer side
MAX_SMOOTH_CELLS = 40_000
MAX_CURVED_CELLS = 250_000  # of a weave or a style, whose curves take much memory
MAX_LESSON_SIDE = 20
PAIRINGS = 64
SMOOTH, STEPPED = "smooth", "stepped"
TEXT, PICTURE = "text", "file"  # shapes that are too big for an ID, named as their options end


@dataclass(frozen=True)
class Recipe:
    """It holds no level. A level resolves to a size and a seed, so that levels can be retuned."""

    grid: str
    cols: int  # on the circle grid, both are the number of rings
    rows: int
    shape: str
    algorithm: str
    entrance: str
    exit: str
    loops: int
    seed: int
    fingerprint: int | None = None  # of the cells of a text or picture shape
    edition: int = NEWEST_EDITION  # of its ID
    outline: str = STEPPED  # which a whole grid has too
    weave: int = 0  # the percentage of possible crossings
    pairing: int = 0  # which of several pairs of openings the same walls get
    lesson: int | None = None  # the fingerprint of the lesson that its boxes show
    closeness: int = 0  # of a lesson's decoys, from 1 to 10

    @property
    def opening_seed(self) -> int:
        """A numbered pairing is the same for all the mazes of a grid, so it is worked out once."""
        return self.pairing or self.seed

    @property
    def cells(self) -> int:
        """The cells of the grid, before any shape is cut from it."""
        return TILINGS[self.grid].cells(self.cols, self.rows)

    @property
    def has_room(self) -> bool:
        """Whether an end is in the centre."""
        return CENTER in (self.entrance, self.exit)

    @property
    def is_smooth(self) -> bool:
        return self.outline == SMOOTH

    @property
    def size(self) -> str:
        return str(self.cols) if self.grid == "circle" else f"{self.cols}x{self.rows}"

    def check(self) -> None:
        """Refuse what makes no sense, or is too big, before any work is done."""
        for field, cause, wrong in (
            (
                "algorithm",
                f"division-classic needs the square grid; on the {self.grid} grid use division",
                self.algorithm == "division-classic" and self.grid != "square",
            ),
            (
                "weave",
                f"a weave needs the square grid, not the {self.grid} grid",
                self.weave and self.grid != "square",
            ),
            (
                f"shape_{self.shape}" if self.shape in (TEXT, PICTURE) else "shape",
                f"the circle grid is always round, and takes no {self.shape} shape; "
                "use the square, hex or triangle grid",
                self.grid == "circle" and self.shape != "circle",
            ),
            (
                "size",
                "the circle grid is sized by one number, its rings, such as 12",
                self.grid == "circle" and self.cols != self.rows,
            ),
            (
                "exit",
                "the entrance and the exit cannot both be in the center",
                self.entrance == self.exit == CENTER,
            ),
            (
                "size",
                f"{self.size} makes {self.cells:,} cells, and the limit is {MAX_CELLS:,}",
                self.cells > MAX_CELLS,
            ),
            (
                "outline",
                f"{self.size} makes {self.cells:,} cells, and the limit for a smooth outline is "
                f"{MAX_SMOOTH_CELLS:,}; use --outline stepped",
                self.is_smooth and self.cells > MAX_SMOOTH_CELLS,
            ),
            (
                "weave",
                f"{self.size} makes {self.cells:,} cells, and the limit for a weave is "
                f"{MAX_CURVED_CELLS:,}",
                self.weave and self.cells > MAX_CURVED_CELLS,
            ),
            (
                "outline",
                "a whole grid has no smooth outline",
                self.is_smooth and (self.grid == "circle" or self.shape == "rectangle"),
            ),
            (
                "entrance",
                "a stepped outline needs a side for each opening",
                not self.is_smooth and ANYWHERE in (self.entrance, self.exit),
            ),
            (
                "size",
                f"a lesson has from 2 to {MAX_LESSON_SIDE} boxes a side, and not {self.size}",
                self.lesson is not None
                and not 2
                <= min(self.cols, self.rows)
                <= max(self.cols, self.rows)
                <= MAX_LESSON_SIDE,
            ),
            (
                "lesson",
                "a lesson is a plain square grid, entered and left at its sides",
                self.lesson is not None
                and (
                    (self.grid, self.shape) != ("square", "rectangle")
                    or self.has_room
                    or self.loops
                    or self.weave
                ),
            ),
            ("size", "a maze needs at least 2 cells, such as 2x2", self.cells < 2),
            (
                "size",
                "the triangle grid needs at least 2 columns",
                self.grid == "triangle" and self.cols < 2,
            ),
            (
                "size",
                f"wilson is limited to {MAX_WILSON_SIDE:,} cells a side; use another algorithm",
                self.algorithm == "wilson" and max(self.cols, self.rows) > MAX_WILSON_SIDE,
            ),
        ):
            if wrong:
                raise InputError(cause, field)
