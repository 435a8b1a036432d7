"""Sends a maze from elsewhere to the right reader. A PDF is solved page by page."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from mazeprint.errors import InputError, MazeprintError
from mazeprint.jobs.document import Progress
from mazeprint.jobs.solving.imprinted import ids_in, solve_by_ids
from mazeprint.jobs.solving.page_paths import paths_on
from mazeprint.layout.items import Box, Imported
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.confined import TooHeavyError
from mazeprint.readers.kinds import SPREADSHEET, kind_of_file
from mazeprint.readers.pdfs import PrintedPdf, check_page, page_size, page_text, printed_pdf
from mazeprint.readers.pictures import picture_in, pictured_page
from mazeprint.readers.text import decode
from mazeprint.render.pdf.imports import as_picture
from mazeprint.solving.pictured.solve import solve_picture
from mazeprint.solving.solved import HAS_ROUTE, Solved
from mazeprint.solving.squares.grid import Squares
from mazeprint.solving.squares.solve import solve_squares
from mazeprint.solving.typed import blocks, cell_lists, drawings, own_json, rows, workbooks
from mazeprint.solving.typed.tables import Table, table_of

# Control characters, unless it is marked as UTF-16.
_BINARY = re.compile(rb"(?!\xff\xfe|\xfe\xff).{0,4096}?[\x01-\x08\x0e-\x19]", re.DOTALL)

_MOST_CAUSES = 3  # in one message


class SolvedPdf(NamedTuple):
    pages: dict[int, Solved]  # by their numbers
    notes: list[Message]


def solve_rows(source: Iterable[Iterable[object]], options: SolveOptions) -> Solved:
    try:
        table = table_of([row if isinstance(row, str) else list(row) for row in source])
    except TypeError:
        raise InputError("solve_bad_source") from None
    return _solve_table(table, options)


def solve_file(data: bytes, options: SolveOptions, most_pixels: int) -> Solved:
    """Solve a file of any kind but PDF."""
    if values.pages(options.page) not in ([(1, 1)], [(1, None)]):
        raise InputError("solve_page_without_pdf", "page")
    if kind_of_file(data) == SPREADSHEET:
        grid, notes = workbooks.read_workbook(data, options.sheet)
        if isinstance(grid, Squares):
            solved = solve_squares(grid, options, notes.pop(0))
        else:
            solved = _solve_table(grid, options)
        return solved._replace(notes=[*notes, *solved.notes])
    if pictured := picture_in(data, 1, options.dpi, most_pixels):
        return solve_picture(pictured, options)
    if kind := kind_of_file(data):
        raise InputError("solve_unread_kind", kind=kind)
    if _BINARY.match(data):
        raise InputError("solve_binary_file")
    return _solve_text(decode(data, None).text, options)


def _solve_text(text: str, options: SolveOptions) -> Solved:
    if '"passages"' in text or '"format"' in text:
        return own_json.solve_json(text, options)
    if listed := cell_lists.read_cell_list(text):
        return solve_squares(listed, options, Message("read_as_cell_list"))
    if drawing := drawings.read_drawing(text):
        return solve_squares(drawing, options, Message("read_as_drawing"))
    return _solve_table(rows.parse_table(text), options)


def _solve_table(table: Table, options: SolveOptions) -> Solved:
    squares, reading = blocks.read_blocks(table, options.wall)
    return solve_squares(squares, options, reading)


def solve_pdf(
    data: bytes, options: SolveOptions, most_pixels: int, most_pages: int, progress: Progress
) -> SolvedPdf:
    with printed_pdf(data, partial(_asked_pages, options, most_pages)) as pdf:
        solve = partial(_solve_page, pdf, options, most_pixels)
        if len(pdf.numbers) > 1:
            return _solve_each(solve, pdf.numbers, pdf.length, progress)
        return _solve_one(solve, pdf.numbers[0], pdf.length, options)


def _asked_pages(options: SolveOptions, most: int, length: int) -> list[int]:
    numbers: set[int] = set()
    for first, last in values.pages(options.page):
        check_page(last or first, length)
        numbers.update(range(first, (last or length) + 1))
    if len(numbers) > most:
        raise InputError("pages_too_many", "page", count=len(numbers), limit=most)
    return sorted(numbers)


def _solve_one(
    solve: partial[Solved], number: int, length: int, options: SolveOptions
) -> SolvedPdf:
    """Solve one page. If the PDF has others, the notes or the error say which page was read."""
    is_chosen = "page" in options.model_fields_set
    page_note = Message(
        "pages_read_chosen" if is_chosen else "pages_read_first", page=number, length=length
    )
    try:
        solved = solve(number)
    except MazeprintError as error:
        if length == 1:
            raise
        if is_chosen or options.start or options.finish:  # so this is the page that is meant
            raise error.with_hint(page_note) from None
        first = Message("pages_first_unsolved", page=number, length=length, problem=error.cause)
        raise type(error)(first) from None
    notes = [*solved.notes, *solved.warnings]
    return SolvedPdf({number: solved}, [page_note, *notes] if length > 1 else notes)


def _solve_each(
    solve: partial[Solved], numbers: Sequence[int], length: int, progress: Progress
) -> SolvedPdf:
    """Solve several pages. One that cannot be solved is left out, and named in a note."""
    pages: dict[int, Solved] = {}
    left_out: defaultdict[Message, list[int]] = defaultdict(list)
    for done, number in enumerate(numbers):
        progress("Solving", done, len(numbers))
        try:
            pages[number] = solve(number)
        except TooHeavyError as error:  # no more pages can be read
            raise error.with_hint(Message("pages_stopped_at", page=number)) from None
        except MazeprintError as error:
            left_out[error.cause].append(number)
    progress("Solving", len(numbers), len(numbers))
    for number in [number for number, solved in pages.items() if HAS_ROUTE in solved.notes]:
        left_out[HAS_ROUTE].append(number)
        del pages[number]
    refusals = [
        Message("pages_unsolved", count=len(some), pages=_runs(some), problem=problem)
        for problem, some in left_out.items()
    ]
    if not pages:
        causes, *others = refusals[:_MOST_CAUSES]
        for other in others:
            causes = Message("pages_none_solved", earlier=causes, unsolved=other)
        raise InputError(causes)
    warnings = [
        (note if isinstance(note, Message) else Message(note)).at(  # TRANSITION
            Message("pages_place", page=number)
        )
        for number, solved in pages.items()
        for note in solved.warnings
    ]
    summary = Message("pages_solved", count=len(pages), length=length, pages=_runs(pages))
    return SolvedPdf(pages, [summary, *refusals, *warnings])


def _runs(numbers: Iterable[int]) -> list[str]:
    """The numbers as ranges, such as "2-9" and "12"."""
    runs = []
    for _, run in groupby(enumerate(numbers), key=lambda numbered: numbered[1] - numbered[0]):
        first, *rest = (number for _, number in run)
        runs.append(f"{first}-{rest[-1]}" if rest else str(first))
    return runs


def _solve_page(pdf: PrintedPdf, options: SolveOptions, most_pixels: int, number: int) -> Solved:
    """Solve a page by its IDs if it is one of ours, and otherwise as a picture."""
    pictured = pictured_page(pdf, number, options.dpi, most_pixels)
    ids = [] if options.start or options.finish else ids_in(pdf.read(number, page_text))
    paths = pdf.read(number, paths_on, pictured.picture.size) if ids else []
    try:
        solved = solve_by_ids(ids, paths, pictured) or solve_picture(pictured, options)
    except MazeprintError as error:
        hint = Message("pages_use_id")
        raise error.with_hint(hint) if ids else error from None
    original = Imported(pdf.data, number - 1, Box(0, 0, *pdf.read(number, page_size)))
    # The page is drawn again if it is wanted, so that only one page's pixels are held.
    return solved._replace(backdrop=partial(as_picture, original), is_page=True, original=original)
