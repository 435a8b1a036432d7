"""Finding a maze for a wish. That is the slow part of choosing, and any process can do it."""

from collections import defaultdict
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from mazeprint.books.kinds import Kind
from mazeprint.books.measures import Measures, measures_of
from mazeprint.books.wishes import Wish
from mazeprint.engine.maze import CarvedMaze
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs import name_mazes
from mazeprint.jobs.lessons import lesson_of
from mazeprint.jobs.maker import Miss
from mazeprint.jobs.seeds import seeds_from
from mazeprint.layout.book.binding import Binding
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.maze.styles import figure_of
from mazeprint.layout.page import proportions
from mazeprint.puzzles.lesson.frozen.lesson import Lesson
from mazeprint.workers import shared_out

_BATCH = 3  # wishes that go to a worker together


class Found(NamedTuple):
    """What a book needs of a maze. It is far smaller than the maze."""

    measures: Measures
    figure: Figure | None = None
    lesson: Lesson | None = None
    form: int = 0  # which of the forms that were tried it fills
    notes: tuple[str, ...] = ()
    miss: Miss | None = None


@dataclass(frozen=True)
class Finder:
    binding: Binding
    excluded: frozenset[Recipe]

    def first(self, wish: Wish) -> Found:
        with wish.located():
            if wish.id:
                return _found(name_mazes.pinned_maze(wish.forms, wish.maker, wish.id), wish)
            return self.fresh(wish, wish.forms, wish.level, attempt=0)

    def fresh(self, wish: Wish, forms: list[name_mazes.Form], level: int, attempt: int) -> Found:
        seeds, aspect = seeds_from(f"{wish.source} {attempt}"), self._aspect(wish.kind)
        made = (name_mazes.fullest_maze(forms, seed, level, aspect) for seed in seeds)
        # A second volume with the first one's seed meets all its mazes, which are no repeats.
        form, maze = next(found for found in made if found[1].recipe not in self.excluded)
        return _found(maze, wish)._replace(
            form=forms.index(form),
            notes=tuple(form.maker.notes_on(maze)),
            miss=wish.maker.miss(maze, wish.level),
        )

    def _aspect(self, kind: Kind) -> float:
        paper, content = self.binding.stationery.paper, self.binding.content_box(1, 1)
        space = proportions.book_space(paper, content, per_page := kind.options.per_page)
        if kind.has_themes_icons:
            space = proportions.between_icons(space, paper, per_page)
        return proportions.aspect(space)


def _found(maze: CarvedMaze, wish: Wish) -> Found:
    style = wish.kind.options.style
    figure = figure_of(maze, style) if wish.keeps_figure else None
    return Found(measures_of(maze, style), figure, lesson_of(maze))


def first_finds(finder: Finder, wishes: list[Wish], workers: int) -> Generator[tuple[Wish, Found]]:
    """A maze for each wish, kind by kind, since the mazes of a kind share their shape."""
    by_kind: dict[object, list[int]] = defaultdict(list)
    for place, wish in enumerate(wishes):
        by_kind[wish.kind].append(place)
    places = [place for alike in by_kind.values() for place in alike]
    batches = [
        alike[start : start + _BATCH]
        for alike in by_kind.values()
        for start in range(0, len(alike), _BATCH)
    ]
    with closing(shared_out(partial(_find_batch, finder, wishes), batches, workers)) as results:
        finds = (found for batch in results for found in batch)
        yield from zip((wishes[place] for place in places), finds, strict=True)


def _find_batch(finder: Finder, wishes: list[Wish], places: Iterable[int]) -> list[Found]:
    return [finder.first(wishes[place]) for place in places]
