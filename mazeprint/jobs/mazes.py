"""What `generate` returns."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from mazeprint import puzzles
from mazeprint.engine.effort import Stats
from mazeprint.engine.levels import with_story
from mazeprint.engine.maze import CarvedMaze
from mazeprint.engine.pairings import SHORT_SEEDS
from mazeprint.errors import InputError, located
from mazeprint.frozen.chance import Purpose, draw
from mazeprint.frozen.ids import from_id
from mazeprint.frozen.recipe import TEXT
from mazeprint.jobs.advice import unfilled_names
from mazeprint.jobs.designs import page_setup
from mazeprint.jobs.maker import Context, Maker, figure_for
from mazeprint.jobs.name_mazes import printed_maze
from mazeprint.jobs.posters import as_one_page
from mazeprint.jobs.theming import (
    Given,
    ThemeChoice,
    compatible_part,
    context_for,
    entries_dressing,
    entries_for,
    in_language,
    likeliest_entry,
    maze_from_theme,
    story_of,
    suited_levels,
)
from mazeprint.layout.page.paper import PageSetup
from mazeprint.layout.page.proportions import Place
from mazeprint.layout.page.worksheet import SheetDesign, lay_out
from mazeprint.messages import Message
from mazeprint.options.maze import GIVEN_AGAIN, MazeOptions, new_seed
from mazeprint.options.printing import PrintOptions
from mazeprint.readers.themes import ReadEntry, ReadTheme, read_theme
from mazeprint.render import data
from mazeprint.render.svg import to_svg
from mazeprint.units import PAPERS

_NOT_IN_AN_ID = set(GIVEN_AGAIN) - {"sheet", "encoding"}
_STRIP = 5  # times as wide as high


class Maze:
    """A maze, as `generate` returns it. The attributes are those of its JSON.

    Coordinates are in cell widths, y downwards. `notes` says where it differs from what was asked.
    """

    cells: list[list[float]]  # the centre of each
    passages: list[list[int]]  # the pairs of cells with no wall between them
    walls: list[list[float]]  # x1, y1, x2, y2. A curved one adds its centre, and runs clockwise
    gaps: list[list[float]]  # the openings in the outer wall, written as walls are
    crossings: list[int]  # the cells that a passage tunnels under
    outline: list[list[list[float]]]  # the lines of a smooth shape, each a list of points
    filled: list[int]  # which of those lines are filled, by the even-odd rule
    doors: list[list[float]]  # a smooth shape's passages: from, to, and a point that both can see
    ends: list[list[float]]  # where the route through a smooth shape starts and stops

    def __init__(
        self,
        carved: CarvedMaze,
        notes: list[Message],
        inputs: list[Path],
        choice: ThemeChoice | None = None,
    ) -> None:
        self._theme_choice = choice
        self._carved = carved
        self._inputs = inputs
        self.notes: tuple[Message, ...] = tuple(notes)
        self.id: str = carved.id
        self.puzzle: str = puzzles.kind_numbered(carved.recipe.kind).name
        self.scene: str | None = carved.recipe.scene
        self.grid: str = carved.recipe.grid
        self.algorithm: str = carved.recipe.algorithm
        self.entrance: int = carved.entrance.cell
        self.exit: int = carved.exit.cell

    @cached_property
    def route(self) -> list[int]:
        """The cells of a shortest route, from the entrance to the exit."""
        return list(self._carved.route.tolist())

    @property
    def stats(self) -> Stats:
        """route_length, turns, forks, dead_ends, effort and level."""
        return self._carved.stats

    def __getattr__(self, name: str) -> Any:
        """The fields are made on first use, since those of a large maze take much memory."""
        if name not in data.FIELDS:
            raise AttributeError(f"'Maze' object has no attribute {name!r}")
        for made, value in data.fields_with(self._carved, name).items():
            vars(self).setdefault(made, value)
        return vars(self)[name]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *data.FIELDS})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maze) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<Maze {self.id}: {self.grid} {self._carved.recipe.size}, level {self.stats.level}>"

    def _repr_svg_(self) -> str:
        design = SheetDesign(PageSetup(PAPERS["a5"], may_turn=True), bare=True)
        return to_svg(lay_out(figure_for(self._carved), design, None).puzzle).decode()


def make_maze(options: MazeOptions, page: PrintOptions) -> Maze:
    setup = page_setup(as_one_page(page))
    place = Place(setup.paper, setup.content, page.large_print, may_turn=setup.may_turn)
    context = Context(page.lang, options.encoding, place, page.style)
    read = None if options.theme is None else read_theme(options.theme)
    if options.id is not None:
        return _printed(options, context, options.id, read)
    seed = new_seed() if options.seed is None else options.seed
    if not read:
        return _fresh(options, context, seed, None)
    entry, left, merged, context = _entry_for(read, seed, options, context)
    if (story := story_of(entry)) is not None:
        seed = with_story(draw(seed, Purpose.CANDIDATE) % SHORT_SEEDS, story)
    with located(entry.where):
        return _fresh(merged, context, seed, ThemeChoice(read, entry.theme, left))


class _Merged(NamedTuple):
    """A theme's entry with the user's options."""

    entry: ReadEntry
    left: Given  # of the entry
    options: MazeOptions
    context: Context


def _entry_for(read: ReadTheme, seed: int, options: MazeOptions, context: Context) -> _Merged:
    """The seed's, or else the next that suits the level."""
    entries, own = entries_for(options, read), options.given()
    first, tried = seed % len(entries), []
    for entry in entries[first:] + entries[:first]:
        given = in_language(entry.options.given(), entry.theme, context.lang)
        left = compatible_part(given, own | ({"style": context.style} if context.style else {}))
        with located(entry.where):
            merged = MazeOptions.read(MazeOptions.among(left) | own)
        one = _Merged(entry, left, merged, context_for(entry.options, left, merged, context))
        suited = suited_levels(entry.options, Maker(merged, one.context))
        if (merged.level or merged.nearest_level()) in suited:
            return one
        tried.append(one)
    return next((one for one in tried if options.level in one.options.possible_levels), tried[0])


def _printed(options: MazeOptions, context: Context, id: str, read: ReadTheme | None) -> Maze:
    """The maze of an ID. What the ID cannot hold is given again, or else is one of the theme's."""
    recipe = from_id(id)
    given = {name: value for name, value in options.given().items() if name in _NOT_IN_AN_ID}
    try:
        carved, notes = printed_maze(maker := Maker(options, context), id)
    except InputError as error:
        if not read or (given and error.code != "id_needs_shape"):
            raise
        carved, choice = maze_from_theme(read, id, context, given)
        return Maze(carved, [], [], choice)
    if read and not given:
        with suppress(InputError):  # no entry dresses it
            carved, choice = maze_from_theme(entries_dressing(recipe, read), id, context, {})
            return Maze(carved, [], [], choice)
    if puzzles.kind_numbered(recipe.kind).items_option and not given:
        notes.append(Message("id_holds_no_items"))
    inputs = options.files() + maker.functions.inputs(maker)
    return Maze(carved, notes, inputs, read and likeliest_entry(recipe, read))


def _fresh(options: MazeOptions, context: Context, seed: int, choice: ThemeChoice | None) -> Maze:
    maker, level = Maker(options, context), options.level or options.nearest_level()
    carved = maker.from_seed(seed, level)
    notes = [*_about_level(maker, carved, level), *maker.notes_on(carved)]
    notes += [*unfilled_names(options.shape_text), *_about_options(options, carved)]
    return Maze(carved, notes, options.files() + maker.functions.inputs(maker), choice)


def _about_level(maker: Maker, carved: CarvedMaze, level: int) -> Iterator[Message]:
    if not (missed := maker.missed_level(carved, level)):
        return
    if missed.cause:
        yield missed.cause
    elif not missed.outgrown:
        yield Message("level_missed", asked=level, got=missed.got)
    elif missed.got == level:
        yield Message("level_enlarged", asked=level, size=carved.recipe.size)
    else:
        yield Message("level_raised", asked=level, size=carved.recipe.size, got=missed.got)


def _about_options(options: MazeOptions, carved: CarvedMaze) -> Iterator[Message]:
    """Notes on options that have no effect, or not the one that a user may expect."""
    has_shape = options.shape or options.shape_text or options.shape_file is not None
    if options.outline and not has_shape and not options.theme:
        yield Message("outline_without_shape")
    for name in ("encoding", "sheet"):
        if getattr(options, name) and not options.reads_a_table and not options.theme:
            yield Message("option_without_table", option=name)
    left, top, right, bottom = carved.grid.bounds
    if (
        carved.recipe.shape == TEXT
        and not carved.recipe.emoji
        and right - left > _STRIP * (bottom - top)
    ):
        yield Message("shape_word_is_long")
