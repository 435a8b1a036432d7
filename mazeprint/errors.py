"""Everything that mazeprint raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self


class MazeprintError(Exception):
    """A job could not be done. The message names the cause and the cure."""

    def with_hint(self, hint: str) -> Self:
        return type(self)(f"{self.args[0]} ({hint})", *self.args[1:])


class InputError(MazeprintError, ValueError):
    """An option or a file is wrong. `field` names the option to change, where there is one.

    `where` names the book file, section or maze that it is about.
    """

    def __init__(self, cause: str, field: str | None = None, where: str | None = None) -> None:
        super().__init__(cause, field, where)
        self.cause = cause
        self.field = field
        self.where = where

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.where, self.field, self.cause)))


class NoRouteError(MazeprintError):
    """A maze has no way from its start to its finish."""


@contextmanager
def located(where: str | None) -> Iterator[None]:
    """Say what any error is about."""
    try:
        yield
    except InputError as error:
        place = ", ".join(filter(None, (where, error.where))) or None
        raise InputError(error.cause, error.field, place) from None
