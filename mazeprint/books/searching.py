"""The search for one request's maze. It is the slow part of choosing, and any process can do it."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from hashlib import sha256
from itertools import accumulate, count
from typing import NamedTuple

from mazeprint.books.measures import Measures, measures_of
from mazeprint.books.order import MazeRequest
from mazeprint.books.templates import Template
from mazeprint.engine.levels import STORIES, with_story
from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import located
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs.captions import UsualCaptions
from mazeprint.jobs.designs import typed_icons
from mazeprint.jobs.maker import MissedLevel, figure_for, functions_for
from mazeprint.jobs.name_mazes import (
    NameForm,
    fullest_maze,
    pinned_maze,
)
from mazeprint.layout.book.binding import Binding
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.page import proportions
from mazeprint.messages import Message
from mazeprint.words import Words
from mazeprint.workers import shared_out

_BATCH = 3  # requests that go to a worker together
_KEPT_CELLS = 1_000_000  # about 20 MB of figures; later mazes are carved again for each page


class Found(NamedTuple):
    """What a book needs of a maze. It is far smaller than the maze."""

    measures: Measures
    figure: Figure | None = None
    captions: UsualCaptions | None = None
    form: int = 0  # which of the request's forms it fills
    notes: tuple[Message, ...] = ()
    missed: MissedLevel | None = None


Choice = tuple[MazeRequest, Found]


class Search:
    def __init__(
        self,
        binding: Binding,
        words: Words,
        excluded: frozenset[Recipe],
        requests: list[MazeRequest],
    ) -> None:
        self.requests, self._excluded = requests, excluded
        self._binding, self._words = binding, words
        so_far = zip(requests, accumulate(request.cells for request in requests), strict=True)
        self._keeps_figure = {request for request, cells in so_far if cells <= _KEPT_CELLS}

    def first_finds(self, known: set[MazeRequest], workers: int) -> Generator[Choice]:
        """A maze for each other request. Those of a template go together, to share its shape."""
        groups: dict[Template, list[int]] = defaultdict(list)
        for place, request in enumerate(self.requests):
            if request not in known:
                groups[request.template].append(place)
        batches = [
            group[at : at + _BATCH]
            for group in groups.values()
            for at in range(0, len(group), _BATCH)
        ]
        with closing(shared_out(self._first_for, batches, workers)) as results:
            for batch, finds in zip(batches, results, strict=True):
                yield from zip((self.requests[place] for place in batch), finds, strict=True)

    def _first_for(self, places: list[int]) -> list[Found]:
        finds = []
        for request in (self.requests[place] for place in places):
            with located(*request.where):
                if request.id:
                    finds.append(self._found(request, _remade(request, 0, request.id)))
                else:
                    finds.append(self.fresh(request, request.forms, request.level, attempt=0))
        return finds

    def fresh(self, request: MazeRequest, forms: list[NameForm], level: int, attempt: int) -> Found:
        seeds, aspect = seeds_of(f"{request.seed_text} {attempt}"), self._aspect(request.template)
        if request.maker.spec.tells_a_story:
            seeds = (with_story(seed, self._story(request)) for seed in seeds)
        level = request.maker.spec.nearest_level(level) if request.has_own_level else level
        made = (fullest_maze(forms, seed, level, aspect) for seed in seeds)
        # A second volume with the first one's seed meets all its mazes, which are no repeats.
        form, maze = next(found for found in made if found[1].recipe not in self._excluded)
        notes = tuple(forms[form].maker.notes_on(maze))
        missed = request.maker.missed_level(maze, request.level)
        return self._found(request, maze)._replace(form=form, notes=notes, missed=missed)

    def _story(self, request: MazeRequest) -> int:
        """A twist's riddles and items are taken in turn, but not those of another volume."""
        if request.template.story is not None:
            return request.template.story
        number = request.maker.spec.kind.number
        told = {one.seed % STORIES for one in self._excluded if one.puzzle and one.puzzle == number}
        stories = [story for story in range(STORIES) if story not in told] or range(STORIES)
        return stories[request.turn % len(stories)]

    def _found(self, request: MazeRequest, maze: CarvedMaze) -> Found:
        style = request.template.options.style
        figure = figure_for(maze, style) if request in self._keeps_figure else None
        icons = typed_icons(request.template.options)
        captions = functions_for(maze).captions(maze, self._words, icons)
        return Found(measures_of(maze, style), figure, captions)

    def _aspect(self, template: Template) -> float:
        paper, content = self._binding.setup.paper, self._binding.content_box(1, 1)
        space = proportions.book_space(paper, content, per_page := template.options.per_page)
        if template.entry and template.entry.options.has_icons and not template.options.scene:
            space = proportions.between_icons(space, paper, per_page)
        return proportions.aspect(space)


def seeds_of(text: str) -> Iterator[int]:
    return (int.from_bytes(sha256(f"{text} {n}".encode()).digest()[:4]) for n in count())


def _remade(request: MazeRequest, first_form: int, id: str) -> CarvedMaze:
    return pinned_maze(request.forms[first_form:], request.maker, id)


def maze_of(request: MazeRequest, found: Found) -> Callable[[], CarvedMaze]:
    """What makes it again, when it is needed."""
    return partial(_remade, request, found.form, found.measures.info.id)
