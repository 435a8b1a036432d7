"""Coordinates as text, for SVG and PDF alike."""

import numpy as np

from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.layout.items import Ink

Words = np.ndarray[tuple[int, ...], np.dtype[np.object_]]


def number(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")


def decimals_for(ink: Ink) -> int:
    """Of a millimetre. A bold line hides more rounding than a fine one or a filled edge."""
    return 2 if ink.width > 0.2 else 3


def steps(points: Floats, decimals: int) -> Ints:
    """In units of the last decimal."""
    return np.asarray(np.rint(points * 10**decimals), np.int64)


def spelled(steps: Ints, decimals: int, before: str = "") -> Words:
    """A maze has few distinct coordinates, so each is spelled once and then looked up."""
    ordered = np.sort(steps, axis=None)
    distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    words = [f"{before}{value:.10g}" for value in (distinct / 10**decimals).tolist()]
    return np.asarray(np.array(words, object)[distinct.searchsorted(steps)])


def joined(*columns: Words) -> str:
    """Row by row."""
    return "".join(np.column_stack(columns).ravel().tolist())
