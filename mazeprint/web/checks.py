"""Holding a request to the server's limits."""

import math

from mazeprint.books.order import expected_cells
from mazeprint.errors import InputError
from mazeprint.frozen.ids import from_id
from mazeprint.options import values
from mazeprint.options.book import MAX_MAZES
from mazeprint.options.maze import DEFAULT_LEVEL, MazeOptions
from mazeprint.options.output import key_place
from mazeprint.options.printing import PrintOptions
from mazeprint.options.service import Limits
from mazeprint.rasters import LONGEST_SIDE, check_raster
from mazeprint.readers.picture_files import checked_picture
from mazeprint.readers.svg import is_svg
from mazeprint.units import INCH
from mazeprint.web import offered
from mazeprint.web.given import Given, refuse_files


def check_maze(given: Given, format: str, limits: Limits) -> None:
    """Quick enough to do before the request takes a place in the queue."""
    check_printing(given, format, limits)
    maze = MazeOptions.read(MazeOptions.among(given))
    if maze.id is not None:
        check_cells(from_id(maze.id).cells, "id", limits)
    else:
        cells = expected_cells(maze.grid, maze.size, maze.level or DEFAULT_LEVEL)
        check_cells(cells, "size" if maze.size else "level", limits)


def check_printing(given: Given, format: str, limits: Limits) -> None:
    printing = PrintOptions.read(PrintOptions.among(given))
    refuse_files(printing)
    key_place(printing.key, format)
    if format == "png":
        check_raster_size(printing, limits)


def check_raster_size(printing: PrintOptions, limits: Limits) -> None:
    width, height = values.paper(printing.paper)
    side = math.inf if printing.bare else LONGEST_SIDE  # a bare page is checked once it is cut
    check_raster((width / INCH, height / INCH), printing.dpi, limits.max_pixels, side)


def check_pictures(given: Given, limits: Limits) -> None:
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
