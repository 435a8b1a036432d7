"""Reach: the share of a maze's cells that its route comes near. The rest is mere texture."""

from functools import lru_cache

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.grid import Grid

_ROWS_AT_ONCE = 256


def reach_of(grid: Grid, route: Ints | Flags) -> float:
    near_any = np.bitwise_or.reduce(_near(grid)[route])
    return np.count_nonzero(np.unpackbits(near_any)) / len(grid)


@lru_cache(maxsize=12)
def _near(grid: Grid) -> Ints:
    """Per cell, a bit for each cell that is within a quarter of the root of their number."""
    x, y = grid.centres(slice(None)).astype(np.float32).T
    some = (slice(first, first + _ROWS_AT_ONCE) for first in range(0, len(grid), _ROWS_AT_ONCE))
    squares = ((x[rows, None] - x) ** 2 + (y[rows, None] - y) ** 2 for rows in some)
    return np.vstack([np.packbits(square <= len(grid) / 16, axis=1) for square in squares])
