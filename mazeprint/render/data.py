"""A maze as JSON, for other programs. docs/programmers/formats.md describes it."""

import json
from collections.abc import Iterator
from copy import copy
from dataclasses import asdict
from typing import Any, BinaryIO

import numpy as np

from mazeprint import puzzles
from mazeprint.engine.maze import CarvedMaze
from mazeprint.engine.segments import placed, segments_of
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.frozen.grid import Lattice

FORMAT = 1
_ROWS_AT_ONCE = 50_000
_LONG = ("cells", "passages", "walls")
_SHORT = ("gaps", "outline", "filled", "doors", "ends", "crossings")
# Each with its value in a maze that lacks it.
FIELDS = {name: [] for name in (*_LONG, *_SHORT)} | puzzles.FIELDS


def fields_with(maze: CarvedMaze, name: str) -> dict[str, Any]:
    """That field, and any that are made along with it."""
    if name in _LONG:
        return {name: [row for piece in _pieces(maze, name) for row in piece]}
    made = _short_fields(maze)
    return {one: copy(made.get(one, FIELDS[one])) for one in FIELDS if one not in _LONG}


def _pieces(maze: CarvedMaze, name: str) -> Iterator[list[Any]]:
    """A long field, some rows at a time. The walls of a smooth shape include its lines."""
    if name == "cells":
        return (_plain(maze.grid.centres(some)) for some in _slices(len(maze.grid)))
    if name == "passages":
        return (maze.passages[some].tolist() for some in _slices(len(maze.passages)))
    if not maze.clipping:
        return (_segments(maze.grid.lattice, maze.walls[some]) for some in _slices(len(maze.walls)))
    lines = (*maze.tracing.walls, *maze.tracing.outline, *maze.tracing.ink)
    return (_plain(segments_of([line])) for line in lines)


def _short_fields(maze: CarvedMaze) -> dict[str, Any]:
    return {
        "entrance": maze.entrance.cell,
        "exit": maze.exit.cell,
        **(
            _smooth_fields(maze)
            if maze.clipping
            else {"gaps": _segments(maze.grid.lattice, maze.gaps)}
        ),
        **maze.fields,
        **({"crossings": maze.tunnels[:, 2].tolist()} if maze.recipe.weave else {}),
    }


def _smooth_fields(maze: CarvedMaze) -> dict[str, Any]:
    assert maze.clipping
    points = _plain(maze.grid.lattice.place(maze.clipping.door_points[maze.doors]))
    doors = [[*pair, *point] for pair, point in zip(maze.passages.tolist(), points, strict=True)]
    lines = list(map(_plain, (*maze.tracing.outline, *maze.tracing.ink)))
    filled = list(range(len(maze.tracing.outline), len(lines)))
    return {
        "gaps": _plain(maze.gates),
        "outline": lines,
        "filled": filled,
        "doors": doors,
        "ends": _plain(maze.route_line()[[0, -1]]),
    }


def _segments(lattice: Lattice, segments: Ints) -> list[list[float]]:
    """Rows of x1, y1, x2, y2. An arc's row goes on with the x and y of its centre."""
    rows = _plain(placed(lattice, segments))
    for curved in np.flatnonzero(lattice.curved(segments)).tolist():
        rows[curved] += lattice.origin
    return rows


def _plain(numbers: Floats) -> list[list[float]]:
    rounded = numbers.round(6) + 0  # adding nought turns -0.0 into 0.0
    rows: list[list[float]] = (rounded if (rounded % 1).any() else rounded.astype(int)).tolist()
    return rows


def write_maze(maze: CarvedMaze, file: BinaryIO, **more: Any) -> None:
    """The long lists go out in pieces: as Python objects they would take gigabytes."""
    head = {"format": FORMAT, "id": maze.id, "grid": maze.recipe.grid}
    if maze.recipe.kind:
        head["puzzle"] = puzzles.kind_numbered(maze.recipe.kind).name
    if maze.recipe.scene:
        head["scene"] = maze.recipe.scene
    file.write(dumps(head | {"algorithm": maze.recipe.algorithm} | more).removesuffix(b"}"))
    for name in _LONG:
        file.write(f', "{name}": ['.encode())
        for number, piece in enumerate(_pieces(maze, name)):
            file.write((b", " if number else b"") + dumps(piece)[1:-1])
        file.write(b"]")
    tail = _short_fields(maze) | {"route": maze.route.tolist(), "stats": asdict(maze.stats)}
    file.write(b", " + dumps(tail).removeprefix(b"{") + b"\n")


def _slices(length: int) -> Iterator[slice]:
    return (slice(start, start + _ROWS_AT_ONCE) for start in range(0, length, _ROWS_AT_ONCE))


def dumps(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()
