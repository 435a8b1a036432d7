"""Checks on what a request gives: its options, its uploads, and the server's limits.

No request can name a file on the server. A book can name only its own uploads.
"""

import json
import math
import os
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from mazeprint import puzzles
from mazeprint.books.order import expected_cells
from mazeprint.errors import InputError
from mazeprint.frozen.ids import from_id
from mazeprint.jobs.document import Progress, no_progress
from mazeprint.jobs.posters import as_one_page
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.book import EXTRA_PAGES, MAX_MAZES, BookOptions, too_many_mazes
from mazeprint.options.fields import Options
from mazeprint.options.maze import DEFAULT_LEVEL, MazeOptions
from mazeprint.options.output import key_place
from mazeprint.options.printing import THEMES, PrintOptions
from mazeprint.options.service import Limits
from mazeprint.rasters import LONGEST_SIDE, check_raster
from mazeprint.readers.pdfs import is_pdf
from mazeprint.readers.pictures import checked_picture, is_photo_name
from mazeprint.readers.settings import settings_in
from mazeprint.readers.svg import is_svg
from mazeprint.units import INCH
from mazeprint.web import offered
from mazeprint.web.offered import BOOK, BOOK_UPLOADS, SECTION, WITHHELD, Fields

RawOptions = dict[str, Any]  # by name, with values that are yet to be checked

_MAY_BE_EMPTY = ("title", "instructions")  # elsewhere an empty field is one left blank in a form
_OUTPUTS = ("output", "cover", "save_plan")  # a book file has them, but here the route decides
_NOT_PICTURES = ("names", "exclude", *puzzles.TABLES)
_BAD_FILE_NAME = re.compile(r"[\0-\x1f\x7f:]|^\.*$")
_LONGEST_FILE_NAME = 200  # bytes


def options_in_fields(
    fields: Iterable[tuple[str, str | bytes]], known: Fields, uploads: Collection[str] = ()
) -> RawOptions:
    """Read a query string or a form. Only the fields named in `uploads` may hold files."""
    given: RawOptions = {}
    for name, value in fields:
        if name in ("word", "words") and isinstance(value, str):  # one NAME=TEXT each time
            given.setdefault("words", []).extend([value] if value else [])
            continue
        if name == "scenery" and name in known:  # emoji or a picture each time
            given.setdefault(name, []).extend([value] if value else [])
            continue
        if name in given:
            raise InputError("request_field_twice", name)
        if name in uploads and isinstance(value, str) and value:
            raise InputError("request_needs_upload", name)
        if name not in uploads and isinstance(value, bytes):
            raise InputError("request_needs_text", name)
        if name not in uploads:
            _check_option(name, value, known)
        if value or name in _MAY_BE_EMPTY:
            given[name] = value
    _check_key(given)
    return given


def _check_option(name: str, value: object, known: Fields) -> None:
    if name in WITHHELD and name not in known:
        raise InputError("request_names_file", name)
    if name not in known:
        raise values.unknown_option(name, known)
    if name == "names" and not isinstance(value, list | None):
        raise InputError("request_names_not_list", name)


def _check_key(given: RawOptions) -> None:
    if values.tidy(given.get("key")) == "file":
        raise InputError("request_key_file", "key")


def _refuse_files(options: Options, uploaded: Collection[str] = ()) -> None:
    """Refuse any path among checked options, however deep, unless its option takes uploads."""
    for name, path in options.named_files():
        # A theme file names further files, so only a theme of pictures is taken.
        if name in uploaded and (name != "theme" or all(map(is_photo_name, _files_of(path)))):
            continue
        if built_in := {"theme": THEMES, "front": EXTRA_PAGES, "back": EXTRA_PAGES}.get(name):
            raise InputError("request_not_built_in", name, value=path, choices=list(built_in))
        raise InputError("request_names_file", name)


def _files_of(theme: Path) -> list[Path]:
    return [Path(part) for part in values.listed(str(theme)) if values.tidy(part) not in THEMES]


def _named_files(options: Options) -> Iterator[tuple[str, Path]]:
    for name, path in options.named_files():
        yield from ((name, file) for file in (_files_of(path) if name == "theme" else [path]))


# Books


class Upload(NamedTuple):
    field: str
    name: str  # the file's name, as the client gave it
    content: bytes


class BookRequest(NamedTuple):
    """A book as it was sent: a JSON body, or a form whose other fields override its `book`."""

    book: bytes
    is_form: bool = False
    fields: tuple[tuple[str, str], ...] = ()
    uploads: tuple[Upload, ...] = ()
    progress: Progress = no_progress


class UnpackedBook(NamedTuple):
    """A book's checked options, with its uploads written to a temporary folder."""

    options: BookOptions
    folder: Path
    notes: list[Message]

    def without_folder(self, *messages: Message) -> tuple[Message, ...]:
        """Return the messages with each upload called by its bare name, as its sender calls it."""
        prefix = f"{self.folder}{os.sep}"
        return tuple(one.with_texts(lambda text: text.replace(prefix, "")) for one in messages)


@contextmanager
def unpacked(request: BookRequest, limits: Limits) -> Iterator[UnpackedBook]:
    """Check a book and write its uploads, which last until the block ends."""
    if request.is_form:
        given, notes = _book_in_form(request)
    else:
        given, notes = _checked_book(_json(request.book)), []
    most = most_mazes(limits)
    if isinstance(sections := given.get("section"), list) and len(sections) > most:
        raise too_many_mazes(len(sections), most)
    options = BookOptions.read(given)
    _refuse_files(options, BOOK_UPLOADS if request.is_form else ())
    with TemporaryDirectory() as folder:
        notes += _write_uploads(options, request.uploads, Path(folder), limits)
        book = UnpackedBook(_in_folder(Path(folder), options), Path(folder), notes)
        try:
            yield book
        except InputError as error:
            cause, *where = book.without_folder(error.cause, *error.where)
            raise InputError(cause, error.field, tuple(where)) from None


def _json(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError) as error:
        raise InputError("request_not_json", reason=error) from None


def _book_in_form(request: BookRequest) -> tuple[RawOptions, list[Message]]:
    try:
        is_json = request.book.lstrip().startswith(b"{")
        book, notes = (_json(request.book), []) if is_json else settings_in(request.book, "in book")
    except InputError as error:
        raise InputError(error.cause, error.field or "book") from None
    fields, uploads = request.fields, request.uploads
    given = {name: value for name, value in book.items() if name not in _OUTPUTS}
    given |= options_in_fields([f for f in fields if f[0] != "names"], offered.BOOK_FORM)
    given |= {name: text.splitlines() for name, text in fields if name == "names" and text}
    for field in dict.fromkeys(upload.field for upload in uploads):
        if field in BOOK_UPLOADS and field not in given:
            names = [Path(_name_of(upload)) for upload in uploads if upload.field == field]
            given[field] = names if len(names) > 1 else names[0]
    return _checked_book(given, uploadable=(*BOOK_UPLOADS, "encoding")), notes


def _checked_book(body: object, uploadable: Collection[str] = ()) -> RawOptions:
    """Check the names of a book's options. Those that are `uploadable` may name files."""
    if not isinstance(body, dict):
        raise InputError("request_not_object")
    for name, value in body.items():
        if name not in uploadable:
            _check_option(name, value, BOOK)
    _check_key(body)
    sections = body.get("section")
    for section in sections if isinstance(sections, list) else [sections]:
        for name, value in section.items() if isinstance(section, dict) else ():
            # A name that is no option at all is left to the model, which says where it is.
            if name not in uploadable and (name in SECTION or name in WITHHELD):
                _check_option(name, value, SECTION)
    return body


def _write_uploads(
    options: BookOptions, uploads: tuple[Upload, ...], folder: Path, limits: Limits
) -> list[Message]:
    """Write each file that the book names, and return notes on the uploads that it does not."""
    paths: dict[str, Path] = {}
    unused = dict.fromkeys(uploads)
    for field, path in dict.fromkeys(_named_files(options)):
        name = _bare_name(path)
        if _BAD_FILE_NAME.search(name) or len(name.encode(errors="replace")) > _LONGEST_FILE_NAME:
            raise InputError("upload_bad_name", field, name=path)
        found = [u for u in uploads if name in (_bare_name(u.field), _name_of(u))]
        if not found:
            raise InputError("upload_missing", field, name=path)
        if paths.setdefault(name.casefold(), path) != path or len({u.content for u in found}) > 1:
            raise InputError("upload_name_twice", field, name=name)
        content = found[0].content
        if field not in _NOT_PICTURES and not is_pdf(content):
            try:
                _check_picture(content, field, limits)
            except InputError as error:
                raise InputError(error.cause.at(Message("in_file", path=name)), field) from None
        (folder / name).write_bytes(content)
        unused = {upload: None for upload in unused if upload not in found}
    return [Message("upload_unused", name=_name_of(upload)) for upload in unused]


def _name_of(upload: Upload) -> str:
    return _bare_name(upload.name or upload.field)


def _bare_name(path: str | Path) -> str:
    """Return a file's name without its folder, as a browser sends it."""
    return unicodedata.normalize("NFC", re.split(r"[/\\]", str(path))[-1])


def _in_folder(folder: Path, checked: Any) -> Any:
    """Return the same options, with every file taken from the folder."""
    if isinstance(checked, Options):
        moved = {name: _in_folder(folder, value) for name, value in checked.given().items()}
        return checked.model_copy(update=moved)
    if isinstance(checked, list):
        return [_in_folder(folder, item) for item in checked]
    return folder / _bare_name(checked) if isinstance(checked, Path) else checked


# The server's limits


def check_maze(given: RawOptions, format: str, limits: Limits) -> None:
    """Check a worksheet's options. This is quick enough to do before the request is queued."""
    check_printing(given, format, limits)
    maze = MazeOptions.read(MazeOptions.among(given))
    if maze.id is not None:
        check_cells(from_id(maze.id).cells, "id", limits)
    else:
        cells = expected_cells(maze.grid, maze.size, maze.level or DEFAULT_LEVEL)
        check_cells(cells, "size" if maze.size else "level", limits)


def check_printing(given: RawOptions, format: str, limits: Limits) -> None:
    printing = PrintOptions.read(PrintOptions.among(given))
    _refuse_files(printing)
    key_place(printing.key, format)
    if format == "png":
        check_raster_size(as_one_page(printing), limits)


def check_raster_size(printing: PrintOptions, limits: Limits) -> None:
    width, height = values.paper(printing.paper)
    side = math.inf if printing.bare else LONGEST_SIDE  # a bare page is checked once it is cut
    check_raster((width / INCH, height / INCH), printing.dpi, limits.max_pixels, side)


def check_pictures(given: RawOptions, limits: Limits) -> None:
    for field in ("shape_file", *offered.PICTURES):
        if field in given:
            _check_picture(given[field], field, limits)
    for picture in given.get("scenery", ()):
        if isinstance(picture, bytes):
            _check_picture(picture, "scenery", limits)


def _check_picture(content: bytes, field: str, limits: Limits) -> None:
    if not is_svg(content):  # which is drawn at a size of our choosing
        with checked_picture(content, field, limits.max_pixels):
            pass


def check_cells(cells: int, field: str, limits: Limits) -> None:
    if cells > limits.max_cells:
        raise InputError("server_cell_limit", field, cells=cells, limit=limits.max_cells)


def most_mazes(limits: Limits) -> int:
    return min(limits.max_book_mazes, MAX_MAZES)
