"""Reading printed pages back. Nothing here uses the code that drew them."""

import math
import re

import numpy as np
import pypdfium2
from scipy import ndimage, spatial

import mazeprint

EIGHT_WAYS = np.ones((3, 3))
ID = re.compile(r"ID ((?:[0-9A-Z]{4}-){3,6}[0-9A-Z]{4})")
# Tests print walls in blue, to tell them from the black words and marks and the red route.
BLUE = "#0000ff"


def raster(pdf, page=0, dpi=100):
    with pypdfium2.PdfDocument(pdf) as document:
        return rendered(document[page], dpi)


def rendered(page, dpi):
    return page.render(scale=dpi / 72, rev_byteorder=True).to_numpy().copy()


def texts(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def page_sizes_mm(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [tuple(side * 25.4 / 72 for side in page.get_size()) for page in document]


def _channels(pixels):
    return np.ascontiguousarray(np.moveaxis(pixels[..., :3], 2, 0))


def darkest(pixels):
    """Each pixel's darkest channel. This is far quicker than `pixels.min(axis=2)`."""
    return _channels(pixels).min(axis=0)


def lightest(pixels):
    """Each pixel's lightest channel."""
    return _channels(pixels).max(axis=0)


def chroma(pixels):
    """How far each pixel is from grey."""
    return np.ptp(_channels(pixels), axis=0)


def inks(pixels):
    """Walls, route, and black marks."""
    red, green, blue = channels = _channels(pixels)
    return _excess(blue, red) > 100, _excess(red, green) > 90, channels.max(axis=0) < 140


def _excess(one, other):
    """The difference of two channels, or 0 where that would be negative."""
    return one - np.minimum(one, other)


def pieces(mask):
    return ndimage.label(mask[around(mask)], EIGHT_WAYS)[1]


def enclosed(mask):
    """How many spaces the ink cuts off from the edge of the page."""
    labels, _ = ndimage.label(~mask[around(mask, 7)])
    return int((np.bincount(labels.ravel())[1:] > 6).sum()) - 1  # less the page, and sharp corners


def filled(mask):
    """The mask with its holes filled. This is far quicker than SciPy's `binary_fill_holes`."""
    whole, box = mask.copy(), around(mask)
    spaces, _ = ndimage.label(~np.pad(mask[box], 1))
    whole[box] = spaces[1:-1, 1:-1] != spaces[0, 0]
    return whole


def touch(one, other):
    return bool((beside(one) & other).any())


def beside(mask):
    """The mask and the eight neighbours of each of its pixels."""
    return within(mask, 1.5)


def within(mask, radius):
    """The pixels that are less than `radius` from the mask.

    It stamps a disc a row at a time on the page as one long integer, with a bit for each pixel.
    That is far quicker than a distance transform.
    """
    reach = max(0, math.ceil(radius))
    padded = np.pad(mask, ((0, 0), (0, reach)))  # so that no row spills into the next
    near, half_width, row = 0, 0, padded.shape[1]
    widened = int.from_bytes(np.packbits(padded, bitorder="little").tobytes(), "little")
    for down in reversed(range(reach)):
        while math.hypot(half_width + 1, down) < radius:
            half_width += 1
            widened |= widened << 1 | widened >> 1
        near |= widened << down * row | widened >> down * row
    packed = np.frombuffer(
        near.to_bytes((padded.size + reach * row + reach) // 8 + 1, "little"), np.uint8
    )
    bits = np.unpackbits(packed, count=padded.size, bitorder="little")
    return bits.view(bool).reshape(padded.shape)[:, : mask.shape[1]]


def points(mask):
    """The row and column of each pixel. This is far quicker than `np.argwhere`."""
    return np.column_stack(np.divmod(np.flatnonzero(mask), mask.shape[1]))


def distances(start, goal):
    """How far each pixel of one mask is from the nearest pixel of another."""
    rim = points(goal & beside(~goal))
    tree = spatial.KDTree(rim, leafsize=32, compact_nodes=False, balanced_tree=False)
    found, _ = tree.query(points(start))
    return np.where(goal[start], 0, found)


def around(mask, margin=0):
    """The slices that hold the mask and a margin, or the whole page if the mask is empty."""
    if not mask.any():
        return np.s_[:, :]
    left, top, right, bottom = bounds(mask)
    return np.s_[max(0, top - margin) : bottom + margin, max(0, left - margin) : right + margin]


def bounds(mask):
    """Left, top, right and bottom."""
    rows, cols = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return cols[0], rows[0], cols[-1] + 1, rows[-1] + 1


def check_ink(puzzle, key, gaps=2, holes=0, loops=False):
    """The page shows a maze with one solution, and the key shows that solution."""
    walls, stray_route, marks = inks(puzzle)
    key_walls, route, key_marks = inks(key)
    assert not stray_route.any(), "the puzzle shows a route"
    moved = np.count_nonzero(walls != key_walls)
    assert moved <= 0.001 * np.count_nonzero(walls), "the key's maze has moved"
    assert pieces(walls) > gaps if loops else pieces(walls) == gaps, "wrong number of wall pieces"
    assert holes is None or enclosed(walls) == holes, "the walls enclose a space"
    assert pieces(route) == 1, "the route is broken"
    assert not touch(route, walls), "the route touches a wall"
    assert not touch(marks, walls), "a mark touches a wall"
    assert not touch(route, key_marks), "the route touches a mark"
    assert enclosed(route) == 0, "the route crosses itself"

    to_wall = distances(route, walls)
    half_corridor = np.median(to_wall) + np.percentile(distances(route, ~route), 25)
    reached = points(key_marks & within(route, max(walls.shape) / 45))
    assert len(reached) and np.ptp(reached, axis=0).max() > max(walls.shape) / 12, (
        "the route ends early"
    )
    assert np.percentile(to_wall, 80) < 2.5 * half_corridor, "the route leaves the corridors"
    if gaps == 2 and not loops:
        box = around(walls | route, math.ceil(1.15 * half_corridor) + 1)
        solution = _parting(walls[box]) & within(walls[box], 1.15 * half_corridor)[1:, 1:]
        covered = within(route[box], 1.2 * half_corridor)[1:, 1:][solution].mean()
        assert covered > 0.9, "the route strays from the solution"


def _parting(walls):
    """The line midway between two pieces of wall, which runs along the solution."""
    nearest = ndimage.distance_transform_edt(~walls, return_distances=False, return_indices=True)
    piece = ndimage.label(walls, EIGHT_WAYS)[0][tuple(nearest)]
    return (piece[1:, 1:] != piece[:-1, 1:]) | (piece[1:, 1:] != piece[1:, :-1])


def check_sheet(maze, dpi=90, holes=0, loops=False, **printing):
    pdf = mazeprint.worksheet(maze, wall_color=BLUE, **printing).to_bytes()
    check_ink(raster(pdf, 0, dpi), raster(pdf, 1, dpi), len(maze.gaps), holes, loops)


def assert_alike(one, other):
    """No ink of either is more than a pixel from like ink in the other."""
    assert one.shape == other.shape
    for a, b in ((one, other), (other, one)):
        assert (_darkest_nearby(b).astype(np.int16) - a).max() < 128


def _darkest_nearby(pixels):
    """The least of each channel among a pixel and its eight neighbours."""
    padded = np.pad(pixels, ((1, 1), (1, 1), (0, 0)), "edge")
    rows = np.minimum(np.minimum(padded[:-2], padded[1:-1]), padded[2:])
    return np.minimum(np.minimum(rows[:, :-2], rows[:, 1:-1]), rows[:, 2:])
