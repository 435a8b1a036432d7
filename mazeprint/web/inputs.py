"""What a request gives, held to the options that its route offers."""

import json
import math
import os
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from mazeprint.books.order import expected_cells
from mazeprint.errors import InputError
from mazeprint.frozen.ids import from_id
from mazeprint.options import values
from mazeprint.options.book import EXTRA_PAGES, MAX_MAZES, BookOptions, too_many_mazes
from mazeprint.options.fields import Options
from mazeprint.options.maze import DEFAULT_LEVEL, MazeOptions
from mazeprint.options.output import key_place
from mazeprint.options.printing import THEMES, PrintOptions
from mazeprint.options.service import Limits
from mazeprint.rasters import LONGEST_SIDE, check_raster
from mazeprint.readers.pdfs import is_pdf
from mazeprint.readers.picture_files import checked_picture
from mazeprint.readers.settings import settings_in
from mazeprint.readers.svg import is_svg
from mazeprint.units import INCH
from mazeprint.web import offered
from mazeprint.web.offered import BOOK, BOOK_UPLOADS, SECTION, WITHHELD, Fields

RawOptions = dict[str, Any]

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


def check_maze(given: RawOptions, format: str, limits: Limits) -> None:
    """Quick enough to do before the request takes a place in the queue."""
    check_printing(given, format, limits)
    maze = MazeOptions.read(MazeOptions.among(given))
    if maze.id is not None:
        check_cells(from_id(maze.id).cells, "id", limits)
    else:
        cells = expected_cells(maze.grid, maze.size, maze.level or DEFAULT_LEVEL)
        check_cells(cells, "size" if maze.size else "level", limits)


def check_printing(given: RawOptions, format: str, limits: Limits) -> None:
    printing = PrintOptions.read(PrintOptions.among(given))
    refuse_files(printing)
    key_place(printing.key, format)
    if format == "png":
        check_raster_size(printing, limits)


def check_raster_size(printing: PrintOptions, limits: Limits) -> None:
    width, height = values.paper(printing.paper)
    side = math.inf if printing.bare else LONGEST_SIDE  # a bare page is checked once it is cut
    check_raster((width / INCH, height / INCH), printing.dpi, limits.max_pixels, side)


def check_pictures(given: RawOptions, limits: Limits) -> None:
    for field in ("shape_file", *offered.PICTURES):
        if field in given:
            check_picture(given[field], field, limits)


def check_picture(content: bytes, field: str, limits: Limits) -> None:
    """An SVG is drawn at a size of our choosing."""
    if not is_svg(content):
        with checked_picture(content, field, limits.max_pixels):
            pass


def check_cells(cells: int, field: str, limits: Limits) -> None:
    if cells > limits.max_cells:
        raise InputError(
            f"the maze would have {cells:,} cells, and this server's limit is {limits.max_cells:,}",
            field,
        )


def most_mazes(limits: Limits) -> int:
    return min(limits.max_book_mazes, MAX_MAZES)


_WRITTEN = ("output", "cover", "save_plan")  # in a book file; here the route says what is made
_NOT_PICTURES = ("names", "lesson_file")
_NO_NAME = re.compile(r"[\0-\x1f\x7f:]|^\.*$")
_LONGEST_NAME = 200  # bytes


class Upload(NamedTuple):
    field: str
    name: str  # of its file, as the client gave it
    content: bytes


class BookRequest(NamedTuple):
    """A JSON body is a book and nothing else. A form's other fields override its book."""

    book: bytes
    is_form: bool = False
    fields: tuple[tuple[str, str], ...] = ()
    uploads: tuple[Upload, ...] = ()


class UnpackedBook(NamedTuple):
    options: BookOptions
    folder: Path  # of its uploads
    notes: list[str]

    def without_folder(self, message: str) -> str:
        """With each upload called as its sender calls it."""
        return message.replace(f"{self.folder}{os.sep}", "")


@contextmanager
def unpacked(sent: BookRequest, limits: Limits) -> Iterator[UnpackedBook]:
    given, notes = _form(sent) if sent.is_form else (from_book_body(_json(sent.book)), [])
    most = most_mazes(limits)
    if isinstance(sections := given.get("section"), list) and len(sections) > most:
        raise too_many_mazes(len(sections), most)
    options = BookOptions.read(given)
    refuse_files(options, offered.BOOK_UPLOADS if sent.is_form else ())
    with TemporaryDirectory() as folder:
        notes += _unpack(options, sent.uploads, Path(folder), limits)
        book = UnpackedBook(_beside(Path(folder), options), Path(folder), notes)
        try:
            yield book
        except InputError as error:
            where = tuple(map(book.without_folder, error.where))
            raise InputError(book.without_folder(error.cause), error.field, where) from None


def _json(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the body is not JSON: {error}") from None


def _form(sent: BookRequest) -> tuple[dict[str, Any], list[str]]:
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
