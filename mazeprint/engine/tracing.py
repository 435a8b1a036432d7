"""The walls, outline and route of a smooth maze, as lines and areas to draw.

No ID depends on this, so it may use floats. `frozen.smooth` explains the terms.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from mazeprint.engine.areas import geometries_of, lines_of, moved, rings_of
from mazeprint.engine.contours import area_of
from mazeprint.engine.segments import corners_of, segments_of
from mazeprint.engine.shading import masses_in, pockets_in
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.frozen.graph import spanning_forest
from mazeprint.frozen.smooth.art import Art
from mazeprint.frozen.smooth.canvas import CELL
from mazeprint.frozen.smooth.cells import NO_CELL
from mazeprint.frozen.smooth.clipping import Clipping
from mazeprint.frozen.smooth.gates import Gate

_SLACK = 1.8  # what the clipping's pixels may lack of the true floor
_TRACING_ERROR = 0.5  # of the art's pixel: how far two tracings of one edge may differ
_STUB = 0.66  # of a tile's edge; a shorter wall with a free end is left out
_TOUCHING = 0.1
# The route's clearances and moves, in corridor widths.
_STRAIGHT_PAST = 0.37  # a little more than a short cut past a post would have
_AMPLE, _NUDGE = 0.42, 0.07
_MOVES = np.array(
    [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (0.7, 0.7), (-0.7, 0.7), (0.7, -0.7), (-0.7, -0.7)]
)


class _Geometry(NamedTuple):
    """What all the mazes of one clipping share, in the clipping's pixels."""

    figure: BaseGeometry
    floor: BaseGeometry
    ink: BaseGeometry  # the art's own drawing, round the floor and as islands in it
    outline: BaseGeometry  # the figure's edge, where the ink does not draw it
    seals: BaseGeometry  # the floor's edge, where neither does: along bridges, across thin parts
    borders: Floats  # x1, y1, x2, y2 of each piece of the lattice between two cells
    pairs: Ints  # per border: those cells, the lower first


@lru_cache(maxsize=8)
def _geometry_of(clipping: Clipping) -> _Geometry:
    left, top, width, height = clipping.frame
    rows, cols = clipping.art.figure.shape
    placing = (width / cols, 0, 0, height / rows, left, top)
    figure, free, ink = (affine_transform(area, placing) for area in _areas(clipping.art))
    floor = _floor(free, clipping)
    error = _TRACING_ERROR * width / cols
    outline = figure.boundary - ink - floor.buffer(-error)  # a bridge opens it
    seals = floor.boundary - ink - outline.buffer(error, cap_style="flat")
    return _Geometry(figure, floor, ink - floor, outline, seals, *_borders(floor, clipping))


@lru_cache(maxsize=8)
def _areas(art: Art) -> tuple[BaseGeometry, BaseGeometry, BaseGeometry]:
    """The art's three bitmaps as areas: its figure, its free space and its ink."""
    figure = area_of(art.figure)
    if not art.ink.any():
        free = figure if (art.free == art.figure).all() else area_of(art.free)
        return figure, free, shapely.Polygon()
    # Ink reaches a little over the floor's edge, so that no crack shows between them.
    return figure, area_of(art.free), area_of(art.ink, threshold=0.35)


def _floor(free: BaseGeometry, clipping: Clipping) -> BaseGeometry:
    """The cells, grown out to the true edge and into its sharp corners."""
    cells = area_of(clipping.cell_at != NO_CELL)
    near, rest = cells.buffer(CELL / 2), shapely.get_parts(free - cells.buffer(_SLACK))
    shapely.prepare(near)
    parts = shapely.get_parts(free - shapely.union_all(rest[~shapely.contains(near, rest)]))
    return max(parts, key=lambda part: part.area)


def _borders(floor: BaseGeometry, clipping: Clipping) -> tuple[Floats, Ints]:
    edges = geometries_of(clipping.tiles.segments)
    shapely.prepare(floor)
    edges = edges[shapely.intersects(floor, edges)]
    cut = ~shapely.contains(floor, edges)
    edges[cut] = shapely.intersection(edges[cut], floor)
    parts = shapely.get_parts(edges)
    parts = parts[shapely.length(parts) > 0]
    starts, stops = (shapely.get_coordinates(shapely.get_point(parts, end)) for end in (0, -1))
    right, left = _cell_beside(starts, stops, clipping), _cell_beside(stops, starts, clipping)
    pairs = np.sort(np.column_stack([right, left]))
    between = (pairs[:, 0] != NO_CELL) & (pairs[:, 0] != pairs[:, 1])
    return np.hstack([starts, stops])[between], pairs[between]


def _cell_beside(starts: Floats, stops: Floats, clipping: Clipping) -> Ints:
    """The cell to the right of each segment, looked for from its middle outwards."""
    along = stops - starts
    right = along[:, ::-1] * (-1, 1) / np.hypot(*along.T)[:, None]
    found = np.full(len(starts), NO_CELL)
    for share in (0.5, 0.3, 0.7, 0.12, 0.88):
        x, y = (starts + share * along + 1.1 * right).astype(int).T
        found = np.where(found == NO_CELL, clipping.cell_at[y, x], found)
    return found


class Areas(NamedTuple):
    """The parts of a smooth maze that may be shaded or coloured, in cell widths."""

    whole: BaseGeometry  # all that lies within the middle of its outline
    floor: BaseGeometry
    closed: BaseGeometry  # what is not maze
    ink: BaseGeometry
    masses: BaseGeometry  # the insides of the ink's large solid parts


class Tracing(NamedTuple):
    """What to draw, in cell widths. The rings of an area are to be filled together."""

    walls: list[Floats]
    bridge_sides: list[Floats]  # those of the walls that join one part of the shape to the next
    outline: list[Floats]
    ink: list[Floats]
    floor: list[Floats]
    areas: Areas | None = None  # a maze that was read back may have none


def trace(clipping: Clipping, opened: Flags) -> Tracing:
    """Trace one maze. `opened` says which edges of the grid are open."""
    geometry, grid = _geometry_of(clipping), clipping.grid
    gates = [clipping.gates[gate] for gate in np.flatnonzero(opened[grid.border])]
    exits = [_line_out(gate, grid.sites[gate.cell]) for gate in gates]
    gaps = shapely.union_all(shapely.buffer(exits, [g.half_width for g in gates], cap_style="flat"))

    seals = geometry.seals - gaps
    doors = np.flatnonzero(opened[: len(clipping.door_points)])
    inner = _inner_walls(clipping, doors, exits, gaps)
    walls = np.vstack([inner, segments_of(lines_of(seals))])
    lines = (
        shapely.multilinestrings(walls.reshape(-1, 2, 2))
        if len(walls)
        else shapely.MultiLineString()
    )

    stroke = clipping.art.stroke * clipping.frame[2] / clipping.art.figure.shape[1]
    ink = _cut(geometry.ink, gaps, lines, 0.46 * stroke)
    inside, floor = geometry.figure.buffer(-stroke / 2), geometry.floor
    closed = inside - floor - gaps.buffer(stroke / 2) | pockets_in(floor, inner, grid.sites)
    areas = inside | floor, floor, closed, ink, masses_in(ink, geometry.figure, stroke)
    parts = (
        lines_of(lines),
        lines_of(seals - geometry.figure),
        lines_of(geometry.outline - gaps),
        rings_of(ink),
        rings_of(floor),
    )
    place = grid.lattice.place
    placed = ([place(line) for line in part] for part in parts)
    return Tracing._make([*placed, Areas(*(moved(area, place) for area in areas))])


def _inner_walls(
    clipping: Clipping, doors: Ints, exits: list[BaseGeometry], gaps: BaseGeometry
) -> Floats:
    """The walls between cells, and the ties that join loose parts to them."""
    geometry, grid = _geometry_of(clipping), clipping.grid
    pairs, door_points = grid.pairs[doors], clipping.door_points[doors]
    standing = geometry.borders[~_in_doorways(geometry, pairs, door_points)]
    lanes = shapely.union_all(shapely.buffer(exits, clipping.pencil - 1, cap_style="flat"))
    tile_edge = math.dist(*clipping.tiles.segments[0].reshape(2, 2))
    walls = _without_stubs(_clear_of(lanes, standing), geometry.floor, _STUB * tile_edge)

    one, other = grid.sites[pairs.T]
    passages = shapely.linestrings(np.stack([one, door_points, other], axis=1))
    boundary = segments_of(lines_of(geometry.floor.boundary - gaps))
    ties = _ties(np.vstack([walls, boundary]), geometry.floor, [*passages, *exits], clipping.pencil)
    return np.vstack([walls, ties])


def _in_doorways(geometry: _Geometry, passages: Ints, points: Ints) -> Flags:
    """Which borders are open: all between a passage's cells, unless an island splits them."""
    between: dict[tuple[int, ...], list[int]] = {}
    for number, pair in enumerate(geometry.pairs.tolist()):
        between.setdefault(tuple(pair), []).append(number)
    gone = np.zeros(len(geometry.pairs), bool)
    for pair, point in zip(np.sort(passages).tolist(), points, strict=True):
        own = np.array(between.get(tuple(pair), []), int)
        if len(own) > 1:
            corners = corners_of(geometry.borders[own])
            border = spanning_forest(corners.max() + 1, corners)[1][corners[:, 0]]
            lines = geometries_of(geometry.borders[own])
            own = own[border == border[shapely.distance(lines, shapely.Point(point)).argmin()]]
        gone[own] = True
    return gone


def _clear_of(lanes: BaseGeometry, walls: Floats) -> Floats:
    """The walls, cut back from the ways out. One at a fine angle to the outline may cross them."""
    lines = geometries_of(walls)
    in_the_way = shapely.intersects(lanes, lines)
    left = shapely.get_parts(shapely.difference(lines[in_the_way], lanes))
    return np.vstack([walls[~in_the_way], shapely.get_coordinates(left).reshape(-1, 4)])


def _without_stubs(walls: Floats, floor: BaseGeometry, least: float) -> Floats:
    corners = corners_of(walls)
    tips = shapely.points(walls.reshape(-1, 2, 2))
    short = np.hypot(*(walls[:, :2] - walls[:, 2:]).T) < least
    is_free = (np.bincount(corners.ravel())[corners] == 1) & short[:, None]
    is_free[is_free] = shapely.distance(tips[is_free], floor.boundary) > _TOUCHING
    return np.asarray(walls[~is_free.any(axis=1)])


def _line_out(gate: Gate, hub: Ints) -> BaseGeometry:
    beyond = np.add(gate.mouth, np.multiply(gate.heading, gate.half_width + 3))
    return shapely.LineString([hub + 0.5, beyond + 0.5])


def _ties(barriers: Floats, floor: BaseGeometry, ways: list[BaseGeometry], pencil: int) -> Floats:
    """The shortest walls that shut every way round an island or through a crack, except `ways`."""
    lines = geometries_of(barriers)
    tree = shapely.STRtree(lines)
    touching = tree.query(lines, "dwithin", _TOUCHING).T
    part = spanning_forest(len(lines), touching[touching[:, 0] < touching[:, 1]])[1]
    others = np.flatnonzero(part != np.bincount(part).argmax())
    own, near = tree.query(lines[others], "dwithin", CELL)
    pairs = np.column_stack([others[own], near])
    pairs = pairs[part[pairs[:, 0]] != part[pairs[:, 1]]]
    ties = shapely.shortest_line(*lines[pairs.T])

    fits = shapely.intersects(floor.buffer(_TOUCHING), shapely.centroid(ties))
    fits[shapely.STRtree(ways).query(ties, "dwithin", pencil - 1)[0]] = False
    order = np.flatnonzero(fits)[shapely.length(ties[fits]).argsort(kind="stable")]
    needed = order[spanning_forest(len(lines), part[pairs[order]])[0]]
    return np.reshape(shapely.get_coordinates(ties[needed]), (-1, 4))


def _cut(ink: BaseGeometry, gaps: BaseGeometry, walls: BaseGeometry, radius: float) -> BaseGeometry:
    """The ink without the gaps. Its cut corners are rounded, unless a wall stands on them."""
    ink, near = ink - gaps, gaps.buffer(2 * radius)
    rounded = (ink & near.buffer(3 * radius)).buffer(-radius).buffer(1.1 * radius)
    corners = shapely.get_parts((ink & near) - rounded)
    spare = (shapely.area(corners) < radius**2) & ~shapely.dwithin(corners, walls, _TOUCHING)
    return ink - shapely.union_all(corners[spare])


def straightened(route_line: Floats, walls: list[Floats], corridor: float) -> Floats:
    """The route without the zigzags that no wall calls for.

    Its first two points and its last two stay, so that it leaves as the arrows point.
    """
    obstacles = shapely.STRtree(geometries_of(segments_of(walls)))

    def clearance(*points: Floats) -> Floats:
        lines = shapely.linestrings(np.stack(points, axis=1))
        _, distances = obstacles.query_nearest(lines, return_distance=True, all_matches=False)
        return np.asarray(distances / corridor)

    route_line = route_line.copy()
    for turn in range(6):
        # Every second point at a time, so that its neighbours stand still for it.
        own = np.arange(2 + turn % 2, len(route_line) - 2, 2)
        if not len(own):
            continue
        before, here, after = route_line[own - 1], route_line[own], route_line[own + 1]
        if (tight := clearance(before, here, after) < _STRAIGHT_PAST).any():
            tried = here[tight] + _MOVES[:, None] * _NUDGE * corridor
            clearances = np.array(
                [clearance(before[tight], moved, after[tight]) for moved in tried]
            )
            clearances[0] += _NUDGE / 4  # a point does not move for a trifle
            best = clearances.clip(max=_AMPLE).argmax(axis=0)
            route_line[own[tight]] = tried[best, np.arange(len(best))]
        is_needless = clearance(before, after) > _STRAIGHT_PAST
        route_line = np.delete(route_line, own[is_needless], axis=0)
    return route_line
