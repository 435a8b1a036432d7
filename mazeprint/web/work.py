"""What the workers do for each route: hold the request to the limits, then call the library."""

import json
import math
from typing import Any, NamedTuple

import mazeprint
from mazeprint.errors import InputError
from mazeprint.frozen.ids import from_id
from mazeprint.jobs.book.orders import expected_cells, take_order
from mazeprint.jobs.document import PRINTED
from mazeprint.jobs.sheets import key_place
from mazeprint.options import values
from mazeprint.options.book import MAX_MAZES, BookOptions, too_many_mazes
from mazeprint.options.maze import DEFAULT_LEVEL, MazeOptions
from mazeprint.options.printing import TO_SUIT, PrintOptions
from mazeprint.options.service import Limits
from mazeprint.options.solving import SolveOptions
from mazeprint.rasters import LONGEST_SIDE, check_raster
from mazeprint.readers.files import checked_pdf_page, checked_picture, is_pdf, is_picture
from mazeprint.readers.svg import is_svg
from mazeprint.units import INCH
from mazeprint.web import offered

Given = dict[str, Any]


class Made(NamedTuple):
    content: bytes
    name: str  # for the file, without its suffix
    notes: tuple[str, ...]
    id: str | None = None


def warm_up() -> None:
    mazeprint.worksheet(mazeprint.generate(size=2, paper="a4"), paper="a4").to_bytes()


def check_maze(given: Given, format: str, limits: Limits) -> None:
    """Quick enough to do before the request takes a place in the queue."""
    _check_printing(given, format, limits)
    maze = MazeOptions.read(MazeOptions.among(given))
    if maze.id is not None:
        _check_cells(from_id(maze.id).cells, "id", limits)
    else:
        cells = expected_cells(maze.grid, maze.size, maze.level or DEFAULT_LEVEL)
        _check_cells(cells, "size" if maze.size else "level", limits)


def make_maze(given: Given, format: str, limits: Limits) -> Made:
    _check_pictures(given, limits)
    page = {name: given.get(name) for name in TO_SUIT}
    maze = mazeprint.generate(**MazeOptions.among(given), **page)
    return _printed(maze, given, format)._replace(id=maze.id)


def make_book(body: bytes, format: str, limits: Limits) -> Made:
    try:
        parsed = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the body is not JSON: {error}") from None
    given = offered.from_book_body(parsed)
    most = min(limits.max_book_mazes, MAX_MAZES)
    if isinstance(sections := given.get("section"), list) and len(sections) > most:
        raise too_many_mazes(len(sections), most)
    offered.refuse_files(options := BookOptions.read(given))
    order = take_order(options, most, limits.max_book_cells)
    _check_cells(order.largest, "size", limits)
    given.pop("format", None)
    book = mazeprint.book(**given)
    return Made(book.to_bytes(format), str(given.get("title") or book.path.stem), book.notes)


def make_solution(given: Given, format: str, limits: Limits) -> Made:
    if "file" not in given:
        raise InputError("upload the maze in this field", "file")
    given = {"key": "only"} | given
    _check_printing(given, format, limits)
    _check_pictures(given, limits)
    reading = SolveOptions.read(SolveOptions.among(given))
    if is_picture(given["file"]):
        _check_picture(given, "file", limits)
    elif is_pdf(given["file"]):
        with checked_pdf_page(given["file"], reading.page, reading.dpi, limits.max_pixels):
            pass
    return _printed(mazeprint.solve(given["file"], **SolveOptions.among(given)), given, format)


def _printed(maze: mazeprint.Maze | mazeprint.Solution, given: Given, format: str) -> Made:
    sheet = mazeprint.worksheet(maze, **PrintOptions.among(given))
    name = " ".join(filter(None, (given.get("title"), sheet.path.stem)))
    return Made(
        sheet.to_bytes(format), name, maze.notes + (sheet.notes if format in PRINTED else ())
    )


def _check_printing(given: Given, format: str, limits: Limits) -> None:
    printing = PrintOptions.read(PrintOptions.among(given))
    offered.refuse_files(printing)
    key_place(printing.key, format)
    if format == "png":
        width, height = values.paper(printing.paper)
        side = math.inf if printing.bare else LONGEST_SIDE  # a bare page is checked once it is cut
        check_raster((width / INCH, height / INCH), printing.dpi, limits.max_pixels, side)


def _check_pictures(given: Given, limits: Limits) -> None:
    """An SVG is drawn at a fixed, small size."""
    for field in ("shape_file", *offered.PICTURES):
        if field in given and not is_svg(given[field]):
            _check_picture(given, field, limits)


def _check_picture(given: Given, field: str, limits: Limits) -> None:
    with checked_picture(given[field], field, limits.max_pixels):
        pass


def _check_cells(cells: int, field: str, limits: Limits) -> None:
    if cells > limits.max_cells:
        raise InputError(
            f"the maze would have {cells:,} cells, and this server's limit is {limits.max_cells:,}",
            field,
        )
