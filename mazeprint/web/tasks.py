"""What the workers do for the routes of single mazes."""

import json
import math
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image

import mazeprint
from mazeprint.books.book import Draft, draft_book, published
from mazeprint.books.measures import MeasuresCache
from mazeprint.books.order import take_order
from mazeprint.errors import InputError
from mazeprint.frozen.ids import from_id
from mazeprint.jobs.designs import raster_of
from mazeprint.jobs.document import no_progress
from mazeprint.jobs.solutions import solve_source
from mazeprint.layout.book import kdp
from mazeprint.options import values
from mazeprint.options.book import BookOptions
from mazeprint.options.maze import MazeOptions
from mazeprint.options.output import PRINTED
from mazeprint.options.printing import TO_SUIT, PrintOptions
from mazeprint.options.service import Limits
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.artwork import on_paper
from mazeprint.readers.files import read_bytes
from mazeprint.readers.names import read_children, read_columns
from mazeprint.readers.pictures import picture_in
from mazeprint.render.svg import to_svg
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


class Output(NamedTuple):
    content: bytes
    name: str  # for the file, without its suffix
    notes: tuple[str, ...] = ()
    headers: Mapping[str, str] = {}


def warm_up() -> None:
    mazeprint.worksheet(mazeprint.generate(size=2, paper="a4"), paper="a4").to_bytes()


def make_maze(given: RawOptions, format: str, limits: Limits) -> Output:
    check_pictures(given, limits)
    page = {name: given.get(name) for name in TO_SUIT}
    maze = mazeprint.generate(**MazeOptions.among(given), **page)
    recipe = from_id(maze.id)
    about = {name: getattr(recipe, name) for name in ("grid", "shape", "loops", "weave")}
    about |= {"level": maze.stats.level, "notes": len(maze.notes)}
    headers = {"X-Maze-Id": maze.id, "X-Maze": json.dumps(about)}
    return _printed(maze, given, format)._replace(headers=headers)


def make_solution(given: RawOptions, format: str, limits: Limits) -> Output:
    file, given = _upload(given), {"key": "only"} | given
    check_printing(given, format, limits)
    check_pictures(given, limits)
    reading = SolveOptions.read(SolveOptions.among(given))
    solution = solve_source(
        file, reading, most_pixels=limits.max_pixels, most_pages=limits.max_book_mazes
    )
    return _printed(solution, given, format)


def make_picture(given: RawOptions, limits: Limits) -> Output:
    """Nothing, if the file is a maze that is not a picture."""
    reading = SolveOptions.read(SolveOptions.among(given))
    (page, _), *_ = values.pages(reading.page)
    found = picture_in(_upload(given), page, reading.dpi, limits.max_pixels)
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


def _upload(given: RawOptions) -> bytes:
    if "file" not in given:
        raise InputError("upload the maze in this field", "file")
    return read_bytes(given["file"], "file")


def _printed(maze: mazeprint.Maze | mazeprint.Solution, given: RawOptions, format: str) -> Output:
    sheet = mazeprint.worksheet(maze, **PrintOptions.among(given))
    name = " ".join(filter(None, (given.get("title"), sheet.path.stem)))
    notes = maze.notes + sheet.notes if format in PRINTED else maze.notes
    return Output(sheet.to_bytes(format), name, notes)


_COVER = {"cover": Path("cover.pdf")}  # which is answered with, and never written
_ROWS_SHOWN, _COLUMNS_SHOWN, _LONGEST_CELL = 4, 50, 100


def make_book(sent: BookRequest, format: str, limits: Limits, cache: MeasuresCache) -> Output:
    with unpacked(sent, limits) as book:
        if format == "zip":
            check_raster_size(book.options, limits)
        # From the cache, each maze would be carved once for its puzzle and again for its key.
        draft = _drafted(book.options, limits, cache if format == "toml" else {})
        document = published(_with_cover_apart(draft), None, [], no_progress)
        content = draft.saved(book.folder) if format == "toml" else document.to_bytes(format)
        return _made(content, book, draft, document.notes)


def make_page(sent: BookRequest, number: int, limits: Limits, cache: MeasuresCache) -> Output:
    with unpacked(sent, limits) as book:
        draft = _drafted(book.options, limits, cache)
        if not 1 <= number <= len(draft.plan):
            raise InputError(f"there is no page {number}; the book has {len(draft.plan)}", "page")
        return _made(to_svg(draft.plan.page(number)), book, draft, (), f"{number:03}")


def make_cover(sent: BookRequest, format: str, limits: Limits, cache: MeasuresCache) -> Output:
    with unpacked(sent, limits) as book:
        draft = _drafted(book.options.model_copy(update=_COVER), limits, cache)
        cover = draft.cover()
        assert cover
        cover.writer(raster_of(book.options), format)(file := BytesIO())
        advice = draft.plan.design.binding.advice(len(draft.plan))
        return _made(file.getvalue(), book, draft, (*cover.notes, *advice), "cover")


def make_outline(sent: BookRequest, limits: Limits, cache: MeasuresCache) -> Output:
    """All that an editor shows of a book before any page is drawn."""
    with unpacked(sent, limits) as book:
        draft = _drafted(book.options, limits, cache)
        plan, binding = draft.plan, draft.plan.design.binding
        notes = [*book.notes, *_with_cover_apart(draft).warnings()]
        is_kdp = binding.kind == "kdp"
        outline = {
            "plan": tomllib.loads(draft.saved(book.folder).decode()),
            "mazes": [
                {"id": puzzle.imprint.id, "level": puzzle.imprint.level, "section": puzzle.section}
                for puzzle in plan.puzzles
            ],
            "pages": [
                {"kind": page.kind, "mazes": [puzzle.number for puzzle in page.puzzles]}
                for page in plan.pages
            ],
            "paper": binding.stationery.paper,
            "spine": kdp.spine_width(binding.stock, len(plan)) if is_kdp else None,
            "choice_notes": [book.without_folder(note) for note in draft.remarks],
            "notes": [book.without_folder(note) for note in notes],
        }
        return _as_json("plan", outline)


def make_names(sent: BookRequest, limits: Limits) -> Output:
    with _class_list(sent, limits) as options:
        children, notes = read_children(options)
    read = {"children": [dict(child) for child in children], "notes": notes}
    return _as_json("names", read)


def make_columns(sent: BookRequest, limits: Limits) -> Output:
    with _class_list(sent, limits) as options:
        rows, names = read_columns(options)
    top = [[cell[:_LONGEST_CELL] for cell in r.fields[:_COLUMNS_SHOWN]] for r in rows[:_ROWS_SHOWN]]
    read = {"rows": top, "name_columns": [column + 1 for column in names]}
    return _as_json("columns", read)


@contextmanager
def _class_list(sent: BookRequest, limits: Limits) -> Iterator[BookOptions]:
    """An upload is the list, whatever its field is called."""
    if len(sent.uploads) == 1 and not sent.book:
        sent = sent._replace(uploads=(sent.uploads[0]._replace(field="names", name="list"),))
    with unpacked(sent, limits) as book:
        if book.options.names is None:
            raise InputError("give the list here, or upload it", "names")
        yield book.options


def _drafted(options: BookOptions, limits: Limits, cache: MeasuresCache) -> Draft:
    order = take_order(options, most_mazes(limits), limits.max_book_cells)
    check_cells(order.largest, "size", limits)
    return draft_book(options, order, cache, no_progress)


def _with_cover_apart(draft: Draft) -> Draft:
    """A paperback's cover has its own route, so no warning should call its options unused."""
    if draft.options.binding != "kdp":
        return draft
    return draft._replace(options=draft.options.model_copy(update=_COVER))


def _as_json(name: str, data: object) -> Output:
    return Output(json.dumps(data).encode(), name)


def _made(
    content: bytes, book: UnpackedBook, draft: Draft, notes: tuple[str, ...], ending: str = ""
) -> Output:
    name = book.options.title or f"maze-book-{draft.plan.design.matter.seed}"
    return Output(
        content, f"{name} {ending}", tuple(map(book.without_folder, (*book.notes, *notes)))
    )
