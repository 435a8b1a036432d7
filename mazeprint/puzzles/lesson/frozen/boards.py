"""From a recipe and its lesson to the labelled boxes."""

import json

from mazeprint.errors import InputError
from mazeprint.frozen.build import Carving, checked
from mazeprint.frozen.recipe import Recipe
from mazeprint.puzzles.lesson.frozen.chance import LessonRandom
from mazeprint.puzzles.lesson.frozen.lesson import BOARD, Board, Boxes, Lesson
from mazeprint.puzzles.lesson.frozen.questions import checking_board, first_board
from mazeprint.puzzles.lesson.frozen.rules import rule_board
from mazeprint.puzzles.lesson.frozen.walks import walk

MAX_SIDE = 20  # boxes


def check_recipe(recipe: Recipe) -> None:
    if recipe.variant > BOARD:
        raise InputError("id_of_unknown_puzzle", "id")
    if min(recipe.cols, recipe.rows) < 2 or max(recipe.cols, recipe.rows) > MAX_SIDE:
        raise InputError("lesson_size_out_of_range", "size", most=MAX_SIDE, size=recipe.size)
    is_whole = (recipe.grid, recipe.shape) == ("square", "rectangle")
    if not is_whole or recipe.has_room or recipe.loops or recipe.weave:
        raise InputError("lesson_needs_plain_grid", "lesson")


def board_of(carving: Carving, lesson: Lesson) -> Board:
    recipe = carving.recipe
    boxes, route = Boxes(recipe.cols, recipe.rows), route_of(carving, lesson)
    random = LessonRandom(recipe.seed, recipe.closeness)
    not_the_same = InputError("lesson_not_the_same", "lesson_file" if lesson.lines else "lesson")
    if recipe.lesson != lesson.fingerprint:
        raise not_the_same
    if lesson.has_questions:
        return (checking_board if recipe.variant else first_board)(lesson, boxes, route, random)
    if lesson.has_fixed_length and recipe.variant:
        route = walk(boxes, route[0], route[-1], lesson.items, random)
    elif lesson.has_fixed_length and not _spells(route, lesson.items, boxes):
        raise not_the_same
    return rule_board(lesson, boxes, route, random, recipe.variant)


def with_check_bits(carving: Carving, board: Board) -> Carving:
    return checked(carving, list(json.dumps(board).encode())) if carving.recipe.variant else carving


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


def _spells(route: list[int], steps: tuple[str, ...], boxes: Boxes) -> bool:
    """Whether it has a box for each, and no box's next letter is beside it on another stretch."""
    places = {cell: place for place, cell in enumerate(route)}
    return len(route) == len(steps) and not any(
        abs(places[other] - place) > 1 and steps[places[other]].casefold() == letter.casefold()
        for place, letter in enumerate(steps[1:])
        for other in boxes.beside(route[place])
        if other in places
    )
