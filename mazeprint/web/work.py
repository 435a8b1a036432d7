"""What the workers do for the routes of single mazes."""

import json
import math
from collections.abc import Mapping
from io import BytesIO
from typing import NamedTuple

from PIL import Image

import mazeprint
from mazeprint.errors import InputError
from mazeprint.frozen.ids import from_id
from mazeprint.jobs.solutions import solve_source
from mazeprint.options import values
from mazeprint.options.maze import MazeOptions
from mazeprint.options.output import PRINTED
from mazeprint.options.printing import TO_SUIT, PrintOptions
from mazeprint.options.service import Limits
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.artwork import on_paper
from mazeprint.readers.files import read_bytes
from mazeprint.readers.pictures import picture_in
from mazeprint.web.checks import check_pictures, check_printing
from mazeprint.web.given import Given

_PREVIEW_SIDE = 1800  # pixels


class Made(NamedTuple):
    content: bytes
    name: str  # for the file, without its suffix
    notes: tuple[str, ...] = ()
    headers: Mapping[str, str] = {}


def warm_up() -> None:
    mazeprint.worksheet(mazeprint.generate(size=2, paper="a4"), paper="a4").to_bytes()


def make_maze(given: Given, format: str, limits: Limits) -> Made:
    check_pictures(given, limits)
    page = {name: given.get(name) for name in TO_SUIT}
    maze = mazeprint.generate(**MazeOptions.among(given), **page)
    recipe = from_id(maze.id)
    about = {name: getattr(recipe, name) for name in ("grid", "shape", "loops", "weave")}
    about |= {"level": maze.stats.level, "notes": len(maze.notes)}
    headers = {"X-Maze-Id": maze.id, "X-Maze": json.dumps(about)}
    return _printed(maze, given, format)._replace(headers=headers)


def make_solution(given: Given, format: str, limits: Limits) -> Made:
    file, given = _upload(given), {"key": "only"} | given
    check_printing(given, format, limits)
    check_pictures(given, limits)
    reading = SolveOptions.read(SolveOptions.among(given))
    solution = solve_source(
        file, reading, most_pixels=limits.max_pixels, most_pages=limits.max_book_mazes
    )
    return _printed(solution, given, format)


def make_picture(given: Given, limits: Limits) -> Made:
    """Nothing, if the file is a maze that is not a picture."""
    reading = SolveOptions.read(SolveOptions.among(given))
    (page, _), *_ = values.pages(reading.page)
    found = picture_in(_upload(given), page, reading.dpi, limits.max_pixels)
    if not found:
        return Made(b"", "")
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
    notes = maze.notes + sheet.notes if format in PRINTED else maze.notes
    return Made(sheet.to_bytes(format), name, notes)
