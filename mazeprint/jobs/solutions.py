"""A maze made elsewhere, solved."""

from collections.abc import Iterable
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from mazeprint.errors import InputError
from mazeprint.jobs.document import Document
from mazeprint.jobs.sheets import Subject, make_worksheet
from mazeprint.jobs.theming import dress_for, dressed
from mazeprint.options.printing import PrintOptions
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.files import (
    decode,
    is_pdf,
    is_picture,
    open_pdf_page,
    open_picture,
    read_bytes,
)
from mazeprint.readers.kinds import kind_of_file
from mazeprint.readers.themes import read_theme
from mazeprint.render.data import FORMAT, dumps
from mazeprint.solving.solved import Solved

Source = str | PathLike[str] | bytes | Iterable[Iterable[object]]


class Solution:
    """A shortest route, as `solve` returns it. `notes` says how the maze was read.

    Positions are [row, col] from 0 at the top left, in the input's own squares, cells or pixels.
    """

    def __init__(self, solved: Solved, file: Path | None) -> None:
        self._solved, self._file = solved, file
        self.notes: tuple[str, ...] = tuple(solved.notes)
        self.start: list[int] = solved.positions[0].tolist()
        self.finish: list[int] = solved.positions[-1].tolist()

    @cached_property
    def positions(self) -> list[list[int]]:
        """From the start to the finish."""
        return list(self._solved.positions.tolist())

    def __repr__(self) -> str:
        return f"<Solution from {self.start} to {self.finish}>"

    def _subject(self, grey: bool, style: str | None) -> Subject:
        if style not in (None, self._solved.style):
            cause = f"a solved maze is drawn as it was read, and not in the {style} style"
            raise InputError(f"{cause}; for one of ours, use its ID", "style")
        return Subject(
            self._file or Path("maze"),
            self._solved.figure(grey),
            None,
            self._write_json,
            self._solved.text,
            [self._file] if self._file else [],
        )

    def _write_json(self, file: BinaryIO) -> None:
        route = {"start": self.start, "finish": self.finish, "positions": self.positions}
        file.write(dumps({"format": FORMAT} | route) + b"\n")


def sheet_of_solved(solution: Solution, options: PrintOptions) -> Document:
    dress = None if options.theme is None else dress_for(None, read_theme(options.theme))
    options = dressed(options, dress) if dress else options
    return make_worksheet(solution._subject(options.mono, options.style), options, dress)


def solve_source(source: Source, options: SolveOptions) -> Solution:
    if isinstance(source, str | PathLike):
        return Solution(_solve_file(read_bytes(Path(source), None), options), Path(source))
    if isinstance(source, bytes | bytearray):
        return Solution(_solve_file(read_bytes(bytes(source), None), options), None)
    from mazeprint.solving import grids
    from mazeprint.solving.typed import blocks, rows

    try:
        table = rows.table_of([list(row) for row in source])
    except TypeError:
        raise InputError("a maze is a path, bytes, or a list of rows of plain values") from None
    squares, reading = blocks.read_blocks(table, options.wall)
    return Solution(grids.solve_squares(squares, options, reading), None)


def _solve_file(data: bytes, options: SolveOptions) -> Solved:
    # These are imported late, because SciPy is slow to load and only solving needs it.
    from mazeprint.solving import grids
    from mazeprint.solving.pictured import pictures
    from mazeprint.solving.typed import blocks, own_json, posts, rows

    if is_pdf(data):
        return pictures.solve_picture(open_pdf_page(data, options.page, options.dpi), options)
    if options.page > 1:
        raise InputError("only a PDF has pages", "page")
    if is_picture(data):
        return pictures.solve_picture(open_picture(data, None), options)
    if kind_of_file(data):
        raise InputError("this kind of file is not read; save it as CSV, text, PNG, JPEG or PDF")
    text = decode(data, None).text
    if '"passages"' in text or '"format"' in text:
        return own_json.solve_json(text, options)
    if drawing := posts.read_posts(text):
        return grids.solve_squares(drawing, options, "read as a drawing of posts and walls")
    squares, reading = blocks.read_blocks(rows.parse_table(text), options.wall)
    return grids.solve_squares(squares, options, reading)
