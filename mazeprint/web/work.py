"""What the workers do for each route: hold the request to the limits, then call the library."""

import json
import math
from collections.abc import Mapping
from io import BytesIO
from typing import Any, NamedTuple

from PIL import Image

import mazeprint
from mazeprint.errors import InputError
from mazeprint.frozen.ids import from_id
from mazeprint.jobs.book.orders import expected_cells
from mazeprint.jobs.solutions import solve_source
from mazeprint.options import values
from mazeprint.options.maze import DEFAULT_LEVEL, MazeOptions
from mazeprint.options.output import PRINTED, key_place
from mazeprint.options.printing import TO_SUIT, PrintOptions
from mazeprint.options.service import Limits
from mazeprint.options.solving import SolveOptions
from mazeprint.rasters import LONGEST_SIDE, check_raster
from mazeprint.readers.artwork import on_paper
from mazeprint.readers.files import checked_picture, read_bytes
from mazeprint.readers.pictures import picture_in
from mazeprint.readers.svg import is_svg
from mazeprint.units import INCH
from mazeprint.web import offered

Given = dict[str, Any]

_PREVIEW_SIDE = 1800  # pixels


class Made(NamedTuple):
    content: bytes
    name: str  # for the file, without its suffix
    notes: tuple[str, ...]
    headers: Mapping[str, str] = {}


def warm_up() -> None:
    mazeprint.worksheet(mazeprint.generate(size=2, paper="a4"), paper="a4").to_bytes()


def check_maze(given: Given, format: str, limits: Limits) -> None:
    """Quick enough to do before the request takes a place in the queue."""
    _check_printing(given, format, limits)
    maze = MazeOptions.read(MazeOptions.among(given))
    if maze.id is not None:
        check_cells(from_id(maze.id).cells, "id", limits)
    else:
        cells = expected_cells(maze.grid, maze.size, maze.level or DEFAULT_LEVEL)
        check_cells(cells, "size" if maze.size else "level", limits)


def make_maze(given: Given, format: str, limits: Limits) -> Made:
    _check_pictures(given, limits)
    page = {name: given.get(name) for name in TO_SUIT}
    maze = mazeprint.generate(**MazeOptions.among(given), **page)
    recipe = from_id(maze.id)
    about = {name: getattr(recipe, name) for name in ("grid", "shape", "loops", "weave")}
    about |= {"level": maze.stats.level, "notes": len(maze.notes)}
    headers = {"X-Maze-Id": maze.id, "X-Maze": json.dumps(about)}
    return _printed(maze, given, format)._replace(headers=headers)


def make_solution(given: Given, format: str, limits: Limits) -> Made:
    file, given = _upload(given), {"key": "only"} | given
    _check_printing(given, format, limits)
    _check_pictures(given, limits)
    reading = SolveOptions.read(SolveOptions.among(given))
    solution = solve_source(
        file, reading, most_pixels=limits.max_pixels, most_pages=limits.max_book_mazes
    )
    return _printed(solution, given, format)


def make_picture(given: Given, _format: str, limits: Limits) -> Made:
    """Nothing, if the file is a maze that is not a picture."""
    reading = SolveOptions.read(SolveOptions.among(given))
    (page, _), *_ = values.pages(reading.page)
    found = picture_in(_upload(given), page, reading.dpi, limits.max_pixels)
    if not found:
        return Made(b"", "", ())
    width, height = found.picture.size
    is_coarse = max(width, height) < _PREVIEW_SIDE / 4  # its pixels may be the maze's squares
    method = Image.Resampling.NEAREST if is_coarse else Image.Resampling.BILINEAR
    scale = _PREVIEW_SIDE / max(width, height)
    shown = found.picture.resize((math.ceil(width * scale), math.ceil(height * scale)), method)
    on_paper(shown.convert("RGBA")).save(file := BytesIO(), "JPEG", quality=85)
    about = json.dumps({"width": width, "height": height, "pages": found.pages})
    return Made(file.getvalue(), "picture", found.notes, {"X-Picture": about})


def _upload(given: Given) -> bytes:
    if "file" not in given:
        raise InputError("upload the maze in this field", "file")
    return read_bytes(given["file"], "file")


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
        check_raster_size(printing, limits)


def check_raster_size(printing: PrintOptions, limits: Limits) -> None:
    width, height = values.paper(printing.paper)
    side = math.inf if printing.bare else LONGEST_SIDE  # a bare page is checked once it is cut
    check_raster((width / INCH, height / INCH), printing.dpi, limits.max_pixels, side)


def _check_pictures(given: Given, limits: Limits) -> None:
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
