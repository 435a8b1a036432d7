"""Solves a maze from elsewhere, and prints it as our worksheet or as its own page with a route."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from mazeprint.errors import InputError
from mazeprint.jobs.designs import raster_of, sheet_design
from mazeprint.jobs.document import Document, Part, Progress, no_progress, page_writer
from mazeprint.jobs.sheets import SheetMaze, make_worksheet
from mazeprint.jobs.theming import likeliest_entry, with_theme
from mazeprint.layout.items import Page
from mazeprint.layout.page.overlay import Overlay
from mazeprint.layout.page.paper import Paper
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.output import PRINTED, key_files, key_place
from mazeprint.options.printing import PrintOptions
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.files import SPREADSHEET, file_type, read_bytes
from mazeprint.readers.pdfs import is_pdf
from mazeprint.readers.pictures import MAX_PIXELS
from mazeprint.readers.themes import read_theme
from mazeprint.render.data import FORMAT, dumps
from mazeprint.render.pdf import direct
from mazeprint.render.pdf.imports import write_over
from mazeprint.render.pdf.objects import PdfInfo
from mazeprint.render.saving import Write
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
    # These are imported late, because SciPy is slow to load and only solving needs it.
    from mazeprint.jobs.pdf_solutions import solve_pdf
    from mazeprint.solving import sources

    if not isinstance(source, str | PathLike | bytes | bytearray):
        return Solution([sources.solve_rows(source, options)], None)
    given = bytes(source) if isinstance(source, bytes | bytearray) else Path(source)
    data, most_pixels = read_bytes(given, None), min(most_pixels, MAX_PIXELS)
    file = given if isinstance(given, Path) else None
    if options.sheet and file_type(data) != SPREADSHEET:
        raise InputError("solve_sheet_without_workbook", "sheet")
    if not is_pdf(data):
        return Solution([sources.solve_file(data, options, most_pixels)], file)
    pdf = solve_pdf(data, options, most_pixels, most_pages, progress)
    return Solution(list(pdf.pages.values()), file, pdf.notes, values.is_range(options.page))


_NEED_A_WORKSHEET = (
    "title",
    "instructions",
    "name_line",
    "footer_text",
    "theme",
    "margin",
    "poster",
    "bare",
    "single_sided",
)


class _Printed(NamedTuple):
    solved: Solved
    with_route: bool


def option_needing_a_worksheet(options: PrintOptions) -> str | None:
    """The first option given that needs one of our worksheets round the picture, or None."""
    return next((name for name in _NEED_A_WORKSHEET if getattr(options, name)), None)


@dataclass(frozen=True)
class WholePages:
    """The key of whole pages from elsewhere: each page as it was, with its route drawn on."""

    solved: list[Solved]
    options: PrintOptions
    json: Write

    def __len__(self) -> int:
        return len(self._pages(key_place(self.options.key, "pdf")))

    def page(self, number: int) -> Page:
        return self._drawn(self._pages(key_place(self.options.key, "pdf"))[number - 1])

    def parts(self, format: str, progress: Progress) -> Iterator[Part]:
        if format == "json":
            yield Part("", self.json)
            return
        if format not in PRINTED:
            raise InputError("solved_page_format", "format", format=format)
        for ending, place in key_files(self.options.key, format):
            yield from self._files(ending, self._pages(place), format)

    def _pages(self, place: str) -> list[_Printed]:
        """The pages of a file whose key goes in that place."""
        routes = {"only": [True], "page": [False, True]}.get(place, [False])
        return [_Printed(solved, with_route) for solved in self.solved for with_route in routes]

    def _files(self, ending: str, pages: list[_Printed], format: str) -> Iterator[Part]:
        if format == "pdf":
            yield Part(ending, partial(self._write_pdf, pages))
            return
        for printed in pages:
            number = f"-{printed.solved.page:03}" if len(pages) > 1 else ""
            yield Part(
                ending + number, page_writer(self._drawn(printed), format, raster_of(self.options))
            )

    def _write_pdf(self, pages: list[_Printed], file: BinaryIO) -> None:
        """Draw over the original PDF's pages, which stay sharp, unless they have to change."""
        original = self.solved[0].original
        if not original or self.options.mono or self._is_paper_asked:
            direct.write(map(self._drawn, pages), PdfInfo(self.options.lang), file)
            return
        routes = [(solved.page - 1, self._overlay(solved).page(route)) for solved, route in pages]
        write_over(original.pdf, routes, file)

    def _drawn(self, printed: _Printed) -> Page:
        solved, with_route = printed
        assert solved.backdrop
        overlay = self._overlay(solved)
        figure = replace(overlay.figure, picture=solved.backdrop(self.options.mono))
        return overlay._replace(figure=figure).page(with_route)

    @property
    def _is_paper_asked(self) -> bool:
        return bool(self.options.model_fields_set & {"paper", "landscape"})

    def _overlay(self, solved: Solved) -> Overlay:
        design, figure = sheet_design(self.options), solved.figure()
        paper: Paper = design.setup.paper
        if solved.original and not self._is_paper_asked:
            paper = solved.original.bounds[2:]
        elif design.setup.may_turn and figure.bounds.width > figure.bounds.height:
            paper = design.setup.turned().paper
        return Overlay(figure, paper, design.look.on(paper))
