"""The figure of a maze of walls, from its JSON. Points are complex numbers, x + iy."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from mazeprint.engine.corridors import CORRIDORS
from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Floats
from mazeprint.frozen.openings import OUTWARD
from mazeprint.layout import paths
from mazeprint.layout.items import Box, Path
from mazeprint.layout.maze.figure import End, Figure, Gap, Spot
from mazeprint.solving.typed.stored import StoredMaze

ONE_STEP = 1.01  # cell widths; centres that are further apart are a cell's and a room's


@dataclass(frozen=True)
class StoredWalls:
    """What follows from where the walls are. A smooth shape and a weave need it too."""

    maze: StoredMaze

    def figure(self, route: list[int]) -> Figure:
        centres = [complex(*self.maze.cells[cell]) for cell in route]
        between = [point for a, b in pairwise(centres) for point in self._step(a, b)]
        ends = self.end(route[0]), self.end(route[-1])
        line = [(point.real, point.imag) for point in (centres[0], *between, centres[-1])]
        route_line = np.array([ends[0].at, *line, ends[1].at])
        return Figure(
            self.bounds,
            CORRIDORS[self.maze.grid].width,
            route_line,
            ends,
            walls=_path(self.maze.walls),
        )

    @cached_property
    def bounds(self) -> Box:
        bounds = _path(self.maze.walls + self.maze.gaps).bounds
        if min(bounds.width, bounds.height) < 0.5:
            raise InputError("json_encloses_nothing")
        return bounds

    def spot(self, cell: int) -> Spot:
        clear = self._clearance(complex(*self.maze.cells[cell]))
        return Spot(self.maze.cells[cell], max(0.1, min(clear, self.bounds.width / 4)))

    @cached_property
    def _origin(self) -> complex | None:
        """The centre of the rings, if it has any."""
        return next((complex(*wall[4:]) for wall in self.maze.walls if _is_curved(wall)), None)

    def _step(self, a: complex, b: complex) -> list[complex]:
        """The points that lead from one cell's centre to the next."""
        if (origin := self._origin) is not None:
            # Round a ring, or across to the next one where the outer of the two cells is.
            inner, outer = sorted((a - origin, b - origin), key=abs)
            heading = outer if abs(outer) - abs(inner) > 0.1 else inner + outer
            return [origin + cmath.rect(abs(inner), cmath.phase(heading)), b]
        if abs(b - a) > ONE_STEP:
            return [self.room_door(a, b), b]
        return [(a + b) / 2 if self.maze.grid == "triangle" else b]

    def room_door(self, a: complex, b: complex) -> complex:
        """The JSON has no doors, so look round the cell for the clearest way towards the room."""
        cell, room = sorted((a, b), key=self._clearance)
        reach = min(1, 2 * self._clearance(cell))
        steps = (cell + cmath.rect(reach, turn * math.pi / 6) for turn in range(12))
        inward = (point for point in steps if abs(point - room) < abs(cell - room) - reach / 3)
        return max(((cell + point) / 2 for point in inward), key=self._clearance, default=room)

    def _clearance(self, point: complex) -> float:
        """The distance to the nearest wall. Of curved ones it is only known that they are near."""
        starts, stops = self._straight
        spans = np.where(stops == starts, 1, stops - starts)
        along = np.clip(((point - starts) / spans).real, 0, 1)
        nearest = float(abs(starts + along * (stops - starts) - point).min(initial=9))
        return nearest if self._origin in (None, point) else min(nearest, 0.4)

    @cached_property
    def _straight(self) -> np.ndarray:
        segments = _segments(self.maze.walls)
        return np.asarray(segments[:, ::2] + 1j * segments[:, 1::2]).T

    def end(self, cell: int) -> End:
        centre = complex(*self.maze.cells[cell])
        gaps = map(_middle, self.maze.gaps if cell in (self.maze.entrance, self.maze.exit) else [])
        at = min(gaps, key=lambda gap: abs(gap - centre), default=centre)
        if not 0 < abs(at - centre) < 0.75:
            return self.spot(cell)
        reach = {"left": at.real, "right": at.real, "top": at.imag, "bottom": at.imag}
        side = min(OUTWARD, key=lambda side: abs(getattr(self.bounds, side) - reach[side]))
        outward = (at - centre) / abs(at - centre)
        return Gap(side, (at.real, at.imag), (outward.real, outward.imag))


def _is_curved(wall: list[float]) -> bool:
    """After its two tips, a curved wall has the centre of its circle."""
    return len(wall) == 6


def _segments(walls: list[list[float]]) -> Floats:
    return np.array([wall[:4] for wall in walls if not _is_curved(wall)]).reshape(-1, 4)


def _span(wall: list[float]) -> tuple[float, float, float]:
    """A curved wall's radius, and its first and last angle, clockwise from the top."""
    start, stop, centre = (complex(*wall[at : at + 2]) for at in (0, 2, 4))
    first, last = (cmath.phase((tip - centre) * 1j) % math.tau for tip in (start, stop))
    return abs(start - centre), first, last if last > first else last + math.tau


def _middle(wall: list[float]) -> complex:
    if not _is_curved(wall):
        return (complex(*wall[:2]) + complex(*wall[2:4])) / 2
    radius, first, last = _span(wall)
    return complex(*wall[4:]) + cmath.rect(radius, (first + last - math.pi) / 2)


def _path(walls: list[list[float]]) -> Path:
    curved = [wall for wall in walls if _is_curved(wall)]
    straight = paths.segments(_segments(walls))
    if not curved:
        return straight
    centre = (curved[0][4], curved[0][5])
    return paths.joined(paths.arcs(np.array(list(map(_span, curved))), centre), straight)
