"""What decorates a book. All of it is taken from the book's own mazes, so it is in their theme."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mazeprint.boxes import Box
from mazeprint.engine.maze import carve
from mazeprint.engine.segments import placed
from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Floats
from mazeprint.frozen.recipe import Recipe
from mazeprint.layout import paths
from mazeprint.layout.book.puzzles import Puzzle
from mazeprint.layout.icons import Icon, Icons, centred, icon_sign
from mazeprint.layout.items import Ink, Item
from mazeprint.layout.look import FINEST_LINE, Look
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.layout.maze.figure import Figure, Footprint
from mazeprint.layout.maze.fitting import Slot, fit
from mazeprint.layout.maze.marks import marks_of
from mazeprint.layout.maze.styles import figure_of

_MIDDLE_LEVEL = 5  # plainly a maze, and still clear in a thumbnail
_BORDER_CELL, _BORDER_DEPTH = 4.6, 3  # millimetres on A4, and cells


def featured_puzzle(puzzles: Sequence[Puzzle]) -> Puzzle | None:
    """A featured maze, or else a scene, or a picture that is no child's name."""
    featured = [puzzle for puzzle in puzzles if puzzle.featured]
    pictures = [p for p in puzzles if p.recipe.scene or (p.recipe.is_smooth and not p.name)]
    return nearest_middle_level(featured or pictures)


def nearest_middle_level(puzzles: Sequence[Puzzle]) -> Puzzle | None:
    return min(puzzles, key=lambda p: abs(p.info.level - _MIDDLE_LEVEL), default=None)


def art(puzzle: Puzzle | None, box: Box, look: Look, seed: int) -> Drawing:
    """The puzzle with no words, or a round maze if there is none or it is too fine."""
    slot = wordless_slot(box, look)
    if puzzle and is_printable(puzzle.footprint, slot):
        return Drawing(puzzle.figure(), slot._replace(icons=puzzle.captions.icons))
    return Drawing(_round(seed), slot)


def wordless_slot(space: Box, look: Look) -> Slot:
    """The slot of a maze that is only to be looked at: its ends have arrows alone."""
    return Slot(space, marks_of(look, Icons(), worded=False), replace(look, is_brief=True))


def is_printable(footprint: Footprint, slot: Slot) -> bool:
    """Whether a press could print it there."""
    try:
        return fit(footprint, slot).finest >= FINEST_LINE
    except InputError:  # no space at all
        return False


def _round(seed: int) -> Figure:
    return figure_of(
        carve(Recipe("circle", 9, 9, "circle", "backtracker", "top", "center", 0, seed))
    )


def commonest_icons(puzzles: Sequence[Puzzle], most: int) -> list[Icon]:
    icons = (icon for p in puzzles for icon in (p.captions.icons.start, p.captions.icons.finish))
    return [icon for icon, _ in Counter(filter(None, icons)).most_common(most)]


def icon_row(icons: Sequence[Icon], box: Box, look: Look) -> list[Item]:
    """Put icons side by side in the middle of the box."""
    pitch = min(1.45 * box.height, box.width / max(len(icons), 1))
    items: list[Item] = []
    for place, icon in enumerate(icons):
        x = box.centre[0] + (place - (len(icons) - 1) / 2) * pitch
        items.append(centred(icon_sign(icon, pitch / 1.5, look), x, box.centre[1]))
    return items


def pattern(box: Box, cell: float, seed: int) -> Floats:
    """The unmerged walls of a maze that fills the box, as rows of x1, y1, x2, y2."""
    cols, rows = (max(2, round(side / cell)) for side in (box.width, box.height))
    maze = carve(Recipe("square", cols, rows, "rectangle", "backtracker", "top", "bottom", 0, seed))
    walls = placed(maze.grid.lattice, maze.grid.segments[~maze.open])
    cell_size = (box.width / cols, box.height / rows)
    return np.asarray(walls * np.tile(cell_size, 2) + np.tile(box[:2], 2))


def border(box: Box, look: Look, seed: int) -> tuple[list[Item], Box]:
    """A band of maze round the box, and the space inside it."""
    cell, weight = _BORDER_CELL * look.zoom, max(FINEST_LINE, 0.7 * look.zoom)
    outer = box.grown(-weight)
    across, down = (side / round(side / cell) for side in (outer.width, outer.height))
    inner = outer.inset(*(_BORDER_DEPTH * side for side in (across, down, across, down)))
    walls = pattern(outer, cell, seed)
    middles = (walls[:, :2] + walls[:, 2:]) / 2
    hole = inner.grown(0.01)
    is_inside = ((middles > hole[:2]) & (middles < hole[2:])).all(axis=1)
    edges = paths.rectangles(np.array([outer, inner]))
    band = Ink(paths.segments(walls[~is_inside]), None, look.tint(0.55), weight)
    return [band, Ink(edges, None, look.colored, 1.6 * weight)], inner.grown(-2 * cell)
