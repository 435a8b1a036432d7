"""Mazes for paper: worksheets, answer keys and activity booklets."""

from mazeprint.api import book, generate, solve, worksheet
from mazeprint.errors import InputError, MazeprintError, NoRouteError
from mazeprint.jobs.document import Document
from mazeprint.jobs.mazes import Maze
from mazeprint.jobs.solutions import Solution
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
