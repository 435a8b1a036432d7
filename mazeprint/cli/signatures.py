"""Typer's options, made from the options models so that the two cannot drift apart."""

import inspect
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar, get_args

import typer

from mazeprint.options.fields import REPEATABLE, Options, flag_of

Command = TypeVar("Command", bound=Callable[..., None])
Panel = tuple[str, type[Options], Iterable[str]]  # a heading in --help, and the options under it


def taking(*panels: Panel) -> Callable[[Command], Command]:
    """Replace a command's **options by these. All arrive as text, for the models to check."""

    def decorate(command: Command) -> Command:
        own = inspect.signature(command).parameters.values()
        added = [_parameter(title, model, name) for title, model, names in panels for name in names]
        keywords = [p for p in own if p.kind is p.KEYWORD_ONLY]
        arguments = [p for p in own if p.kind is p.POSITIONAL_OR_KEYWORD]
        parameters = arguments + added + keywords
        command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {p.name: p.annotation for p in parameters}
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
