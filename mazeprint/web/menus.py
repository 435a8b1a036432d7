"""What the web page offers, taken from the options, the table of kinds and the themes."""

import os
from functools import cache
from typing import Any

from mazeprint import puzzles
from mazeprint.engine.effort import EFFORTS
from mazeprint.options.book import DEFAULT_COUNT, DEFAULT_LEVELS, KDP_TRIMS, OF_PINNED, BookOptions
from mazeprint.options.kinds import Kind
from mazeprint.options.maze import DEFAULT_LEVEL, MazeOptions
from mazeprint.options.printing import PAPER_VARIABLE, THEMES, PrintOptions
from mazeprint.options.service import Limits
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.themes import read_theme
from mazeprint.units import PAPERS
from mazeprint.web import offered
from mazeprint.web.description import choices_of, schema_of
from mazeprint.words import LANGUAGES, words_in

_FIELDS = BookOptions.model_fields | MazeOptions.model_fields | SolveOptions.model_fields
_CAPTIONS = ("maze", "mazes", "instructions")  # shown in their empty fields


def menus(limits: Limits) -> dict[str, Any]:
    choices = {name: known for name, field in _FIELDS.items() if (known := choices_of(field))}
    has_paper = os.environ.get(PAPER_VARIABLE)
    return {
        "options": list(_FIELDS),
        "sheetOptions": [*offered.MAZE, *offered.MAZE_UPLOADS],
        "pinnedOptions": OF_PINNED,
        "choices": choices | {"paper": list(PAPERS), "trim": KDP_TRIMS},
        "uploads": offered.MAZE_UPLOADS,
        "puzzles": {kind.name: puzzle_menu(kind) for kind in puzzles.KINDS},
        "usual": {
            "level": DEFAULT_LEVEL,
            "levels": DEFAULT_LEVELS,
            "count": DEFAULT_COUNT,
            "paper": PrintOptions.read({}).paper if has_paper else None,
        },
        "words": {lang: {w: getattr(words_in(lang), w) for w in _CAPTIONS} for lang in LANGUAGES},
        "most": {"bytes": limits.max_body, "level": len(EFFORTS)},
    }


def puzzle_menu(kind: Kind) -> dict[str, Any]:
    """Return a kind's own options, and the values that it takes of those that it restricts."""
    options = {
        name: {
            "type": "file" if name in kind.tables else schema_of(field).get("type"),
            "usual": field.default,
            "description": field.description,
        }
        for name, field in kind.options.model_fields.items()
    }
    takes: dict[str, list[Any]] = {}
    for name in sorted(_FIELDS.keys() - {"puzzle", *puzzles.OPTIONS}):
        field = _FIELDS[name]  # with no list of values, it is tried with 2, which is also a size
        tried = choices_of(field) or [2 if schema_of(field).get("type") == "integer" else "2"]
        if (taken := [value for value in tried if not kind.refuses(name, value)]) != tried:
            takes[name] = taken
    if len(kind.levels) < len(EFFORTS):
        takes["level"] = list(kind.levels)
    return {
        "options": options,
        "takes": takes,
        "examples": kind.examples,
        "itemsOption": kind.items_option,
        "hidesShape": kind.hides_shape,
        "roadsOn": kind.roads_on,
    }


@cache
def themes() -> list[dict[str, Any]]:
    """Return each built-in theme as its file has it, with its name."""
    return [
        {"name": name} | read_theme(name).theme.model_dump(exclude_unset=True) for name in THEMES
    ]
