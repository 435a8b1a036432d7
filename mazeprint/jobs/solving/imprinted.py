"""A PDF page of ours: each maze is made again from its ID, and found among the page's paths."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from mazeprint import puzzles
from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.frozen.ids import from_id, to_id
from mazeprint.jobs.maker import Maker, figure_for
from mazeprint.jobs.solving.page_paths import PagePath
from mazeprint.layout.items import Box
from mazeprint.layout.maze.figure import End, Figure, Gap
from mazeprint.layout.maze.styles import STYLES
from mazeprint.messages import Message
from mazeprint.options.maze import MazeSpec
from mazeprint.readers.pictures import Pictured
from mazeprint.solving.positions import named_ends
from mazeprint.solving.solved import Solved, joined_routes

_ID = re.compile(r"\b(?:[0-9A-Z]{4}-){3,15}[0-9A-Z]{4}\b")
_MOST_IDS = 24  # on a page
_TOLERANCE = 0.05  # of a corridor's width, between our lines and the page's
_MOSTLY_DRAWN = 0.5  # a route with less of it clear than this is on the page already
_CLEAR = 170  # of 255; a floor is lighter than this, and a wall or a route is darker


class _Route(NamedTuple):
    line: Floats  # x and y in pixels
    corridor: float
    clear: float  # the share of it where nothing is printed


def ids_in(text: str) -> list[str]:
    ids: dict[str, None] = {}
    for found in _ID.findall(text):
        with suppress(InputError):  # it only looks like one
            ids[to_id(from_id(found))] = None
    return list(ids)[:_MOST_IDS]


def solve_by_ids(ids: list[str], paths: list[PagePath], pictured: Pictured) -> Solved | None:
    """None if no maze can be made from its ID alone, or none is on the page as we drew it."""
    if not ids:
        return None
    light = np.asarray(pictured.picture).min(axis=2)
    found = {id: list(_routes(id, paths, light)) for id in ids}
    routes = {id: tried[-1] for id, tried in found.items() if tried and tried[-1].clear == 1}
    if not routes:
        for kind in (puzzles.kind_numbered(from_id(id).kind) for id in ids):
            if kind is not puzzles.KINDS[0]:  # solved as a picture, its rule would be ignored
                raise InputError("solve_has_a_rule", puzzle=kind.name)
        if any(route.clear < _MOSTLY_DRAWN for tried in found.values() for route in tried):
            raise InputError("page_is_a_key")
        return None
    first = next(iter(routes.values()))
    positions = np.rint(first.line[~np.isnan(first.line[:, 0]), ::-1]).astype(int)
    start, finish = named_ends(positions)
    notes = [Message("route_from_id", id=id) for id in routes]
    notes.append(Message("route_between_pixels", start=start, finish=finish))
    route_line = joined_routes([route.line for route in routes.values()])
    corridor = min(route.corridor for route in routes.values())
    figure = partial(Figure, Box(0, 0, *pictured.picture.size), corridor, route_line, ())
    missed = [Message("id_not_on_page", id=id) for id in ids if id not in routes]
    return Solved(positions, notes, figure, warnings=(*pictured.notes, *missed))


def _routes(id: str, paths: list[PagePath], light: Ints) -> Iterator[_Route]:
    """For each place where the maze may be, until one is beyond doubt."""
    if not any(len(path.points) > from_id(id).cells / 4 for path in paths):
        return
    for figure in _figures(id):
        for path in paths:
            for matrix in _placings(figure, path):
                yield (route := _route(figure, matrix, light))
                if route.clear == 1:
                    return


def _figures(id: str) -> Iterator[Figure]:
    with suppress(InputError):  # the ID needs more, such as the text of its shape
        maze = Maker(MazeSpec()).from_id(id)
        for style in STYLES:
            with suppress(InputError):  # the style cannot show it
                if not (figure := figure_for(maze, style)).additions:  # so its key is one line
                    yield figure


def _placings(figure: Figure, drawn: PagePath) -> Iterator[Floats]:
    """Matrices from the figure to pixels that put its lines on the path, upright or flipped."""
    lines = figure.roads.lines if figure.roads else figure.walls
    if not lines or not lines.verbs:
        return
    is_on_line = np.array(list(f"{lines.verbs[1:]}M")) != " "  # and no curve's control point
    size, drawn_size = np.ptp(lines.points, axis=0), np.ptp(drawn.points, axis=0)
    scale = drawn_size.max() / size.max()
    tolerance = _TOLERANCE * figure.corridor * scale
    if abs(size * scale - drawn_size).max() > tolerance:
        return
    for factors in ((scale, scale), (scale, -scale)):
        shift = _middle(drawn.points) - _middle(lines.points) * factors
        away, _ = KDTree(drawn.points).query(lines.points[is_on_line] * factors + shift)
        if np.mean(away < tolerance) > 0.95:
            yield np.array([(factors[0], 0, 0), (0, factors[1], 0), (*shift, 1)]) @ drawn.to_pixels


def _middle(points: Floats) -> Floats:
    return np.asarray((points.min(axis=0) + points.max(axis=0)) / 2)


def _route(figure: Figure, matrix: Floats, light: Ints) -> _Route:
    start, finish = figure.ends
    from_finish = _begun_at(start, figure.route_line, figure.corridor)[::-1]
    points = _begun_at(finish, from_finish, figure.corridor)[::-1]
    line = points @ matrix[:2, :2] + matrix[2, :2]
    scale = float(np.hypot(*matrix[0, :2]))
    return _Route(line, figure.corridor * scale, _clear_share(line, light))


def _begun_at(end: End, points: Floats, corridor: float) -> Floats:
    """From just outside a gap, or from clear of the mark in a spot."""
    if isinstance(end, Gap):
        return np.vstack([np.add(end.at, np.multiply(end.outward, 0.12 * corridor)), points])
    is_clear = np.hypot(*(points - end.at).T) > 0.6 * end.radius
    return points[is_clear.argmax() :]


def _clear_share(line: Floats, light: Ints) -> float:
    """Its first and last steps are left out, since the marks may be there."""
    along = np.linspace(line[1:-2], line[2:-1], 8).reshape(-1, 2)
    cols, rows = along[~np.isnan(along[:, 0])].astype(int).T
    shown = light[rows.clip(0, len(light) - 1), cols.clip(0, light.shape[1] - 1)]
    return float(np.mean(shown > _CLEAR))
