"""A maze as JSON, for other programs. docs/formats.md describes it."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, BinaryIO

import numpy as np

from mazeprint.engine.maze import CarvedMaze
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.frozen.grid import Lattice

FORMAT = 1
_ROWS_AT_ONCE = 50_000


def cells(maze: CarvedMaze, some: slice = slice(None)) -> list[list[float]]:
    return _plain(maze.grid.centres(some))


def walls(lattice: Lattice, segments: Ints) -> list[list[float]]:
    rows = _plain(lattice.place(segments.reshape(-1, 2, 2)).reshape(-1, 4))
    for curved in np.flatnonzero(lattice.curved(segments)).tolist():
        rows[curved] += lattice.origin
    return rows


def _plain(numbers: Floats) -> list[list[float]]:
    rounded = numbers.round(6) + 0  # adding nought turns -0.0 into 0.0
    rows: list[list[float]] = (rounded if (rounded % 1).any() else rounded.astype(int)).tolist()
    return rows


def write_maze(maze: CarvedMaze, file: BinaryIO, **more: Any) -> None:
    """The long lists go out in pieces: as Python objects they would take gigabytes."""
    lattice = maze.grid.lattice
    head = {"format": FORMAT, "id": maze.id, "grid": maze.recipe.grid}
    file.write(dumps(head | {"algorithm": maze.recipe.algorithm} | more)[:-1])
    for name, pieces in (
        ("cells", (cells(maze, some) for some in _slices(len(maze.grid)))),
        ("passages", (maze.passages[some].tolist() for some in _slices(len(maze.passages)))),
        ("walls", (walls(lattice, maze.walls[some]) for some in _slices(len(maze.walls)))),
    ):
        file.write(f', "{name}": ['.encode())
        for number, piece in enumerate(pieces):
            file.write((b", " if number else b"") + dumps(piece)[1:-1])
        file.write(b"]")
    tail = {
        "entrance": maze.entrance.cell,
        "exit": maze.exit.cell,
        "gaps": walls(lattice, maze.gaps),
        "route": maze.route.tolist(),
        "stats": asdict(maze.stats),
    }
    file.write(b", " + dumps(tail)[1:] + b"\n")


def _slices(length: int) -> Iterator[slice]:
    return (slice(start, start + _ROWS_AT_ONCE) for start in range(0, length, _ROWS_AT_ONCE))


def dumps(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()
