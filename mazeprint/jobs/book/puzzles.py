"""A chosen maze as a puzzle of the book, whether it was just carved or is known from the shelf."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from mazeprint.engine.lessons.maze import LessonMaze, teach
from mazeprint.engine.maze import CarvedMaze, carve
from mazeprint.jobs import name_mazes
from mazeprint.jobs.book.kinds import Kind
from mazeprint.jobs.book.measures import Measures, Shelf, measures_of
from mazeprint.jobs.book.orders import Packet, SectionOrder
from mazeprint.jobs.designs import captions_of
from mazeprint.jobs.lessons import captioned
from mazeprint.layout.book.design import BookDesign, Puzzle
from mazeprint.layout.maze.styles import figure_of
from mazeprint.layout.page.composer import Captions

_KEPT_CELLS = 250_000  # about 5 MB of figures


class Choice(NamedTuple):
    puzzle: Puzzle
    kind: Kind
    effort: float


class Place(NamedTuple):
    """Where in the order a maze is wanted."""

    section: int
    order: SectionOrder
    packet: Packet
    kind: Kind


@dataclass
class Setter:
    design: BookDesign
    shelf: Shelf
    _captions: dict[Kind, Captions] = field(default_factory=dict)
    _cells: int = 0

    def shelved(self, id: str, place: Place) -> Measures | None:
        return self.shelf.get(_label(id, place.kind, place.packet.name))

    def from_shelf(self, measures: Measures, place: Place) -> Choice:
        """Its maze is carved only if a page shows it."""
        maker = place.kind.maker
        forms = name_mazes.forms_of(maker, place.packet.name)
        maze = partial(name_mazes.pinned_maze, forms, maker, measures.imprint.id)
        return Choice(self._puzzle(measures, maze, place), place.kind, measures.effort)

    def from_maze(self, maze: CarvedMaze, place: Place) -> Choice:
        measures = self._measured(maze, place.kind, place.packet.name)
        plain, words = self._puzzle(measures, _again(maze), place), self.design.look.words
        self._cells += len(maze.grid)
        puzzle = replace(
            plain,
            captions=captioned(plain.captions, maze, words, place.order.titled),
            lesson=maze.lesson if isinstance(maze, LessonMaze) else None,
            kept=figure_of(maze, plain.style) if self._cells <= _KEPT_CELLS else None,
        )
        return Choice(puzzle, place.kind, maze.effort)

    def in_place_of(self, old: Choice, maze: CarvedMaze) -> Choice:
        recipe, imprint, footprint, effort, _ = self._measured(maze, old.kind, old.puzzle.name)
        new = replace(old.puzzle, recipe=recipe, imprint=imprint, footprint=footprint)
        return Choice(replace(new, maze=_again(maze), kept=None), old.kind, effort)

    def _measured(self, maze: CarvedMaze, kind: Kind, name: str | None) -> Measures:
        measures = measures_of(maze, kind.options.style)
        if not isinstance(maze, LessonMaze):  # whose measures hold a teacher's words
            self.shelf[_label(maze.id, kind, name)] = measures
        return measures

    def _puzzle(self, measures: Measures, maze: Callable[[], CarvedMaze], place: Place) -> Puzzle:
        kind, design = place.kind, self.design
        if kind not in self._captions:
            is_kdp = design.binding.kind == "kdp"
            self._captions[kind] = captions_of(kind.options, design.grey, is_kdp)
        return Puzzle(
            number=0,  # until the book is in order
            section=place.section,
            heading=place.order.section.title,
            child=place.packet.child,
            name=place.packet.name,
            captions=self._captions[kind],
            featured=kind.featured,
            style=kind.options.style,
            per_page=kind.options.per_page,
            imprint=measures.imprint,
            footprint=measures.footprint,
            recipe=measures.recipe,
            filling=(measures.recipe.shape, kind.filling(place.packet.name)),
            maze=maze,
        )


def _label(id: str, kind: Kind, name: str | None) -> str:
    return f"{id} {kind.options.style} {kind.filling(name)}"


def _again(maze: CarvedMaze) -> Callable[[], CarvedMaze]:
    """Holds far less than the maze does."""
    if isinstance(maze, LessonMaze):
        return partial(teach, maze.recipe, maze.lesson)
    return partial(carve, maze.recipe, maze.silhouette)
