"""The roads of the path style, read back from the page without the code that drew them."""

from ctypes import c_uint
from itertools import pairwise

import numpy as np
import pypdfium2
from pypdfium2 import raw
from scipy import ndimage

import mazeprint
from tests.ink import (
    BLUE,
    EIGHT_WAYS,
    beside,
    chroma,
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

    paper = darkest(puzzle) > 240
    ground = (chroma(puzzle) < 4) & (darkest(puzzle) > 190) & (darkest(puzzle) < 230)
    among_roads = ~within(~within(floor, 0.02 * _WIDTH), 0.025 * _WIDTH) & ~beside(whole)
    if not maze.outline:  # which may have holes
        assert (ground & among_roads).sum() >= 9 * (paper & among_roads).sum(), "white ground"
    assert ground.sum() > 0.1 * floor.sum(), "the ground is not grey"

    open_floor = beside(floor) & (darkest(puzzle) > 100)
    mouth_at, mouths = ndimage.label(open_floor, EIGHT_WAYS)
    assert mouths == len(maze.gaps), "the road's edge has a hole"
    if mouths == 2:
        found = [points(mouth_at == number).mean(axis=0) for number in (1, 2)]
        _check_cells(maze, floor, np.array(found) @ (1j, 1))

    covered = _covered(key)
    tunnels = [cell for pair in pairwise(maze.route) for cell in _bridges_over(maze, *pair)]
    twice = set(tunnels) & set(maze.route)  # there the route above cuts the one below in two
    at_bridges = within(covered, 3 * _thickness(edges) + 3)
    rails = at_bridges & beside(edges) & within(route, 2 * _thickness(edges))
    assert pieces(covered) == len(tunnels) + len(twice), "the route is lost under a bridge"
    joined = ndimage.label(route | rails, EIGHT_WAYS)[0][route]
    assert joined.min() == joined.max(), "the route is broken"
    assert not (route & ~beside(~edges)).any(), "the route runs over a bridge's side"
    assert not touch(route & ~at_bridges, edges), "the route touches an edge"
    assert pieces(route & ~beside(whole)) == mouths, "the route leaves the road"


def _covered(key):
    """Where the route is pale, apart from its soft edge."""
    pale = (key[..., 0] > 230) & (key[..., 1] > 120) & (key[..., 1] < 170)
    return ~beside(~pale)


def _thickness(lines):
    return 2 * lines.sum() / (lines & beside(~lines)).sum()


def _check_cells(maze, floor, mouths):
    """The mouths tell where the maze lies on the page."""
    gaps = np.array([gap[:4] for gap in maze.gaps]) @ (0.5, 0.5j, 0.5, 0.5j)
    scale = np.diff(mouths)[0] / np.diff(gaps)[0]
    cells = mouths.mean() + (np.array(maze.cells) @ (1, 1j) - gaps.mean()) * abs(scale)
    reached = within(floor, 0.25 * abs(scale))
    assert reached[cells.imag.astype(int), cells.real.astype(int)].all(), "a cell has no road"


def _bridges_over(maze, one, other):
    middle = np.add(maze.cells[one], maze.cells[other]) / 2
    return [cell for cell in maze.crossings if np.allclose(middle, maze.cells[cell])]


def check_road_sheet(maze, loops=False, **printing):
    check_roads(maze, *road_pages(maze, **printing), loops)
