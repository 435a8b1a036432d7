"""A lesson's route: that of a carved maze, whose walls are then left out."""

from collections.abc import Callable

from mazeprint.frozen.build import Carving
from mazeprint.puzzles.lesson.frozen.boxes import Boxes
from mazeprint.puzzles.lesson.frozen.lesson import Lesson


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
