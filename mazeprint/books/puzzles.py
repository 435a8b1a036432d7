"""A chosen maze as a puzzle of the book."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from mazeprint.books.finding import Found
from mazeprint.books.kinds import Kind
from mazeprint.books.measures import Measures, MeasuresCache
from mazeprint.books.wishes import Wish
from mazeprint.engine.maze import CarvedMaze
from mazeprint.jobs.designs import captions_of
from mazeprint.jobs.lessons import captioned
from mazeprint.layout.book.design import BookDesign, Puzzle
from mazeprint.layout.page.composer import Captions

Remake = Callable[[str], CarvedMaze]  # from an ID, with the text, picture or lesson that it needs


class Choice(NamedTuple):
    puzzle: Puzzle
    kind: Kind
    effort: float
    remake: Remake


@dataclass
class Setter:
    design: BookDesign
    shelf: MeasuresCache
    _captions: dict[Kind, Captions] = field(default_factory=dict)

    def shelved(self, wish: Wish) -> Found | None:
        with wish.located():
            measures = wish.id and self.shelf.get(_label(wish.id, wish.kind, wish.packet.name))
        return Found(measures) if measures else None

    def choice(self, wish: Wish, found: Found, remake: Remake) -> Choice:
        kind, name, measures = wish.kind, wish.packet.name, found.measures
        words = self.design.look.words
        puzzle = Puzzle(
            number=0,  # until the book is in order
            section=wish.section,
            heading=wish.order.section.title,
            child=wish.packet.child,
            name=name,
            captions=captioned(self._captions_of(kind), found.lesson, words, wish.order.titled),
            featured=kind.featured,
            style=kind.options.style,
            per_page=kind.options.per_page,
            imprint=measures.imprint,
            footprint=measures.footprint,
            recipe=measures.recipe,
            filling=(measures.recipe.shape, kind.filling(name)),
            maze=partial(remake, measures.imprint.id),
            lesson=found.lesson,
            kept=found.figure,
        )
        return Choice(puzzle, kind, measures.effort, remake)

    def shelve(self, measures: Measures, kind: Kind, name: str | None) -> None:
        if measures.recipe.lesson is None:  # a lesson's measures hold a teacher's words
            self.shelf[_label(measures.imprint.id, kind, name)] = measures

    def _captions_of(self, kind: Kind) -> Captions:
        if kind not in self._captions:
            is_kdp = self.design.binding.kind == "kdp"
            self._captions[kind] = captions_of(kind.options, self.design.grey, is_kdp)
        return self._captions[kind]


def with_other_maze(old: Choice, measures: Measures) -> Choice:
    puzzle = replace(
        old.puzzle,
        recipe=measures.recipe,
        imprint=measures.imprint,
        footprint=measures.footprint,
        maze=partial(old.remake, measures.imprint.id),
        kept=None,
    )
    return old._replace(puzzle=puzzle, effort=measures.effort)


def _label(id: str, kind: Kind, name: str | None) -> str:
    return f"{id} {kind.options.style} {kind.filling(name)}"
