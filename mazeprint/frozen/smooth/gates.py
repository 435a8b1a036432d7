"""Where the outline may be opened: straight out from a hub, with open paper beyond."""

from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.smooth.canvas import CELL, Canvas
from mazeprint.frozen.smooth.cells import NO_CELL, window
from mazeprint.frozen.smooth.discs import dilate, erode, rim

_HEADINGS = np.array([(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)])
_LENGTHS = np.array([100] * 4 + [141] * 4)  # of the headings, in hundredths


class Gate(NamedTuple):
    cell: int
    heading: tuple[int, int]  # outwards
    mouth: tuple[int, int]  # the first pixel of paper
    half_width: int
    clearing: tuple[int, int]  # from where the paper is open: the mouth, or past legs or spines


def find_gates(canvas: Canvas, cell_at: Ints, hubs: Ints) -> list[Gate]:
    """`hubs` are those of the cells that may have one.

    Gates that open straight onto the page are best, if some of them lie far enough apart.
    """
    gates = list(_all_gates(canvas, cell_at, hubs))
    direct = [gate for gate in gates if gate.clearing == gate.mouth]

    def span(some: list[Gate]) -> int:
        return int(np.ptp(hubs[[gate.cell for gate in some]], axis=0).max()) if some else 0

    return direct if 10 * span(direct) >= 7 * span(gates) else gates


def _all_gates(canvas: Canvas, cell_at: Ints, hubs: Ints) -> Iterator[Gate]:
    inland = erode(canvas.figure, canvas.stroke + 3)
    coast = _points(rim(canvas.figure))
    shore = dilate(cell_at == NO_CELL, 2)
    furthest = CELL + 3 * canvas.stroke // 2
    for cell in np.unique(cell_at[(cell_at != NO_CELL) & (cell_at < len(hubs)) & ~inland]).tolist():
        if not (ways_out := list(_ways_out(hubs[cell], canvas.figure, furthest))):
            continue
        near = window(hubs[cell], furthest + CELL)
        others = (cell_at[near] != cell) & (cell_at[near] != NO_CELL)
        # Neither a neighbour's stretch of the outline nor a detail may be cut.
        spared = others & shore[near] | (cell_at[near] == NO_CELL) & inland[near]
        offset = (hubs[cell] - (near[1].start, near[0].start))[:, None]
        to_spared, to_others = _points(spared) - offset, _points(others) - offset
        for heading, steps in ways_out:
            half_width = min(_clearance(to_spared, heading) - 1, canvas.pencil + 4)
            if half_width <= canvas.pencil or _clearance(to_others, heading) < canvas.pencil:
                continue
            mouth = hubs[cell] + steps * heading
            if (lane := _lane(mouth, heading, coast, half_width)) is not None:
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


def _lane(mouth: Ints, heading: Ints, coast: Ints, half_width: int) -> int | None:
    """The steps to where nothing lies within 45 degrees of the way out, so that any mark fits.

    None if something is in the way.
    """
    along, across = _along_and_across(coast - mouth[:, None], heading)
    square = int(heading @ heading)
    if ((along > (half_width + 3) * square) & (across**2 <= half_width**2 * square)).any():
        return None
    steps = int((along - across).max()) // square
    return steps if steps > 2 else 0
