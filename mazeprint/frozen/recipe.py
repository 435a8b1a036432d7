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
    outline: str = STEPPED  # a whole grid counts as stepped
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
        """Refuse what makes no sense, or is too big, before any work is done.

        A printed ID has passed this, so a later release may only refuse less.
        """
        self._check_choices()
        self._check_limits()
        self._check_outline()
        if self.lesson is not None:
            self._check_lesson()
        self._check_size()

    def _check_choices(self) -> None:
        grid = self.grid
        if self.algorithm == "division-classic" and grid != "square":
            cause = f"division-classic needs the square grid; on the {grid} grid use division"
            raise InputError(cause, "algorithm")
        if self.weave and grid != "square":
            raise InputError(f"a weave needs the square grid, not the {grid} grid", "weave")
        if grid == "circle" and self.shape != "circle":
            raise InputError(
                f"the circle grid is always round, and takes no {self.shape} shape; "
                "use the square, hex or triangle grid",
                f"shape_{self.shape}" if self.shape in (TEXT, PICTURE) else "shape",
            )
        if grid == "circle" and self.cols != self.rows:
            cause = "the circle grid is sized by one number, its rings, such as 12"
            raise InputError(cause, "size")
        if self.entrance == self.exit == CENTER:
            raise InputError("the entrance and the exit cannot both be in the center", "exit")

    def _check_limits(self) -> None:
        cells = self.cells

        def too_many(limit: str, field: str) -> InputError:
            return InputError(f"{self.size} makes {cells:,} cells, and the limit {limit}", field)

        if cells > MAX_CELLS:
            raise too_many(f"is {MAX_CELLS:,}", "size")
        if self.is_smooth and cells > MAX_SMOOTH_CELLS:
            limit = f"for a smooth outline is {MAX_SMOOTH_CELLS:,}; use --outline stepped"
            raise too_many(limit, "outline")
        if self.weave and cells > MAX_CURVED_CELLS:
            raise too_many(f"for a weave is {MAX_CURVED_CELLS:,}", "weave")

    def _check_outline(self) -> None:
        if self.is_smooth and (self.grid == "circle" or self.shape == "rectangle"):
            raise InputError("a whole grid has no smooth outline", "outline")
        if not self.is_smooth and ANYWHERE in (self.entrance, self.exit):
            raise InputError("a stepped outline needs a side for each opening", "entrance")

    def _check_lesson(self) -> None:
        if min(self.cols, self.rows) < 2 or max(self.cols, self.rows) > MAX_LESSON_SIDE:
            cause = f"a lesson has from 2 to {MAX_LESSON_SIDE} boxes a side, and not {self.size}"
            raise InputError(cause, "size")
        is_whole = (self.grid, self.shape) == ("square", "rectangle")
        if not is_whole or self.has_room or self.loops or self.weave:
            cause = "a lesson is a plain square grid, entered and left at its sides"
            raise InputError(cause, "lesson")

    def _check_size(self) -> None:
        if self.cells < 2:
            raise InputError("a maze needs at least 2 cells, such as 2x2", "size")
        if self.grid == "triangle" and self.cols < 2:
            raise InputError("the triangle grid needs at least 2 columns", "size")
        if self.algorithm == "wilson" and max(self.cols, self.rows) > MAX_WILSON_SIDE:
            cause = f"wilson is limited to {MAX_WILSON_SIDE:,} cells a side; use another algorithm"
            raise InputError(cause, "size")
