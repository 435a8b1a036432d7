"""The public functions. An option left as None takes its default; docs/options.md lists them."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar, Unpack, get_type_hints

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
Function = TypeVar("Function", bound=Callable[..., object])


def _with_keywords_of_kinds(function: Function) -> Function:
    """Have help() and `inspect` show them by name, as type checkers do."""
    signature = inspect.signature(function)
    *parameters, _ = signature.parameters.values()
    parameters += [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in get_type_hints(puzzles.Keywords).items()
    ]
    function.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    return function


def _checked(of_kinds: Mapping[str, object]) -> dict[str, object]:
    if unknown := [name for name in of_kinds if name not in puzzles.OPTIONS]:
        raise TypeError(f"got an unexpected keyword argument {unknown[0]!r}")
    return dict(of_kinds)


@_with_keywords_of_kinds
def generate(
    *,
    puzzle: str | None = None,
    level: int | None = None,
    size: str | int | tuple[int, int] | None = None,
    seed: int | None = None,
    id: str | None = None,
    grid: str | None = None,
    shape: str | None = None,
    shape_text: str | None = None,
    shape_file: FileName | bytes | None = None,
    outline: str | None = None,
    sheet: str | int | None = None,
    algorithm: str | None = None,
    entrance: str | None = None,
    exit: str | None = None,
    loops: int | None = None,
    weave: int | None = None,
    theme: FileName | None = None,
    paper: str | None = None,
    landscape: bool | None = None,
    margin: str | None = None,
    style: str | None = None,
    lang: str | None = None,
    encoding: str | None = None,
    large_print: bool | None = None,
    **of_kinds: Unpack[puzzles.Keywords],
) -> Maze:
    """Make a maze, or with `id` make one again.

    `paper`, `landscape` and `margin` describe the page that a level's size should fill.
    A theme's maze keeps its title and icons for `worksheet`, and is one that `style` can show.
    `lang` and `encoding` say how to read a lesson file that is not Unicode, and with
    `large_print` a lesson has no more boxes than such letters allow.
    """
    given = locals() | _checked(of_kinds)
    page = PrintOptions.read(PrintOptions.among(given))
    return make_maze(MazeOptions.read(MazeOptions.among(given)), page)


def worksheet(
    maze: Maze | Solution,
    *,
    title: str | None = None,
    instructions: str | None = None,
    start_icon: str | None = None,
    finish_icon: str | None = None,
    start_picture: FileName | bytes | None = None,
    finish_picture: FileName | bytes | None = None,
    style: str | None = None,
    theme: FileName | None = None,
    key: str | None = None,
    paper: str | None = None,
    landscape: bool | None = None,
    margin: str | None = None,
    wall_width: str | None = None,
    lang: str | None = None,
    name_line: bool | None = None,
    footer: bool | None = None,
    footer_text: str | None = None,
    words: Mapping[str, str] | None = None,
    large_print: bool | None = None,
    single_sided: bool | None = None,
    bare: bool | None = None,
    color: str | None = None,
    wall_color: str | None = None,
    route_color: str | None = None,
    mono: bool | None = None,
    font: FileName | None = None,
    dpi: int | None = None,
    transparent: bool | None = None,
) -> Document:
    """Lay out the puzzle page and the answer key of a maze from `generate` or `solve`."""
    options = PrintOptions.read(PrintOptions.among(locals()))
    if isinstance(maze, Maze):
        return sheet_of_ours(maze, options)
    if isinstance(maze, Solution):
        return sheet_of_solved(maze, options)
    raise InputError("worksheet_needs_maze", "maze")


@_with_keywords_of_kinds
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
    cover_picture: FileName | bytes | None = None,
    cover_color: str | None = None,
    blurb: str | None = None,
    exclude: FileName | Sequence[FileName] | None = None,
    reroll: str | int | Sequence[int] | None = None,
    names: FileName | Sequence[str | Mapping[str, Any]] | None = None,
    name_column: str | int | None = None,
    encoding: str | None = None,
    save_plan: FileName | None = None,
    puzzle: str | None = None,
    level: int | str | None = None,
    size: str | int | tuple[int, int] | None = None,
    seed: int | None = None,
    grid: str | None = None,
    shape: str | None = None,
    shape_text: str | None = None,
    shape_file: FileName | bytes | None = None,
    outline: str | None = None,
    sheet: str | int | None = None,
    algorithm: str | None = None,
    entrance: str | None = None,
    exit: str | None = None,
    loops: int | None = None,
    weave: int | None = None,
    title: str | None = None,
    instructions: str | None = None,
    start_icon: str | None = None,
    finish_icon: str | None = None,
    start_picture: FileName | bytes | None = None,
    finish_picture: FileName | bytes | None = None,
    style: str | None = None,
    theme: FileName | None = None,
    key: str | None = None,
    paper: str | None = None,
    landscape: bool | None = None,
    margin: str | None = None,
    wall_width: str | None = None,
    lang: str | None = None,
    name_line: bool | None = None,
    footer: bool | None = None,
    footer_text: str | None = None,
    words: Mapping[str, str] | None = None,
    large_print: bool | None = None,
    single_sided: bool | None = None,
    bare: bool | None = None,
    color: str | None = None,
    wall_color: str | None = None,
    route_color: str | None = None,
    mono: bool | None = None,
    font: FileName | None = None,
    dpi: int | None = None,
    transparent: bool | None = None,
    progress: Callable[[str, int, int], None] | None = None,
    workers: int | None = None,
    **of_kinds: Unpack[puzzles.Keywords],
) -> Document:
    """Plan a booklet or a class set, from a book file, from options, or from both.

    `progress` is told what is under way, how much of it is done, and how much there is.
    `workers` is how many processes may share a long book. By default none is started.
    """
    given = BookOptions.among(locals() | _checked(of_kinds))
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
