"""A figure drawn as large as a box allows. Puzzle and key share one drawing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box
from mazeprint.frozen.arrays import Floats
from mazeprint.layout import paths
from mazeprint.layout.colors import mixed, paler, share_for
from mazeprint.layout.icons import BOLD, Paint, scene_paint
from mazeprint.layout.items import WHITE, Group, Ink, Item, Path
from mazeprint.layout.look import Look
from mazeprint.layout.maze.fading import as_darkest, behind_route
from mazeprint.layout.maze.figure import Colors, End, Figure, Gap, Roads, Smooth, Spot
from mazeprint.layout.maze.fitting import Fit, Slot, fit, shaped_for
from mazeprint.layout.maze.marks import Mark, settle

_ROUNDING, _SMOOTH_ROUNDING = 0.42, 0.28  # of a corridor; clipped cells leave less space to cut
_TINT, _GREY = 0.35, 0.2  # of the accent or of black, where a pencil may not go
_MASS_TINT, _MASS_GREY = 0.6, 0.34  # of a drawing's ink, inside its large solid parts
_FLOOR_INK = 2.1  # times the look's tint. With more, `solve` would take a floor for a pen's mark
_FLOOR_SHARE = 0.5  # the most of its own colour that a floor has
_COVERED = 0.5  # of the route's colour, under a bridge
_SHORT_OF_ARROW = 0.75  # millimetres on A4, where the route ends
_LEAST_ROOM = 2.6  # millimetres of radius, for the mark of an end inside a key without walls
_RAIL = 1.9  # times the walls' weight


class _Layer(NamedTuple):
    """An `Ink` whose path is in the figure's units, or None if the figure has no such part."""

    path: Path | None
    fill: str | None
    stroke: str | None = None
    width: float = 0
    flat_ends: bool = False


class _Paints(NamedTuple):
    under: list[_Layer]  # beneath all the lines
    ink: str  # the colour of an outline, and of a picture's own lines
    over: list[_Layer]  # on those


@dataclass(frozen=True)
class Drawing:
    figure: Figure
    slot: Slot

    def __post_init__(self) -> None:
        if shaped := shaped_for(self.figure.footprint, self.slot):
            object.__setattr__(self, "figure", shaped)

    @cached_property
    def fit(self) -> Fit:
        return fit(self.figure.footprint, self.slot)

    @cached_property
    def puzzle(self) -> tuple[Item, ...]:
        added = self.figure.additions.on_puzzle(self) if self.figure.additions else []
        return (*self._empty, *added)

    @cached_property
    def key(self) -> tuple[Item, ...]:
        key = self.figure.additions.key(self) if self.figure.additions else self.solved()
        key = tuple(item for item in key if not isinstance(item, Group) or item.items)
        return behind_route(key) if self.slot.look.large_print else key

    def solved(self, route: Sequence[Item] = ()) -> tuple[Item, ...]:
        """The maze with its route, or with these lines in its place, but with no additions."""
        route = route or (*self.under(self.figure.underpasses, self.route_color), self.route())
        under = self._scene(is_key=True) if self.figure.scene else self._empty
        return (*under, Group("route", tuple(route)))

    @cached_property
    def _empty(self) -> tuple[Item, ...]:
        if self.figure.scene:
            return self._scene(is_key=False)
        walls = [Group("walls", tuple(lines))] if (lines := self._walls()) else []
        return (*walls, *self._marked_ends)

    def _scene(self, is_key: bool) -> tuple[Item, ...]:
        from mazeprint.layout.scene.picture import scene_items  # late, for Shapely

        assert self.figure.scene
        scene, has_roads = self.figure.scene, self.fit.has_walls
        scene = scene if has_roads else scene._replace(lots=scene.lots[:0])
        items = scene_items(scene, self.placement, self.fit, self.slot, is_key)
        return tuple(one for one in items if has_roads or getattr(one, "name", "") != "walls")

    @cached_property
    def stops(self) -> list[Spot]:
        """On the page, with the floor that is clear of the lines round them."""
        placed = (stop.placed(*self.placement) for stop in self.figure.stops)
        return [Spot(at, radius - self.fit.wall / 2) for at, radius in placed]

    @property
    def below(self) -> Box:
        """The space that the additions asked for, close under the maze."""
        space = self.slot.space.inset(bottom=self.fit.spare_height / 2)
        return space._replace(top=space.bottom - self.fit.below)

    @property
    def paint(self) -> Paint:
        """For the emoji of the additions. Fine lines would be lost among walls and roads."""
        look = self.slot.look
        paint = scene_paint(look) if self.figure.scene else Paint(look.accent)
        return paint._replace(weight=BOLD)

    @cached_property
    def placement(self) -> tuple[float, float, float]:
        """The scale, and then the shift in x and y, from the figure to the page."""
        scale, maze = self.fit.scale, self.fit.maze
        bounds = self.figure.bounds
        return scale, maze.left - scale * bounds.left, maze.top - scale * bounds.top

    @cached_property
    def _ends(self) -> list[End]:
        scale, x, y = self.placement
        placed: list[End] = []
        for end in self.figure.ends:
            at = (x + scale * end.at[0], y + scale * end.at[1])
            if isinstance(end, Spot):
                radius = scale * end.radius - self.fit.wall / 2
                placed.append(Spot(at, radius if self.fit.has_walls else max(radius, _LEAST_ROOM)))
            else:
                placed.append(end._replace(at=at))
        return placed

    def _walls(self) -> list[Item]:
        look, fit = self.slot.look, self.fit
        figure = self.figure if fit.has_walls else self.figure.in_outline()
        smooth, accent = figure.smooth or Smooth(None), look.accent
        outline = smooth.outline or (figure.rim if accent or not fit.has_walls else None)
        colors = smooth.colors() if accent and smooth.colors else None
        under, ink, over = (
            _in_own_colors(colors, look) if colors else self._shaded(smooth, figure.roads)
        )
        layers = (
            *under,
            _Layer(figure.blocks, look.wall_color),
            _Layer(figure.fillets, look.wall_color, look.wall_color, fit.wall),
            _Layer(figure.walls, None, look.wall_color, fit.wall),
            _Layer(smooth.ink, ink),
            *over,
            _Layer(outline, None, ink, fit.outline),
            *(self._road_layers(figure.roads) if figure.roads else ()),
        )
        items: list[Item] = [replace(figure.picture, bounds=fit.maze)] if figure.picture else []
        # A path in two layers stays one object, which a writer spells out once.
        placed = {path: path.placed(*self.placement) for path, *_ in layers if path and path.verbs}
        return items + [
            Ink(placed[layer.path], *layer[1:]) for layer in layers if layer.path in placed
        ]

    def _shaded(self, smooth: Smooth, roads: Roads | None) -> _Paints:
        """A tint of the accent, or a grey, wherever a pencil may not go."""
        look = self.slot.look
        shade = paler(look.colored, _TINT if look.accent else _GREY)
        floor = _Layer(smooth.floor if look.accent else None, look.tint(look.floor_tint))
        under = [floor, _Layer(smooth.closed or (roads.ground if roads else None), shade)]
        ink = look.accent or look.wall_color
        masses, eyes = smooth.features() if smooth.features else (smooth.masses, None)
        pale = paler(ink, _MASS_TINT if look.accent else _MASS_GREY)
        return _Paints(under, ink, [_Layer(masses, pale), _Layer(eyes, ink)])

    def _road_layers(self, roads: Roads) -> tuple[_Layer, ...]:
        """Wide strokes with narrower ones over them, which leaves the edges of all the roads."""
        look, wall, corridor = self.slot.look, self.fit.wall, self.fit.corridor
        # With no shape round them the roads are the outline, which takes the accent.
        edge = look.accent if look.accent and not self.figure.smooth else look.wall_color
        return (
            _Layer(roads.lines, None, edge, corridor + wall),
            _Layer(roads.mouths, None, edge, corridor + wall, flat_ends=True),
            _Layer(roads.plaza, WHITE, edge, wall),
            _Layer(roads.lines, None, WHITE, corridor - wall),
            _Layer(roads.mouth_floors, None, WHITE, corridor - wall, flat_ends=True),
            _Layer(roads.rails, None, edge, _RAIL * wall),
        )

    @cached_property
    def _marked_ends(self) -> list[Group]:
        if not self._ends:
            return []
        choices = [
            self._choices(*marked) for marked in zip(self._ends, self.slot.marks, strict=True)
        ]
        entrance, exit = settle(choices, self.slot.space)
        return [Group("entrance", tuple(entrance)), Group("exit", tuple(exit))]

    def _choices(self, end: End, mark: Mark) -> list[list[Item]]:
        if isinstance(end, Spot):
            return [mark.inside(end)]
        half_outline, crowding = self.fit.outline / 2, math.dist(self._ends[0].at, self._ends[1].at)
        if self.figure.smooth:
            return [
                one.in_open_paper(_pushed(end, half_outline), crowding)
                for one in mark.ever_smaller()
            ]
        return mark.arrangements(
            _pushed(end, half_outline), self.fit.maze.grown(half_outline), crowding
        )

    @property
    def route_color(self) -> str:
        """A grey one would be lost in a grey scene."""
        look = self.slot.look
        look = look.with_dark_route() if self.figure.scene and look.mono else look
        return self.as_route(look.route_color)

    def as_route(self, color: str) -> str:
        return as_darkest(color) if self.slot.look.large_print else color

    def under(self, underpasses: Floats, color: str) -> list[Ink]:
        (scale, x, y), fit = self.placement, self.fit
        if not fit.has_walls:
            return []
        return under_bridges(underpasses * scale + (x, y), color, fit.route, fit.wall)

    def placed_route(self, line: Floats) -> Floats:
        """On the page. Where no bridges are drawn, the pen does not lift."""
        scale, x, y = self.placement
        return (line if self.fit.has_walls else line[~np.isnan(line[:, 0])]) * scale + (x, y)

    def route(self) -> Ink:
        outline, corridor, width = self.fit.outline, self.fit.corridor, self.fit.route
        points = self.placed_route(self.figure.route_line)
        # Each pass extends the start of the line and reverses it, so two restore its order.
        for end, mark, group in zip(self._ends, self.slot.marks, self._marked_ends, strict=False):
            if isinstance(end, Gap):
                standoff = replace(mark, is_in_open=bool(self.figure.smooth)).standoff
                beyond = outline / 2 + standoff - _SHORT_OF_ARROW * mark.look.zoom - width / 2
                is_past = np.hypot(*(points - end.at).T) > -beyond  # a fat line starts further in
                points = np.vstack([_pushed(end, beyond).at, points[is_past.argmax() :]])[::-1]
            else:
                keep_off = [item.bounds.grown(0.8 * width) for item in group.items]
                points = _led_towards(points, end, keep_off)[::-1]
        rounding = _SMOOTH_ROUNDING if self.figure.smooth else _ROUNDING
        return Ink(route_path(points, corridor, rounding), None, self.route_color, width)


def _in_own_colors(colors: Colors, look: Look) -> _Paints:
    def pale(color: str) -> str:
        share = share_for(color, _FLOOR_INK * look.floor_tint)
        return mixed(WHITE, color, min(share, _FLOOR_SHARE))

    under = [_Layer(path, pale(color)) for path, color in colors.floor]
    under += [_Layer(*patch) for patch in colors.closed]
    return _Paints(under, look.wall_color, [_Layer(*patch) for patch in colors.masses])


def _pushed(gap: Gap, by: float) -> Gap:
    (x, y), (dx, dy) = gap.at, gap.outward
    return gap._replace(at=(x + by * dx, y + by * dy))


def route_path(points: Floats, corridor: float, rounding: float = _ROUNDING) -> Path:
    return paths.joined(*(paths.rounded(seen, rounding * corridor) for seen in _seen(points)))


def under_bridges(underpasses: Floats, color: str, width: float, wall: float) -> list[Ink]:
    """What joins up a route: it runs up to each rail, and shows paler through the bridge."""
    if not len(underpasses):
        return []
    lift, near, far, landing = underpasses.transpose(1, 0, 2)
    half_rail = (far - near) * _RAIL * wall / 2 / np.hypot(*(far - near).T)[:, None]
    outside = np.hstack([lift, near - half_rail, far + half_rail, landing]).reshape(-1, 4)
    covered = np.hstack([near + half_rail, far - half_rail])
    return [
        Ink(paths.segments(outside), None, color, width, flat_ends=True),
        Ink(paths.segments(covered), None, paler(color, _COVERED), width, flat_ends=True),
    ]


def _seen(points: Floats) -> list[Floats]:
    """The stretches of a line between the bridges that it passes under."""
    is_hidden = np.isnan(points[:, 0])
    changes = np.flatnonzero(np.diff(is_hidden)) + 1
    return np.split(points, changes)[::2]  # seen and hidden stretches take turns


def _led_towards(points: Floats, spot: Spot, keep_off: list[Box]) -> Floats:
    """Lead the start of a line towards a spot, to stop just short of the mark there."""

    def is_clear(point: Floats) -> bool:
        return not any(box.holds(Box(*point, *point)) for box in keep_off)

    while len(points) > 2 and math.dist(points[0], spot.at) < 0.9 * spot.radius:
        points = points[1:]
    way = list(takewhile(is_clear, np.linspace(points[0], spot.at, 40)))
    return np.vstack([*way[-1:], points])
