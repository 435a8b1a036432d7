"""Coordinates as text, for SVG and PDF alike."""

import numpy as np

from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.layout.items import Ink

Strings = np.ndarray[tuple[int, ...], np.dtype[np.object_]]


def number(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")


def decimals_for(ink: Ink) -> int:
    """How many decimals of a millimetre to write. A bold line hides more rounding."""
    return 2 if ink.width > 0.2 else 3


def fixed_point(points: Floats, decimals: int) -> Ints:
    """The coordinates as whole numbers, in units of the last decimal."""
    return np.asarray(np.rint(points * 10**decimals), np.int64)


def formatted(values: Ints, decimals: int, before: str = "") -> Strings:
    """Fixed-point values as text. A maze has few distinct ones, so each is formatted only once."""
    ordered = np.sort(values, axis=None)
    distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    strings = [f"{before}{value:.10g}" for value in (distinct / 10**decimals).tolist()]
    return np.asarray(np.array(strings, object)[distinct.searchsorted(values)])


def joined(*columns: Strings) -> str:
    """All the strings as one, row by row."""
    return "".join(np.column_stack(columns).ravel().tolist())
