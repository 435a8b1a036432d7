"""From options to mazes of any kind. What is particular to a kind is in its `Functions`."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from mazeprint import puzzles
from mazeprint.boxes import Box
from mazeprint.engine.levels import is_outgrown
from mazeprint.engine.maze import CarvedMaze
from mazeprint.engine.sizing import Silhouette, built_in_silhouette, is_big_enough, is_framed
from mazeprint.errors import InputError
from mazeprint.frozen.build import wrong_shape
from mazeprint.frozen.chance import Purpose, draw
from mazeprint.frozen.characters import clusters
from mazeprint.frozen.ids import from_id
from mazeprint.frozen.openings import ANYWHERE, CENTER, TooSmallError
from mazeprint.frozen.recipe import PICTURE, SMOOTH, STEPPED, TEXT, Recipe
from mazeprint.frozen.silhouettes.emoji import emoji_numbered, number_of
from mazeprint.jobs.captions import UsualCaptions
from mazeprint.layout.icons import Icons
from mazeprint.layout.look import Look
from mazeprint.layout.maze.figure import Figure, Footprint
from mazeprint.layout.maze.fitting import LARGE_PRINT_ROAD, wall_width
from mazeprint.layout.page.proportions import Place, aspect, space_in
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.fields import Options
from mazeprint.options.kinds import Kind
from mazeprint.options.maze import MazeSpec
from mazeprint.options.scenes import scene_refuses
from mazeprint.readers.files import read_bytes
from mazeprint.readers.pictures import open_picture
from mazeprint.readers.svg import is_svg
from mazeprint.typeset.shaping import is_right_to_left
from mazeprint.words import ChildName, Words

Own = TypeVar("Own", bound=CarvedMaze)
OwnOptions = TypeVar("OwnOptions", bound=Options)

_OPPOSITE = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}
_OPPOSITE |= {CENTER: "bottom", ANYWHERE: ANYWHERE}
_WORTH_SMOOTHING = 15_000  # cells; beyond that steps hardly show, and smoothing takes much memory
_WIDENINGS = 5  # tries at a maze whose roads are wide enough for large print
_LEFT_BY_A_LINE, _LEFT_BY_A_RULE = 0.88, 0.75  # of the usual height
_WIDE = 1.25  # a stepped text or picture this much wider than tall is crossed from the left


class Functions(NamedTuple, Generic[Own]):
    """All that a kind of puzzle does. `Own` is its type of maze."""

    # From a seed, a level and the aspect of its space. This search may change between releases.
    make: Callable[["Maker", int, int, float], Own]
    # From the recipe in an ID. This may never change.
    rebuild: Callable[["Maker", Recipe], Own]
    # Some mazes that could take one's place, from endless recipes that differ in their seeds.
    alternatives: Callable[[Own, Iterator[Recipe]], Iterator[Own]]
    # What is drawn of it in a style, and its footprint if that can be had more quickly.
    figure: Callable[[Own, str | None], Figure]
    footprint: Callable[[Own, str | None], Footprint] | None = None
    # The icons are the user's, which its own pictures should differ from.
    captions: Callable[[Own, Words, Icons], UsualCaptions | None] = lambda *_: None
    # On how its options were read.
    notes: Callable[["Maker"], Iterable[Message]] = lambda _maker: ()
    # The files that it reads besides those that its options name, so that none is written over.
    inputs: Callable[["Maker"], list[Path]] = lambda _maker: []
    # Why the maze had to be harder than that level, if its kind knows.
    outgrown: Callable[[Own, int], Message | None] = lambda _maze, _level: None
    # Those of its options that change with a child's name.
    for_child: Callable[["Maker", ChildName], Mapping[str, Any]] = lambda _maker, _name: {}
    # A maker to turn to when a book has used up the mazes that this one prefers.
    less_choosy: Callable[["Maker"], "Maker | None"] = lambda _maker: None
    # The rows of its table, from any text that it can read, for an editor to show.
    table_rows: Callable[[bytes], list[list[str]]] = lambda _data: []


def functions_of(kind: Kind) -> Functions[Any]:
    found: Functions[Any] = import_module(f"{puzzles.__name__}.{kind.name}.functions").FUNCTIONS
    return found


def functions_for(maze: CarvedMaze) -> Functions[Any]:
    return functions_of(puzzles.kind_numbered(maze.recipe.kind))


def figure_for(maze: CarvedMaze, style: str | None = None) -> Figure:
    if refusal := puzzles.kind_numbered(maze.recipe.kind).refuses("style", style):
        raise InputError(refusal, "style")
    if maze.recipe.scene and (refusal := scene_refuses("style", style)):
        raise InputError(refusal, "style")
    return functions_for(maze).figure(maze, style)


class Context(NamedTuple):
    """What making a maze takes from the options of its page."""

    lang: str = "en"
    encoding: str | None = None
    place: Place = Place()
    style: str | None = None
    has_class_list: bool = False
    shape_is_themes: bool = False  # the user did not ask for it, so another may take its place
    most_cells: float = math.inf  # of a whole grid that a level may choose


class MissedLevel(NamedTuple):
    """How a maze differs from what its level would suggest."""

    asked: int
    got: int
    outgrown: bool  # its shape needs more cells than the level has
    cause: Message | None = None  # in its kind's own words


@dataclass(frozen=True)
class Maker:
    """Makes the mazes of one set of options, from seeds or from IDs."""

    spec: MazeSpec
    context: Context = field(default_factory=Context)
    _files: dict[str, bytes] = field(default_factory=dict, compare=False)

    def from_seed(self, seed: int, level: int) -> CarvedMaze:
        """A new maze: at the size asked for, if one was, and otherwise at the level."""
        self._check_kind(level)
        self.silhouette(self._template)  # what is wrong with the shape itself has no cure
        maze = self._made(seed, level)
        return self._with_wide_roads(maze, seed) if self.needs_wide_roads else maze

    def _with_wide_roads(self, maze: CarvedMaze, seed: int) -> CarvedMaze:
        """It gets fewer cells until they are. Then it aims for a level that those can reach."""
        most, level = math.inf, maze.stats.level
        with suppress(InputError):  # its shape or its puzzle needs the cells that it has
            for _ in range(_WIDENINGS):
                if (share := self._road_width(maze) / LARGE_PRINT_ROAD) >= 1:
                    break
                most = min(share**2 * maze.recipe.cells, 0.85 * most)
                maker = replace(self, context=self.context._replace(most_cells=most))
                maze = maker._made(seed, level)
                if maze.stats.level + 1 < level:
                    maze = maker._made(seed, level := maze.stats.level + 1)
        return maze

    def _made(self, seed: int, level: int) -> CarvedMaze:
        proportion = aspect(self.space)
        try:
            return self.functions.make(self, seed, level, proportion)
        except InputError:
            if self.spec.outline is None and self._template.is_smooth:
                with suppress(InputError):  # whole cells fit some shapes and sizes that this cannot
                    return self.functions.make(self._stepped, seed, level, proportion)
            raise

    @cached_property
    def is_too_small(self) -> bool:
        """Whether its size cannot show its shape or its room, with any outline that it may have."""
        makers = (self,) if self.spec.outline else (self._stepped, self)
        with suppress(InputError):  # which making the maze reports
            return not any(is_big_enough(m._template, m.silhouette(m._template)) for m in makers)
        return False

    @property
    def _is_sideways(self) -> bool:
        spec = self.spec
        is_settled = spec.size or spec.scene or spec.entrance or spec.exit in ("top", "bottom")
        return self.context.place.is_wide and not (is_settled or spec.kind.keeps_upright)

    @property
    def space(self) -> Box:
        return space_in(self.context.place, self._is_sideways)

    @property
    def needs_wide_roads(self) -> bool:
        spec, style = self.spec, self.context.style
        is_usual = not style and (spec.weave or spec.grid in spec.kind.roads_on)
        has_roads = spec.scene or style == "path" or is_usual
        return bool(has_roads and self.context.place.large_print and not spec.size)

    def _road_width(self, maze: CarvedMaze) -> float:
        """In large print, between a road's edges. A rule leaves less of the page."""
        footprint, space = figure_for(maze, self.context.style).footprint, self.space
        left = 1 if maze.recipe.scene else _LEFT_BY_A_LINE  # a scene has no marks outside it
        height = space.height * (_LEFT_BY_A_RULE if maze.recipe.puzzle else left)
        road = footprint.corridor * min(space.width / footprint.width, height / footprint.height)
        return road - wall_width(road, Look(large_print=True))

    def _check_kind(self, level: int) -> None:
        spec, kind, levels = self.spec, self.spec.kind, self.spec.possible_levels
        for name in puzzles.OPTIONS:
            if getattr(spec, name) is not None and name not in kind.options.model_fields:
                names = [one.name for one in puzzles.kinds_taking(name)]
                raise InputError("option_needs_puzzle", name, puzzles=names)
        if spec.size is not None or level in levels:
            return
        if level in kind.levels:
            raise InputError("scene_level_too_high", "level", level=level, most=levels[-1])
        span = {"least": levels[0], "most": levels[-1]}
        raise InputError("puzzle_has_other_levels", "level", puzzle=kind.name, level=level, **span)

    def from_id(self, id: str, lenient: bool = False) -> CarvedMaze:
        """The maze of an ID. Unless `lenient`, an option that it has no use for is refused."""
        recipe = from_id(id)
        kind = puzzles.kind_numbered(recipe.kind)
        shape = f"shape_{recipe.shape}" if recipe.shape in (TEXT, PICTURE) else None
        if recipe.needs_its_shape and recipe.shape != self._own_shape:
            raise InputError("id_needs_shape", shape, option=shape)
        if recipe.emoji and self.spec.shape_text and recipe.emoji != self.emoji:
            if lenient:
                return self.changed(shape_text=None).from_id(id, lenient)
            raise wrong_shape(recipe)
        try:
            maze: CarvedMaze = functions_of(kind).rebuild(self, recipe)
        except TooSmallError:
            if shape:  # it fails before its fingerprint can be taken
                raise wrong_shape(recipe) from None
            raise
        for name in () if lenient else ("shape_text", "shape_file", *puzzles.OPTIONS):
            if getattr(self.spec, name) and name not in (shape, *kind.options.model_fields):
                raise InputError("id_made_without", name, option=name)
        return maze

    def missed_level(self, maze: CarvedMaze, level: int) -> MissedLevel | None:
        if self.spec.size is not None:
            return None
        got, outgrown = maze.stats.level, is_outgrown(maze, level)
        cause = None if outgrown else self.functions.outgrown(maze, level)
        if got < level and self.needs_wide_roads:
            cause = Message("level_lowered_for_roads", asked=level, got=got, width=LARGE_PRINT_ROAD)
        return MissedLevel(level, got, outgrown, cause) if outgrown or got != level else None

    def notes_on(self, maze: CarvedMaze) -> Iterator[Message]:
        """Where a new maze differs from what was asked for, apart from its level."""
        yield from self.functions.notes(self)
        if self._template.is_smooth and not maze.recipe.is_smooth:
            yield Message("outline_stepped_instead")
        if maze.recipe.shape == PICTURE and maze.silhouette and is_framed(maze.silhouette):
            yield Message("shape_fills_frame")
        if maze.recipe.weave and not len(maze.tunnels):
            yield Message("weave_has_no_bridge")
        if values.names_a_picture(text := self.spec.shape_text or ""):
            yield Message("shape_text_names_picture", text=text)

    def changed(self, **options: Any) -> "Maker":
        return replace(self, spec=self.spec.model_copy(update=options))

    @property
    def functions(self) -> Functions[CarvedMaze]:
        return functions_of(self.spec.kind)

    def options(self, model: type[OwnOptions]) -> OwnOptions:
        """The spec as a kind's own model of options, which is among its bases."""
        assert isinstance(self.spec, model)
        return self.spec

    def file(self, option: str) -> bytes:
        """The content of the file that an option names. It is read once."""
        if option not in self._files:
            self._files[option] = read_bytes(getattr(self.spec, option), option)
        return self._files[option]

    def recipe(self, seed: int) -> Recipe:
        """As far as the options fix it. For a level, its size is yet to be chosen."""
        recipe, spec = replace(self._template, seed=seed), self.spec
        if spec.scene and not (spec.entrance or spec.exit) and draw(seed, Purpose.CANDIDATE) % 2:
            return replace(recipe, entrance="bottom", exit="top")  # a hero starts in any corner
        return recipe

    def silhouette(self, recipe: Recipe) -> Silhouette | None:
        """What is cut from the recipe's grid, if anything."""
        if recipe.shape == PICTURE:
            return _picture_silhouette(self.file("shape_file"), recipe.is_smooth)
        if recipe.shape != TEXT:
            return built_in_silhouette(recipe)
        from mazeprint.engine import silhouettes  # late, because SciPy is slow to import

        text = self.text_of(recipe)
        if recipe.is_smooth:
            return silhouettes.of_smooth_text(text)
        return silhouettes.of_text(text, recipe.edition)

    def text_of(self, recipe: Recipe) -> str:
        """The text that is its shape. An emoji that is given again keeps its skin tone."""
        return self.spec.shape_text or (emoji_numbered(recipe.emoji) if recipe.emoji else "")

    @cached_property
    def emoji(self) -> int | None:
        """The number of its shape, if that is one emoji."""
        return number_of(self.spec.shape_text or "")

    @property
    def _own_shape(self) -> str | None:
        return TEXT if self.spec.shape_text else None if self.spec.shape_file is None else PICTURE

    @cached_property
    def _stepped(self) -> "Maker":
        return self.changed(outline=STEPPED)

    @cached_property
    def _template(self) -> Recipe:
        spec, is_round = self.spec, self.spec.grid == "circle"
        size = values.size(spec.size or "2")
        shape = self._own_shape or spec.shape or ("circle" if is_round else "rectangle")
        algorithm = spec.algorithm or ("backtracker" if spec.scene else "division")
        recipe = Recipe(spec.grid, *size, shape, algorithm, "top", "bottom", spec.loops, seed=0)
        recipe = replace(recipe, weave=spec.weave, puzzle=spec.kind.number)
        recipe = replace(recipe, scene=spec.scene or None, emoji=self.emoji)
        recipe.check()
        may_smooth = recipe.cells <= _WORTH_SMOOTHING and not spec.kind.refuses("outline", SMOOTH)
        outline = spec.outline or (SMOOTH if may_smooth else STEPPED)
        if not is_round and shape != "rectangle":
            recipe = replace(recipe, outline=outline)
            recipe.check()
        entrance = spec.entrance or (
            self._usual_entrance(recipe) if spec.exit in (None, CENTER) else _OPPOSITE[spec.exit]
        )
        exit = spec.exit or (CENTER if is_round and entrance != CENTER else _OPPOSITE[entrance])
        if recipe.is_smooth and entrance == CENTER:
            exit = spec.exit or ANYWHERE
        return replace(recipe, entrance=entrance, exit=exit)

    def _usual_entrance(self, recipe: Recipe) -> str:
        """A word is crossed as it is read, and so is a wide sheet that the maze is to fill."""
        text = self.spec.shape_text or ""
        if recipe.is_smooth:
            from mazeprint.frozen.smooth.lettering import lines_of

            is_word = len(clusters(text)) > 1 and len(lines_of(text)) == 1
            usual = "left" if is_word else ANYWHERE
        else:
            own = self.silhouette(recipe) if self._own_shape else None
            usual = "left" if own and own.stencil.width > _WIDE * own.stencil.height else "top"
        usual = "left" if self._is_sideways else usual
        return "right" if len(clusters(text)) > 1 and is_right_to_left(text) else usual


@lru_cache(maxsize=4)
def _picture_silhouette(data: bytes, is_smooth: bool) -> Silhouette:
    from mazeprint.engine import silhouettes

    if is_svg(data) or data.startswith(b"%PDF-"):
        raise InputError("shape_not_a_bitmap", "shape_file")
    picture = open_picture(data, "shape_file")
    return silhouettes.of_smooth_picture(picture) if is_smooth else silhouettes.of_picture(picture)
