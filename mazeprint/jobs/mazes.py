"""From options to one maze."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from random import SystemRandom
from typing import NamedTuple

from mazeprint.engine.effort import Stats
from mazeprint.engine.levels import is_outgrown, maze_at_level
from mazeprint.engine.maze import CarvedMaze, carve
from mazeprint.engine.showing import Silhouette, built_in_silhouette
from mazeprint.engine.sizing import check_size
from mazeprint.errors import InputError
from mazeprint.frozen.chance import SEEDS
from mazeprint.frozen.ids import from_id
from mazeprint.frozen.openings import CENTER
from mazeprint.frozen.recipe import PICTURE, TEXT, Recipe
from mazeprint.layout.maze.figure import figure_of
from mazeprint.layout.page.paper import Stationery
from mazeprint.layout.page.worksheet import SheetDesign, lay_out
from mazeprint.options import values
from mazeprint.options.maze import DEFAULT_LEVEL, MazeKind, MazeOptions
from mazeprint.readers.files import open_picture, read_bytes
from mazeprint.render import data
from mazeprint.render.svg import to_svg
from mazeprint.units import PAPERS

_OPPOSITE = {"top": "bottom", "bottom": "top", "left": "right", "right": "left", CENTER: "bottom"}
_WIDE = 1.25  # a text or picture this much wider than tall is crossed from left to right


class Maze:
    """A maze, as `generate` returns it. The attributes are those of its JSON.

    Coordinates are in cell widths, y downwards. `notes` says where it differs from what was asked.
    """

    def __init__(self, carved: CarvedMaze, notes: list[str], inputs: list[Path]) -> None:
        self._carved = carved
        self._inputs = inputs
        self.notes: tuple[str, ...] = tuple(notes)
        self.id: str = carved.id
        self.grid: str = carved.recipe.grid
        self.algorithm: str = carved.recipe.algorithm
        self.entrance: int = carved.entrance.cell
        self.exit: int = carved.exit.cell

    @cached_property
    def cells(self) -> list[list[float]]:
        """The centre of each cell."""
        return data.cells(self._carved)

    @cached_property
    def passages(self) -> list[list[int]]:
        """The pairs of cells with no wall between them."""
        return list(self._carved.passages.tolist())

    @cached_property
    def walls(self) -> list[list[float]]:
        """x1, y1, x2, y2. A curved wall adds its centre, and runs clockwise."""
        return data.walls(self._carved.grid.lattice, self._carved.walls)

    @cached_property
    def gaps(self) -> list[list[float]]:
        """The openings in the outer wall, written as walls are."""
        return data.walls(self._carved.grid.lattice, self._carved.gaps)

    @cached_property
    def route(self) -> list[int]:
        """The cells of a shortest route, from the entrance to the exit."""
        return list(self._carved.route.tolist())

    @property
    def stats(self) -> Stats:
        """route_length, turns, forks, dead_ends, effort and level."""
        return self._carved.stats

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maze) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<Maze {self.id}: {self.grid} {self._carved.recipe.size}, level {self.stats.level}>"

    def _repr_svg_(self) -> str:
        design = SheetDesign(Stationery(PAPERS["a5"], may_turn=True), bare=True)
        return to_svg(lay_out(figure_of(self._carved), design, None).puzzle).decode()


class Miss(NamedTuple):
    """How a maze is not what its level would suggest."""

    asked: int
    got: int
    outgrown: bool  # its shape needs more cells than the level has


def new_seed() -> int:
    return SystemRandom().randrange(SEEDS)


@dataclass(frozen=True)
class Maker:
    """Makes mazes of one kind, from seeds or from IDs."""

    kind: MazeKind

    @property
    def inputs(self) -> list[Path]:
        return [self.kind.shape_file] if isinstance(self.kind.shape_file, Path) else []

    @property
    def _own_shape(self) -> str | None:
        return TEXT if self.kind.shape_text else None if self.kind.shape_file is None else PICTURE

    def silhouette(self, recipe: Recipe) -> Silhouette | None:
        """What is cut from the recipe's grid, if anything."""
        if recipe.shape == PICTURE:
            return self._picture
        if recipe.shape != TEXT:
            return built_in_silhouette(recipe)
        from mazeprint.engine import silhouettes  # late, because SciPy is slow to import

        return silhouettes.of_text(self.kind.shape_text or "", recipe.edition)

    @cached_property
    def _picture(self) -> Silhouette:
        return _picture_silhouette(read_bytes(self.kind.shape_file or b"", "shape_file"))

    @cached_property
    def _template(self) -> Recipe:
        """The recipe as far as the options fix it: with no seed, and for a level with no size."""
        kind, is_round = self.kind, self.kind.grid == "circle"
        cols, rows = values.size(kind.size or "2")
        shape = self._own_shape or kind.shape or ("circle" if is_round else "rectangle")
        recipe = Recipe(
            kind.grid, cols, rows, shape, kind.algorithm, "top", "bottom", kind.loops, 0
        )
        recipe.check()
        own = self.silhouette(recipe) if self._own_shape else None
        usual = "left" if own and own.stencil.width > _WIDE * own.stencil.height else "top"
        entrance = kind.entrance or (usual if kind.exit in (None, CENTER) else _OPPOSITE[kind.exit])
        exit = kind.exit or (CENTER if is_round and entrance != CENTER else _OPPOSITE[entrance])
        return replace(recipe, entrance=entrance, exit=exit)

    def from_seed(self, seed: int, level: int, aspect: float) -> CarvedMaze:
        """At the size asked for, if one was, and otherwise at the level."""
        recipe = replace(self._template, seed=seed)
        silhouette = self.silhouette(recipe)
        if self.kind.size is None:
            return maze_at_level(recipe, silhouette, level, aspect)
        check_size(recipe, silhouette)
        return carve(recipe, silhouette)

    def from_id(self, id: str, spare_shape: bool = False) -> CarvedMaze:
        """With `spare_shape`, a text or picture that this ID has no use for is no mistake."""
        recipe = from_id(id)
        needed = recipe.shape if recipe.shape in (TEXT, PICTURE) else None
        if needed and needed != self._own_shape:
            cause = f"this maze was made with --shape-{needed}; give the same one again"
            raise InputError(cause, f"shape_{needed}")
        if needed != self._own_shape and not spare_shape:
            cause = f"this maze was made without --shape-{self._own_shape}; leave it out"
            raise InputError(cause, f"shape_{self._own_shape}")
        return carve(recipe, self.silhouette(recipe))

    def miss(self, maze: CarvedMaze, level: int) -> Miss | None:
        if self.kind.size is not None:
            return None
        outgrown = is_outgrown(maze, level)
        return (
            Miss(level, maze.stats.level, outgrown)
            if outgrown or maze.stats.level != level
            else None
        )

    @property
    def notes(self) -> list[str]:
        text = self.kind.shape_text or ""
        if not values.names_a_picture(text):
            return []
        return [f"the maze fills the letters of {text!r}; for that picture, use --shape-file"]


def _about(miss: Miss, size: str) -> str:
    asked, got, outgrown = miss
    if not outgrown:
        return f"these options do not reach level {asked}; the nearest found is level {got}"
    note = (
        f"level {asked} has too few cells to show this shape, so it has the fewest that do ({size})"
    )
    return note if got == asked else f"{note}, which makes it level {got}"


@lru_cache(maxsize=2)
def _picture_silhouette(data: bytes) -> Silhouette:
    from mazeprint.engine import silhouettes

    return silhouettes.of_picture(open_picture(data, "shape_file"))


def make_maze(options: MazeOptions, aspect: float) -> Maze:
    maker = Maker(options)
    if options.id is not None:
        return Maze(maker.from_id(options.id), [], maker.inputs)
    level = options.level or DEFAULT_LEVEL
    carved = maker.from_seed(new_seed() if options.seed is None else options.seed, level, aspect)
    notes = [_about(miss, carved.recipe.size)] if (miss := maker.miss(carved, level)) else []
    return Maze(carved, notes + maker.notes, maker.inputs)
