"""The roads of the path style, read back from the page without the code that drew them."""

from ctypes import c_uint

import numpy as np
import pypdfium2
from pypdfium2 import raw
from scipy import ndimage

import mazeprint
from tests.ink import (
    BLUE,
    EIGHT_WAYS,
    beside,
    darkest,
    filled,
    inks,
    lightest,
    pieces,
    points,
    rendered,
    touch,
    within,
)

_WIDTH = 1400  # of a page, in pixels
_PAINTS = (
    (raw.FPDFPageObj_GetStrokeColor, raw.FPDFPageObj_SetStrokeColor),
    (raw.FPDFPageObj_GetFillColor, raw.FPDFPageObj_SetFillColor),
)


def road_pages(subject, **printing):
    """The puzzle and its key, with the white paint of the floor made green."""
    sheet = mazeprint.worksheet(subject, style="path", key="page", wall_color=BLUE, **printing)
    with pypdfium2.PdfDocument(sheet.to_bytes()) as document:
        for page in document:
            _paint_white_green(page)
            yield rendered(page, 72 * _WIDTH / page.get_width())


def _paint_white_green(page):
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        for get_colour, set_colour in _PAINTS:
            get_colour(path, *(channels := [c_uint() for _ in "rgba"]))
            if all(channel.value == 255 for channel in channels):
                set_colour(path, 0, 255, 0, 255)


def floor_in(page):
    return (page[..., 1] > 160) & (page[..., 0] < 100) & (page[..., 2] < 100)


def check_roads(maze, puzzle, key, loops=False):
    (edges, stray_route, _), floor, marks = inks(puzzle), floor_in(puzzle), lightest(puzzle) < 90
    route = inks(key)[1]
    assert not stray_route.any(), "the puzzle shows a route"
    assert not touch(marks, edges), "a mark touches an edge"
    # Each bridge cuts the road beneath it, and nothing else may cut or join roads.
    whole = filled(floor)  # with a room's marks
    assert loops or pieces(whole) == 1 + len(maze.crossings), "the floor is in pieces"
    assert loops or not (whole & edges).any(), "two roads run together"

    open_floor = beside(floor) & (darkest(puzzle) > 100)
    mouth_at, mouths = ndimage.label(open_floor, EIGHT_WAYS)
    assert mouths == len(maze.gaps), "the road's edge has a hole"
    if mouths == 2:
        found = [points(mouth_at == number).mean(axis=0) for number in (1, 2)]
        _check_cells(maze, floor, np.array(found) @ (1j, 1))

    tunnels = sum(_is_tunnel(maze, *pair) for pair in zip(maze.route, maze.route[1:], strict=False))
    assert pieces(route) == 1 + tunnels, "the route is broken, or runs over a bridge's side"
    assert not touch(route, edges), "the route touches an edge"
    assert pieces(route & ~beside(whole)) == mouths, "the route leaves the road"


def _check_cells(maze, floor, mouths):
    """The mouths tell where the maze lies on the page."""
    gaps = np.array([gap[:4] for gap in maze.gaps]) @ (0.5, 0.5j, 0.5, 0.5j)
    scale = np.diff(mouths)[0] / np.diff(gaps)[0]
    cells = mouths.mean() + (np.array(maze.cells) @ (1, 1j) - gaps.mean()) * abs(scale)
    reached = within(floor, 0.25 * abs(scale))
    assert reached[cells.imag.astype(int), cells.real.astype(int)].all(), "a cell has no road"


def _is_tunnel(maze, one, other):
    middle = np.add(maze.cells[one], maze.cells[other]) / 2
    return any(np.allclose(middle, maze.cells[cell]) for cell in maze.crossings)


def check_road_sheet(maze, loops=False, **printing):
    check_roads(maze, *road_pages(maze, **printing), loops)
