"""Solves the pages of a PDF.

On a page of ours, each maze is made again from its printed ID and found among the page's paths,
which gives the exact route. Any other page is solved as a picture, unless it has the ID of a puzzle
with a rule.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from mazeprint import puzzles
from mazeprint.boxes import Box
from mazeprint.errors import InputError, MazeprintError
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.frozen.ids import from_id, to_id
from mazeprint.jobs.document import Progress
from mazeprint.jobs.maker import Maker, figure_for
from mazeprint.layout.items import Imported
from mazeprint.layout.maze.figure import End, Figure, Gap
from mazeprint.layout.maze.styles import STYLES
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.maze import MazeSpec
from mazeprint.options.solving import SolveOptions
from mazeprint.readers import pdfs
from mazeprint.readers.confined import TooHeavyError
from mazeprint.readers.pictures import LoadedPicture, load_page
from mazeprint.render.pdf.imports import as_picture
from mazeprint.solving.pictured.solve import solve_picture
from mazeprint.solving.positions import named_ends
from mazeprint.solving.solved import HAS_ROUTE, Solved, joined_routes
from mazeprint.words import LANGUAGES, words_in

_MOST_CAUSES = 3  # in one message
_ID = re.compile(r"\b(?:[0-9A-Z]{4}-){3,15}[0-9A-Z]{4}\b")
_MOST_IDS = 24  # on a page
_TOLERANCE = 0.05  # of a corridor's width, between our lines and the page's
_MOSTLY_DRAWN = 0.5  # a route with less of it clear than this is on the page already
_CLEAR = 170  # of 255; a floor is lighter than this, and a wall or a route is darker


class _PagePath(NamedTuple):
    points: Floats  # in its own space
    to_pixels: Floats  # a matrix


class _Route(NamedTuple):
    line: Floats  # x and y in pixels
    corridor: float
    clear: float  # the share of it where nothing is printed
    underpasses: Floats


class SolvedPdf(NamedTuple):
    pages: dict[int, Solved]  # by their numbers
    notes: list[Message]


def solve_pdf(
    data: bytes, options: SolveOptions, most_pixels: int, most_pages: int, progress: Progress
) -> SolvedPdf:
    with pdfs.printed_pdf(data, partial(_asked_pages, options, most_pages)) as pdf:
        solve = partial(_solve_page, pdf, options, most_pixels)
        if len(pdf.numbers) > 1:
            return _solve_each(solve, pdf.numbers, pdf.length, progress)
        return _solve_one(solve, pdf.numbers[0], pdf.length, options)


def _asked_pages(options: SolveOptions, most: int, length: int) -> list[int]:
    numbers: set[int] = set()
    for first, last in values.pages(options.page):
        pdfs.check_page(last or first, length)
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
        raise InputError("pages_none_solved", causes=refusals[:_MOST_CAUSES])
    warnings = [
        note.at(Message("pages_place", page=number))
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


def _solve_page(
    pdf: pdfs.PrintedPdf, options: SolveOptions, most_pixels: int, number: int
) -> Solved:
    """Solve a page by its IDs if it is one of ours, and otherwise as a picture."""
    loaded = load_page(pdf, number, options.dpi, most_pixels)
    printed = ids_in(text := pdf.read(number, pdfs.page_text))
    ruled = [id for id in printed if from_id(id).kind != puzzles.KINDS[0].number]
    ids = [] if options.start or options.finish else [id for id in printed if id not in ruled]
    drawn = pdf.read(number, pdfs.page_paths, loaded.picture.size) if ids else []
    paths = [
        _PagePath(np.reshape(points, (-1, 2)), np.c_[np.reshape(matrix, (3, 2)), (0, 0, 1)])
        for points, matrix in drawn
        if np.ptp(points)
    ]
    try:
        solved = solve_by_ids(ids, paths, loaded)
        if not solved and ids and _is_a_key(text):
            raise InputError("page_is_a_key")
        if not solved and not ruled:  # in a picture, the rule might be missed
            solved = solve_picture(loaded, options, keeps_page=True)
    except MazeprintError as error:
        hint = Message("pages_use_id")
        raise error.with_hint(hint) if ids else error from None
    if not solved:
        causes = [_about_rule(id, is_alone=len(printed) == 1) for id in ruled[:_MOST_CAUSES]]
        raise InputError(Message("pages_none_solved", causes=causes) if causes[1:] else causes[0])
    solved = solved._replace(warnings=(*solved.warnings, *map(_about_rule, ruled)))
    original = Imported(pdf.data, number - 1, Box(0, 0, *pdf.read(number, pdfs.page_size)))
    # The page is drawn again if it is wanted, so that only one page's pixels are held.
    return solved._replace(backdrop=partial(as_picture, original), is_page=True, original=original)


def _is_a_key(text: str) -> bool:
    """Whether a page of ours says that it is a key, in any language."""
    lines = {re.sub(r"\d+", "{0}", line.strip()) for line in text.splitlines()}
    return any(lines & {own.key, own.keys, own.puzzle_on_page} for own in map(words_in, LANGUAGES))


def _about_rule(id: str, is_alone: bool = False) -> Message:
    """Why this puzzle has no route. Alone on its page it needs no ID, so pages share a note."""
    try:
        name = puzzles.kind_numbered(from_id(id).kind).name
    except InputError as error:
        return error.cause
    if is_alone:
        return Message("solve_has_a_rule", puzzles=[name])
    return Message("solve_id_has_a_rule", id=id, puzzle=name)


def ids_in(text: str) -> list[str]:
    ids: dict[str, None] = {}
    for found in _ID.findall(text):
        with suppress(InputError):  # it only looks like one
            ids[to_id(from_id(found))] = None
    return list(ids)[:_MOST_IDS]


def solve_by_ids(ids: list[str], paths: list[_PagePath], loaded: LoadedPicture) -> Solved | None:
    """Solve a page of ours, or return None if no maze of these IDs is on it as we draw it."""
    if not ids:
        return None
    light = np.asarray(loaded.picture).min(axis=2)
    found = {id: list(_routes(id, paths, light)) for id in ids}
    routes = {id: tried[-1] for id, tried in found.items() if tried and tried[-1].clear == 1}
    if not routes:
        if any(route.clear < _MOSTLY_DRAWN for tried in found.values() for route in tried):
            raise InputError("page_is_a_key")
        return None
    first = next(iter(routes.values()))
    positions = np.rint(first.line[~np.isnan(first.line[:, 0]), ::-1]).astype(int)
    positions = positions[np.append(True, np.diff(positions, axis=0).any(axis=1))]
    start, finish = named_ends(positions)
    notes = [Message("route_from_id", id=id) for id in routes]
    notes.append(Message("route_between_pixels", start=start, finish=finish))
    route_line = joined_routes([route.line for route in routes.values()])
    corridor = min(route.corridor for route in routes.values())
    underpasses = np.vstack([route.underpasses for route in routes.values()])
    bounds = Box(0, 0, *loaded.picture.size)
    figure = partial(Figure, bounds, corridor, route_line, (), underpasses=underpasses)
    missed = [Message("id_not_on_page", id=id) for id in ids if id not in routes]
    return Solved(positions, notes, figure, warnings=(*loaded.notes, *missed))


def _routes(id: str, paths: list[_PagePath], light: Ints) -> Iterator[_Route]:
    """The maze's route at each place on the page where it fits, until one is clear of ink."""
    if not any(len(path.points) > from_id(id).cells / 4 for path in paths):
        return
    for figure in _figures(id):
        for path in paths:
            for matrix in _placings(figure, path):
                yield (route := _route(figure, matrix, light))
                if route.clear == 1:
                    return


def _figures(id: str) -> Iterator[Figure]:
    with suppress(InputError):  # the ID needs more, such as the text of its shape
        maze = Maker(MazeSpec()).from_id(id)
        for style in STYLES:
            with suppress(InputError):  # the style cannot show it
                yield figure_for(maze, style)


def _placings(figure: Figure, drawn: _PagePath) -> Iterator[Floats]:
    """Matrices from the figure to pixels that put its lines on the path, upright or flipped."""
    roads = figure.scene or figure.roads
    lines = roads.lines if roads else figure.walls
    if not lines or not lines.verbs:
        return
    is_on_line = np.array(list(f"{lines.verbs[1:]}M")) != " "  # and no curve's control point
    size, drawn_size = np.ptp(lines.points, axis=0), np.ptp(drawn.points, axis=0)
    scale = drawn_size.max() / size.max()
    tolerance = _TOLERANCE * figure.corridor * scale
    if abs(size * scale - drawn_size).max() > tolerance:
        return
    for factors in ((scale, scale), (scale, -scale)):
        shift = _middle(drawn.points) - _middle(lines.points) * factors
        away, _ = KDTree(drawn.points).query(lines.points[is_on_line] * factors + shift)
        if np.mean(away < tolerance) > 0.95:
            yield np.array([(factors[0], 0, 0), (0, factors[1], 0), (*shift, 1)]) @ drawn.to_pixels


def _middle(points: Floats) -> Floats:
    return np.asarray((points.min(axis=0) + points.max(axis=0)) / 2)


def _route(figure: Figure, matrix: Floats, light: Ints) -> _Route:
    points = figure.route_line
    for end in figure.ends:  # each pass reverses the line, so two restore its order
        points = _begun_at(end, points, figure.corridor)[::-1]
    line, under = (own @ matrix[:2, :2] + matrix[2, :2] for own in (points, figure.underpasses))
    scale = float(np.hypot(*matrix[0, :2]))
    return _Route(line, figure.corridor * scale, _clear_share(line, light), under)


def _begun_at(end: End, points: Floats, corridor: float) -> Floats:
    """The line, changed to start just outside this gap, or clear of this spot's mark."""
    if isinstance(end, Gap):
        return np.vstack([np.add(end.at, np.multiply(end.outward, 0.12 * corridor)), points])
    is_clear = np.hypot(*(points - end.at).T) > 0.6 * end.radius
    return points[is_clear.argmax() :]


def _clear_share(line: Floats, light: Ints) -> float:
    """The share of the line that is over blank paper, apart from its ends and their marks."""
    along = np.linspace(line[1:-2], line[2:-1], 8).reshape(-1, 2)
    cols, rows = along[~np.isnan(along[:, 0])].astype(int).T
    shown = light[rows.clip(0, len(light) - 1), cols.clip(0, light.shape[1] - 1)]
    return float(np.mean(shown > _CLEAR))
