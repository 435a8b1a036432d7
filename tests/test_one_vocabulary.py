"""One name serves everywhere: on the command line, in a book file, over HTTP and in Python."""

import inspect
from os import PathLike
from pathlib import Path
from typing import Annotated

import pytest
from typer.main import get_command

import mazeprint
from mazeprint.cli.commands import app
from mazeprint.engine.effort import EFFORTS
from mazeprint.frozen import algorithms, openings, recipe, shapes, tilings
from mazeprint.layout.book import kdp
from mazeprint.options import maze, values
from mazeprint.options.book import STOCKS, BookOptions
from mazeprint.options.maze import MazeOptions
from mazeprint.options.printing import TO_SUIT, PrintOptions
from mazeprint.options.solving import SolveOptions
from mazeprint.web import offered

MAZE, PRINT, BOOK, SOLVE = (
    set(model.model_fields) for model in (MazeOptions, PrintOptions, BookOptions, SolveOptions)
)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("make", MAZE | PRINT),
        (
            "key",
            PRINT
            | {"id", "shape_text", "shape_file", "lesson", "lesson_file", "sheet", "encoding"}
            | {"item", "message", "pairs"},
        ),
        ("book", BOOK - {"section", "from_theme"} | {"file", "workers"}),
        ("solve", SOLVE | PRINT | {"file", "print_route"}),
    ],
)
def test_the_command_line(command, options):
    assert {p.name for p in get_command(app).commands[command].params} == options | {
        "output",
        "format",
    }


@pytest.mark.parametrize(
    ("function", "options"),
    [
        (mazeprint.generate, MAZE | set(TO_SUIT)),
        (mazeprint.worksheet, PRINT),
        (mazeprint.book, BOOK - {"format", "from_theme"} | {"progress", "workers"}),
        (mazeprint.solve, SOLVE | {"progress"}),
    ],
)
def test_python(function, options):
    parameters = inspect.signature(function).parameters.values()
    assert {p.name for p in parameters if p.kind is p.KEYWORD_ONLY} == options


def test_python_refuses_a_mistyped_keyword():
    with pytest.raises(TypeError, match=r"generate\(\) got an unexpected keyword argument 'levl'"):
        mazeprint.generate(levl=1)


def test_http_offers_all_but_what_needs_a_file():
    files = {"font", "start_picture", "finish_picture"}
    assert (MAZE | PRINT) ^ offered.MAZE.keys() == files | {"shape_file", "lesson_file", "encoding"}
    assert BOOK ^ offered.BOOK.keys() == files | {
        "shape_file",
        "save_plan",
        "encoding",
        "cover",
        "lesson_file",
        "cover_picture",
        "exclude",
    }
    assert (SOLVE | PRINT) ^ offered.SOLVE.keys() == files


def test_the_options_offer_the_stocks_that_layout_knows():
    """Neither package may import the other, so each has its own list."""
    assert tuple(kdp.STOCKS) == STOCKS


def test_a_new_option_that_names_a_file_is_not_offered():
    class Later(PrintOptions):
        cover: Path | None = None
        theme: str | Path = "ocean"
        exclude: list[Path] | None = None
        front: list[str | Annotated[Path, "a page"]] | None = None
        picture: PathLike[str] | bytes | None = None
        subtitle: str = ""

    assert offered.offered(Later).keys() ^ offered.offered(PrintOptions).keys() == {
        "subtitle",
        "theme",
    }


@pytest.mark.parametrize(
    ("offered_names", "built"),
    [
        (maze.GRIDS, tilings.TILINGS),
        (maze.SHAPES, shapes.SHAPES),
        (maze.OUTLINES, [recipe.SMOOTH, recipe.STEPPED]),
        (maze.ALGORITHMS, algorithms.ALGORITHMS),
        (maze.SIDES, [*openings.OUTWARD, openings.CENTER]),
        (range(values.TOP_LEVEL), range(len(EFFORTS))),
    ],
)
def test_the_options_offer_just_what_is_built(offered_names, built):
    assert list(offered_names) == list(built)
