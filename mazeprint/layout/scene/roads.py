"""A scene's figure: winding roads from one clearing to another, in cell widths.

Points are complex numbers here. A curve is a cubic's four, and times 1j is a quarter turn.
"""

import math
from collections.abc import Callable
from random import Random

import numpy as np

from mazeprint.engine.corridors import CORRIDORS
from mazeprint.engine.maze import CarvedMaze
from mazeprint.engine.roads import bends, network_of, ways_through
from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.frozen.build import grid_of
from mazeprint.frozen.openings import Opening
from mazeprint.frozen.plots import Plot, end_plots
from mazeprint.frozen.recipe import Recipe
from mazeprint.layout import paths
from mazeprint.layout.items import Box, Path
from mazeprint.layout.maze.figure import Figure, Scene, Spot
from mazeprint.layout.maze.styles import path as path_style
from mazeprint.layout.scene.settings import setting_of

Points = np.ndarray[tuple[int, ...], np.dtype[np.complex128]]

ROADS = {"square": 0.6, "hex": 0.53}  # their widths; the sharp bends of hexagons need less
_MARGIN = 0.3  # of ground round the grid, besides what the warp may add
_SKY = 0.16  # of the grid's height
# Each wave has a height, and its radians to a cell along its crests' normal and across that.
_WAVES = ((0.13, 0.95, 0.2), (0.14, 0.42, -0.25))
_CLEARING = 0.5  # its radius, as a share of its plot's side
_GROUND_ROUND = (0.22, 0.36)  # between other roads and the hero's clearing, and the goal's
_ARROW = 0.8  # its length, unless the hero is near or is many cells wide
_INTO_THE_MAZE = 0.36  # from its gap to the arrow's tip
_ARROW_OUTLINE = np.array([0.12j, 0.48 + 0.12j, 0.48 + 0.32j, 1])  # one half, from tail to tip


def bounds_of(recipe: Recipe) -> Box:
    grid = Box(*grid_of(recipe, None).bounds)
    return grid.grown(_MARGIN).inset(top=-_SKY * grid.height)


def figure(maze: CarvedMaze) -> Figure:
    recipe, network = maze.recipe, network_of(maze)
    assert recipe.scene
    warp, grid = _warp(recipe.seed), Box(*grid_of(recipe, None).bounds)
    cells, entries, exits = ways_through(network)
    cubics = _points(paths.as_cubics(bends(network, cells, entries, exits)))
    curves = warp(np.stack([cubics[:, at : at + 4] for at in (0, 3, 6)], axis=1))
    # A bend's middle curve runs from edge to edge of its cell. The others lead under bridges.
    is_real = abs(curves[..., 0] - curves[..., 3]) > 1e-6
    is_real[:, 0] &= network.tunnels[entries]
    is_real[:, 2] &= network.tunnels[exits]
    roads = curves[is_real]

    clearings, lead_ins = [], []
    ends = zip(end_plots(recipe), (maze.entrance, maze.exit), _GROUND_ROUND, strict=True)
    for plot, opening, ground in ends:
        clearings.append(_clearing(plot, grid, recipe, roads, ground))
        lead_ins.append(_lead_in(maze, opening, clearings[-1], warp))
    hero, goal = clearings
    arrow = _arrow(lead_ins[0], hero)
    route = warp(_points(path_style.route_along(network, maze.route, ROADS[recipe.grid])[0]))
    route = route[(abs(route - route[0]) > 1.45 * _INTO_THE_MAZE).argmax() :]
    arrival = _along(lead_ins[1], np.linspace(0, 1, 24))
    arrival = arrival[abs(arrival - complex(*goal.at)) > 1.05 * goal.radius]

    is_fork = np.bincount(cells)[cells] > 1
    is_bridge = np.isin(cells, maze.tunnels[:, 2])
    mark = MARKINGS[setting_of(recipe.scene).marking]
    markings = mark(curves[:, 1], is_fork, Random(recipe.seed))
    all_roads = np.vstack([roads, *lead_ins])
    scene = Scene(
        recipe.scene,
        recipe.seed,
        grid.top - _MARGIN,
        _path(all_roads),
        _xy(_along(all_roads, np.linspace(0, 1, 9)).ravel()),
        paths.lines(list(_xy(markings))),
        _path(curves[is_bridge, 1]) if is_bridge.any() else None,
        hero,
        goal,
        paths.polygon(_xy(arrow).tolist()),
    )
    line = _xy(np.r_[arrow[len(_ARROW_OUTLINE) - 1], route, arrival])
    return Figure(bounds_of(recipe), ROADS[recipe.grid], line, (), scene=scene)


def _warp(seed: int) -> Callable[[Points], Points]:
    """Slow waves that bend the lattice. They mostly shear it, so roads stay as far apart."""
    phases = [Random(seed + turn).uniform(0, math.tau) for turn in range(2 * len(_WAVES))]

    def warp(points: Points) -> Points:
        x, y, moved = points.real, points.imag, points
        for (height, along, across), one, other in zip(
            _WAVES, phases[::2], phases[1::2], strict=True
        ):
            moved = moved + height * np.sin(along * y + across * x + one)
            moved = moved + height * np.sin(along * x - across * y + other) * 1j
        return moved

    return warp


def _clearing(plot: Plot, grid: Box, recipe: Recipe, roads: Points, ground: float) -> Spot:
    """The largest disc in the plot's corner that leaves that much ground to the nearest road."""
    pitch = CORRIDORS[recipe.grid].pitch
    assert pitch
    outer = grid.grown(_MARGIN / 3)
    corner = complex(
        outer.right if plot.col else outer.left, outer.bottom if plot.row else outer.top
    )
    radii = np.linspace(0.3, 1, 30) * (_CLEARING * plot.side * pitch[0] + _MARGIN / 3)
    centres = corner + radii * complex(-1 if plot.col else 1, -1 if plot.row else 1)
    middles = _along(roads, np.array([0.5, 0.75, 0.25])).ravel()
    near = middles[abs(middles - centres[-1]) < 2 * plot.side]
    best = (
        max(
            1,
            int(
                (
                    abs(near - centres[:, None]).min(axis=1)
                    > radii + ROADS[recipe.grid] / 2 + ground
                ).sum()
            ),
        )
        - 1
    )
    return Spot((centres[best].real, centres[best].imag), float(radii[best]))


def _lead_in(
    maze: CarvedMaze, opening: Opening, clearing: Spot, warp: Callable[[Points], Points]
) -> Points:
    """The curve from a gap to the middle of its clearing."""
    gap = _points(maze.grid.lattice.place(maze.grid.middles(np.array([opening.edge]))))[0]
    hub, middle = _points(maze.grid.centres(np.array([opening.cell])))[0], complex(*clearing.at)
    start, onward = warp(np.array([gap, gap + (gap - hub) / 10]))
    pull = (onward - start) / abs(onward - start) * abs(middle - start) / 3
    return np.array([start, start + pull, (start + pull + middle) / 2, middle])


def _arrow(lead_in: Points, hero: Spot) -> Points:
    """It lies on the road, and points away from the hero."""
    gap, onward = lead_in[:2]
    tip = gap + _INTO_THE_MAZE * (gap - onward) / abs(gap - onward)
    way = _along(lead_in, np.linspace(0, 1, 50))
    way = way[abs(way - complex(*hero.at)) > hero.radius]
    tail = way[abs(way - tip) <= max(_ARROW, hero.radius / 2)][-1]
    return np.asarray(tail + (tip - tail) * np.r_[_ARROW_OUTLINE, _ARROW_OUTLINE[-2::-1].conj()])


def _dashes(curves: Points, is_fork: Flags, _random: Random) -> Points:
    return _along(curves[~is_fork], np.linspace(0.28, 0.72, 5))


def _tracks(curves: Points, _is_fork: Flags, _random: Random) -> Points:
    return np.vstack([_along(curves, np.linspace(0, 1, 7), aside) for aside in (-0.08, 0.08)])


def _current(curves: Points, is_fork: Flags, random: Random) -> Points:
    plain = curves[~is_fork]
    aside = np.array([random.uniform(0.03, 0.16) for _ in plain])[:, None]
    streaks = (np.linspace(0.05, 0.55, 5), aside), (np.linspace(0.55, 0.85, 5), aside - 0.19)
    return np.vstack([_along(plain, *streak) for streak in streaks])


def _specks(curves: Points, is_fork: Flags, random: Random) -> Points:
    plain = curves[~is_fork]
    aside = np.array([random.uniform(-0.18, 0.18) for _ in range(3 * len(plain))])
    specks = _along(plain, np.array([0.15, 0.45, 0.8]), aside.reshape(-1, 3)).ravel()
    return np.column_stack([specks, specks + 0.02])


# Each gives short lines to draw on the roads, from the curves through their cells.
MARKINGS = {"dashes": _dashes, "tracks": _tracks, "current": _current, "specks": _specks}


def _along(curves: Points, shares: Floats, aside: Floats | float = 0) -> Points:
    """The points at those shares of each curve, moved so far to its side."""
    a, b, c, d = (curves[..., n, None] for n in range(4))
    t, u = shares, 1 - shares
    points = u**3 * a + 3 * u**2 * t * b + 3 * u * t**2 * c + t**3 * d
    heading = u**2 * (b - a) + 2 * u * t * (c - b) + t**2 * (d - c) + 1e-6 * (d - a)
    return np.asarray(points + 1j * aside * heading / abs(heading))


def _path(curves: Points) -> Path:
    return Path("MC  " * len(curves), _xy(curves.ravel()))


def _points(xy: Floats) -> Points:
    return np.asarray(xy[..., 0] + 1j * xy[..., 1])


def _xy(points: Points) -> Floats:
    return np.stack([points.real, points.imag], axis=-1)
