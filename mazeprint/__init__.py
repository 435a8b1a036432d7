"""Mazes for paper: worksheets, answer keys and activity booklets."""

from importlib import import_module
from typing import TYPE_CHECKING

from mazeprint.errors import InputError, MazeprintError, NoRouteError
from mazeprint.version import VERSION

__version__ = VERSION
__all__ = [
    "Document",
    "InputError",
    "Maze",
    "MazeprintError",
    "NoRouteError",
    "Solution",
    "book",
    "generate",
    "solve",
    "worksheet",
]

if TYPE_CHECKING:
    from mazeprint.api import book, generate, solve, worksheet
    from mazeprint.jobs.document import Document
    from mazeprint.jobs.mazes import Maze
    from mazeprint.jobs.solutions import Solution
else:

    def __getattr__(name: str) -> object:
        """These are imported on first use, so that --help does not wait for NumPy."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("mazeprint.api"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
