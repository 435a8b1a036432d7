"""Everything that mazeprint raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, Self

from mazeprint.messages import Message, sentences

Places = tuple[Message, ...]


class MazeprintError(Exception):
    """A job could not be done. The message names the cause and the cure.

    It is made from a `Message`, or from a message's code and values. A program that raises one
    of its own may give a plain sentence.
    """

    def __init__(self, cause: str, /, **values: Any) -> None:
        if isinstance(cause, Message):
            self.cause = cause
        elif cause in sentences():
            self.cause = Message(cause, **values)
        else:
            self.cause = Message("callers_error", text=cause)
        super().__init__(self.cause)

    @property
    def code(self) -> str:
        return self.cause.code

    def with_hint(self, hint: Message) -> Self:
        hinted = copy(self)
        hinted.cause = self.cause.with_hint(hint)
        hinted.args = (hinted.cause,)
        return hinted


class InputError(MazeprintError, ValueError):
    """An option or a file is wrong. `field` names the option to change, where there is one.

    `where` names the book file, section or maze that it is about, from the widest.
    """

    def __init__(
        self,
        cause: str,
        field: str | None = None,
        where: tuple[Message, ...] = (),
        /,
        **values: Any,
    ) -> None:
        super().__init__(cause, **values)
        self.field, self.where = field, where

    def __str__(self) -> str:
        return ": ".join(filter(None, (", ".join(self.where), self.field, self.cause)))


class NoRouteError(MazeprintError):
    """A maze has no way from its start to its finish."""


@contextmanager
def located(*places: Message | None) -> Iterator[None]:
    """Say what any `InputError` is about."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, error.field, (*filter(None, places), *error.where)) from None
