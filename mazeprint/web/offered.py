"""Which options each route takes. None of them can name a file on the server."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from pydantic.fields import FieldInfo

from mazeprint.errors import InputError
from mazeprint.options import values
from mazeprint.options.book import BookOptions, Section
from mazeprint.options.fields import Options
from mazeprint.options.maze import MazeOptions
from mazeprint.options.printing import PrintOptions
from mazeprint.options.solving import SolveOptions

_LOCAL = ("font", "shape_file", "save_plan", "output", "encoding")
_MAY_BE_EMPTY = ("title", "instructions")  # elsewhere an empty field is one left blank in a form


def _offered(*models: type[Options]) -> dict[str, FieldInfo]:
    fields = {name: field for model in models for name, field in model.model_fields.items()}
    return {name: field for name, field in fields.items() if name not in _LOCAL}


MAZE = _offered(MazeOptions, PrintOptions)
KEY = {"shape_text": MAZE["shape_text"]} | _offered(PrintOptions)
SOLVE = _offered(PrintOptions, SolveOptions)
BOOK = _offered(BookOptions)
SECTION = _offered(Section)


def from_fields(
    fields: Iterable[tuple[str, str | bytes]], offered: Collection[str], upload: str | None = None
) -> dict[str, Any]:
    """A query string or a form as options. Only the field named by `upload` holds a file."""
    given: dict[str, Any] = {}
    for name, value in fields:
        if name in given:
            raise InputError("is given twice", name)
        if name == upload and isinstance(value, str) and value:
            raise InputError("must be an uploaded file, not the name of one", name)
        if name != upload and isinstance(value, bytes):
            raise InputError("must be text, not an uploaded file", name)
        if name != upload:
            _check_names([name], offered)
        if value or name in _MAY_BE_EMPTY:
            given[name] = value
    _check_key(given)
    return given


def from_book_body(body: object) -> dict[str, Any]:
    if not isinstance(body, dict):
        raise InputError('the body must be a JSON object, such as {"count": 12}')
    _check_names(body, BOOK)
    _check_key(body)
    if not isinstance(body.get("names"), list | None):
        raise InputError("must be a list of names", "names")
    sections = body.get("section")
    for section in sections if isinstance(sections, list) else [sections]:
        if isinstance(section, dict):
            _check_names(section.keys() & _LOCAL, SECTION)
    return body


def _check_names(names: Iterable[str], offered: Collection[str]) -> None:
    for name in names:
        if name in _LOCAL:
            raise InputError("names a file on the server, which a request cannot do", name)
        if name not in offered:
            raise InputError(
                f"there is no such option here.{values.suggestion(name, offered)}", name
            )


def _check_key(given: Mapping[str, Any]) -> None:
    if values.tidy(given.get("key")) == "file":
        raise InputError("an answer is one file; ask once with none and once with only", "key")
