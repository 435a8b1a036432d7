"""The arrows, each in the middle of its street."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Floats
from mazeprint.layout import paths
from mazeprint.layout.colors import GREY
from mazeprint.layout.items import BLACK, Box, Group, Ink, Item, Path
from mazeprint.layout.look import Look
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.scene.roads import warped
from mazeprint.puzzles.arrows.maze import ArrowMaze

_LENGTHS = {"square": 0.66, "hex": 0.6, "triangle": 0.48, "circle": 0.58}  # in cell widths
_ON_A_ROAD, _IN_A_SCENE = 0.85, 1.05  # of the road's width; a scene's have thinner edges
_SHORTEST, _LONGEST = 1.5, 13.0  # millimetres; the second on A4
_BARE = 0.75  # cell widths round an arrow, in which a road has no markings


class ArrowNeeds(NamedTuple):
    length: float  # in cell widths
    has_labels: bool = False

    def height_below(self, _space: Box, _look: Look) -> float:
        return 0

    def check(self, scale: float, _look: Look) -> None:
        if scale * self.length < _SHORTEST:
            raise InputError("arrows_too_small", millimetres=_SHORTEST)


class Arrows(NamedTuple):
    middles: Floats
    headings: Floats  # of length 1
    needs: ArrowNeeds

    def on_puzzle(self, drawing: Drawing) -> list[Item]:
        return [Group("arrows", (Ink(self._outlines(drawing), BLACK),))]

    def key(self, drawing: Drawing) -> tuple[Item, ...]:
        """Their heads show on both sides of the route. They are as pale as the walls."""
        *maze, route = drawing.solved()
        color = GREY if drawing.figure.scene else drawing.slot.look.wall_color
        return *maze, Group("arrows", (Ink(self._outlines(drawing), color),)), route

    def _outlines(self, drawing: Drawing) -> Path:
        scale, x, y = drawing.placement
        middles = (self.middles * scale + (x, y)) @ (1, 1j)
        length = min(scale * self.needs.length, _LONGEST * drawing.slot.look.zoom)
        spans = length * self.headings @ (1, 1j)
        return paths.joined(*map(paths.arrow, middles - spans / 2, spans))


def with_arrows(plain: Figure, maze: ArrowMaze) -> Figure:
    middles, headings = _places(maze)
    length = _LENGTHS[maze.recipe.grid]
    if plain.roads or plain.scene:
        length = min(length, (_IN_A_SCENE if plain.scene else _ON_A_ROAD) * plain.corridor)
    scene = plain.scene
    if scene and scene.markings:
        scene = scene._replace(markings=_clear_of(middles, scene.markings))
    return replace(plain, scene=scene, additions=Arrows(middles, headings, ArrowNeeds(length)))


def _places(maze: ArrowMaze) -> tuple[Floats, Floats]:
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
    return middles, (ahead - middles) / np.hypot(*(ahead - middles).T)[:, None]


def _clear_of(arrows: Floats, markings: Path) -> Path | None:
    starts = [place for place, verb in enumerate(markings.verbs) if verb == "M"]
    lines = np.split(markings.points, starts[1:])
    return paths.lines([one for one in lines if np.hypot(*(arrows - one.mean(0)).T).min() > _BARE])
