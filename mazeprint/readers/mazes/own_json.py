"""Our own JSON, read from its cells and walls, so that an edited maze gets a true key too."""

import cmath
import math
from itertools import pairwise
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from mazeprint.engine.arrays import Floats, Ints
from mazeprint.engine.openings import OUTWARD
from mazeprint.engine.solver import survey
from mazeprint.engine.tilings import TILINGS
from mazeprint.errors import InputError
from mazeprint.layout import paths
from mazeprint.layout.figure import End, Figure, Gap, Spot
from mazeprint.layout.page import Path
from mazeprint.options.fields import OneOf
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.mazes.solved import Solved, asked_ends

Coordinate = Annotated[float, Field(ge=0, le=1e7)]
Index = Annotated[int, Field(ge=0, lt=2**31)]
Wall = Annotated[list[Coordinate], Field(min_length=4, max_length=6)]


class _Stored(BaseModel):
    format: Literal[1]
    grid: Annotated[str, OneOf(TILINGS)] = "square"
    cells: list[tuple[Coordinate, Coordinate]] = Field(min_length=2)
    passages: list[tuple[Index, Index]]
    walls: list[Wall] = Field(min_length=1)
    entrance: Index
    exit: Index
    gaps: list[Wall] = Field([], max_length=2)


def solve_json(text: str, options: SolveOptions) -> Solved:
    try:
        maze = _Stored.model_validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"])) or "the file"
        raise InputError(f"this is not the JSON of one maze: {where}: {problem['msg']}") from None
    cells, passages = np.array(maze.cells), np.array(maze.passages, np.int64).reshape(-1, 2)
    if max(passages.max(initial=0), maze.entrance, maze.exit) >= len(cells):
        raise InputError(f"the JSON is damaged: it names a cell beyond its {len(cells)} cells")
    # Squares have rows and columns. On other grids a position is the centre's y and x.
    places = np.floor(cells[:, ::-1]).astype(int) if maze.grid == "square" else cells[:, ::-1]
    ends = {"start": maze.entrance, "finish": maze.exit}
    for name, asked in asked_ends(options, *(places.max(axis=0).astype(int) + 1)).items():
        away = np.hypot(*(places - asked).T)
        if away.min() > 0.9:
            raise InputError(f"there is no cell at {asked[0]},{asked[1]}", name)
        ends[name] = int(away.argmin())
    pairs = np.unique(np.sort(passages[passages[:, 0] != passages[:, 1]]), axis=0)
    route = survey(len(cells), pairs, ends["start"], ends["finish"]).route
    notes = [f"read as mazeprint's JSON; the route has {len(route):,} cells"]
    return Solved(places[route], notes, lambda _grey: _figure(maze, cells, route))


def _figure(maze: _Stored, cells: Floats, route: Ints) -> Figure:
    walls = _walls(maze.walls)
    bounds = paths.joined(walls, _walls(maze.gaps)).bounds if maze.gaps else walls.bounds
    if min(bounds.width, bounds.height) < 0.5:
        raise InputError("the JSON is damaged: its walls enclose nothing")
    corridor = TILINGS[maze.grid].corridor
    origin = next((complex(*wall[4:]) for wall in maze.walls if len(wall) == 6), None)
    centres = [complex(x, y) for x, y in cells[route].tolist()]
    straight = np.array([wall for wall in maze.walls if len(wall) == 4]).reshape(-1, 4)

    line = centres[:1]
    for a, b in pairwise(centres):
        if origin is not None:
            line += _polar_step(a - origin, b - origin, origin)
        elif abs(b - a) > 1.01:  # into or out of the room
            line += [_door(a, b, straight), b]
        else:
            line += [(a + b) / 2] if maze.grid == "triangle" else [b]
    line.append(centres[-1])

    def end(cell: int, path: list[complex]) -> End:
        centre = path[0]
        gaps = [_middle(gap) for gap in maze.gaps] if cell in (maze.entrance, maze.exit) else []
        at = min(gaps, key=lambda gap: abs(gap - centre), default=math.inf)
        if abs(at - centre) > 0.75:
            to_next = abs(centres[0 if len(route) < 2 else 1 if cell == route[0] else -2] - centre)
            return Spot(
                (centre.real, centre.imag),
                max(0.3, 0.6 * to_next if to_next > 1.4 else 0.4 * corridor),
            )
        side = min(
            OUTWARD, key=lambda s: abs(getattr(bounds, s) - (at.real if OUTWARD[s][0] else at.imag))
        )
        outward = (at - centre) / (abs(at - centre) or 1)
        path.insert(0, at)
        return Gap(side, (at.real, at.imag), (outward.real, outward.imag))

    entrance = end(route[0], line)
    line.reverse()
    exit = end(route[-1], line)
    thread = np.array([(z.real, z.imag) for z in reversed(line)])
    return Figure(bounds, corridor, thread, (entrance, exit), walls=walls)


def _polar_step(a: complex, b: complex, origin: complex) -> list[complex]:
    """Round a ring, or across to the next one where the outer of the two cells is."""
    if abs(abs(a) - abs(b)) < 0.1:
        between = cmath.rect(abs(a), cmath.phase(a + b))
    else:
        between = cmath.rect(min(abs(a), abs(b)), cmath.phase(max(a, b, key=abs)))
    return [origin + between, origin + b]


def _door(a: complex, b: complex, walls: Floats) -> complex:
    """Between a room and a cell: the point beside the cell that is clearest of walls."""
    starts, ends = walls[:, 0] + 1j * walls[:, 1], walls[:, 2] + 1j * walls[:, 3]

    def clearance(point: complex) -> float:
        along = np.clip(((point - starts) / np.where(ends == starts, 1, ends - starts)).real, 0, 1)
        return float(abs(starts + along * (ends - starts) - point).min(initial=9))

    cell, room = sorted((a, b), key=clearance)
    reach = 2 * clearance(cell) if clearance(cell) < 0.4 else 1
    steps = (cell + cmath.rect(reach, turn * math.pi / 6) for turn in range(12))
    inward = (point for point in steps if abs(point - room) < abs(cell - room) - reach / 3)
    return max(inward, key=lambda point: clearance((cell + point) / 2), default=room)


def _span(wall: list[float]) -> tuple[float, float, float]:
    """A curved wall's radius, and its first and last angle, clockwise from the top."""
    start, end, centre = (complex(*wall[at : at + 2]) for at in (0, 2, 4))
    first, last = (
        (cmath.phase(z - centre) + math.pi / 2 + 1e-5) % math.tau - 1e-5 for z in (start, end)
    )
    return abs(start - centre), first, last if last > first else last + math.tau


def _middle(wall: list[float]) -> complex:
    if len(wall) < 6:
        return (complex(*wall[:2]) + complex(*wall[2:4])) / 2
    radius, first, last = _span(wall)
    return complex(*wall[4:]) + cmath.rect(radius, (first + last - math.pi) / 2)


def _walls(walls: list[list[float]]) -> Path:
    curved = [wall for wall in walls if len(wall) == 6]
    straight = paths.segments(
        np.array([wall[:4] for wall in walls if len(wall) < 6]).reshape(-1, 4)
    )
    if not curved:
        return straight
    centre = (curved[0][4], curved[0][5])
    return paths.joined(paths.arcs(np.array(list(map(_span, curved))), centre), straight)
