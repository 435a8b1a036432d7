"""Every maze of a picture, one after another."""

import numpy as np

from mazeprint.errors import MazeprintError
from mazeprint.frozen.arrays import bounding_box
from mazeprint.messages import Message
from mazeprint.solving.pictured.attempts import Scene
from mazeprint.solving.pictured.readings import Reading, read_maze

_MOST_MAZES = 12


def read_all(scene: Scene) -> tuple[list[Reading], list[Message]]:
    """With warnings. If ends were asked, only the maze that has them."""
    readings, warnings = [read_maze(scene)], []
    while not scene.asked and readings[-1].found.plan.cutting.has_company:
        unsolved = scene.unsolved.copy()
        unsolved[_box_of(readings[-1])] = False
        scene = scene._replace(unsolved=unsolved)
        if len(readings) == _MOST_MAZES or not (another := _another(scene)):
            warnings.append(Message("picture_more_mazes"))
            break
        readings.append(another)
    if len(readings) > 1:
        warnings.insert(0, Message("picture_several_solved", count=len(readings)))
    return _in_rows(readings), warnings


def _another(scene: Scene) -> Reading | None:
    try:
        return read_maze(scene)
    except MazeprintError:
        return None


def _box_of(reading: Reading) -> tuple[slice, slice]:
    plan = reading.found.plan
    corners = np.array(
        [(span.start - 1, span.stop) for span in bounding_box(plan.long_walls)], float
    ).T
    (top, left), (bottom, right) = plan.cutting.to_picture(corners).astype(int).clip(0).tolist()
    return slice(top, bottom + 1), slice(left, right + 1)


def _in_rows(readings: list[Reading]) -> list[Reading]:
    boxes = list(map(_box_of, readings))
    top, height = (
        min(rows.start for rows, _ in boxes),
        min(rows.stop - rows.start for rows, _ in boxes),
    )
    places = [(round((rows.start - top) / height), cols.start) for rows, cols in boxes]
    return [readings[n] for n in sorted(range(len(readings)), key=places.__getitem__)]
