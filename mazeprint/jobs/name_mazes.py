"""A class set in which each child's maze fills their own name."""

from collections.abc import Iterator
from contextlib import suppress
from statistics import median
from typing import NamedTuple

from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import InputError
from mazeprint.frozen.silhouettes.runs import clusters
from mazeprint.jobs.maker import Maker
from mazeprint.layout.page.composer import NAME
from mazeprint.options.book import BookOptions, Child
from mazeprint.options.maze import LONGEST_TEXT

_LONG_NAME = 4  # letters; from here on a name is larger on a page that lies on its side


class Form(NamedTuple):
    """As much of a name as a maze fills."""

    kind: str
    maker: Maker


def forms_of(maker: Maker, name: str | None) -> list[Form]:
    """From the whole name to its initial. Any other shape has just one form."""
    template = maker.kind.shape_text or ""
    if name is None or NAME not in template:
        return [Form("", maker)]
    first, letters = name.split()[0].rstrip(","), [c for c in clusters(name) if c[0].isalnum()]
    texts = {name: ""}
    texts.setdefault(first, "first name")
    texts.setdefault((letters or clusters(name))[0].upper(), "initial")
    shapes = {template.replace(NAME, text): kind for text, kind in texts.items()}
    return [
        Form(kind, Maker(maker.kind.model_copy(update={"shape_text": shape})))
        for shape, kind in shapes.items()
        if len(shape) <= LONGEST_TEXT or kind == "initial"
    ]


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


def notes_on(shortened: dict[str, dict[str, None]]) -> Iterator[str]:
    """For each kind of form, the children who got it."""
    for kind, names in shortened.items():
        whom = ", ".join(names)
        yield f"the maze fills the {kind} for {whom}, because the whole name cannot hold the level"


def turned_for_names(options: BookOptions, children: list[Child]) -> BookOptions:
    """Loose pages lie on their side if each is one name, and most names are long."""
    is_free = options.landscape is None and options.binding == "none"
    all_names = all(NAME in (s.shape_text or "") and s.per_page == 1 for s in options.sections())
    lengths = [len(clusters(child.name.split()[0])) for child in children]
    if is_free and all_names and lengths and median(lengths) >= _LONG_NAME:
        return options.model_copy(update={"landscape": True})
    return options
