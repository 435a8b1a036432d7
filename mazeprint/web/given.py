"""What a request gives, held to the options that its route offers."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from mazeprint.errors import InputError
from mazeprint.options import values
from mazeprint.options.book import EXTRA_PAGES
from mazeprint.options.fields import Options
from mazeprint.options.printing import THEMES
from mazeprint.web.offered import BOOK, BOOK_UPLOADS, SECTION, WITHHELD, Fields

Given = dict[str, Any]

_NO_FILES = "names a file on the server, which a request cannot do"
_MAY_BE_EMPTY = ("title", "instructions")  # elsewhere an empty field is one left blank in a form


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
        if isinstance(section, dict):
            _check_section(section, named)
    return body


def _check_section(section: dict[str, Any], uploaded: Collection[str]) -> None:
    for name, value in section.items():
        # For a name that is no option at all, the model has better words.
        if name not in uploaded and (name in SECTION or name in WITHHELD):
            _check_option(name, value, SECTION)


def _check_option(name: str, value: object, known: Fields) -> None:
    if name in WITHHELD and name not in known:
        raise InputError(_NO_FILES, name)
    if name not in known:
        raise InputError(f"there is no such option here.{values.suggestion(name, known)}", name)
    if name == "names" and not isinstance(value, list | None):
        raise InputError("must be a list; a request cannot name a file on the server", name)


def refuse_files(options: Options, uploaded: Collection[str] = ()) -> None:
    """Any path among checked options, however deep, unless its option takes uploads."""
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
