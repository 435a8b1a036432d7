"""What `generate` returns."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from mazeprint.engine.effort import Stats
from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import located
from mazeprint.frozen.ids import from_id
from mazeprint.frozen.recipe import TEXT
from mazeprint.jobs import idle_options
from mazeprint.jobs.advice import unfilled_names
from mazeprint.jobs.designs import stationery_of
from mazeprint.jobs.dresses import Dress, dress_for, printed_from
from mazeprint.jobs.lessons import Classroom, maker_for
from mazeprint.jobs.maker import Miss
from mazeprint.jobs.name_mazes import printed_maze
from mazeprint.jobs.seeds import new_seed
from mazeprint.jobs.theming import left_of
from mazeprint.layout.items import Box
from mazeprint.layout.maze.styles import figure_of
from mazeprint.layout.page import proportions
from mazeprint.layout.page.paper import Stationery
from mazeprint.layout.page.worksheet import SheetDesign, lay_out
from mazeprint.options.maze import DEFAULT_LEVEL, MazeOptions
from mazeprint.options.printing import PrintOptions
from mazeprint.readers.themes import ReadTheme, read_theme
from mazeprint.render import data
from mazeprint.render.svg import to_svg
from mazeprint.units import PAPERS

_STRIP = 5  # times as wide as high


class Maze:
    """A maze, as `generate` returns it. The attributes are those of its JSON.

    Coordinates are in cell widths, y downwards. `notes` says where it differs from what was asked.
    """

    def __init__(
        self, carved: CarvedMaze, notes: list[str], inputs: list[Path], dress: Dress | None = None
    ) -> None:
        self._dress = dress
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
        return [wall for piece in data.walls(self._carved) for wall in piece]

    @cached_property
    def gaps(self) -> list[list[float]]:
        """The openings in the outer wall, written as walls are."""
        return data.gaps(self._carved)

    @cached_property
    def _smooth(self) -> dict[str, Any]:
        return data.smooth_fields(self._carved)

    @cached_property
    def outline(self) -> list[list[list[float]]]:
        """The lines of a smooth shape, each a list of points. `walls` holds them too."""
        return list(self._smooth.get("outline", ()))

    @cached_property
    def filled(self) -> list[int]:
        """Which of the outline's lines are filled, by the even-odd rule."""
        return list(self._smooth.get("filled", ()))

    @cached_property
    def doors(self) -> list[list[float]]:
        """Each passage of a smooth shape: from, to, and a point that both cells can see."""
        return list(self._smooth.get("doors", ()))

    @cached_property
    def ends(self) -> list[list[float]]:
        """The points where the route through a smooth shape starts and stops."""
        return list(self._smooth.get("ends", ()))

    @cached_property
    def crossings(self) -> list[int]:
        """The cells that a passage tunnels under. That passage joins the cells on either side."""
        return list(self._carved.tunnels[:, 2].tolist())

    @cached_property
    def labels(self) -> list[str]:
        """A lesson's text for each cell."""
        return list(data.lesson_fields(self._carved).get("labels", ()))

    @cached_property
    def answers(self) -> list[list[int | str]]:
        """What is written on each way out of a question's cell: from, to and the text."""
        return list(data.lesson_fields(self._carved).get("answers", ()))

    @cached_property
    def last_answer(self) -> str | None:
        """What is written on the way from the last question's cell to the finish."""
        return data.lesson_fields(self._carved).get("last_answer")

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


def make_maze(options: MazeOptions, page: PrintOptions) -> Maze:
    paper, style = stationery_of(page), page.style
    classroom = Classroom(page.lang, options.encoding, page.large_print)
    read = None if options.theme is None else read_theme(options.theme)
    if options.id is not None:
        return _printed(options, classroom, options.id, read)
    seed = new_seed() if options.seed is None else options.seed
    space = proportions.worksheet_space(paper)
    if not read:
        return _fresh(options, classroom, seed, space, None)
    own, place = options.given(), seed % len(read.theme.maze)
    entry = left_of(read.theme.maze[place].given(), own | ({"style": style} if style else {}))
    if read.theme.maze[place].has_icons:
        space = proportions.between_icons(space, paper.paper)
    with located(read.where(place)):
        kind = MazeOptions.read(MazeOptions.among(entry) | own)
        return _fresh(kind, classroom, seed, space, Dress(read, entry))


def _printed(kind: MazeOptions, classroom: Classroom, id: str, read: ReadTheme | None) -> Maze:
    recipe, maker = from_id(id), maker_for(kind, classroom)
    needs_more = recipe.fingerprint is not None or recipe.lesson is not None
    if read and needs_more and not (kind.shape_text or kind.shape_file or kind.has_lesson):
        carved, dress = printed_from(read, id, classroom)
        return Maze(carved, [], [], dress)
    return Maze(*printed_maze(maker, id), maker.inputs, read and dress_for(recipe, read))


def _fresh(
    options: MazeOptions, classroom: Classroom, seed: int, space: Box, dress: Dress | None
) -> Maze:
    maker, level = maker_for(options, classroom), options.level or DEFAULT_LEVEL
    carved = maker.from_seed(seed, level, proportions.aspect(space))
    notes = [_about(miss, carved.recipe.size)] if (miss := maker.miss(carved, level)) else []
    notes += [*maker.notes_on(carved), *maker.notes(), *unfilled_names(options.shape_text)]
    notes += [*idle_options.of_maze(options), *_about_a_long_word(carved)]
    return Maze(carved, notes, maker.inputs, dress)


def _about_a_long_word(carved: CarvedMaze) -> Iterator[str]:
    left, top, right, bottom = carved.grid.bounds
    if carved.recipe.shape == TEXT and right - left > _STRIP * (bottom - top):
        yield (
            "a long word makes a low maze with narrow corridors; with a hyphen or a space in it, "
            "it takes two lines and prints larger"
        )


def _about(miss: Miss, size: str) -> str:
    asked, got, outgrown = miss
    if not outgrown:
        return f"these options do not reach level {asked}; the nearest found is level {got}"
    note = (
        f"level {asked} has too few cells to show this shape, so it has the fewest that do ({size})"
    )
    return note if got == asked else f"{note}, which makes it level {got}"
