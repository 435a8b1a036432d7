"""From a recipe and its lesson to the labelled boxes."""

from collections.abc import Callable

from mazeprint.errors import InputError
from mazeprint.frozen.build import Carving
from mazeprint.frozen.recipe import Recipe
from mazeprint.puzzles.lesson.frozen.chance import LessonRandom
from mazeprint.puzzles.lesson.frozen.lesson import Board, Boxes, Lesson
from mazeprint.puzzles.lesson.frozen.questions import question_board
from mazeprint.puzzles.lesson.frozen.rules import rule_board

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


def route_of(carving: Carving, lesson: Lesson) -> list[int]:
    """The carved route, cut short wherever it passes beside itself.

    If any right box may follow any other, such a place would be a second way. A count is cut too,
    to look the same. Questions and fixed sequences keep every bend, to fit a small grid.
    """
    route = _carved_route(carving)
    if lesson.has_questions or lesson.has_fixed_length:
        return route
    boxes = Boxes(carving.recipe.cols, carving.recipe.rows)
    places = {cell: place for place, cell in enumerate(route)}
    direct = route[:1]
    while direct[-1] != route[-1]:
        direct.append(max(boxes.beside(direct[-1]), key=lambda cell: places.get(cell, -1)))
    return direct


def _carved_route(carving: Carving) -> list[int]:
    grid = carving.grid
    near, is_open = grid.neighbours, carving.open[grid.inner].tolist()
    after = {carving.exit.cell: carving.exit.cell}
    reached = [carving.exit.cell]
    for cell in reached:
        for way in near.slots(cell):
            if is_open[near.pair[way]] and near.cell[way] not in after:
                after[near.cell[way]] = cell
                reached.append(near.cell[way])
    route = [carving.entrance.cell]
    while route[-1] != carving.exit.cell:
        route.append(after[route[-1]])
    return route


def has_rival(route: list[int], steps: tuple[str, ...], near: Callable[[int], list[int]]) -> bool:
    """Whether a box's next letter also stands `near` it, on another stretch of the route."""
    places = {cell: place for place, cell in enumerate(route)}
    for place, cell in enumerate(route[:-1]):
        for other in near(cell):
            at = places.get(other, place)
            if abs(at - place) > 1 and steps[at].casefold() == steps[place + 1].casefold():
                return True
    return False
