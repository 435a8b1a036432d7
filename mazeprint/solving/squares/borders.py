"""The outermost ring of an array of squares."""

from mazeprint.frozen.arrays import Flags
from mazeprint.solving.positions import Position

_MOST_GAPS = 8
_MOST_OPEN = 0.26  # of the border; two gaps are a quarter of the smallest maze's


def _border(rows: int, cols: int) -> list[Position]:
    """Clockwise from the top left."""
    around = [(0, col) for col in range(cols)] + [(row, cols - 1) for row in range(rows)]
    around += [(rows - 1 - row, cols - 1 - col) for row, col in around]
    return list(dict.fromkeys(around))


def border_gaps(wall: Flags) -> list[list[Position]]:
    """Each is a run of open squares."""
    runs: list[list[Position]] = [[]]
    for square in _border(*wall.shape):
        if wall[square]:
            runs.append([])
        else:
            runs[-1].append(square)
    if len(runs) > 1:  # the border is a ring
        runs[0] = runs.pop() + runs[0]
    return [run for run in runs if run]


def fills_border(wall: Flags) -> bool:
    """Whether the border is wall, but for a few gaps."""
    gaps = border_gaps(wall)
    return len(gaps) <= _MOST_GAPS and sum(map(len, gaps)) <= _MOST_OPEN * len(_border(*wall.shape))
