"""From the options of a lesson to its mazes, and to what their pages say."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from mazeprint.errors import InputError
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs.captions import UsualCaptions
from mazeprint.jobs.maker import Functions, Maker
from mazeprint.layout.icons import Icons
from mazeprint.messages import Message
from mazeprint.options.maze import DEFAULT_LEVEL
from mazeprint.puzzles.lesson import LessonOptions, figures, typed
from mazeprint.puzzles.lesson.file import read_lesson_file
from mazeprint.puzzles.lesson.frozen.lesson import Lesson
from mazeprint.puzzles.lesson.maze import LessonMaze, build_lesson
from mazeprint.puzzles.lesson.search import Sizing, lesson_at_level, sizing_of
from mazeprint.readers.tables import ReadOptions
from mazeprint.words import LANGUAGES, NAME, Words

# For each kind of lesson, the names of its title and its rule among the page's words.
_WORDING = {
    "find": ("find", "find_rule"),
    "list": ("maze", "list_rule"),
    "alphabet": ("alphabet", "alphabet_rule"),
    "count": ("count_by", "count_rule"),
    "multiples": ("multiples", "multiples_rule"),
    "spell": ("spell", "spell_rule"),
    "quiz": ("maze", "question_rule"),
    **{kind: (kind, "question_rule") for kind in ("add", "subtract", "times", "divide")},
}
_LONGEST_IN_A_TITLE = 24
_SEARCHES = 30


def make(maker: Maker, seed: int, level: int, _aspect: float) -> LessonMaze:
    sizing = Sizing.LARGE_PRINT if maker.context.place.large_print else Sizing.BY_LEVEL
    if maker.spec.size:  # which stands in place of a level
        sizing, level = Sizing.AS_GIVEN, DEFAULT_LEVEL
    recipe = replace(maker.recipe(seed), algorithm="backtracker", puzzle=0)  # see `Recipe.kind`
    return lesson_at_level(recipe, _read(maker, "lesson_missing")[0], level, sizing)


def rebuild(maker: Maker, recipe: Recipe) -> LessonMaze:
    """The language sets how a workbook's numbers read, and no ID holds it, so each is tried."""
    lesson, _ = _read(maker, "lesson_needed_again")
    for lang in LANGUAGES if lesson.fingerprint != recipe.lesson and lesson.lines else ():
        with suppress(InputError):
            if (other := _read_file(maker, lang)[0]).fingerprint == recipe.lesson:
                return build_lesson(recipe, other)
    return build_lesson(recipe, lesson)


def alternatives(old: LessonMaze, recipes: Iterator[Recipe]) -> Iterator[LessonMaze]:
    for recipe in islice(recipes, _SEARCHES):
        yield lesson_at_level(recipe, old.lesson, old.stats.level, sizing_of(old))


def notes(maker: Maker) -> tuple[Message, ...]:
    return _read(maker, "lesson_missing")[1]


def for_child(maker: Maker, name: str) -> dict[str, Any]:
    """A comma in the name would part it into two terms."""
    parts = NAME.split(maker.options(LessonOptions).lesson or "")
    return {"lesson": name.replace(",", "").join(parts)} if len(parts) > 1 else {}


def _read(maker: Maker, if_missing: str) -> tuple[Lesson, tuple[Message, ...]]:
    """The lesson and the notes on reading it. `if_missing` is the code for when there is none."""
    options = maker.options(LessonOptions)
    if options.lesson_file is not None:
        return _read_file(maker, maker.context.lang)
    if options.lesson is None:
        raise InputError(if_missing, "lesson")
    if NAME.search(options.lesson):
        raise InputError("lesson_name_without_class", "lesson")
    try:
        return typed.read(options.lesson), ()
    except InputError as error:  # only now that a child's name is filled in
        raise InputError(error.cause, "lesson") from None


def _read_file(maker: Maker, lang: str) -> tuple[Lesson, tuple[Message, ...]]:
    context = maker.context
    how = ReadOptions(lang, context.encoding, maker.spec.sheet, context.has_class_list)
    return read_lesson_file(maker.file("lesson_file"), how)


def captions(maze: LessonMaze, words: Words, _icons: Icons) -> UsualCaptions:
    lesson = maze.lesson
    rule = words.about(_WORDING[lesson.kind][1], lesson.shown)
    instructions = rule if lesson.has_questions else f"{rule} {words.about('moves')}"
    advice = Message("lesson_rule_unstated") if lesson.kind == "list" else None
    return UsualCaptions(_title(lesson, words), instructions, advice)


def _title(lesson: Lesson, words: Words) -> str:
    name, _ = _WORDING[lesson.kind]
    if lesson.kind == "count":
        step = lesson.numbers[1]
        return words.about(name if step > 0 else "count_back", str(abs(step)))
    if lesson.kind == "find" and len(lesson.shown) > _LONGEST_IN_A_TITLE:
        return words.maze
    return words.about(name, lesson.shown)


FUNCTIONS = Functions(
    make, rebuild, alternatives, figures.figure, captions=captions, notes=notes, for_child=for_child
)
