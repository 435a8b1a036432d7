"""A slot is the place of one maze on a page. Where there are several, each has a caption."""

from dataclasses import replace
from typing import NamedTuple

from mazeprint.boxes import Box
from mazeprint.errors import InputError
from mazeprint.layout.icons import Icons
from mazeprint.layout.items import Item
from mazeprint.layout.lettering import fitted_line
from mazeprint.layout.look import BODY, HEADING, MIDDLE, SMALL, Look
from mazeprint.layout.maze.figure import Footprint
from mazeprint.layout.maze.fitting import Slot, fit
from mazeprint.layout.maze.marks import marks_of
from mazeprint.layout.page.footer import broken, joined, width_of_any
from mazeprint.layout.page.paper import Paper
from mazeprint.layout.page.pictured import pictured_block
from mazeprint.layout.page.text import caption_row

_ARRANGEMENTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3)}  # on an upright page
MAZE_SHARE = 0.61  # of an upright page's height, which icons leave to the maze
_LEAST_ICON = 16.0  # millimetres on A4
_RULE_LINES = 3
_GAP = 9.0  # between mazes, on A4


class SlotTexts(NamedTuple):
    label: str
    level: int | None  # shown as dots
    reference: str
    footer: str
    rule: str = ""  # the puzzle's own, which has to stay with it


def slot_boxes(box: Box, slots: int, mazes: int, look: Look, centred: bool = True) -> list[Box]:
    """Divide a box among mazes, row by row. A last row that is not full may be centred."""
    cols, rows = _ARRANGEMENTS[slots]
    if box.width > box.height:
        cols, rows = rows, cols
    gap = _GAP * look.zoom
    width, height = (box.width + gap) / cols, (box.height + gap) / rows
    first = Box(box.left, box.top, box.left + width - gap, box.top + height - gap)
    boxes = []
    for row, col in (divmod(place, cols) for place in range(mazes)):
        empty = max(0, (row + 1) * cols - mazes) if centred else 0
        boxes.append(first.moved((col + empty / 2) * width, row * height))
    return boxes


def shared_look(look: Look, slots: int) -> Look:
    return replace(look, zoom=look.zoom * slots**-0.3)


def only_slot(footprint: Footprint, icons: Icons, space: Box, paper: Paper, look: Look) -> Slot:
    """The slot of a maze that has the page to itself. Icons give way to it, down to a limit."""
    marks, (width, height) = marks_of(look, icons), paper
    if footprint.has_labels:
        marks = marks_of(look, icons.smaller())
    elif (
        icons.start and icons.finish and height > width and {*footprint.sides} == {"top", "bottom"}
    ):
        below = footprint.needs.height_below(space, look) if footprint.needs else 0
        each = (space.height - below - MAZE_SHARE * height) / 2 - marks.entrance.stem
        extent = min(max(each / look.zoom, _LEAST_ICON), icons.extent)
        marks = marks_of(look, icons._replace(extent=extent))
    return Slot(space, marks, look, icons)


def needs_tight_text(footprint: Footprint, icons: Icons, paper: Paper) -> bool:
    """Whether icons stand round the maze, or its labels are short of height on a wide sheet."""
    has_icons = bool(icons.start or icons.finish) and any(footprint.gaps)  # a scene's are within
    return has_icons or (footprint.has_labels and paper[0] > paper[1])


def shared_slot(
    footprint: Footprint, icons: Icons, texts: SlotTexts, box: Box, look: Look
) -> tuple[list[Item], Slot]:
    """One of several mazes on a page, with a caption above it and its references below."""
    # In large print, words at its ends would leave little of a key.
    marks = marks_of(look, icons.smaller(), worded=not (look.is_small_key and look.large_print))
    slot = Slot(between_texts(texts, box, look), marks, look, icons)
    try:
        fit(footprint, slot)
    except InputError:  # there may be space for it without its example
        slot = slot._replace(look=replace(look, is_brief=True))
    # A puzzle's references stay close under it. Those of keys line up.
    space = slot.space.inset(bottom=0 if look.is_small_key else fit(footprint, slot).spare_height)
    caption = box._replace(bottom=box.top + look.size(HEADING))
    items = caption_row(texts.label, texts.level, caption, look)
    items += pictured_block(
        texts.rule, BODY, box.inset(top=1.3 * look.size(HEADING)), look, _RULE_LINES
    )[0]
    for row, text in enumerate(_lines_below(texts, box, look), 1):
        baseline = space.bottom + (row + 0.2) * _leading(look)
        items.append(fitted_line(text, SMALL, box._replace(bottom=baseline), look, MIDDLE))
    return items, slot._replace(space=space)


def between_texts(texts: SlotTexts, box: Box, look: Look) -> Box:
    lines = len(_lines_below(texts, box, look))
    _, rule = pictured_block(texts.rule, BODY, box, look, _RULE_LINES)
    return box.inset(top=1.5 * look.size(HEADING) + rule, bottom=(lines + 0.5) * _leading(look))


def _lines_below(texts: SlotTexts, box: Box, look: Look) -> list[str]:
    both = joined(texts.reference, texts.footer)
    # All keys have two lines, so that their grid is even whatever their IDs.
    is_one_line = not look.is_small_key and width_of_any(both, look) <= box.width
    parts = [both] if is_one_line else [texts.reference, texts.footer]
    return [line for part in parts for line in broken(part, box.width, look)]


def _leading(look: Look) -> float:
    return 1.3 * look.size(SMALL)
