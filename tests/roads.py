"""The roads of the path style, read back from SVG. Nothing here uses the code that drew them."""

from io import BytesIO

import numpy as np
from PIL import Image
from resvg_py import svg_to_bytes
from scipy import ndimage

import mazeprint
from tests.ink import BLUE, EIGHT_WAYS, inks, pieces, touch


def road_pages(subject, **printing):
    """The puzzle and its key, with the white paint of the floor made green."""
    for key in ("none", "only"):
        sheet = mazeprint.worksheet(subject, style="path", key=key, wall_color=BLUE, **printing)
        svg = sheet.to_bytes("svg").decode().replace("#ffffff", "#00ff00")
        png = svg_to_bytes(svg, width=1400, background="white", dpi=96, skip_system_fonts=True)
        yield np.array(Image.open(BytesIO(png)).convert("RGB"))


def floor_in(page):
    return (page[..., 1] > 160) & (page[..., 0] < 100) & (page[..., 2] < 100)


def check_roads(maze, puzzle, key, loops=False):
    (edges, stray_route, _), floor, marks = inks(puzzle), floor_in(puzzle), puzzle.max(axis=2) < 90
    route = inks(key)[1]
    assert not stray_route.any(), "the puzzle shows a route"
    assert not touch(marks, edges), "a mark touches an edge"
    # Each bridge cuts the road beneath it, and nothing else may cut or join roads.
    whole = ndimage.binary_fill_holes(floor)  # with a room's marks
    assert loops or pieces(whole) == 1 + len(maze.crossings), "the floor is in pieces"
    assert loops or not (whole & edges).any(), "two roads run together"

    paper = puzzle.min(axis=2) > 100
    mouth_at, mouths = ndimage.label(ndimage.maximum_filter(floor, 3) & paper, EIGHT_WAYS)
    assert mouths == len(maze.gaps), "the road's edge has a hole"
    if mouths == 2:
        found = ndimage.center_of_mass(mouth_at > 0, mouth_at, (1, 2))
        _check_cells(maze, floor, np.array(found) @ (1j, 1))

    tunnels = sum(_is_tunnel(maze, *pair) for pair in zip(maze.route, maze.route[1:], strict=False))
    assert pieces(route) == 1 + tunnels, "the route is broken, or runs over a bridge's side"
    assert not touch(route, edges), "the route touches an edge"
    assert pieces(route & ~ndimage.maximum_filter(whole, 3)) == mouths, "the route leaves the road"


def _check_cells(maze, floor, mouths):
    """The mouths tell where the maze lies on the page."""
    gaps = np.array([gap[:4] for gap in maze.gaps]) @ (0.5, 0.5j, 0.5, 0.5j)
    scale = np.diff(mouths)[0] / np.diff(gaps)[0]
    cells = mouths.mean() + (np.array(maze.cells) @ (1, 1j) - gaps.mean()) * abs(scale)
    away = ndimage.distance_transform_edt(~floor)[cells.imag.astype(int), cells.real.astype(int)]
    assert away.max() < 0.25 * abs(scale), "a cell has no road"


def _is_tunnel(maze, one, other):
    middle = np.add(maze.cells[one], maze.cells[other]) / 2
    return any(np.allclose(middle, maze.cells[cell]) for cell in maze.crossings)


def check_road_sheet(maze, loops=False, **printing):
    check_roads(maze, *road_pages(maze, **printing), loops)
