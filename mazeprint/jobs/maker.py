"""From the options of a kind of maze to mazes of that kind."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from mazeprint.engine.levels import RAGGED_FROM, is_outgrown, maze_at_level
from mazeprint.engine.maze import CarvedMaze, carve
from mazeprint.engine.pairings import most_winding
from mazeprint.engine.showing import Silhouette, built_in_silhouette, is_framed
from mazeprint.engine.sizing import check_size
from mazeprint.errors import InputError
from mazeprint.frozen.build import wrong_shape
from mazeprint.frozen.characters import clusters
from mazeprint.frozen.ids import from_id
from mazeprint.frozen.openings import ANYWHERE, CENTER, TooSmallError
from mazeprint.frozen.recipe import PICTURE, SMOOTH, STEPPED, TEXT, Recipe
from mazeprint.options import values
from mazeprint.options.maze import MazeSpec
from mazeprint.readers.files import read_bytes
from mazeprint.readers.picture_files import open_picture
from mazeprint.readers.svg import is_svg
from mazeprint.typeset.direction import reads_leftwards

_OPPOSITE = {
    "top": "bottom",
    "bottom": "top",
    "left": "right",
    "right": "left",
    CENTER: "bottom",
    ANYWHERE: ANYWHERE,
}
_PRACTICE = range(9, 13)  # cells
_WORTH_SMOOTHING = 15_000  # cells; beyond that steps hardly show, and smoothing takes much memory
_WIDE = 1.25  # a stepped text or picture this much wider than tall is crossed from the left


class Miss(NamedTuple):
    """How a maze is not what its level would suggest."""

    asked: int
    got: int
    outgrown: bool  # its shape needs more cells than the level has


def is_practice_size(recipe: Recipe) -> bool:
    return recipe.shape == "rectangle" and recipe.cells in _PRACTICE


@dataclass(frozen=True)
class Maker:
    """Makes mazes of one kind, from seeds or from IDs."""

    kind: MazeSpec

    @property
    def inputs(self) -> list[Path]:
        return [
            file for file in (self.kind.shape_file, self.kind.lesson_file) if isinstance(file, Path)
        ]

    @property
    def _own_shape(self) -> str | None:
        return TEXT if self.kind.shape_text else None if self.kind.shape_file is None else PICTURE

    def silhouette(self, recipe: Recipe) -> Silhouette | None:
        """What is cut from the recipe's grid, if anything."""
        if recipe.shape == PICTURE:
            return _picture_silhouette(self._picture, recipe.is_smooth)
        if recipe.shape != TEXT:
            return built_in_silhouette(recipe)
        from mazeprint.engine import silhouettes  # late, because SciPy is slow to import

        text = self.kind.shape_text or ""
        if recipe.is_smooth:
            return silhouettes.of_smooth_text(text)
        return silhouettes.of_text(text, recipe.edition)

    @cached_property
    def _picture(self) -> bytes:
        return read_bytes(self.kind.shape_file or b"", "shape_file")

    @cached_property
    def _template(self) -> Recipe:
        """The recipe as far as the options fix it: with no seed, and for a level with no size."""
        kind, is_round = self.kind, self.kind.grid == "circle"
        cols, rows = values.size(kind.size or "2")
        shape = self._own_shape or kind.shape or ("circle" if is_round else "rectangle")
        algorithm = kind.algorithm or "division"
        recipe = Recipe(
            kind.grid,
            cols,
            rows,
            shape,
            algorithm,
            "top",
            "bottom",
            kind.loops,
            0,
            weave=kind.weave,
        )
        recipe.check()
        outline = kind.outline or (SMOOTH if recipe.cells <= _WORTH_SMOOTHING else STEPPED)
        if not is_round and shape != "rectangle":
            recipe = replace(recipe, outline=outline)
            recipe.check()
        entrance = kind.entrance or (
            self._usual_entrance(recipe) if kind.exit in (None, CENTER) else _OPPOSITE[kind.exit]
        )
        exit = kind.exit or (CENTER if is_round and entrance != CENTER else _OPPOSITE[entrance])
        if recipe.is_smooth and entrance == CENTER:
            exit = kind.exit or ANYWHERE
        return replace(recipe, entrance=entrance, exit=exit)

    def recipe(self, seed: int) -> Recipe:
        return replace(self._template, seed=seed)

    def check(self) -> None:
        """Refuse options that make no maze, without making one."""
        self._template.check()

    def _usual_entrance(self, recipe: Recipe) -> str:
        """A word is crossed as it is read."""
        text = self.kind.shape_text or ""
        if recipe.is_smooth:
            from mazeprint.frozen.smooth.lettering import lines_of

            is_word = len(clusters(text)) > 1 and len(lines_of(text)) == 1
            usual = "left" if is_word else ANYWHERE
        else:
            own = self.silhouette(recipe) if self._own_shape else None
            usual = "left" if own and own.stencil.width > _WIDE * own.stencil.height else "top"
        return "right" if len(clusters(text)) > 1 and reads_leftwards(text) else usual

    def from_seed(self, seed: int, level: int, aspect: float) -> CarvedMaze:
        """At the size asked for, if one was, and otherwise at the level."""
        self.silhouette(self._template)  # what is wrong with the shape itself has no cure
        try:
            return self._made(seed, level, aspect)
        except InputError:
            if self.kind.outline is None and (self.kind.shape or self._own_shape):
                with suppress(InputError):  # whole cells fit some shapes and sizes that this cannot
                    return self._stepped._made(seed, level, aspect)
            raise

    @cached_property
    def _stepped(self) -> "Maker":
        return Maker(self.kind.model_copy(update={"outline": STEPPED}))

    def _made(self, seed: int, level: int, aspect: float) -> CarvedMaze:
        recipe = self.recipe(seed)
        silhouette = self.silhouette(recipe)
        if self.kind.size is None:
            if self.kind.algorithm is None and level >= RAGGED_FROM:
                recipe = replace(recipe, algorithm="division-ragged")
            return maze_at_level(recipe, silhouette, level, aspect)
        check_size(recipe, silhouette)
        return most_winding(recipe) if self.is_pencil_practice else carve(recipe, silhouette)

    @property
    def is_pencil_practice(self) -> bool:
        """Whether its mazes are too small to puzzle anyone, and are better as one winding road."""
        kind = self.kind
        if not kind.size or kind.algorithm or kind.loops or kind.weave:
            return False
        return is_practice_size(self._template)

    def from_id(self, id: str, spare_shape: bool = False) -> CarvedMaze:
        """With `spare_shape`, a text or picture that this ID has no use for is no mistake."""
        recipe = from_id(id)
        if recipe.lesson is not None:
            cause = "this sheet was made with --lesson or --lesson-file; give the same one again"
            raise InputError(cause, "lesson")
        needed = recipe.shape if recipe.shape in (TEXT, PICTURE) else None
        if needed and needed != self._own_shape:
            cause = f"this maze was made with --shape-{needed}; give the same one again"
            cause += ", or its --theme"
            raise InputError(cause, f"shape_{needed}")
        if needed != self._own_shape and not spare_shape:
            cause = f"this maze was made without --shape-{self._own_shape}; leave it out"
            raise InputError(cause, f"shape_{self._own_shape}")
        try:
            return carve(recipe, self.silhouette(recipe))
        except TooSmallError:
            if needed:  # it fails before its fingerprint can be taken
                raise wrong_shape(recipe) from None
            raise

    def miss(self, maze: CarvedMaze, level: int) -> Miss | None:
        if self.kind.size is not None:
            return None
        outgrown = is_outgrown(maze, level)
        return (
            Miss(level, maze.stats.level, outgrown)
            if outgrown or maze.stats.level != level
            else None
        )

    def notes_on(self, maze: CarvedMaze) -> Iterator[str]:
        if self._template.is_smooth and not maze.recipe.is_smooth:
            yield "the outline is stepped, because a smooth one leaves no room for this maze"
        if maze.recipe.shape == PICTURE and maze.silhouette and is_framed(maze.silhouette):
            yield (
                "the maze fills the picture's whole frame; for a shape inside it, crop off any "
                "border, and have the shape dark on a light ground"
            )
        if maze.recipe.weave and not len(maze.tunnels):
            yield "there is no space for a bridge; use a higher level or a larger size"

    def notes(self) -> Iterator[str]:
        text = self.kind.shape_text or ""
        if values.names_a_picture(text):
            yield f"the maze fills the letters of {text!r}; for that picture, use --shape-file"


@lru_cache(maxsize=4)
def _picture_silhouette(data: bytes, is_smooth: bool) -> Silhouette:
    from mazeprint.engine import silhouettes

    if is_svg(data) or data.startswith(b"%PDF-"):
        raise InputError("an SVG or a PDF cannot be a shape; export it as a PNG", "shape_file")
    picture = open_picture(data, "shape_file")
    return silhouettes.of_smooth_picture(picture) if is_smooth else silhouettes.of_picture(picture)
