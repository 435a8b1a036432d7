"""Reading printed pages back. Nothing here uses the code that drew them."""

import re

import numpy as np
import pypdfium2
from scipy import ndimage

import mazeprint

EIGHT_WAYS = np.ones((3, 3))
ID = re.compile(r"ID ((?:[0-9A-Z]{4}-){3,6}[0-9A-Z]{4})")
# Tests print walls in blue, to tell them from the black words and marks and the red route.
BLUE = "#0000ff"


def raster(pdf, page=0, dpi=100):
    with pypdfium2.PdfDocument(pdf) as document:
        return np.array(document[page].render(scale=dpi / 72).to_pil().convert("RGB"))


def texts(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def page_sizes_mm(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [tuple(side * 25.4 / 72 for side in page.get_size()) for page in document]


def inks(pixels):
    """Walls, route, and black marks."""
    red, green, blue = (pixels[..., channel].astype(np.int16) for channel in range(3))
    return blue - red > 100, red - green > 90, np.maximum(np.maximum(red, green), blue) < 140


def pieces(mask):
    return ndimage.label(mask, EIGHT_WAYS)[1]


def enclosed(mask):
    """How many spaces the ink cuts off from the edge of the page."""
    labels, _ = ndimage.label(~mask)
    return int((np.bincount(labels.ravel())[1:] > 6).sum()) - 1  # less the page, and sharp corners


def touch(one, other):
    return bool((ndimage.maximum_filter(one, 3) & other).any())


def bounds(mask):
    """Left, top, right and bottom."""
    rows, cols = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return cols[0], rows[0], cols[-1] + 1, rows[-1] + 1


def check_ink(puzzle, key, gaps=2, holes=0, loops=False):
    """The page shows a maze with one solution, and the key shows that solution."""
    walls, stray_route, marks = inks(puzzle)
    key_walls, route, key_marks = inks(key)
    assert not stray_route.any(), "the puzzle shows a route"
    assert (walls != key_walls).sum() <= 0.001 * walls.sum(), "the key's maze has moved"
    assert pieces(walls) > gaps if loops else pieces(walls) == gaps, "wrong number of wall pieces"
    assert holes is None or enclosed(walls) == holes, "the walls enclose a space"
    assert pieces(route) == 1, "the route is broken"
    assert not touch(route, walls), "the route touches a wall"
    assert not touch(marks, walls), "a mark touches a wall"
    assert not touch(route, key_marks), "the route touches a mark"
    assert enclosed(route) == 0, "the route crosses itself"

    to_wall, nearest = ndimage.distance_transform_edt(~walls, return_indices=True)
    to_route = ndimage.distance_transform_edt(~route)
    left, top, right, bottom = bounds(route)
    stroke = np.pad(route[top:bottom, left:right], 1)
    half_route = np.percentile(ndimage.distance_transform_edt(stroke)[stroke], 25)
    half_corridor = np.median(to_wall[route]) + half_route
    reached = np.argwhere(key_marks & (to_route < max(walls.shape) / 45))
    assert len(reached) and np.ptp(reached, axis=0).max() > max(walls.shape) / 12, (
        "the route ends early"
    )
    assert np.percentile(to_wall[route], 80) < 2.5 * half_corridor, "the route leaves the corridors"
    if gaps == 2 and not loops:
        # The solution is the one corridor that has a different piece of wall on either side.
        piece = ndimage.label(walls, EIGHT_WAYS)[0][tuple(nearest)]
        parting = (piece[1:, 1:] != piece[:-1, 1:]) | (piece[1:, 1:] != piece[1:, :-1])
        solution = parting & (to_wall[1:, 1:] < 1.15 * half_corridor)
        covered = (to_route[1:, 1:][solution] < 1.2 * half_corridor).mean()
        assert covered > 0.9, "the route strays from the solution"


def check_sheet(maze, dpi=90, holes=0, loops=False, **printing):
    pdf = mazeprint.worksheet(maze, wall_color=BLUE, **printing).to_bytes()
    check_ink(raster(pdf, 0, dpi), raster(pdf, 1, dpi), len(maze.gaps), holes, loops)


def assert_alike(one, other):
    """No ink of either is more than a pixel from like ink in the other."""
    assert one.shape == other.shape
    for a, b in ((one, other), (other, one)):
        assert (ndimage.minimum_filter(b, (3, 3, 1)).astype(int) - a).max() < 128
