"""A lesson: boxes to read in place of walls. The way follows a rule, or the right answers."""

from os import PathLike
from pathlib import Path
from typing import Annotated, Any, TypedDict

from pydantic import BeforeValidator

from mazeprint.messages import Message
from mazeprint.options.fields import Options, option
from mazeprint.options.kinds import Kind
from mazeprint.puzzles.lesson import typed

_SHAPES = ("shape", "shape_text", "shape_file")
# The options that only walls have a use for, each with the value that asks for nothing.
_ABOUT_WALLS = {"grid": "square", "loops": 0, "weave": 0}
_ABOUT_WALLS |= dict.fromkeys(("outline", "algorithm", *_SHAPES))


class LessonOptions(Options):
    lesson: Annotated[str, BeforeValidator(typed.checked)] | None = option(
        None,
        "LESSON",
        "Boxes to read in place of walls: find:b, alphabet, count:3,6,9, multiples:7, "
        "spell:cat,dog, add:20, subtract:20, times:7 or divide:7.",
        max_length=500,
    )
    lesson_file: Path | bytes | None = option(
        None,
        "FILE",
        "Your own lesson: a table with the columns right and wrong, and maybe question.",
    )


class Keywords(TypedDict, total=False):
    lesson: str | None
    lesson_file: str | PathLike[str] | bytes | None


def _refuses(name: str, value: Any) -> Message | None:
    if name in _ABOUT_WALLS and value != _ABOUT_WALLS[name]:
        return Message("lesson_has_no_walls", option=name)
    if name == "scene" and value:
        return Message("lesson_has_no_scene")
    if name in ("entrance", "exit") and value == "center":
        return Message("lesson_has_no_room")
    if name == "style" and value not in (None, "walls"):
        return Message("lesson_has_no_style", style=value)
    return None


KIND = Kind(
    "lesson",
    number=1,
    options=LessonOptions,
    tables=("lesson_file",),
    rivals=(*_SHAPES, "lesson", "lesson_file"),
    refuses=_refuses,
    fields={"labels": [], "answers": [], "last_answer": None},
    examples=typed.EXAMPLES,
    keeps_upright=True,
)
