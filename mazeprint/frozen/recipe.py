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
MAX_SCENE_CELLS = MAX_PUZZLE_CELLS = 3_600
PAIRINGS = 64
CHECKS = 2**10
VARIANTS = 2**12
EMOJIS = 2**11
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
    fingerprint: int | None = None  # of the cells of a text or picture shape, unless it is an emoji
    edition: int = NEWEST_EDITION  # of its ID
    outline: str = STEPPED  # a whole grid counts as stepped
    weave: int = 0  # the percentage of possible crossings
    pairing: int = 0  # which of several pairs of openings the same walls get
    lesson: int | None = None  # the fingerprint of the lesson that its boxes show
    closeness: int = 0  # of a lesson's decoys, from 1 to 10
    puzzle: int = 0  # the number of any kind after the plain maze (0) and the lesson (1)
    scene: str | None = None  # its setting. The maze is the same in all of them
    check_bits: int | None = None  # of the finished puzzle, if it `has_check_bits`
    variant: int = 0  # a number whose meaning is up to its kind
    emoji: int | None = None  # the number of the one that is its text shape

    @property
    def kind(self) -> int:
        """The number of its kind of puzzle."""
        return self.puzzle if self.lesson is None else 1

    @property
    def has_check_bits(self) -> bool:
        return bool(self.scene or self.puzzle or self.variant or self.emoji)

    @property
    def needs_its_shape(self) -> bool:
        """Whether its text or picture has to be given again."""
        return self.shape in (TEXT, PICTURE) and not self.emoji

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
        self._check_size()

    def _check_choices(self) -> None:
        grid = self.grid
        if self.algorithm == "division-classic" and grid != "square":
            raise InputError("algorithm_needs_square_grid", "algorithm", grid=grid)
        if self.weave and grid != "square":
            raise InputError("weave_needs_square_grid", "weave", grid=grid)
        if grid == "circle" and self.shape != "circle":
            option = f"shape_{self.shape}" if self.shape in (TEXT, PICTURE) else "shape"
            raise InputError("circle_grid_has_no_shape", option, shape=self.shape)
        if grid == "circle" and self.cols != self.rows:
            raise InputError("circle_grid_size", "size")
        if self.entrance == self.exit == CENTER:
            raise InputError("ends_both_in_center", "exit")

    def _check_limits(self) -> None:
        cells = self.cells
        made = {"size": self.size, "cells": cells}
        if cells > MAX_CELLS:
            raise InputError("size_too_many_cells", "size", limit=MAX_CELLS, **made)
        if self.is_smooth and cells > MAX_SMOOTH_CELLS:
            raise InputError("size_too_many_for_smooth", "outline", limit=MAX_SMOOTH_CELLS, **made)
        if self.weave and cells > MAX_CURVED_CELLS:
            raise InputError("size_too_many_for_weave", "weave", limit=MAX_CURVED_CELLS, **made)
        if self.scene and cells > MAX_SCENE_CELLS:
            raise InputError("scene_too_large", "size", limit=MAX_SCENE_CELLS, **made)
        if self.puzzle and cells > MAX_PUZZLE_CELLS:
            raise InputError("puzzle_too_large", "size", limit=MAX_PUZZLE_CELLS, **made)

    def _check_outline(self) -> None:
        if self.is_smooth and (self.grid == "circle" or self.shape == "rectangle"):
            raise InputError("outline_needs_shape", "outline")
        if not self.is_smooth and ANYWHERE in (self.entrance, self.exit):
            raise InputError("outline_needs_sides", "entrance")

    def _check_size(self) -> None:
        if self.cells < 2:
            raise InputError("size_too_few_cells", "size")
        if self.grid == "triangle" and self.cols < 2:
            raise InputError("size_too_few_triangles", "size")
        if self.algorithm == "wilson" and max(self.cols, self.rows) > MAX_WILSON_SIDE:
            raise InputError("size_too_long_for_wilson", "size", limit=MAX_WILSON_SIDE)
