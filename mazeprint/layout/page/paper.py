"""A sheet of paper and its margins."""

from typing import NamedTuple

from mazeprint.boxes import Box
from mazeprint.layout.look import zoom_for

Paper = tuple[float, float]

_MARGIN = 14  # on A4; home printers reach to about 6 mm from the edge


class PageSetup(NamedTuple):
    paper: Paper
    own_margin: float | None = None
    may_turn: bool = False  # to suit a wide maze

    @property
    def margin(self) -> float:
        return _MARGIN * zoom_for(self.paper) if self.own_margin is None else self.own_margin

    @property
    def content(self) -> Box:
        return Box(0, 0, *self.paper).grown(-self.margin)

    def turned(self) -> "PageSetup":
        return self._replace(paper=(self.paper[1], self.paper[0]))
