"""The heroes and the goals in their rooms, each hero's line, and a row of answers underneath."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Floats
from mazeprint.layout import paths
from mazeprint.layout.colors import ARROW, BLUE, GREY, RED
from mazeprint.layout.items import BLACK, WHITE, Group, Ink, Item, Path, Stamp
from mazeprint.layout.look import FINEST_LINE
from mazeprint.layout.maze.additions import PictureNeeds, shaded, stamped
from mazeprint.layout.maze.drawing import Drawing, route_path
from mazeprint.layout.maze.figure import Spot, Trail

_PITCH = 56.0  # millimetres on A4, from one answer of the row to the next
_RADIUS = 0.135  # of the pitch: a picture's in the row
_FILLS = 0.9  # of its room
_ARROW_LENGTH, _LONGEST_ARROW = 0.62, 13.0  # in cell widths, and in millimetres on A4


class _Pen(NamedTuple):
    """They differ in more than colour, for a page in grey."""

    color: str
    dashes: tuple[float, ...] = ()  # in widths
    is_hollow: bool = False


_PENS = (_Pen(RED), _Pen(BLUE, (0, 1.6)), _Pen("#12803c", (2, 1.9)), _Pen("#8330b0", (), True))


class Pairs(NamedTuple):
    pictures: tuple[str, ...]  # each hero and then its goal
    needs: PictureNeeds

    @classmethod
    def at(cls, stops: Sequence[Spot], pictures: tuple[str, ...]) -> "Pairs":
        return cls(pictures, PictureNeeds(stops[0].radius, len(stops) // 2, _PITCH, 2 * _RADIUS))

    def on_puzzle(self, drawing: Drawing) -> list[Item]:
        arrows = (_arrow(line, drawing) for line in _lines(drawing))
        return [*self._in_rooms(drawing, *arrows), self._answers(drawing, is_key=False)]

    def key(self, drawing: Drawing) -> tuple[Item, ...]:
        routes, width = [], drawing.fit.route
        for pen, line, trail in zip(_PENS, _lines(drawing), _trails(drawing), strict=False):
            under = drawing.under(trail.underpasses, _color(pen, drawing))
            strokes = _stroked(route_path(line, drawing.fit.corridor), pen, width, drawing)
            routes.append(Group("line", (*under, *strokes)))
        return *drawing.solved(routes), *self._in_rooms(drawing), self._answers(drawing, True)

    def _shown(self, drawing: Drawing) -> tuple[str, ...]:
        return drawing.slot.icons.items or self.pictures

    def _in_rooms(self, drawing: Drawing, *arrows: Ink) -> list[Item]:
        """Each row from left to right, so that the file's order tells nothing either."""
        pictures, stops = self._shown(drawing), drawing.stops
        stamps = [stamped(*one, drawing, _FILLS) for one in zip(pictures, stops, strict=True)]
        goals = sorted(stamps[1::2], key=lambda stamp: (stamp.x, stamp.y))
        facing = map(_facing, stamps[::2], pictures[::2], _lines(drawing))
        heroes = Group("entrance", (*facing, *arrows))
        return [*shaded(drawing), heroes, Group("exit", tuple(goals))]

    def _answers(self, drawing: Drawing, is_key: bool) -> Group:
        """Each hero, and a ring to draw its goal in. The key fills them, and shows each line."""
        pictures, items = self._shown(drawing), list[Item]()
        middles, pitch = self.needs.row(drawing)
        radius = _RADIUS * pitch
        for place, ((x, y), pen) in enumerate(zip(middles, _PENS, strict=False)):
            hero, goal = (Spot((x + way * 1.9 * radius, y), radius) for way in (-1, 1))
            line = max(FINEST_LINE, radius / 22)
            items.append(stamped(pictures[2 * place], hero, drawing))
            items.append(Ink(paths.circle(*goal.at, radius - line / 2), None, GREY, line))
            if is_key:
                link = paths.segments(np.array([[x - 0.75 * radius, y, x + 0.75 * radius, y]]))
                items += _stroked(link, pen, max(radius / 5, FINEST_LINE), drawing)
                items.append(stamped(pictures[2 * place + 1], goal, drawing, 0.85))
            else:
                items.append(_pointing(complex(x - 0.45 * radius, y), 0.9 * radius, drawing))
        return Group("answers", tuple(items))


def _trails(drawing: Drawing) -> list[Trail]:
    figure = drawing.figure
    return [Trail(figure.route_line, figure.underpasses), *figure.other_trails]


def _lines(drawing: Drawing) -> Iterator[Floats]:
    """Each route on the page, from the edge of its hero's stop to that of its goal's."""
    stops = drawing.stops
    for trail, hero, goal in zip(_trails(drawing), stops[::2], stops[1::2], strict=True):
        yield _from_edge(_from_edge(drawing.placed_route(trail.line), hero)[::-1], goal)[::-1]


def _from_edge(line: Floats, stop: Spot) -> Floats:
    return line[(np.hypot(*(line - stop.at).T) >= stop.radius).argmax() :]


def _facing(hero: Stamp, picture: str, line: Floats) -> Stamp:
    """Turned towards its door."""
    from mazeprint.layout.emoji import facing  # late, for Shapely

    return replace(hero, mirrored=bool(facing(picture) * (line[0, 0] - hero.x) < 0))


def _arrow(line: Floats, drawing: Drawing) -> Ink:
    """In the hero's door, and straight, so that it does not tell which way the road goes on."""
    length = min(_ARROW_LENGTH * drawing.fit.scale, _LONGEST_ARROW * drawing.slot.look.zoom)
    door, *onward = line @ (1, 1j)
    heading = next(point for point in onward if abs(point - door) > 1e-6) - door
    return _pointing(door, heading / abs(heading) * length, drawing)


def _pointing(tail: complex, to_tip: complex, drawing: Drawing) -> Ink:
    color = ARROW if drawing.figure.scene and drawing.paint.tint else BLACK
    return Ink(paths.arrow(tail, to_tip), color, color, FINEST_LINE)


def _color(pen: _Pen, drawing: Drawing) -> str:
    """A route that is not the usual red is a choice of the user's, or of a page in grey."""
    return drawing.as_route(pen.color) if drawing.slot.look.has_usual_route else drawing.route_color


def _stroked(path: Path, pen: _Pen, width: float, drawing: Drawing) -> list[Ink]:
    dashes = tuple(max(0.01, width * length) for length in pen.dashes)
    line = Ink(path, None, _color(pen, drawing), width, dashes=dashes)
    core = width - 2 * max(width / 4, FINEST_LINE)
    return [line, Ink(path, None, WHITE, max(core, FINEST_LINE))] if pen.is_hollow else [line]
