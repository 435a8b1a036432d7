"""A maze as JSON, for other programs. docs/programmers/formats.md describes it."""

import json
from collections.abc import Iterator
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


def cells(maze: CarvedMaze, some: slice = slice(None)) -> list[list[float]]:
    return _plain(maze.grid.centres(some))


def walls(maze: CarvedMaze) -> Iterator[list[list[float]]]:
    """The walls, some rows at a time. Those of a smooth shape include its lines."""
    if not maze.clipping:
        for some in _slices(len(maze.walls)):
            yield _segments(maze.grid.lattice, maze.walls[some])
        return
    for line in (*maze.tracing.walls, *maze.tracing.outline, *maze.tracing.ink):
        yield _plain(segments_of([line]))


def gaps(maze: CarvedMaze) -> list[list[float]]:
    return _plain(maze.gates) if maze.clipping else _segments(maze.grid.lattice, maze.gaps)


def smooth_fields(maze: CarvedMaze) -> dict[str, Any]:
    if not maze.clipping:
        return {}
    points = _plain(maze.grid.lattice.place(maze.clipping.door_points[maze.doors]))
    doors = [[*pair, *point] for pair, point in zip(maze.passages.tolist(), points, strict=True)]
    lines = list(map(_plain, (*maze.tracing.outline, *maze.tracing.ink)))
    filled = list(range(len(maze.tracing.outline), len(lines)))
    return {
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
    file.write(dumps(head | {"algorithm": maze.recipe.algorithm} | more).removesuffix(b"}"))
    for name, pieces in (
        ("cells", (cells(maze, some) for some in _slices(len(maze.grid)))),
        ("passages", (maze.passages[some].tolist() for some in _slices(len(maze.passages)))),
        ("walls", walls(maze)),
    ):
        file.write(f', "{name}": ['.encode())
        for number, piece in enumerate(pieces):
            file.write((b", " if number else b"") + dumps(piece)[1:-1])
        file.write(b"]")
    tail = {
        "entrance": maze.entrance.cell,
        "exit": maze.exit.cell,
        "gaps": gaps(maze),
        **smooth_fields(maze),
        **maze.fields,
        **({"crossings": maze.tunnels[:, 2].tolist()} if maze.recipe.weave else {}),
        "route": maze.route.tolist(),
        "stats": asdict(maze.stats),
    }
    file.write(b", " + dumps(tail).removeprefix(b"{") + b"\n")


def _slices(length: int) -> Iterator[slice]:
    return (slice(start, start + _ROWS_AT_ONCE) for start in range(0, length, _ROWS_AT_ONCE))


def dumps(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()
