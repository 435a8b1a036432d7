"""From a recipe and its lesson to the labelled boxes."""

from mazeprint.errors import InputError
from mazeprint.frozen.build import Carving
from mazeprint.frozen.recipe import Recipe
from mazeprint.puzzles.lesson.frozen.boxes import Board, Boxes
from mazeprint.puzzles.lesson.frozen.lesson import Lesson
from mazeprint.puzzles.lesson.frozen.luck import LessonRandom
from mazeprint.puzzles.lesson.frozen.question_boards import question_board
from mazeprint.puzzles.lesson.frozen.routes import has_rival, route_of
from mazeprint.puzzles.lesson.frozen.rule_boards import rule_board

MAX_SIDE = 20  # boxes


def check_recipe(recipe: Recipe) -> None:
    if min(recipe.cols, recipe.rows) < 2 or max(recipe.cols, recipe.rows) > MAX_SIDE:
        raise InputError("lesson_size_out_of_range", "size", most=MAX_SIDE, size=recipe.size)
    is_whole = (recipe.grid, recipe.shape) == ("square", "rectangle")
    if not is_whole or recipe.has_room or recipe.loops or recipe.weave:
        raise InputError("lesson_needs_plain_grid", "lesson")


def board_of(carving: Carving, lesson: Lesson) -> Board:
    recipe = carving.recipe
    boxes, route = Boxes(recipe.cols, recipe.rows), route_of(carving, lesson)
    if recipe.lesson != lesson.fingerprint or not suits(lesson, route, boxes):
        raise InputError("lesson_not_the_same", "lesson_file" if lesson.lines else "lesson")
    fill = question_board if lesson.has_questions else rule_board
    return fill(lesson, boxes, route, LessonRandom(recipe.seed, recipe.closeness))


def suits(lesson: Lesson, route: list[int], boxes: Boxes) -> bool:
    if not lesson.has_fixed_length:
        return True
    return len(route) == len(lesson.items) and not has_rival(route, lesson.items, boxes.beside)
