"""Several mazes on one page: their places, captions and references."""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

from mazeprint.layout.book import binding
from mazeprint.layout.book.pagination import PagePlan, Puzzle
from mazeprint.layout.items import Box, Item
from mazeprint.layout.look import HEADING, MIDDLE, SMALL, Look
from mazeprint.layout.maze.drawing import Marks, fit, marks_of
from mazeprint.layout.page import furniture
from mazeprint.layout.page.paper import maze_aspect
from mazeprint.options.book import BookOptions
from mazeprint.options.printing import Captions

_ARRANGEMENTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3)}  # on an upright page
_SHARED_ICON = 12.0  # a full-size icon would take the place of a small maze
GAP = 9.0  # between mazes, on A4


class Slot(NamedTuple):
    """The place of one maze on a page."""

    space: Box
    marks: Marks
    look: Look


class SlotTexts(NamedTuple):
    label: str
    reference: str
    id: str  # empty, to leave out the ID and the level


def slot_boxes(box: Box, slots: int, gap: float) -> list[Box]:
    cols, rows = _ARRANGEMENTS[slots][:: -1 if box.width > box.height else 1]
    width, height = (box.width + gap) / cols, (box.height + gap) / rows
    return [
        Box(box.left, box.top, box.left + width - gap, box.top + height - gap).inset(
            col * width, row * height, -col * width, -row * height
        )
        for row, col in product(range(rows), range(cols))
    ]


def slot_aspect(options: BookOptions, slots: int) -> float:
    """The proportions that a level should fill, at so many puzzles to a page."""
    paper, content = binding.page_size(options), binding.content_box(options, 1, 1)
    if slots == 1:
        return maze_aspect(content, paper, 66)
    return maze_aspect(slot_boxes(content.inset(top=content.height / 10), slots, 0)[0], paper, 22)


def shared_slot(
    puzzle: Puzzle, plan: PagePlan, texts: SlotTexts, box: Box, page_look: Look
) -> tuple[list[Item], Slot]:
    """One of several mazes on a page, with a caption above it and its references below."""
    is_key = plan.kind == "keys"
    look = replace(page_look, zoom=page_look.zoom * plan.slots**-0.3)
    look = replace(look, wall_width=None) if is_key else look
    marks = marks_of(look, Captions() if is_key else puzzle.section, _SHARED_ICON)
    label, reference, id = texts
    # Judged by a stand-in, as pagination comes before the references are known.
    longest = f"ID {'N' * len(puzzle.id)} {look.words.puzzle_on_page.format(888)}"
    one_line = look.width(longest, SMALL) < box.width
    lines = [f"{reference}  ·  {id}".strip(" ·")] if one_line else [reference, id]

    leading = 1.3 * look.size(SMALL)
    space = box.inset(top=1.5 * look.size(HEADING), bottom=(len(lines) + 0.5) * leading)
    space = space.inset(bottom=fit(puzzle.footprint, space, marks, look).spare_height)
    caption = box._replace(bottom=box.top + look.size(HEADING))
    items = furniture.caption(label, puzzle.level if id and not is_key else None, caption, look)
    for row, text in enumerate(lines, 1):
        baseline = space.bottom + (row + 0.2) * leading
        items.append(look.squeezed(text, SMALL, box._replace(bottom=baseline), MIDDLE))
    return items, Slot(space, marks, look)
