"""The arrows, each in the middle of its street."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box
from mazeprint.engine.points import Points, as_points
from mazeprint.errors import InputError
from mazeprint.layout import paths
from mazeprint.layout.colors import GREY
from mazeprint.layout.items import BLACK, WHITE, Group, Ink, Item, Path
from mazeprint.layout.look import Look
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.scene.roads import warped
from mazeprint.puzzles.arrows.maze import ArrowMaze

_LENGTHS = {"square": 0.66, "hex": 0.6, "triangle": 0.48, "circle": 0.58}  # in cell widths
_ON_A_ROAD, _IN_A_SCENE = 0.85, 1.05  # of the road's width; a scene's have thinner edges
_SHORTEST, _LARGE_PRINT = 1.5, 3.5  # millimetres
_LONGEST = 13.0  # millimetres on A4
_IN_THE_LINE = 1.3  # the length of one on the key's route, in that line's widths
_OFF_CORNERS = 0.35  # cell widths
_BARE = 0.75  # cell widths round an arrow, in which a road has no markings


class ArrowNeeds(NamedTuple):
    length: float  # in cell widths
    has_labels: bool = False

    def height_below(self, _space: Box, _look: Look) -> float:
        return 0

    def check(self, scale: float, look: Look) -> None:
        if scale * self.length < (least := _LARGE_PRINT if look.large_print else _SHORTEST):
            raise InputError("arrows_too_small", millimetres=least)


class Places(NamedTuple):
    """Of some arrows, as complex numbers."""

    middles: Points
    headings: Points  # of length 1

    def ink(self, length: float, color: str, drawing: Drawing) -> list[Ink]:
        (scale, x, y), spans = drawing.placement, length * self.headings
        outlines = list(map(paths.arrow, self.middles * scale + complex(x, y) - spans / 2, spans))
        return [Ink(paths.joined(*outlines), color)] if outlines else []


class Arrows(NamedTuple):
    every: Places
    off_route: Places
    on_route: Places  # within the line of the key
    needs: ArrowNeeds

    def on_puzzle(self, drawing: Drawing) -> list[Item]:
        return [Group("arrows", tuple(self.every.ink(self._length(drawing), BLACK, drawing)))]

    def key(self, drawing: Drawing) -> tuple[Item, ...]:
        if not (drawing.fit.has_details and drawing.fit.has_walls):
            return drawing.solved()
        pale = GREY if drawing.figure.scene else drawing.slot.look.wall_color
        obeyed = self.on_route.ink(_IN_THE_LINE * drawing.fit.route, WHITE, drawing)
        others = self.off_route.ink(self._length(drawing), pale, drawing)
        return *drawing.solved(), Group("arrows", (*obeyed, *others))

    def _length(self, drawing: Drawing) -> float:
        return min(drawing.fit.scale * self.needs.length, _LONGEST * drawing.slot.look.zoom)


def with_arrows(plain: Figure, maze: ArrowMaze) -> Figure:
    every, is_on_route = _places(maze), np.isin(maze.arrows, maze.route).all(axis=1)
    off_route = Places(every.middles[~is_on_route], every.headings[~is_on_route])
    on_route = _along(as_points(plain.route_line), every.middles[is_on_route])
    length, scene = _LENGTHS[maze.recipe.grid], plain.scene
    if plain.roads or scene:
        length = min(length, (_IN_A_SCENE if scene else _ON_A_ROAD) * plain.corridor)
    if scene and scene.markings:
        scene = scene._replace(markings=_clear_of(every.middles, scene.markings))
    arrows = Arrows(every, off_route, on_route, ArrowNeeds(length))
    return replace(plain, scene=scene, additions=arrows)


def _places(maze: ArrowMaze) -> Places:
    """Each arrow crosses the edge between its two cells squarely, as a road does."""
    grid, arrows = maze.grid, np.array(maze.arrows)
    doors = dict(zip(map(frozenset, maze.passages.tolist()), maze.doors.tolist(), strict=True))
    edges = np.array([doors[frozenset(step)] for step in maze.arrows])
    at = maze.clipping.door_points[edges] if maze.clipping else grid.middles(edges)
    x1, y1, x2, y2 = grid.segments[edges].T
    middles = grid.lattice.place(at)
    along = grid.lattice.place(at + np.c_[x2 - x1, y2 - y1] / 1000) - middles
    across = along[:, ::-1] * (1, -1)
    onward = grid.centres(arrows[:, 1]) - grid.centres(arrows[:, 0])
    ahead = middles + across * np.sign((across * onward).sum(axis=1, keepdims=True))
    if maze.recipe.scene:
        middles, ahead = (warped(points, maze.recipe) for points in (middles, ahead))
    headings = as_points(ahead - middles)
    return Places(as_points(middles), headings / abs(headings))


def _along(line: Points, points: Points) -> Places:
    """The nearest place on the line to each point, away from its corners."""
    is_drawn = abs(steps := np.diff(line)) > 1e-6
    starts, lengths = line[:-1][is_drawn], abs(steps[is_drawn])
    headings, margins = steps[is_drawn] / lengths, np.minimum(lengths / 2, _OFF_CORNERS)
    reach = ((points[:, None] - starts) / headings).real.clip(margins, lengths - margins)
    places = starts + reach * headings
    nearest = abs(places - points[:, None]).argmin(axis=1)
    return Places(places[np.arange(len(points)), nearest], headings[nearest])


def _clear_of(arrows: Points, markings: Path) -> Path | None:
    starts = [place for place, verb in enumerate(markings.verbs) if verb == "M"]
    lines = np.split(markings.points, starts[1:])
    return paths.lines([one for one in lines if abs(arrows - as_points(one).mean()).min() > _BARE])
