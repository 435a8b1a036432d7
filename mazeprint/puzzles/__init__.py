"""The table of the kinds of puzzle. Each has a folder here, which nothing else may import.

docs/maintainers/changing.md says how to add one.
"""

from collections.abc import Mapping
from typing import Any

from mazeprint.errors import InputError
from mazeprint.options import values
from mazeprint.options.kinds import Kind
from mazeprint.puzzles import lesson, maze

KINDS = (maze.KIND, lesson.KIND)  # the first is the default


class Keywords(lesson.Keywords):
    """The kinds' own options, for type checkers."""


PUZZLES = {kind.name: kind for kind in KINDS}
OPTIONS = tuple(dict.fromkeys(name for kind in KINDS for name in kind.options.model_fields))
TABLES = tuple(name for kind in KINDS for name in kind.tables)
FIELDS = {name: absent for kind in KINDS for name, absent in kind.fields.items()}


def kind_asked(given: Mapping[str, Any]) -> Kind | None:
    """The kind that these options name or imply, if any."""
    named = (kind for kind in KINDS if kind.name == values.tidy(given.get("puzzle")))
    implied = (
        kind for kind in KINDS if any(given.get(n) is not None for n in kind.options.model_fields)
    )
    return next(named, None) or next(implied, None)


def kind_numbered(number: int) -> Kind:
    """The kind that an ID names, which a later release may have added."""
    for kind in KINDS:
        if kind.number == number:
            return kind
    raise InputError("id_of_unknown_puzzle", "id")
