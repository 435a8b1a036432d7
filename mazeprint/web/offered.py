"""Which options each route takes. None of them can name a file on the server."""

from collections.abc import Mapping
from os import PathLike
from types import UnionType
from typing import Any, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from mazeprint import puzzles
from mazeprint.options.book import BookOptions, Pin, Section
from mazeprint.options.fields import NameOrFile, Options
from mazeprint.options.maze import KindOptions, MazeOptions
from mazeprint.options.printing import PrintOptions
from mazeprint.options.solving import SolveOptions

Fields = Mapping[str, FieldInfo]

_ABOUT_FILES = ("output", "encoding")  # their types do not tell


def _takes_a_path(annotation: Any) -> bool:
    kind = get_origin(annotation) or annotation
    is_path = isinstance(kind, type) and issubclass(kind, PathLike)
    return is_path or any(map(_takes_a_path, get_args(annotation)))


def _takes_a_plain_list(annotation: Any) -> bool:
    """Whether a list can be given in place of the file, as for a class list."""
    kinds = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else ()
    return any(get_origin(kind) is list and not _takes_a_path(kind) for kind in kinds)


def _takes_a_name(annotation: Any) -> bool:
    """Whether a built-in name can be given in place of the file, as for a theme."""
    return isinstance(annotation, NameOrFile) or any(map(_takes_a_name, get_args(annotation)))


def _needs_a_path(annotation: Any) -> bool:
    has_other_form = _takes_a_plain_list(annotation) or _takes_a_name(annotation)
    return _takes_a_path(annotation) and not has_other_form


def offered(*models: type[Options]) -> Fields:
    """Return the models' options, but for those whose type shows that they can only be a path."""
    return {
        name: field
        for model in models
        for name, field in model.model_fields.items()
        if name not in _ABOUT_FILES and not _needs_a_path(field.annotation)
    }


MAZE = offered(MazeOptions, PrintOptions)
KEY = {"shape_text": MAZE["shape_text"], **offered(KindOptions, PrintOptions)}
SOLVE = offered(PrintOptions, SolveOptions)
PICTURES = ("start_picture", "finish_picture")
MAZE_UPLOADS, SOLVE_UPLOADS = ("shape_file", *puzzles.TABLES, *PICTURES), ("file", *PICTURES)
PICTURE = {name: SOLVE[name] for name in ("page", "dpi")}
BOOK = offered(BookOptions)
BOOK_FORM = {**BOOK, "encoding": BookOptions.model_fields["encoding"]}
# A font is a program of sorts, so is not taken.
BOOK_UPLOADS = (
    *(*MAZE_UPLOADS, "scenery", "cover_picture"),
    *("front", "back", "names", "theme", "exclude"),
)
SECTION, PIN = offered(Section), offered(Pin)
_MODELS = (MazeOptions, BookOptions, Section, SolveOptions)
_EVERY_OPTION = {name for model in _MODELS for name in model.model_fields}
WITHHELD = {*_ABOUT_FILES, *_EVERY_OPTION} - offered(*_MODELS).keys()
