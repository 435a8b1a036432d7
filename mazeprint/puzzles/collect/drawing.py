"""The items in the maze, and a row of them under it, each with a box to tick."""

from typing import NamedTuple

import numpy as np

from mazeprint.layout import paths
from mazeprint.layout.items import BLACK, Box, Group, Ink, Item, centred_box
from mazeprint.layout.look import FINEST_LINE, Look
from mazeprint.layout.maze.additions import check_items, items_at_stops, ringed, shaded, stamped
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.layout.maze.figure import Spot

_PITCH, _ABOVE = 21.0, 3.0  # millimetres on A4: from item to item, and from the maze to the row
# Shares of the pitch.
_ITEM, _BOX = 0.52, 0.26
_TICK = np.array([(-0.32, -0.05), (-0.05, 0.27), (0.55, -0.62)])  # in sides of its box
_IN_RING = 0.8  # of its stop: an item on the key


class Treats(NamedTuple):
    usual: str
    number: int
    radius: float
    has_labels: bool = False

    @property
    def needs(self) -> "Treats":
        return self

    def height_below(self, space: Box, look: Look) -> float:
        return _ABOVE * look.zoom + _ITEM * self._pitch(space, look)

    def check(self, scale: float, _look: Look) -> None:
        check_items(scale * self.radius)

    def on_puzzle(self, drawing: Drawing) -> list[Item]:
        items = items_at_stops(drawing, self.usual)
        return [*shaded(drawing), items, self._tally(drawing, is_ticked=False)]

    def key(self, drawing: Drawing) -> tuple[Item, ...]:
        rings = Group("collected", (ringed(drawing.stops, drawing),))
        items = items_at_stops(drawing, self.usual, _IN_RING)
        return *drawing.solved(), rings, items, self._tally(drawing, is_ticked=True)

    def _pitch(self, space: Box, look: Look) -> float:
        return min(_PITCH * look.zoom, space.width / self.number)

    def _tally(self, drawing: Drawing, is_ticked: bool) -> Group:
        row, (item,) = drawing.below, drawing.slot.icons.items or (self.usual,)
        pitch = self._pitch(row, drawing.slot.look)
        radius, side, line = _ITEM * pitch / 2, _BOX * pitch, max(FINEST_LINE, pitch / 55)
        xs = row.centre[0] + pitch * (np.arange(self.number) - (self.number - 1) / 2)
        y = row.bottom - radius
        items: list[Item] = [stamped(item, Spot((x - side / 2, y), radius), drawing) for x in xs]
        boxes = [centred_box(x + radius, y, side, side) for x in xs]
        items.append(Ink(paths.rounded_boxes(boxes, side / 5), None, BLACK, line))
        if is_ticked and (ticks := paths.lines([side * _TICK + box.centre for box in boxes])):
            items.append(Ink(ticks, None, drawing.route_color, 2.5 * line))
        return Group("tally", tuple(items))
