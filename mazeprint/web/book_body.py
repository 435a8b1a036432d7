"""A book as it was sent, read as options. The only files that it can name are its own uploads."""

import json
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from mazeprint.errors import InputError
from mazeprint.options import values
from mazeprint.options.book import BookOptions, too_many_mazes
from mazeprint.options.fields import Options
from mazeprint.options.service import Limits
from mazeprint.readers.pdfs import is_pdf
from mazeprint.readers.settings import settings_in
from mazeprint.web import offered
from mazeprint.web.checks import check_picture, most_mazes
from mazeprint.web.given import from_book_body, from_fields, refuse_files

_WRITTEN = ("output", "cover", "save_plan")  # in a book file; here the route says what is made
_NOT_PICTURES = ("names", "lesson_file")
_NO_NAME = re.compile(r"[\0-\x1f\x7f:]|^\.*$")
_LONGEST_NAME = 200  # bytes


class Upload(NamedTuple):
    field: str
    name: str  # of its file, as the client gave it
    content: bytes


class Sent(NamedTuple):
    """A JSON body is a book and nothing else. A form's other fields override its book."""

    book: bytes
    is_form: bool = False
    fields: tuple[tuple[str, str], ...] = ()
    uploads: tuple[Upload, ...] = ()


class Received(NamedTuple):
    options: BookOptions
    folder: Path  # of its uploads
    notes: list[str]

    def told(self, message: str) -> str:
        """With each upload called as its sender calls it."""
        return message.replace(f"{self.folder}{os.sep}", "")


@contextmanager
def received(sent: Sent, limits: Limits) -> Iterator[Received]:
    given, notes = _form(sent) if sent.is_form else (from_book_body(_json(sent.book)), [])
    most = most_mazes(limits)
    if isinstance(sections := given.get("section"), list) and len(sections) > most:
        raise too_many_mazes(len(sections), most)
    options = BookOptions.read(given)
    refuse_files(options, offered.BOOK_UPLOADS if sent.is_form else ())
    with TemporaryDirectory() as folder:
        notes += _unpack(options, sent.uploads, Path(folder), limits)
        book = Received(_beside(Path(folder), options), Path(folder), notes)
        try:
            yield book
        except InputError as error:
            where = tuple(map(book.told, error.where))
            raise InputError(book.told(error.cause), error.field, where) from None


def _json(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the body is not JSON: {error}") from None


def _form(sent: Sent) -> tuple[dict[str, Any], list[str]]:
    try:
        is_json = sent.book.lstrip().startswith(b"{")
        book, notes = (_json(sent.book), []) if is_json else settings_in(sent.book, "in book")
    except InputError as error:
        raise InputError(error.cause, error.field or "book") from None
    given = {name: value for name, value in book.items() if name not in _WRITTEN}
    given |= from_fields([f for f in sent.fields if f[0] != "names"], offered.BOOK_FORM)
    given |= {name: text.splitlines() for name, text in sent.fields if name == "names" and text}
    for field in dict.fromkeys(upload.field for upload in sent.uploads):
        if field in offered.BOOK_UPLOADS and field not in given:
            names = [Path(_name_of(u)) for u in sent.uploads if u.field == field]
            given[field] = names if len(names) > 1 else names[0]
    return from_book_body(given, has_uploads=True), notes


def _name_of(upload: Upload) -> str:
    return _bare(upload.name or upload.field)


def _bare(path: str | Path) -> str:
    """A browser sends a file's name without its folder."""
    return unicodedata.normalize("NFC", re.split(r"[/\\]", str(path))[-1])


def _unpack(
    options: BookOptions, uploads: tuple[Upload, ...], folder: Path, limits: Limits
) -> list[str]:
    """Write each file that the book names. Returns notes on the uploads that it does not."""
    paths: dict[str, Path] = {}
    unused = dict.fromkeys(uploads)
    for field, path in dict.fromkeys(options.named_files()):
        name, quoted = _bare(path), values.quoted(path)
        if _NO_NAME.search(name) or len(name.encode(errors="replace")) > _LONGEST_NAME:
            raise InputError(f"{quoted} cannot be the name of an upload; rename it", field)
        found = [u for u in uploads if name in (_bare(u.field), _name_of(u))]
        if not found:
            cause = f"{quoted} is not among the uploads, and a request cannot name"
            raise InputError(f"{cause} a file on the server", field)
        if paths.setdefault(name.casefold(), path) != path or len({u.content for u in found}) > 1:
            raise InputError(f"two files are called {values.quoted(name)}; rename one", field)
        content = found[0].content
        if field not in _NOT_PICTURES and not is_pdf(content):
            _check_size(content, name, field, limits)
        (folder / name).write_bytes(content)
        unused = {upload: None for upload in unused if upload not in found}
    return [f"the book does not use the upload {values.quoted(_name_of(u))}" for u in unused]


def _check_size(content: bytes, name: str, field: str, limits: Limits) -> None:
    try:
        check_picture(content, field, limits)
    except InputError as error:
        raise InputError(f"{name}: {error.cause}", field) from None


def _beside(folder: Path, checked: Any) -> Any:
    """The same options, with every file taken from the folder."""
    if isinstance(checked, Options):
        moved = {name: _beside(folder, value) for name, value in checked.given().items()}
        return checked.model_copy(update=moved)
    if isinstance(checked, list):
        return [_beside(folder, item) for item in checked]
    return folder / _bare(checked) if isinstance(checked, Path) else checked
