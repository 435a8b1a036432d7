"""A lesson: boxes to read in place of walls. The way follows a rule, or the right answers."""

from os import PathLike
from pathlib import Path
from typing import Annotated, Any, TypedDict

from pydantic import BeforeValidator

from mazeprint.messages import Message
from mazeprint.options.fields import Options, option
from mazeprint.options.kinds import Column, Kind
from mazeprint.puzzles.lesson import typed
from mazeprint.puzzles.lesson.frozen.lesson import SUM_KINDS

_HEADINGS = ("lesson", "leçon", "lektion", "lección", "lição", "レッスン", "課題", "課程", "课程")
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
_SHAPES = ("shape", "shape_text", "shape_file")
# The options that only walls have a use for, each with the value that asks for nothing.
_ABOUT_WALLS = {"grid": "square", "loops": 0, "weave": 0}
_ABOUT_WALLS |= dict.fromkeys(("outline", "algorithm", *_SHAPES))


class LessonOptions(Options):
    lesson: Annotated[str, BeforeValidator(typed.checked)] | None = option(
        None,
        "LESSON",
        "Boxes to read in place of walls: find:b, alphabet, count:3,6,9, multiples:7, "
        "spell:cat,dog, add:20, subtract:20, times:7, divide:7, integers:20, fractions:12, "
        "decimals, percent, equations or time. Join sums with +.",
        max_length=500,
    )
    lesson_file: Path | bytes | None = option(
        None,
        "FILE",
        "Your own list: words and their meanings, questions and answers, or right and wrong items.",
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


def _from_cell(cell: str) -> dict[str, str]:
    return {"lesson_file" if Path(cell).suffix.lower() in _TABLE_SUFFIXES else "lesson": cell}


KIND = Kind(
    "lesson",
    number=1,
    options=LessonOptions,
    tables=("lesson_file",),
    rivals=(*_SHAPES, "lesson", "lesson_file"),
    refuses=_refuses,
    fields={"labels": [], "answers": [], "last_answer": None},
    column=Column(_HEADINGS, _from_cell),
    examples=typed.EXAMPLES,
    joinable=SUM_KINDS,
    keeps_upright=True,
)
