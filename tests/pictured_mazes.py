"""Pictures of mazes whose true routes are known: our own pages, and mazes drawn by other code."""

import random
from collections import deque
from ctypes import c_float
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
import pypdfium2
from PIL import Image, ImageDraw
from pypdfium2 import raw
from scipy.spatial import KDTree

import mazeprint
from mazeprint.layout.items import Group, leaves
from tests.ink import raster

DPI = 150


class Puzzle(NamedTuple):
    picture: Image.Image
    walls: np.ndarray
    route: np.ndarray  # rows and columns
    has_loops: bool | None = False  # None if its shortest route is not known
    has_direction: bool = False  # its start is told from its finish by colour
    has_rule: bool = False  # so only its own route will do, and that passes over things


def _walked(corners):
    corners = np.array(corners, float)
    along = np.r_[0, np.hypot(*np.diff(corners, axis=0).T).cumsum()]
    return np.column_stack([np.interp(np.arange(along[-1]), along, axis) for axis in corners.T])


def follows(positions, puzzle):
    """Whether a line joins the true ends, through no wall, by the true route or one as short."""
    line, truth = _walked(positions), _walked(puzzle.route)
    corridor = 2 * np.median(KDTree(np.argwhere(puzzle.walls)).query(truth)[0])
    side = max(puzzle.walls.shape)
    if not puzzle.has_direction and np.hypot(*(line[0] - truth[0])) > np.hypot(
        *(line[0] - truth[-1])
    ):
        line = line[::-1]
    # Its ends may go further than the key's do: out to an arrow, or up to the mark in a room.
    slack = 1.5 * corridor + 0.03 * side
    if np.hypot(*(line[[0, -1]] - truth[[0, -1]]).T).max() > slack:
        return False
    middle = line[int(slack) : -int(slack)]
    if puzzle.has_rule:
        pairs = (truth, middle), (line, truth[int(slack) : -int(slack)])
        return all(KDTree(a).query(b)[0].max(initial=0) < 0.8 * corridor for a, b in pairs)
    if puzzle.walls[
        tuple(np.rint(middle).astype(int).clip(0, np.array(puzzle.walls.shape) - 1).T)
    ].any():
        return False
    if puzzle.has_loops is None:
        return len(line) < 1.15 * len(truth) + 2 * slack
    if puzzle.has_loops:
        return 0.65 * len(truth) - slack < len(line) < 1.15 * len(truth) + 2 * slack
    return KDTree(truth).query(middle)[0].max(initial=0) < 1.2 * corridor


def ours(maze, **printing):
    """The route is the last path that is painted on the key."""
    pdf = mazeprint.worksheet(maze, **printing).to_bytes()
    with pypdfium2.PdfDocument(pdf) as document:
        key = document[1]
        *_, path = key.get_objects([raw.FPDF_PAGEOBJ_PATH])
        points, x, y = [], c_float(), c_float()
        for number in range(raw.FPDFPath_CountSegments(path)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, number), x, y)
            across, up = path.get_matrix().on_point(x.value, y.value)
            points.append((key.get_height() - up, across))
    picture = Image.fromarray(raster(pdf, 0, DPI))
    has_loops = len(maze.passages) >= len(maze.cells)
    walls, route = np.asarray(picture).min(axis=2) < 100, np.array(points) * DPI / 72
    return Puzzle(picture, without_rails(walls, route), route, has_loops)


def without_rails(walls, route):
    """The true route meets ink only where it goes under a bridge, so a line may cross there."""
    inked, truth = np.argwhere(walls), _walked(route)
    away = KDTree(inked).query(truth)[0]
    near = KDTree(truth[away < 1]).query(inked, distance_upper_bound=np.median(away))[0]
    walls = walls.copy()
    walls[tuple(inked[np.isfinite(near)].T)] = False
    return walls


def twisted(maze, **printing):
    """A puzzle with a twist. Of a match's routes, it has the first hero's."""
    sheet = mazeprint.worksheet(maze, **printing)
    items, drawing = sheet._plan.page(2).items, sheet._plan.puzzle.sheet.drawing
    route = next(_routes_in(items))
    if maze.puzzle in ("jumps", "reveal"):  # their keys shade squares, and draw no line
        scale, *corner = drawing.placement
        route = drawing.figure.route_line * scale + corner
        route += items[0].shift if printing.get("bare") else 0
    route = route[:, ::-1] * DPI / 25.4
    picture = Image.fromarray(raster(sheet.to_bytes(), 0, DPI))
    return Puzzle(picture, np.asarray(picture).min(axis=2) < 100, route, has_rule=True)


def _routes_in(items):
    for group in (item for item in items if isinstance(item, Group)):
        lines = (ink.path.points for ink in leaves(group.items))
        for line in lines if group.name == "route" else _routes_in(group.items):
            yield line + group.shift


def carved(rows, cols, loops, rng):
    """A grid of squares, by a random walk that backs up."""
    wall = np.ones((2 * rows + 1, 2 * cols + 1), bool)
    wall[1, 1], trail = False, [(1, 1)]
    while trail:
        y, x = trail[-1]
        beside = [(y - 2, x), (y + 2, x), (y, x - 2), (y, x + 2)]
        fresh = [(v, u) for v, u in beside if 0 < v < 2 * rows and 0 < u < 2 * cols and wall[v, u]]
        if not fresh:
            trail.pop()
            continue
        trail.append(step := rng.choice(fresh))
        wall[step] = wall[(y + step[0]) // 2, (x + step[1]) // 2] = False
    inner = [
        (y, x)
        for y, x in product(range(1, 2 * rows), range(1, 2 * cols))
        if (y + x) % 2 and wall[y, x]
    ]
    for square in rng.sample(inner, int(loops * len(inner))):
        wall[square] = False
    return wall


def shortest(wall, start, finish):
    towards, queue = {finish: None}, deque([finish])
    while start not in towards:
        y, x = here = queue.popleft()
        for step in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
            is_inside = 0 <= step[0] < len(wall) and 0 <= step[1] < wall.shape[1]
            if is_inside and not wall[step] and step not in towards:
                towards[step] = here
                queue.append(step)
    route = [start]
    while towards[route[-1]]:
        route.append(towards[route[-1]])
    return route


class Look(NamedTuple):
    """How another program draws. Widths are in pixels."""

    wall: int = 3
    floor: int = 27
    margin: int = 40
    ink: str = "black"
    paper: str = "white"
    ends: str = "gaps"  # or dots or squares in a closed maze, or painted gaps
    colors: tuple[str, str] = ("#18a030", "#e02020")
    loops: float = 0
    ruled: bool = False  # pale lines between all the cells
    tiled: str | None = None  # the colour of a hairline round every square
    grey_walls: int = 0  # so many of the walls beside the route are light grey
    pen: str | None = None  # the colour in which it has been solved


def drawn(look, seed, rows=12, cols=15):
    rng = random.Random(seed)
    wall = carved(rows, cols, look.loops, rng)
    start, finish = (2 * rows - 1, 2 * rng.randrange(cols) + 1), (1, 2 * rng.randrange(cols) + 1)
    if look.ends in ("gaps", "painted"):
        start, finish = (2 * rows, start[1]), (0, finish[1])
        wall[start] = wall[finish] = False
    route = shortest(wall, start, finish)
    ys, xs = (
        look.margin + np.r_[0, np.where(np.arange(side) % 2, look.floor, look.wall).cumsum()]
        for side in wall.shape
    )
    picture = Image.new("RGB", (xs[-1] + look.margin, ys[-1] + look.margin), look.paper)
    pen = ImageDraw.Draw(picture)

    def box(square, inset=0):
        y, x = square
        return [xs[x] + inset, ys[y] + inset, xs[x + 1] - 1 - inset, ys[y + 1] - 1 - inset]

    for y, x in product(*map(range, wall.shape)):
        if wall[y, x] or (look.ruled and (y + x) % 2 and (y, x) not in (start, finish)):
            pen.rectangle(box((y, x)), look.ink if wall[y, x] else "#dcdcdc")
    walls = np.pad(wall.repeat(np.diff(ys), 0).repeat(np.diff(xs), 1), look.margin)
    cells = set(route)
    parting = [
        ((y + v) // 2, (x + u) // 2)
        for y, x in route[1:-1]
        for v, u in ((y + 2, x), (y, x + 2))
        if y % 2 and x % 2 and (v, u) in cells
    ]
    parting = [square for square in parting if wall[square]]
    for square in rng.sample(parting, min(len(parting), look.grey_walls)):
        pen.rectangle(box(square), "#d2d2d2")
    middles = np.array(
        [((ys[y] + ys[y + 1] - 1) / 2, (xs[x] + xs[x + 1] - 1) / 2) for y, x in route]
    )
    for a, b in pairwise(middles[:, ::-1].tolist()) if look.pen else ():
        pen.line([*a, *b], look.pen, max(1, look.floor // 6))
    for square, color in zip((start, finish), look.colors, strict=True):
        if look.ends == "dots":
            pen.ellipse(box(square, look.floor // 5), color)
        elif look.ends != "gaps":
            pen.rectangle(box(square), color)
    for square in product(*map(range, wall.shape)) if look.tiled else ():
        pen.rectangle(box(square), outline=look.tiled)
    return Puzzle(picture, walls, middles, bool(look.loops), look.ends != "gaps")
