"""Our own JSON, solved from its cells and passages, so that an edited maze gets a true key too."""

from functools import partial

import numpy as np
from pydantic import ValidationError

from mazeprint.engine.solver import survey
from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Ints
from mazeprint.layout.maze.figure import Figure
from mazeprint.messages import Message
from mazeprint.options.solving import SolveOptions
from mazeprint.solving.positions import asked_ends, format_position
from mazeprint.solving.solved import IS_A_LESSON, Solved
from mazeprint.solving.typed.stored import StoredMaze
from mazeprint.solving.typed.stored_smooth import smooth_figure
from mazeprint.solving.typed.stored_walls import StoredWalls
from mazeprint.solving.typed.stored_weave import woven_figure

_FARTHEST = 0.9  # cell widths, from a position to the centre of the cell that it means


def solve_json(text: str, options: SolveOptions) -> Solved:
    maze = _checked(text)
    cells, passages = np.array(maze.cells), np.array(maze.passages, np.int64).reshape(-1, 2)
    if max(passages.max(initial=0), maze.entrance, maze.exit, *maze.crossings) >= len(cells):
        raise InputError("json_unknown_cell", count=len(cells))
    # Squares have rows and columns. On other grids a position is the centre's y and x.
    places = np.floor(cells[:, ::-1]).astype(int) if maze.grid == "square" else cells[:, ::-1]
    ends = {"start": maze.entrance, "finish": maze.exit}
    for name, asked in asked_ends(options, *(places.max(axis=0).astype(int) + 1)).items():
        away = np.hypot(*(places - asked).T)
        if away.min() > _FARTHEST:
            raise InputError("end_not_a_cell", name, position=format_position(asked))
        ends[name] = int(away.argmin())
    pairs = np.unique(np.sort(passages[passages[:, 0] != passages[:, 1]]), axis=0)
    route = survey(len(cells), pairs, ends["start"], ends["finish"]).route
    notes = [Message("read_as_json", count=len(route))]
    figure = partial(_figure, maze, pairs, route.tolist())
    return Solved(places[route], notes, figure, style="path" if maze.crossings else "walls")


def _checked(text: str) -> StoredMaze:
    try:
        maze = StoredMaze.model_validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        if key := ".".join(map(str, problem["loc"])):
            raise InputError("json_invalid_field", key=key, problem=problem["msg"]) from None
        raise InputError("json_invalid", problem=problem["msg"]) from None
    if maze.labels:  # every step is open, so the shortest route would be a wrong one
        raise InputError(IS_A_LESSON)
    return maze


def _figure(maze: StoredMaze, passages: Ints, route: list[int]) -> Figure:
    walls = StoredWalls(maze)
    if maze.crossings:
        return woven_figure(walls, passages, route)
    return smooth_figure(walls, route) if maze.outline else walls.figure(route)
