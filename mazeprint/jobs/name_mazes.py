"""Mazes made from a child's name. Where the whole name is too much, a part of it will do."""

import re
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import InputError
from mazeprint.frozen.characters import clusters
from mazeprint.jobs.maker import Maker
from mazeprint.messages import Message
from mazeprint.options.maze import LONGEST_TEXT
from mazeprint.words import NAME, ChildName, first_word

WHOLE, FIRST_NAME, INITIAL = "whole", "first name", "initial"


class NameForm(NamedTuple):
    part: str  # of the name
    maker: Maker  # whose options have that part in place of {name}


def name_forms(maker: Maker, name: ChildName | None) -> list[NameForm]:
    """From the whole name to its initial. A maze that is not in its shape has just one form."""
    if name is None:
        return [NameForm(WHOLE, maker)]
    if own := maker.functions.for_child(maker, name):
        maker = maker.changed(**own)
    if not NAME.search(template := maker.spec.shape_text or ""):
        return [NameForm(WHOLE, maker)]
    shapes: dict[str, str] = {}
    for part in (WHOLE, FIRST_NAME, INITIAL):
        shapes.setdefault(NAME.sub(partial(_part_for, name, part), template), part)
    return [
        NameForm(part, maker.changed(shape_text=shape))
        for shape, part in shapes.items()
        if len(shape) <= LONGEST_TEXT or part == INITIAL
    ]


def _part_for(name: ChildName, part: str, blank: re.Match[str]) -> str:
    return _parts_of(name.standing_for(blank))[part]


def _parts_of(name: str) -> dict[str, str]:
    letters = [letter for letter in clusters(name) if letter[0].isalnum()] or clusters(name)
    return {WHOLE: name, FIRST_NAME: first_word(name), INITIAL: letters[0].upper()}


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
        for part, text in _parts_of(name).items() if name else ():
            with suppress(InputError):
                note = Message(
                    "id_fills_initial" if part == INITIAL else "id_fills_first_name", text=text
                )
                return maker.changed(shape_text=text).from_id(id), [note]
        raise
