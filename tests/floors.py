"""The floor of a smooth maze as a pencil finds it. Nothing here uses the code that drew it."""

import numpy as np
from scipy import ndimage

import mazeprint
from tests.ink import (
    BLUE,
    EIGHT_WAYS,
    bounds,
    distances,
    inks,
    pieces,
    points,
    raster,
    touch,
    within,
)

CORRIDORS = {"square": 1, "hex": 0.8, "triangle": 0.8}  # in cell widths


def on_page(maze, walls):
    """The cells' centres and the gaps' ends as columns and rows, and the pixels to a cell."""
    corners = np.reshape(maze.walls, (-1, 2))
    low, high = corners.min(axis=0), corners.max(axis=0)
    left, top, right, bottom = bounds(walls)
    is_stroked = any(line[0] != line[-1] for line in maze.outline)
    pen = 2 * np.percentile(distances(walls, ~walls), 95) if is_stroked else 0
    scale = (max(right - left, bottom - top) - pen) / (high - low).max()
    shift = np.array([left + right, top + bottom]) / 2 - (low + high) / 2 * scale
    gaps = np.reshape(maze.gaps, (-1, 2, 2))
    return (np.array(maze.cells) * scale + shift).astype(int), gaps * scale + shift, scale


def floor_of(walls, centres, gaps):
    """What a pencil can reach from a cell, with each gap shut by the shortest lines that do it."""
    shut, ink = walls.copy(), points(walls)[:, ::-1]
    for one, other in gaps:
        middle = (one + other) / 2
        for end in (one, other):
            own = ink[(ink - middle) @ (end - middle) > 0.5 * (end - middle) @ (end - middle)]
            nearest = own[np.hypot(*(own - middle).T).argmin()]
            x, y = np.linspace(middle, nearest + 0.5, 400).astype(int).T
            shut[y, x] = True
    spaces = ndimage.label(~shut)[0]
    return spaces == spaces[centres[0, 1], centres[0, 0]]


def check_floor(maze, puzzle, key, loops=False):
    walls, stray_route, marks = inks(puzzle)
    _, route, key_marks = inks(key)
    centres, gaps, scale = on_page(maze, walls)
    floor = floor_of(walls, centres, gaps)
    x, y = centres.T

    assert not floor[0, 0], "the outline leaks"
    assert floor[y, x].all(), "a cell is walled off"
    cells = np.zeros_like(floor)
    cells[y, x] = True
    assert within(cells, 2.9 * scale)[floor].all(), "there is floor that belongs to no cell"

    # In a perfect maze all that the floor touches hangs together, on either side of the route.
    parts = ndimage.label(walls, EIGHT_WAYS)[0]
    sides = np.unique(parts[within(floor, 1.1) & walls])
    assert loops or len(sides) == len(gaps), "there is a second way, round an island or by a sliver"

    corridor = CORRIDORS[maze.grid] * scale * 7 / 8  # less a wall
    wide = ~within(walls, corridor / 4 - 0.5)
    rooms = ndimage.label(wide & floor, EIGHT_WAYS)[0]
    roaming = rooms == np.bincount(rooms[rooms > 0]).argmax()
    reached = within(roaming, 0.1 * scale + 1)  # a centre is known to a pixel or two
    assert reached[y, x].all(), "a passage is under half a corridor"

    assert not stray_route.any(), "the puzzle shows a route"
    assert pieces(route) == 1, "the route is broken"
    assert not touch(route, walls), "the route touches a wall"
    assert not touch(route, key_marks), "the route touches a mark"
    assert not touch(marks, walls), "a mark touches a wall"
    for gap in gaps.mean(axis=1):
        assert np.hypot(*(points(route)[:, ::-1] - gap).T).min() < 3, "the route misses a gap"


def pages_of(maze, dpi=90, **printing):
    pdf = mazeprint.worksheet(maze, wall_color=BLUE, **printing).to_bytes()
    return raster(pdf, 0, dpi), raster(pdf, 1, dpi)


def check_smooth_sheet(maze, dpi=90, loops=False, **printing):
    check_floor(maze, *pages_of(maze, dpi, **printing), loops)
