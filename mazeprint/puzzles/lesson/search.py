"""Choosing a lesson's size and route length for a level, and trying seeds until one suits."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from mazeprint.engine.pairings import SHORT_SEEDS
from mazeprint.errors import InputError
from mazeprint.frozen.build import NoPuzzleError, build
from mazeprint.frozen.chance import Purpose, draw
from mazeprint.frozen.recipe import PAIRINGS, Recipe
from mazeprint.layout.look import Look
from mazeprint.layout.page.proportions import Place, aspect, space_in
from mazeprint.layout.page.slots import shared_look
from mazeprint.puzzles.lesson.formulas import unbroken, with_true_signs
from mazeprint.puzzles.lesson.frozen.boards import MAX_SIDE, check_recipe, route_of
from mazeprint.puzzles.lesson.frozen.chance import LessonRandom
from mazeprint.puzzles.lesson.frozen.lesson import BOARD, LAST_FACTOR, Boxes, Lesson
from mazeprint.puzzles.lesson.frozen.questions import questions_of
from mazeprint.puzzles.lesson.labels import content_of, least_size
from mazeprint.puzzles.lesson.maze import LessonMaze, build_lesson, turns_of
from mazeprint.puzzles.lesson.proportions import proportions
from mazeprint.units import POINT


class Target(NamedTuple):
    cols: int
    rows: int
    shortest: int  # of the route, in boxes
    longest: int


# From level 1 to level 10.
_RULE_TARGETS = (
    *(Target(4, 4, 7, 8), Target(5, 5, 10, 12), Target(6, 6, 12, 14)),
    *(Target(8, 8, 15, 18), Target(8, 8, 18, 21), Target(8, 8, 21, 25)),
    *(
        Target(10, 10, 25, 27),
        Target(10, 10, 26, 30),
        Target(10, 10, 28, 34),
        Target(10, 10, 31, 40),
    ),
)
_QUESTION_SIZES = ((3, 4), (3, 5), (4, 4), (4, 5), (4, 6))
_QUESTIONS_BY_LEVEL = (12, 12, 12, 16, 16, 20, 20, 24, 24, 24)
_EASILY_READ = (1.35, 1.12)  # times the least size, in usual and in large print
_REPEATS = 1.7  # boxes to each of a built-in lesson's questions, at most
_CRAMPED = 10.5 * POINT  # text, for which a sheet may be turned
_SPARED = 0.9  # of it; smaller heads, and no list of answers, make up the rest when turned
_WIDE = 1.25  # times its height: such a space is crossed from side to side
_LETTERS_ACROSS, _LARGE_ACROSS = 60, 22  # of the longest labels, in a row of boxes on A4
_MOST_LETTERS_ACROSS = 18  # boxes, unless a spelling list cannot do without more
_PICTURE_LETTERS = 7  # the width that a picture needs
_SEEDS, _SEEDS_FOR_LETTERS = 1000, 150  # tried at each size
_ROOMIER = (2.4, 2.8, 3.4, 4.2, 5.2, 6.7)  # boxes to a letter
_PATIENCE = 8  # routes that are looked at, for each giveaway that is then allowed


def sized(recipe: Recipe, lesson: Lesson, level: int, place: Place, any_sides: bool) -> Recipe:
    """The recipe with as many boxes as suit the level, the labels and the page."""
    if lesson.has_questions:
        return _for_questions(recipe, lesson, level, place, any_sides)
    if lesson.has_fixed_length:
        cols, rows = _size_for(length := len(lesson.items), level)
    else:
        target = _for_a_count(lesson, _at_level(lesson, level, place.large_print), None)
        cols, rows, _, length = target
    if recipe.entrance in ("left", "right") and length <= cols:
        cols, rows = rows, cols  # so short a route could not cross the width
    return replace(recipe, cols=cols, rows=rows)


def lesson_at_level(recipe: Recipe, lesson: Lesson, level: int, is_sized: bool) -> LessonMaze:
    """Find a maze of about the recipe's size, or exactly if the user `is_sized` it."""
    recipe = replace(recipe, lesson=lesson.fingerprint, closeness=level, variant=BOARD)
    check_recipe(recipe := replace(recipe, algorithm="backtracker", check_bits=None, puzzle=0))
    if lesson.has_questions:
        found = _checking_itself(recipe, lesson)
    elif lesson.has_fixed_length:
        found = _spelling([recipe, recipe] if is_sized else _ever_roomier(recipe, lesson), lesson)
    else:
        found = _following_a_rule(recipe, lesson, level, is_sized)
    if found:
        return found
    if is_sized:
        raise InputError("lesson_no_way_at_size", "size", size=recipe.size)
    code = "lesson_letters_repeat" if lesson.has_fixed_length else "lesson_no_way_between_sides"
    raise InputError(code, "lesson")


def _candidates(recipe: Recipe, count: int) -> Iterator[Recipe]:
    for key in range(count):
        pairing, seed = divmod(draw(recipe.seed, Purpose.CANDIDATE, key), SHORT_SEEDS)
        yield replace(recipe, seed=seed, pairing=pairing % PAIRINGS)


def _routes(
    recipe: Recipe, lesson: Lesson, least: int, most: int
) -> Iterator[tuple[Recipe, list[int]]]:
    for candidate in _candidates(recipe, _SEEDS):
        if least <= len(route := route_of(build(candidate), lesson)) <= most:
            yield candidate, route


def _winds(route: list[int]) -> bool:
    return turns_of(route) >= (len(route) - 1) // 3


def _following_a_rule(
    recipe: Recipe, lesson: Lesson, level: int, is_sized: bool
) -> LessonMaze | None:
    size = Boxes(recipe.cols, recipe.rows)
    usual = [row for row in _RULE_TARGETS[level - 1 :: -1] if row[:2] == size and not is_sized]
    *_, least, most = _for_a_count(lesson, usual[0] if usual else _at_size(size), size)
    straight = None
    for candidate, route in _routes(recipe, lesson, least, most):
        if _winds(route):
            return build_lesson(candidate, lesson)
        straight = straight or candidate
    return build_lesson(straight, lesson) if straight else None


def _checking_itself(recipe: Recipe, lesson: Lesson) -> LessonMaze | None:
    """Of the routes seen so far the one with the fewest giveaways, once those are few enough."""
    boxes = Boxes(recipe.cols, recipe.rows)
    cells = len(boxes.cells)
    if min(boxes) < 3 or not _QUESTIONS_BY_LEVEL[0] <= cells <= _QUESTIONS_BY_LEVEL[-1]:
        raise InputError("lesson_question_size", "size", size=recipe.size)
    seen: list[tuple[int, Recipe]] = []
    for candidate, route in _routes(recipe, lesson, math.ceil(0.6 * cells), cells * 3 // 4):
        # Such a box's wrong ways can only go back, and in a corner only straight back.
        hemmed_in = [cell for cell in route if set(boxes.beside(cell)) <= set(route)]
        if not {route[0], route[-1]} & set(hemmed_in):
            seen.append((sum(1 + (len(boxes.beside(cell)) == 2) for cell in hemmed_in), candidate))
            if min(count for count, _ in seen) <= cells // 6 + len(seen) // _PATIENCE:
                break
    return build_lesson(min(seen, key=lambda one: one[0])[1], lesson) if seen else None


def _spelling(grids: Iterable[Recipe], lesson: Lesson) -> LessonMaze | None:
    """A route has to wind on the first of the grids. On later ones any will do."""
    for stage, recipe in enumerate(grids):
        for candidate in _candidates(recipe, _SEEDS_FOR_LETTERS):
            with suppress(NoPuzzleError):
                if _winds((maze := build_lesson(candidate, lesson)).board.route) or stage:
                    return maze
    return None


def _ever_roomier(first: Recipe, lesson: Lesson) -> Iterator[Recipe]:
    """Where letters repeat, a route must seldom pass beside itself."""
    yield from (first, first)
    sides = (round(math.sqrt(len(lesson.items) * share)) for share in _ROOMIER)
    for side in dict.fromkeys(min(max(4, side), MAX_SIDE) for side in sides):
        if side**2 > first.cells:
            yield replace(first, cols=side, rows=min(side, len(lesson.items)))
    # At last some so full that the walk lets a next letter stand diagonally to it.
    cells = 3 * len(lesson.items) // 2
    for cols in (max(2, math.isqrt(cells) + more) for more in (0, 1, -1)):
        yield replace(first, cols=cols, rows=max(2, cells // cols))


def _at_size(size: Boxes) -> Target:
    usual = round(size.rows + 0.9 * (size.cols - 1) * min(1, size.rows / 4))
    return Target(*size, usual, usual + 6)


def _at_level(lesson: Lesson, level: int, is_large: bool) -> Target:
    """The target of the level, or of the highest lower one whose boxes hold the labels."""
    most = (_LARGE_ACROSS if is_large else _LETTERS_ACROSS) // _longest_word(lesson)
    return next(
        (target for target in _RULE_TARGETS[level - 1 :: -1] if target.cols <= most),
        _RULE_TARGETS[0],
    )


def _longest_word(lesson: Lesson) -> int:
    """The characters that a box must hold across. A long phrase may take three lines."""
    largest = (str(LAST_FACTOR * number) for number in lesson.numbers)
    texts = (
        text for text in (*lesson.items, *lesson.wrong, *largest) if text not in lesson.pictures
    )
    labels = [unbroken(with_true_signs(text)) for text in texts]
    words = [word for label in labels for word in (*label.split(" "), label[::3])]
    words += ["n" * _PICTURE_LETTERS] * bool(lesson.pictures)
    return max(len(word) + sum(map(str.isupper, word)) // 3 for word in words)


def _for_a_count(lesson: Lesson, target: Target, size: Boxes | None) -> Target:
    """Shorten the route of a count that runs down to nought and stops there."""
    if lesson.kind != "count":
        return target
    first, step, *goes_below = lesson.numbers
    if step > 0 or goes_below or (most := first // -step + 1) >= target.longest:
        return target
    if most >= target.shortest:
        return target._replace(shortest=most, longest=most)
    fitting = next(row for row in _RULE_TARGETS if row.longest >= most)
    return Target(*(size or (fitting.cols, min(fitting.rows, max(2, most * 2 // 3)))), most, most)


def _size_for(length: int, level: int) -> tuple[int, int]:
    """A higher level has more decoys round the same sequence."""
    cells = length * (1.75 + 0.1 * level)
    cols = min(max(4, round(math.sqrt(cells))), _MOST_LETTERS_ACROSS)
    return cols, max(2, min(max(4, round(cells / cols)), length * 2 // 3, _MOST_LETTERS_ACROSS))


def _for_questions(
    recipe: Recipe, lesson: Lesson, level: int, place: Place, any_sides: bool
) -> Recipe:
    """A wide space is crossed from the left. A sheet is turned for sentences, if that helps."""
    sideways = replace(recipe, entrance="left", exit="right") if any_sides else recipe
    if aspect(space_in(place)) > _WIDE:
        return _most_legible(sideways, lesson, level, place)[1]
    size, upright = _most_legible(recipe, lesson, level, place)
    if lesson.questions and size < _CRAMPED and place.may_turn and any_sides:
        turned_size, turned = _most_legible(sideways, lesson, level, place.turned())
        return turned if turned_size > _SPARED * size else upright
    return upright


def _most_legible(recipe: Recipe, lesson: Lesson, level: int, place: Place) -> tuple[float, Recipe]:
    """The most boxes that are easily read, and that the lesson has about enough questions for."""
    sample = questions_of(lesson, _QUESTIONS_BY_LEVEL[-1], LessonRandom(0, level))
    asked = [content_of(one.text, lesson) for one in sample]
    answers = [
        content_of(text, lesson, True) for one in sample for text in (one.right, *one.wrong[:2])
    ]
    enough = len(sample) if lesson.questions else _REPEATS * len(sample)
    if any(one.form == "clock" for one in asked):  # whose minutes need the largest boxes
        enough = _QUESTIONS_BY_LEVEL[0]
    most = max(_QUESTIONS_BY_LEVEL[0], min(_QUESTIONS_BY_LEVEL[level - 1], enough))
    space = space_in(place, sideways=recipe.entrance in ("left", "right"))
    look = shared_look(Look(large_print=place.large_print).on(place.paper), place.per_page)

    @cache
    def text_size(size: tuple[int, int]) -> float:
        found = proportions(Boxes(*size), recipe.exit, asked, answers, space, look)
        return min(
            found.answers, found.questions, _EASILY_READ[look.large_print] * least_size(look)
        )

    sizes = [size for size in _QUESTION_SIZES if math.prod(size) <= most]
    if aspect(space) > _WIDE:
        sizes = [size[::-1] for size in sizes] + sizes[:1]
    best = max(sizes, key=lambda size: (text_size(size), math.prod(size)))
    return text_size(best), replace(recipe, cols=best[0], rows=best[1])
