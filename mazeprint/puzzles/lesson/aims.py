"""The grid and the length of route that a lesson has at each level."""

import math
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.puzzles.lesson.frozen.boxes import Boxes
from mazeprint.puzzles.lesson.frozen.lesson import LAST_FACTOR, Lesson


class Aim(NamedTuple):
    cols: int
    rows: int
    shortest: int  # of the route, in boxes
    longest: int


# From level 1 to level 10.
_RULE_AIMS = (
    *(Aim(4, 4, 7, 8), Aim(5, 5, 10, 12), Aim(6, 6, 12, 14)),
    *(Aim(8, 8, 15, 18), Aim(8, 8, 18, 21), Aim(8, 8, 21, 25)),
    *(Aim(10, 10, 25, 27), Aim(10, 10, 26, 30), Aim(10, 10, 28, 34), Aim(10, 10, 31, 40)),
)
_QUESTION_SIZES = ((3, 4), (3, 4), (3, 4), (4, 4), (4, 4), (4, 5), (4, 5), (4, 6), (4, 6), (4, 6))
FEWEST_QUESTIONS, MOST_QUESTIONS = 12, 24
_LETTERS_ACROSS, _LARGE_ACROSS = 60, 22  # of the longest labels, in a row of boxes on A4
_LONG_ANSWER, _LONG_QUESTION = 9, 32  # characters, beyond which only the largest boxes will do


def aim_of(lesson: Lesson, level: int, size: Boxes | None = None, is_large: bool = False) -> Aim:
    """On a grid of that size, or else on one that suits the level and the size of print."""
    if lesson.has_questions:
        cols, rows = size or _question_size(lesson, 1 if is_large else level)
        _check_question_size(lesson, cols, rows)
        return Aim(cols, rows, math.ceil(0.6 * cols * rows), math.floor(0.75 * cols * rows))
    if lesson.has_fixed_length:
        length = len(lesson.items)
        return Aim(*(size or _size_for(length, level)), length, length)
    aim = _at_size(size) if size else _at_level(lesson, level, is_large)
    return _for_a_count(lesson, aim, size) if lesson.kind == "count" else aim


def _at_size(size: Boxes) -> Aim:
    usual = round(size.rows + 0.9 * (size.cols - 1) * min(1, size.rows / 4))
    return Aim(*size, usual, usual + 6)


def _at_level(lesson: Lesson, level: int, is_large: bool) -> Aim:
    """Or at the highest below it whose boxes hold the labels."""
    most = (_LARGE_ACROSS if is_large else _LETTERS_ACROSS) // _longest_word(lesson)
    return next((aim for aim in _RULE_AIMS[level - 1 :: -1] if aim.cols <= most), _RULE_AIMS[0])


def _longest_word(lesson: Lesson) -> int:
    """In characters. A long phrase has to fit too, on a few lines."""
    largest = (str(LAST_FACTOR * number) for number in lesson.numbers)
    labels = (*lesson.items, *lesson.wrong, *largest)
    words = (word for label in labels for word in (*label.split(), label[::3]))
    return max(len(word) + sum(map(str.isupper, word)) // 3 for word in words)


def _for_a_count(lesson: Lesson, aim: Aim, size: Boxes | None) -> Aim:
    """One that runs down stops at nought, unless it was begun below."""
    first, step, *goes_below = lesson.numbers
    if step > 0 or goes_below or (most := first // -step + 1) >= aim.longest:
        return aim
    if most >= aim.shortest:
        return aim._replace(shortest=most, longest=most)
    fitting = next(row for row in _RULE_AIMS if row.longest >= most)
    return Aim(*(size or (fitting.cols, min(fitting.rows, max(2, most * 2 // 3)))), most, most)


def _size_for(length: int, level: int) -> tuple[int, int]:
    """A higher level has more decoys round the same sequence."""
    cells = length * (1.75 + 0.1 * level)
    cols = max(4, round(math.sqrt(cells)))
    return cols, max(2, min(max(4, round(cells / cols)), length * 2 // 3))


def _question_size(lesson: Lesson, level: int) -> tuple[int, int]:
    answers = (text for one in lesson.questions for text in (one.right, *one.wrong))
    if any(len(text) > _LONG_ANSWER for text in answers) or any(
        len(one.text) > _LONG_QUESTION for one in lesson.questions
    ):
        return _QUESTION_SIZES[0]
    enough = len(lesson.questions) or math.inf
    return next(size for size in _QUESTION_SIZES[level - 1 :: -1] if math.prod(size) <= enough)


def _check_question_size(lesson: Lesson, cols: int, rows: int) -> None:
    if min(cols, rows) < 3 or not FEWEST_QUESTIONS <= cols * rows <= MOST_QUESTIONS:
        raise InputError("lesson_question_size", "size", size=f"{cols}x{rows}")
    if 0 < (questions := len(lesson.questions)) < cols * rows:
        raise InputError(
            "lesson_size_over_questions", "size", size=f"{cols}x{rows}", questions=questions
        )
