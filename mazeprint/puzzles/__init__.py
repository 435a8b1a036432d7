"""The table of the kinds of puzzle. Each has a folder here, which nothing else may import.

docs/maintainers/changing.md says how to add one.
"""

from collections.abc import Mapping
from typing import Any

from mazeprint.errors import InputError
from mazeprint.options import values
from mazeprint.options.kinds import ItemKeywords, Kind
from mazeprint.puzzles import arrows, avoid, collect, jumps, lesson, match, maze, message, reveal

# The first is the default.
KINDS = (
    *(maze.KIND, lesson.KIND),
    *(collect.KIND, avoid.KIND, message.KIND, match.KIND),
    *(arrows.KIND, jumps.KIND, reveal.KIND),
)


class Keywords(lesson.Keywords, ItemKeywords, message.Keywords, match.Keywords):
    """The kinds' own options, for type checkers."""


PUZZLES = {kind.name: kind for kind in KINDS}
OPTIONS = tuple(dict.fromkeys(name for kind in KINDS for name in kind.options.model_fields))
TABLES = tuple(name for kind in KINDS for name in kind.tables)
FIELDS = {name: absent for kind in KINDS for name, absent in kind.fields.items()}


def kind_asked(given: Mapping[str, Any]) -> Kind | None:
    """The kind that these options name or imply, if any."""
    named = (kind for kind in KINDS if kind.name == values.tidy(given.get("puzzle")))
    takers = (kinds_taking(name) for name in OPTIONS if given.get(name) is not None)
    return next(named, None) or next((kinds[0] for kinds in takers if len(kinds) == 1), None)


def kinds_taking(option: str) -> list[Kind]:
    return [kind for kind in KINDS if option in kind.options.model_fields]


def kind_numbered(number: int) -> Kind:
    """The kind that an ID names, which a later release may have added."""
    for kind in KINDS:
        if kind.number == number:
            return kind
    raise InputError("id_of_unknown_puzzle", "id")
