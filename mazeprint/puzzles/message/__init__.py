"""Message: the letters along the way spell a secret."""

from typing import Annotated, Any, TypedDict

from pydantic import BeforeValidator

from mazeprint.options import values
from mazeprint.options.fields import Options, option
from mazeprint.options.kinds import with_a_twist
from mazeprint.puzzles.message.letters import checked
from mazeprint.words import NAME


def _message(given: Any) -> str:
    checked(NAME.sub("A", text := values.line(given)))
    return text


class MessageOptions(Options):
    message: Annotated[str, BeforeValidator(_message)] | None = option(
        None,
        "TEXT",
        "A secret of up to 60 letters to spell. In a class set, also {name} or {first}.",
        max_length=400,
    )


class Keywords(TypedDict, total=False):
    message: str | None


KIND = with_a_twist("message", 4, MessageOptions, fields={"letters": []}, words_option="message")
