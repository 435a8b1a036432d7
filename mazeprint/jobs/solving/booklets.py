"""The pages of a PDF: by their IDs where they are ours, and otherwise as pictures."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from mazeprint.errors import InputError, MazeprintError
from mazeprint.jobs.document import Progress
from mazeprint.jobs.solving.imprinted import ids_in, solve_by_ids
from mazeprint.jobs.solving.page_paths import paths_on
from mazeprint.layout.items import Box, Imported
from mazeprint.options import values
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.confined import TooHeavyError
from mazeprint.readers.pdfs import PrintedPdf, check_page, page_size, page_text, printed_pdf
from mazeprint.readers.pictures import pictured_page
from mazeprint.render.pdf.imports import as_picture
from mazeprint.solving.pictured.pictures import solve_picture
from mazeprint.solving.solved import HAS_ROUTE, Solved

_MOST_CAUSES = 3  # in one message


class Booklet(NamedTuple):
    pages: dict[int, Solved]  # by their numbers
    notes: list[str]


def solve_pdf(
    data: bytes, options: SolveOptions, most_pixels: int, most_pages: int, progress: Progress
) -> Booklet:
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
        cause = f"that is {len(numbers):,} pages, and the limit is {most:,}; give a range"
        raise InputError(cause, "page")
    return sorted(numbers)


def _solve_one(solve: partial[Solved], number: int, length: int, options: SolveOptions) -> Booklet:
    """Of a longer PDF it says which page was read, whether or not that could be solved."""
    which = f"read page {number} of {length}"
    is_chosen = "page" in options.model_fields_set
    if not is_chosen:
        which += "; for others give --page, with a number, a range or all"
    try:
        solved = solve(number)
    except MazeprintError as error:
        if length == 1:
            raise
        if is_chosen or options.start or options.finish:  # so this is the page that is meant
            raise error.with_hint(which) from None
        raise type(error)(
            f"read only page {number} of {length}; give --page all, or a page's number or a range. "
            f"On page {number}, {error.args[0]}"
        ) from None
    notes = [*solved.notes, *solved.warnings]
    return Booklet({number: solved}, [which, *notes] if length > 1 else notes)


def _solve_each(
    solve: partial[Solved], numbers: Sequence[int], length: int, progress: Progress
) -> Booklet:
    """A page that has no key is left out, and named."""
    pages: dict[int, Solved] = {}
    left_out: defaultdict[str, list[int]] = defaultdict(list)
    for done, number in enumerate(numbers):
        progress("Solving", done, len(numbers))
        try:
            pages[number] = solve(number)
        except TooHeavyError as error:  # no more pages can be read
            raise error.with_hint(f"at page {number}") from None
        except MazeprintError as error:
            left_out[error.args[0]].append(number)
    progress("Solving", len(numbers), len(numbers))
    for number in [number for number, solved in pages.items() if HAS_ROUTE in solved.notes]:
        left_out[HAS_ROUTE].append(number)
        del pages[number]
    refusals = [f"no key for {_named(some)}: {cause}" for cause, some in left_out.items()]
    if not pages:
        raise InputError("; ".join(refusals[:_MOST_CAUSES]))
    warnings = [
        f"page {number}: {note}" for number, solved in pages.items() for note in solved.warnings
    ]
    summary = f"solved {len(pages)} of the PDF's {length} pages: {_named(pages)}"
    return Booklet(pages, [summary, *refusals, *warnings])


def _named(numbers: Iterable[int]) -> str:
    """As in "pages 2-9, 12"."""
    runs = ", ".join(_runs(numbers))
    return f"page {runs}" if runs.isdigit() else f"pages {runs}"


def _runs(numbers: Iterable[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(numbers), key=lambda counted: counted[1] - counted[0]):
        first, *rest = (number for _, number in run)
        yield f"{first}-{rest[-1]}" if rest else str(first)


def _solve_page(pdf: PrintedPdf, options: SolveOptions, most_pixels: int, number: int) -> Solved:
    pictured = pictured_page(pdf, number, options.dpi, most_pixels)
    ids = [] if options.start or options.finish else ids_in(pdf.read(number, page_text))
    paths = pdf.read(number, paths_on, pictured.picture.size) if ids else []
    try:
        solved = solve_by_ids(ids, paths, pictured) or solve_picture(pictured, options)
    except MazeprintError as error:
        hint = "the page is one of ours, so key can make its key from the ID at its foot"
        raise error.with_hint(hint) if ids else error from None
    original = Imported(pdf.data, number - 1, Box(0, 0, *pdf.read(number, page_size)))
    # The page is drawn again if it is wanted, so that a booklet's pixels are never all held.
    return solved._replace(backdrop=partial(as_picture, original), is_page=True, original=original)
