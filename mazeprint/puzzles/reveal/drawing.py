"""A line to name the picture on, and the key with its route shaded."""

from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Floats
from mazeprint.layout import paths
from mazeprint.layout.colors import paler
from mazeprint.layout.items import BLACK, Box, Group, Ink, Item, Path
from mazeprint.layout.lettering import fitted_line
from mazeprint.layout.look import FINEST_LINE, LABEL, RIGHT, Look
from mazeprint.layout.maze.additions import stamped
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.layout.maze.figure import Spot

_SHADE = 0.62  # of the route's colour: the picture comes first, and the walls still show
_ROW, _BLANK = 11.0, 48.0  # millimetres on A4: the height under the maze, and the line's length


class AnswerLine(NamedTuple):
    has_labels: bool = False

    def height_below(self, _space: Box, look: Look) -> float:
        return max(_ROW * look.zoom, 1.5 * look.size(LABEL))

    def check(self, scale: float, look: Look) -> None:
        """It prints wherever its walls do."""


class Hidden(NamedTuple):
    shaded: Path
    emoji: str | None
    needs: AnswerLine = AnswerLine()

    def on_puzzle(self, drawing: Drawing) -> list[Item]:
        look, blank = drawing.slot.look, _blank(drawing)
        space = drawing.below._replace(right=blank.left - 2 * look.zoom, bottom=blank.bottom)
        question = fitted_line(look.words.about("reveal_question"), LABEL, space, look, RIGHT)
        line = paths.segments(np.array([[blank.left, blank.bottom, blank.right, blank.bottom]]))
        return [Group("blanks", (question, Ink(line, None, BLACK, FINEST_LINE)))]

    def key(self, drawing: Drawing) -> tuple[Item, ...]:
        shading = Ink(self.shaded.placed(*drawing.placement), paler(drawing.route_color, _SHADE))
        blank = _blank(drawing)
        place = Spot(blank.centre, blank.height / 2)
        answer = [Group("answers", (stamped(self.emoji, place, drawing),))] if self.emoji else []
        return Group("route", (shading,)), *drawing.puzzle, *answer


def _blank(drawing: Drawing) -> Box:
    """The space over the line."""
    row, look = drawing.below, drawing.slot.look
    length = min(_BLANK * look.zoom, 0.4 * row.width)
    left = row.centre[0] - length / 4
    return Box(left, row.top, left + length, row.bottom - 0.3 * look.size(LABEL))


def squares_at(centres: Floats) -> Path:
    """One rectangle for each run of them in a row."""
    in_rows = centres[np.lexsort(centres.T)]
    breaks = (np.diff(in_rows, axis=0) != (1, 0)).any(axis=1)
    firsts, lasts = in_rows[np.r_[True, breaks]], in_rows[np.r_[breaks, True]]
    return paths.rectangles(np.hstack([firsts - 0.5, lasts + 0.5]))
