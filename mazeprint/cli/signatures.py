"""Typer's options, made from the options models so that the two cannot drift apart."""

import inspect
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar, get_args

import typer
from typer.core import TyperCommand, TyperGroup

from mazeprint.cli.panels import Panel
from mazeprint.options.fields import REPEATABLE, Options, flag_of

Function = TypeVar("Function", bound=Callable[..., None])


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
    """Put these in place of a command's **options. All arrive as text, for the models to check."""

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
