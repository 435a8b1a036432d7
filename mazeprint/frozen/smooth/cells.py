"""The floor cut into cells, and the doors between them.

The outline cuts tiles into pieces, and a small piece joins a neighbour. Two cells get a door if the
pencil can pass from one's hub to the other's, with space on both sides all the way.
"""

from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.graph import spanning_forest
from mazeprint.frozen.openings import TooSmallError, touching_cells
from mazeprint.frozen.smooth.canvas import CELL, Canvas
from mazeprint.frozen.smooth.morphology import dilate, erode, label, largest, most_central

NO_CELL = -1
_SMALLEST = 45  # percent of a tile
_ROOM = 2 * CELL  # the clear floor round the middle of a room
_STEPS = np.arange(2 * CELL + 1)[:, None, None]


class Cells(NamedTuple):
    """A cell has the number of its home, which is the tile of its largest piece."""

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


def _clear_space(cell_at: Ints, pencil: int) -> Flags:
    """Where the pencil touches no other cell, and nothing that is not floor."""
    inner = cell_at != NO_CELL
    for before, after in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])):
        same = cell_at[before] == cell_at[after]
        inner[before] &= same
        inner[after] &= same
    return erode(inner, pencil - 1)


def _pieces(canvas: Canvas, cut: Flags) -> Ints:
    """Each pixel's piece. A tile's largest has the tile's number, and the others come after."""
    piece_at, spare = np.where(canvas.floor, canvas.tile_at, NO_CELL), len(cut)
    for tile in np.flatnonzero(cut):
        near = piece_at[window(canvas.tiles.sites[tile], CELL)]
        parts = label(near == tile)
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
    """Merge each cell that is too small or narrow with the neighbour that borders it most."""
    least = canvas.tile_at.size // len(canvas.tiles) * _SMALLEST // 100
    seams, lengths = _seams(piece_at)
    while True:
        cell_at = np.append(cell_of, NO_CELL).astype(np.int32).take(piece_at)
        sizes = np.zeros_like(piece_sizes)
        np.add.at(sizes, cell_of, piece_sizes)
        fit = np.bincount(cell_at[_clear_space(cell_at, canvas.pencil)], minlength=len(cell_of)) > 0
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
    """One round of merging, smallest first. A cell that has grown waits, as it may now do."""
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
    """A cell owns the tiles whose largest pieces it has, if they connect to its home."""
    pairs = canvas.tiles.pairs[canvas.tiles.inner]
    alike = pairs[cell_of[pairs[:, 0]] == cell_of[pairs[:, 1]]]
    part = spanning_forest(len(cell_of), alike)[1]
    has_home = (cell_of != NO_CELL) & (cell_of < len(cell_of))
    return np.where(has_home & (part == part[np.where(has_home, cell_of, 0)]), cell_of, NO_CELL)


def _hubs(cell_at: Ints, owner: Ints, whole: Flags, canvas: Canvas) -> Ints:
    """The middle of a whole tile, or else of the largest space that the pencil has in the cell."""
    hubs, space = canvas.tiles.sites.copy(), _clear_space(cell_at, canvas.pencil)
    for home in np.flatnonzero((owner == np.arange(len(owner))) & ~whole):
        rows, cols = near = window(hubs[home], 2 * CELL)
        points = np.argwhere(largest(space[near] & (cell_at[near] == home)))
        if len(points):
            y, x = most_central(points)
            hubs[home] = x + cols.start, y + rows.start
    return hubs


class Doors(NamedTuple):
    edges: Ints  # between tiles that the two cells own
    points: Ints  # each in plain sight of both hubs


def find_doors(canvas: Canvas, cells: Cells) -> Doors:
    """The possible doors, of which two cells share one at most."""
    tiles = canvas.tiles
    pairs = np.sort(cells.owner[tiles.pairs[tiles.inner]], axis=1)
    between = (pairs[:, 0] != NO_CELL) & (pairs[:, 0] != pairs[:, 1])
    edges, pairs = tiles.inner[between], pairs[between]
    # The edge between two homes stands for all that their cells share.
    at_home = (np.sort(tiles.pairs[edges], axis=1) == pairs).all(axis=1)
    order = np.argsort(~at_home, kind="stable")
    first = np.sort(order[np.unique(pairs[order] @ (len(tiles), 1), return_index=True)[1]])
    edges, pairs = edges[first], pairs[first]

    points = (tiles.segments[edges, :2] + tiles.segments[edges, 2:]) // 2
    passable = at_home[first] & cells.whole[pairs].all(axis=1)
    for door in np.flatnonzero(~passable):
        if (point := _way_between(pairs[door], cells, canvas.pencil)) is not None:
            points[door], passable[door] = point, True
    return Doors(edges[passable], points[passable])


def _way_between(pair: Ints, cells: Cells, pencil: int) -> Ints | None:
    """The point nearest the doorway's middle that both hubs can see, or None."""
    hubs = cells.hubs[pair]
    rows, cols = near = window(hubs.sum(axis=0) // 2, int(np.ptp(hubs, axis=0).max()) // 2 + CELL)
    one, other = (cells.cell_at[near] == cell for cell in pair)
    space = erode(one | other, pencil)
    doorway = np.argwhere(space & one & dilate(other, 1))
    if not len(doorway):
        return None
    middle, ends = most_central(doorway)[None], hubs[:, ::-1] - (rows.start, cols.start)
    for points in (middle, np.argwhere(space[::2, ::2]) * 2):
        seen = points[_in_sight(points, ends[0], space) & _in_sight(points, ends[1], space)]
        if len(seen):
            nearest = seen[((seen - middle) ** 2).sum(axis=1).argmin()]
            return np.array([nearest[1] + cols.start, nearest[0] + rows.start])
    return None


def _in_sight(points: Ints, hub: Ints, space: Flags) -> Flags:
    last = len(_STEPS) - 1
    rows, cols = ((hub * _STEPS + points * (last - _STEPS) + last // 2) // last).T
    return np.asarray(space[rows, cols].all(axis=1))
