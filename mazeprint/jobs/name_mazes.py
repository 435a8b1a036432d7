"""Mazes made from a child's name. Where the whole name is too much, a part of it will do."""

from contextlib import suppress
from typing import NamedTuple

from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import InputError
from mazeprint.frozen.characters import clusters
from mazeprint.jobs.maker import Maker
from mazeprint.messages import Message
from mazeprint.options.maze import LONGEST_TEXT
from mazeprint.words import NAME

WHOLE, FIRST_NAME, INITIAL = "whole", "first name", "initial"


class NameForm(NamedTuple):
    part: str  # of the name
    maker: Maker  # whose options have that part in place of {name}


def name_forms(maker: Maker, name: str | None) -> list[NameForm]:
    """From the whole name to its initial. A maze that is not in its shape has just one form."""
    if name is None:
        return [NameForm(WHOLE, maker)]
    if own := maker.functions.for_child(maker, name):
        maker = maker.changed(**own)
    if not NAME.search(template := maker.spec.shape_text or ""):
        return [NameForm(WHOLE, maker)]
    shapes = {text.join(NAME.split(template)): part for text, part in _parts_of(name).items()}
    return [
        NameForm(part, maker.changed(shape_text=shape))
        for shape, part in shapes.items()
        if len(shape) <= LONGEST_TEXT or part == INITIAL
    ]


def _parts_of(name: str) -> dict[str, str]:
    """Each text that could stand for the name, with the part of it that it is."""
    first, letters = name.split()[0].rstrip(","), [c for c in clusters(name) if c[0].isalnum()]
    parts = {name: WHOLE}
    parts.setdefault(first, FIRST_NAME)
    parts.setdefault((letters or clusters(name))[0].upper(), INITIAL)
    return parts


def fullest_maze(forms: list[NameForm], seed: int, level: int) -> tuple[int, CarvedMaze]:
    """The first form that can be as easy as the level, or as small as the size, and its maze."""
    for index, (_, maker) in enumerate(forms[:-1]):
        with suppress(InputError):  # the last form reports a fault that they all have
            maze = maker.from_seed(seed, level)
            if maker.spec.size or maze.stats.level <= level:
                return index, maze
    return len(forms) - 1, forms[-1].maker.from_seed(seed, level)


def pinned_maze(forms: list[NameForm], plain: Maker, id: str) -> CarvedMaze:
    """The maze of an ID in a class set. Its fingerprint tells which form it was made from."""
    for _, maker in forms if forms[0].maker is not plain else []:
        with suppress(InputError):
            return maker.from_id(id, lenient=True)
    return plain.from_id(id, lenient=True)


def printed_maze(maker: Maker, id: str) -> tuple[CarvedMaze, list[Message]]:
    """The maze of an ID, and notes. A child's name will do for a sheet that has a part of it."""
    try:
        return maker.from_id(id), []
    except InputError:
        name = (maker.spec.shape_text or "").strip()
        for text, part in _parts_of(name).items() if name else ():
            with suppress(InputError):
                note = Message(
                    "id_fills_initial" if part == INITIAL else "id_fills_first_name", text=text
                )
                return maker.changed(shape_text=text).from_id(id), [note]
        raise
