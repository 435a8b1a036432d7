"""What a worker does for each route."""

import json
import math
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image

import mazeprint
from mazeprint import puzzles
from mazeprint.books.book import Draft, draft_book, published
from mazeprint.books.measures import MeasuresCache
from mazeprint.books.order import take_order
from mazeprint.errors import InputError
from mazeprint.frozen.ids import from_id
from mazeprint.frozen.silhouettes.emoji import emoji_numbered
from mazeprint.jobs.designs import raster_of
from mazeprint.jobs.document import Progress, no_progress
from mazeprint.jobs.maker import functions_of
from mazeprint.jobs.solutions import solve_source
from mazeprint.layout.book import kdp
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.book import BookOptions, Child
from mazeprint.options.maze import MazeOptions
from mazeprint.options.output import PRINTED
from mazeprint.options.printing import TO_SUIT, PrintOptions
from mazeprint.options.service import Limits
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.artwork import on_paper
from mazeprint.readers.files import SPREADSHEET, file_type, read_bytes
from mazeprint.readers.names import read_children, read_columns
from mazeprint.readers.pictures import load_picture
from mazeprint.readers.workbooks import sheet_names
from mazeprint.render.svg import to_svg
from mazeprint.web.coded import as_object
from mazeprint.web.inputs import (
    BookRequest,
    RawOptions,
    UnpackedBook,
    check_cells,
    check_pictures,
    check_printing,
    check_raster_size,
    most_mazes,
    unpacked,
)

_PREVIEW_SIDE = 1800  # pixels
_COVER = {"cover": Path("cover.pdf")}  # asks for a cover; no file is written
_ROWS_SHOWN, _COLUMNS_SHOWN, _LONGEST_CELL = 4, 50, 100


class Output(NamedTuple):
    """The file that answers a request."""

    content: bytes
    name: str  # without its suffix
    notes: tuple[Message, ...] = ()
    headers: Mapping[str, str] = {}


def warm_up() -> None:
    """Load what the first request would otherwise wait for."""
    mazeprint.worksheet(mazeprint.generate(size=2, paper="a4"), paper="a4").to_bytes()


# Single mazes


def make_maze(given: RawOptions, format: str, limits: Limits) -> Output:
    check_pictures(given, limits)
    page = {name: given.get(name) for name in TO_SUIT}
    maze = mazeprint.generate(**MazeOptions.among(given), **page)
    recipe = from_id(maze.id)
    about = {name: getattr(recipe, name) for name in ("grid", "shape", "loops", "weave", "scene")}
    about |= {"puzzle": maze.puzzle, "level": maze.stats.level, "notes": len(maze.notes)}
    about["emoji"] = emoji_numbered(recipe.emoji) if recipe.emoji else None
    headers = {"X-Maze-Id": maze.id, "X-Maze": json.dumps(about)}
    return _worksheet(maze, given, format)._replace(headers=headers)


def make_solution(given: RawOptions, format: str, limits: Limits) -> Output:
    file, given = _uploaded_maze(given), {"key": "only"} | given
    check_printing(given, format, limits)
    check_pictures(given, limits)
    reading = SolveOptions.read(SolveOptions.among(given))
    solution = solve_source(
        file, reading, most_pixels=limits.max_pixels, most_pages=limits.max_book_mazes
    )
    return _worksheet(solution, given, format)


def make_picture(given: RawOptions, limits: Limits) -> Output:
    """Return an upload as the solver sees it, or no content if it is not a picture."""
    reading = SolveOptions.read(SolveOptions.among(given))
    (page, _), *_ = values.pages(reading.page)
    found = load_picture(_uploaded_maze(given), page, reading.dpi, limits.max_pixels)
    if not found:
        return Output(b"", "")
    width, height = found.picture.size
    is_coarse = max(width, height) < _PREVIEW_SIDE / 4  # its pixels may be the maze's squares
    method = Image.Resampling.NEAREST if is_coarse else Image.Resampling.BILINEAR
    scale = _PREVIEW_SIDE / max(width, height)
    shown = found.picture.resize((math.ceil(width * scale), math.ceil(height * scale)), method)
    on_paper(shown.convert("RGBA")).save(file := BytesIO(), "JPEG", quality=85)
    about = json.dumps({"width": width, "height": height, "pages": found.pages})
    return Output(file.getvalue(), "picture", found.notes, {"X-Picture": about})


def make_sheet_names(given: RawOptions) -> Output:
    file = _uploaded_maze(given)
    return _json("sheets", {"sheets": sheet_names(file) if file_type(file) == SPREADSHEET else []})


def make_questions(given: RawOptions) -> Output:
    (kind,) = puzzles.kinds_taking("lesson_file")
    return _json("questions", {"rows": functions_of(kind).table_rows(_uploaded_maze(given))})


def _uploaded_maze(given: RawOptions) -> bytes:
    if "file" not in given:
        raise InputError("request_needs_maze", "file")
    return read_bytes(given["file"], "file")


def _worksheet(maze: mazeprint.Maze | mazeprint.Solution, given: RawOptions, format: str) -> Output:
    sheet = mazeprint.worksheet(maze, **PrintOptions.among(given))
    name = " ".join(filter(None, (given.get("title"), sheet.path.stem)))
    notes = maze.notes + sheet.notes if format in PRINTED else maze.notes
    return Output(sheet.to_bytes(format), name, notes)


# Books


def make_book(request: BookRequest, format: str, limits: Limits, cache: MeasuresCache) -> Output:
    with unpacked(request, limits) as book:
        if format == "zip":
            check_raster_size(book.options, limits)
        # With the cache, each maze would be carved once for its puzzle and again for its key.
        draft = _draft(book.options, limits, cache if format == "toml" else {}, request.progress)
        document = published(_with_cover_apart(draft), None, [], request.progress)
        content = draft.saved(book.folder) if format == "toml" else document.to_bytes(format)
        return _book_output(content, book, draft, document.notes)


def make_page(request: BookRequest, number: int, limits: Limits, cache: MeasuresCache) -> Output:
    with unpacked(request, limits) as book:
        draft = _draft(book.options, limits, cache)
        if not 1 <= number <= len(draft.plan):
            raise InputError("request_no_such_page", "page", page=number, pages=len(draft.plan))
        return _book_output(to_svg(draft.plan.page(number)), book, draft, (), f"{number:03}")


def make_cover(request: BookRequest, format: str, limits: Limits, cache: MeasuresCache) -> Output:
    with unpacked(request, limits) as book:
        draft = _draft(book.options.model_copy(update=_COVER), limits, cache)
        cover = draft.cover()
        assert cover
        cover.writer(raster_of(book.options), format)(file := BytesIO())
        advice = draft.plan.design.binding.advice(len(draft.plan))
        return _book_output(file.getvalue(), book, draft, (*cover.notes, *advice), "cover")


def make_outline(request: BookRequest, limits: Limits, cache: MeasuresCache) -> Output:
    """Return plan.json, which is all that an editor shows of a book before any page is drawn."""
    with unpacked(request, limits) as book:
        draft = _draft(book.options, limits, cache, request.progress)
        plan, binding = draft.plan, draft.plan.design.binding
        notes = book.without_folder(*book.notes, *_with_cover_apart(draft).warnings())
        is_kdp = binding.kind == "kdp"
        outline = {
            "plan": tomllib.loads(draft.saved(book.folder).decode()),
            "mazes": [
                {"id": puzzle.info.id, "level": puzzle.info.level, "section": puzzle.section}
                for puzzle in plan.puzzles
            ],
            "pages": [
                {"kind": page.kind, "mazes": [puzzle.number for puzzle in page.puzzles]}
                for page in plan.pages
            ],
            "paper": binding.setup.paper,
            "spine": kdp.spine_width(binding.stock, len(plan)) if is_kdp else None,
        }
        return _json("plan", outline, choice_notes=book.without_folder(*draft.remarks), notes=notes)


def _draft(
    options: BookOptions, limits: Limits, cache: MeasuresCache, progress: Progress = no_progress
) -> Draft:
    order = take_order(options, most_mazes(limits), limits.max_book_cells)
    check_cells(order.largest, "size", limits)
    return draft_book(options, order, cache, progress)


def _with_cover_apart(draft: Draft) -> Draft:
    """Ask for a paperback's cover, which has its own route, so that no note calls it unused."""
    if draft.options.binding != "kdp":
        return draft
    return draft._replace(options=draft.options.model_copy(update=_COVER))


def _book_output(
    content: bytes, book: UnpackedBook, draft: Draft, notes: Sequence[Message], ending: str = ""
) -> Output:
    name = book.options.title or f"maze-book-{draft.plan.design.matter.seed}"
    return Output(content, f"{name} {ending}", book.without_folder(*book.notes, *notes))


def _json(name: str, data: Mapping[str, object], **note_lists: Sequence[Message]) -> Output:
    """Return the data as JSON, with each list of notes both as sentences and with codes."""
    coded = {f"coded_{key}": list(map(as_object, notes)) for key, notes in note_lists.items()}
    return Output(json.dumps({**data, **note_lists, **coded}).encode(), name)


# Class lists


def make_names(request: BookRequest, limits: Limits) -> Output:
    with _class_list(request, limits) as book:
        children, notes = read_children(book.options)
    read = [{"name": None, "level": None} | _as_sent(child) for child in children]
    return _json("names", {"children": read}, notes=book.without_folder(*notes))


def _as_sent(child: Child) -> dict[str, object]:
    return {name: one.name if isinstance(one, Path) else one for name, one in child.given().items()}


def make_columns(request: BookRequest, limits: Limits) -> Output:
    with _class_list(request, limits) as book:
        rows, names = read_columns(book.options)
    top = [[cell[:_LONGEST_CELL] for cell in r.fields[:_COLUMNS_SHOWN]] for r in rows[:_ROWS_SHOWN]]
    return _json("columns", {"rows": top, "name_columns": [column + 1 for column in names]})


@contextmanager
def _class_list(request: BookRequest, limits: Limits) -> Iterator[UnpackedBook]:
    """Unpack a request for a class list. A lone upload is the list, whatever its field."""
    if len(request.uploads) == 1 and not request.book:
        upload = request.uploads[0]._replace(field="names", name="list")
        request = request._replace(uploads=(upload,))
    with unpacked(request, limits) as book:
        if book.options.names is None:
            raise InputError("request_needs_names", "names")
        yield book
