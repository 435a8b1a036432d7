"""Each command's flags, made from the models of options, and their panels in --help."""

import inspect
from collections.abc import Callable, Iterable
from typing import Annotated, Any, NamedTuple, TypeVar, get_args

import typer
from typer.core import TyperCommand, TyperGroup

from mazeprint import puzzles
from mazeprint.options.book import BookOptions
from mazeprint.options.fields import REPEATABLE, Options, flag_of
from mazeprint.options.maze import GIVEN_AGAIN, MazeOptions, MazeSpec
from mazeprint.options.printing import PrintOptions
from mazeprint.options.service import Limits, Workers
from mazeprint.options.solving import SolveOptions

Function = TypeVar("Function", bound=Callable[..., None])


class Panel(NamedTuple):
    """A heading in --help. The usual options come first, and none is listed twice."""

    heading: str
    model: type[Options]
    names: list[str]


USUAL, OTHER = "Usual options", "Other options"

_WORDS = "title instructions start_icon finish_icon start_picture finish_picture scenery theme lang"
_SMALL_PRINT = "name_line footer footer_text words"
_PAGE = "style key paper poster margin wall_width large_print single_sided bare landscape"
_PRINTING = (
    Panel("Words and pictures", PrintOptions, f"{_WORDS} {_SMALL_PRINT}".split()),
    Panel("The page", PrintOptions, _PAGE.split()),
    Panel("Ink", PrintOptions, list(PrintOptions.model_fields)),
)

_WITH_EXAMPLES = [
    name
    for kind in puzzles.KINDS
    for name in kind.options.model_fields
    if kind.examples and name not in kind.tables
]
MAKE = (
    Panel(USUAL, MazeOptions, ["level", "scene", "theme", "shape_text", *_WITH_EXAMPLES, "puzzle"]),
    Panel(USUAL, PrintOptions, ["title", "paper", "lang"]),
    Panel("For a kind of puzzle", MazeOptions, list(puzzles.OPTIONS)),
    Panel("Which maze", MazeOptions, list(MazeOptions.model_fields)),
    *_PRINTING,
)
KEY = (
    Panel(USUAL, PrintOptions, ["paper", "lang"]),
    Panel("If the maze had one", MazeOptions, [*GIVEN_AGAIN, "theme"]),
    *_PRINTING,
)

_BOOK = "per_page keys_per_page subtitle author copyright intro front back section_pages title_page"
_COVER = "cover cover_style stock blurb cover_picture cover_color"
BOOK = (
    Panel(
        USUAL,
        BookOptions,
        ["count", "level", "scene", "theme", "title", "names", "binding", "paper"],
    ),
    Panel("The book", BookOptions, _BOOK.split()),
    Panel("A paperback's cover", BookOptions, _COVER.split()),
    Panel("Editing", BookOptions, ["save_plan", "reroll", "exclude"]),
    Panel("Class sets", BookOptions, ["name_column", "sheet", "encoding"]),
    Panel("Which mazes", BookOptions, list(MazeSpec.model_fields)),
    *_PRINTING,
    Panel(OTHER, Workers, ["workers"]),
)
SOLVE = (Panel(USUAL, SolveOptions, ["start", "finish", "page", "sheet", "wall"]), *_PRINTING)
SERVE = (Panel("Limits", Limits, list(Limits.model_fields)),)


class _HelpUnlisted:
    """Typer would give --help a panel of its own, above the usual options."""

    def get_help_option(self, context: Any) -> Any:
        option = super().get_help_option(context)  # type: ignore[misc]
        option.hidden = True
        return option


class Command(_HelpUnlisted, TyperCommand):
    pass


class Program(_HelpUnlisted, TyperGroup):
    pass


def taking(panels: Iterable[Panel]) -> Callable[[Function], Function]:
    """Give a command these flags for its **options. They arrive as text, to be checked later."""

    def decorate(command: Function) -> Function:
        own = inspect.signature(command).parameters.values()
        parameters = {p.name: p for p in own if p.kind is p.POSITIONAL_OR_KEYWORD}
        for heading, model, names in panels:
            for name in names:
                if name not in parameters:
                    parameters[name] = _parameter(heading, model, name)
        parameters |= {p.name: p for p in own if p.kind is p.KEYWORD_ONLY}
        command.__signature__ = inspect.Signature([*parameters.values()])  # type: ignore[attr-defined]
        command.__annotations__ = {name: p.annotation for name, p in parameters.items()}
        return command

    return decorate


def _parameter(panel: str, model: type[Options], name: str) -> inspect.Parameter:
    field, flag = model.model_fields[name], flag_of(name)
    is_switch = bool in (field.annotation, *get_args(field.annotation))
    spelling = f"--{flag}/--no-{flag}" if is_switch and field.default is not False else f"--{flag}"
    option = typer.Option(
        spelling,
        metavar=field.title or " ",
        help=field.description,
        rich_help_panel=panel,
        show_default=False,
    )
    kind: Any = bool | None if is_switch else str | None
    if name in REPEATABLE:
        kind = list[str] | None
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind, option]
    )
