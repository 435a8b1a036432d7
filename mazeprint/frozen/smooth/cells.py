"""The floor cut into cells: each tile's pieces, with the small ones joined to their neighbours."""

from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.graph import spanning_forest
from mazeprint.frozen.openings import TooSmallError, touching_cells
from mazeprint.frozen.smooth.canvas import CELL, Canvas
from mazeprint.frozen.smooth.discs import erode
from mazeprint.frozen.smooth.parts import central, largest, numbered

NO_CELL = -1
_SMALLEST = 45  # percent of a tile
_ROOM = 2 * CELL  # the clear floor round the middle of a room


class Cells(NamedTuple):
    """A cell is known by its home: the tile of its largest piece."""

    cell_at: Ints  # per pixel
    owner: Ints  # per tile: the cell that stands for it in a drawing of whole tiles
    hubs: Ints  # per tile that is a home: a point with space for the pencil
    whole: Flags  # per tile: whether all of it is floor
    room: int


def cut_into_cells(canvas: Canvas, has_room: bool) -> Cells:
    tiles = canvas.tiles
    sizes = np.bincount(canvas.tile_at.ravel())
    floor_sizes = np.bincount(canvas.tile_at[canvas.floor], minlength=len(tiles))
    whole = floor_sizes == sizes
    piece_at = _pieces(canvas, cut=(floor_sizes > 0) & ~whole)
    piece_sizes = np.bincount(piece_at[canvas.floor], minlength=len(tiles))
    cell_of: Ints = np.arange(len(piece_sizes))  # per piece
    room = _middle_tile(canvas) if has_room else NO_CELL
    if has_room:
        cell_of[np.flatnonzero(touching_cells(tiles, np.arange(len(tiles)) == room))] = room
    cell_at, cell_of = _joined(piece_at, piece_sizes, cell_of, canvas)
    owner = _owners(np.where(piece_sizes > 0, cell_of, NO_CELL)[: len(tiles)], canvas)
    return Cells(cell_at, owner, _hubs(cell_at, owner, whole, canvas), whole, room)


def window(middle: Ints, reach: int) -> tuple[slice, slice]:
    x, y = middle.tolist()
    return slice(max(0, y - reach), y + reach), slice(max(0, x - reach), x + reach)


def roomy(cell_at: Ints, pencil: int) -> Flags:
    """Where the pencil touches no other cell, and nothing that is not floor."""
    inner = cell_at != NO_CELL
    for before, after in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])):
        same = cell_at[before] == cell_at[after]
        inner[before] &= same
        inner[after] &= same
    return erode(inner, pencil - 1)


def _pieces(canvas: Canvas, cut: Flags) -> Ints:
    """A tile's largest piece has the tile's number, and the others have numbers after those."""
    piece_at, spare = np.where(canvas.floor, canvas.tile_at, NO_CELL), len(cut)
    for tile in np.flatnonzero(cut):
        near = piece_at[window(canvas.tiles.sites[tile], CELL)]
        parts = numbered(near == tile)
        for part in np.argsort(-np.bincount(parts.ravel())[1:], kind="stable")[1:]:
            near[parts == part + 1] = spare
            spare += 1
    return piece_at


def _middle_tile(canvas: Canvas) -> int:
    sites, (left, top, width, height) = canvas.tiles.sites, canvas.frame
    possible = np.flatnonzero(erode(canvas.floor, _ROOM)[sites[:, 1], sites[:, 0]])
    if not len(possible):
        raise TooSmallError("maze_too_narrow_for_room", "size")
    off = 2 * sites[possible] - (2 * left + width, 2 * top + height)
    return int(possible[(off * off).sum(axis=1).argmin()])


def _joined(piece_at: Ints, piece_sizes: Ints, cell_of: Ints, canvas: Canvas) -> tuple[Ints, Ints]:
    """Smallest first, what is too small or too narrow joins the neighbour it shares most with."""
    least = canvas.tile_at.size // len(canvas.tiles) * _SMALLEST // 100
    seams, lengths = _seams(piece_at)
    while True:
        cell_at = np.append(cell_of, NO_CELL).astype(np.int32).take(piece_at)
        sizes = np.zeros_like(piece_sizes)
        np.add.at(sizes, cell_of, piece_sizes)
        fit = np.bincount(cell_at[roomy(cell_at, canvas.pencil)], minlength=len(cell_of)) > 0
        fit &= sizes >= least
        fit[len(canvas.tiles) :] = False  # a tile is home to one cell at most
        joins = _joins(cell_of[seams], lengths, sizes, fit)
        if (joins == np.arange(len(joins))).all():
            return np.where(np.append(fit, False).take(cell_at), cell_at, NO_CELL), cell_of
        cell_of = joins[cell_of]


def _seams(piece_at: Ints) -> tuple[Ints, Ints]:
    """The pairs of pieces that touch, each way round, and along how many pixels."""
    found = []
    for a, b in ((piece_at[:-1], piece_at[1:]), (piece_at[:, :-1], piece_at[:, 1:])):
        seam = (a != b) & (a != NO_CELL) & (b != NO_CELL)
        found.append(a[seam].astype(np.int64) << 32 | b[seam])
    keys, lengths = np.unique(np.concatenate(found), return_counts=True)
    pairs = np.column_stack(np.divmod(keys, 1 << 32))
    return np.vstack([pairs, pairs[:, ::-1]]), np.tile(lengths, 2)


def _joins(seams: Ints, lengths: Ints, sizes: Ints, fit: Flags) -> Ints:
    """Which cell each becomes. One that has grown waits, because it may now be fit."""
    shared: dict[int, dict[int, int]] = {}
    wanted = ~fit[seams[:, 0]] & (seams[:, 0] != seams[:, 1])
    for (cell, other), length in zip(seams[wanted].tolist(), lengths[wanted].tolist(), strict=True):
        own = shared.setdefault(cell, {})
        own[other] = own.get(other, 0) + length
    joins, grown = np.arange(len(sizes)), set()
    for cell in sorted(shared, key=lambda cell: (sizes[cell], cell)):
        other = int(joins[max(shared[cell], key=lambda other: (shared[cell][other], -other))])
        if cell not in grown:
            joins[cell] = other
            grown.add(other)
    return joins


def _owners(cell_of: Ints, canvas: Canvas) -> Ints:
    """A cell owns the tiles whose largest pieces it has, as far as they hang on its home."""
    pairs = canvas.tiles.pairs[canvas.tiles.inner]
    alike = pairs[cell_of[pairs[:, 0]] == cell_of[pairs[:, 1]]]
    part = spanning_forest(len(cell_of), alike)[1]
    has_home = (cell_of != NO_CELL) & (cell_of < len(cell_of))
    return np.where(has_home & (part == part[np.where(has_home, cell_of, 0)]), cell_of, NO_CELL)


def _hubs(cell_at: Ints, owner: Ints, whole: Flags, canvas: Canvas) -> Ints:
    """The middle of a whole tile, or else of the largest space that the pencil has in the cell."""
    hubs, space = canvas.tiles.sites.copy(), roomy(cell_at, canvas.pencil)
    for home in np.flatnonzero((owner == np.arange(len(owner))) & ~whole):
        rows, cols = near = window(hubs[home], 2 * CELL)
        points = np.argwhere(largest(space[near] & (cell_at[near] == home)))
        if len(points):
            y, x = central(points)
            hubs[home] = x + cols.start, y + rows.start
    return hubs
