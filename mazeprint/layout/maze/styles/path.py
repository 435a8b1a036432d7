"""Outlined roads with round bends, and bridges where one crosses another."""

import math
from dataclasses import replace

import numpy as np

from mazeprint.boxes import Box
from mazeprint.engine.corridors import CORRIDORS
from mazeprint.engine.maze import CarvedMaze
from mazeprint.engine.roads import Network, bends, doors_along, network_of, ways_through
from mazeprint.engine.segments import placed
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.frozen.grid import OUTSIDE, Grid
from mazeprint.frozen.recipe import Recipe
from mazeprint.layout import paths
from mazeprint.layout.items import Path
from mazeprint.layout.maze.figure import Figure, Roads, Spot, Trail
from mazeprint.layout.maze.stops import on_roads
from mazeprint.layout.maze.styles.walls import bounds_of, ends_of, smooth_of

_NARROW, _WOVEN = 0.82, 0.92  # of a road: to fit narrow passages, and to leave bridges space
_STEPS = 6  # straight ones to a curve
_OVERHANG = 0.06  # of a rail, beyond the road that it spans
_HAIR = 0.02
_VERGE = 0.14  # between the room's edge and where its wall would be
_HIDDEN = 0.56  # the pen lifts this near to the middle of a bridge that it passes under


def corridor(recipe: Recipe) -> float:
    widest = CORRIDORS[recipe.grid].road
    if recipe.is_smooth or recipe.grid == "triangle":  # whose roads would leave no ground to see
        return widest * _NARROW
    return widest * _WOVEN if recipe.weave else widest


def figure(maze: CarvedMaze) -> Figure:
    ends = ends_of(maze)
    room = next((end for end in ends if isinstance(end, Spot)), None)
    network, width = network_of(maze), corridor(maze.recipe)
    plaza = room._replace(radius=room.radius - _VERGE) if room else None
    cells, entries, exits = ways_through(network)
    lines = bends(network, cells, entries, exits)
    is_mouth = network.pairs[entries, 1] == OUTSIDE
    mouths = lines[is_mouth]
    stops = on_roads(maze, cells, _walked(lines), width) if maze.stops else ()
    discs = [paths.circle(*spot.at, spot.radius) for spot in (plaza, *stops) if spot]
    roads = Roads(
        paths.curves(lines[~is_mouth]),
        paths.curves(mouths),
        paths.curves(_lengthened(mouths)),
        paths.joined(*discs) if discs else None,
        _rails(network, width),
        None if maze.clipping else _ground(maze.grid),
    )
    ends = tuple(plaza if plaza and end == room else end for end in ends)
    # Without these, the outline of a name would seem to open wherever two letters are joined.
    walls = paths.lines(maze.tracing.bridge_sides) if maze.clipping else None
    (line, underpasses), *others = (route_along(network, route, width) for route in maze.routes)
    plain = Figure(
        bounds_of(maze), width, line, ends, walls, smooth=smooth_of(maze, has_roads=True)
    )
    return replace(
        plain, roads=roads, underpasses=underpasses, other_trails=(*others,), stops=stops
    )


def _ground(grid: Grid) -> Path | None:
    if grid.lattice.period:
        bounds = Box(*grid.bounds)
        return paths.circle(*bounds.centre, bounds.width / 2)
    from mazeprint.engine.shading import ground_within  # late, for Shapely

    return paths.lines(ground_within(placed(grid.lattice, grid.segments[grid.border])))


def _walked(curves: Floats) -> Floats:
    """Bends as lines of many points."""
    along, cubics = np.arange(_STEPS)[:, None] / _STEPS, paths.as_cubics(curves)
    # Bézier's formula, for each of a bend's three curves.
    weights = [math.comb(3, n) * along**n * (1 - along) ** (3 - n) for n in range(4)]
    controls = [cubics[:, n::3][:, :3, None] for n in range(4)]
    points = sum(weight * control for weight, control in zip(weights, controls, strict=True))
    return np.concatenate([np.reshape(points, (-1, 3 * _STEPS, 2)), curves[:, -1:]], axis=1)


def _lengthened(mouths: Floats) -> Floats:
    longer = mouths.copy()
    for mouth in longer:
        steps = mouth - mouth[0]
        inward = steps[(np.hypot(*steps.T) > 1e-6).argmax()]
        mouth[0] -= _HAIR * inward / np.hypot(*inward)
    return longer


def route_along(network: Network, route: Ints, width: float) -> Trail:
    doors = doors_along(network, route)
    lines = _walked(bends(network, route, doors[:-1], doors[1:]))
    if doors[0] == doors[1]:  # it starts at the hub, where that bend ends
        lines[0] = lines[0, ::-1]
    underpasses = []
    # Such a door is the middle of a bridge, where one bend ends and the next begins.
    for step in np.flatnonzero(network.tunnels[doors[1:-1]]):
        both, middle = lines[step : step + 2].reshape(-1, 2), lines[step, -1].copy()
        hidden = np.flatnonzero(np.hypot(*(both - middle).T) < _HIDDEN)
        lift, landing = both[[hidden[0] - 1, hidden[-1] + 1]]
        outwards = both[hidden[[0, -1]]] - middle
        sides = middle + outwards * width / 2 / np.hypot(*outwards.T)[:, None]
        underpasses.append([lift, *sides, landing])
        both[hidden] = np.nan
    return Trail(lines.reshape(-1, 2), np.reshape(underpasses, (-1, 4, 2)))


def _rails(network: Network, width: float) -> Path | None:
    """The edges of the upper road, which run on unbroken."""
    if not network.tunnels.any():
        return None
    middles = network.lattice.place(network.doors[network.tunnels])
    across = network.lattice.place(network.hubs[network.pairs[network.tunnels, 0]]) - middles
    across /= np.hypot(*across.T)[:, None]
    along = across[:, ::-1] * (width / 2 + _OVERHANG)
    kerbs = (middles + across * width / 2, middles - across * width / 2)
    return paths.segments(np.vstack([np.hstack([kerb - along, kerb + along]) for kerb in kerbs]))
