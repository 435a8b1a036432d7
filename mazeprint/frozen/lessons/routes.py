"""A lesson's route: that of a carved maze, whose walls are then left out."""

from collections.abc import Iterator

from mazeprint.frozen.build import Carving
from mazeprint.frozen.lessons.boxes import Boxes
from mazeprint.frozen.lessons.lesson import FIXED_KINDS, Lesson


def route_of(carving: Carving, lesson: Lesson) -> list[int]:
    """Where any right box will do, it must not pass beside itself, so its loops are cut off.

    A count has them cut too, to look the same. A fixed sequence needs them to fit a small grid.
    """
    route = _through(carving)
    if lesson.has_questions or lesson.kind in FIXED_KINDS:
        return route
    boxes, places = (
        Boxes(carving.recipe.cols, carving.recipe.rows),
        {c: n for n, c in enumerate(route)},
    )
    direct = route[:1]
    while direct[-1] != route[-1]:
        direct.append(max(boxes.beside(direct[-1]), key=lambda cell: places.get(cell, -1)))
    return direct


def _through(carving: Carving) -> list[int]:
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


def rivals(route: list[int], steps: tuple[str, ...], boxes: Boxes) -> Iterator[bool]:
    """For each box of the route that touches another and shows its next letter: is it beside it?

    If not it lies diagonally, where no step may go.
    """
    places = {cell: place for place, cell in enumerate(route)}
    for place, cell in enumerate(route[:-1]):
        for other in boxes.around(cell):
            at = places.get(other, place)
            if abs(at - place) > 1 and steps[at].casefold() == steps[place + 1].casefold():
                yield other in boxes.beside(cell)
