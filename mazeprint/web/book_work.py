"""What the workers do for the book routes."""

import json
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from mazeprint.books.book import Draft, draft_book, published
from mazeprint.books.measures import MeasuresCache
from mazeprint.books.order import take_order
from mazeprint.errors import InputError
from mazeprint.jobs.designs import raster_of
from mazeprint.jobs.document import no_progress
from mazeprint.layout.book import kdp
from mazeprint.options.book import BookOptions
from mazeprint.options.service import Limits
from mazeprint.readers.names import read_children, read_columns
from mazeprint.render.svg import to_svg
from mazeprint.web.book_body import Received, Sent, received
from mazeprint.web.checks import check_cells, check_raster_size, most_mazes
from mazeprint.web.work import Made

_COVER = {"cover": Path("cover.pdf")}  # which is answered with, and never written
_ROWS_SHOWN, _COLUMNS_SHOWN, _LONGEST_CELL = 4, 50, 100


def make_book(sent: Sent, format: str, limits: Limits, shelf: MeasuresCache) -> Made:
    with received(sent, limits) as book:
        if format == "zip":
            check_raster_size(book.options, limits)
        # From the shelf, each maze would be carved once for its puzzle and again for its key.
        draft = _drafted(book.options, limits, shelf if format == "toml" else {})
        document = published(_with_cover_apart(draft), None, [], no_progress)
        content = draft.saved(book.folder) if format == "toml" else document.to_bytes(format)
        return _made(content, book, draft, document.notes)


def make_page(sent: Sent, number: int, limits: Limits, shelf: MeasuresCache) -> Made:
    with received(sent, limits) as book:
        draft = _drafted(book.options, limits, shelf)
        if not 1 <= number <= len(draft.plan):
            raise InputError(f"there is no page {number}; the book has {len(draft.plan)}", "page")
        return _made(to_svg(draft.plan.page(number)), book, draft, (), f"{number:03}")


def make_cover(sent: Sent, format: str, limits: Limits, shelf: MeasuresCache) -> Made:
    with received(sent, limits) as book:
        draft = _drafted(book.options.model_copy(update=_COVER), limits, shelf)
        cover = draft.cover()
        assert cover
        cover.writer(raster_of(book.options), format)(file := BytesIO())
        advice = draft.plan.design.binding.advice(len(draft.plan))
        return _made(file.getvalue(), book, draft, (*cover.notes, *advice), "cover")


def make_outline(sent: Sent, limits: Limits, shelf: MeasuresCache) -> Made:
    """All that an editor shows of a book before any page is drawn."""
    with received(sent, limits) as book:
        draft = _drafted(book.options, limits, shelf)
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
            "choice_notes": [book.told(note) for note in draft.remarks],
            "notes": [book.told(note) for note in notes],
        }
        return _as_json("plan", outline)


def make_names(sent: Sent, limits: Limits) -> Made:
    with _class_list(sent, limits) as options:
        children, notes = read_children(options)
    read = {"children": [dict(child) for child in children], "notes": notes}
    return _as_json("names", read)


def make_columns(sent: Sent, limits: Limits) -> Made:
    with _class_list(sent, limits) as options:
        rows, names = read_columns(options)
    top = [[cell[:_LONGEST_CELL] for cell in r.fields[:_COLUMNS_SHOWN]] for r in rows[:_ROWS_SHOWN]]
    read = {"rows": top, "name_columns": [column + 1 for column in names]}
    return _as_json("columns", read)


@contextmanager
def _class_list(sent: Sent, limits: Limits) -> Iterator[BookOptions]:
    """An upload is the list, whatever its field is called."""
    if len(sent.uploads) == 1 and not sent.book:
        sent = sent._replace(uploads=(sent.uploads[0]._replace(field="names", name="list"),))
    with received(sent, limits) as book:
        if book.options.names is None:
            raise InputError("give the list here, or upload it", "names")
        yield book.options


def _drafted(options: BookOptions, limits: Limits, shelf: MeasuresCache) -> Draft:
    order = take_order(options, most_mazes(limits), limits.max_book_cells)
    check_cells(order.largest, "size", limits)
    return draft_book(options, order, shelf, no_progress)


def _with_cover_apart(draft: Draft) -> Draft:
    """A paperback's cover has its own route, so no warning should call its options unused."""
    if draft.options.binding != "kdp":
        return draft
    return draft._replace(options=draft.options.model_copy(update=_COVER))


def _as_json(name: str, data: object) -> Made:
    return Made(json.dumps(data).encode(), name)


def _made(
    content: bytes, book: Received, draft: Draft, notes: tuple[str, ...], ending: str = ""
) -> Made:
    name = book.options.title or f"maze-book-{draft.plan.design.matter.seed}"
    return Made(content, f"{name} {ending}", tuple(map(book.told, (*book.notes, *notes))))
