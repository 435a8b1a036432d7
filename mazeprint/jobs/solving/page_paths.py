"""The paths that a PDF's page draws."""

from collections.abc import Iterator
from ctypes import c_float
from typing import Any, NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Floats

_LEAST_POINTS = 8  # of a maze's path


class PagePath(NamedTuple):
    """A path of the page."""

    points: Floats  # in its own space
    to_pixels: Floats  # a matrix


def paths_on(page: Any, size: tuple[int, int]) -> list[PagePath]:
    """`size` is that of its picture."""
    across, down = np.divide(size, page.get_size())
    return list(_paths(page, np.array([(across, 0, 0), (0, -down, 0), (0, size[1], 1)])))


def _paths(page: Any, page_to_pixels: Floats) -> Iterator[PagePath]:
    from pypdfium2 import raw

    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        if (count := raw.FPDFPath_CountSegments(path)) >= _LEAST_POINTS:
            points = np.empty((count, 2))
            x, y = c_float(), c_float()
            for number in range(count):
                raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, number), x, y)
                points[number] = x.value, y.value
            if np.ptp(points):
                yield PagePath(points, _to_page(path) @ page_to_pixels)


def _to_page(part: Any) -> Floats:
    own = _array(part.get_matrix())
    return own @ _to_page(part.container) if part.container else own


def _array(matrix: Any) -> Floats:
    return np.column_stack([np.reshape(matrix.get(), (3, 2)), (0, 0, 1)])
