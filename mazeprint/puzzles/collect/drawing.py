"""The items in the maze, and a row of them under it, each with a box to tick."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box, centred_box
from mazeprint.layout import paths
from mazeprint.layout.items import BLACK, Group, Ink, Item
from mazeprint.layout.look import FINEST_LINE, Look
from mazeprint.layout.maze.additions import PictureNeeds, items_at_stops, ringed, shaded, stamped
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.layout.maze.figure import Spot

_PITCH = 21.0  # millimetres on A4, from one item of the row to the next
# Shares of the pitch.
_ITEM, _BOX = 0.52, 0.26
_TICK = np.array([(-0.32, -0.05), (-0.05, 0.27), (0.55, -0.62)])  # in sides of its box
_IN_RING = 0.8  # of its stop: an item on the key


class _TreatNeeds(PictureNeeds):
    def height_below(self, space: Box, look: Look) -> float:
        return 0 if look.is_small_key else super().height_below(space, look)


class Treats(NamedTuple):
    usual: str
    needs: PictureNeeds

    @classmethod
    def at(cls, stops: Sequence[Spot], usual: str) -> "Treats":
        return cls(usual, _TreatNeeds(stops[0].radius, len(stops), _PITCH, _ITEM))

    def on_puzzle(self, drawing: Drawing) -> list[Item]:
        items = items_at_stops(drawing, self.usual)
        return [*shaded(drawing), items, self._tally(drawing, is_ticked=False)]

    def key(self, drawing: Drawing) -> tuple[Item, ...]:
        rings = Group("collected", (ringed(drawing.stops, drawing),))
        items = items_at_stops(drawing, self.usual, _IN_RING)
        tally = [] if drawing.slot.look.is_small_key else [self._tally(drawing, is_ticked=True)]
        return *drawing.solved(), rings, items, *tally

    def _tally(self, drawing: Drawing, is_ticked: bool) -> Group:
        (item,) = drawing.slot.icons.items or (self.usual,)
        places, pitch = self.needs.row(drawing)
        radius, side, line = _ITEM * pitch / 2, _BOX * pitch, max(FINEST_LINE, pitch / 55)
        spots = (Spot((x - side / 2, y), radius) for x, y in places)
        items: list[Item] = [stamped(item, spot, drawing) for spot in spots]
        boxes = [centred_box(x + radius, y, side, side) for x, y in places]
        items.append(Ink(paths.rounded_boxes(boxes, side / 5), None, BLACK, line))
        if is_ticked and (ticks := paths.lines([side * _TICK + box.centre for box in boxes])):
            items.append(Ink(ticks, None, drawing.route_color, 2.5 * line))
        return Group("tally", tuple(items))
