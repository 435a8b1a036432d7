"""A grid clipped to art."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.graph import spanning_forest
from mazeprint.frozen.grid import OUTSIDE, Grid
from mazeprint.frozen.openings import TooSmallError
from mazeprint.frozen.smooth.art import Art
from mazeprint.frozen.smooth.canvas import Canvas, canvases
from mazeprint.frozen.smooth.cells import NO_CELL, cut_into_cells, find_doors
from mazeprint.frozen.smooth.gates import Gate, find_gates
from mazeprint.frozen.smooth.morphology import area

_FEW_TILES = 250  # up to this many, one lost door shows, so two offsets are tried in full


@dataclass(frozen=True, eq=False)
class Clipping:
    """The cells, doors and gates of one art at one size. All its points are in pixels."""

    art: Art
    frame: tuple[int, int, int, int]  # the art's left, top, width and height
    pencil: int  # the least space on either side of a way from hub to hub
    grid: Grid  # its edges are the possible doors, and then the gates
    door_points: Ints
    gates: list[Gate]
    cell_at: Ints  # per pixel
    tiles: Grid
    owner: Ints  # per tile: the cell that stands for it in a drawing of whole tiles
    door_edges: Ints  # per door: its edge in such a drawing


@lru_cache(maxsize=8)
def clip(art: Art, tiling: str, cols: int, rows: int, has_room: bool) -> Clipping:
    tries, refusal = [], TooSmallError("shape_vanished", "size")
    for canvas in canvases(art, tiling, cols, rows, 2 if cols * rows <= _FEW_TILES else 1):
        try:
            tries.append(_clipped(art, canvas, has_room))
        except TooSmallError as error:
            refusal = error
    if not tries:
        raise refusal
    return max(tries, key=_merit)


def _merit(clipping: Clipping) -> int:
    """A score for choosing between offsets: the floor's pixels, and 100 for each door."""
    return area(clipping.cell_at != NO_CELL) + 100 * len(clipping.door_edges)


def _clipped(art: Art, canvas: Canvas, has_room: bool) -> Clipping:
    tiles, cells = canvas.tiles, cut_into_cells(canvas, has_room)
    doors = find_doors(canvas, cells)
    pairs = cells.owner[tiles.pairs[doors.edges]]
    homes = np.flatnonzero(_reachable(len(tiles), pairs[(pairs != cells.room).all(axis=1)]))
    corridors = len(homes)
    homes = np.append(homes, cells.room) if has_room else homes
    numbers = np.full(len(tiles) + 1, NO_CELL, np.int32)  # one more, for what is no cell already
    numbers[homes] = np.arange(len(homes))
    kept = (numbers[pairs] != NO_CELL).all(axis=1)
    cell_at, hubs, edges = numbers.take(cells.cell_at), cells.hubs[homes], doors.edges[kept]

    gates = find_gates(canvas, cell_at, hubs[:corridors])
    if len({gate.cell for gate in gates}) < 2:
        raise TooSmallError("shape_without_openings", "size")
    grid = Grid(
        tiles.lattice,
        hubs,
        tiles.strips[homes],
        np.vstack([numbers[pairs[kept]], [(gate.cell, OUTSIDE) for gate in gates]]),
        np.vstack([tiles.segments[edges], [(*hubs[gate.cell], *gate.clearing) for gate in gates]]),
        has_room,
    )
    if has_room and not len(grid.room_edges):
        raise TooSmallError("maze_too_narrow_for_room", "size")
    owner = numbers[cells.owner]
    return Clipping(
        art,
        canvas.frame,
        canvas.pencil,
        grid,
        doors.points[kept],
        gates,
        cell_at,
        tiles,
        owner,
        edges,
    )


def _reachable(cells: int, pairs: Ints) -> Flags:
    """The largest group that the doors join. The other cells go back to being drawing."""
    if not len(pairs):
        raise TooSmallError("shape_vanished", "size")
    part = spanning_forest(cells, pairs)[1]
    return np.asarray(part == np.bincount(part).argmax())
