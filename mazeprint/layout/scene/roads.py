"""A scene's figure: winding roads from one clearing to another, in cell widths.

Points are complex numbers here. A curve is a cubic's four, and times 1j is a quarter turn.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from random import Random

import numpy as np

from mazeprint.boxes import Box
from mazeprint.engine.maze import CarvedMaze
from mazeprint.engine.points import Points, as_points
from mazeprint.engine.roads import Network, bends, network_of, ways_through
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.frozen.build import grid_of
from mazeprint.frozen.openings import Opening
from mazeprint.frozen.plots import Plot, end_plots
from mazeprint.frozen.recipe import Recipe
from mazeprint.layout import paths
from mazeprint.layout.items import Path
from mazeprint.layout.maze.figure import (
    SCENE_STRETCH,
    Figure,
    Footprint,
    Scene,
    Spot,
    Trail,
    footprint_from,
)
from mazeprint.layout.maze.stops import on_roads
from mazeprint.layout.maze.styles.path import route_along
from mazeprint.layout.scene.settings import setting_of

Warp = Callable[[Points], Points]

_ROADS = {"square": 0.6, "hex": 0.53}  # their widths; the sharp bends of hexagons need less
_FEW_CELLS, _WIDER = 45, 0.06  # the roads of so small a maze are that much wider, for a fat crayon
_NARROWER = 0.08  # to leave space for bridges, or for houses
_MAP_CELLS = 80  # a smaller town is seen too closely for rows of little houses
_STREET_CORNER = 0.3  # how far before it a street begins to bend
_MARGIN = 0.3  # of ground round the grid, for the warp to use
_SKY = 0.16  # of the grid's height
# Each wave's height, and its radians to a cell: sideways, which shears, and lengthways.
_WAVES = ((0.13, 0.95, 0.2), (0.14, 0.42, -0.25))
_VERGE = 0.2  # the least ground between a clearing and a road
_RIM = 0.06  # of its plot's side: the ground between a clearing and the frame
_ARROW = 0.8  # its length, unless the hero is near or is many cells wide
_INTO_THE_MAZE = {"square": 0.29, "hex": 0.18}  # from the gap to the arrow's tip
_CLOSELY = np.linspace(0, 1, 9)  # along a curve


def footprint(recipe: Recipe) -> Footprint:
    plain = footprint_from(_bounds(recipe), _width(recipe), (), False, False)
    return plain._replace(stretch=SCENE_STRETCH)


def _width(recipe: Recipe) -> float:
    is_narrow = recipe.weave or (_is_built_up(recipe) and recipe.cells > _FEW_CELLS)
    return _ROADS[recipe.grid] + _WIDER * (recipe.cells <= _FEW_CELLS) - _NARROWER * bool(is_narrow)


def _is_built_up(recipe: Recipe) -> bool:
    return recipe.grid == "square" and setting_of(recipe.scene or "").is_built_up


def _bounds(recipe: Recipe) -> Box:
    ground = _ground(recipe)
    return ground.inset(top=-_SKY * (ground.height - 2 * _MARGIN))


def _ground(recipe: Recipe) -> Box:
    return Box(*grid_of(recipe, None).bounds).grown(_MARGIN)


def figure(maze: CarvedMaze) -> Figure:
    recipe, network, warp = maze.recipe, network_of(maze), _warp(maze.recipe)
    assert recipe.scene
    network = network._replace(turn=_STREET_CORNER) if _is_built_up(recipe) else network
    cells, through, leads = _curves(network, warp)
    width, points = _width(recipe), as_xy(along(through, _CLOSELY))
    mark = MARKINGS[setting_of(recipe.scene).marking]
    markings = mark(through, np.bincount(cells)[cells] > 1, Random(recipe.seed))
    trails = (route_along(network, route, width) for route in maze.routes)
    trail, *others = (Trail(*(as_xy(warp(as_points(part))) for part in one)) for one in trails)

    roads, ends, arrow = np.vstack([through, leads]), tuple[Spot, ...](), None
    if maze.openings:
        hero, goal = ends = _clearings(maze, through, np.isin(cells, maze.route))
        lead_out, lead_in = (
            _lead(maze, maze.entrance, hero, warp),
            _lead(maze, maze.exit, goal, warp),
        )
        tail, tip = _arrow(lead_out, hero, reach := _INTO_THE_MAZE[recipe.grid])
        roads, arrow = np.vstack([roads, lead_out, lead_in]), paths.arrow(tail, tip - tail)
        trail = trail._replace(line=_from_arrow_to_goal(trail.line, tip, reach, lead_in, goal))

    scene = Scene(
        recipe.scene,
        recipe.seed,
        horizon=_ground(recipe).top,
        lines=_path(roads),
        middles=as_xy(along(roads, _CLOSELY).ravel()),
        markings=paths.lines(list(as_xy(markings))),
        bridges=_bridges(maze, through[np.isin(cells, maze.tunnels[:, 2])], width, warp),
        stops=on_roads(maze, cells, points, width, lambda xy: warped(xy, recipe)),
        ends=ends,
        arrow=arrow,
    )
    if _is_built_up(recipe) and recipe.cells >= _MAP_CELLS:
        scene = scene._replace(lots=_lots(maze))
    plain = Figure(_bounds(recipe), width, trail.line, (), underpasses=trail.underpasses)
    return replace(plain, scene=scene, other_trails=(*others,), stops=scene.stops)


def _from_arrow_to_goal(
    line: Floats, tip: complex, reach: float, lead_in: Points, goal: Spot
) -> Floats:
    route, arrival = as_points(line), along(lead_in, np.linspace(0, 1, 24))
    past_arrow = route[(abs(route - route[0]) > 1.45 * reach).argmax() :]
    arrival = arrival[abs(arrival - complex(*goal.at)) > 1.05 * goal.radius]
    return as_xy(np.r_[tip, past_arrow, arrival])


def warped(xy: Floats, recipe: Recipe) -> Floats:
    """Where those points of the grid are in the scene."""
    return as_xy(_warp(recipe)(as_points(xy)))


def _warp(recipe: Recipe) -> Warp:
    return np.asarray if _is_built_up(recipe) else winding(recipe.seed)


def winding(seed: int) -> Warp:
    """Slow waves that bend the lattice. They mostly shear it, so roads stay as far apart."""
    random = Random(seed)
    waves = [(*wave, random.uniform(0, math.tau), random.uniform(0, math.tau)) for wave in _WAVES]

    def warp(points: Points) -> Points:
        x, y = points.real, points.imag
        for height, sideways, lengthways, one, other in waves:
            points = points + height * np.sin(sideways * y + lengthways * x + one)
            points = points + height * np.sin(sideways * x - lengthways * y + other) * 1j
        return points

    return warp


def _curves(network: Network, warp: Warp) -> tuple[Ints, Points, Points]:
    """For every way through a cell: that cell and its bend. Then any straight leads to those."""
    cells, entries, exits = ways_through(network)
    cubics = warp(as_points(paths.as_cubics(bends(network, cells, entries, exits))))
    before, through, after = (cubics[:, first : first + 4] for first in (0, 3, 6))
    leads = np.vstack([before, after])
    return cells, through, leads[abs(leads[:, 3] - leads[:, 0]) > 1e-6]


def _clearings(maze: CarvedMaze, curves: Points, on_route: Flags) -> tuple[Spot, Spot]:
    """The hero's and the goal's. A wrong road keeps at least its own width from the goal's."""
    road, (hero, goal) = _width(maze.recipe), end_plots(maze.recipe)
    corners = _ground(maze.recipe).grown(-_RIM * hero.side)
    for_arrow = _VERGE * max(1, hero.side - 2)
    kept_off = np.where(on_route, _VERGE, max(road, goal.side / 5))
    return (
        _clearing(hero, corners, curves, np.full(len(curves), road / 2 + for_arrow)),
        _clearing(goal, corners, curves, road / 2 + kept_off),
    )


def _clearing(plot: Plot, corners: Box, curves: Points, kept_off: Floats) -> Spot:
    """The largest disc in the plot's corner that stays so far from the middle of each curve."""
    x, across = (corners.right, -1) if plot.col else (corners.left, 1)
    y, down = (corners.bottom, -1) if plot.row else (corners.top, 1)
    radii = np.linspace(0.2, 0.55, 36) * plot.side
    centres = complex(x, y) + radii * complex(across, down)
    near = abs(curves[:, 0] - centres[-1]) < 2 * plot.side
    points = along(curves[near], np.linspace(0, 1, 5))
    free = (abs(points - centres[:, None, None]) - kept_off[near, None]).min(axis=(1, 2))
    best = max(0, int(np.sum(free > radii)) - 1)
    return Spot((centres[best].real, centres[best].imag), float(radii[best]))


def _lead(maze: CarvedMaze, opening: Opening, clearing: Spot, warp: Warp) -> Points:
    """The curve from a gap to the middle of its clearing."""
    grid, middle = maze.grid, complex(*clearing.at)
    gap = as_points(grid.lattice.place(grid.middles(np.array([opening.edge]))))[0]
    hub = as_points(grid.centres(np.array([opening.cell])))[0]
    start, onward = warp(np.array([gap, gap + (gap - hub) / 10]))
    pull = (onward - start) / abs(onward - start) * abs(middle - start) / 3
    return np.array([start, start + pull, (start + pull + middle) / 2, middle])


def _arrow(lead: Points, hero: Spot, reach: float) -> tuple[complex, complex]:
    """Its tail and tip. It lies on the road, and points away from the hero."""
    gap, onward = lead[:2]
    tip = gap + reach * (gap - onward) / abs(gap - onward)
    way = along(lead, np.linspace(0, 1, 50))
    is_short = abs(way - tip) <= max(_ARROW, hero.radius / 2)
    tail = np.r_[gap, way[is_short & (abs(way - complex(*hero.at)) > hero.radius)]][-1]
    return tail, tip


def _lots(maze: CarvedMaze) -> Floats:
    """The middle of each wall beside a street, but not by the frame or by a bridge."""
    grid, inner = maze.grid, _ground(maze.recipe).grown(-2 * _MARGIN)
    middles = grid.lattice.place(grid.middles(np.arange(len(grid.pairs))))
    is_inside = ((middles > inner[:2]) & (middles < inner[2:])).all(axis=1)
    by_bridge = np.isin(grid.pairs, maze.tunnels[:, 2]).any(axis=1)
    return np.asarray(middles[~maze.open & is_inside & ~by_bridge])


def _bridges(maze: CarvedMaze, decks: Points, width: float, warp: Warp) -> tuple[Path, ...]:
    """The upper roads, the stretches of the lower ones that lie in their shadow, and the rails."""
    beside, _, middles = as_points(maze.grid.centres(maze.tunnels[:, :3])).T[..., None]
    shadows = warp(middles + (beside - middles) * width * np.linspace(-0.8, 0.8, 5))
    span = 0.5 + width * np.linspace(-0.62, 0.62, 5)
    rails = np.vstack([along(decks, span, side * width / 2) for side in (-1, 1)])
    parts = (paths.lines(list(as_xy(lines))) for lines in (shadows, rails))
    return (_path(decks), *filter(None, parts)) if len(decks) else ()


def _dashes(curves: Points, is_fork: Flags, _random: Random) -> Points:
    return along(curves[~is_fork], np.linspace(0.28, 0.72, 5))


def _tracks(curves: Points, _is_fork: Flags, _random: Random) -> Points:
    return np.vstack([along(curves, np.linspace(0, 1, 7), aside) for aside in (-0.08, 0.08)])


def _current(curves: Points, is_fork: Flags, random: Random) -> Points:
    plain = curves[~is_fork]
    aside = np.array([random.uniform(0.03, 0.16) for _ in plain])[:, None]
    streaks = (np.linspace(0.05, 0.55, 5), aside), (np.linspace(0.55, 0.85, 5), aside - 0.19)
    return np.vstack([along(plain, *streak) for streak in streaks])


def _specks(curves: Points, is_fork: Flags, random: Random) -> Points:
    plain = curves[~is_fork]
    aside = np.array([random.uniform(-0.18, 0.18) for _ in range(3 * len(plain))])
    specks = along(plain, np.array([0.15, 0.45, 0.8]), aside.reshape(-1, 3)).ravel()
    return np.column_stack([specks, specks + 0.02])


# Each gives short lines to draw on the roads, from the curves through their cells.
MARKINGS = {"dashes": _dashes, "tracks": _tracks, "current": _current, "specks": _specks}


def along(curves: Points, shares: Floats, aside: Floats | float = 0) -> Points:
    """The points at those shares of each curve, moved so far to its side."""
    a, b, c, d = (curves[..., n, None] for n in range(4))
    t, u = shares, 1 - shares
    points = u**3 * a + 3 * u**2 * t * b + 3 * u * t**2 * c + t**3 * d
    heading = u**2 * (b - a) + 2 * u * t * (c - b) + t**2 * (d - c) + 1e-6 * (d - a)
    return np.asarray(points + 1j * aside * heading / abs(heading))


def _path(curves: Points) -> Path:
    return Path("MC  " * len(curves), as_xy(curves.ravel()))


def as_xy(points: Points) -> Floats:
    return np.stack([points.real, points.imag], axis=-1)
