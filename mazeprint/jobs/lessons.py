"""From the options of a lesson to its mazes, and to what their pages say."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from mazeprint.engine.maze import CarvedMaze
from mazeprint.errors import InputError
from mazeprint.frozen.ids import from_id
from mazeprint.jobs.maker import Maker
from mazeprint.layout.page.composer import Captions
from mazeprint.options.maze import DEFAULT_LEVEL, MazeSpec
from mazeprint.puzzles.lesson import typed
from mazeprint.puzzles.lesson.file import read_lesson_file
from mazeprint.puzzles.lesson.frozen.lesson import Lesson
from mazeprint.puzzles.lesson.maze import LessonMaze, build_lesson
from mazeprint.puzzles.lesson.search import Sizing, lesson_at_level
from mazeprint.readers.files import read_bytes
from mazeprint.readers.listings import ReadOptions
from mazeprint.words import LANGUAGES, NAME, Words

# The names of each kind's title and rule among the page's words.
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


class Classroom(NamedTuple):
    """What a lesson takes from the options of its page."""

    lang: str = "en"
    encoding: str | None = None
    large_print: bool = False
    has_class_list: bool = False


def maker_for(kind: MazeSpec, classroom: Classroom) -> Maker:
    if not kind.has_lesson:
        return Maker(kind)
    return LessonMaker(kind.model_copy(update={"algorithm": "backtracker"}), classroom)


@dataclass(frozen=True)
class LessonMaker(Maker):
    classroom: Classroom

    @cached_property
    def _read(self) -> tuple[Lesson, tuple[str, ...]]:
        if self.kind.lesson_file is not None:
            return self._read_file(self.kind.lesson_file, self.classroom.lang)
        if NAME.search(text := self.kind.lesson or ""):
            raise InputError(
                "{name} is for a class set; give --names, or the name itself", "lesson"
            )
        try:
            return typed.read(text), ()
        except ValueError as error:  # with a child's name filled in
            raise InputError(str(error), "lesson") from None

    def _read_file(self, file: Path | bytes, lang: str) -> tuple[Lesson, tuple[str, ...]]:
        room = self.classroom
        how = ReadOptions(lang, room.encoding, self.kind.sheet, room.has_class_list)
        return read_lesson_file(read_bytes(file, "lesson_file"), how)

    @cached_property
    def _in_each_language(self) -> dict[int, Lesson]:
        """By fingerprint. The language sets how a workbook's numbers read, and no ID holds it."""
        readings = []
        for lang in LANGUAGES:
            with suppress(InputError):
                if self.kind.lesson_file is not None:
                    readings.append(self._read_file(self.kind.lesson_file, lang)[0])
        return {lesson.fingerprint: lesson for lesson in readings}

    def for_child(self, name: str | None) -> "LessonMaker":
        if name is None or not NAME.search(text := self.kind.lesson or ""):
            return self
        own = name.replace(",", "").join(NAME.split(text))
        return LessonMaker(self.kind.model_copy(update={"lesson": own}), self.classroom)

    def from_seed(self, seed: int, level: int, aspect: float) -> LessonMaze:
        sizing = Sizing.LARGE_PRINT if self.classroom.large_print else Sizing.BY_LEVEL
        if self.kind.size:  # which stands in place of a level
            sizing, level = Sizing.AS_GIVEN, DEFAULT_LEVEL
        return lesson_at_level(self.recipe(seed), self._read[0], level, sizing)

    def from_id(self, id: str, spare_shape: bool = False) -> CarvedMaze:
        recipe = from_id(id)
        if recipe.lesson is not None:
            if (lesson := self._read[0]).fingerprint != recipe.lesson:
                lesson = self._in_each_language.get(recipe.lesson, lesson)
            return build_lesson(recipe, lesson)
        if not spare_shape:
            raise InputError("this maze was made without a lesson; leave it out", "lesson")
        return super().from_id(id, spare_shape)

    def notes_on(self, maze: CarvedMaze) -> Iterator[str]:
        yield from self._read[1]


def lesson_of(maze: CarvedMaze) -> Lesson | None:
    return maze.lesson if isinstance(maze, LessonMaze) else None


def captioned(
    captions: Captions, lesson: Lesson | None, words: Words, titled: bool = True
) -> Captions:
    """A lesson has a title and states its rule, unless the user has words for them."""
    if lesson is None:
        return captions
    if captions.title is None and titled:
        captions = captions._replace(title=_title(lesson, words))
    if captions.instructions is None:
        captions = captions._replace(instructions=_instructions(lesson, words))
    return captions


def _title(lesson: Lesson, words: Words) -> str:
    name, _ = _WORDING[lesson.kind]
    if lesson.kind == "count":
        step = lesson.numbers[1]
        return words.about(name if step > 0 else "count_back", str(abs(step)))
    if lesson.kind == "find" and len(lesson.shown) > _LONGEST_IN_A_TITLE:
        return words.maze
    return words.about(name, lesson.shown)


def _instructions(lesson: Lesson, words: Words) -> str:
    _, name = _WORDING[lesson.kind]
    rule = words.about(name, lesson.shown)
    return rule if lesson.has_questions else f"{rule} {words.moves}"


def unstated_rule(lesson: Lesson | None, instructions: str | None) -> Iterator[str]:
    if lesson and lesson.kind == "list" and instructions is None:
        yield "the page only gives examples of your right items; state the rule with --instructions"
