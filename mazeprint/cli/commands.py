"""The commands. Each turns its flags into a call of the public functions."""

import json
from typing import Annotated, Any

import typer

import mazeprint
from mazeprint.cli import panels
from mazeprint.cli.panels import Command, Program, taking
from mazeprint.cli.terminal import Destination, destination, hand_over, progress_bar, say
from mazeprint.messages import Message
from mazeprint.options.book import BookOptions
from mazeprint.options.maze import MazeOptions, new_seed
from mazeprint.options.output import PRINTED, key_place
from mazeprint.options.printing import TO_SUIT, PrintOptions
from mazeprint.options.service import Limits, Workers
from mazeprint.options.solving import SolveOptions
from mazeprint.options.values import is_range

app = typer.Typer(
    cls=Program,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Output = Annotated[
    str | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Where to write: a .pdf, .svg, .png, .json or .txt file, a book's .zip, "
        "or - for standard output.",
        rich_help_panel=panels.USUAL,
    ),
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="KIND",
        help="pdf, svg, png, json, txt or zip.",
        rich_help_panel=panels.OTHER,
    ),
]


def _examples(*examples: tuple[str, str]) -> str:
    shown = (f"[bold]mazeprint {command}[/]\n    {purpose}" for command, purpose in examples)
    return "\n\n".join(["Examples:", *shown])


def _show_version(asked: bool) -> None:
    if asked:
        print(f"mazeprint {mazeprint.__version__}")
        raise typer.Exit


@app.callback(
    epilog=_examples(
        ("make", "A worksheet and its answer key, as a PDF."),
        ("make --help", "All that a worksheet can be."),
        ("serve", "The same in your web browser."),
    )
)
def _mazeprint(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            metavar=" ",
            callback=_show_version,
            is_eager=True,
            help="Show the version.",
        ),
    ] = False,
) -> None:
    """Mazes for paper: worksheets, answer keys and activity booklets."""


@app.command(
    cls=Command,
    epilog=_examples(
        ("make --level 2 --start-icon 🐭 --finish-icon 🧀", "For a young child."),
        ("make --shape-text Emma --paper letter -o emma.pdf", "A name as a maze."),
        ("make --lesson times:7", "A maze of sums."),
        ("make --grid circle --level 8 --bare -o round.svg", "To place in your own design."),
    ),
)
@taking(panels.MAKE)
def make(*, output: Output = None, format: Format = None, **options: Any) -> None:
    """Make one worksheet and its answer key."""
    where = _checked(output, format, options)
    if options.get("id") is None and options.get("seed") is None:
        options["seed"] = new_seed()
    MazeOptions.read(MazeOptions.among(options))
    with progress_bar("Making the maze"):
        maze = mazeprint.generate(**MazeOptions.among(options), **{n: options[n] for n in TO_SUIT})
    _print(maze, where, options)
    made, seed = {"id": maze.id, "level": maze.stats.level}, options.get("seed")
    say(
        [
            Message("maze_made", **made)
            if seed is None
            else Message("maze_made_from_seed", **made, seed=seed)
        ]
    )


@app.command(
    cls=Command,
    epilog=_examples(("key 2DK2-642T-CDGV-M3H8", "The ID is at the foot of the sheet.")),
)
@taking(panels.KEY)
def key(
    id: Annotated[
        list[str], typer.Argument(metavar="ID", help="Case, spaces and hyphens do not matter.")
    ],
    *,
    output: Output = None,
    format: Format = None,
    **options: Any,
) -> None:
    """Make the answer key of a sheet printed earlier."""
    options["key"] = options["key"] or "only"
    where = _checked(output, format, options)
    try:
        with progress_bar("Making the maze"):
            maze = mazeprint.generate(id=" ".join(id), **MazeOptions.among(options))
    except mazeprint.InputError as error:
        raise (mazeprint.InputError(error.cause) if error.field == "id" else error) from None
    _print(maze, where, options)
    is_dressed = any(options[name] for name in ("theme", "start_icon", "start_picture"))
    if maze.scene and not (is_dressed or maze.notes):
        say([Message("id_holds_no_story")])


@app.command(
    cls=Command,
    epilog=_examples(
        ("book --count 12 --binding fold", "A booklet to fold and staple."),
        ("book --names class.csv --level 4", "A different maze for each child."),
        ("book --theme ocean --count 50 --binding kdp --cover cover.pdf", "A paperback."),
        ("book --count 30 --save-plan one.toml", "A book that you can print again, or edit."),
        ("book one.toml --reroll 7,12 --save-plan two.toml", "The same, with two mazes swapped."),
        ("book --count 30 --exclude two.toml", "A second volume, with no maze repeated."),
        ("book two.toml -o pack.zip", "Each maze and key alone, as SVG and transparent PNG."),
    ),
)
@taking(panels.BOOK)
def book(
    file: Annotated[str | None, typer.Argument(metavar="BOOK.toml", help="A book file.")] = None,
    *,
    output: Output = None,
    format: Format = None,
    **options: Any,
) -> None:
    """Make a booklet or a class set, with the keys at the back."""
    where = destination(output, format, options["key"])
    options["workers"] = Workers.read(Workers.among(options)).workers
    if file is None:  # which could answer for what these options lack
        BookOptions.read(BookOptions.among(options))
    with progress_bar("Choosing mazes") as progress:
        document = mazeprint.book(file, progress=progress, **options)
        written = where.write(document)
    hand_over(written)
    say(document.notes)


@app.command(
    cls=Command,
    epilog=_examples(
        ("solve scan.jpg", "The route, drawn over the picture."),
        ("solve booklet.pdf --page all", "The keys of a whole booklet, in one file."),
        ("solve grid.txt --start 1,1 --finish 4,4 --print-route", "The route as a list."),
    ),
)
@taking(panels.SOLVE)
def solve(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A picture, PDF, workbook or text.")],
    *,
    print_route: Annotated[
        bool,
        typer.Option(
            "--print-route",
            metavar=" ",
            help="Print the route as JSON; write a file only with -o.",
            rich_help_panel=panels.OTHER,
        ),
    ] = False,
    output: Output = None,
    format: Format = None,
    **options: Any,
) -> None:
    """Make an answer key for a maze from elsewhere."""
    options["key"] = options["key"] or "only"
    where = _checked(output, format, options)
    if print_route and where.to_stdout:
        raise mazeprint.InputError("stdout_carries_route", "output")
    reading = SolveOptions.read(SolveOptions.among(options))
    with progress_bar("Solving") as progress:
        solution = mazeprint.solve(file, progress=progress, **SolveOptions.among(options))
    if print_route:
        routes: object = solution.positions
        if is_range(reading.page):
            routes = {number: page.positions for number, page in solution.pages.items()}
        print(json.dumps(routes, separators=(",", ":")))
    if output or not print_route:
        _print(solution, where, options, is_stdout_taken=print_route)
    else:
        say(solution.notes)


@app.command(
    cls=Command, epilog=_examples(("serve --host 0.0.0.0 --workers 4", "For a whole school."))
)
@taking(panels.SERVE)
def serve(
    *,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="The address to listen on.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="NUMBER", min=0, max=65535, help="0 takes any free port.")
    ] = 8000,
    root_path: Annotated[
        str, typer.Option(metavar="PATH", help="The path prefix that a proxy strips.")
    ] = "",
    **options: Any,
) -> None:
    """Serve the web page and the HTTP API."""
    limits = Limits.read(options)
    from mazeprint.web.server import run

    run(
        host, port, root_path, limits, lambda address: say([Message("serving_at", address=address)])
    )


def _checked(output: str | None, format: str | None, options: dict[str, Any]) -> Destination:
    """Refuse what can be refused at once: the first use of `mazeprint.generate` loads NumPy."""
    where = destination(output, format, options["key"])
    key_place(PrintOptions.read(PrintOptions.among(options)).key, where.format or "pdf")
    return where


def _print(
    maze: "mazeprint.Maze | mazeprint.Solution",
    where: Destination,
    options: dict[str, Any],
    is_stdout_taken: bool = False,
) -> None:
    with progress_bar("Drawing"):
        sheet = mazeprint.worksheet(maze, **PrintOptions.among(options))
        written = where.write(sheet)
    hand_over(written, is_stdout_taken)
    format = where.format or "pdf"
    say([*maze.notes, *(sheet.notes if format in PRINTED else ())])
    if options["transparent"] and format != "png":
        say([Message("transparent_without_png", format=format.upper())])
