"""A row of the table of kinds, which is in `mazeprint.puzzles`."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from mazeprint.messages import Message
from mazeprint.options.fields import Options


class Kind(NamedTuple):
    """A kind of puzzle, as far as options and menus need it. That must not load NumPy.

    The rest of it is `FUNCTIONS` in its folder's functions.py; see `jobs.maker.Functions`.
    """

    name: str  # of its folder, and the value of --puzzle
    number: int  # in an ID, so it never changes
    options: type[Options] = Options  # its own. Giving one of them asks for this kind
    tables: tuple[str, ...] = ()  # those of them that are a CSV file or a workbook
    rivals: tuple[str, ...] = ()  # options of which at most one may be given
    # Given the name and value of an option that all kinds share: why this one cannot take it.
    refuses: Callable[[str, Any], Message | None] = lambda _name, _value: None
    fields: Mapping[str, object] = {}  # that it adds to JSON, each with its value in other mazes
    examples: Mapping[str, str] = {}  # for the web page's menu
