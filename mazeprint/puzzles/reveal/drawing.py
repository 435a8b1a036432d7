"""A line to name the picture on, and the key with its route shaded."""

from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box
from mazeprint.frozen.arrays import Floats
from mazeprint.layout import paths
from mazeprint.layout.colors import shade_of
from mazeprint.layout.icons import is_all_emoji
from mazeprint.layout.items import BLACK, Group, Ink, Item, Path
from mazeprint.layout.lettering import fitted_line
from mazeprint.layout.look import FINEST_LINE, LABEL, MIDDLE, RIGHT, Look
from mazeprint.layout.maze.additions import stamped
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.layout.maze.figure import Spot

_DARKNESS = 0.35  # of the shading: the picture comes first, and the walls still show
_BARE_DARKNESS = 0.6  # on a key without walls
_ROW, _BLANK = 11.0, 48.0  # millimetres on A4: the height under the maze, and the line's length


class AnswerLine(NamedTuple):
    has_labels: bool = False

    def height_below(self, _space: Box, look: Look) -> float:
        return 0 if look.is_brief else max(_ROW * look.zoom, 1.5 * look.size(LABEL))

    def check(self, scale: float, look: Look) -> None:
        """It prints wherever its walls do."""


class Hidden(NamedTuple):
    shaded: Path
    answer: str | None
    needs: AnswerLine = AnswerLine()

    def on_puzzle(self, drawing: Drawing) -> list[Item]:
        look, blank = drawing.slot.look, _blank(drawing)
        if look.is_brief or look.is_small_key:
            return []
        space = drawing.below._replace(right=blank.left - 2 * look.zoom, bottom=blank.bottom)
        question = fitted_line(look.words.about("reveal_question"), LABEL, space, look, RIGHT)
        line = paths.segments(np.array([[blank.left, blank.bottom, blank.right, blank.bottom]]))
        return [Group("blanks", (question, Ink(line, None, BLACK, FINEST_LINE)))]

    def key(self, drawing: Drawing) -> tuple[Item, ...]:
        color = drawing.route_color
        darkness = _DARKNESS if drawing.fit.has_walls else _BARE_DARKNESS
        shade = color if drawing.slot.look.large_print else shade_of(color, darkness)
        key = Group("route", (Ink(self.shaded.placed(*drawing.placement), shade),)), *drawing.puzzle
        if not self.answer or drawing.slot.look.is_brief:
            return key
        return *key, Group("answers", (_written(self.answer, drawing),))


def _written(answer: str, drawing: Drawing) -> Item:
    look, blank = drawing.slot.look, _blank(drawing)
    if is_all_emoji(look.line(answer, LABEL)):
        return stamped(answer, Spot(blank.centre, blank.height / 2), drawing)
    return fitted_line(answer, LABEL, blank.inset(bottom=look.size(LABEL) / 4), look, MIDDLE)


def _blank(drawing: Drawing) -> Box:
    """The space over the line."""
    row, look = drawing.below, drawing.slot.look
    if look.is_small_key:  # which has the answer alone
        return row.inset(top=look.zoom)
    length = min(_BLANK * look.zoom, 0.4 * row.width)
    left = row.centre[0] - length / 4
    return Box(left, row.top, left + length, row.bottom - 0.3 * look.size(LABEL))


def squares_at(centres: Floats) -> Path:
    """One rectangle for each run of them in a row."""
    in_rows = centres[np.lexsort(centres.T)]
    breaks = (np.diff(in_rows, axis=0) != (1, 0)).any(axis=1)
    firsts, lasts = in_rows[np.r_[True, breaks]], in_rows[np.r_[breaks, True]]
    return paths.rectangles(np.hstack([firsts - 0.5, lasts + 0.5]))
