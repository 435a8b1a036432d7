"""What the web page offers, taken from the options and the themes."""

import os
from typing import Any

from mazeprint.engine.effort import EFFORTS
from mazeprint.options.book import DEFAULT_COUNT, DEFAULT_LEVELS, KDP_TRIMS, OF_PINNED, BookOptions
from mazeprint.options.maze import DEFAULT_LEVEL, MazeOptions
from mazeprint.options.printing import PAPER_VARIABLE, THEMES, PrintOptions
from mazeprint.options.service import Limits
from mazeprint.options.solving import SolveOptions
from mazeprint.puzzles.lesson import typed
from mazeprint.readers.themes import read_theme
from mazeprint.units import PAPERS
from mazeprint.web import offered
from mazeprint.web.description import choices_of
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
        "lessons": typed.EXAMPLES,
        "usual": {
            "level": DEFAULT_LEVEL,
            "levels": DEFAULT_LEVELS,
            "count": DEFAULT_COUNT,
            "paper": PrintOptions.read({}).paper if has_paper else None,
        },
        "words": {lang: {w: getattr(words_in(lang), w) for w in _CAPTIONS} for lang in LANGUAGES},
        "most": {"bytes": limits.max_body, "level": len(EFFORTS)},
    }


def themes() -> list[dict[str, Any]]:
    """Each as its file has it, with its name."""
    return [
        {"name": name} | read_theme(name).theme.model_dump(exclude_unset=True) for name in THEMES
    ]
