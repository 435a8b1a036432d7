"""Which options each route takes. None of them can name a file on the server."""

from collections.abc import Collection, Iterable, Mapping
from os import PathLike
from types import UnionType
from typing import Any, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from mazeprint.errors import InputError
from mazeprint.options import values
from mazeprint.options.book import EXTRA_PAGES, BookOptions, Pin, Section
from mazeprint.options.fields import NameOrFile, Options
from mazeprint.options.maze import MazeOptions
from mazeprint.options.printing import THEMES, PrintOptions
from mazeprint.options.solving import SolveOptions

Fields = Mapping[str, FieldInfo]

_ABOUT_FILES = ("output", "encoding")  # their types do not tell
_NO_FILES = "names a file on the server, which a request cannot do"
_MAY_BE_EMPTY = ("title", "instructions")  # elsewhere an empty field is one left blank in a form


def _takes_a_path(annotation: Any) -> bool:
    kind = get_origin(annotation) or annotation
    is_path = isinstance(kind, type) and issubclass(kind, PathLike)
    return is_path or any(map(_takes_a_path, get_args(annotation)))


def _takes_a_plain_list(annotation: Any) -> bool:
    """As a class list does, in place of its file."""
    kinds = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else ()
    return any(get_origin(kind) is list and not _takes_a_path(kind) for kind in kinds)


def _takes_a_name(annotation: Any) -> bool:
    """As a theme does, in place of its file."""
    return isinstance(annotation, NameOrFile) or any(map(_takes_a_name, get_args(annotation)))


def _needs_a_path(annotation: Any) -> bool:
    has_other_form = _takes_a_plain_list(annotation) or _takes_a_name(annotation)
    return _takes_a_path(annotation) and not has_other_form


def offered(*models: type[Options]) -> Fields:
    """All but what can only be a path. That follows from the types, so none is forgotten."""
    return {
        name: field
        for model in models
        for name, field in model.model_fields.items()
        if name not in _ABOUT_FILES and not _needs_a_path(field.annotation)
    }


MAZE = offered(MazeOptions, PrintOptions)
KEY = {"shape_text": MAZE["shape_text"], "lesson": MAZE["lesson"], **offered(PrintOptions)}
SOLVE = offered(PrintOptions, SolveOptions)
PICTURES = ("start_picture", "finish_picture")
MAZE_UPLOADS, SOLVE_UPLOADS = ("shape_file", "lesson_file", *PICTURES), ("file", *PICTURES)
PICTURE = {name: SOLVE[name] for name in ("page", "dpi")}
BOOK = offered(BookOptions)
BOOK_FORM = {**BOOK, "encoding": BookOptions.model_fields["encoding"]}
# A theme file names further files, and a font is a program of sorts: neither is taken.
BOOK_UPLOADS = (*MAZE_UPLOADS, "cover_picture", "front", "back", "names")
SECTION, PIN = offered(Section), offered(Pin)
_MODELS = (MazeOptions, BookOptions, Section, SolveOptions)
_EVERY_OPTION = {name for model in _MODELS for name in model.model_fields}
_WITHHELD = {*_ABOUT_FILES, *_EVERY_OPTION} - offered(*_MODELS).keys()


def from_fields(
    fields: Iterable[tuple[str, str | bytes]], known: Fields, uploads: Collection[str] = ()
) -> dict[str, Any]:
    """A query string or a form as options. Only the fields in `uploads` hold files."""
    given: dict[str, Any] = {}
    for name, value in fields:
        if name in ("word", "words") and isinstance(value, str):  # one NAME=TEXT each time
            given.setdefault("words", []).extend([value] if value else [])
            continue
        if name in given:
            raise InputError("is given twice", name)
        if name in uploads and isinstance(value, str) and value:
            raise InputError("must be an uploaded file, not the name of one", name)
        if name not in uploads and isinstance(value, bytes):
            raise InputError("must be text, not an uploaded file", name)
        if name not in uploads:
            _check_option(name, value, known)
        if value or name in _MAY_BE_EMPTY:
            given[name] = value
    _check_key(given)
    return given


def from_book_body(body: object, has_uploads: bool = False) -> dict[str, Any]:
    """With uploads it may name files, which are looked for among those."""
    named = (*BOOK_UPLOADS, "encoding") if has_uploads else ()
    if not isinstance(body, dict):
        raise InputError('the body must be a JSON object, such as {"count": 12}')
    for name, value in body.items():
        if name not in named:
            _check_option(name, value, BOOK)
    _check_key(body)
    sections = body.get("section")
    for section in sections if isinstance(sections, list) else [sections]:
        for name, value in section.items() if isinstance(section, dict) else ():
            # The model has better words for the others.
            if name not in named and (name in SECTION or name in _WITHHELD):
                _check_option(name, value, SECTION)
    return body


def _check_option(name: str, value: object, known: Fields) -> None:
    if name in _WITHHELD and name not in known:
        raise InputError(_NO_FILES, name)
    if name not in known:
        raise InputError(f"there is no such option here.{values.suggestion(name, known)}", name)
    if name == "names" and not isinstance(value, list | None):
        raise InputError("must be a list; a request cannot name a file on the server", name)


def refuse_files(options: Options, uploaded: Collection[str] = ()) -> None:
    """Whatever the option and however deep, once it has been read. No file is opened before."""
    for name, path in options.named_files():
        if name in uploaded:
            continue
        names = {"theme": THEMES, "front": EXTRA_PAGES, "back": EXTRA_PAGES}.get(name)
        if not names:
            raise InputError(_NO_FILES, name)
        cause = f"{values.quoted(path)} is not one of {', '.join(names)}"
        raise InputError(f"{cause}, and a request cannot name a file on the server", name)


def _check_key(given: Mapping[str, Any]) -> None:
    if values.tidy(given.get("key")) == "file":
        raise InputError("an answer is one file; ask once with none and once with only", "key")
