"""Solves a maze from elsewhere, and makes the worksheet and key of its solution."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from mazeprint.errors import InputError
from mazeprint.jobs.document import Document, Progress, no_progress
from mazeprint.jobs.sheets import SheetMaze, make_worksheet
from mazeprint.jobs.solving.whole_pages import WholePages, option_needing_a_worksheet
from mazeprint.jobs.theming import likeliest_entry, with_theme
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.printing import PrintOptions
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.files import read_bytes
from mazeprint.readers.kinds import SPREADSHEET, kind_of_file
from mazeprint.readers.pdfs import is_pdf
from mazeprint.readers.picture_files import MAX_PIXELS
from mazeprint.readers.themes import read_theme
from mazeprint.render.data import FORMAT, dumps
from mazeprint.solving.solved import Solved

MAX_PAGES = 1000  # solved at once

Source = str | PathLike[str] | bytes | Iterable[Iterable[object]]


class Solution:
    """A shortest route, as `solve` returns it. `notes` says how the maze was read.

    Positions are [row, col] from 0 at the top left, in the input's own squares, cells or pixels.
    For several pages they are those of the first, and `pages` has each page by its number.
    """

    def __init__(
        self,
        solved: Sequence[Solved],
        file: Path | None,
        notes: Iterable[Message] | None = None,
        is_page_range: bool = False,
    ) -> None:
        self._is_page_range = is_page_range  # true even if only one page was solved
        self._solved, self._file, first = list(solved), file, solved[0]
        self.notes: tuple[Message, ...] = tuple(notes or (*first.notes, *first.warnings))
        self.start: list[int] = first.positions[0].tolist()
        self.finish: list[int] = first.positions[-1].tolist()

    @cached_property
    def positions(self) -> list[list[int]]:
        """The route's positions, from the start to the finish."""
        return list(self._solved[0].positions.tolist())

    @cached_property
    def pages(self) -> dict[int, "Solution"]:
        return {solved.page: Solution([solved], self._file) for solved in self._solved}

    def __repr__(self) -> str:
        return f"<Solution from {self.start} to {self.finish}>"

    def _route(self) -> dict[str, Any]:
        return {"start": self.start, "finish": self.finish, "positions": self.positions}

    def _write_json(self, file: BinaryIO) -> None:
        pages = [{"page": number} | page._route() for number, page in self.pages.items()]
        others = {"pages": pages} if self._is_page_range else {}
        file.write(dumps({"format": FORMAT} | self._route() | others) + b"\n")


def sheet_of_solved(solution: Solution, options: PrintOptions) -> Document:
    solved, *others = solution._solved
    if options.style not in (None, solved.style):
        raise InputError("solved_style_fixed", "style", style=options.style)
    source, inputs = solution._file or Path("maze"), [solution._file] if solution._file else []
    option = option_needing_a_worksheet(options)
    if option and others:
        raise InputError("solved_pages_kept", option)
    if solved.is_page and not option:
        plan = WholePages(solution._solved, options, solution._write_json)
        return Document(source.with_name(f"{source.stem}-key.pdf"), plan, [], inputs)

    choice = None if options.theme is None else likeliest_entry(None, read_theme(options.theme))
    options = with_theme(options, choice) if choice else options
    figure = replace(
        solved.figure(), picture=solved.backdrop(options.mono) if solved.backdrop else None
    )
    subject = SheetMaze(source, figure, None, solution._write_json, solved.text, inputs)
    return make_worksheet(subject, options, choice)


def solve_source(
    source: Source,
    options: SolveOptions,
    most_pixels: int = MAX_PIXELS,
    most_pages: int = MAX_PAGES,
    progress: Progress = no_progress,
) -> Solution:
    # This is imported late, because SciPy is slow to load and only solving needs it.
    from mazeprint.jobs.solving import sources

    if not isinstance(source, str | PathLike | bytes | bytearray):
        return Solution([sources.solve_rows(source, options)], None)
    given = bytes(source) if isinstance(source, bytes | bytearray) else Path(source)
    data, most_pixels = read_bytes(given, None), min(most_pixels, MAX_PIXELS)
    file = given if isinstance(given, Path) else None
    if options.sheet and kind_of_file(data) != SPREADSHEET:
        raise InputError("solve_sheet_without_workbook", "sheet")
    if not is_pdf(data):
        return Solution([sources.solve_file(data, options, most_pixels)], file)
    pdf = sources.solve_pdf(data, options, most_pixels, most_pages, progress)
    return Solution(list(pdf.pages.values()), file, pdf.notes, values.is_range(options.page))
