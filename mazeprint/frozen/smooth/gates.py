"""Finding where the outline can be opened, and choosing the entrance and exit among those gates.

A gate leads straight out from a cell's hub to open paper. The two that are chosen lie far apart, so
that the route crosses the figure.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import isqrt
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.chance import Purpose, draw
from mazeprint.frozen.grid import Grid
from mazeprint.frozen.openings import ANYWHERE, CENTER, OUTWARD, Opening, TooSmallError, room_door
from mazeprint.frozen.smooth.canvas import CELL, Canvas
from mazeprint.frozen.smooth.cells import NO_CELL, window
from mazeprint.frozen.smooth.morphology import dilate, edge_of, erode

if TYPE_CHECKING:
    from mazeprint.frozen.smooth.clipping import Clipping

_HEADINGS = np.array([(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)])
_LENGTHS = np.array([100] * 4 + [141] * 4)  # of the headings, in hundredths
_FAR, _FAR_ENOUGH = 80, 65  # percent of the longest way


class Gate(NamedTuple):
    cell: int
    heading: tuple[int, int]  # outwards
    mouth: tuple[int, int]  # the first pixel of paper
    half_width: int
    clearing: tuple[int, int]  # from where the paper is open: the mouth, or past legs or spines


def find_gates(canvas: Canvas, cell_at: Ints, hubs: Ints) -> list[Gate]:
    """The possible gates of the cells that have these hubs.

    Gates that open straight onto the page are best, if some of them lie far enough apart.
    """
    gates = list(_all_gates(canvas, cell_at, hubs))
    direct = [gate for gate in gates if gate.clearing == gate.mouth]

    def span(some: list[Gate]) -> int:
        return int(np.ptp(hubs[[gate.cell for gate in some]], axis=0).max()) if some else 0

    return direct if 10 * span(direct) >= 7 * span(gates) else gates


def _all_gates(canvas: Canvas, cell_at: Ints, hubs: Ints) -> Iterator[Gate]:
    interior = erode(canvas.figure, canvas.stroke + 3)
    outline = _points(edge_of(canvas.figure))
    floor_edge = dilate(cell_at == NO_CELL, 2)
    furthest = CELL + 3 * canvas.stroke // 2
    for cell in np.unique(
        cell_at[(cell_at != NO_CELL) & (cell_at < len(hubs)) & ~interior]
    ).tolist():
        if not (ways_out := list(_ways_out(hubs[cell], canvas.figure, furthest))):
            continue
        near = window(hubs[cell], furthest + CELL)
        others = (cell_at[near] != cell) & (cell_at[near] != NO_CELL)
        # Neither a neighbour's stretch of the outline nor a detail may be cut.
        spared = others & floor_edge[near] | (cell_at[near] == NO_CELL) & interior[near]
        offset = (hubs[cell] - (near[1].start, near[0].start))[:, None]
        to_spared, to_others = _points(spared) - offset, _points(others) - offset
        for heading, steps in ways_out:
            half_width = min(_clearance(to_spared, heading) - 1, canvas.pencil + 4)
            if half_width <= canvas.pencil or _clearance(to_others, heading) < canvas.pencil:
                continue
            mouth = hubs[cell] + steps * heading
            if (lane := _lane(mouth, heading, outline, half_width)) is not None:
                clearing = _as_pair(mouth + lane * heading)
                yield Gate(cell, _as_pair(heading), _as_pair(mouth), half_width, clearing)


def _as_pair(point: Ints) -> tuple[int, int]:
    return int(point[0]), int(point[1])


def _points(pixels: Flags) -> Ints:
    """A row of x and a row of y."""
    return np.array(np.divmod(np.flatnonzero(pixels), pixels.shape[1])[::-1])


def _ways_out(hub: Ints, figure: Flags, furthest: int) -> Iterator[tuple[Ints, int]]:
    """The shortest ways to paper, which meet the outline squarely, and their steps."""
    x, y = (hub + np.arange(furthest)[:, None, None] * _HEADINGS).T
    covered = figure[y.clip(0, len(figure) - 1), x.clip(0, figure.shape[1] - 1)]
    steps = np.where(covered.all(axis=1), 2 * furthest, covered.argmin(axis=1))
    lengths = steps * _LENGTHS
    for way in np.flatnonzero(lengths <= min(100 * furthest, lengths.min() * 110 // 100)):
        yield _HEADINGS[way], int(steps[way])


def _along_and_across(points: Ints, heading: Ints) -> tuple[Ints, Ints]:
    (x, y), (right, down) = points, heading
    return x * right + y * down, abs(x * down - y * right)


def _clearance(obstacles: Ints, heading: Ints) -> int:
    """From the ray that starts at 0, 0 to the nearest obstacle beside it."""
    along, across = _along_and_across(obstacles, heading)
    return isqrt(int(across[along >= 0].min(initial=CELL)) ** 2 // int(heading @ heading))


def _lane(mouth: Ints, heading: Ints, outline: Ints, half_width: int) -> int | None:
    """The steps to where nothing lies within 45 degrees of the way out, so that any mark fits.

    None if something is in the way.
    """
    along, across = _along_and_across(outline - mouth[:, None], heading)
    square = int(heading @ heading)
    if ((along > (half_width + 3) * square) & (across**2 <= half_width**2 * square)).any():
        return None
    steps = int((along - across).max()) // square
    return steps if steps > 2 else 0


def choose_gates(
    clipping: "Clipping", entrance: str, exit: str, seed: int
) -> tuple[Opening, Opening]:
    grid = clipping.grid

    def opening(side: str, away_from: Opening | None, turn: int) -> Opening:
        if side == CENTER:
            return Opening(side, len(grid) - 1, room_door(grid, seed))
        edges = grid.border[_gates_on(side, clipping, is_shared=entrance == exit)]
        if away_from and away_from.side != CENTER:
            edges = _far_from(away_from.edge, edges, grid)
        if not len(edges):
            raise TooSmallError("side_too_short_for_openings", "exit", side=side)
        return _opening(side, _pick(edges, seed, turn), grid)

    if entrance == exit == ANYWHERE:
        one, other = (_opening(ANYWHERE, edge, grid) for edge in _ends_of_figure(clipping, seed))
        # The start is the end that the eye meets first.
        *_, width, height = clipping.frame
        is_first = (grid.sites[one.cell] - grid.sites[other.cell]) @ (2 * height, 3 * width) < 0
        return (one, other) if is_first else (other, one)
    start = opening(entrance, None, 0)
    return start, opening(exit, start, 1)


def _opening(side: str, edge: int, grid: Grid) -> Opening:
    return Opening(side, int(grid.pairs[edge, 0]), edge)


def _pick(edges: Ints, seed: int, turn: int) -> int:
    return int(edges[draw(seed, Purpose.OPENING, turn) % len(edges)])


def _ends_of_figure(clipping: "Clipping", seed: int) -> tuple[int, int]:
    """Two gates far apart: from `gates_within_width`, if those are nearly as far apart as any."""
    grid = clipping.grid

    def ends_among(edges: Ints) -> tuple[int, int]:
        """Far from any gate is one end, and far from that is the other."""
        one = _pick(_far_from(_pick(edges, seed, 3), edges, grid), seed, 0)
        return one, _pick(_far_from(one, edges, grid), seed, 1)

    def apart(one: int, other: int) -> int:
        return int(_distances(one, grid)[grid.pairs[other, 0]])

    furthest, within = ends_among(grid.border), grid.border[gates_within_width(clipping)]
    if len(set(grid.pairs[within, 0].tolist())) < 2:
        return furthest
    preferred = ends_among(within)
    return preferred if 100 * apart(*preferred) >= _FAR_ENOUGH * apart(*furthest) else furthest


def _gates_on(side: str, clipping: "Clipping", is_shared: bool) -> Ints:
    """The gates that face a side. Unless both openings share it, only the outermost ones."""
    if side == ANYWHERE:
        return np.arange(len(clipping.gates))
    facing = np.flatnonzero(np.array([gate.heading for gate in clipping.gates]) @ OUTWARD[side] > 0)
    if not len(facing):  # a roof or a mane covers that side, so take what is nearest to it
        facing = np.arange(len(clipping.gates))
    reach = np.array([gate.mouth for gate in clipping.gates])[facing] @ OUTWARD[side]
    return facing if is_shared else np.asarray(facing[reach >= reach.max() - CELL])


def gates_within_width(clipping: "Clipping") -> Ints:
    """The gates whose icons would not make the figure narrower on an upright page."""
    left, _, width, height = clipping.frame
    margin = max(0, (2 * height // 3 - width) // 2)  # a tall figure leaves some
    x = np.array([gate.clearing[0] + gate.heading[0] * width // 6 for gate in clipping.gates])
    return np.flatnonzero((left - margin <= x) & (x <= left + width + margin))


def _far_from(edge: int, edges: Ints, grid: Grid) -> Ints:
    apart = _distances(edge, grid)[grid.pairs[edges, 0]]
    return np.asarray(edges[(apart > 0) & (100 * apart >= _FAR * apart.max(initial=0))])


@lru_cache(maxsize=128)
def _distances(edge: int, grid: Grid) -> Ints:
    """From a gate to each cell: on foot with no walls in the way, plus as the crow flies."""
    start = int(grid.pairs[edge, 0])
    (first, neighbour, _), steps, reached = grid.neighbours, [-1] * len(grid), [start]
    steps[start] = 0
    for cell in reached:
        for other in neighbour[first[cell] : first[cell + 1]]:
            if steps[other] < 0:
                steps[other] = steps[cell] + 1
                reached.append(other)
    return np.asarray(CELL * np.array(steps) + abs(grid.sites - grid.sites[start]).max(axis=1))
