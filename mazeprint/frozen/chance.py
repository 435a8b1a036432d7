"""Randomness that never changes, so that a printed ID lasts.

Python and NumPy do not promise stable generators. Here every choice is a SplitMix64 hash of the
seed, which has 32 bits, a purpose and a key.
"""

from collections.abc import Iterator
from enum import IntEnum
from itertools import chain, count
from typing import Any

import numpy as np

from mazeprint.frozen.arrays import Ints

_MASK = 2**64 - 1
_GOLDEN = 0x9E3779B97F4A7C15


class Purpose(IntEnum):
    """Keeps the choices of one seed independent. The numbers are part of every ID's meaning."""

    CUT = 1
    DOOR = 2
    SEAM = 3
    WEIGHT = 4
    WALK = 5
    OPENING = 6
    DEAD_END = 7
    LOOP = 8
    CANDIDATE = 9
    CROSSING = 10
    WEAVE = 11
    LABEL = 12
    PLOT = 13
    BYPASS = 14
    ROOM = 15


def draw(seed: int, purpose: Purpose, key: int = 0) -> int:
    """A random number below 2**63."""
    return int(_hash(seed, purpose, key))


def draws(seed: int, purpose: Purpose, keys: Ints) -> Ints:
    """What `draw` gives for each of the keys."""
    return np.asarray(_hash(seed, purpose, keys.astype(np.uint64))).view(np.int64)


def stream(seed: int, purpose: Purpose) -> Iterator[int]:
    """What `draw` gives for the keys 0, 1, 2 and so on."""
    batch = 1024
    return chain.from_iterable(
        draws(seed, purpose, np.arange(first, first + batch)).tolist() for first in count(0, batch)
    )


def _hash(seed: int, purpose: Purpose, key: Any) -> Any:
    return _mix((_mix(purpose << 32 | seed) + key * _GOLDEN) & _MASK) >> 1


def _mix(z: Any) -> Any:
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & _MASK
    return z ^ z >> 31
