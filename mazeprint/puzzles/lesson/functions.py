"""From the options of a lesson to its mazes, and to what their pages say."""

import math
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice, product
from pathlib import Path
from typing import Any

from mazeprint.errors import InputError
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs.captions import UsualCaptions
from mazeprint.jobs.maker import Functions, Maker
from mazeprint.layout.icons import Icons
from mazeprint.layout.maze.figure import Figure
from mazeprint.messages import Message
from mazeprint.options.maze import DEFAULT_LEVEL
from mazeprint.puzzles.lesson import LessonOptions, typed
from mazeprint.puzzles.lesson.file import questions_in, read_lesson_file, with_pictures
from mazeprint.puzzles.lesson.frozen.lesson import BOARD, QUESTION_KINDS, Lesson
from mazeprint.puzzles.lesson.maze import LessonMaze, build_lesson
from mazeprint.puzzles.lesson.question_figure import question_figure
from mazeprint.puzzles.lesson.rule_figure import rule_figure
from mazeprint.puzzles.lesson.search import lesson_at_level, sized
from mazeprint.readers.tables import ReadOptions
from mazeprint.words import LANGUAGES, NAME, ChildName, Words

# For each kind of lesson, the names of its title and its rule among the page's words.
_WORDING = {
    "find": ("find", "find_rule"),
    "list": ("maze", "list_rule"),
    "alphabet": ("alphabet", "alphabet_rule"),
    "count": ("count_by", "count_rule"),
    "multiples": ("multiples", "multiples_rule"),
    "spell": ("spell", "spell_rule"),
    **{kind: (kind, "question_rule") for kind in QUESTION_KINDS},
    **{kind: (kind, f"{kind}_rule") for kind in ("fractions", "equations", "time", "pairs")},
}
_LONGEST_IN_A_TITLE, _LONGEST_IN_A_RULE, _LINE = 24, 90, 85  # characters
_SEARCHES = 30


def make(maker: Maker, seed: int, level: int, _aspect: float) -> LessonMaze:
    spec, recipe, (lesson, _) = maker.spec, maker.recipe(seed), _read(maker)
    if spec.size:  # which stands in place of a level
        return lesson_at_level(recipe, lesson, DEFAULT_LEVEL, is_sized=True)
    recipe = sized(recipe, lesson, level, maker.context.place, not (spec.entrance or spec.exit))
    return lesson_at_level(recipe, lesson, level, is_sized=False)


def rebuild(maker: Maker, recipe: Recipe) -> LessonMaze:
    """No ID holds how its lesson was read, so each way is tried.

    The language sets an alphabet and a workbook's numbers. A maze that was rerolled from one of
    board 0 keeps that board's reading.
    """
    options = maker.options(LessonOptions)
    if options.lesson is None and options.lesson_file is None:
        raise InputError("lesson_needed_again", "lesson")
    lesson, _ = _read(maker, board=recipe.variant)
    readings = product(dict.fromkeys((recipe.variant, 0)), LANGUAGES)
    for board, lang in readings if lesson.fingerprint != recipe.lesson else ():
        with suppress(InputError):
            if (other := _read(maker, lang, board)[0]).fingerprint == recipe.lesson:
                return build_lesson(recipe, other)
    return build_lesson(recipe, lesson)


def alternatives(old: LessonMaze, recipes: Iterator[Recipe]) -> Iterator[LessonMaze]:
    """Of the old one's size, and with a route about as long."""
    for recipe in islice(recipes, _SEARCHES):
        yield lesson_at_level(recipe, old.lesson, old.stats.level, is_sized=False)


@lru_cache(maxsize=1)  # a book asks for the figure, and then for its footprint
def figure(maze: LessonMaze, _style: str | None) -> Figure:
    return question_figure(maze) if maze.lesson.has_questions else rule_figure(maze)


def notes(maker: Maker) -> tuple[Message, ...]:
    return _read(maker)[1]


def inputs(maker: Maker) -> list[Path]:
    with suppress(InputError):  # which is raised where the maze is made
        return [*_read(maker)[0].pictures.values()]
    return []


def for_child(maker: Maker, child: ChildName) -> dict[str, Any]:
    """A comma in the name would part it into two terms."""
    lesson = maker.options(LessonOptions).lesson or ""
    filled = NAME.sub(lambda blank: child.standing_for(blank).replace(",", ""), lesson)
    return {"lesson": filled} if filled != lesson else {}


def _read(
    maker: Maker, lang: str | None = None, board: int = BOARD
) -> tuple[Lesson, tuple[Message, ...]]:
    """The lesson as that board has it, and the notes on reading it."""
    options, context = maker.options(LessonOptions), maker.context
    if options.lesson_file is not None:
        how = ReadOptions(
            lang or context.lang, context.encoding, maker.spec.sheet, context.has_class_list
        )
        lesson, found = read_lesson_file(maker.file("lesson_file"), how, board)
        return with_pictures(lesson, options.lesson_file) if board else lesson, found
    if options.lesson is None:
        raise InputError("lesson_missing", "lesson")
    if NAME.search(options.lesson):
        raise InputError("lesson_name_without_class", "lesson")
    try:
        lesson = typed.read(options.lesson, lang or context.lang)
    except InputError as error:  # only now that a child's name is filled in
        raise InputError(error.cause, "lesson") from None
    return lesson if board else typed.without_punctuation(lesson), ()


def captions(maze: LessonMaze, words: Words, _icons: Icons) -> UsualCaptions:
    return (_over_questions if maze.lesson.has_questions else _over_a_rule)(maze, words)


def _over_questions(maze: LessonMaze, words: Words) -> UsualCaptions:
    kind, questions = maze.lesson.kind, maze.lesson.questions
    is_pairs = questions and not any(one.wrong or "?" in one.text for one in questions)
    title, rule = map(words.about, _WORDING["pairs" if is_pairs else kind])
    if not maze.recipe.variant:  # which does not check itself
        return UsualCaptions(words.maze if questions else title, rule)
    if maze.entrance.side in ("left", "right"):  # a wide page has one line for both
        return UsualCaptions(title, f"{rule} {words.about('check_rule')}")
    return UsualCaptions(title, rule, explanation=words.about("check_rule"))


def _over_a_rule(maze: LessonMaze, words: Words) -> UsualCaptions:
    lesson, moves, (_, rule) = maze.lesson, words.about("moves"), _WORDING[maze.lesson.kind]
    instructions = f"{words.about(rule, lesson.shown)} {moves}"
    if lesson.pictures:
        instructions = f"{words.about('picture_rule')} {moves}"
    elif len(lesson.shown) > _LONGEST_IN_A_RULE and maze.recipe.variant and lesson.kind != "list":
        lines = textwrap.wrap(lesson.shown, _line_length(lesson.shown), break_on_hyphens=False)
        instructions = "\n".join([f"{words.about(f'{lesson.kind}_these')} {moves}", *lines])
    advice = Message("lesson_rule_unstated") if lesson.kind == "list" else None
    return UsualCaptions(
        _title(lesson, words),
        instructions,
        advice,
        objection=partial(_objection, maze.recipe, lesson),
    )


def _line_length(text: str) -> int:
    """Which parts it into lines of about one length."""
    return len(text) // math.ceil(len(text) / _LINE) + 10


def _objection(recipe: Recipe, lesson: Lesson, instructions: str) -> Message | None:
    """A rule of the teacher's own may hold for our wrong boxes too, as "starts with b" does."""
    items = {item.casefold() for item in lesson.items} if lesson.kind == "find" else set()
    named = (
        re.search(rf"(?<!\w){re.escape(item)}(?!\w)", instructions.casefold()) for item in items
    )
    if recipe.variant and len(items) > 1 and not all(named):
        return Message("lesson_needs_wrong_items", items=",".join(lesson.items[:3]))
    return None


def _title(lesson: Lesson, words: Words) -> str:
    name, _ = _WORDING[lesson.kind]
    if lesson.kind == "count":
        step = lesson.numbers[1]
        return words.about(name if step > 0 else "count_back", str(abs(step)))
    if lesson.kind == "find" and len(lesson.shown) > _LONGEST_IN_A_TITLE:
        return words.maze
    return words.about(name, lesson.shown)


FUNCTIONS = Functions(
    make,
    rebuild,
    alternatives,
    figure,
    captions=captions,
    notes=notes,
    inputs=inputs,
    for_child=for_child,
    table_rows=questions_in,
)
