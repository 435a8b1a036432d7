"""A class set in which each child's maze fills their own name."""

from collections.abc import Iterator
from contextlib import suppress
from statistics import median_high
from typing import NamedTuple

from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import InputError
from mazeprint.frozen.characters import clusters
from mazeprint.jobs.lessons import LessonMaker
from mazeprint.jobs.maker import Maker
from mazeprint.layout.book.design import Puzzle
from mazeprint.options.book import BookOptions
from mazeprint.options.maze import LONGEST_TEXT
from mazeprint.words import NAME

_WIDE = 1.3  # times its height; such a name is larger on a page that lies on its side


class Form(NamedTuple):
    """As much of a name as a maze fills."""

    kind: str
    maker: Maker


def forms_of(maker: Maker, name: str | None) -> list[Form]:
    """From the whole name to its initial. Any other shape has just one form."""
    if isinstance(maker, LessonMaker):
        return [Form("", maker.for_child(name))]
    template = maker.kind.shape_text or ""
    if name is None or not NAME.search(template):
        return [Form("", maker)]
    shapes = {part.join(NAME.split(template)): kind for part, kind in _parts_of(name).items()}
    return [
        Form(kind, _filling(shape, maker))
        for shape, kind in shapes.items()
        if len(shape) <= LONGEST_TEXT or kind == "initial"
    ]


def _parts_of(name: str) -> dict[str, str]:
    """Each with its kind of form."""
    first, letters = name.split()[0].rstrip(","), [c for c in clusters(name) if c[0].isalnum()]
    parts = {name: ""}
    parts.setdefault(first, "first name")
    parts.setdefault((letters or clusters(name))[0].upper(), "initial")
    return parts


def _filling(text: str, maker: Maker) -> Maker:
    return Maker(maker.kind.model_copy(update={"shape_text": text}))


def fullest_maze(
    forms: list[Form], seed: int, level: int, aspect: float
) -> tuple[Form, CarvedMaze]:
    """Of the first form that can be as easy as the level, or as small as the size."""
    for form in forms[:-1]:
        with suppress(InputError):  # the last form reports a fault that they all have
            maze = form.maker.from_seed(seed, level, aspect)
            if form.maker.kind.size or maze.stats.level <= level:
                return form, maze
    return forms[-1], forms[-1].maker.from_seed(seed, level, aspect)


def pinned_maze(forms: list[Form], plain: Maker, id: str) -> CarvedMaze:
    """The ID's fingerprint tells which form it was made from."""
    for form in forms if forms[0].maker is not plain else []:
        with suppress(InputError):
            return form.maker.from_id(id, spare_shape=True)
    return plain.from_id(id, spare_shape=True)


def printed_maze(maker: Maker, id: str) -> tuple[CarvedMaze, list[str]]:
    """With its notes. A child's name will do for a sheet that has only a part of it."""
    try:
        return maker.from_id(id), []
    except InputError:
        name = (maker.kind.shape_text or "").strip()
        for part, kind in _parts_of(name).items() if name else ():
            with suppress(InputError):
                return _filling(part, maker).from_id(id), [f"this maze fills the {kind}, {part}"]
        raise


def notes_on(shortened: dict[str, dict[str, None]]) -> Iterator[str]:
    """For each kind of form, the children who got it."""
    for kind, names in shortened.items():
        whom = ", ".join(names)
        yield f"the maze fills the {kind} for {whom}, because the whole name cannot hold the level"


def turned_for_names(options: BookOptions, puzzles: list[Puzzle]) -> BookOptions:
    """Loose pages lie on their side if each is one name, and most of those are wide."""
    is_free = options.landscape is None and options.binding == "none" and options.names is not None
    all_names = all(NAME.search(s.shape_text or "") and s.per_page == 1 for s in options.sections())
    aspects = (puzzle.footprint.width / puzzle.footprint.height for puzzle in puzzles)
    if is_free and all_names and median_high(aspects) > _WIDE:
        return options.model_copy(update={"landscape": True})
    return options
