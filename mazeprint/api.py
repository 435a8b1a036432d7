"""The public functions. An option left as None takes its default; docs/reference lists them."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from inspect import Parameter, Signature
from os import PathLike
from pathlib import Path
from typing import Any, ParamSpec, TypedDict, TypeVar, Unpack, get_args

from mazeprint import puzzles
from mazeprint.errors import InputError
from mazeprint.jobs.document import Document, no_progress
from mazeprint.jobs.mazes import Maze, make_maze
from mazeprint.jobs.sheets import sheet_of_ours
from mazeprint.jobs.solutions import Solution, Source, sheet_of_solved, solve_source
from mazeprint.options.book import BookOptions, overridden
from mazeprint.options.maze import MazeOptions
from mazeprint.options.printing import PrintOptions
from mazeprint.options.service import Workers
from mazeprint.options.solving import SolveOptions

FileName = str | PathLike[str]
P = ParamSpec("P")
Result = TypeVar("Result")


class _MazeKeywords(puzzles.Keywords, total=False):
    puzzle: str | None
    scene: str | None
    size: str | int | tuple[int, int] | None
    seed: int | None
    grid: str | None
    shape: str | None
    shape_text: str | None
    shape_file: FileName | bytes | None
    outline: str | None
    sheet: str | int | None
    algorithm: str | None
    entrance: str | None
    exit: str | None
    loops: int | None
    weave: int | None
    encoding: str | None


class _PrintKeywords(TypedDict, total=False):
    title: str | None
    instructions: str | None
    start_icon: str | None
    finish_icon: str | None
    start_picture: FileName | bytes | None
    finish_picture: FileName | bytes | None
    scenery: str | Sequence[FileName | bytes] | None
    style: str | None
    theme: FileName | Sequence[FileName] | None
    key: str | None
    paper: str | None
    poster: str | None
    landscape: bool | None
    margin: str | None
    wall_width: str | None
    lang: str | None
    name_line: bool | None
    footer: bool | None
    footer_text: str | None
    words: Mapping[str, str] | None
    large_print: bool | None
    single_sided: bool | None
    bare: bool | None
    color: str | None
    wall_color: str | None
    route_color: str | None
    mono: bool | None
    font: FileName | None
    dpi: int | None
    transparent: bool | None


class _BookKeywords(_MazeKeywords, _PrintKeywords):
    pass


def _keywords_by_name(function: Callable[P, Result]) -> Callable[P, Result]:
    """Have the function's **keywords checked, and shown by help(), as if each were spelt out."""
    signature = Signature.from_callable(function)
    *parameters, keywords = signature.parameters.values()
    for name, hint in get_args(keywords.annotation)[0].__annotations__.items():
        parameters.append(Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=hint))
    signature = signature.replace(parameters=parameters)

    @wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> Result:
        if unknown := [name for name in kwargs if name not in signature.parameters]:
            name = unknown[0]
            raise TypeError(f"{function.__name__}() got an unexpected keyword argument {name!r}")
        return function(*args, **kwargs)

    checked.__signature__ = signature  # type: ignore[attr-defined]
    return checked


@_keywords_by_name
def generate(
    *,
    level: int | None = None,
    id: str | None = None,
    theme: FileName | Sequence[FileName] | None = None,
    paper: str | None = None,
    poster: str | None = None,
    landscape: bool | None = None,
    margin: str | None = None,
    style: str | None = None,
    lang: str | None = None,
    large_print: bool | None = None,
    **keywords: Unpack[_MazeKeywords],
) -> Maze:
    """Make a maze, or with `id` make one again.

    `paper`, `poster`, `landscape` and `margin` describe the page that a level's size should fill.
    A theme's maze keeps its title and icons for `worksheet`, and is one that `style` can show.
    `lang` and `encoding` say how to read a lesson file that is not Unicode, and with
    `large_print` a lesson has no more boxes than such letters allow.
    """
    given = locals() | {**keywords}
    page = PrintOptions.read(PrintOptions.among(given))
    return make_maze(MazeOptions.read(MazeOptions.among(given)), page)


@_keywords_by_name
def worksheet(maze: Maze | Solution, **keywords: Unpack[_PrintKeywords]) -> Document:
    """Lay out the puzzle page and the answer key of a maze from `generate` or `solve`."""
    options = PrintOptions.read(keywords)
    if isinstance(maze, Maze):
        return sheet_of_ours(maze, options)
    if isinstance(maze, Solution):
        return sheet_of_solved(maze, options)
    raise InputError("worksheet_needs_maze", "maze")


@_keywords_by_name
def book(
    file: FileName | None = None,
    *,
    section: Sequence[Mapping[str, Any]] | None = None,
    count: int | None = None,
    per_page: int | None = None,
    keys_per_page: int | None = None,
    binding: str | None = None,
    stock: str | None = None,
    subtitle: str | None = None,
    author: str | None = None,
    title_page: bool | None = None,
    copyright: str | None = None,
    intro: str | None = None,
    front: FileName | Sequence[FileName] | None = None,
    back: FileName | Sequence[FileName] | None = None,
    section_pages: bool | None = None,
    cover: FileName | None = None,
    cover_style: str | None = None,
    cover_picture: FileName | bytes | None = None,
    cover_color: str | None = None,
    blurb: str | None = None,
    exclude: FileName | Sequence[FileName] | None = None,
    reroll: str | int | Sequence[int] | None = None,
    names: FileName | Sequence[str | Mapping[str, Any]] | None = None,
    name_column: str | int | None = None,
    save_plan: FileName | None = None,
    level: int | str | None = None,
    progress: Callable[[str, int, int], None] | None = None,
    workers: int | None = None,
    **keywords: Unpack[_BookKeywords],
) -> Document:
    """Plan a booklet or a class set, from a book file, from options, or from both.

    `progress` is told what is under way, how much of it is done, and how much there is.
    `workers` is how many processes may share a long book. By default none is started.
    """
    given = BookOptions.among(locals() | {**keywords})
    from mazeprint.books.book import make_book
    from mazeprint.readers.book_file import read_book_file

    stored = None if file is None else read_book_file(Path(file))
    options = BookOptions.read(overridden(stored.options if stored else {}, given))
    workers = Workers.read({"workers": 1 if workers is None else workers}).workers
    refusals = stored.refusals if stored else {}
    for name in ("cover", "save_plan"):
        if name in refusals and given[name] is None:
            raise refusals[name]
    document = make_book(options, stored, progress or no_progress, workers)
    document._path_refusal = refusals.get("output")
    return document


def solve(
    source: Source,
    *,
    start: str | Sequence[int] | None = None,
    finish: str | Sequence[int] | None = None,
    wall: str | int | None = None,
    page: int | str | None = None,
    sheet: str | int | None = None,
    dpi: int | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> Solution:
    """Find the shortest route through a maze made elsewhere: a path, bytes, or a list of rows.

    `progress` is told how many of a PDF's pages are done, as for `book`.
    """
    options = SolveOptions.read(SolveOptions.among(locals()))
    return solve_source(source, options, progress=progress or no_progress)
